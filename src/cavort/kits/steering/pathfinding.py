"""Finding a way round obstacles: A* on a grid that is as fine as the body needs."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import product
from math import inf, sqrt

from cavort.kits.steering.body import Bounds, Box, Point
from cavort.kits.steering.line_of_sight import Obstacles
from cavort.model.portable_math import hypot

# A search stops after so many points, and gives the way to the best of them.
MAX_POINTS = 10_000
_MOST_KNOWN = 200_000
_DIAGONAL = sqrt(2.0)
_STEPS = tuple((x, y, hypot(x, y)) for x, y in product((-1, 0, 1), repeat=2) if x or y)

Cell = tuple[int, int]


class NavGrid:
    """The points at which one size of body fits. On a level they are half a tile apart."""

    def __init__(self, obstacles: Obstacles, body: Bounds, own: Box | None) -> None:
        terrain, least = obstacles.terrain, max(min(body.across, body.down) * 2, 1.0)
        self.step = (terrain.tile_width / 2, terrain.tile_height / 2) if terrain else (least, least)
        self._obstacles, self._body, self._own = obstacles, body, own
        # No smaller than a step, so that nothing thin can lie unseen between two points.
        self._probe = Bounds(0.0, 0.0, max(body.across, self.step[0] / 2), max(body.down, self.step[1] / 2))
        self._free: dict[Cell, bool] = obstacles.known.setdefault((self._probe, self.step, own), {})
        if len(self._free) > _MOST_KNOWN:
            self._free.clear()

    def _point(self, cell: Cell) -> Point:
        return cell[0] * self.step[0], cell[1] * self.step[1]

    def _is_free(self, cell: Cell) -> bool:
        if (free := self._free.get(cell)) is None:
            box = self._probe.box_at(*self._point(cell))
            free = self._free[cell] = not self._obstacles.blocks(box, self._own)
        return free

    def _entry(self, point: Point) -> Cell:
        """The nearest point that fits, best one in sight."""
        column, row = round(point[0] / self.step[0]), round(point[1] / self.step[1])
        cells = sorted(
            product(range(column - 2, column + 3), range(row - 2, row + 3)),
            key=lambda cell: hypot(self._point(cell)[0] - point[0], self._point(cell)[1] - point[1]),
        )
        free = list(filter(self._is_free, cells))
        seen = (cell for cell in free if self._obstacles.clear(point, self._point(cell)))
        return next(seen, (free or cells)[0])

    def path(self, goal: Point) -> tuple[Point, ...]:
        """Its corners. If the goal cannot be reached, it ends as near to that as can be."""
        first, last = self._entry((self._body.x, self._body.y)), self._entry(goal)
        before: dict[Cell, Cell] = {}
        best = self._search(first, last, before)
        cells = [best]
        while cells[-1] != first:
            cells.append(before[cells[-1]])
        cells.reverse()
        turns = (
            b
            for a, b, c in zip(cells, cells[1:], cells[2:], strict=False)
            if (b[0] - a[0], b[1] - a[1]) != (c[0] - b[0], c[1] - b[1])
        )
        return tuple(map(self._point, dict.fromkeys((first, *turns, best))))

    def leads_to(self, goal: Point) -> bool:
        first, last = self._entry((self._body.x, self._body.y)), self._entry(goal)
        known = self._obstacles.known.setdefault((NavGrid, self._probe, self.step, self._own), {})
        if (first, last) not in known:
            if len(known) > _MOST_KNOWN:
                known.clear()
            known[first, last] = self._search(first, last, {}) == last
        return bool(known[first, last]) and self._obstacles.clear(self._point(last), goal)

    def _search(self, first: Cell, last: Cell, before: dict[Cell, Cell]) -> Cell:
        def guess(x: int, y: int) -> float:
            across, down = abs(x - last[0]), abs(y - last[1])
            return across + down + (_DIAGONAL - 2.0) * (across if across < down else down)

        costs, done, is_free = {first: 0.0}, set[Cell](), self._is_free
        waiting, best = [(0.0, guess(*first), first)], (inf, first)
        while waiting and len(done) < MAX_POINTS and best[0]:
            _, left, cell = heappop(waiting)
            if cell in done:
                continue
            done.add(cell)
            best, (x, y) = min(best, (left, cell)), cell
            for across, down, length in _STEPS:
                to, cost = (x + across, y + down), costs[cell] + length
                if cost >= costs.get(to, inf) or not is_free(to):
                    continue
                if not (across and down) or (is_free((x + across, y)) and is_free((x, y + down))):
                    costs[to], before[to], left = cost, cell, guess(*to)
                    # Rounded, so that of equally good points the one nearest to the goal is taken.
                    heappush(waiting, (round(cost + left, 6), left, to))
        return best[1]
