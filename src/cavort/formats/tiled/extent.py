"""The part of a map that Tiled exports as a picture."""

from __future__ import annotations

import math
from collections.abc import Iterable

from cavort.assets.level import Level, Point, TileLayer

# Tiled measures an infinite map in squares of this many cells, whatever size of chunk it saves.
_SQUARE = 16


def picture_area(
    level: Level, offsets: Iterable[Point], origin: tuple[int, int] | None
) -> tuple[int, int, int, int] | None:
    """The map with room for every layer's offset. `origin` is where Tiled's lies, in an infinite map."""
    left, top, right, bottom = _painted(level, origin) if origin else (0, 0, level.width, level.height)
    xs, ys = zip((0.0, 0.0), *offsets, strict=True)
    left, top = left + math.floor(min(xs)), top + math.floor(min(ys))
    area = left, top, right + math.ceil(max(xs)) - left, bottom + math.ceil(max(ys)) - top
    return None if area == (0, 0, level.width, level.height) else area


def _painted(level: Level, origin: tuple[int, int]) -> tuple[int, int, int, int]:
    xs, ys = [], []
    for layer in level.layers:
        if isinstance(layer, TileLayer):
            for row in range(level.rows):
                data = layer.cells[row * level.columns : (row + 1) * level.columns].tobytes()
                if end := len(data.rstrip(b"\0")):
                    start = len(data) - len(data.lstrip(b"\0"))
                    xs += [at // layer.cells.itemsize * level.tile_width for at in (start, end - 1)]
                    ys.append(row * level.tile_height)
    if not xs:
        return *origin, origin[0] + level.tile_width, origin[1] + level.tile_height
    across, down = _SQUARE * level.tile_width, _SQUARE * level.tile_height
    left, right = (x - (x - origin[0]) % across for x in (min(xs), max(xs)))
    top, bottom = (y - (y - origin[1]) % down for y in (min(ys), max(ys)))
    return left, top, right + across, bottom + down
