"""Draws sprites and particles by the hundred: each is looked up, culled, and blitted in one batch."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import floor, isfinite

import pygame

from cavort.media.images import Images
from cavort.world.animation import Frame
from cavort.world.camera import Camera
from cavort.world.level import Color
from cavort.world.picture import Specks, Sprite

# When this many pictures are kept, all are dropped. A game shows far fewer at a time.
_MOST_KEPT = 4096
# A fade goes through this many pictures of a frame, which is too many for the eye to count.
_SHADES = 32

# The picture, its origin, its width and height, and the frame, which is held so that its id stays its own.
_Ready = tuple[pygame.Surface, int, int, int, int, Frame]
_Batch = list[tuple[pygame.Surface, tuple[int, int]]]


class SpritePainter:
    def __init__(self, canvas: pygame.Surface, images: Images) -> None:
        self._canvas, self._images = canvas, images
        # By the frame's id, since hashing a frame hashes its file's path.
        self._ready: dict[tuple[int, bool, int, int], _Ready] = {}

    def draw(self, frame: Frame, at: tuple[int, int], flipped: bool, size: int) -> None:
        ready = self._ready.get((id(frame), flipped, size, _SHADES))
        image, across, down, *_ = ready or self._prepare(frame, flipped, size, _SHADES)
        self._canvas.blit(image, (at[0] - across, at[1] - down), special_flags=pygame.BLEND_PREMULTIPLIED)

    def draw_all(self, sprites: Iterable[Sprite]) -> None:
        batch: _Batch = []
        known, (right, bottom) = self._ready.get, self._canvas.size
        last, left, top = None, 0, 0
        for frame, x, y, flipped, camera, opacity in sprites:
            if camera is not last:
                last, (left, top) = camera, _corner(camera)
            shade = _SHADES if opacity >= 1.0 else round(opacity * _SHADES)
            ready = known((id(frame), flipped, 1, shade)) or self._prepare(frame, flipped, 1, shade)
            image, across, down, width, height, _ = ready
            x, y = x + 0.5 - left - across, y + 0.5 - top - down
            if -width < x < right and -height < y < bottom:
                batch.append((image, (floor(x), floor(y))))
        self._canvas.fblits(batch, pygame.BLEND_PREMULTIPLIED)

    def draw_specks(self, specks: Specks) -> None:
        batch: _Batch = []
        (left, top), (right, bottom) = _corner(specks.camera), self._canvas.size
        for burst in specks.bursts:
            color = burst.color
            for x, y, size in burst.specks(specks.clock):
                x, y = x + 0.5 - left - size / 2, y + 0.5 - top - size / 2
                if -size < x < right and -size < y < bottom:
                    batch.append((_speck(color, size), (floor(x), floor(y))))
        self._canvas.fblits(batch)

    def _prepare(self, frame: Frame, flipped: bool, size: int, shade: int) -> _Ready:
        image = pygame.transform.flip(self._images.surface(frame.picture), flipped, False)
        across, down = frame.origin
        if flipped:
            across = image.width - across
        # Cells are mostly empty around the edges, and blending those pixels costs as much as any.
        used = image.get_bounding_rect()
        image = pygame.transform.scale_by(image.subsurface(used), size).premul_alpha()
        if shade < _SHADES:
            image.fill([255 * shade // _SHADES] * 4, special_flags=pygame.BLEND_RGBA_MULT)
        if len(self._ready) >= _MOST_KEPT:
            self._ready.clear()
        ready = (image, (across - used.x) * size, (down - used.y) * size, *image.size, frame)
        self._ready[id(frame), flipped, size, shade] = ready
        return ready


def _corner(camera: Camera) -> tuple[int, int]:
    left, top = (floor(each + 0.5) if isfinite(each) else 0 for each in (camera.left, camera.top))
    return left, top


@lru_cache(maxsize=512)
def _speck(color: Color, size: int) -> pygame.Surface:
    """A square while it is tiny, and round from the size at which that shows."""
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.rect(image, color, image.get_rect(), border_radius=size // 2 if size > 3 else 0)
    return image
