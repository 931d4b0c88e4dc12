"""The outlines of a level's ground, which become the tops and sides of blocks. Made by chunk, on demand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, pairwise, product
from math import ceil

import numpy as np
from numpy.typing import NDArray

from cavort.assets.level import FLIP_X, FLIP_Y, TILE_MASK, Layer, Level, ObjectLayer, TileLayer
from cavort.assets.transforms import cell_transform
from cavort.kits.collision.ground import block_corner, cell_outlines, ground_objects, placed_outlines
from cavort.kits.collision.shapes import Outline, area, bounds, clipped, collision_outlines, rectangle
from cavort.kits.collision.spatial_hash import LevelGrid
from cavort.model.portable_math import dist
from cavort.platform.backend import graphics
from cavort.platform.render2d.images import Images

# Its start and end, with the ground on its right; how thick the ground is there, and how deep, from 0 to 1.
Edge = tuple[float, float, float, float, float, float]

CHUNK_CELLS = 16
_KEPT_CHUNKS = 1024
_DEPTHS = {"solid": 1.0, "one_way": 0.55}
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
        self._loose: LevelGrid[tuple[int, Edge]] = LevelGrid()  # edges that keep to no cell, numbered
        self._numbers = count()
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
        objects = ground_objects(self._level, layer) if isinstance(layer, ObjectLayer) else ()
        outlines = [each for _, each in objects if each.kind in _DEPTHS]
        for outline in outlines:
            self._add_loose(outline)
        return bool(outlines)

    def _add_tiles(self, layer: TileLayer) -> bool:
        level, grid = self._level, grid_of(self._level, layer)
        whole, shaped, moved, loose = [], [], [], {}
        for cell, outlines in cell_outlines(level, layer).items():
            if not (outlines := [each for each in outlines if each.kind in _DEPTHS]):
                continue
            corners = [block_corner(each, level) for each in outlines if each.kind == "solid"]
            if any(layer.offset) or not all(map(self._keeps_to_its_cell, outlines)):
                loose[cell] = [self._thinned(each, cell) for each in outlines]
                moved += [cell] if any(corners) else []
            elif any(corners):
                whole.append(cell)
            else:
                shaped.append(cell)
        self._whole |= np.isin(grid, whole)
        if shaped:
            self._shaped.append((np.where(np.isin(grid, shaped), grid, 0), layer))
        # Pictures of moved ground are moved alike, so they lie in the same cells.
        self.filled |= np.isin(grid, moved)
        for outline in placed_outlines(level, layer, loose, merged=("solid",)):
            self._add_loose(outline)
        return bool(whole or shaped or loose)

    def _keeps_to_its_cell(self, outline: Outline) -> bool:
        left, top, right, bottom = bounds(outline.points)
        return min(left, top, self._size[0] - right, self._size[1] - bottom) >= 0.0

    def _add_loose(self, outline: Outline) -> None:
        if outline.closed and outline.kind == "solid":
            self._fill(outline)
        for edge in _edges(outline, min(self._size)):
            self._loose.add((next(self._numbers), edge), *bounds((edge[:2], edge[2:4])))

    def _fill(self, outline: Outline) -> None:
        """Marks the cells whose middles lie inside."""
        points = np.array(outline.points) / self._size - 0.5
        limits = self._level.columns, self._level.rows
        cells = np.ceil(np.clip(points, 0, limits)).astype(int)
        (left, top), (right, bottom) = cells.min(0), cells.max(0)
        # Each side turns inside to outside, or back, from where it crosses a row.
        crossings = np.zeros((bottom - top, right - left + 1), bool)
        for at in np.flatnonzero(cells[:, 1] != np.roll(cells[:, 1], 1)):
            (x1, y1), (x2, y2) = points[at - 1], points[at]
            rows = np.arange(*sorted((cells[at - 1, 1], cells[at, 1])))
            columns = np.ceil(np.clip(x1 + (rows - y1) * (x2 - x1) / (y2 - y1), left, right)).astype(int)
            crossings[rows - top, columns - left] ^= True
        self.filled[top:bottom, left:right] |= np.logical_xor.accumulate(crossings, 1)[:, :-1]

    def _pieces(self, across: int, down: int) -> Iterator[Edge]:
        """Loose edges are cut into pieces of a tile's length. These are the ones that start in a chunk."""
        width, height = (side * CHUNK_CELLS for side in self._size)
        box = across * width, down * height, (across + 1) * width, (down + 1) * height
        for _, (x1, y1, x2, y2, thick, depth) in sorted(self._loose.near(*box)):
            if part := clipped((x1, y1), (x2, y2), box):
                pieces = ceil(dist((x1, y1), (x2, y2)) / min(self._size)) or 1
                first, last = (int(dist((x1, y1), at) / dist((x1, y1), (x2, y2)) * pieces) for at in part)
                steps = range(max(first - 1, 0), min(last + 2, pieces) + 1)
                ends = ((x1 + (x2 - x1) / pieces * step, y1 + (y2 - y1) / pieces * step) for step in steps)
                for (a, b), (c, d) in pairwise(ends):
                    if (a // width, b // height) == (across, down):
                        yield a, b, c, d, thick, depth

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
        return np.vstack([edges, np.array(list(self._pieces(across, down)), np.float32).reshape(-1, 6)])

    def _edges_of_cell(self, number: int, cell: int) -> list[Edge]:
        tile = self._level.tiles[cell & TILE_MASK]
        transform = cell_transform(tile, cell, self._size[1])
        outlines = collision_outlines(tile, tile.terrain(self._shaped[number][1]), transform)
        deep = (self._thinned(each, cell) for each in outlines if each.kind in _DEPTHS)
        return [edge for outline in deep for edge in _edges(outline, min(self._size))]

    def _thinned(self, outline: Outline, cell: int) -> Outline:
        """A one-way tile is as thick as the rows of its picture that are filled, from the top."""
        if outline.kind != "one_way" or not (corner := block_corner(outline, self._level)):
            return outline
        tile, (width, height) = self._level.tiles[cell & TILE_MASK], self._size
        thick = _PLANK
        if not tile.fill:
            image = self._images.surface(tile.picture)
            rows = graphics.to_bytes(image, "RGBA")[image.width // 2 * 4 + 3 :: image.width * 4]
            thick = max(next((row for row, alpha in enumerate(rows) if alpha < 128), height), _PLANK)
        return outline._replace(points=rectangle(width, min(thick, height))).moved(*corner)


def _mirrored(places: NDArray[np.int_], count: int) -> tuple[NDArray[np.int_], NDArray[np.bool_]]:
    places = places % (2 * count)
    return np.minimum(places, 2 * count - 1 - places), places >= count


def _edges(outline: Outline, thickest: float) -> Iterator[Edge]:
    kind, points, closed = outline
    if not closed:
        lines = (sorted(pair) for pair in pairwise(points) if pair[0] != pair[1])
        yield from ((*start, *end, _PLANK, _DEPTHS["one_way"]) for start, end in lines)
        return
    if area(points) < 0:
        points = points[::-1]
    thick = min(thickest, *(max(each) - min(each) for each in zip(*points, strict=True)))
    for start, end in pairwise((*points, points[0])):
        if start != end:
            yield (*start, *end, thick, _DEPTHS[kind])
