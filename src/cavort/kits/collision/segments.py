"""Straight edges at any angle, and where a box that moves along one axis meets them."""

from __future__ import annotations

from math import inf

from cavort.assets.level import Point
from cavort.kits.collision.body import EPSILON, GENTLE, REACH, TOLERANCE, Box
from cavort.kits.collision.shapes import Outline, bounds
from cavort.model.portable_math import total

_FEW_SIDES = 32


class Line:
    __slots__ = ("_by_x", "_by_y", "bottom", "gentle", "left", "one_way", "right", "top", "upright")

    def __init__(self, start: Point, end: Point, one_way: bool = False) -> None:
        (x1, y1), (x2, y2) = sorted((start, end))
        self.one_way = one_way
        self.gentle = abs(y2 - y1) <= GENTLE * (x2 - x1)
        self.upright = x2 - x1 < REACH
        self.left, self.top, self.right, self.bottom = (x1, min(y1, y2), x2, max(y1, y2))
        self._by_x = _oriented(x1, y1, x2, y2)
        self._by_y = _oriented(*min((y1, x1), (y2, x2)), *max((y1, x1), (y2, x2)))

    @property
    def ends(self) -> tuple[float, float, float, float]:
        return self._by_x[:4]

    def meet(
        self, vertical: bool, ahead: bool, low: float, high: float, edge: float, middle: float
    ) -> tuple[float, float] | None:
        """Where a box's leading `edge`, which spans `low` to `high`, meets this line, and the slope there.

        The slope is 0 where an end of the line meets the flat of the edge, since nothing can slide there.
        """
        start, first, end, last, slope = self._by_x if vertical else self._by_y
        if end <= low + EPSILON or start >= high - EPSILON:
            return None
        if start < low:
            first += (low - start) * slope
        if end > high:
            last -= (end - high) * slope
        at_low = (first < last) == ahead
        at = first if at_low else last
        at_corner = start <= low + EPSILON if at_low else end >= high - EPSILON
        if self.one_way:
            # It holds only the feet, from above: when falling, or when walking into its rise.
            from_above = ahead if vertical else at_corner and not at_low
            if not (self.gentle and from_above) or (edge - at if ahead else at - edge) > TOLERANCE:
                return None
        elif ((first + last) * 0.5 > middle) != ahead:
            return None
        return (at if (at > edge) == ahead else edge), (slope if at_corner else 0.0)

    def highest(self, left: float, right: float) -> float:
        """The least y between two x; infinity if the line is not there."""
        start, first, end, last, slope = self._by_x
        if end <= left + EPSILON or start >= right - EPSILON:
            return inf
        if slope > 0.0:
            return first + (left - start) * slope if start < left else first
        return last - (end - right) * slope if end > right else last

    def crosses(self, box: Box) -> bool:
        start, first, end, last, slope = self._by_x
        left, right = box[0] + REACH, box[2] - REACH
        if end <= left or start >= right:
            return False
        first, last = first + max(left - start, 0.0) * slope, last - max(end - right, 0.0) * slope
        return min(first, last) < box[3] - REACH and max(first, last) > box[1] + REACH


def _oriented(a1: float, b1: float, a2: float, b2: float) -> tuple[float, float, float, float, float]:
    return a1, b1, a2, b2, (b2 - b1) / (a2 - a1) if a2 - a1 > 1e-12 else 0.0


class Polygon:
    """One of many corners files its sides in bands, so that a question looks at only a few of them."""

    __slots__ = ("_axis", "_bands", "_closed", "_low", "_step")

    def __init__(self, outline: Outline) -> None:
        sides, box = list(outline.sides), bounds(outline.points)
        self._closed, self._axis, count = outline.closed, 1, 1
        if len(sides) > _FEW_SIDES:
            # A long side lies in many bands. So many keep each side in about eight, along each axis.
            lengths = (total(abs(a[axis] - b[axis]) for a, b in sides) for axis in (0, 1))
            shares = [(box[axis + 2] - box[axis]) / (each or 1.0) for axis, each in enumerate(lengths)]
            self._axis = int(shares[1] > shares[0])
            count = int(min(8.0 * max(shares), 0.25) * len(sides)) + 1
        self._low = box[self._axis]
        self._step = max((box[self._axis + 2] - self._low) / count, 1.0)
        self._bands: list[list[tuple[Point, Point]]] = [[] for _ in range(count)]
        for side in sides:
            for band in self._between(*sorted(end[self._axis] for end in side)):
                band.append(side)

    def _between(self, low: float, high: float) -> list[list[tuple[Point, Point]]]:
        if not (last := len(self._bands) - 1):
            return self._bands
        first, end = (min(max(int((at - self._low) / self._step), 0), last) for at in (low, high))
        return self._bands[first : end + 1]

    def encloses(self, x: float, y: float) -> bool:
        across, along = self._axis, 1 - self._axis
        at, here, inside = (x, y)[across], (x, y)[along], False
        for a, b in self._between(at, at)[0] if self._closed else ():
            if (a[across] > at) != (b[across] > at):
                inside ^= here < a[along] + (at - a[across]) * (b[along] - a[along]) / (b[across] - a[across])
        return inside

    def overlaps(self, box: Box) -> bool:
        """The box may be as thin as a line."""
        left, top, right, bottom = box
        middle, across, down = (
            ((left + right) / 2, (top + bottom) / 2),
            (right - left) / 2,
            (bottom - top) / 2,
        )
        sides = (side for band in self._between(box[self._axis], box[self._axis + 2]) for side in band)
        return self.encloses(*middle) or any(sweeps(middle, middle, across, down, *side) for side in sides)


def sweeps(start: Point, end: Point, across: float, down: float, first: Point, last: Point) -> bool:
    """Whether a box with these half sides reaches over a line, as its middle goes from `start` to `end`."""
    normals = (first[1] - last[1], last[0] - first[0]), (start[1] - end[1], end[0] - start[0])
    for x, y in (1.0, 0.0), (0.0, 1.0), *filter(any, normals):
        reach = abs(x) * (across - EPSILON) + abs(y) * (down - EPSILON)
        way = (end[0] - start[0]) * x + (end[1] - start[1]) * y
        a, b = ((each[0] - start[0]) * x + (each[1] - start[1]) * y for each in (first, last))
        if min(a, b) >= max(way, 0.0) + reach or max(a, b) <= min(way, 0.0) - reach:
            return False
    return True
