"""The written strings that can reach the screen, and the fonts that they are drawn in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cavort.analysis.names import arguments_of
from cavort.analysis.string_values import assignments, spawned_with
from cavort.base.diagnostics import Span
from cavort.model import terms
from cavort.model.messages import is_tr
from cavort.model.statechart import Model, Program
from cavort.model.values import LocalizedText, Message

# For each machine and variable, the values that levels give it.
Placed = Mapping[tuple[str, str], Sequence[tuple[object, Span]]]


class DrawnString(NamedTuple):
    text: str
    span: Span
    fonts: tuple[str, ...] | None  # by name, with "" for the default chain; None if they cannot be told


def drawn_strings(program: Program, placed: Placed) -> Iterator[DrawnString]:
    """What `draw_text` and menus are given, followed back through variables to where it is written."""
    followed: dict[tuple[str, ...] | None, _Sources] = {}
    for model in program.models.values():
        for call in (each for each in model.terms if isinstance(each, terms.Call)):
            if shown := _shown_by(call):
                fonts = fonts_of(call)
                sources = followed.setdefault(fonts, _Sources(program, placed))
                yield from (DrawnString(text, span, fonts) for text, span in sources.of(shown, model))


def fonts_of(call: terms.Call) -> tuple[str, ...] | None:
    font = next((given for each, given in arguments_of(call) if each.names == "font"), None)
    if font is None:
        return ("",)
    parts = (font.then, font.otherwise) if isinstance(font, terms.Conditional) else (font,)
    names = tuple(str(each.value) for each in parts if isinstance(each, terms.Const))
    return names if len(names) == len(parts) else None


def _shown_by(call: terms.Call) -> list[terms.Expr]:
    name = terms.built_in_name(call)
    if name == "draw_text":
        return [call.arguments[0]]
    labels = [given for each, given in arguments_of(call) if each.names == "label"]
    if not (name and labels) or name == "menu_area":  # an area's label only tells it from the others
        return []
    return [*labels, *call.arguments[len(call.function.parameters) :]]  # and the options of a choice


class _Sources:
    """Each variable is followed once, so a string is found once and a cycle ends."""

    def __init__(self, program: Program, placed: Placed) -> None:
        self._program, self._placed = program, placed
        self._seen: set[tuple[type, str, str]] = set()

    def of(self, shown: Sequence[terms.Expr], model: Model) -> Iterator[tuple[str, Span]]:
        pending = [(each, model) for each in shown]
        while pending:
            term, model = pending.pop()
            if isinstance(term, terms.Const):
                yield from ((each, term.span) for each in _strings_in(term.value))
            elif isinstance(term, terms.Var | terms.GameVar | terms.Local):
                key = type(term), "" if isinstance(term, terms.GameVar) else model.name, term.name
                if key not in self._seen:
                    self._seen.add(key)
                    pending += self._given_to(term, model)
                    placed = self._placed.get(key[1:], ()) if isinstance(term, terms.Var) else ()
                    yield from ((each, span) for value, span in placed for each in _strings_in(value))
            else:
                pending += [(each, model) for each in _passed_on(term)]

    def _given_to(
        self, term: terms.Var | terms.GameVar | terms.Local, model: Model
    ) -> Iterator[tuple[terms.Expr, Model]]:
        models = self._program.models.values()
        if isinstance(term, terms.Local):
            yield from ((each, model) for each in model.local_values.get(term.name, ()))
            return
        variable = (model.variables if isinstance(term, terms.Var) else self._program.game).get(term.name)
        if variable and variable.span:
            yield terms.Const(variable.span, variable.type, variable.default), model
        if isinstance(term, terms.Var):
            yield from ((each.value, model) for each in assignments(model.terms, term.name))
            yield from spawned_with(model, term.name, models)
            return
        for other in models:
            changes = (each for each in other.terms if isinstance(each, terms.Assign))
            yield from ((each.value, other) for each in changes if each.target == term)


def _passed_on(term: terms.Expr) -> Sequence[terms.Expr]:
    """The parts of an expression whose strings may be in its result."""
    if isinstance(term, terms.Conditional):
        return term.then, term.otherwise
    if isinstance(term, terms.Text):
        return term.parts
    if isinstance(term, terms.Arithmetic):
        return term.left, term.right
    if is_tr(term):
        return term.arguments[1:]
    return ()


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Message):
        yield from _strings_in(tuple(given for _, given in value.arguments))
    elif isinstance(value, LocalizedText):
        yield from _strings_in(value.parts)
    elif isinstance(value, Mapping):
        yield from _strings_in(tuple(value.values()))
    elif isinstance(value, tuple):
        for each in value:
            yield from _strings_in(each)
