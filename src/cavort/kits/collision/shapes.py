"""The shapes of a level's objects and tiles, as points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, pi, sqrt
from typing import NamedTuple

from cavort.assets.level import Level, LevelObject, Point, Tile
from cavort.assets.transforms import Transform, transform_of
from cavort.model.portable_math import atan2, direction, dist, total

# A quarter of a curve gets as many sides as keep it within half a pixel, from the first to the second.
_FEWEST_SIDES, MOST_SIDES = 4, 64


class Outline(NamedTuple):
    kind: str
    points: tuple[Point, ...]
    closed: bool

    def moved(self, across: float, down: float) -> Outline:
        return Outline(self.kind, tuple((x + across, y + down) for x, y in self.points), self.closed)

    @property
    def sides(self) -> Iterator[tuple[Point, Point]]:
        return pairwise((*self.points, self.points[0]) if self.closed else self.points)

    @property
    def is_box(self) -> bool:
        """Whether it is an upright rectangle."""
        left, top, right, bottom = bounds(self.points)
        corners = {(left, top), (right, top), (right, bottom), (left, bottom)}
        upright = all(a[0] == b[0] or a[1] == b[1] for a, b in self.sides)
        return self.closed and upright and set(self.points) == corners


def own_points(item: LevelObject, level: Level, most_sides: int = MOST_SIDES) -> tuple[Point, ...]:
    """What `transform_of` places: a tile object's picture, or any other's shape."""
    if item.shape == "tile":
        return rectangle(*transform_of(item, level).source)
    return _shape_points(item, 1.0, most_sides)


def outline_of(item: LevelObject, kind: str) -> Outline:
    """An object's own shape. That of a tile object is its box."""
    return Outline(kind, transform_of(item).apply(_shape_points(item)), item.shape != "polyline")


def object_outlines(item: LevelObject, kind: str, level: Level) -> list[Outline]:
    """An object as ground, in the level."""
    if item.shape == "tile":
        return collision_outlines(level.tile(item.cell), kind, transform_of(item, level))
    return [outline_of(item, kind)]


def tile_outlines(cell: int, kind: str, level: Level) -> list[Outline]:
    """A tile as ground, from the top left of its cell."""
    return collision_outlines(level.tile(cell), kind, transform_of(cell, level))


def collision_outlines(
    tile: Tile, kind: str, transform: Transform, most_sides: int = MOST_SIDES
) -> list[Outline]:
    """A tile's collision shapes, each of its own class or else this kind. Without any, its whole picture."""
    scale = max(map(abs, transform.scale))
    return [
        Outline(
            shape.own_terrain or kind,
            transform.apply(transform_of(shape).apply(_shape_points(shape, scale, most_sides))),
            shape.shape != "polyline",
        )
        for shape in tile.shapes
    ] or [Outline(kind, transform.apply(rectangle(*transform.source)), True)]


def _shape_points(item: LevelObject, scale: float = 1.0, most_sides: int = MOST_SIDES) -> tuple[Point, ...]:
    """`scale` is how much larger the shape will be shown."""
    width, height = item.width, item.height
    if item.shape not in ("ellipse", "capsule") or not (width and height):
        return item.points or rectangle(width, height)
    across, down = abs(width) / 2, abs(height) / 2
    if item.shape == "capsule":
        across = down = min(across, down)
    sides = min(max(ceil(pi / 4 * sqrt(max(across, down) * scale)), _FEWEST_SIDES), most_sides)
    left, right = min(width, 0.0) + across, max(width, 0.0) - across
    top, bottom = min(height, 0.0) + down, max(height, 0.0) - down
    points = (
        (x + cos * across, y + sin * down)
        for quarter, (x, y) in enumerate(((right, bottom), (left, bottom), (left, top), (right, top)))
        for cos, sin in (direction(90.0 * (quarter + side / sides)) for side in range(sides + 1))
    )
    return tuple(dict.fromkeys(points))


def joined(edges: Iterable[tuple[Point, Point]]) -> list[tuple[Point, Point]]:
    """Edges that run on in the same direction as one, so that a slope of many tiles is one line."""

    def heading(start: Point, end: Point) -> float:
        return round(atan2(end[1] - start[1], end[0] - start[0]), 9)

    # Of two that start alike, the longer comes last and stays.
    ends = {(a, heading(a, b)): b for a, b in sorted(edges, key=lambda edge: dist(*edge))}
    continued = {(end, way) for (_, way), end in ends.items()}
    lines = []
    for (start, way), end in ends.items():
        if (start, way) not in continued:
            while (end, way) in ends:
                end = ends[end, way]
            lines.append((start, end))
    return lines


def clipped(start: Point, end: Point, box: tuple[float, float, float, float]) -> tuple[Point, Point] | None:
    """The part of an edge that lies in a box of left, top, right and bottom."""
    for axis in (0, 1):
        for limit, sign in ((box[axis], -1.0), (box[axis + 2], 1.0)):
            past = (start[axis] - limit) * sign, (end[axis] - limit) * sign
            if min(past) > 0.0:
                return None
            if max(past) > 0.0:
                inner, outer = (end, start) if past[0] > 0.0 else (start, end)
                share = (limit - inner[axis]) / (outer[axis] - inner[axis])
                other = inner[1 - axis] + (outer[1 - axis] - inner[1 - axis]) * share
                cut = (other, limit) if axis else (limit, other)
                start, end = (cut, end) if past[0] > 0.0 else (start, cut)
    return start, end


def area(points: tuple[Point, ...]) -> float:
    """Above 0 if the corners run clockwise on the screen."""
    return total(a[0] * b[1] - b[0] * a[1] for a, b in pairwise((*points, points[0]))) / 2


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def rectangle(width: float, height: float) -> tuple[Point, ...]:
    return (0.0, 0.0), (width, 0.0), (width, height), (0.0, height)


def upright_box(item: LevelObject, level: Level) -> tuple[float, float, float, float]:
    """The middle of the bottom edge, the width and the height of a box around what the editor shows."""
    if item.shape == "polyline":  # a path to set out on
        return float(item.x), float(item.y), 0.0, 0.0
    transform = transform_of(item, level)
    # Measured at the origin, where no rounding changes a size.
    left, top, right, bottom = bounds(transform._replace(x=0.0, y=0.0).apply(own_points(item, level)))
    return transform.x + (left + right) / 2, transform.y + bottom, right - left, bottom - top
