"""The written strings that can reach the screen, and the fonts that they are drawn in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cavort.analysis.names import arguments_of
from cavort.analysis.string_sources import Placed, StringSources
from cavort.base.diagnostics import Span
from cavort.model import terms
from cavort.model.statechart import Model, Program

Fonts = tuple[str, ...] | None  # by name, with "" for the default chain; None if they cannot be told


class DrawnString(NamedTuple):
    text: str
    span: Span
    fonts: Fonts


def drawn_strings(program: Program, placed: Placed) -> Iterator[DrawnString]:
    """What `draw_text` and menus are given, followed back to where it is written."""
    followed: dict[Fonts, StringSources] = {}
    for model in program.models.values():
        for shown, fonts in drawn_terms(model):
            sources = followed.setdefault(fonts, StringSources(program, placed))
            yield from (DrawnString(text, span, fonts) for text, span in sources.of(shown, model))


def drawn_terms(model: Model) -> Iterator[tuple[terms.Expr, Fonts]]:
    calls = [each for each in model.terms if isinstance(each, terms.Call) and terms.built_in_name(each)]
    of_menus = {fonts_of(each) for each in calls if each.function.name == "menu"}
    for call in calls:
        if call.function.name == "draw_text":
            yield call.arguments[0], fonts_of(call)
        else:
            yield from (
                (each, next(iter(of_menus)) if len(of_menus) == 1 else None) for each in _in_menu(call)
            )


def fonts_of(call: terms.Call) -> Fonts:
    font = next((given for each, given in arguments_of(call) if each.names == "font"), None)
    if font is None:
        return ("",)
    parts = (font.then, font.otherwise) if isinstance(font, terms.Conditional) else (font,)
    names = tuple(str(each.value) for each in parts if isinstance(each, terms.Const))
    return names if len(names) == len(parts) else None


def _in_menu(call: terms.Call) -> Sequence[terms.Expr]:
    shown = [given for each, given in arguments_of(call) if each.names == "label" or each.name == "letters"]
    if not shown or call.function.name == "menu_area":  # an area's label only tells it from the others
        return ()
    return [*shown, *shown_options(call)]


def shown_options(call: terms.Call) -> Sequence[terms.Expr]:
    """What a choice shows: its `labels`, or else the options themselves."""
    labels = next((given for each, given in arguments_of(call) if each.name == "labels"), None)
    if labels is None or (isinstance(labels, terms.Const) and not labels.value):
        return call.arguments[len(call.function.parameters) :]
    return [labels]
