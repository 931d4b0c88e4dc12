"""The names that a call such as `go_to_room` may be given, as far as machines, tables and levels tell."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from cavort.analysis.data_tables.outcomes import Evaluator
from cavort.analysis.string_values import assignments, spawned_with, values_of
from cavort.base.diagnostics import Span
from cavort.model import terms
from cavort.model.control_flow import origin_of
from cavort.model.statechart import Model
from cavort.runtime.library import Library
from cavort.runtime.rooms.doors import objects_of


class Placed(NamedTuple):
    """An object of a level."""

    room: str
    id: str
    span: Span


class Name(NamedTuple):
    value: str
    placed: Placed | None = None  # the object that gives it
    sure: bool = True  # or else the machine may hold it, and never pass it on


class Names(NamedTuple):
    known: list[Name]
    complete: bool


def _joined(parts: Iterable[Names], *, sure: bool = True) -> Names:
    parts = list(parts)
    known = [each._replace(sure=each.sure and sure) for part in parts for each in part.known]
    return Names(known, all(each.complete for each in parts))


class Destinations:
    def __init__(self, library: Library) -> None:
        self._models = library.program.models
        self._game = library.program.game
        self._levels = {each.name: each for each in library.assets.game_levels.values()}
        self._spans = {
            (name, item.id): item.span for name, each in self._levels.items() for item in objects_of(each)
        }
        self._following: set[object] = set()
        everything = [term for model in self._models.values() for term in model.terms]
        tests = (each for each in everything if isinstance(each, terms.Compare))
        self._markers = {e.value for test in tests for e in test.children() if isinstance(e, terms.Const)}
        # Python may set any variable.
        self._has_python = any(isinstance(e, terms.Call) and e.function.foreign for e in everything)

    def placed(self, room: str, id: str) -> Placed:
        return Placed(room, id, self._spans.get((room, id)) or Span(str(self._levels[room].level.path)))

    def of(self, term: terms.Expr, model: Model) -> Names:
        term = origin_of(term, model)
        if (model, term) in self._following:
            return Names([], True)
        self._following.add((model, term))
        try:
            return self._of(term, model)
        finally:
            self._following.remove((model, term))

    def _of(self, term: terms.Expr, model: Model) -> Names:
        if (written := values_of(term, model)).complete:
            return Names([Name(str(e.value), sure=e in written.sure) for e in written.values], True)
        match term:
            case terms.Var():
                return self._variable(model, term.name)
            case terms.Field():
                kinds = (e for e in self._models.values() if term.actor.type.machine in ("", *e.lineage))
                owners = [each for each in kinds if term.name in each.variables]
                is_plain = bool(term.actor.type.machine) or len(owners) == 1
                return _joined((self._variable(each, term.name) for each in owners), sure=is_plain)
            case terms.GameVar():
                return self._shared(term)
            case terms.Conditional():
                return _joined((self.of(each, model) for each in (term.then, term.otherwise)), sure=False)
            case terms.Text() if not any(term.formats):
                return self._text([self.of(each, model) for each in term.parts])
            case terms.Call() if terms.built_in_name(term) == "room":
                return Names([], True)  # no way into a room, as the travellers are there already
        outcomes = Evaluator(model).outcomes(term)
        is_cell = isinstance(term, terms.RowField) and bool(outcomes)
        return Names([Name(str(each.value), sure=False) for each, _ in outcomes], is_cell)

    def _variable(self, model: Model, name: str) -> Names:
        variable = model.variables[name]
        if not isinstance(variable.default, str):
            return Names([], False)
        changes = [self.of(each.value, model) for each in assignments(model.terms, name)]
        placed = [
            Name(value, self.placed(room, each.id), not changes and value not in self._markers)
            for room, game_level in self._levels.items()
            for each in game_level.spawn_points
            if each.machine == model.name
            for value in [str(each.values.get(name, variable.default))]
        ]
        given = [self.of(*each) for each in spawned_with(model, name, self._models.values())]
        first = Names([] if placed and not given else [Name(variable.default)], not self._has_python)
        return _joined([Names(placed, True), _joined([first, *changes, *given], sure=False)])

    def _shared(self, term: terms.GameVar) -> Names:
        default = self._game[term.name].default
        changes = (
            self.of(each.value, model)
            for model in self._models.values()
            for each in model.terms
            if isinstance(each, terms.Assign) and getattr(each.target, "name", "") == term.name
            if isinstance(each.target, terms.GameVar)
        )
        first = Names([Name(str(default))], isinstance(default, str) and not self._has_python)
        return _joined([first, *changes], sure=False)

    def _text(self, parts: list[Names]) -> Names:
        varying = [each for each in parts if len(each.known) != 1]
        if len(varying) > 1 or not all(each.known for each in parts):
            return Names([], False)
        known = [
            Name(
                "".join(each.value for each in pieces),
                next((each.placed for each in pieces if each.placed), None),
                all(each.sure for each in pieces),
            )
            for pieces in product(*(each.known for each in parts))
        ]
        return Names(known, all(each.complete for each in parts))
