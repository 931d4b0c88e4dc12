"""Characters that the game draws and none of its fonts has."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from cavort.analysis.drawn_strings import drawn_strings, fonts_of
from cavort.assets.fonts import BUNDLED
from cavort.assets.level import LevelObject, ObjectLayer
from cavort.base.diagnostics import Diagnostic, Span, collecting_errors, warning
from cavort.base.messages import first_few
from cavort.platform.text.fonts import Fonts
from cavort.runtime.library import GameLevel, Library

_MOST_NAMED = 8


class GlyphCheck:
    """Whoever knows of more strings that are drawn, such as the cells of a table, asks `missing` of each."""

    def __init__(self, library: Library) -> None:
        self._library, self._named = library, library.assets.fonts.named
        self._fonts = Fonts(library.assets)

    def findings(self) -> Iterator[Diagnostic]:
        """Of the fonts themselves, and of the strings in machines and levels."""
        if self._damaged:
            yield from self._damaged
            return
        placed: dict[tuple[str, str], list[tuple[object, Span]]] = {}
        for game_level in self._library.assets.game_levels.values():
            objects = {each.id: each for each in _objects(game_level)}
            for point in (each for each in game_level.spawn_points if each.id in objects):
                for name, value in point.values.items():
                    placed.setdefault((point.machine, name), []).append((value, objects[point.id].span))
            for each in _objects(game_level, only_shown=True):
                yield from self.missing(each.text, each.span, [""])
        for drawn in drawn_strings(self._library.program, placed):
            yield from self.missing(*drawn)

    def missing(self, text: str, span: Span, fonts: Sequence[str] | None = None) -> Iterator[Diagnostic]:
        """`fonts` are those it is drawn in. Without them, any font that the game draws with will do."""
        if text.isascii() or self._damaged:
            return
        if fonts is None:
            lacked = [self._fonts.chain(name).lacks(text) for name in sorted(self._drawn_with)]
            lacking = [each for each in lacked[0] if all(each in others for others in lacked)]
        else:
            lacking = [*dict.fromkeys("".join(self._fonts.chain(name).lacks(text) for name in fonts))]
        if not lacking:
            return
        first = lacking[0]
        cure = "add a font with it to fonts/" if len(lacking) == 1 else "add a font with them to fonts/"
        owners = (name for name in (*self._named, *BUNDLED) if all(map(self._fonts.face(name).has, lacking)))
        if owner := next(owners, None):
            cure = f'add "{owner}" to `fonts` in game.toml'
        named = first_few([f"`{each}`" for each in lacking], _MOST_NAMED)
        if len(lacking) == 1:
            named += f" (U+{ord(first):04X} {unicodedata.name(first, 'without a name')})"
        if span.line and not span.cell and (at := span.text.find(first, span.column - 1)) >= 0:
            span = replace(span, column=at + 1, length=1)
        found = warning(span, "glyph", f"no font has {named}, so the player will see a box; {cure}")
        if not found.allowed:
            yield found

    @cached_property
    def _damaged(self) -> list[Diagnostic]:
        found: list[Diagnostic] = []
        for name in self._named:
            errors: list[Diagnostic] = []
            with collecting_errors(errors):
                self._fonts.face(name)
            is_used = name in self._drawn_with or name in (self._library.assets.fonts.default or ())
            found += errors if is_used else (replace(each, severity="warning") for each in errors)
        return found

    @cached_property
    def _drawn_with(self) -> set[str]:
        names = map(fonts_of, self._library.program.calls())
        return {"", *(name for each in names for name in (self._named if each is None else each))}


def _objects(game_level: GameLevel, *, only_shown: bool = False) -> Iterator[LevelObject]:
    actors = {each.id for each in game_level.spawn_points}
    for layer in (each for each in game_level.level.layers if isinstance(each, ObjectLayer)):
        for each in layer.objects:
            if not only_shown or (each.text and layer.visible and each.visible and each.id not in actors):
                yield each
