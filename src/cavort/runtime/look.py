"""An actor's scale, squash and blend mode. Only the start of a squash is stored; the rest is worked out."""

from __future__ import annotations

from typing import NamedTuple

from cavort.model.easing import Curve, progress
from cavort.runtime.draw_commands import Blend, Style


class Squash(NamedTuple):
    x: float
    y: float
    start: float  # on the actor's clock
    ticks: float
    curve: Curve


class Look(NamedTuple):
    scale_x: float = 1.0
    scale_y: float = 1.0
    blend: Blend = "normal"
    squash: Squash | None = None

    def shown(self, now: float) -> Style:
        x, y, blend, squash = self
        if squash:
            left = 1.0 - progress(squash.curve, now - 1.0 - squash.start, squash.ticks)
            x, y = x * (1.0 + (squash.x - 1.0) * left), y * (1.0 + (squash.y - 1.0) * left)
        return Style(x, y, 1.0, blend)

    def delayed(self, ticks: float) -> Look:
        squash = self.squash
        return self._replace(squash=squash._replace(start=squash.start + ticks)) if squash else self
