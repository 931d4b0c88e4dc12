"""A game's fonts as plain data. A run knows only the heights that they declare, and never their glyphs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cavort.base.diagnostics import did_you_mean

BUILT_IN_NAME = "builtin"
# Grids of glyphs that any game may name. Its own fonts hide them.
BUNDLED = {"kana": Path(__file__).parents[1] / "fonts" / "kana.png"}
_BUILT_IN_HEIGHT = 12  # the bundled fonts have it too
# An outline font's own size shows only when it is drawn. This holds the default size and most pixel fonts.
_USUAL_HEIGHT = 16


@dataclass(frozen=True, slots=True, eq=False)
class OutlineFont:
    """A TTF or OTF. What is None is worked out from the font."""

    path: Path
    data: bytes = field(repr=False)
    size: int | None = None  # pixels to the em
    smooth: bool | None = None
    line_height: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class GridFont:
    """A picture with a glyph in each cell."""

    path: Path
    cell: tuple[int, int]
    corners: Mapping[str, tuple[int, int]]  # of each character's cell, in pixels
    baseline: int | None = None  # how many rows of a cell lie above it
    spacing: int = 1
    monospace: bool = False
    widths: Mapping[str, int] = field(default_factory=dict)
    line_height: int | None = None


Font = OutlineFont | GridFont


def _declared_height(font: Font | None) -> int:
    if font is None:
        return _BUILT_IN_HEIGHT
    if font.line_height:
        return font.line_height
    if isinstance(font, GridFont):
        return font.cell[1]
    return -(-font.size * 4 // 3) if font.size else _USUAL_HEIGHT  # accents and tails reach past the em


@dataclass(frozen=True, slots=True)
class GameFonts:
    named: Mapping[str, Font] = field(default_factory=dict)
    default: tuple[str, ...] | None = None  # `fonts` of game.toml, if it is given

    def declared_height(self, name: str) -> int:
        """Of a line in this font or, without a name, in the default ones. No platform changes it."""
        names = [name] if name else self.default or ()
        return max((_declared_height(self.named.get(each)) for each in names), default=_BUILT_IN_HEIGHT)

    def complaint(self, name: str) -> str:
        """What is wrong with asking for this font, or nothing."""
        if name in self.named or name in BUNDLED or name == BUILT_IN_NAME:
            return ""
        hint = did_you_mean(name, [*self.named, *BUNDLED, BUILT_IN_NAME])
        hint = hint or "; add it to fonts/, as a .ttf, .otf or .ttc, or as a .png with a .toml beside it"
        return f"there is no font `{name}`{hint}"
