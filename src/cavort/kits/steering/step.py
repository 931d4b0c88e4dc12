"""A step in a direction. It holds for one tick, whichever kit carries it out."""

from __future__ import annotations

from contextlib import suppress
from math import ceil, copysign, degrees, isfinite, radians
from typing import Any

from cavort.kits.steering.body import Box, is_walker, own_bounds, seen_bounds
from cavort.kits.steering.line_of_sight import obstacles_of
from cavort.model.maths import MachineError
from cavort.model.portable_math import atan2, cos, hypot, sin
from cavort.runtime.kit import KitContext

MAX_SPEED = 1000.0
# A step that gets less than this share of the way counts as stuck.
_HEADWAY = 0.25
# Less than this is rounding, and must not turn an actor round.
_SLIGHT = 1e-9


def forget_steps(context: KitContext, actors: list[Any]) -> None:
    """At the start of a tick."""
    for actor in actors:
        if actor.stepped:
            (x, y, dx, dy), actor.stepped = actor.stepped, None
            actor.v_stuck = hypot(actor.v_x - x, actor.v_y - y) < _HEADWAY * hypot(dx, dy)
            actor.steps, actor.is_exact = actor.steps + 1.0, False
            if actor.has_mover:
                _set_speed(actor, 0.0, 0.0)
            if actor.on_ladder:
                actor.v_vy = 0.0
        elif actor.steps:
            actor.v_stuck = actor.on_ladder = False
            actor.steps, actor.flight = 0.0, None


def head(actor: Any, heading: float) -> None:
    if not isfinite(heading):
        raise MachineError("a heading must be a finite number")
    actor.v_heading = heading % 360.0
    across = cos(radians(heading))
    if look := getattr(actor, "steering_look", None):
        look(across, sin(radians(heading)))
    elif abs(across) > 1e-9 and type(getattr(actor, "v_facing", None)) is float:
        with suppress(AttributeError):  # it is a `const`
            actor.v_facing = copysign(1.0, across)


def step_toward(actor: Any, dx: float, dy: float, speed: float) -> None:
    """No farther than the point that lies so far off."""
    dy = 0.0 if is_walker(actor) else dy
    if distance := hypot(dx, dy):
        head(actor, degrees(atan2(dy, dx)))
        share = min(checked_speed(speed) / distance, 1.0)
        _step(actor, dx * share, dy * share)


def step_along(actor: Any, heading: float, speed: float) -> None:
    across, down, speed = cos(radians(heading)), sin(radians(heading)), checked_speed(speed)
    if is_walker(actor):
        across, down = copysign(abs(across) > 1e-9, across), 0.0
    _step(actor, across * speed, down * speed)


def step_exactly(actor: Any, dx: float) -> None:
    """For a walker's jump or climb. It takes the place of the tick's other steps, which would spoil that."""
    if abs(dx) > _SLIGHT:
        head(actor, 0.0 if dx > 0.0 else 180.0)
    actor.stepped, actor.is_exact = None, False
    _step(actor, dx if abs(dx) > _SLIGHT else 0.0, 0.0)
    actor.is_exact = True


def own_box(actor: Any) -> Box | None:
    """As it stands among the obstacles."""
    if getattr(actor, "o_solid", False) is not True:
        return None
    frame = seen_bounds(actor)
    return frame.box_at(frame.x, frame.y)


def checked_speed(speed: float) -> float:
    if not abs(speed) <= MAX_SPEED:
        raise MachineError(f"a speed of {speed:g} is past the limit of {MAX_SPEED:,g} a tick")
    return speed


def _step(actor: Any, dx: float, dy: float) -> None:
    if actor.is_exact:
        return
    x, y, earlier_x, earlier_y = actor.stepped or (actor.v_x, actor.v_y, 0.0, 0.0)
    actor.stepped = x, y, earlier_x + dx, earlier_y + dy
    if actor.has_mover:
        _set_speed(actor, earlier_x + dx, earlier_y + dy)
    else:
        _slide(actor, dx, dy)


def _set_speed(actor: Any, vx: float, vy: float) -> None:
    unit = getattr(actor, "steering_unit", 1.0)
    actor.v_vx = vx * unit
    if not is_walker(actor):
        actor.v_vy = vy * unit


def _slide(actor: Any, dx: float, dy: float) -> None:
    obstacles, body, own = obstacles_of(actor), own_bounds(actor), own_box(actor)
    x, y = body.x, body.y
    # One that has been put inside an obstacle may walk out of it.
    if not (obstacles.terrain or obstacles.boxes) or obstacles.blocks(body.box_at(x, y), own):
        actor.v_x, actor.v_y = x + dx, y + dy
        return

    def reach(across: float, down: float) -> float:
        """The share of a step that fits."""
        if not obstacles.blocks(body.box_at(x + across, y + down), own):
            return 1.0
        share = 0.0
        for more in (0.5, 0.25, 0.125, 0.0625, 0.03125):
            box = body.box_at(x + across * (share + more), y + down * (share + more))
            share += 0.0 if obstacles.blocks(box, own) else more
        return share

    parts = ceil(hypot(dx, dy) / max(min(body.across, body.down), 1.0)) or 1
    for _ in range(parts):
        x += dx / parts * reach(dx / parts, 0.0)
        y += dy / parts * reach(0.0, dy / parts)
    actor.v_x, actor.v_y = x, y
