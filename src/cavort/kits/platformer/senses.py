"""The senses: what a body touches once it has moved."""

from __future__ import annotations

from collections.abc import Iterable
from math import copysign

from cavort.kits.collision.body import GENTLE, REACH, TOLERANCE, box_of
from cavort.kits.collision.colliders import Colliders, facing_side
from cavort.kits.collision.segments import Line
from cavort.kits.collision.terrain import ONE_WAY, SOLID, Terrain
from cavort.kits.platformer.body import Body
from cavort.runtime.actor import Actor


def update_senses(body: Body, colliders: Colliders[Body]) -> None:
    sweep = colliders.sweep
    _, ground, slope = sweep(body, True, REACH) if body.v_vy >= 0.0 else (0.0, None, 0.0)
    # A steep line is no floor, unless the body is wedged against it.
    if abs(slope) > GENTLE and not sweep(body, False, copysign(REACH, slope))[1]:
        ground = None
    body.v_floor, body.on_line = ground is not None, isinstance(ground, Line)
    body.v_thin_floor = body.v_floor and not sweep(body, True, REACH, one_ways=False)[1]
    body.v_floor_actor = _carrier(body, colliders, isinstance(ground, Actor)) if ground else None
    terrain = colliders.terrain_for(body)
    body.draw_offset_y = (
        slope_offset(body, terrain, terrain.lines.near(*box_of(body))) if body.on_line else 0.0
    )
    _, above, slope = sweep(body, True, -REACH)
    body.v_ceiling = above is not None and abs(slope) <= GENTLE
    left, right = (sweep(body, False, side)[1] for side in (-REACH, REACH))
    body.v_wall_left = left is not None and not (isinstance(left, Line) and _is_ramp(left, body))
    body.v_wall_right = right is not None and not (isinstance(right, Line) and _is_ramp(right, body))
    ahead, body.v_wall = (left, body.v_wall_left) if body.v_facing < 0.0 else (right, body.v_wall_right)
    body.v_wall_actor = ahead if isinstance(ahead, Actor) else None


def clear_senses(body: Body) -> None:
    body.v_floor = body.v_ceiling = body.v_wall = body.v_wall_left = body.v_wall_right = False
    body.v_thin_floor = body.on_line = False
    body.v_floor_actor = body.v_wall_actor = None
    body.draw_offset_y = 0.0


def update_zone_senses(body: Body, terrain: Terrain) -> None:
    box = box_of(body)
    if not terrain.zones.near(box[0], box[1], box[2], box[3] + 1.0):
        body.v_hazard = body.v_ladder = body.v_ladder_below = False
        return
    x, y = body.v_x, body.v_y
    body.v_hazard = terrain.zone_at("hazard", box) is not None
    body.v_ladder = terrain.zone_at("ladder", (x, box[1], x, y - REACH)) is not None
    body.v_ladder_below = body.v_thin_floor and terrain.zone_at("ladder", (x, y, x, y + 1.0)) is not None


def _is_ramp(line: Line, body: Body) -> bool:
    """A gentle line at the feet. One that meets the head or the chest stops a body like any wall."""
    left, top, right, bottom = box_of(body)
    met = line.meet(True, True, left - 2 * REACH, right + 2 * REACH, bottom - 2.0, (top + bottom) / 2)
    return line.gentle and met is not None and met[0] > bottom - 2.0


def _carrier(body: Body, colliders: Colliders[Body], must: bool) -> Body | None:
    """The one solid that carries a body: the nearest, and beside firm ground only if under its middle."""
    left, _, right, bottom = box_of(body)
    under = []
    for solid in colliders.solids_near((left, bottom, right, bottom + REACH)):
        face = facing_side(solid, True, True, left, right, bottom)
        if solid is not body and face is not None and face - bottom <= REACH + TOLERANCE:
            under.append((max(abs(solid.v_x - body.v_x) - solid.v_width / 2, 0.0), solid.id, solid))
    if not under:
        return None
    beside, _, solid = min(under)
    return solid if must or not beside else None


def slope_offset(body: Body, terrain: Terrain, lines: Iterable[Line]) -> float:
    """A box stands on a slope by one corner. Its sprite looks right with its feet on the ground."""
    x, y, reach = body.v_x, body.v_y, body.v_width / 2 * GENTLE + REACH
    ground = y + reach
    for line in lines:
        if y - REACH <= (there := line.highest(x - REACH, x + REACH)) < ground:
            ground = there
    ground = terrain.along(y, ground - y + 2 * REACH, x - REACH, x + REACH, SOLID | ONE_WAY)
    return round(ground - y, 1) if ground < y + reach else 0.0
