"""A level's solid tiles and shapes as merged edges that know their neighbours, so that no seam snags."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cavort.assets.level import Level, ObjectLayer, Point, TileLayer
from cavort.kits.collision.body import overlap
from cavort.kits.collision.ground import MAX_CORNERS, cell_outlines, ground_objects, placed_outlines
from cavort.kits.collision.seams import Neighbours, rooms_around, walls_around
from cavort.kits.collision.shapes import Outline, area, bounds, clipped, joined
from cavort.model.maths import MachineError
from cavort.model.portable_math import dist

DEFAULTS = {"pixels_per_metre": 32.0, "gravity": 10.0}
GROUND = "ground"
# How far above and below the level its side walls reach, in pixels.
_WALLS = 2000.0
# How far into the next rooms a traveller's box may reach.
_BEYOND = 256.0
# A layer with more is worth merging into slabs before its sides are compared.
_MANY_CELLS = 256 * 256
# Ground is cut off here, beyond where any body may be: Box2D's 32-bit floats would bend a longer edge.
_REACH = (-2e6, -2e6, 2e6, 2e6)

Side = tuple[Point, Point, str]


class Edge(NamedTuple):
    before: Point | None
    start: Point
    end: Point
    after: Point | None
    kind: str


def setting(level: Level | None, name: str) -> float:
    """A property of the level."""
    written = level.properties.get(name, DEFAULTS[name]) if level else DEFAULTS[name]
    low = 1.0 if name == "pixels_per_metre" else -1000.0
    try:
        if low <= float(str(written)) <= 1000.0:
            return float(str(written))
    except ValueError:
        pass
    raise MachineError(
        f"the level's property `{name}` must be a number from {low:g} to 1000, not {written!r}"
    )


@lru_cache(maxsize=16)
def edges_of(level: Level) -> list[Edge]:
    """In pixels."""
    walls = () if level.endless else (0.0, float(level.width))
    return _edges(_outlines(level), [((x, -_WALLS), (x, level.height + _WALLS), "edge") for x in walls])


@lru_cache(maxsize=16)
def joined_edges_of(level: Level, neighbours: Neighbours) -> list[Edge]:
    """What a traveller meets: the same with the seams open, and the ground that lies just beyond them."""
    near = (-_BEYOND, -_BEYOND, level.width + _BEYOND, level.height + _BEYOND)
    outlines = (
        moved
        for each, (x, y, _, _) in rooms_around(level, neighbours)
        for outline in _slabs_of(each)
        if overlap(bounds((moved := outline.moved(x, y)).points), near)
    )
    walls = (
        ((x, max(top, -_WALLS)), (x, min(bottom, level.height + _WALLS)), "edge")
        for (x, top), (_, bottom) in walls_around(level, neighbours, closed=False)
    )
    return _edges(outlines, [each for each in walls if each[0] < each[1]])


@lru_cache(maxsize=32)
def _slabs_of(level: Level) -> list[Outline]:
    return list(_outlines(level, as_slabs=True))


def _edges(outlines: Iterable[Outline], lines: list[Side]) -> list[Edge]:
    sides: list[Side] = []
    for count, outline in enumerate(outlines):
        if count * 4 > MAX_CORNERS:
            raise MachineError(f"the level's ground has more than the limit of {MAX_CORNERS:,} corners")
        points = tuple((round(x, 3), round(y, 3)) for x, y in outline.points)
        if outline.closed:
            points = points if area(points) > 0 else points[::-1]
            sides += ((a, b, outline.kind) for a, b in pairwise((*points, points[0])) if a != b)
        else:
            lines += ((a, b, outline.kind) for a, b in pairwise(points) if a != b)
    by_kind: dict[str, list[tuple[Point, Point]]] = defaultdict(list)
    for start, end, kind in (*_exposed(sides), *lines):
        by_kind[kind].append((start, end))
    cut = ((clipped(*edge, _REACH), kind) for kind, each in by_kind.items() for edge in joined(each))
    merged = [(*edge, kind) for edge, kind in cut if edge]
    arriving, leaving = {end: start for start, end, _ in merged}, {start: end for start, end, _ in merged}
    return [Edge(arriving.get(a), a, b, leaving.get(b), kind) for a, b, kind in merged if dist(a, b) > 0.01]


def _outlines(level: Level, *, as_slabs: bool = False) -> Iterator[Outline]:
    """The solid ones, each with the kind that a contact reports."""
    for layer in (each for each in level.layers if each.collides):
        if isinstance(layer, ObjectLayer):
            for item, outline in ground_objects(level, layer):
                if outline.kind == "solid":
                    yield outline._replace(kind=_kind(item.properties, layer.properties))
        elif isinstance(layer, TileLayer):
            shapes: dict[int, list[Outline]] = {}
            for cell, outlines in cell_outlines(level, layer).items():
                kind = _kind(level.tile(cell).properties, layer.properties)
                shapes[cell] = [each._replace(kind=kind) for each in outlines if each.kind == "solid"]
            kinds = {each.kind for outlines in shapes.values() for each in outlines}
            yield from placed_outlines(
                level, layer, shapes, merged=kinds if as_slabs or len(layer.cells) > _MANY_CELLS else ()
            )


def _kind(own: Mapping[str, object], inherited: Mapping[str, object]) -> str:
    return str(own.get("kind") or inherited.get("kind") or GROUND)


def _exposed(sides: list[Side]) -> Iterator[Side]:
    """Level and upright sides cancel where two shapes lie against each other."""
    tracks: dict[tuple[int, float], list[tuple[float, float, str]]] = defaultdict(list)
    for start, end, kind in dict.fromkeys(sides):
        if start[0] != end[0] and start[1] != end[1]:
            yield start, end, kind
        else:
            axis = 0 if start[1] == end[1] else 1
            tracks[axis, start[1 - axis]].append((start[axis], end[axis], kind))
    for (axis, level), spans in tracks.items():
        cuts = sorted({at for a, b, _ in spans for at in (a, b)})
        number = {at: n for n, at in enumerate(cuts)}
        ranges = [(number[min(a, b)], number[max(a, b)], a < b, kind) for a, b, kind in spans]
        # Where sides lie on one another, the last has its way.
        forth, back = (
            _covers([each for each in reversed(ranges) if each[2] == way], len(cuts)) for way in (True, False)
        )
        for piece in _covers(ranges, len(cuts)):
            if (piece in forth) != (piece in back):
                a, b = (cuts[piece], cuts[piece + 1]) if piece in forth else (cuts[piece + 1], cuts[piece])
                kind = forth.get(piece) or back[piece]
                yield ((a, level), (b, level), kind) if axis == 0 else ((level, a), (level, b), kind)


def _covers(ranges: list[tuple[int, int, bool, str]], count: int) -> dict[int, str]:
    """Each piece that is in a range, with the kind of the first of those. No piece is looked at twice."""
    kinds, bare = {}, bytearray(b"\1") * count
    for piece, end, _, kind in ranges:
        while (piece := bare.find(1, piece, end)) >= 0:
            kinds[piece], bare[piece] = kind, 0
    return kinds
