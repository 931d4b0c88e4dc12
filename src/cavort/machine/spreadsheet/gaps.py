"""What a table leaves open: empty cells, and states without a row."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from cavort.machine.findings import Finding, Place, did_you_mean
from cavort.machine.limits import MAX_ERRORS
from cavort.machine.spreadsheet.cells import Heading
from cavort.machine.spreadsheet.table import Table, TableState


@dataclass(frozen=True, slots=True)
class EmptyCell:
    place: Place
    names: Heading
    case: str  # such as "jump with floor"


def empty_cells(table: Table, state: TableState) -> list[EmptyCell]:
    return [
        EmptyCell(entry.place, senses | column, _case(table, state, senses, column))
        for senses, row in state.rows.items()
        for column, entry in row.entries.items()
        if entry.outcome is None
    ]


def _case(table: Table, state: TableState, senses: Heading, column: Heading) -> str:
    if not any(state.rows):
        return table.spell(column)
    pressed = table.spell(column) if column else "no input"
    return f"{pressed} with {table.spell(senses) if senses else 'no sense'}"


def gaps(table: Table) -> Iterator[Finding]:
    for name, state in table.states.items():
        if empty := empty_cells(table, state):
            cases = ", ".join(
                each.case if each.place is state.place else f"{each.case} ({each.place.cell})"
                for each in empty
            )
            message = (
                f"`{name}` has nothing filled in for {cases}, so there the player gets no response and "
                f"stays in `{name}`; write the next state, or `-` to stay on purpose"
            )
            yield Finding(empty[0].place, "forgotten", message, "warning")
    for count, (name, place) in enumerate(table.missing.items()):
        # Each suggestion is a search through all states.
        hint = did_you_mean(name, table.states) if count < MAX_ERRORS else ""
        message = f"`{name}` has no row, so a player who gets there is stuck{hint or '; add a row for it'}"
        yield Finding(place, "missing", message, "warning")
