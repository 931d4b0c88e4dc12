"""The five kinds of table, for a machine or for the states inside one of its states."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations as subsets

from cavort.analysis.tables.cells import StateCells, TableContext
from cavort.analysis.tables.table import FORGOTTEN, Cell, Mark, Row, Table
from cavort.analysis.unhandled_inputs import forgotten
from cavort.base.diagnostics import Span, did_you_mean, load_error
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Rule, State
from cavort.model.types import BOOLEAN

# Each button or sense doubles a table of combinations. Nobody reads more cells, and they take seconds.
MAX_COMBINED_CELLS = 100_000

_Names = tuple[str, ...]


def derive(
    model: Model, kinds: Sequence[str], state: str | None = None, combinations: bool = False
) -> list[Table]:
    """Tables of the kinds `input`, `environment`, `both`, `event` and `moves`, in the order asked for."""
    builder = _TableBuilder(model, _innermost(model, state), combinations)
    builders: dict[str, Callable[[], Table]] = {
        "input": builder.by_input,
        "environment": builder.by_environment,
        "both": builder.by_both,
        "event": builder.by_event,
        "moves": builder.moves,
    }
    builder.check_size(kinds)
    return [builders[kind]() for kind in kinds]


def _innermost(model: Model, name: str | None) -> list[State]:
    top = model.root
    if name is not None:
        name = unicodedata.normalize("NFKC", name)
        if name not in model.named:
            message = f"`{model.name}` has no state `{name}`{did_you_mean(name, model.named)}"
            raise load_error(Span(model.span.file), "unknown-name", message)
        top = model.named[name]
    if top.kind is Kind.CHOICE:
        message = f"the choice `{top.name}` is only passed through, so it has no table; name a state"
        raise load_error(top.span, "structure", message)
    return [each for each in model.inside(top) if not each.children and each.kind is not Kind.CHOICE]


class _TableBuilder:
    def __init__(self, model: Model, states: list[State], combinations: bool) -> None:
        self._model, self._combinations = model, combinations
        shared = TableContext(model)
        self._cells = {state: StateCells(shared, state) for state in states}
        self._forgotten = {state: frozenset(names) for state, names in forgotten(model).items()}
        read = {t.name for t in model.terms if isinstance(t, terms.Var | terms.Button | terms.Buffered)}
        self._buttons, self._senses = (
            tuple(v.name for v in model.declared(*kinds) if v.type == BOOLEAN and (v.span or v.name in read))
            for kinds in (("input", "command"), ("sense",))
        )

    def check_size(self, kinds: Sequence[str]) -> None:
        buttons, senses = len(self._buttons), len(self._senses)
        doublings = {"input": buttons, "environment": senses, "both": buttons + senses}
        most = max((doublings[kind] for kind in kinds if kind in doublings), default=0)
        if self._combinations and len(self._cells) << most > MAX_COMBINED_CELLS:
            message = (
                f"every combination of {most} buttons and senses would make more than the limit of "
                f"{MAX_COMBINED_CELLS:,} cells; choose one --state or --kind, or leave out --combinations"
            )
            raise load_error(Span(self._model.span.file), "limit", message)

    def _cases(self, names: _Names, most_first: bool) -> list[_Names]:
        """In an order that reads back right, given that the last matching row and the first column win."""
        sizes = range(1, len(names) + 1) if self._combinations else range(1, 2)
        ordered = reversed(sizes) if most_first else sizes
        return [(), *(case for size in ordered for case in subsets(names, size))]

    def _row(
        self, state: State, fixed: _Names, cases: Sequence[_Names], also: _Names = ()
    ) -> tuple[Cell, ...]:
        known, cells = frozenset(fixed), self._cells[state]
        left_out = self._forgotten.get(state, frozenset())
        row = []
        for case in cases:
            on = frozenset(case + also)
            cell = cells.cell(known, on)
            if on & left_out and cell.branches[-1][0] == state.name:
                cell = cell.ending_in(FORGOTTEN, Mark.FORGOTTEN)
            row.append(cell)
        return tuple(row)

    def _flat(self, kind: str, corner: str, names: _Names, most_first: bool) -> Table:
        cases = self._cases(names, most_first)
        rows = tuple(Row((state.name,), self._row(state, names, cases)) for state in self._cells)
        return Table(kind, f"State × {kind}", (corner,), tuple(map(_heading, cases)), rows)

    def by_input(self) -> Table:
        return self._flat("input", "state", self._buttons, most_first=True)

    def by_environment(self) -> Table:
        return self._flat("environment", "state \\ environment", self._senses, most_first=False)

    def by_both(self) -> Table:
        columns, fixed = self._cases(self._buttons, most_first=True), self._buttons + self._senses
        surroundings = self._cases(self._senses, most_first=False)
        rows = tuple(
            Row((state.name, _heading(senses)), self._row(state, fixed, columns, senses))
            for state in self._cells
            for senses in surroundings
        )
        return Table(
            "both", "Environment × input", ("state", "environment"), tuple(map(_heading, columns)), rows
        )

    def by_event(self) -> Table:
        met = {rule.event.name for rule in self._model.rules if rule.event}
        events = tuple(name for name, event in self._model.events.items() if event.span or name in met)
        rows = tuple(
            Row((state.name,), tuple(cells.cell(frozenset(), frozenset(), event) for event in events))
            for state, cells in self._cells.items()
        )
        return Table("event", "State × event", ("state \\ event",), events, rows)

    def moves(self) -> Table:
        rows = tuple(row for state in self._cells for row in self._moves_of(state))
        return Table("moves", "Moves", ("state",), ("to", "arrow"), rows)

    def _moves_of(self, state: State) -> Iterator[Row]:
        found = dict.fromkeys(self._cells[state].moves())
        for goal, rule in found:
            yield Row((state.name,), (Cell.plain(Mark.MOVE, goal), Cell.plain(Mark.NOTE, self._cause(rule))))
        if not found:
            yield Row(
                (state.name,), (Cell.plain(Mark.STILL, state.name), Cell.plain(Mark.NOTE, "no way out"))
            )

    def _cause(self, rule: Rule) -> str:
        """The transition as it was written, so with the names of its defs and constants."""
        return "".join(each if each.isprintable() else " " for each in rule.label)


def _heading(case: _Names) -> str:
    return "+".join(case) or "none"
