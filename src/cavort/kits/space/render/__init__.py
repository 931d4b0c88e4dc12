"""Draws the scene of the `space` kit."""

from __future__ import annotations

from cavort.kits.space.draw_commands import Scene3D
from cavort.kits.space.render.scene import Scene3DPainter
from cavort.platform.backend import graphics
from cavort.platform.render2d.painter import CommandRenderer, Painter


def renderers(painter: Painter) -> dict[type, CommandRenderer]:
    picture = painter.picture
    scenes = Scene3DPainter(picture, painter.toasts.fall_back, painter.fonts.default)

    def draw(scene: Scene3D) -> None:
        scenes.draw(scene)
        if painter.picture is not picture:  # the flat camera has zoomed out, which widens no 3D view
            graphics.scale(picture, painter.picture.size, into=painter.picture)

    return {Scene3D: CommandRenderer(draw, full_size=True)}
