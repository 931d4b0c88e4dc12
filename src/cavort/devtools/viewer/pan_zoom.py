"""Which part of something large is in view, and how the keys and the mouse move that."""

from __future__ import annotations

import math
from collections.abc import Sequence

from cavort.assets.level import Point
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d import font

# Doubled, it fits a 1080p desktop.
SIZE = (800, 450)
BAR = font.LINE_HEIGHT + 4
INK, DIM, ACCENT, PANEL = (242, 240, 232), (143, 147, 168), (255, 216, 102), (24, 26, 38)

# Farther out, a frame would draw tens of millions of pixels for each layer.
_ZOOMS = (0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16)
_MIDDLE = (SIZE[0] / 2, SIZE[1] / 2)


class PanZoom:
    def __init__(self, width: int, height: int) -> None:
        self._extent = width, height
        self.fit()

    def fit(self) -> None:
        width, height = self._extent
        fitting = [each for each in _ZOOMS if width * each <= SIZE[0] and height * each <= SIZE[1] - 2 * BAR]
        self.zoom: float = max(fitting, default=_ZOOMS[0])
        self._centre = width / 2, height / 2

    def read_from_top(self) -> None:
        """For a page of text, which shrinking would make unreadable."""
        width, height = self._extent
        self.zoom = max((each for each in _ZOOMS[2:5] if width * each <= SIZE[0]), default=1)
        self._centre = (
            min(width / 2, _MIDDLE[0] / self.zoom),
            min(height / 2, (_MIDDLE[1] - BAR) / self.zoom),
        )

    @property
    def area(self) -> Rect:
        width, height = (math.ceil(side / self.zoom) for side in SIZE)
        x, y = self._centre
        return Rect(round(x - width / 2), round(y - height / 2), width, height)

    def on_screen(self, point: Point) -> Point:
        area = self.area
        return (point[0] - area.x) * self.zoom, (point[1] - area.y) * self.zoom

    def under(self, point: Point) -> Point:
        area = self.area
        return area.x + point[0] / self.zoom, area.y + point[1] / self.zoom

    def pan(self, across: float, down: float) -> None:
        """By pixels of the screen. Some of the subject always stays in view."""
        x, y = self._centre[0] + across / self.zoom, self._centre[1] + down / self.zoom
        self._centre = min(max(x, 0), self._extent[0]), min(max(y, 0), self._extent[1])

    def step(self, steps: int, about: Point = _MIDDLE) -> None:
        """Zooms, keeping still what is at `about` on the screen."""
        before = self.zoom
        self.zoom = _ZOOMS[min(max(_ZOOMS.index(before) + steps, 0), len(_ZOOMS) - 1)]
        growth = self.zoom / before - 1
        self.pan((about[0] - _MIDDLE[0]) * growth, (about[1] - _MIDDLE[1]) * growth)

    def project(self, scene: Surface, canvas: Surface) -> None:
        """Puts a picture of `area` on the canvas."""
        size = int(scene.width * self.zoom), int(scene.height * self.zoom)
        graphics.blit(canvas, graphics.scale(scene, size, smooth=self.zoom < 1))


def draw_checkerboard(target: Surface, area: Rect, square: int = 8) -> None:
    """The pattern that stands for transparency."""
    seen = area.clip(area_of(target))
    graphics.fill(target, (74, 78, 99), seen)
    for row in range((seen.y - area.y) // square, (seen.bottom - area.y) // square + 1):
        first = (seen.x - area.x) // square
        for column in range(first + (first + row) % 2, (seen.right - area.x) // square + 1, 2):
            cell = Rect(area.x + column * square, area.y + row * square, square, square)
            graphics.fill(target, (66, 70, 90), seen.clip(cell))


def label_row(labels: Sequence[Surface], gap: int) -> Surface:
    """Pictures of text side by side, each with a gap after it."""
    row, left = graphics.create((sum(each.width + gap for each in labels), font.LINE_HEIGHT)), 0
    for label in labels:
        graphics.blit(row, label, (left, 0))
        left += label.width + gap
    return row


def mark_origin(target: Surface, x: int, y: int) -> None:
    graphics.line(target, ACCENT, (x - 3, y), (x + 3, y))
    graphics.line(target, ACCENT, (x, y - 3), (x, y + 3))
