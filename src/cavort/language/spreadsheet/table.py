"""A grid of cells to a table: for each state, environment and input, where the machine goes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePath

from cavort.base.csv_cells import Cell, fold
from cavort.base.diagnostics import Diagnostic, LoadError, Span, collecting_errors, load_error
from cavort.language import decimal_commas
from cavort.language.spreadsheet.cells import Heading, Outcome, heading, outcome, state_name
from cavort.language.spreadsheet.grid import SENSE_WORDS, Grid, read_grid
from cavort.language.spreadsheet.limits import MAX_CELLS, MAX_COMBINED_NAMES, MAX_NAMES
from cavort.model.limits import MAX_ERRORS

_CONTACTS = ("floor", "ceiling", "wall")
_NOTES = ("notes", "comment", "comments", "remarks", "description")
_A = {"input": "an input", "sense": "a sense"}


@dataclass(frozen=True, slots=True)
class Entry:
    outcome: Outcome | None  # None if the cell is empty
    span: Span = field(compare=False)


@dataclass(slots=True)
class Row:
    span: Span
    entries: dict[Heading, Entry]


@dataclass(slots=True)
class TableState:
    span: Span
    rows: dict[Heading, Row] = field(default_factory=dict)  # a table without environments has only `none`


@dataclass(slots=True)
class Table:
    name: str
    span: Span
    names: dict[str, tuple[str, Span]] = field(default_factory=dict)  # each an input or a sense
    states: dict[str, TableState] = field(default_factory=dict)
    missing: dict[str, Span] = field(default_factory=dict)  # states that cells name, but that have no row
    warnings: list[Diagnostic] = field(default_factory=list)

    def spell(self, names: Heading) -> str:
        return "+".join(name for name in self.names if name in names) or "none"


def read_table(text: str, file: str, errors: list[Diagnostic]) -> Table:
    """Less the columns and rows that have `errors`. Raises `LoadError` if there is no table to go on with."""
    reader = _Reader(read_grid(text, file), machine_name(file))
    table = reader.read()
    errors += reader.diagnostics
    return table


def machine_name(file: str) -> str:
    """The file's name, made a name of the language, so that `Hero (2).csv` loads too."""
    name = re.sub("_+", "_", "".join(c if f"a{c}".isidentifier() else "_" for c in fold(PurePath(file).stem)))
    name = name.strip("_")
    try:
        if name.isidentifier():
            return state_name(Cell(name, Span("")), name)
    except LoadError:
        pass
    return f"table_{name}".rstrip("_")


class _Reader:
    def __init__(self, grid: Grid, name: str) -> None:
        self.grid = grid
        self.table = Table(name, grid.header[grid.corner].span)
        self.diagnostics: list[Diagnostic] = []
        self.combined: dict[str, set[str]] = {"input": set(), "sense": set()}
        titled = [i for i, cell in enumerate(grid.header) if cell.text and not cell.is_note][1:]
        self.environment = grid.environment
        self.titled = [i for i in titled if i != self.environment and grid.header[i].word not in _NOTES]
        self.columns: dict[int, Heading] = {}

    def read(self) -> Table:
        if not self.titled:
            raise load_error(self.table.span, "syntax", "the header names no input; add a column `none`")
        rows = [row for row in self.grid.rows if not self._is_note_or_header(row)]
        if not rows:
            raise load_error(self.table.span, "syntax", "there is no state below this header")
        if len(rows) * len(self.titled) > MAX_CELLS:
            span = rows[MAX_CELLS // len(self.titled)][self.grid.corner].span
            raise load_error(span, "limit", f"the table has more cells than the limit of {MAX_CELLS:,}")
        kind = self._kind_of_columns()
        for column in self.titled:
            with self._collecting_errors():
                self.columns[column] = self._heading(self.grid.header[column], kind)
        for name, row in self._with_states(rows):
            with self._collecting_errors():
                self._row(name, row)
        for state in self.table.states.values():
            empty = Row(state.span, dict.fromkeys(self.columns.values(), Entry(None, state.span)))
            state.rows = state.rows or {frozenset(): empty}
            for entry in (entry for row in state.rows.values() for entry in row.entries.values()):
                with self._collecting_errors():
                    self._register_names(entry)
        if self.diagnostics and not (self.columns and self.table.states):
            raise LoadError(self.diagnostics)
        return self.table

    @contextmanager
    def _collecting_errors(self) -> Iterator[None]:
        with collecting_errors(self.diagnostics):
            yield
        if len(self.diagnostics) > MAX_ERRORS or (self.diagnostics and self.diagnostics[-1].code == "limit"):
            raise LoadError(self.diagnostics)

    def _is_note_or_header(self, row: list[Cell]) -> bool:
        """A note, or the header once more."""
        filled = {i: cell.word for i, cell in enumerate(row) if cell.text}
        header = (self.grid.header[i].word if i < len(self.grid.header) else "" for i in filled)
        repeated = len(filled) > len(self.titled) and list(filled.values()) == list(header)
        return repeated or row[min(filled)].is_note

    def _kind_of_columns(self) -> str:
        grid = self.grid
        if self.environment is not None or grid.axis.startswith("input"):
            return "input"
        names = {part.strip() for i in self.titled for part in grid.header[i].word.split("+")} - {"none"}
        if grid.axis or names <= set(_CONTACTS):
            return "sense"
        senses = [cell for cell in grid.titles if re.search(rf"\b(?:{SENSE_WORDS})\b", cell.word)]
        if senses and any(re.search(r"\binputs?\b", cell.word) for cell in grid.titles):
            message = (
                "the title speaks of both inputs and senses; to say which the columns are, write "
                f"`state \\ input` or `state \\ environment` in cell {self.table.span.cell}"
            )
            raise load_error(senses[0].span, "syntax", message)
        return "sense" if senses else "input"

    def _heading(self, cell: Cell, kind: str) -> Heading:
        names = heading(cell, _A[kind])
        for name in names:
            self._declare(name, kind, cell.span)
        self.combined[kind].update(names if len(names) > 1 else ())
        if len(self.combined[kind]) > MAX_COMBINED_NAMES:
            message = f"more {kind}s are joined with `+` than the limit of {MAX_COMBINED_NAMES}"
            raise load_error(cell.span, "limit", message)
        return frozenset(names)

    def _declare(self, name: str, kind: str, span: Span) -> None:
        known, first = self.table.names.setdefault(name, (kind, span))
        if known != kind:
            message = f"`{name}` is {_A[kind]} here, but {_A[known]} in cell {first.cell}; rename one"
            raise load_error(span, "duplicate", message)
        if sum(each == kind for each, _ in self.table.names.values()) > MAX_NAMES:
            raise load_error(span, "limit", f"the table has more {kind}s than the limit of {MAX_NAMES}")

    def _with_states(self, rows: list[list[Cell]]) -> list[tuple[str, list[Cell]]]:
        """Each row with its state. A merged cell is saved as its text, then blanks."""
        named, name = [], ""
        for row in rows:
            cell = row[self.grid.corner]
            with self._collecting_errors():
                if cell.text or row is rows[0]:
                    name = ""
                    if cell.word == self.grid.header[self.grid.corner].word and self._is_header(row):
                        raise load_error(cell.span, "syntax", "a second table starts here; give each a file")
                    name = state_name(cell, cell.word)
                    self.table.states.setdefault(name, TableState(cell.span))
                if name:
                    named.append((name, row))
        return named

    def _is_header(self, row: list[Cell]) -> bool:
        return any(row[i].word == "none" for i in self.titled)

    def _row(self, name: str, row: list[Cell]) -> None:
        header, state = self.grid.header, self.table.states[name]
        split = self._split_number(row)
        for column, cell in enumerate(row):
            if cell.text and not cell.is_note and not (column < len(header) and header[column].text):
                if split:
                    raise load_error(split.span, "syntax", split.message)
                message = "this cell has no header above it; give its column one, or start a note with `#`"
                raise load_error(cell.span, "syntax", message)
        self.table.warnings += [split] if split else []
        cell, senses = row[self.grid.corner], frozenset[str]()
        if self.environment is not None:
            cell = row[self.environment]
            if not cell.text and not any(row[column].text for column in self.titled):
                return  # the state's name alone, above its rows
            if not cell.text:
                raise load_error(cell.span, "syntax", "the environment is missing; write a sense, or `none`")
            senses = self._heading(cell, "sense")
        new = Row(cell.span, self._entries(name, row))
        # The last matching row wins, so a repeated row counts where it stands last.
        old = state.rows.pop(senses, new)
        state.rows[senses] = new
        for inputs, entry in new.entries.items():
            if (other := old.entries.get(inputs, entry)) != entry:
                which = f"`{name}`" + (f" in `{self.table.spell(senses)}`" if self.environment else "")
                message = f"{which} has two rows, and cell {other.span.cell} says otherwise; keep one row"
                raise load_error(entry.span, "duplicate", message)

    def _split_number(self, row: list[Cell]) -> Diagnostic | None:
        """In a file with commas between its cells, `a if age > 1,5` is a condition and a state named 5."""
        for cell, after in pairwise(row):
            whole, fraction = (
                re.search(r"\bif\b.*?(?<![\w.])(-?[0-9]+)$", cell.word),
                re.match("[0-9]+", after.text),
            )
            if whole and fraction and after.word not in self.table.states:
                written = f"{whole[1]},{fraction[0]}"
                if after.span.text.startswith(written, after.span.column - len(whole[1]) - 2):
                    message = f"a comma has split this from the cell before; {decimal_commas.advice(written)}"
                    return Diagnostic(after.span, "decimal-comma", message, "warning")
        return None

    def _entries(self, name: str, row: list[Cell]) -> dict[Heading, Entry]:
        entries: dict[Heading, Entry] = {}
        for column, names in self.columns.items():
            cell = row[column]
            with self._collecting_errors():
                entry = Entry(outcome(cell, name, self.table.states) if cell.text else None, cell.span)
                if (other := entries.setdefault(names, entry)) != entry:
                    message = (
                        f"`{self.table.spell(names)}` has two columns, "
                        f"and cell {other.span.cell} says otherwise; keep one column"
                    )
                    raise load_error(cell.span, "duplicate", message)
        return entries

    def _register_names(self, entry: Entry) -> None:
        """States without a row, and those inputs and senses of conditions that can be nothing else."""
        table = self.table
        for branch in entry.outcome or ():
            if branch.state and branch.state not in table.states:
                table.missing.setdefault(branch.state, entry.span)
            for name in branch.names:
                if name not in table.names and (name in branch.buttons or name in _CONTACTS):
                    self._declare(name, "input" if name in branch.buttons else "sense", entry.span)
