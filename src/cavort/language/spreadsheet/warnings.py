"""What a table leaves open: empty cells, and states without a row."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from cavort.base.diagnostics import Diagnostic, Span, did_you_mean
from cavort.language.spreadsheet.cells import Heading
from cavort.language.spreadsheet.table import Table, TableState
from cavort.model.limits import MAX_ERRORS


@dataclass(frozen=True, slots=True)
class EmptyCell:
    span: Span
    names: Heading
    case: str  # such as "jump with floor"


def empty_cells(table: Table, state: TableState) -> list[EmptyCell]:
    return [
        EmptyCell(entry.span, senses | column, _case(table, state, senses, column))
        for senses, row in state.rows.items()
        for column, entry in row.entries.items()
        if entry.outcome is None
    ]


def _case(table: Table, state: TableState, senses: Heading, column: Heading) -> str:
    if not any(state.rows):
        return table.spell(column)
    pressed = table.spell(column) if column else "no input"
    return f"{pressed} with {table.spell(senses) if senses else 'no sense'}"


def table_warnings(table: Table) -> Iterator[Diagnostic]:
    for name, state in table.states.items():
        if empty := empty_cells(table, state):
            cases = ", ".join(
                each.case if each.span is state.span else f"{each.case} ({each.span.cell})" for each in empty
            )
            message = (
                f"`{name}` has nothing filled in for {cases}, so there the player gets no response and "
                f"stays in `{name}`; write the next state, or `-` to stay on purpose"
            )
            yield Diagnostic(empty[0].span, "forgotten", message, "warning")
    for count, (name, span) in enumerate(table.missing.items()):
        # Each suggestion is a search through all states.
        hint = did_you_mean(name, table.states) if count < MAX_ERRORS else ""
        message = f"`{name}` has no row, so a player who gets there is stuck{hint or '; add a row for it'}"
        yield Diagnostic(span, "missing", message, "warning")
