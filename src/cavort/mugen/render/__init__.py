"""Draws the sprites and stages of M.U.G.E.N."""

from __future__ import annotations

from cavort.mugen.draw_commands import Figure, Wash
from cavort.mugen.render.backgrounds import StripPainter
from cavort.mugen.render.sprites import FigurePainter
from cavort.mugen.stage.draw_commands import Glaze, Strip
from cavort.platform.render2d.painter import CommandRenderer, Painter


def renderers(painter: Painter) -> dict[type, CommandRenderer]:
    figures = FigurePainter(painter.picture, painter.zoom)
    return {
        Figure: CommandRenderer(figures.draw, full_size=True),
        Wash: CommandRenderer(figures.wash, full_size=True, clears=True),
        **dict.fromkeys((Strip, Glaze), CommandRenderer(StripPainter(figures).draw, full_size=True)),
    }
