"""A spatial index: what may be near a box, without looking at the rest."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)

# Cells are 64 pixels wide: a few actors across, so most lie in one.
_SHIFT = 6
_ROW = 1 << 40


class Grid(Generic[Item]):
    """Items are filed `margin` beyond their boxes, so that a question about a small box is one look-up."""

    def __init__(self, margin: float = 0.0) -> None:
        self._margin = margin
        self.cells: dict[int, dict[Item, None]] = {}

    def add(self, item: Item, left: float, top: float, right: float, bottom: float) -> None:
        """An item that has moved is added again. Being found where it no longer is does no harm."""
        margin, cells = self._margin, self.cells
        for key in _keys(left - margin, top - margin, right + margin, bottom + margin):
            if key in cells:
                cells[key][item] = None
            else:
                cells[key] = {item: None}

    def discard(self, item: Item, left: float, top: float, right: float, bottom: float) -> None:
        margin = self._margin
        for key in _keys(left - margin, top - margin, right + margin, bottom + margin):
            if (cell := self.cells.get(key)) is not None:
                cell.pop(item, None)
                if not cell:
                    del self.cells[key]

    def near(self, left: float, top: float, right: float, bottom: float) -> Collection[Item]:
        """Every item whose box meets this one, and some others."""
        cells, margin = self.cells, self._margin
        if not cells:
            return ()
        if right - left <= 2.0 * margin >= bottom - top:
            return cells.get(key_at((left + right) * 0.5, (top + bottom) * 0.5), ())
        found: dict[Item, None] = {}
        for key in _keys(left, top, right, bottom):
            if key in cells:
                found.update(cells[key])
        return found


def key_at(x: float, y: float) -> int:
    return (int(x) >> _SHIFT) + (int(y) >> _SHIFT) * _ROW


def _keys(left: float, top: float, right: float, bottom: float) -> Collection[int]:
    first, last = int(left) >> _SHIFT, int(right) >> _SHIFT
    high, low = (int(top) >> _SHIFT) * _ROW, (int(bottom) >> _SHIFT) * _ROW
    if high == low:
        return range(first + high, last + high + 1)
    return [column + row for row in range(high, low + 1, _ROW) for column in range(first, last + 1)]
