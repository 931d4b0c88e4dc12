"""Tiles made ready to draw: flipped, tinted, scaled and turned.

Surfaces here hold premultiplied alpha, the only form in which pygame layers translucent pixels correctly
onto other translucent pixels.
"""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

import pygame
from PIL import Image

from cavort.assets.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK, Color, Layer, Tile
from cavort.assets.sprite_sheet import Picture
from cavort.assets.transforms import turn
from cavort.platform.render2d.images import Images

Box = tuple[float, float, float, float]  # x, y, width, height
Value = TypeVar("Value")

# Tens of thousands of small tiles, or a dozen screen-sized pictures.
STAMP_BYTES = 64 * 1024 * 1024
# What an entry costs beside its pixels, so that empty ones count too.
_ENTRY_BYTES = 512
_WHITE = (255, 255, 255, 255)


class SurfaceCache(Generic[Value]):
    """Forgets what was used longest ago, once it holds more than `limit` bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()

    def get(self, key: Hashable) -> Value | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def put(self, key: Hashable, value: Value, surface: pygame.Surface | None) -> None:
        cost = _ENTRY_BYTES + (surface.width * surface.height * 4 if surface else 0)
        self.size += cost - self._entries.pop(key, (value, 0))[1]
        self._entries[key] = value, cost
        while self.size > self.limit and len(self._entries) > 1:
            self.size -= self._entries.popitem(last=False)[1][1]


class TileCache:
    def __init__(self, images: Images) -> None:
        self._images = images
        self._cache: SurfaceCache[pygame.Surface] = SurfaceCache(STAMP_BYTES)

    def get(
        self, picture: Picture, cell: int, color: Color, size: tuple[int, int] | None = None
    ) -> pygame.Surface:
        """The picture with the cell's flips, multiplied by `color`, then scaled to `size`."""
        key = (picture, cell & ~TILE_MASK, color, size)
        surface = self._cache.get(key)
        if surface is None:
            surface = self._images.surface(picture).copy().premul_alpha()
            if color != _WHITE:
                surface.fill(color, special_flags=pygame.BLEND_RGBA_MULT)
            if cell & FLIP_DIAGONAL:
                surface = pygame.transform.flip(pygame.transform.rotate(surface, 90), False, True)
            if cell & (FLIP_X | FLIP_Y):
                surface = pygame.transform.flip(surface, bool(cell & FLIP_X), bool(cell & FLIP_Y))
            if size is not None and size != surface.size:
                surface = _as_surface(_as_image(surface).resize(size, Image.Resampling.NEAREST))
            self._cache.put(key, surface, surface)
        return surface


def blank(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((width, height), pygame.SRCALPHA, 32)


def plain(fill: Color, color: Color, size: tuple[int, int]) -> pygame.Surface:
    """A stamp of one opaque colour, multiplied by `color`."""
    surface = blank(*size)
    surface.fill(fill)
    surface.fill(color, special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def nearest_pixel(position: float) -> int:
    """Halves always round the same way, or neighbours would drift apart."""
    return math.floor(position + 0.5)


def layer_color(layer: Layer, opacity: float = 1.0) -> Color:
    """What to multiply premultiplied pixels by, for the layer's tint and opacity."""
    red, green, blue, alpha = layer.tint or _WHITE
    share = min(1.0, max(0.0, alpha / 255 * layer.opacity * opacity))
    return round(red * share), round(green * share), round(blue * share), round(255 * share)


def frame_at(tile: Tile, milliseconds: int) -> int:
    """The key of the tile that an animated tile shows. It stops for good on a frame without a duration."""
    if all(duration for _, duration in tile.animation):
        milliseconds %= sum(duration for _, duration in tile.animation)
    for key, duration in tile.animation:
        milliseconds -= duration
        if milliseconds < 0 or not duration:
            return key
    return tile.animation[-1][0]


def draw_turned(target: pygame.Surface, stamp: pygame.Surface, box: Box, degrees: float) -> None:
    """Stretches the stamp over `box`, turned about its top left. Costs at most the target's area."""
    x, y, width, height = box
    if not degrees and (width, height) == stamp.size:
        target.blit(stamp, (nearest_pixel(x), nearest_pixel(y)), special_flags=pygame.BLEND_PREMULTIPLIED)
        return
    left, top, right, bottom = turned_bounds(box, degrees)
    left, top, right, bottom = max(0, left), max(0, top), min(target.width, right), min(target.height, bottom)
    # A sliver covers no pixel's centre, and its scale would overflow.
    if left >= right or top >= bottom or min(abs(width), abs(height)) < 0.01:
        return
    cos, sin = turn(degrees)
    per_x, per_y = stamp.width / width, stamp.height / height
    dx, dy = left - x, top - y
    back = (
        *(cos * per_x, sin * per_x, (dx * cos + dy * sin) * per_x),
        *(-sin * per_y, cos * per_y, (dy * cos - dx * sin) * per_y),
    )
    part = _as_image(stamp).transform((right - left, bottom - top), Image.Transform.AFFINE, back)
    target.blit(_as_surface(part), (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)


def turned_bounds(box: Box, degrees: float) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the pixels that the turned box can touch."""
    x, y, width, height = box
    cos, sin = turn(degrees)
    xs = [x + across * cos - down * sin for across in (0, width) for down in (0, height)]
    ys = [y + across * sin + down * cos for across in (0, width) for down in (0, height)]
    return math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))


def _as_image(surface: pygame.Surface) -> Image.Image:
    """Shares the pixels. Red and blue are swapped until `_as_surface`, which moving pixels does not mind."""
    pixels = surface.get_buffer()
    return Image.frombuffer("RGBA", surface.size, pixels, "raw", "RGBA", surface.get_pitch(), 1)


def _as_surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "BGRA")
