"""Draws the scene of the `space` kit."""

from __future__ import annotations

from cavort.kits.space.draw_commands import Scene3D
from cavort.kits.space.render.scene import Scene3DPainter
from cavort.platform.render2d.painter import CommandRenderer, Painter


def renderers(painter: Painter) -> dict[type, CommandRenderer]:
    scenes = Scene3DPainter(painter.picture, painter.toasts.fall_back, painter.fonts.default)
    return {Scene3D: CommandRenderer(scenes.draw, full_size=True)}
