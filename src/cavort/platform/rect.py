"""A rectangle of whole pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cavort.platform.backend import Surface

Size = tuple[int, int]


class Rect(NamedTuple):
    """It is false if it covers nothing. `right` and `bottom` lie just outside it."""

    x: int
    y: int
    width: int
    height: int

    def __bool__(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def corner(self) -> tuple[int, int]:
        """The top left one."""
        return self.x, self.y

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def center(self) -> tuple[int, int]:
        return self.x + int(self.width / 2), self.y + int(self.height / 2)

    def move(self, across: int, down: int) -> Rect:
        x, y, width, height = self
        return Rect(x + across, y + down, width, height)

    def grow(self, across: int, down: int) -> Rect:
        """Each side moves outward by so much, or inward if that is negative."""
        x, y, width, height = self
        return Rect(x - across, y - down, width + 2 * across, height + 2 * down)

    def clip(self, other: Rect) -> Rect:
        """What the two have in common."""
        (x, y, width, height), (x2, y2, width2, height2) = self, other
        left, top = max(x, x2), max(y, y2)
        width, height = min(x + width, x2 + width2) - left, min(y + height, y2 + height2) - top
        return Rect(left, top, width, height) if width > 0 and height > 0 else Rect(x, y, 0, 0)

    def union(self, other: Rect) -> Rect:
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def contains(self, point: tuple[float, float]) -> bool:
        return self.x <= int(point[0]) < self.right and self.y <= int(point[1]) < self.bottom


def area_of(surface: Surface) -> Rect:
    return Rect(0, 0, surface.width, surface.height)
