"""Text in the built-in pixel font.

A line is `LINE_HEIGHT` pixels high: 3 for the accents of capitals, 7 for capitals and 2 for descenders.
"""

from __future__ import annotations

from collections import OrderedDict

import pygame
from pygame.typing import ColorLike

from cavort.platform.render2d.glyphs import HEIGHT, glyphs_of

LINE_HEIGHT = HEIGHT
# Text is cut off at this width and height in pixels, which is past the edge of any screen.
MAX_SIDE = 8192
# The cache is bounded both ways: a ticking score makes many small pictures, a page of text a few large ones.
MAX_CACHED_PICTURES = 512
MAX_CACHED_PIXELS = 4_000_000

_LETTER_GAP = 1
_Rgba = tuple[int, ...]
_Request = tuple[str, _Rgba, int, _Rgba | None]


class _Cache:
    """The most recently used pictures."""

    def __init__(self) -> None:
        self._pictures: OrderedDict[_Request, pygame.Surface] = OrderedDict()
        self._pixels = 0

    def picture(self, request: _Request) -> pygame.Surface:
        if request in self._pictures:
            self._pictures.move_to_end(request)
            return self._pictures[request]
        picture = self._pictures[request] = _draw(*request)
        self._pixels += picture.width * picture.height
        while len(self._pictures) > MAX_CACHED_PICTURES or self._pixels > MAX_CACHED_PIXELS:
            _, oldest = self._pictures.popitem(last=False)
            self._pixels -= oldest.width * oldest.height
        return picture


_cache = _Cache()


def render(text: str, color: ColorLike, scale: int = 1, outline: ColorLike | None = None) -> pygame.Surface:
    """The text on a transparent picture, which is shared: copy it before changing it.

    Its size is `measure(text, scale)`, and `scale` more on every side if it has an `outline` colour.
    """
    edge = None if outline is None else tuple(pygame.Color(outline))
    return _cache.picture((text, tuple(pygame.Color(color)), scale, edge))


def measure(text: str, scale: int = 1) -> tuple[int, int]:
    """The width and height of the text in pixels, without an outline."""
    _, (width, height) = _lay_out(text, scale)
    return width * scale, height * scale


def _lay_out(text: str, scale: int) -> tuple[list[tuple[pygame.Mask, tuple[int, int]]], tuple[int, int]]:
    """Each glyph with its position, and the size of them all, before scaling."""
    if not 1 <= scale <= MAX_SIDE:
        raise ValueError(f"the scale of text must be from 1 to {MAX_SIDE}, not {scale}")
    limit = MAX_SIDE // scale
    lines = text.split("\n")[: limit // LINE_HEIGHT + 1]
    placed = []
    width = 0
    for row, line in enumerate(lines):
        x = 0
        for glyph in glyphs_of(line[:limit]):
            placed.append((glyph, (x, row * LINE_HEIGHT)))
            x += glyph.get_size()[0] + _LETTER_GAP
        width = max(width, x - _LETTER_GAP)
    return placed, (min(width, limit), min(len(lines) * LINE_HEIGHT, limit))


def _draw(text: str, color: _Rgba, scale: int, outline: _Rgba | None) -> pygame.Surface:
    placed, size = _lay_out(text, scale)
    ink = pygame.Mask(size)
    for glyph, position in placed:
        ink.draw(glyph, position)
    clear = (0, 0, 0, 0)
    if outline is None:
        picture = ink.to_surface(setcolor=color, unsetcolor=clear)
    else:
        picture = ink.convolve(pygame.Mask((3, 3), fill=True)).to_surface(setcolor=outline, unsetcolor=clear)
        ink.to_surface(picture, setcolor=color, unsetcolor=None, dest=(1, 1))
    return pygame.transform.scale(picture, (picture.width * scale, picture.height * scale))
