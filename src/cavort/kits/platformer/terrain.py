"""Which tiles of a level are solid, and how far a box can go among them."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, floor

from cavort.world.level import TILE_MASK, Level, TileLayer

# Edges this close are touching, not overlapping: rounding must not catch a box on a seam.
EPSILON = 1e-6


class Terrain:
    """The level's left and right edges are walls; above and below it is open."""

    def __init__(self, level: Level) -> None:
        self._columns, self._rows = level.columns, level.rows
        self._width, self._height = level.tile_width, level.tile_height
        self._solid = bytearray(level.columns * level.rows)
        solid_tiles = {key for key, tile in level.tiles.items() if tile.kind == "solid"}
        for layer in level.layers:
            if isinstance(layer, TileLayer):
                for index, cell in enumerate(layer.cells):
                    if cell and (layer.kind == "solid" or cell & TILE_MASK in solid_tiles):
                        self._solid[index] = 1

    def across(self, edge: float, distance: float, top: float, bottom: float) -> float:
        """Where a box's leading side, at `edge`, ends when it tries to move `distance`."""
        rows = _spanned(top, bottom, self._height, self._rows)
        for column in _crossed(edge, distance, self._width, self._columns):
            if not 0 <= column < self._columns or any(self._solid[r * self._columns + column] for r in rows):
                return float((column + (distance < 0)) * self._width)
        return edge + distance

    def along(self, edge: float, distance: float, left: float, right: float) -> float:
        """The same for the top or bottom of a box that moves up or down."""
        columns = _spanned(left, right, self._width, self._columns)
        for row in _crossed(edge, distance, self._height, self._rows):
            if 0 <= row < self._rows and any(self._solid[row * self._columns + c] for c in columns):
                return float((row + (distance < 0)) * self._height)
        return edge + distance


@lru_cache(maxsize=16)
def terrain_of(level: Level) -> Terrain:
    return Terrain(level)


def _spanned(low: float, high: float, size: int, count: int) -> range:
    return range(max(floor((low + EPSILON) / size), 0), min(ceil((high - EPSILON) / size), count))


def _crossed(edge: float, distance: float, size: int, count: int) -> range:
    """The cells that an edge enters, in order, up to the first outside the level."""
    if distance > 0:
        return range(max(ceil((edge - EPSILON) / size), 0), min(ceil((edge + distance) / size), count + 1))
    first = min(floor((edge + EPSILON) / size) - 1, count - 1)
    return range(first, max(floor((edge + distance) / size), -1) - 1, -1)
