"""The outlines of a level's ground, which become the tops and sides of blocks. Made by chunk, on demand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, dist

import numpy as np
from numpy.typing import NDArray

from cavort.kits.outlines import Outline, fills, outline_of, tile_outlines
from cavort.media.images import Images
from cavort.world.level import (
    FLIP_X,
    FLIP_Y,
    TILE_MASK,
    Layer,
    Level,
    ObjectLayer,
    Point,
    TileLayer,
    terrain_kind,
)

# Its start and end, with the ground on its right; how thick the ground is there, and how deep, from 0 to 1.
Edge = tuple[float, float, float, float, float, float]

CHUNK_CELLS = 16
_KEPT_CHUNKS = 1024
_DEPTHS = {"solid": 1.0, "one_way": 0.55}
# An object's edge is cut into pieces of a tile's length, but not into more than these.
_MOST_PIECES = 4096
_PLANK = 3.0  # the thickness of ground that is only a line


def grid_of(level: Level, layer: TileLayer) -> NDArray[np.uint32]:
    return np.frombuffer(layer.cells, np.uint32).reshape(level.rows, level.columns)


class Blocks:
    """`filled` marks the cells that are solid throughout, and `layers` numbers those with ground."""

    def __init__(self, level: Level, images: Images) -> None:
        self._level, self._images = level, images
        self._size = level.tile_width, level.tile_height
        self._whole = np.zeros((level.rows, level.columns), bool)
        self._shaped: list[tuple[NDArray[np.uint32], TileLayer]] = []
        self._loose: dict[tuple[int, int], list[Edge]] = defaultdict(list)
        self._cell_edges = lru_cache(maxsize=None)(self._edges_of_cell)
        self.chunk = lru_cache(maxsize=_KEPT_CHUNKS)(self._chunk)
        self.filled = self._whole.copy()
        self.layers = [at for at, layer in enumerate(level.layers) if layer.collides and self._add(layer)]
        self.filled |= self._whole

    def around(self, left: int, top: int, width: int, height: int) -> tuple[tuple[int, int], ...]:
        """The chunks that may reach into a box."""
        spans = []
        for start, length, side in zip((left, top), (width, height), self._size, strict=True):
            step = side * CHUNK_CELLS
            spans.append(range((start - 2 * side) // step, (start + length + 2 * side) // step + 1))
        return tuple(product(spans[0], spans[1]))

    def _add(self, layer: Layer) -> bool:
        """Gives whether it has any ground."""
        if isinstance(layer, TileLayer):
            return self._add_tiles(layer)
        return isinstance(layer, ObjectLayer) and self._add_objects(layer)

    def _add_tiles(self, layer: TileLayer) -> bool:
        grid = grid_of(self._level, layer)
        outlines = {int(cell): self._outlines(int(cell), layer) for cell in np.unique(grid) if cell}
        whole = [
            cell
            for cell, shapes in outlines.items()
            if any(each.kind == "solid" and fills(each, self._size) for each in shapes)
        ]
        self._whole |= np.isin(grid, whole)
        if shaped := [cell for cell, shapes in outlines.items() if shapes and cell not in whole]:
            self._shaped.append((np.where(np.isin(grid, shaped), grid, 0), layer))
        return bool(whole or shaped)

    def _outlines(self, cell: int, layer: TileLayer) -> list[Outline]:
        tile = self._level.tiles[cell & TILE_MASK]
        kind = tile.terrain(layer)
        return list(tile_outlines(tile, kind, cell, self._size)) if kind in _DEPTHS else []

    def _add_objects(self, layer: ObjectLayer) -> bool:
        kinds = ((each, terrain_kind(each.kind or layer.kind)) for each in layer.objects)
        outlines = [
            outline_of(each, kind)
            for each, kind in kinds
            if kind in _DEPTHS and each.shape not in ("point", "text")
        ]
        width, height = (side * CHUNK_CELLS for side in self._size)
        for outline in outlines:
            if outline.closed and outline.kind == "solid":
                self._fill(outline)
            for x1, y1, x2, y2, *rest in _edges(outline, min(self._size)):
                count = min(ceil(dist((x1, y1), (x2, y2)) / min(self._size)), _MOST_PIECES)
                for (a, b), (c, d) in pairwise(np.linspace((x1, y1), (x2, y2), count + 1).tolist()):
                    self._loose[int(a // width), int(b // height)].append((a, b, c, d, rest[0], rest[1]))
        return bool(outlines)

    def _fill(self, outline: Outline) -> None:
        """Marks the cells whose middles lie inside."""
        points = np.array(outline.points) / self._size - 0.5
        limits = self._level.columns, self._level.rows
        (left, top), (right, bottom) = np.ceil(np.clip([points.min(0), points.max(0)], 0, limits)).astype(int)
        ys, xs = np.ogrid[top:bottom, left:right]
        inside = np.zeros((bottom - top, right - left), bool)
        for (x1, y1), (x2, y2) in pairwise([*points, points[0]]):
            if y1 != y2:
                inside ^= ((y1 > ys) != (y2 > ys)) & (xs < x1 + (ys - y1) * (x2 - x1) / (y2 - y1))
        self.filled[top:bottom, left:right] |= inside

    def _chunk(self, across: int, down: int) -> NDArray[np.float32]:
        """Past its borders the level is mirrored, since perspective shows a little of what lies there."""
        (width, height), level = self._size, self._level
        first = np.array([across, down]) * CHUNK_CELLS
        steps = np.arange(-1, CHUNK_CELLS + 1)
        columns, flipped_x = _mirrored(first[0] + steps, level.columns)
        rows, flipped_y = _mirrored(first[1] + steps, level.rows)
        whole, inner = self._whole[np.ix_(rows, columns)], slice(1, -1)
        thick = float(min(self._size))
        found: list[tuple[int, int, Edge]] = []
        # The eye is above the view, so no underside shows.
        for neighbours, ends in (
            (whole[:-2, inner], (0, 0, width, 0)),
            (whole[inner, 2:], (width, 0, width, height)),
            (whole[inner, :-2], (0, height, 0, 0)),
        ):
            bare = np.argwhere(whole[inner, inner] & ~neighbours)
            found += [(row, column, (*ends, thick, 1.0)) for row, column in bare]
        for number, (grid, _) in enumerate(self._shaped):
            cells = grid[np.ix_(rows[inner], columns[inner])]
            for row, column in np.argwhere((cells != 0) & ~whole[inner, inner]):
                flips = FLIP_X * int(flipped_x[column + 1]) | FLIP_Y * int(flipped_y[row + 1])
                shape = self._cell_edges(number, int(cells[row, column]) ^ flips)
                found += [(row, column, edge) for edge in shape]
        edges = np.array([edge for _, _, edge in found], np.float32).reshape(-1, 6)
        corners = (np.array([(column, row) for row, column, _ in found]).reshape(-1, 2) + first) * self._size
        edges[:, :4] += np.tile(corners, 2)
        return np.vstack([edges, np.array(self._loose.get((across, down), ()), np.float32).reshape(-1, 6)])

    def _edges_of_cell(self, number: int, cell: int) -> list[Edge]:
        edges: list[Edge] = []
        for outline in self._outlines(cell, self._shaped[number][1]):
            if outline.kind == "one_way" and fills(outline, self._size):
                outline = outline._replace(points=self._plank(cell))
            edges += _edges(outline, min(self._size))
        return edges

    def _plank(self, cell: int) -> tuple[Point, ...]:
        """A one-way tile is as thick as the rows of its picture that are filled, from the top."""
        tile, (width, height) = self._level.tiles[cell & TILE_MASK], self._size
        thick = _PLANK
        if not tile.fill:
            image = self._images.surface(tile.picture)
            rows = (image.get_at((image.width // 2, row)).a for row in range(image.height))
            thick = max(next((row for row, alpha in enumerate(rows) if alpha < 128), height), _PLANK)
        return (0.0, 0.0), (width, 0.0), (width, min(thick, height)), (0.0, min(thick, height))


def _mirrored(places: NDArray[np.int_], count: int) -> tuple[NDArray[np.int_], NDArray[np.bool_]]:
    places = places % (2 * count)
    return np.minimum(places, 2 * count - 1 - places), places >= count


def _edges(outline: Outline, thickest: float) -> Iterator[Edge]:
    kind, points, closed = outline
    if not closed:
        lines = (sorted(pair) for pair in pairwise(points) if pair[0] != pair[1])
        yield from ((*start, *end, _PLANK, _DEPTHS["one_way"]) for start, end in lines)
        return
    if sum((b[0] - a[0]) * (b[1] + a[1]) for a, b in pairwise((*points, points[0]))) > 0:
        points = points[::-1]
    thick = min(thickest, *(max(each) - min(each) for each in zip(*points, strict=True)))
    for start, end in pairwise((*points, points[0])):
        if start != end:
            yield (*start, *end, thick, _DEPTHS[kind])
