"""A table as the `.fsm` text that a person would write, with the cell that each piece came from."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from cavort.base.diagnostics import Span, load_error
from cavort.language.spreadsheet.cells import Branch, Heading, Outcome
from cavort.language.spreadsheet.conditions import (
    TRUE,
    Condition,
    Group,
    by_priority,
    condition_for,
    join,
    names_in,
    spell,
)
from cavort.language.spreadsheet.limits import MAX_COMBINED_WORK
from cavort.language.spreadsheet.table import Table, TableState
from cavort.language.spreadsheet.warnings import empty_cells
from cavort.model.limits import MAX_FILE_BYTES

_COMMENT_WIDTH = 90


@dataclass(slots=True)
class FsmText:
    lines: list[list[tuple[str, Span]]] = field(default_factory=list)  # each in pieces
    size: int = 0

    @property
    def text(self) -> str:
        return "".join("".join(text for text, _ in line) + "\n" for line in self.lines)

    def add(self, depth: int, text: str, span: Span, *more: tuple[str, Span]) -> None:
        self.lines.append([("    " * depth + text, span), *more])
        self.size += len(text)
        if self.size > MAX_FILE_BYTES:
            message = f"written as a machine, the table is larger than the limit of {MAX_FILE_BYTES:,} bytes"
            raise load_error(span, "limit", message)

    def span_source(self, span: Span) -> Span:
        """The cell that a spot in the text came from."""
        line, end = self.lines[span.line - 1], 0
        for text, cell in line:
            end += len(text)
            if span.column <= end:
                return cell
        return line[-1][1]


def write(table: Table) -> FsmText:
    _limit_work(table)
    fsm = FsmText()
    fsm.add(0, f"machine {table.name}:", table.span)
    order = []
    for kind in ("input", "sense"):
        names = [(name, span) for name, (each, span) in table.names.items() if each == kind]
        order += [name for name, _ in names]
        if names:
            fsm.add(1, f"{kind} {names[0][0]}", names[0][1], *((f", {n}", at) for n, at in names[1:]))
    for name, state in table.states.items():
        fsm.add(0, "", state.span)
        fsm.add(1, f"state {name}:", state.span)
        _write_state(fsm, table, state, order)
    for name, span in table.missing.items():
        fsm.add(0, "", span)
        fsm.add(1, f"state {name}:", span)
        fsm.add(2, "pass  # The table has no row for this state.", span)
    return fsm


def _limit_work(table: Table) -> None:
    work = 0
    for state in table.states.values():
        columns = next(iter(state.rows.values())).entries
        if combined := sum(len(names) > 1 for names in (*state.rows, *columns)):
            work += combined * len(_blocks(state, len(columns)))
        if work > MAX_COMBINED_WORK:
            message = (
                f"arrows times `+` rows and columns come to more than the limit of {MAX_COMBINED_WORK:,}"
            )
            raise load_error(state.span, "limit", message)


def _write_state(fsm: FsmText, table: Table, state: TableState, order: list[str]) -> None:
    start = len(fsm.lines)
    covered: set[str] = set()
    for guard, outcome, span in _arrows(state):
        covered |= names_in(guard)
        for branch in outcome:
            covered.update(branch.names)
            fsm.add(2, _rule(guard, branch, order), span)
    empty = empty_cells(table, state)
    covered.update(name for each in empty for name in each.names)
    if ignored := [name for name in order if name not in covered]:
        fsm.add(2, f"ignore {', '.join(ignored)}", state.span)
    if len(fsm.lines) == start:
        fsm.add(2, "pass", state.span)
    if empty:
        for line in textwrap.wrap(f"Forgotten: {', '.join(each.case for each in empty)}.", _COMMENT_WIDTH):
            fsm.add(2, f"# {line}", state.span)


def _rule(guard: Condition, branch: Branch, order: list[str]) -> str:
    target = f"{branch.move} {branch.state}".strip()
    if guard == TRUE:
        timer = re.fullmatch(r"age ?>= ?(\d+)", branch.condition)
        if timer and "age" not in order:
            return f"after {timer[1]} -> {target}"
        return f"when {branch.condition or 'true'} -> {target}"
    if not branch.condition:
        return f"when {spell(guard, order)} -> {target}"
    first = spell(guard, order, inner=isinstance(guard, Group) and guard.word == "or")
    return f"when {first} and {f'({branch.condition})' if branch.loose else branch.condition} -> {target}"


def _arrows(state: TableState) -> Iterator[tuple[Condition, Outcome, Span]]:
    """One guard for each block of cells that say the same. It may cover cells that earlier arrows settle."""
    rows = by_priority(reversed(state.rows))
    columns = by_priority(next(iter(state.rows.values())).entries)
    settled: dict[Heading, set[Heading]] = {row: set() for row in rows}
    for outcome, own_columns, own_rows in _blocks(state, len(columns)):
        spare = set.intersection(*(settled[row] for row in own_rows))
        reach = spare | set(own_columns)
        by_column = tuple((each, None if each in spare else each in reach) for each in columns)
        by_row = tuple((each, None if reach <= settled[each] else each in own_rows) for each in rows)
        guard = join("and", condition_for(by_column) or TRUE, condition_for(by_row) or TRUE)
        yield guard, outcome, state.rows[own_rows[0]].entries[own_columns[0]].span
        # `pop` does not hold with nothing pushed, and then no other cell's arrow may take its turn.
        if not outcome[-1].condition and outcome[-1].move != "pop":
            for row in own_rows:
                settled[row].update(own_columns)


def _blocks(state: TableState, width: int) -> list[tuple[Outcome, tuple[Heading, ...], list[Heading]]]:
    """Each outcome with the columns and rows that it fills; whole rows first, since they need no input."""
    blocks: dict[tuple[Outcome, tuple[Heading, ...]], list[Heading]] = {}
    for senses, row in state.rows.items():
        columns: dict[Outcome, list[Heading]] = {}
        for inputs, entry in row.entries.items():
            if entry.outcome:
                columns.setdefault(entry.outcome, []).append(inputs)
        for outcome, filled in columns.items():
            blocks.setdefault((outcome, tuple(filled)), []).append(senses)
    found = [(outcome, filled, rows) for (outcome, filled), rows in blocks.items()]
    return sorted(found, key=lambda block: len(block[1]) < width)
