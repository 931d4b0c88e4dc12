"""The debug overlay: boxes, lines, ladders and hazards, and the arc of a jump."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from cavort.assets.level import Color, Point
from cavort.kits.collision.terrain import terrain_of
from cavort.kits.platformer import jumping
from cavort.kits.platformer.body import Body, Box, box_of
from cavort.runtime.draw_commands import Line, Shape

_BODY, _SOLID, _GHOST = (99, 255, 120, 255), (80, 200, 255, 255), (255, 255, 255, 130)
_ONE_WAY, _HAZARD, _ARC = (255, 200, 60, 255), (255, 70, 70, 255), (255, 120, 255, 255)
_MAX_ARC_TICKS = 240


def sketch(bodies: Sequence[Body]) -> Iterator[Shape]:
    yield from ground(bodies)
    for body in bodies:
        yield from body_frame(body)
        if body is body.scene.room.camera.target:
            yield from (Line(*start, *end, _ARC) for start, end in pairwise(arc(body)))


def ground(bodies: Sequence[Body]) -> Iterator[Shape]:
    if bodies and (game_level := (room := bodies[0].scene.room).game_level):
        terrain, (width, height) = terrain_of(game_level.level), bodies[0].sim.assets.view
        view = (room.camera.left, room.camera.top, room.camera.left + width, room.camera.top + height)
        for line in terrain.lines.near(*view):
            yield Line(*line.ends, _ONE_WAY if line.one_way else _SOLID)
        for zone in terrain.zones.near(*view):
            color = _HAZARD if zone.kind == "hazard" else _ONE_WAY
            sides = (Line(*start, *end, color) for start, end in zone.outline.sides)
            yield from sides if zone.polygon else frame(zone.box, color)


def body_frame(body: Body) -> Iterator[Shape]:
    return frame(box_of(body), _SOLID if body.v_solid else _GHOST if body.v_ghost else _BODY)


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
        vy = jumping.pulled(body, vy, True)
        x, y = x + vx, y + vy
        points.append((x, y))
    return points


def frame(box: Box, color: Color) -> Iterator[Shape]:
    left, top, right, bottom = box[0], box[1], box[2] - 1, box[3] - 1
    for start, end in pairwise(((left, top), (right, top), (right, bottom), (left, bottom), (left, top))):
        yield Line(*start, *end, color)
