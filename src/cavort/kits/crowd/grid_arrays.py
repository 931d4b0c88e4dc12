"""The arrays of a grid, and where to lay it."""

from __future__ import annotations

from math import sqrt
from typing import Any

import numpy as np

from cavort.kits.crowd.spatial_grid import Grid

_SAMPLE = 512
_MEMBERS_PER_CELL = 2
# Beyond these, a grid's arithmetic would overflow.
_SMALLEST, _LARGEST = 1e-9, 1e12


class Index:
    def __init__(self, size: int) -> None:
        self._cells = max(size // _MEMBERS_PER_CELL, 1)
        self.homes = np.empty(size, np.int32)
        starts = np.zeros(self._cells + 1, np.int32)
        self.grid: Grid = (np.ones(5), starts, np.empty(size), np.empty(size), np.empty(size, np.int32))

    def lay_over(self, xs: Any, ys: Any) -> None:
        """The frame changes only how long a search takes, never what it finds."""
        (left, width), (top, height) = _bulk(xs), _bulk(ys)
        side = max(sqrt(width * height / self._cells), max(width, height) / self._cells)
        columns = min(max(int(width / side), 1), self._cells)
        rows = min(max(int(height / side), 1), self._cells // columns)
        self.grid[0][:] = left, top, 1.0 / side, columns, rows


def _bulk(places: Any) -> tuple[float, float]:
    """Where most lie, as a start and a length. A few strays must not squeeze all others into one cell."""
    sample = places[:: len(places) // _SAMPLE + 1]
    sample = np.sort(sample[np.abs(sample) < _LARGEST])
    if not len(sample):
        return 0.0, 1.0
    strays = len(sample) // 100
    low, high = float(sample[strays]), float(sample[-1 - strays])
    return low, max(high - low, _SMALLEST)
