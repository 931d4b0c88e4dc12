"""Judges the cells that may reach an expression, without false alarms for rows that never get there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from cavort.analysis.data_tables.guards import Guards, guarded_terms
from cavort.analysis.data_tables.outcomes import UNKNOWN, Case, Evaluator, Outcome
from cavort.analysis.string_values import markers_of
from cavort.base.diagnostics import Diagnostic
from cavort.model import terms
from cavort.model.limits import MAX_ERRORS
from cavort.model.statechart import Model, Program
from cavort.model.terms import Const, Expr, Term
from cavort.model.types import BOOLEAN, NUMBER, STRING
from cavort.model.values import Row

# Of variables that are set from each other.
_MOST_HOPS = 3
# Of all uses together, which then take some seconds. Further ones go unchecked.
_MOST_CASES = 300_000


class Use(NamedTuple):
    """An expression that must name something."""

    name: Expr
    # Given a value at its cell, and the value of `beside` if that is known. Gives what is wrong with it.
    judge: Callable[[Const, Any], Iterable[Diagnostic]]
    beside: Expr | None = None
    only_slips: bool = False  # the machine copes with a wrong name, so only a near miss counts
    subject: str = ""  # what it must name, if all uses with the same subject are judged alike


class _Site(NamedTuple):
    value: Expr
    guards: Guards
    model: Model


class CellChecker:
    def __init__(self, program: Program) -> None:
        self._program = program
        models = program.models.values() if program.tables else ()
        self.terms = {model: list(guarded_terms(model)) for model in models}
        self._evaluators = {model: Evaluator(model) for model in models}
        self._judged: set[object] = set()
        self._cases = 0
        self._said: set[Diagnostic] = set()

    def warnings(self, uses: Callable[[Term, Model], Iterable[Use]]) -> Iterator[Diagnostic]:
        for model, guarded in self.terms.items():
            for term, guards in guarded:
                for use in uses(term, model):
                    yield from self.judged(use, model, guards)

    def judged(self, use: Use, model: Model, guards: Guards = ()) -> Iterator[Diagnostic]:
        if use.subject:
            if (task := (use.subject, use.name, use.beside, use.only_slips, model, guards)) in self._judged:
                return
            self._judged.add(task)
        evaluator, place = self._evaluators[model], use.name.span
        verdicts: dict[tuple[object, object], list[Diagnostic]] = {}
        good: list[Outcome] = []
        bad: list[tuple[Outcome, Case, list[Diagnostic]]] = []
        for outcome, case in self._cells(_Site(use.name, guards, model), _MOST_HOPS):
            if outcome.cell and len(bad) < MAX_ERRORS and (outcome.value or case.sure):
                key = outcome.value, evaluator.value(use.beside, case) if use.beside else UNKNOWN
                if key not in verdicts:
                    verdicts[key] = list(use.judge(Const(outcome.cell, use.name.type, key[0]), key[1]))
                if verdicts[key]:
                    bad.append((outcome, case, verdicts[key]))
                else:
                    good.append(outcome)
        used_kinds = {self._kind(each.row) for each in good} if bad else set()
        for outcome, case, found in bad:
            is_likely = not used_kinds or self._kind(outcome.row) in used_kinds
            is_marker = outcome.value in self.markers or (
                isinstance(outcome.value, float) and outcome.value < 0
            )
            for each in (each for each in found if each.span.cell and outcome.cell):
                is_slip = each.is_near_miss and (case.sure or not is_marker)
                is_wrong = not use.only_slips and (case.sure or (is_likely and not is_marker))
                cause = each.message.removeprefix(f"cell {each.span.cell}: ")
                plain = replace(each, span=outcome.cell or each.span, message=cause)
                if (
                    (is_slip or is_wrong)
                    and plain not in self._said
                    and not replace(plain, span=place).allowed
                ):
                    self._said.add(plain)
                    yield replace(
                        plain, message=f"{PurePath(place.file).name}:{place.line} uses this, but {cause}"
                    )

    def cells_of(self, term: Expr, model: Model) -> Iterator[Outcome]:
        """Those that it reads directly, or by way of a loop or a `let`."""
        return (outcome for outcome, _ in self._cells(_Site(term, (), model), 0))

    def _cells(self, site: _Site, hops: int) -> Iterator[tuple[Outcome, Case]]:
        evaluator, term = self._evaluators[site.model], site.value
        if self._cases > _MOST_CASES:
            return
        found: Iterable[tuple[Outcome, Case]] = evaluator.outcomes(term)
        while given := evaluator.definition(term):
            term = given
        if hops and (origins := list(self._origins(term, site.model))):
            outcomes = (outcome for each in origins for outcome, _ in self._cells(each, hops - 1))
            found = ((each, Case({term: each}, False)) for each in outcomes)
        for outcome, case in found:
            self._cases += 1
            if outcome.cell and (passed := evaluator.passing(site.guards, case)):
                yield outcome, passed

    def _origins(self, term: Expr, model: Model) -> Iterator[_Site]:
        """Where a variable or an event's value may be given its string or number."""
        match term:
            case terms.Var():
                yield _Site(Const(term.span, term.type, model.variables[term.name].default), (), model)
                yield from self._given.get(("var", model.name, term.name), ())
                yield from self._given.get(("var", "", term.name), ())
            case terms.GameVar():
                yield _Site(Const(term.span, term.type, self._program.game[term.name].default), (), model)
                yield from self._given.get(("game", "", term.name), ())
            case terms.Local():
                yield from self._given.get(("let", model.name, term.name), ())
                for rule in model.rules:
                    for name in (name for local, name in rule.bindings if local == term.name):
                        yield from self._given.get(("event", rule.event.name if rule.event else "", name), ())

    @cached_property
    def _given(self) -> dict[tuple[str, str, str], list[_Site]]:
        sites = defaultdict(list)
        for model, guarded in self.terms.items():
            for term, guards in guarded:
                for key, value in _gifts(term, model):
                    if value.type in (STRING, NUMBER) and value != getattr(term, "target", None):
                        sites[key].append(_Site(value, guards, model))
        return dict(sites)

    @cached_property
    def markers(self) -> set[object]:
        return markers_of(self._program)

    @cached_property
    def _tests(self) -> dict[str, set[tuple[str, object]]]:
        """For each table, the columns by which machines tell rows apart, each with the value sought."""
        tests = defaultdict(set)
        for term in self._program.terms():
            is_test = isinstance(term, terms.Call) and term.type == BOOLEAN
            if isinstance(term, terms.RowField) and term.type == BOOLEAN:
                tests[term.row.type.table].add((term.name, UNKNOWN))
            elif is_test or (isinstance(term, terms.Compare) and term.operator in ("==", "!=")):
                written = [each.value for each in term.children() if isinstance(each, Const)]
                for field in (
                    each
                    for each in term.children()
                    if isinstance(each, terms.RowField) and each.row.type.table
                ):
                    table = self._program.tables[field.row.type.table]
                    if written and not is_test:
                        tests[table.name].add((field.name, written[0]))
                    elif field.name != table.key.name or len(table.by_key) < len(table.rows):
                        tests[table.name].add((field.name, UNKNOWN))
        return dict(tests)

    def _kind(self, row: Row | None) -> object:
        """Rows that no test tells apart are of one kind. If one of them gets somewhere, so may the others."""
        if row is None:
            return None
        tests = self._tests.get(row.table, ())
        return row.table, *(row[name] if sought is UNKNOWN else row[name] == sought for name, sought in tests)


def _gifts(term: Term, model: Model) -> Iterator[tuple[tuple[str, str, str], Expr]]:
    match term:
        case terms.Assign(target=terms.GameVar(name=name)):
            yield ("game", "", name), term.value
        case terms.Assign(target=target):
            yield ("var" if isinstance(target, terms.Var) else "let", model.name, target.name), term.value
        case terms.Spawn():
            yield from ((("var", term.machine, name), value) for name, value in given_to_spawn(term))
        case terms.Call():
            yield from ((("var", "", name), value) for name, value in given_to_spawn(term))
        case terms.Send():
            pairs = zip(term.names, term.values, strict=True)
            yield from ((("event", term.event, name), value) for name, value in pairs)


def given_to_spawn(term: Term) -> Iterable[tuple[str, Expr]]:
    if isinstance(term, terms.Spawn):
        return zip(term.names, term.values, strict=True)
    if isinstance(term, terms.Call) and terms.built_in_name(term) == "spawn":
        return zip((each.name for each in term.function.parameters[1:]), term.arguments[1:], strict=True)
    return ()
