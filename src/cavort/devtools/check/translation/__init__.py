"""What `cavort check` finds in a game's translations, and in its calls of `tr`."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.base.diagnostics import Diagnostic
from cavort.devtools.check.glyphs import GlyphCheck
from cavort.devtools.check.translation import calls, cells, glyphs
from cavort.project.loading import Game


def translation_warnings(game: Game, glyph_check: GlyphCheck) -> Iterator[Diagnostic]:
    if game.folder:
        found = (*calls.warnings(game), *cells.warnings(game), *glyphs.warnings(game.library, glyph_check))
        yield from (each for each in found if not each.allowed)
