"""A stage's pictures, scaled and mixed ahead, so that drawing them is only copying."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import ceil

import numpy as np
import pygame

from cavort.mugen.draw_commands import Key, Rgb, Tint
from cavort.mugen.files.air import OPAQUE, Blend
from cavort.mugen.files.sff import Sprites
from cavort.mugen.render.sprites import Kept
from cavort.mugen.stage.draw_commands import Picture, Strip

# A larger picture is scaled anew each time, and only where it is seen.
MAX_SCALED_PIXELS, MAX_SCALED_SIDE = 24_000_000, 30_000
MAX_KEPT_BYTES = 384 * 2**20

Source = Callable[[Sprites, Key], pygame.Surface]
Coats = tuple[tuple[pygame.Surface, int], ...]  # each is drawn in turn, with its flags


def fits(width: float, height: float) -> bool:
    return width * height <= MAX_SCALED_PIXELS and max(width, height) <= MAX_SCALED_SIDE


class StripArt:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._kept = Kept[Coats](MAX_KEPT_BYTES)

    def coats(self, strip: Strip, size: tuple[int, int]) -> Coats:
        """With a flare, its rows all begin at the left, and `size` is that of the first."""

        def make() -> Coats:
            flat = self._flipped(strip)
            surface = (
                pygame.transform.scale(flat, size)
                if strip.flare == 1
                else _flared(flat, size[0], strip.flare)
            )
            if strip.angle:
                surface = pygame.transform.rotate(surface, strip.angle % 360)
            return _coats(surface, strip.blend, strip.tints)

        flips = strip.scale[0] < 0, strip.scale[1] < 0
        return self._keep(
            (strip.picture, size, flips, strip.flare, strip.angle, strip.blend, strip.tints), make
        )

    def coats_of_part(self, strip: Strip, size: tuple[int, int], part: pygame.Rect) -> Coats:
        whole = self._flipped(strip)
        columns = np.arange(part.left, part.right) * whole.width // size[0]
        rows = np.arange(part.top, part.bottom) * whole.height // size[1]
        surface = pygame.Surface(part.size, pygame.SRCALPHA)
        pygame.surfarray.pixels2d(surface)[:] = pygame.surfarray.pixels2d(whole)[np.ix_(columns, rows)]
        return _coats(surface, strip.blend, strip.tints)

    def _flipped(self, strip: Strip) -> pygame.Surface:
        picture, flips = strip.picture, (strip.scale[0] < 0, strip.scale[1] < 0)
        if len(picture.pieces) == 1:
            surface = self._joined(picture)
        else:
            surface = self._keep(picture, lambda: ((self._joined(picture), 0),))[0][0]
        return pygame.transform.flip(surface, *flips) if any(flips) else surface

    def _joined(self, picture: Picture) -> pygame.Surface:
        surface = pygame.Surface(picture.size, pygame.SRCALPHA)
        for sprites, key, left, top in picture.pieces:
            surface.blit(self._source(sprites, key), (left, top))
        return surface

    def _keep(self, key: Hashable, make: Callable[[], Coats]) -> Coats:
        if (coats := self._kept.get(key)) is None:
            coats = make()
            self._kept.put(key, coats, sum(4 * surface.width * surface.height for surface, _ in coats))
        return coats


def _flared(source: pygame.Surface, width: int, flare: float) -> pygame.Surface:
    widths = [max(ceil(width * (1 + (flare - 1) * row / source.height)), 1) for row in range(source.height)]
    surface = pygame.Surface((max(widths), source.height), pygame.SRCALPHA)
    for row, each in enumerate(widths):
        surface.blit(pygame.transform.scale(source.subsurface(0, row, source.width, 1), (each, 1)), (0, row))
    return surface


def _coats(surface: pygame.Surface, blend: Blend, tints: tuple[Tint, ...]) -> Coats:
    """It uses the surface up."""
    tint(surface, tints)
    own, behind = blend
    if blend == OPAQUE:
        solid = pygame.surfarray.pixels2d(surface).min() >> 24 == 255
        return ((_on_black(surface) if solid else surface, 0),)
    light = _on_black(surface)
    _multiply(light, (abs(own),) * 3)
    mixed = light, pygame.BLEND_RGB_SUB if own < 0 else pygame.BLEND_RGB_ADD
    if behind >= 256:
        return (mixed,)
    surface.fill((0, 0, 0, min(256 - behind, 255)), special_flags=pygame.BLEND_RGBA_MULT)
    return (surface, 0), mixed


def _on_black(surface: pygame.Surface) -> pygame.Surface:
    plain = pygame.Surface(surface.size, depth=32)
    plain.blit(surface)
    return plain


def tint(surface: pygame.Surface, tints: tuple[Tint, ...]) -> None:
    """In place, and by SDL's own fills: numpy would take several ticks over a whole picture."""
    for color, invert, add, mul, then_add in tints:
        if color < 256:
            grey = pygame.transform.grayscale(surface)
            _multiply(grey, (256 - max(color, 0),) * 3)
            _multiply(surface, (color,) * 3)
            surface.blit(grey, special_flags=pygame.BLEND_RGB_ADD)
        if invert:
            pygame.transform.invert(surface, surface)
        # What is added may pass white before it is multiplied, so it is multiplied apart.
        _add(surface, [min(each, 0) for each in add])
        _multiply(surface, mul)
        _add(surface, [max(a, 0) * m // 256 + then for a, m, then in zip(add, mul, then_add, strict=True)])


def _add(surface: pygame.Surface, amounts: list[int]) -> None:
    for sign, flags in ((1, pygame.BLEND_RGB_ADD), (-1, pygame.BLEND_RGB_SUB)):
        if any(part := [min(max(sign * each, 0), 255) for each in amounts]):
            surface.fill(part, special_flags=flags)


def _multiply(surface: pygame.Surface, factors: Rgb) -> None:
    """Out of 256. A fill can only darken, so what is brighter is doubled afterwards."""
    doublings = [min(max(each - 1, 0) >> 8, 255).bit_length() for each in factors]
    shares = [min(max(each, 0) >> times, 255) for each, times in zip(factors, doublings, strict=True)]
    if shares != [255] * 3:
        surface.fill(shares, special_flags=pygame.BLEND_RGB_MULT)
    for done in range(max(doublings)):
        more = surface.copy()
        more.fill([255 * (times > done) for times in doublings], special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(more, special_flags=pygame.BLEND_RGB_ADD)
