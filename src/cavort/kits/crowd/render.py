"""Draws a crowd: as plain dots, or as lights that add up, glow and leave trails.

Large arrays and surfaces are kept from frame to frame, since fresh memory costs more than the drawing.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from cavort.kits.crowd.draw_commands import Dots
from cavort.platform.backend import BlendMode, Surface, graphics, pixel_ops
from cavort.platform.rect import Rect, Size
from cavort.platform.render2d.painter import CommandRenderer, Painter

# So many dots at a time stay in the processor's cache.
_BATCH = 16_384
# The three channels of a pixel are summed at once, in one 64-bit number.
_BITS = 21
_TRAIL_KEPT = 0.8  # each tick
_TRAIL_TICKS = 30
_HALO_SHRINK, _HALO_STRENGTH = 8, 150
_MOST_TRAILS = 8
_BLACK = (0, 0, 0)


def renderers(painter: Painter) -> dict[type, CommandRenderer]:
    dot_painter = DotPainter()
    return {Dots: CommandRenderer(lambda dots: dot_painter.draw(dots, painter.picture), full_size=True)}


class DotPainter:
    def __init__(self) -> None:
        self._trails = lru_cache(maxsize=_MOST_TRAILS)(lambda source, size: _Trails(size))
        self._plotter = lru_cache(maxsize=1)(_Plotter)

    def draw(self, dots: Dots, canvas: Surface) -> None:
        self._canvas = canvas
        size = self._canvas.width // dots.zoom, self._canvas.height // dots.zoom
        left, top = np.floor(dots.camera.left + 0.5), np.floor(dots.camera.top + 0.5)
        picture = self._plotter(size).plot(dots, left, top)
        if not dots.glows:
            self._lay(picture, "normal")
            return
        trails = self._trails(dots.source, size)
        trails.age(dots.clock, left, top)
        graphics.blit(trails.light, picture, blend="lighten")
        self._lay(trails.light, "add")
        self._lay(trails.halo(), "add")

    def _lay(self, picture: Surface, blend: BlendMode) -> None:
        if picture.size != self._canvas.size:
            picture = graphics.scale(picture, self._canvas.size)
        graphics.blit(self._canvas, picture, blend=blend)


class _Plotter:
    """The view's pixels, with a margin that takes all dots outside it."""

    def __init__(self, size: Size) -> None:
        self._width, self._height = size
        self._pixels = np.zeros((self._width + 2) * (self._height + 2), np.uint32)
        self._sums = np.zeros(len(self._pixels), np.int64)
        self._places = np.empty(0, np.intp)

    def plot(self, dots: Dots, left: float, top: float) -> Surface:
        count = len(dots.xs)
        if len(self._places) < count:
            self._places = np.empty(count, np.intp)
        batches = [slice(first, min(first + _BATCH, count)) for first in range(0, count, _BATCH)]
        for batch in batches:
            rows = _lines(dots.ys[batch], top, self._height)
            self._places[batch] = rows * (self._width + 2) + _lines(dots.xs[batch], left, self._width)
        self._pixels.fill(0)
        (self._add_lights if dots.glows else self._set_colors)(dots, batches)
        padded = graphics.from_bytes(self._pixels.data, (self._width + 2, self._height + 2))
        return graphics.crop(padded, Rect(1, 1, self._width, self._height))

    def _set_colors(self, dots: Dots, batches: list[slice]) -> None:
        packed = [alpha << 24 | red << 16 | green << 8 | blue for red, green, blue, alpha in dots.colors]
        colors = np.array(packed, np.uint32)
        for batch in batches:
            self._pixels[self._places[batch]] = colors.take(dots.kinds[batch])

    def _add_lights(self, dots: Dots, batches: list[slice]) -> None:
        colors = np.array(dots.colors, np.int64)
        red, green, blue = (colors[:, :3] * colors[:, 3:] // 255).T
        lights = red << 2 * _BITS | green << _BITS | blue
        self._sums.fill(0)
        for batch in batches:
            np.add.at(self._sums, self._places[batch], lights.take(dots.kinds[batch]))
        for batch in batches:
            totals = self._sums.take(self._places[batch])
            pixels = np.zeros(len(totals), np.uint32)
            for at in range(3):
                channel = (totals >> _BITS * at).astype(np.uint32) & (1 << _BITS) - 1
                pixels |= np.minimum(channel, 255) << 8 * at
            self._pixels[self._places[batch]] = pixels


def _lines(positions: Any, edge: float, length: int) -> Any:
    lines = positions + (1.5 - edge)
    # Unlike `clip`, these two also put what is not a number in the margin.
    np.fmin(np.fmax(lines, 0.0, out=lines), length + 1.0, out=lines)
    return np.floor(lines, out=lines)


class _Trails:
    """The light of one crowd, with what remains of earlier ticks."""

    def __init__(self, size: Size) -> None:
        self.light, self._spare, self._half, self._small = (
            graphics.create((max(size[0] // shrink, 1), max(size[1] // shrink, 1)), opaque=True)
            for shrink in (1, 1, 2, _HALO_SHRINK)
        )
        self._shown: tuple[float, float, float] | None = None

    def age(self, clock: float, left: float, top: float) -> None:
        then, was_left, was_top = self._shown or (-np.inf, left, top)
        self._shown, ticks = (clock, left, top), clock - then
        across, down = was_left - left, was_top - top
        if not (0 <= ticks < _TRAIL_TICKS and abs(across) + abs(down) < min(self.light.size)):
            graphics.fill(self.light, _BLACK)
            return
        if across or down:
            graphics.fill(self._spare, _BLACK)
            graphics.blit(self._spare, self.light, (int(across), int(down)))
            self.light, self._spare = self._spare, self.light
        if ticks:
            # A blit multiplies many times faster than a fill. It rounds up, so the last light is taken off.
            graphics.fill(self._spare, (int(255 * _TRAIL_KEPT**ticks),) * 3)
            graphics.blit(self.light, self._spare, blend="multiply")
            graphics.fill(self._spare, (2, 2, 2))
            graphics.blit(self.light, self._spare, blend="subtract")

    def halo(self) -> Surface:
        graphics.scale(self.light, self._half.size, into=self._half)
        graphics.scale(self._half, self._small.size, smooth=True, into=self._small)
        blurred = pixel_ops.blur(self._small, 1)
        graphics.fill(blurred, (_HALO_STRENGTH,) * 3, blend="multiply")
        graphics.scale(blurred, self._half.size, smooth=True, into=self._half)
        return graphics.scale(self._half, self._spare.size, into=self._spare)
