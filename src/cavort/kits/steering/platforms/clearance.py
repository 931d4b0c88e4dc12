"""The stretches of x at which a box would meet something, between two heights."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from math import ceil, floor, inf
from typing import NamedTuple

from cavort.kits.collision.body import EPSILON, Box, box_of
from cavort.kits.collision.shapes import bounds, clipped
from cavort.kits.collision.terrain import ONE_WAY, SOLID
from cavort.kits.steering.body import Point
from cavort.kits.steering.platforms.probe import Probe

Span = tuple[float, float]
Spans = list[Span]  # from left to right

_COLUMNS = 32  # of tiles, in each piece of the level that is remembered
# A path keeps this far from hazards and slanting lines, where rounding could make it touch.
_MARGIN = 0.05


class _Edge(NamedTuple):
    kind: str  # solid, one_way or hazard
    box: Box
    line: tuple[Point, Point] | None = None  # unless it fills its box


class Band(NamedTuple):
    solid: Spans
    one_way: Spans
    hazard: Spans


class Clearance:
    def __init__(self, probe: Probe) -> None:
        self._probe, self._terrain = probe, probe.terrain
        self._pieces: dict[tuple[int, int], tuple[Spans, list[_Edge]]] = {}
        self._areas: dict[tuple[int, int, int, int], tuple[Band, list[_Edge]]] = {}

    def between(self, top: float, bottom: float, left: float, right: float) -> Band:
        """It is complete for the middles from `left` to `right`."""
        half, high = self._probe.half, self._terrain.tile_height
        wide, top, bottom = self._terrain.tile_width * _COLUMNS, top + EPSILON, bottom - EPSILON
        key = floor(top / high), ceil(bottom / high), floor((left - half) / wide), ceil((right + half) / wide)
        if key not in self._areas:
            pieces = [self._piece(*each) for each in product(range(*key[:2]), range(*key[2:]))]
            tiles = Band(merged(span for spans, _ in pieces for span in spans), [], [])
            self._areas[key] = tiles, list(dict.fromkeys(edge for _, edges in pieces for edge in edges))
        tiles, edges = self._areas[key]
        found: dict[str, Spans] = {}
        for kind, (x1, y1, x2, y2), line in edges:
            if kind == "one_way":
                # It holds feet that are just on it.
                y1, y2 = y1 + 2 * EPSILON, y2 + 2 * EPSILON
            if y1 >= bottom or y2 <= top or x1 - half > right or x2 + half < left:
                continue
            if line and (part := clipped(*line, (-inf, top, inf, bottom))):
                x1, x2 = sorted((part[0][0], part[1][0]))
            reach = half + _MARGIN if line or kind == "hazard" else half
            found.setdefault(kind, []).append((x1 - reach, x2 + reach))
        if not found:
            return tiles
        solid = merged(tiles.solid + found["solid"]) if "solid" in found else tiles.solid
        return Band(solid, merged(found.get("one_way", ())), merged(found.get("hazard", ())))

    def _piece(self, row: int, number: int) -> tuple[Spans, list[_Edge]]:
        if (row, number) not in self._pieces:
            terrain, half = self._terrain, self._probe.half
            wide, top, column = terrain.tile_width, row * terrain.tile_height, max(number * _COLUMNS, 0)
            area = number * _COLUMNS * wide, top, (number + 1) * _COLUMNS * wide, top + terrain.tile_height
            spans = [(-inf, half), (terrain.width - half, inf)] if terrain.walled else []
            edges = list(self._shapes(area))
            end = min((number + 1) * _COLUMNS, terrain.columns)
            if 0 <= row < terrain.rows and column < end:
                for cell, run in groupby(
                    terrain.tiles[row * terrain.columns + column : row * terrain.columns + end]
                ):
                    left, column = column * wide, column + len(list(run))
                    if cell & SOLID:
                        spans.append((left - half, column * wide + half))
                    elif cell & ONE_WAY:
                        edges.append(_Edge("one_way", (left, top, column * wide, top)))
            self._pieces[row, number] = spans, edges
        return self._pieces[row, number]

    def _shapes(self, area: Box) -> Iterator[_Edge]:
        for line in self._terrain.lines.near(*area):
            slants = line.top != line.bottom and not line.upright
            ends = (line.ends[:2], line.ends[2:]) if slants else None
            yield _Edge(
                "one_way" if line.one_way else "solid", (line.left, line.top, line.right, line.bottom), ends
            )
        for solid in self._probe.colliders.solids.near(*area):
            left, top, right, _ = box = box_of(solid)
            yield _Edge("one_way", (left, top, right, top)) if solid.v_one_way else _Edge("solid", box)
        for zone in self._terrain.zones.near(*area):
            if zone.kind == "hazard" and zone.polygon:
                yield from (_Edge("hazard", bounds(side), side) for side in zone.outline.sides)
            elif zone.kind == "hazard":
                yield _Edge("hazard", zone.box)


def merged(spans: Iterable[Span]) -> Spans:
    """Those that only touch stay apart: a box may just fit between them."""
    found: Spans = []
    for left, right in sorted(spans):
        if not found or left >= found[-1][1]:
            found.append((left, right))
        elif right > found[-1][1]:
            found[-1] = found[-1][0], right
    return found


def split(spans: Spans, blocked: Spans) -> tuple[Spans, Spans]:
    """The parts of `spans` outside `blocked`, and those inside."""
    if not blocked:
        return spans, []
    outside, inside = [], []
    for left, right in spans:
        for start, end in blocked:
            if start >= right:
                break
            if end > left:
                if start >= left:
                    outside.append((left, start))
                inside.append((max(left, start), min(right, end)))
                left = end
        if left <= right:
            outside.append((left, right))
    return outside, inside


def spread(spans: Spans, distance: float, blocked: Spans) -> Spans:
    """Where one gets from these, going at most so far to either side."""
    found = []
    for left, right in spans:
        low, high = left - distance, right + distance
        for start, end in blocked:
            if start >= high:
                break
            if start + end < left + right:
                low = end if end > low else low
            else:
                high = start
        if low <= high:
            found.append((low, high))
    return merged(found) if len(found) > 1 else found
