"""Shapes for the debug overlay: the level's lines, ladders and hazards, and actors' boxes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from cavort.assets.level import Color
from cavort.kits.collision.body import Box, BoxActor, box_of
from cavort.kits.collision.terrain import terrain_of
from cavort.runtime.draw_commands import Line, Shape

_BODY, _SOLID, _GHOST = (99, 255, 120, 255), (80, 200, 255, 255), (255, 255, 255, 130)
_ONE_WAY, _HAZARD = (255, 200, 60, 255), (255, 70, 70, 255)


def ground(bodies: Sequence[BoxActor]) -> Iterator[Shape]:
    if bodies and (game_level := (room := bodies[0].scene.room).game_level):
        terrain, view = terrain_of(game_level.level), room.camera.box(bodies[0].context.view)
        for line in terrain.lines.near(*view):
            yield Line(*line.ends, _ONE_WAY if line.one_way else _SOLID)
        for zone in terrain.zones.near(*view):
            color = _HAZARD if zone.kind == "hazard" else _ONE_WAY
            sides = (Line(*start, *end, color) for start, end in zone.outline.sides)
            yield from sides if zone.polygon else frame(zone.box, color)


def body_frame(body: BoxActor) -> Iterator[Shape]:
    return frame(box_of(body), _SOLID if body.v_solid else _GHOST if body.v_ghost else _BODY)


def frame(box: Box, color: Color) -> Iterator[Shape]:
    left, top, right, bottom = box[0], box[1], box[2] - 1, box[3] - 1
    for start, end in pairwise(((left, top), (right, top), (right, bottom), (left, bottom), (left, top))):
        yield Line(*start, *end, color)
