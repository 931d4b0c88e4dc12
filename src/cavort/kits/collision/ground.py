"""A level's ground as outlines, layer by layer: what every kit collides with, and 2.5D makes blocks of."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import compress

from cavort.assets.level import Level, LevelObject, ObjectLayer, Point, TileLayer
from cavort.base.diagnostics import Span, load_error
from cavort.kits.collision.shapes import Outline, bounds, object_outlines, tile_outlines

# Of all ground but whole cells. A few bytes of file can put a shape of many corners in millions of cells.
MAX_CORNERS = 2 * 1024 * 1024
_RUN = re.compile(rb"\x01+")


def cell_outlines(level: Level, layer: TileLayer) -> dict[int, list[Outline]]:
    """For each value among the layer's cells that is ground, its outlines from the top left of a cell."""
    return {
        cell: [each.moved(*layer.offset) for each in tile_outlines(cell, kind, level)]
        for cell in sorted(set(layer.cells) - {0})
        if (kind := level.tile(cell).terrain(layer))
    }


def ground_objects(level: Level, layer: ObjectLayer) -> Iterator[tuple[LevelObject, Outline]]:
    for item in layer.objects:
        if kind := item.terrain(layer, level):
            yield from ((item, each) for each in object_outlines(item, kind, level))


def block_corner(outline: Outline, level: Level) -> Point | None:
    """Its top left, if it is an upright rectangle of just a cell's size."""
    left, top, right, bottom = bounds(outline.points)
    error = abs(right - left - level.tile_width) + abs(bottom - top - level.tile_height)
    return (left, top) if error < 1e-9 and outline.is_box else None


def placed_outlines(
    level: Level, layer: TileLayer, outlines: Mapping[int, Sequence[Outline]], merged: Collection[str] = ()
) -> Iterator[Outline]:
    """These outlines of cells, wherever the layer has those. Blocks of the `merged` kinds come as slabs."""
    blocks, shapes = _sort_out(level, outlines, merged)
    for (kind, corner), cells in blocks.items():
        yield from (Outline(kind, each, True).moved(*corner) for each in _slabs(level, layer, cells))
    for index in compress(range(len(layer.cells)), map(shapes.__contains__, layer.cells)) if shapes else ():
        row, column = divmod(index, level.columns)
        for outline in shapes[layer.cells[index]]:
            yield outline.moved(column * level.tile_width, row * level.tile_height)


def _sort_out(
    level: Level, outlines: Mapping[int, Sequence[Outline]], merged: Collection[str]
) -> tuple[dict[tuple[str, Point], set[int]], dict[int, list[Outline]]]:
    """The cells with each kind and place of block, and each cell's other outlines."""
    blocks: dict[tuple[str, Point], set[int]] = {}
    shapes: dict[int, list[Outline]] = {}
    for cell, its in outlines.items():
        for outline in its:
            if outline.kind in merged and (corner := block_corner(outline, level)):
                blocks.setdefault((outline.kind, corner), set()).add(cell)
            else:
                shapes.setdefault(cell, []).append(outline)
    return blocks, shapes


def _slabs(level: Level, layer: TileLayer, cells: set[int]) -> Iterator[tuple[Point, ...]]:
    """Rectangles that cover these cells: runs along rows, each with the equal runs below it."""
    marks, columns = bytes(map(cells.__contains__, layer.cells)), level.columns
    tops: dict[tuple[int, int], int] = {}
    for row in range(level.rows + 1):
        runs = (run.span() for run in _RUN.finditer(marks[row * columns : (row + 1) * columns]))
        above, tops = tops, {run: tops.pop(run, row) for run in runs}
        for (first, end), first_row in above.items():
            left, right = float(first * level.tile_width), float(end * level.tile_width)
            top, bottom = float(first_row * level.tile_height), float(row * level.tile_height)
            yield (left, top), (right, top), (right, bottom), (left, bottom)


def require_bounded_ground(level: Level) -> None:
    """Raises `LoadError` if the ground has too many corners, without making any more of it than that."""
    corners = 0
    for count in _corner_counts(level):
        corners += count
        if corners > MAX_CORNERS:
            message = (
                f"the ground has more than the limit of {MAX_CORNERS:,} corners, beside its whole cells; "
                "give its tiles simpler collision shapes, or split the level"
            )
            raise load_error(Span(str(level.path)), "limit", message)


def _corner_counts(level: Level) -> Iterator[int]:
    for layer in (each for each in level.layers if each.collides):
        if isinstance(layer, ObjectLayer):
            yield from (len(outline.points) for _, outline in ground_objects(level, layer))
        elif isinstance(layer, TileLayer):
            blocks, shapes = _sort_out(level, cell_outlines(level, layer), ("solid",))
            uses = Counter(filter(shapes.__contains__, layer.cells)) if shapes else {}
            for cell, outlines in shapes.items():
                loose = (e for e in outlines if e.kind != "one_way" or block_corner(e, level) != (0.0, 0.0))
                yield from (uses[cell] * len(each.points) for each in loose)
            for (_, corner), cells in blocks.items():
                yield from map(len, _slabs(level, layer, cells)) if any(corner) else ()
