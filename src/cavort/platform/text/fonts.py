"""A game's fonts, by name. The painter has them as `fonts`, and a check makes its own from the assets."""

from __future__ import annotations

from cavort.platform.text.font_chain import FontChain
from cavort.runtime.library import Assets


class Fonts:
    def __init__(self, assets: Assets) -> None:
        self.default = FontChain()

    def chain(self, name: str = "") -> FontChain:
        """The font of that name, and after it the default chain."""
        return self.default
