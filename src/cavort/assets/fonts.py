"""A game's fonts as plain data. Only the painter and the checker look inside them, so they change no run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cavort.base.diagnostics import did_you_mean

BUILT_IN_NAME = "builtin"
# Grids of glyphs that any game may name. Its own fonts hide them.
BUNDLED = {"kana": Path(__file__).parents[1] / "fonts" / "kana.png"}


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


@dataclass(frozen=True, slots=True)
class GameFonts:
    named: Mapping[str, Font] = field(default_factory=dict)
    default: tuple[str, ...] | None = None  # `fonts` of game.toml, if it is given

    def complaint(self, name: str) -> str:
        """What is wrong with asking for this font, or nothing."""
        if name in self.named or name in BUNDLED or name == BUILT_IN_NAME:
            return ""
        hint = did_you_mean(name, [*self.named, *BUNDLED, BUILT_IN_NAME])
        hint = hint or "; add it to fonts/, as a .ttf, .otf or .ttc, or as a .png with a .toml beside it"
        return f"there is no font `{name}`{hint}"
