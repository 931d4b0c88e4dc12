"""Straight edges at any angle, and where a box that moves along one axis meets them."""

from __future__ import annotations

from math import inf

from cavort.kits.platformer.body import EPSILON, GENTLE, REACH, TOLERANCE, Box
from cavort.world.level import Point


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


def encloses(polygon: tuple[Point, ...], x: float, y: float) -> bool:
    inside = False
    for (x1, y1), (x2, y2) in zip(polygon, (*polygon[1:], polygon[0]), strict=True):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
    return inside
