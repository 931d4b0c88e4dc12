"""What an expression comes to for each row that it may read. It is run on the rows, since they are known."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cavort.analysis.data_tables.guards import Guards
from cavort.base.diagnostics import Span
from cavort.model import maths, terms
from cavort.model.collections import building, reading
from cavort.model.collections.operation import Operation
from cavort.model.data_table import cell_of
from cavort.model.declarations import Role
from cavort.model.statechart import Model
from cavort.model.terms import Expr
from cavort.model.values import Row

UNKNOWN: Any = object()
# Loops within loops multiply. Past this many outcomes of one expression's parts, the rest go unchecked.
_MOST_STEPS = 500_000
# Of `let`s that name each other.
_MOST_DEPTH = 30
_ITEMS_PER_STEP = 20
_REORDERING = (building.backward, building.as_list, building.as_set, reading.in_order, reading.shuffled)
_TAKING_ONE = (reading.item_at, reading.pick, reading.smallest, reading.largest, reading.item_to_pop)


class Case(NamedTuple):
    """One way in which the open choices may fall: which turn of a loop it is, or which row was looked up."""

    chosen: Mapping[Expr, Outcome]
    sure: bool = True  # it happens whenever its block runs

    def doubted(self) -> Case:
        return Case(self.chosen, False)

    def choosing(self, term: Expr, outcome: Outcome) -> Case:
        return Case({**self.chosen, term: outcome}, self.sure)


class Outcome(NamedTuple):
    value: Any
    cell: Span | None = None  # where it comes from
    row: Row | None = None


Found = Iterator[tuple[Outcome, Case]]
_NOTHING = Outcome(UNKNOWN)


class Evaluator:
    def __init__(self, model: Model) -> None:
        self._model = model
        loops = (each for each in model.terms if isinstance(each, terms.For | terms.Clause))
        self._loops = {name.name: loop for loop in loops for name in terms.names_of(loop.target)}
        self._steps = self._depth = 0
        self._may_choose = True

    def outcomes(self, term: Expr) -> list[tuple[Outcome, Case]]:
        self._steps = 0
        return [each for each in self._of(term, Case({}), 0) if each[0].value is not UNKNOWN]

    def value(self, term: Expr, case: Case) -> Any:
        """With no further choice, so it may be `UNKNOWN`."""
        outer, self._may_choose = self._may_choose, False
        try:
            return next(self._of(term, case, 0), (_NOTHING,))[0].value
        finally:
            self._may_choose = outer

    def passing(self, guards: Guards, case: Case) -> Case | None:
        """None if the guards keep this case out."""
        for test, wanted in guards:
            holds = UNKNOWN if wanted is None else self.value(test, case)
            if holds is UNKNOWN:
                case = case.doubted()
            elif holds != wanted:
                return None
        return case

    def definition(self, term: Expr) -> Expr | None:
        """The one value that a `let` or a def's argument is given."""
        given = self._model.local_values.get(term.name, []) if isinstance(term, terms.Local) else []
        return given[0] if len(given) == 1 else None

    def _of(self, term: Expr, case: Case, depth: int) -> Found:
        if not isinstance(term, terms.Const | terms.RowField) and term in case.chosen:
            yield case.chosen[term], case
            return
        for outcome, narrower in self._worked_out(term, case, depth + 1) if depth < _MOST_DEPTH else ():
            self._steps += 1
            if self._steps > _MOST_STEPS:
                return
            if outcome.value is UNKNOWN and term.type.table and self._may_choose:
                yield from self._any_row(term, narrower.doubted())
            else:
                yield outcome, narrower

    def _any_row(self, term: Expr, case: Case) -> Found:
        table = self._model.tables[term.type.table]
        is_lookup = isinstance(term, terms.Call) and term.function in (reading.item_for, reading.item_or)
        for row in table.rows:
            self._steps += 1
            narrower = case.choosing(term, Outcome(row))
            if is_lookup and isinstance(term, terms.Call) and term.arguments[1].type == table.key.type:
                narrower = narrower.choosing(term.arguments[1], Outcome(row[table.key.name]))
            yield Outcome(row), narrower

    def _worked_out(self, term: Expr, case: Case, depth: int) -> Found:
        match term:
            case terms.Const():
                yield self._outcome(term.value), case
            case terms.RowField():
                for row, narrower in self._of(term.row, case, depth):
                    yield self._cell(row.value, term.name), narrower
            case terms.Local() if given := self.definition(term):
                yield from self._of(given, case, depth)
            case terms.Local() if self._may_choose and (loop := self._loops.get(term.name)):
                for member, narrower in self._members(loop.source, case, depth):
                    bound = self._bound(loop.target, member, narrower)
                    yield bound.chosen.get(term, _NOTHING), bound
            case terms.Conditional():
                for part, wanted in ((term.then, True), (term.otherwise, False)):
                    for outcome, narrower in self._of(part, case, depth):
                        if passed := self.passing(((term.test, wanted),), narrower):
                            is_open = not self._may_choose and self.value(term.test, case) is UNKNOWN
                            yield _NOTHING if is_open else outcome, passed
            case terms.Logic():
                known = [self.value(each, case) for each in term.operands]
                decisive = term.operator == "or"
                yield (
                    Outcome(decisive if decisive in known else UNKNOWN if UNKNOWN in known else not decisive),
                    case,
                )
            case terms.Call() if _operation(term):
                for outcome, narrower in self._applied(term, case, depth):
                    if outcome.value is UNKNOWN and term.function in _TAKING_ONE and self._may_choose:
                        yield from self._members(term.arguments[0], narrower.doubted(), depth)
                    else:
                        yield outcome, narrower
            case _ if _operation(term):
                yield from self._applied(term, case, depth)
            case _:
                yield _NOTHING, case

    def _applied(
        self,
        term: Expr,
        case: Case,
        depth: int,
        given: Sequence[Outcome] = (),
    ) -> Found:
        parts: Any = term.children()
        work_out = _operation(term)
        cost = (
            term.function.cost
            if isinstance(term, terms.Call) and isinstance(term.function, Operation)
            else None
        )
        if self._steps > _MOST_STEPS or not work_out:
            return
        if len(given) == len(parts):
            # One that faults has no outcome, and is reported where it is met.
            with suppress(ArithmeticError, ValueError, maths.MachineError):
                result = self._outcome(work_out(*(each.value for each in given)))
                self._steps += (
                    cost(result.value, *(each.value for each in given)) // _ITEMS_PER_STEP if cost else 0
                )
                source = next((each for each in given if each.cell), result)
                is_made = not result.cell and isinstance(result.value, str | tuple)
                yield (source._replace(value=result.value) if is_made else result), case
        elif len(parts) > _MOST_DEPTH:
            yield _NOTHING, case
        else:
            for outcome, narrower in self._of(parts[len(given)], case, depth):
                if outcome.value is UNKNOWN:
                    yield _NOTHING, narrower
                else:
                    yield from self._applied(term, narrower, depth, (*given, outcome))

    def _members(self, source: Expr, case: Case, depth: int) -> Found:
        if depth >= _MOST_DEPTH:
            return
        if given := self.definition(source):
            yield from self._members(given, case, depth + 1)
        elif isinstance(source, terms.Comprehension):
            tests = tuple((test, True) for clause in source.clauses for test in clause.tests)
            for outcome, narrower in self._of(source.parts[0], case, depth):
                if passed := self.passing(tests, narrower):
                    yield outcome, passed
        elif isinstance(source, terms.Call) and source.function in _REORDERING:
            yield from self._members(source.arguments[0], case, depth + 1)
        elif (
            isinstance(source, terms.Call)
            and source.function is building.enumerated
            and self.value(source, case) is UNKNOWN
        ):
            for member, narrower in self._members(source.arguments[0], case, depth + 1):
                yield member._replace(value=(UNKNOWN, member.value)), narrower
        else:
            for whole, narrower in self._of(source, case, depth):
                for member in [UNKNOWN] if whole.value is UNKNOWN else whole.value:
                    own = self._outcome(member)
                    yield (
                        (whole._replace(value=member) if whole.cell and member is not UNKNOWN else own),
                        narrower,
                    )

    def _bound(self, target: terms.Target, member: Outcome, case: Case) -> Case:
        if member.value is UNKNOWN:
            return case
        if isinstance(target, terms.Local):
            return case.choosing(target, member)
        for inner, part in zip(target, member.value, strict=False):
            case = self._bound(inner, self._outcome(part), case)
        return case

    def _cell(self, row: Row, name: str) -> Outcome:
        if row is UNKNOWN or not row:
            return _NOTHING
        table = self._model.tables[row.table]
        return Outcome(row[name], table.columns[name].cells[table.index_of(row) or 0], row)

    def _outcome(self, value: object) -> Outcome:
        found = cell_of(value, self._model.tables)
        return Outcome(value, *found) if found else Outcome(value)


def _operation(term: Expr) -> Callable[..., Any] | None:
    """How a term comes from the values of its parts, if it depends on nothing else."""
    match term:
        case terms.Call() if term.function.role is Role.PURE:
            return term.function.call
        case terms.Arithmetic():
            return maths.ARITHMETIC[term.operator]
        case terms.Compare():
            return maths.COMPARISONS[term.operator]
        case terms.Not():
            return lambda holds: not holds
        case terms.Text(formats=formats):
            return lambda *values: maths.join(*map(maths.formatted, values, formats))
        case terms.Collection():
            return lambda *values: building.MAKERS[term.type.name](values)
    return None
