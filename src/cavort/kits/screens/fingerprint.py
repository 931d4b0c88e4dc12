"""For a recording: the heights that fonts give to menus' rows, since they decide what a click hits."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.assets.fonts import GameFonts
from cavort.kits.screens.menu import ROW_HEIGHT, row_height_for
from cavort.model import terms
from cavort.runtime.library import Library

_PREFIX = "font:"  # with no name after it, the default fonts


def facts(library: Library) -> Iterator[tuple[str, str]]:
    fonts = library.assets.fonts
    for name in sorted(set(_fonts_of_rows(library))) if fonts.named else ():
        if (height := row_height_for(fonts.declared_height(name))) != ROW_HEIGHT:
            yield _PREFIX + name, str(height)


def change(fact: str, then: str | None, now: str | None, library: Library) -> str | None:
    if not fact.startswith(_PREFIX):
        return None
    font = _described(fact.removeprefix(_PREFIX), library.assets.fonts)
    return (
        f"A menu's rows in {font} were {then or ROW_HEIGHT} pixels high when this was recorded, and now "
        f"are {now or ROW_HEIGHT}, so clicks may miss."
    )


def _described(name: str, fonts: GameFonts) -> str:
    if name:
        return f"the font `{name}`"
    tallest = max(fonts.default or (), key=fonts.declared_height, default=None)
    return f"the default fonts, whose tallest is `{tallest}`," if tallest else "the default font"


def _fonts_of_rows(library: Library) -> Iterator[str]:
    for term in library.program.calls():
        if terms.built_in_name(term) == "menu":
            given = dict(zip((each.name for each in term.function.parameters), term.arguments, strict=True))
            font, height = given["font"], given["row_height"]
            if not (isinstance(height, terms.Const) and height.value):
                yield from (
                    [str(font.value)] if isinstance(font, terms.Const) else ["", *library.assets.fonts.named]
                )
