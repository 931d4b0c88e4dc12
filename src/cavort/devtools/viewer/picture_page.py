"""A plain picture."""

from __future__ import annotations

import math

from cavort.assets.level import Point
from cavort.devtools.viewer.pan_zoom import PANEL, PanZoom, draw_checkerboard
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import area_of


class PicturePage:
    def __init__(self, picture: Surface) -> None:
        self._picture = picture
        self.pan_zoom = PanZoom(*picture.size)
        self.hints = f"{picture.width} x {picture.height} pixels"

    def press(self, key: str) -> None:
        """A picture has nothing to switch."""

    def click(self, point: Point) -> None:
        """Nor anything to click."""

    def draw(self, canvas: Surface, milliseconds: int) -> None:
        area = self.pan_zoom.area
        scene = graphics.create(area.size, opaque=True)
        graphics.fill(scene, PANEL)
        bounds = area_of(self._picture).move(-area.x, -area.y)
        draw_checkerboard(scene, bounds, math.ceil(16 / self.pan_zoom.zoom))
        graphics.blit(scene, self._picture, bounds.corner)
        self.pan_zoom.project(scene, canvas)
