"""Fonts that turn out taller than a menu's rows. A run knows only the height that a font declares."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from cavort.analysis.drawn_strings import fonts_of
from cavort.base.diagnostics import Diagnostic, LoadError, warning
from cavort.kits.screens.item_ids import argument_of
from cavort.kits.screens.menu import row_height_for
from cavort.model import terms
from cavort.platform.text.fonts import Fonts
from cavort.project.loading import Game


def low_rows(game: Game) -> Iterator[Diagnostic]:
    assets, fonts = game.library.assets, Fonts(game.library.assets)
    for call in (each for each in game.library.program.calls() if terms.built_in_name(each) == "menu"):
        given = argument_of(call, "row_height")
        for name in fonts_of(call) or () if isinstance(given, terms.Const) and not given.value else ():
            with suppress(LoadError):  # a damaged font is reported once, elsewhere
                yield from _overlap(call, fonts.chain(name).line_height(), assets.fonts.declared_height(name))


def _overlap(menu: terms.Call, drawn: int, declared: int) -> Iterator[Diagnostic]:
    if drawn > (height := row_height_for(declared)) + 2:  # accents and tails may touch
        message = (
            f"the font is {drawn} pixels high and the rows {height}, so the player will see them overlap; "
            f"add `row_height={row_height_for(drawn)}`, or give the font a `size` in its .toml"
        )
        if not (found := warning(menu.span, "cut-label", message)).allowed:
            yield found
