"""Draws a `Vista`: in perspective, or else from above."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import pygame

from cavort.media import font, ornaments
from cavort.media.depth.opengl import Offscreen
from cavort.media.depth.outdoors import Outdoors
from cavort.media.depth.overhead import Overhead
from cavort.media.depth.sight import Sight, tidied
from cavort.world.vista import Vista

_LABEL_GAP = 3


class VistaPainter:
    """`fall_back` is told what is shown instead, and why."""

    def __init__(self, canvas: pygame.Surface, fall_back: Callable[[str, str], object]) -> None:
        self._canvas = canvas
        self._offscreen = Offscreen(
            lambda context: Outdoors(context, canvas.size), lambda cause: fall_back("from above", cause)
        )

    @cached_property
    def _overhead(self) -> Overhead:
        return Overhead(self._canvas)

    def draw(self, vista: Vista) -> None:
        vista = tidied(vista)
        sight = Sight(vista, self._canvas.size)
        order = sight.back_to_front()
        rendered = self._offscreen.run(lambda outdoors: outdoors.render(sight, order, self._canvas))
        for solid, x, y in sight.labels(order) if rendered else self._overhead.draw(vista):
            label = font.render(solid.label, "white", outline=ornaments.INK).copy()
            label.set_alpha(solid.color[3])
            if abs(x) + abs(y) < 2 * sum(self._canvas.size):
                self._canvas.blit(label, (round(x - label.width / 2), round(y) - label.height - _LABEL_GAP))
