"""Labels and options that are too wide for their rows, in any language.

What cannot be told before the game runs is taken to be as narrow as it can be, so there is no false alarm.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cavort.analysis.drawn_strings import fonts_of, shown_options
from cavort.analysis.names import arguments_of
from cavort.analysis.possible_texts import PossibleTexts, Shown
from cavort.base.diagnostics import Diagnostic, warning
from cavort.base.messages import counted
from cavort.kits.screens.menu import Kind, row_width
from cavort.kits.screens.render import label_width, option_width
from cavort.model import terms
from cavort.model.control_flow import Conditions, steps_of
from cavort.model.limits import MAX_ERRORS
from cavort.model.statechart import Model
from cavort.model.values import LocalizedText, Message
from cavort.platform.text.font_chain import FontChain
from cavort.platform.text.fonts import Fonts
from cavort.project.input_bindings import Bindings
from cavort.project.loading import Game
from cavort.translation.translator import Translator

_CODE = "cut-label"
_KINDS = {
    "menu_item": Kind.BUTTON,
    "menu_slider": Kind.SLIDER,
    "menu_toggle": Kind.TOGGLE,
    "menu_choice": Kind.CHOICE,
    "menu_binding": Kind.BINDING,
    "menu_text": Kind.TEXT,
}


class _Item(NamedTuple):
    call: terms.Call
    menu: terms.Call
    width: int  # of its row, at the most


def cut_labels(game: Game) -> list[Diagnostic]:
    program, catalog = game.library.program, game.library.assets.catalog
    fonts, bindings = Fonts(game.library.assets), Bindings(game)
    translators = [Translator(catalog, each) for each in catalog.languages or ("",)]
    cuts: dict[object, Diagnostic] = {}
    for model in program.models.values():
        possible = PossibleTexts(model, program)
        for item in _items(model):
            call, (name, *others) = item.call, fonts_of(item.menu) or ("", "")
            if others:  # the font may go with the language
                continue
            labels = list(possible.shortest(call.arguments[0], call))
            options = [each for given in shown_options(call) for each in possible.shortest(given, call)]
            for translator in reversed(translators):  # so that the fallback's own words name it
                font, bindings.translator = fonts.chain(name), translator
                room = _label_room(item, font, bindings)
                cuts.update(each for shown in labels for each in _too_wide(shown, room, item, font, bindings))
                room = option_width(item.width)
                cuts.update(
                    each for shown in options for each in _too_wide(shown, room, item, font, bindings)
                )
    return list(cuts.values())[:MAX_ERRORS]


def _items(model: Model) -> Iterator[_Item]:
    """An inner state's items join the menu of a state around it."""
    seen: set[object] = set()
    has_menus = any(terms.built_in_name(each) == "menu" for each in model.terms)
    for state in (each for each in model.states if has_menus and not each.children):
        code = [term for each in reversed(list(state.outward())) for term in each.blocks.get("tick", ())]
        menus: list[list[tuple[terms.Call, Conditions]]] = []
        for step in steps_of(code):
            for call in (each for each in terms.walk([step.term]) if isinstance(each, terms.Call)):
                if terms.built_in_name(call) == "menu":
                    menus.append([(call, step.conditions)])
                elif menus and terms.built_in_name(call) in _KINDS:
                    menus[-1].append((call, step.conditions))
        for (menu, always), *items in menus:
            given = {each.name: value for each, value in arguments_of(menu)}
            for call, when in items if isinstance(given["width"], terms.Const) else ():
                width = _row_width(given, sum(each <= when | always for _, each in items))
                if (id(call), width) not in seen:
                    seen.add((id(call), width))
                    yield _Item(call, menu, width)


def _row_width(menu: dict[str, terms.Expr], count: int) -> int:
    width, row, rows = menu["width"], menu["row"], menu["rows"]
    assert isinstance(width, terms.Const)
    if not (isinstance(row, terms.Const) and row.value and isinstance(rows, terms.Const)):
        return math.ceil(row_width(width.number, 1))
    return math.ceil(row_width(width.number, min(count, math.floor(rows.number) or count)))


def _label_room(item: _Item, font: FontChain, bindings: Bindings) -> int:
    kind, beside = _KINDS[item.call.function.name], [""]
    if kind is Kind.TOGGLE:
        beside = [bindings.translator.word(each) for each in ("on", "off")]
    elif kind is Kind.BINDING and isinstance(name := item.call.arguments[1], terms.Const):
        beside = [font.shorten(bindings.label(str(name.value)), item.width // 2)]
    return label_width(kind, item.width, max(map(font.measure, beside)))


def _too_wide(
    shown: Shown, room: int, item: _Item, font: FontChain, bindings: Bindings
) -> Iterator[tuple[object, Diagnostic]]:
    """With what is cut, which is the same for a language that falls back to the same words."""
    translator, (text, span), menu = bindings.translator, shown, item.menu.span
    words = translator.show(text, bindings.label).replace("\n", " ")
    if not words or (excess := font.measure(words) - room) <= 0 or warning(item.call.span, _CODE, "").allowed:
        return
    match text:
        case LocalizedText(parts=[Message() as only]):
            if not (cell := translator.translation(only)):
                return  # its key is reported as missing
            span = cell.span
    is_translated = isinstance(text, LocalizedText) or len(translator.catalog.languages) > 1
    where = f" in `{translator.language}`" if is_translated and translator.language else ""
    message = (
        f"`{words}` is {counted(excess, 'pixel')} too wide{where}, so the player will see "
        f"`{font.shorten(words, room)}`; shorten it, or give the menu at {Path(menu.file).name}:{menu.line} "
        "a greater `width`"
    )
    if not (found := warning(span, _CODE, message)).allowed:
        yield (span, words), found
