"""The `steering` kit's searches among members. The same code runs compiled, and as Python over memoryviews.

Members are sorted by cell, row after row, so the cells of one row that a search covers are one run.
"""

from __future__ import annotations

from math import isfinite, sqrt
from typing import Any

from cavort.kits.steering.neighbours import FAR
from cavort.model.maths import MachineError

NOBODY = -1
# The frame (left, top, cells to a unit of length, columns, rows), where each cell starts, and the members'
# x, y and index in the order of their cells. Cells at the edges also hold all that lies beyond them.
Grid = tuple[Any, Any, Any, Any, Any]
# A distance that is rounded can seem a little shorter than it is.
_SLACK, _TINY = 1.000001, 1e-150


def somebody(other: int) -> int:
    if other == NOBODY:
        raise MachineError("the actor before the dot is none; test it first, as in `target and target.x > 0`")
    return other


def distance_to(xs: Any, ys: Any, x: float, y: float, other: int) -> float:
    if other == NOBODY:
        return FAR
    across, down = xs[other] - x, ys[other] - y
    return sqrt(across * across + down * down)


def cell(place: float, edge: float, scale: float, count: float) -> int:
    return int(min(max((place - edge) * scale, 0.0), count - 1.0))


def fill(grid: Grid, xs: Any, ys: Any, alive: Any, homes: Any) -> None:
    """A counting sort. `alive` is empty if all are; `homes` is room for each member's cell."""
    frame, starts, sorted_xs, sorted_ys, members = grid
    left, top, scale, columns, rows = frame[0], frame[1], frame[2], frame[3], frame[4]
    cells = int(columns * rows)
    for home in range(cells + 1):
        starts[home] = 0
    for i in range(len(xs)):
        homes[i] = NOBODY
        if isfinite(xs[i]) and isfinite(ys[i]) and (len(alive) == 0 or alive[i]):
            homes[i] = cell(ys[i], top, scale, rows) * int(columns) + cell(xs[i], left, scale, columns)
            starts[homes[i]] += 1
    for home in range(cells):
        starts[home + 1] += starts[home]
    for i in range(len(xs)):
        if homes[i] != NOBODY:
            at = starts[homes[i]] - 1
            starts[homes[i]] = at
            sorted_xs[at], sorted_ys[at], members[at] = xs[i], ys[i], i


def scan(grid: Grid, me: int, x: float, y: float, within: float) -> tuple[int, int]:
    """How many others are that near, and the nearest of them."""
    frame, starts, xs, ys, members = grid
    left, top, scale, columns, rows = frame[0], frame[1], frame[2], frame[3], frame[4]
    reach, limit = within * _SLACK + _TINY, within * within
    west, east = cell(x - reach, left, scale, columns), cell(x + reach, left, scale, columns)
    count, best, least = 0, NOBODY, limit
    for row in range(cell(y - reach, top, scale, rows), cell(y + reach, top, scale, rows) + 1):
        for at in range(starts[row * int(columns) + west], starts[row * int(columns) + east + 1]):
            across, down, other = xs[at] - x, ys[at] - y, members[at]
            square = across * across + down * down
            count += (square <= limit) & (other != me)
            if square <= least and other != me and (square < least or best == NOBODY or other < best):
                best, least = other, square
    return count, best


def count_near(grid: Grid, me: int, x: float, y: float, within: float) -> float:
    if not (within >= 0.0 and isfinite(x) and isfinite(y)):
        return 0.0
    return float(scan(grid, me, x, y, min(within, FAR))[0])


def nearest(grid: Grid, me: int, x: float, y: float, within: float) -> int:
    if not (within >= 0.0 and isfinite(x) and isfinite(y)):
        return NOBODY
    # Begin with about the distance between those in its own cell, and widen until somebody is found.
    frame, starts = grid[0], grid[1]
    home = cell(y, frame[1], frame[2], frame[4]) * int(frame[3]) + cell(x, frame[0], frame[2], frame[3])
    within, radius = min(within, FAR), 1.0 / (frame[2] * sqrt(max(starts[home + 1] - starts[home], 1)))
    while True:
        best = scan(grid, me, x, y, min(radius, within))[1]
        if best != NOBODY or radius >= within:
            return best
        radius *= 2.0
