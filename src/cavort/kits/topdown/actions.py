"""What a machine that is seen from above can ask and do."""

from __future__ import annotations

from cavort.kits.collision.body import MAX_POSITION, overlap
from cavort.kits.collision.seams import seams_in
from cavort.kits.topdown.body import Walker, look
from cavort.kits.topdown.colliders import TopdownColliders
from cavort.model.maths import MachineError
from cavort.model.portable_math import hypot


def walk(body: Walker, dx: float, dy: float, speed: float, acceleration: float = 1000) -> None:
    """Look that way, and bring the speed toward it, as in `walk(right - left, down - up, 1.5)`.

    Diagonals are no faster, and a stick that is tilted half way gives half the speed.
    """
    share = speed / max(hypot(dx, dy), 1.0)
    _approach(body, dx * share, dy * share, acceleration)
    look(body, dx, dy)


def stop(body: Walker, deceleration: float = 1000) -> None:
    """Lower the speed by at most so much."""
    _approach(body, 0.0, 0.0, deceleration)


def level_height(body: Walker) -> float:
    """In pixels."""
    return body.context.level_size(body)[1]


def solid_at(body: Walker, x: float, y: float) -> bool:
    """Whether a point is inside something solid, or outside the level."""
    if not abs(x) + abs(y) <= MAX_POSITION:
        raise MachineError(f"the point is past the limit of {MAX_POSITION:,.0f} pixels")
    spot, room = (x - 0.01, y - 0.01, x + 0.01, y + 0.01), body.scene.room
    # As the last tick left them, whatever their machines have done since.
    others = (each for each in body.context.actors(Walker) if each.scene.room is room)
    solids = (each.stood[0] for each in others if each is not body and each.stood and each.stood[1])
    floor = TopdownColliders(room, (), seams_in(body.context, room, closed=True))
    return floor.blocks(body, spot) or any(overlap(spot, box) for box in solids)


def _approach(body: Walker, vx: float, vy: float, step: float) -> None:
    dx, dy = vx - body.v_vx, vy - body.v_vy
    if (gap := hypot(dx, dy)) <= step:
        body.v_vx, body.v_vy = vx + 0.0, vy + 0.0
    elif step > 0.0:
        body.v_vx, body.v_vy = body.v_vx + dx * step / gap, body.v_vy + dy * step / gap
