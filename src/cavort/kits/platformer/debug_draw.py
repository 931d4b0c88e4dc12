"""The debug overlay: boxes, lines, ladders and hazards, and the arc of a jump."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from cavort.assets.level import Point
from cavort.kits.collision.debug_draw import body_frame, ground
from cavort.kits.platformer import jumping
from cavort.kits.platformer.body import Body
from cavort.runtime.draw_commands import Line, Shape

_ARC = (255, 120, 255, 255)
_MAX_ARC_TICKS = 240


def debug_shapes(bodies: Sequence[Body]) -> Iterator[Shape]:
    yield from ground(bodies)
    for body in bodies:
        yield from body_frame(body)
        if body is body.scene.room.camera.target:
            yield from (Line(*start, *end, _ARC) for start, end in pairwise(arc(body)))


def arc(body: Body) -> list[Point]:
    """The feet's path in a full jump with nothing in the way: the one under way, or one from here."""
    if body.take_off and not body.v_floor:
        x, y, vx, vy = body.take_off
    elif min(body.v_gravity, body.v_jump_height, body.v_apex_gravity) > 1e-3:
        x, y, vx, vy = body.v_x, body.v_y, body.v_vx, -jumping.launch_speed(body, body.v_jump_height)
    else:
        return []
    points, ground = [(x, y)], y
    while y <= ground and len(points) < _MAX_ARC_TICKS:
        vy = jumping.apply_gravity(body, vy, True)
        x, y = x + vx, y + vy
        points.append((x, y))
    return points
