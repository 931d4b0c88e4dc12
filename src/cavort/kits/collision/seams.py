"""The ground that travellers meet: their room's and that of the rooms around it, with the seams open."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from copy import copy
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from cavort.assets.level import Level, Point
from cavort.kits.collision.body import MAX_POSITION, REACH, Box
from cavort.kits.collision.segments import Line, Polygon
from cavort.kits.collision.terrain import SOLID, Terrain, Zone, terrain_in, terrain_of
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

# How far outside a seam to look for what goes on there.
_PROBE = 0.01

Neighbours = tuple[tuple[Level, float, float], ...]  # each with where its top left lies


class Wall(NamedTuple):
    start: Point
    end: Point


def rooms_around(level: Level, neighbours: Neighbours) -> list[tuple[Level, Box]]:
    """The room itself comes first."""
    return [(e, (x, y, x + e.width, y + e.height)) for e, x, y in ((level, 0.0, 0.0), *neighbours)]


def walls_around(level: Level, neighbours: Neighbours, *, closed: bool) -> list[Wall]:
    """The edges of the room and its neighbours, less every stretch that has a room on both sides.

    As in a lone level, the room's own go on for ever, and only `closed` ones have a top and a bottom.
    """
    rooms = rooms_around(level, neighbours)
    boxes = [box for _, box in rooms]
    walls = []
    for axis in (0, 1) if closed else (0,):
        for each, box in rooms:
            reach = (-MAX_POSITION, MAX_POSITION) if each is level else (box[1 - axis], box[3 - axis])
            for at in () if each.endless and not axis else (box[axis], box[axis + 2]):
                for low, high in _walled(boxes, axis, at, *reach):
                    walls.append(Wall((low, at), (high, at)) if axis else Wall((at, low), (at, high)))
    return list(dict.fromkeys(walls))


def _walled(boxes: list[Box], axis: int, at: float, low: float, high: float) -> list[tuple[float, float]]:
    before = [(e[1 - axis], e[3 - axis]) for e in boxes if e[axis] < at <= e[axis + 2]]
    after = [(e[1 - axis], e[3 - axis]) for e in boxes if e[axis] <= at < e[axis + 2]]
    cuts = sorted({low, high, *(end for span in (*before, *after) for end in span if low < end < high)})
    stretches: list[tuple[float, float]] = []
    for start, end in pairwise(cuts):
        if not all(any(a <= start and end <= b for a, b in side) for side in (before, after)):
            joins = stretches and stretches[-1][1] == start
            stretches.append((stretches.pop()[0] if joins else start, end))
    return stretches


class _Part:
    """One room, seen from the present one. Its ground is made when somebody first comes near."""

    def __init__(self, level: Level, box: Box) -> None:
        self._level, self.box = level, box
        self.x, self.y = box[:2]

    @cached_property
    def terrain(self) -> Terrain:
        terrain = copy(terrain_of(self._level))
        terrain.walled = False
        return terrain

    def own(self, box: Box) -> Box:
        return box[0] - self.x, box[1] - self.y, box[2] - self.x, box[3] - self.y


class _Near:
    """Stands for a `LevelGrid`."""

    def __init__(self, near: Any) -> None:
        self.near = near


class JoinedTerrain(Terrain):
    """Each room keeps its own grid, so their tiles may differ in size and need not line up."""

    def __init__(self, level: Level, neighbours: Neighbours, *, closed: bool) -> None:
        self._own, *self._others = (_Part(*each) for each in rooms_around(level, neighbours))
        vars(self).update(vars(terrain_of(level)))
        self._closed = closed
        self._walls = [Line(*each) for each in walls_around(level, neighbours, closed=closed)]
        self._lines: dict[tuple[_Part, Line], Line | None] = {}
        self.lines, self.zones = _Near(self._lines_near), _Near(self._zones_near)  # type: ignore[assignment]
        self.has_one_ways = True

    def _parts(self, left: float, top: float, right: float, bottom: float) -> Iterator[_Part]:
        yield self._own
        for each in self._others:
            box = each.box
            if left <= box[2] and box[0] <= right and top <= box[3] and box[1] <= bottom:
                yield each

    def across(self, edge: float, distance: float, top: float, bottom: float) -> float:
        reached = goal = edge + distance
        for each in self._parts(min(edge, goal), top, max(edge, goal), bottom):
            stop = each.terrain.across(edge - each.x, distance, top - each.y, bottom - each.y)
            if stop != edge - each.x + distance and (
                reached == goal or (stop + each.x < reached) == (distance > 0)
            ):
                reached = stop + each.x
        return reached

    def along(self, edge: float, distance: float, left: float, right: float, kinds: int = SOLID) -> float:
        reached = goal = edge + distance
        for each in self._parts(left, min(edge, goal), right, max(edge, goal)):
            stop = each.terrain.along(edge - each.y, distance, left - each.x, right - each.x, kinds)
            if stop != edge - each.y + distance and (
                reached == goal or (stop + each.y < reached) == (distance > 0)
            ):
                reached = stop + each.y
        return reached

    def blocks(self, box: Box, kinds: int = SOLID) -> bool:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        beside = self.walled and not -REACH <= x <= self.width + REACH
        if (beside or (self._closed and not 0 <= y <= self.height)) and len([*self._parts(x, y, x, y)]) == 1:
            return True
        lines = (each for each in self._lines_near(*box) if kinds != SOLID or not each.one_way)
        return any(each.crosses(box) for each in lines) or any(
            each.terrain.tiles_block(each.own(box), kinds) or each.terrain.is_solid_at(x - each.x, y - each.y)
            for each in self._parts(*box)
        )

    def is_solid_at(self, x: float, y: float) -> bool:
        return any(each.terrain.is_solid_at(x - each.x, y - each.y) for each in self._parts(x, y, x, y))

    def _lines_near(self, left: float, top: float, right: float, bottom: float) -> Collection[Line]:
        found = [
            e
            for e in self._walls
            if e.left <= right and left <= e.right and e.top <= bottom and top <= e.bottom
        ]
        for part in self._parts(left, top, right, bottom):
            for line in part.terrain.lines.near(*part.own((left, top, right, bottom))):
                if (part, line) not in self._lines:
                    self._lines[part, line] = self._joined(part, line)
                if joined := self._lines[part, line]:
                    found.append(joined)
        return found

    def _joined(self, part: _Part, line: Line) -> Line | None:
        """None for what only the room's edge has made a surface: a wall, a slope's side or a ladder's top."""
        if line.bottom >= MAX_POSITION:
            return None
        x1, y1, x2, y2 = line.ends
        start, end = (x1 + part.x, y1 + part.y), (x2 + part.x, y2 + part.y)
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if line in part.terrain.ladder_tops:
            if self.zone_at("ladder", (x, y - 1.0, x, y - 0.5)):
                return None
        elif not line.one_way and any(start[n] == end[n] in part.box[n::2] for n in (0, 1)):
            across, down = (_PROBE, 0.0) if start[0] == end[0] else (0.0, _PROBE)
            inset = min(4 * _PROBE / (abs(x2 - x1) + abs(y2 - y1)), 0.25)
            points = [
                (start[0] + (x2 - x1) * t, start[1] + (y2 - y1) * t)
                for t in (inset, 0.25, 0.5, 0.75, 1 - inset)
            ]
            if all(
                self.is_solid_at(a + across * side, b + down * side) for a, b in points for side in (1, -1)
            ):
                return None
        return Line(start, end, line.one_way)

    def _zones_near(self, left: float, top: float, right: float, bottom: float) -> Collection[Zone]:
        box = left, top, right, bottom
        parts = self._parts(*box)
        return [_moved(e, part.x, part.y) for part in parts for e in part.terrain.zones.near(*part.own(box))]


@lru_cache(maxsize=1024)
def _moved(zone: Zone, dx: float, dy: float) -> Zone:
    outline, (left, top, right, bottom) = zone.outline.moved(dx, dy), zone.box
    box = left + dx, top + dy, right + dx, bottom + dy
    return Zone(zone.kind, box, outline, zone.polygon and Polygon(outline))


@lru_cache(maxsize=16)
def _joined_terrain(level: Level, neighbours: Neighbours, closed: bool) -> Terrain:
    return JoinedTerrain(level, neighbours, closed=closed)


def seams_in(context: KitContext, room: Scene, *, closed: bool = False) -> dict[Actor, Terrain]:
    """The room's travellers, if it has neighbours, each with the ground that it meets."""
    if not (room.level and (neighbours := context.neighbours(room))):
        return {}
    return dict.fromkeys(context.travellers(room), _joined_terrain(room.level, neighbours, closed))


def terrain_around(context: KitContext, actor: Actor, *, closed: bool = False) -> Terrain | None:
    """As `terrain_in`, but for one actor, who may be a traveller."""
    room = actor.scene.room
    if room.level and context.is_traveller(actor) and (neighbours := context.neighbours(room)):
        return _joined_terrain(room.level, neighbours, closed)
    return terrain_in(actor.scene)
