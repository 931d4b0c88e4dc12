"""The shapes of a level's objects and tiles, as points."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cavort.world.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, LevelObject, Point, Tile

_SIDES_OF_AN_ELLIPSE = 16


class Outline(NamedTuple):
    kind: str
    points: tuple[Point, ...]
    closed: bool

    def moved(self, across: float, down: float) -> Outline:
        return self._replace(points=tuple((x + across, y + down) for x, y in self.points))


def outline_of(item: LevelObject, kind: str) -> Outline:
    width, height, points = item.width, item.height, item.points
    if item.shape == "ellipse":
        turns = (math.tau * side / _SIDES_OF_AN_ELLIPSE for side in range(_SIDES_OF_AN_ELLIPSE))
        points = tuple((width * (1 + math.cos(t)) / 2, height * (1 + math.sin(t)) / 2) for t in turns)
    elif not points:
        points = _rectangle(width, height)
    if item.rotation:
        cos, sin = math.cos(math.radians(item.rotation)), math.sin(math.radians(item.rotation))
        points = tuple((x * cos - y * sin, x * sin + y * cos) for x, y in points)
    return Outline(kind, points, item.shape != "polyline").moved(item.x, item.y)


def tile_outlines(tile: Tile, kind: str, cell: int, size: tuple[int, int]) -> Iterator[Outline]:
    """A tile's shapes from the top left of its cell, turned as the tile is. Without any, the whole cell."""
    if not tile.shapes:
        yield Outline(kind, _rectangle(*size), True)
    for shape in tile.shapes:
        _, _, width, height = tile.picture.area
        outline = outline_of(shape, kind)
        points = outline.points
        if cell & FLIP_DIAGONAL:
            points, width, height = tuple((y, x) for x, y in points), height, width
        points = tuple(
            (width - x if cell & FLIP_X else x, height - y if cell & FLIP_Y else y) for x, y in points
        )
        # A tile that is larger than its cell stands on the cell's bottom left corner.
        yield outline._replace(points=points).moved(tile.offset[0], tile.offset[1] + size[1] - height)


def joined(edges: Iterable[tuple[Point, Point]]) -> list[tuple[Point, Point]]:
    """Edges that run on in the same direction as one, so that a slope of many tiles is one line."""

    def heading(start: Point, end: Point) -> float:
        return round(math.atan2(end[1] - start[1], end[0] - start[0]), 9)

    # Of two that start alike, the longer comes last and stays.
    ends = {(a, heading(a, b)): b for a, b in sorted(edges, key=lambda edge: math.dist(*edge))}
    continued = {(end, way) for (_, way), end in ends.items()}
    lines = []
    for (start, way), end in ends.items():
        if (start, way) not in continued:
            while (end, way) in ends:
                end = ends[end, way]
            lines.append((start, end))
    return lines


def fills(outline: Outline, size: tuple[int, int]) -> bool:
    return outline.closed and set(outline.points) == set(_rectangle(*size))


def _rectangle(width: float, height: float) -> tuple[Point, ...]:
    return (0.0, 0.0), (width, 0.0), (width, height), (0.0, height)
