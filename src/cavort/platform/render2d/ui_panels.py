"""Panels and bars in pixel style. Every shade comes from one colour."""

from __future__ import annotations

import pygame

from cavort.assets.level import Color

INK: Color = (24, 20, 37, 255)
_LIGHT: Color = (235, 242, 255, 255)


def mixed(color: Color, other: Color, share: float) -> Color:
    """`color` moved toward `other`. It keeps its alpha."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(color[:3], other[:3], strict=True))
    return red, green, blue, color[3]


def lighter(color: Color, share: float) -> Color:
    return mixed(color, _LIGHT, share)


def darker(color: Color, share: float) -> Color:
    return mixed(color, INK, share)


class Film:
    """Shapes that replace each other's pixels, and are then laid over the canvas together."""

    def __init__(self, canvas: pygame.Surface, area: pygame.Rect) -> None:
        self._canvas, self._area = canvas, area.clip(canvas.get_rect())
        self._film = pygame.Surface(self._area.size, pygame.SRCALPHA)

    def __enter__(self) -> Film:
        return self

    def __exit__(self, *_: object) -> None:
        self._canvas.blit(self._film, self._area)

    def fill(self, color: Color, box: pygame.Rect) -> None:
        if box.width > 0 and box.height > 0 and (seen := box.clip(self._area)):
            self._film.fill(color, seen.move(-self._area.x, -self._area.y))

    def rounded(self, color: Color, box: pygame.Rect, corner: int = 1) -> None:
        for cut in range(corner + 1):
            self.fill(color, box.inflate(-2 * cut, -2 * (corner - cut)))


def panel(canvas: pygame.Surface, box: pygame.Rect, color: Color) -> None:
    solid = (*color[:3], 255)
    with Film(canvas, box) as film:
        film.rounded(darker(solid, 0.9), box, 2)
        rim = box.inflate(-2, -2)
        film.rounded(lighter(solid, 0.25), rim)
        film.rounded(lighter(solid, 0.55), pygame.Rect(rim.topleft, (rim.width, rim.height - 1)))
        film.rounded(darker(solid, 0.55), box.inflate(-4, -4))
        film.fill(color, box.inflate(-6, -6))


def bar(canvas: pygame.Surface, box: pygame.Rect, share: float, color: Color) -> None:
    inside = box.inflate(-2, -2) if min(box.size) > 2 else box
    full = inside.copy()
    if box.height > box.width:
        full.height = _filled(inside.height, share)
        full.bottom = inside.bottom
    else:
        full.width = _filled(inside.width, share)
    with Film(canvas, box) as film:
        film.rounded(darker(color, 1.0), box)
        film.fill(darker(color, 0.75), inside)
        film.fill(color, full)
        if full.height > 2:
            film.fill(lighter(color, 0.5), pygame.Rect(full.topleft, (full.width, 1)))
            film.fill(darker(color, 0.3), pygame.Rect(full.x, full.bottom - 1, full.width, 1))


def _filled(length: int, share: float) -> int:
    """Only nothing looks empty, and only everything looks full."""
    if 0.0 < share < 1.0:
        return max(min(round(length * share), length - 1), 1)
    return length if share >= 1.0 else 0
