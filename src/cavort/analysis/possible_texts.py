"""What a machine may show and which keys it may ask for, as far as its text and its tables tell."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from cavort.analysis.data_tables.guards import Guards, guarded_terms
from cavort.analysis.data_tables.outcomes import Evaluator
from cavort.analysis.loops import loop_facts
from cavort.analysis.string_values import (
    given_to,
    literal_values,
    markers_of,
    values_of,
)
from cavort.base.diagnostics import Span
from cavort.model import terms
from cavort.model.control_flow import origin_of
from cavort.model.data_table import cell_of
from cavort.model.statechart import Model, Program
from cavort.model.terms import Const, Expr
from cavort.model.tr_function import is_tr
from cavort.model.types import NUMBER, as_text
from cavort.model.values import AnyText, LocalizedText, Message


class Shown(NamedTuple):
    text: AnyText
    span: Span


class Key(NamedTuple):
    key: str
    span: Span
    sure: bool  # or else the machine may hold it without ever giving it to this `tr`
    in_table: bool = False


class PossibleTexts:
    def __init__(self, model: Model, program: Program) -> None:
        self._model, self._program = model, program

    def shortest(self, term: Expr, call: terms.Call) -> Iterator[Shown]:
        """For an argument of `call`, or its items. An unknown number counts as 1, and a string as empty."""
        term = origin_of(term, self._model)
        if isinstance(term, terms.Collection | terms.Comprehension):
            yield from (shown for each in term.parts for shown in self.shortest(each, call))
            return
        found = [
            (outcome.value, outcome.cell or term.span)
            for outcome, case in self._evaluator.outcomes(self._narrowed(term))
            if self._evaluator.passing(self._guards.get(id(call), ()), case)
            and (case.sure or not self._names_a_row(outcome.value))
        ]
        for value, span in found:
            yield from (
                Shown(as_text(each), span) for each in (value if isinstance(value, tuple) else [value])
            )

    def _names_a_row(self, value: object) -> bool:
        """Of rows that link to each other, as a dialogue's do, only some may ever be in a menu."""
        parts = value.parts if isinstance(value, LocalizedText) else [value]
        names = [each.key if isinstance(each, Message) else each for each in parts]
        return any(each in table.by_key for each in names for table in self._program.tables.values())

    def keys(self, call: terms.Call) -> Iterator[Key]:
        """Those that a `tr` may get."""
        term = call.arguments[0]
        written = values_of(term, self._model)
        yield from (self._key(each, each not in written.doubtful) for each in written.values)
        is_tested, seen = loop_facts(self._model).tests(term), {each.value for each in written.sure}
        for outcome, case in self._evaluator.outcomes(term):
            passed = self._evaluator.passing(self._guards.get(id(call), ()), case)
            if passed and outcome.value not in seen:
                is_sure = passed.sure or (case.sure and not is_tested)
                yield Key(outcome.value, outcome.cell or term.span, is_sure, bool(outcome.cell))
        for each, is_first in self._held_by(origin_of(term, self._model)):
            yield self._key(each, not (is_first or each.value in self._markers))

    def _key(self, written: Const, sure: bool) -> Key:
        return Key(str(written.value), written.span, sure, bool(cell_of(written.value, self._program.tables)))

    def _held_by(self, term: Expr) -> Iterator[tuple[Const, bool]]:
        """A variable's written values, each with whether it is the first, which may stand for none."""
        if isinstance(term, terms.Var):
            variable, given = (
                self._model.variables[term.name],
                given_to(term.name, self._model, self._program),
            )
        elif isinstance(term, terms.GameVar):
            variable, given = self._program.game[term.name], self._program.assigned_to_game(term.name)
        else:
            return
        if variable.span:
            yield Const(variable.span, variable.type, variable.default), True
        yield from ((each, False) for value, owner in given for each in literal_values(value, owner))

    def _narrowed(self, term: Expr) -> Expr:
        term = origin_of(term, self._model)
        if isinstance(term, terms.Text):
            return replace(term, parts=tuple(map(self._narrowed, term.parts)))
        if isinstance(term, terms.Conditional):
            return replace(term, then=self._narrowed(term.then), otherwise=self._narrowed(term.otherwise))
        if is_tr(term) and self._evaluator.outcomes(term.arguments[0]):
            return replace(term, arguments=(term.arguments[0], *map(self._narrowed, term.arguments[1:])))
        if self._evaluator.outcomes(term):
            return term
        return Const(term.span, term.type, 1.0 if term.type == NUMBER else "")

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self._model)

    @cached_property
    def _guards(self) -> dict[int, Guards]:
        return {
            id(term): guards for term, guards in guarded_terms(self._model) if isinstance(term, terms.Call)
        }

    @cached_property
    def _markers(self) -> set[object]:
        return markers_of(self._program)
