"""A spatial index: what may be near a box, without looking at the rest."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)

# Cells are 64 pixels wide: a few actors across, so most lie in one.
_SHIFT = 6
_ROW = 1 << 40
# A box in more cells than this is large, and goes by cells that are 8 times as wide, or 64 times, and so on.
_MOST_CELLS = 64
_COARSER = 3

Box = tuple[float, float, float, float]  # left, top, right, bottom


class SpatialHash(Generic[Item]):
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
        for key in _filled_keys(cells, (left, top, right, bottom), _SHIFT):
            found.update(cells[key])
        return found


class LevelGrid(Generic[Item]):
    """For what never moves, but may be of any size: no item is filed in more than a few cells."""

    def __init__(self, margin: float = 0.0) -> None:
        self._margin = margin
        self._small: SpatialHash[Item] = SpatialHash(margin)
        self._large: dict[int, dict[int, dict[Item, Box]]] = {}  # by the cells' shift
        # What may be near each cell. While nothing is large, asking costs one look-up in a dict.
        self.cells: dict[int, dict[Item, None]] | _CellView[Item] = self._small.cells

    def add(self, item: Item, left: float, top: float, right: float, bottom: float) -> None:
        margin, shift = self._margin, _SHIFT
        box = left - margin, top - margin, right + margin, bottom + margin
        while _count(*box, shift) > _MOST_CELLS:
            shift += _COARSER
        if shift == _SHIFT:
            self._small.add(item, left, top, right, bottom)
            return
        self.cells, cells = _CellView(self), self._large.setdefault(shift, {})
        for key in _keys(*box, shift):
            cells.setdefault(key, {})[item] = box

    def near(self, left: float, top: float, right: float, bottom: float) -> Collection[Item]:
        """Every item whose box meets this one, and some others."""
        small = self._small.near(left, top, right, bottom)
        return self._with_large(small, (left, top, right, bottom)) if self._large else small

    def in_cell(self, key: int) -> Collection[Item]:
        column, row = _cell(key)
        box = (column << _SHIFT) - 1, (row << _SHIFT) - 1, (column + 1) << _SHIFT, (row + 1) << _SHIFT
        return self._with_large(self._small.cells.get(key, ()), box)

    def _with_large(self, small: Collection[Item], box: Box) -> Collection[Item]:
        left, top, right, bottom = box
        large = [
            item
            for shift, cells in self._large.items()
            for key in _filled_keys(cells, box, shift)
            for item, there in cells[key].items()
            if there[0] <= right and left <= there[2] and there[1] <= bottom and top <= there[3]
        ]
        return dict.fromkeys((*small, *large)) if large else small


class _CellView(Generic[Item]):
    def __init__(self, grid: LevelGrid[Item]) -> None:
        self.get = grid.in_cell

    def __contains__(self, key: int) -> bool:
        return bool(self.get(key))


def key_at(x: float, y: float) -> int:
    return (int(x) >> _SHIFT) + (int(y) >> _SHIFT) * _ROW


def _cell(key: int) -> tuple[int, int]:
    row, column = divmod(key + _ROW // 2, _ROW)
    return column - _ROW // 2, row


def _count(left: float, top: float, right: float, bottom: float, shift: int) -> int:
    columns = (int(right) >> shift) - (int(left) >> shift) + 1
    return columns * ((int(bottom) >> shift) - (int(top) >> shift) + 1)


def _keys(left: float, top: float, right: float, bottom: float, shift: int = _SHIFT) -> Collection[int]:
    first, last = int(left) >> shift, int(right) >> shift
    high, low = (int(top) >> shift) * _ROW, (int(bottom) >> shift) * _ROW
    if high == low:
        return range(first + high, last + high + 1)
    return [column + row for row in range(high, low + 1, _ROW) for column in range(first, last + 1)]


def _filled_keys(cells: Mapping[int, object], box: Box, shift: int) -> Iterable[int]:
    """Row by row. However large the box, this looks at no more cells than are filled."""
    left, top, right, bottom = box
    if right - left + bottom - top < 1024.0 or _count(*box, shift) <= len(cells):
        return filter(cells.__contains__, _keys(left, top, right, bottom, shift))
    columns, rows = (range(int(a) >> shift, (int(b) >> shift) + 1) for a, b in ((left, right), (top, bottom)))
    return sorted(key for key in cells if (at := _cell(key))[0] in columns and at[1] in rows)
