"""A level's solid tiles and shapes as merged edges that know their neighbours, so that no seam snags."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cavort.kits.outlines import Outline, joined, outline_of, tile_outlines
from cavort.kits.rigid.polygons import area
from cavort.machine.maths import MachineError
from cavort.world.level import TILE_MASK, Level, ObjectLayer, Point, Properties, TileLayer, terrain_kind

DEFAULTS = {"pixels_per_metre": 32.0, "gravity": 10.0}
GROUND = "ground"
# How far above and below the level its side walls reach, in pixels.
_WALLS = 2000.0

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
    sides: list[Side] = []
    walls = () if level.endless else (0.0, float(level.width))
    lines: list[Side] = [((x, -_WALLS), (x, level.height + _WALLS), "edge") for x in walls]
    for outline in _outlines(level):
        points = tuple((round(x, 3), round(y, 3)) for x, y in outline.points)
        if outline.closed:
            points = points if area(points) > 0 else points[::-1]
            sides += ((a, b, outline.kind) for a, b in pairwise((*points, points[0])) if a != b)
        else:
            lines += ((a, b, outline.kind) for a, b in pairwise(points) if a != b)
    by_kind: dict[str, list[tuple[Point, Point]]] = defaultdict(list)
    for start, end, kind in (*_exposed(sides), *lines):
        by_kind[kind].append((start, end))
    merged = [(start, end, kind) for kind, each in by_kind.items() for start, end in joined(each)]
    arriving, leaving = {end: start for start, end, _ in merged}, {start: end for start, end, _ in merged}
    return [
        Edge(arriving.get(a), a, b, leaving.get(b), kind) for a, b, kind in merged if math.dist(a, b) > 0.01
    ]


def _outlines(level: Level) -> Iterator[Outline]:
    size = level.tile_width, level.tile_height
    for layer in level.layers:
        if not layer.collides:
            continue
        if isinstance(layer, ObjectLayer):
            for item in layer.objects:
                if terrain_kind(item.kind or layer.kind) == "solid" and item.shape not in ("point", "text"):
                    yield outline_of(item, _kind(item.properties, layer.properties))
        elif isinstance(layer, TileLayer):
            shapes: dict[int, list[Outline]] = {}
            for cell in set(layer.cells) - {0}:
                tile = level.tiles[cell & TILE_MASK]
                if tile.terrain(layer) == "solid":
                    shapes[cell] = list(
                        tile_outlines(tile, _kind(tile.properties, layer.properties), cell, size)
                    )
            for index, cell in enumerate(layer.cells) if shapes else ():
                row, column = divmod(index, level.columns)
                yield from (each.moved(column * size[0], row * size[1]) for each in shapes.get(cell, ()))


def _kind(own: Properties, inherited: Properties) -> str:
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
        covers: dict[int, dict[bool, str]] = defaultdict(dict)
        for a, b, kind in spans:
            for piece in range(number[min(a, b)], number[max(a, b)]):
                covers[piece][a < b] = kind
        for piece, ways in covers.items():
            if len(ways) == 1:
                ((forward, kind),) = ways.items()
                a, b = (cuts[piece], cuts[piece + 1]) if forward else (cuts[piece + 1], cuts[piece])
                yield ((a, level), (b, level), kind) if axis == 0 else ((level, a), (level, b), kind)
