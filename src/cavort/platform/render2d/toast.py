"""Tells the player that a view has fallen back: once in the terminal, and briefly on screen."""

from __future__ import annotations

import sys
from collections.abc import Callable

from cavort.model.values import AnyText
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect
from cavort.platform.render2d import font
from cavort.platform.text.font_chain import FontChain
from cavort.runtime.draw_commands import INK
from cavort.translation.engine_words import ENGLISH, engine_word

_SECONDS = 5
_MARGIN = 4


class Toasts:
    def __init__(self, ticks_per_second: int, chain: FontChain) -> None:
        self._chain = chain
        self._ticks = _SECONDS * ticks_per_second
        self._line: AnyText = ""
        self._since: int | None = None

    def fall_back(self, instead: str, cause: str) -> None:
        """`instead` is the engine's word that says what is shown."""
        self._line, self._since = engine_word(instead), None
        print(f"{ENGLISH[instead].removesuffix('.')} ({cause}).", file=sys.stderr)

    def draw(self, canvas: Surface, tick: int, show: Callable[[AnyText], str]) -> None:
        if not self._line:
            return
        if self._since is None:
            self._since = tick
        if 0 <= tick - self._since < self._ticks:
            line = show(self._line)
            width, height = self._chain.measure(line), self._chain.line_height(1, line)
            place = Rect(canvas.width // 2 - width // 2, _MARGIN, width, height)
            graphics.fill(canvas, INK, place.grow(_MARGIN, _MARGIN // 2))
            self._chain.draw(canvas, line, (place.x, place.y), font.WHITE)
