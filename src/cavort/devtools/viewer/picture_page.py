"""A plain picture."""

from __future__ import annotations

import math

import pygame

from cavort.assets.level import Point
from cavort.devtools.viewer.pan_zoom import PANEL, PanZoom, chequer


class PicturePage:
    def __init__(self, picture: pygame.Surface) -> None:
        self._picture = picture
        self.lens = PanZoom(*picture.size)
        self.hints = f"{picture.width} x {picture.height} pixels"

    def press(self, key: str) -> None:
        """A picture has nothing to switch."""

    def click(self, point: Point) -> None:
        """Nor anything to click."""

    def draw(self, canvas: pygame.Surface, milliseconds: int) -> None:
        area = self.lens.area
        scene = pygame.Surface(area.size, depth=32)
        scene.fill(PANEL)
        bounds = self._picture.get_rect(topleft=(-area.x, -area.y))
        chequer(scene, bounds, math.ceil(16 / self.lens.zoom))
        scene.blit(self._picture, bounds)
        self.lens.project(scene, canvas)
