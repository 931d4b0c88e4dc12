"""Puts what is drawn in the view's pixels onto a canvas that has several for each of them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from cavort.mugen.render.transform import as_surface

_RGB = 0x00FFFFFF
# Rows of nothing are skipped where there are this many, as between the life bars and the power bars.
_GAP = 8


class Upscaler:
    def __init__(self, small: pygame.Surface, large: pygame.Surface) -> None:
        self._small, self._large = small, large
        self._zoom = large.width // small.width

    def replace(self) -> None:
        """The large canvas becomes the small one, enlarged."""
        pygame.transform.scale(self._small, self._large.size, self._large)

    def overlay(self, draw: Callable[[], object]) -> None:
        """Lays over the large canvas what `draw` puts on the small one, with the detail behind it kept.

        pygame's blits do not agree on what they leave in a transparent surface, so it is drawn on black
        and on white: the first is its colour, and the difference is how much shows through.
        """
        on_black, on_white = self._drawn(draw, "black"), self._drawn(draw, "white")
        used = (on_black != 0) | (on_white != _RGB)
        rows = np.flatnonzero(used.any(axis=1))
        for band in np.split(rows, np.flatnonzero(np.diff(rows) > _GAP) + 1) if len(rows) else ():
            down = slice(band[0], band[-1] + 1)
            columns = np.flatnonzero(used[down].any(axis=0))
            part = down, slice(columns[0], columns[-1] + 1)
            black = on_black[part]
            through = np.maximum(on_white[part] & 0xFF00, black & 0xFF00) - (black & 0xFF00)
            # No channel may pass the alpha, or the blit would wrap around.
            brightest = np.maximum(np.maximum(black >> 16, black >> 8 & 0xFF), black & 0xFF)
            film = black | np.maximum(255 - (through >> 8), brightest) << 24
            film = film.repeat(self._zoom, axis=1).repeat(self._zoom, axis=0)
            corner = int(columns[0]) * self._zoom, int(band[0]) * self._zoom
            self._large.blit(as_surface(film), corner, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _drawn(self, draw: Callable[[], object], ground: str) -> NDArray[np.uint32]:
        self._small.fill(ground)
        draw()
        pixels = np.frombuffer(self._small.get_buffer().raw, np.uint32) & np.uint32(_RGB)
        return pixels.reshape(self._small.height, -1)
