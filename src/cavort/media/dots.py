"""Draws a crowd: as plain dots, or as lights that add up, glow and leave trails."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
import pygame

from cavort.world.dots import Dots

# The three channels of a pixel are summed at once, in one 64-bit number.
_BITS = 21
_TRAIL_KEPT = 0.8  # each tick
_TRAIL_TICKS = 30
_HALO_SHRINK, _HALO_STRENGTH = 8, 150
_MOST_TRAILS = 8


class _Film:
    """The light of one crowd, with what remains of earlier ticks."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.light = pygame.Surface(size, depth=32)
        self._shade = pygame.Surface(size, depth=32)
        self._shown: tuple[float, float, float] | None = None

    def age(self, clock: float, left: float, top: float) -> None:
        then, was_left, was_top = self._shown or (-np.inf, left, top)
        self._shown, ticks = (clock, left, top), clock - then
        across, down = was_left - left, was_top - top
        if not 0 <= ticks < _TRAIL_TICKS or abs(across) + abs(down) > sum(self.light.size):
            self.light.fill(0)
            return
        if across or down:
            self.light.scroll(int(across), int(down), pygame.SCROLL_ERASE)
        if ticks:
            # A blit multiplies many times faster than a fill. It rounds up, so the last light is taken off.
            self._shade.fill([int(255 * _TRAIL_KEPT**ticks)] * 3)
            self.light.blit(self._shade, special_flags=pygame.BLEND_RGB_MULT)
            self._shade.fill((2, 2, 2))
            self.light.blit(self._shade, special_flags=pygame.BLEND_RGB_SUB)


class DotPainter:
    def __init__(self, canvas: pygame.Surface) -> None:
        self._canvas = canvas
        self._film = lru_cache(maxsize=_MOST_TRAILS)(lambda source, size: _Film(size))
        self._sheet = lru_cache(maxsize=2)(_sheet)

    def draw(self, dots: Dots) -> None:
        size = self._canvas.width // dots.zoom, self._canvas.height // dots.zoom
        left, top = np.floor(dots.camera.left + 0.5), np.floor(dots.camera.top + 0.5)
        places = _places(dots.ys, top, size[1])
        places *= size[0] + 2
        places += _places(dots.xs, left, size[0])
        places = places.astype(np.intp)
        pixels, sums, sheet = self._sheet(size)
        pixels.fill(0)
        if not dots.glows:
            packed = [alpha << 24 | red << 16 | green << 8 | blue for red, green, blue, alpha in dots.colors]
            pixels[places] = np.array(packed, np.uint32).take(dots.kinds)
            self._lay(sheet, 0)
            return
        pixels[places] = _light(sums, places, dots)
        film = self._film(dots.source, size)
        film.age(dots.clock, left, top)
        film.light.blit(sheet, special_flags=pygame.BLEND_RGB_MAX)
        self._lay(film.light, pygame.BLEND_RGB_ADD)
        self._lay(_halo(film.light), pygame.BLEND_RGB_ADD)

    def _lay(self, picture: pygame.Surface, blend: int) -> None:
        if picture.size != self._canvas.size:
            picture = pygame.transform.scale(picture, self._canvas.size)
        self._canvas.blit(picture, special_flags=blend)


def _sheet(size: tuple[int, int]) -> tuple[Any, Any, pygame.Surface]:
    """Pixels with a margin for all dots outside the view, room for their sums, and the part to show."""
    padded = size[0] + 2, size[1] + 2
    pixels = np.zeros(padded[0] * padded[1], np.uint32)
    surface = pygame.image.frombuffer(pixels.data, padded, "BGRA")
    return pixels, np.zeros(len(pixels), np.int64), surface.subsurface((1, 1), size)


def _places(positions: Any, edge: float, length: int) -> Any:
    places = positions + (1.5 - edge)
    # Unlike `clip`, these two also put what is not a number in the margin.
    np.fmin(np.fmax(places, 0.0, out=places), length + 1.0, out=places)
    return np.floor(places, out=places)


def _light(sums: Any, places: Any, dots: Dots) -> Any:
    """For each dot, the light of all that share its pixel."""
    lights = [
        sum(part * color[3] // 255 << _BITS * at for at, part in enumerate(color[2::-1]))
        for color in dots.colors
    ]
    np.add.at(sums, places, np.array(lights).take(dots.kinds))
    totals = sums.take(places)
    sums.fill(0)
    pixels = np.zeros(len(places), np.uint32)
    for at in range(3):
        channel = (totals >> _BITS * at).astype(np.uint32)
        channel &= (1 << _BITS) - 1
        pixels |= np.minimum(channel, 255, out=channel) << 8 * at
    return pixels


def _halo(light: pygame.Surface) -> pygame.Surface:
    def shrunk(by: int) -> list[int]:
        return [max(side // by, 1) for side in light.size]

    small = pygame.transform.smoothscale(pygame.transform.scale(light, shrunk(2)), shrunk(_HALO_SHRINK))
    small = pygame.transform.box_blur(small, 1)
    small.fill([_HALO_STRENGTH] * 3, special_flags=pygame.BLEND_RGB_MULT)
    return _doubled(pygame.transform.smoothscale(small, shrunk(2)))


def _doubled(picture: pygame.Surface) -> pygame.Surface:
    """Several times quicker than `pygame.transform.scale`."""
    pairs = pygame.surfarray.pixels2d(picture).T.astype(np.uint64, order="C")
    pairs |= pairs << 32
    size = picture.width * 2, picture.height * 2
    return pygame.image.frombuffer(pairs.repeat(2, axis=0).data.cast("B"), size, "BGRA")
