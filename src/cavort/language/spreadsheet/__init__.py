"""A transition table in a `.csv` or `.tsv` file, read as a machine by way of `.fsm` text."""

from __future__ import annotations

from pathlib import Path

from cavort.base.diagnostics import Diagnostic, LoadError
from cavort.language.parser import parse
from cavort.language.spreadsheet.grid import read_grid
from cavort.language.spreadsheet.table import machine_name, read_table
from cavort.language.spreadsheet.to_fsm import write
from cavort.language.spreadsheet.warnings import gaps
from cavort.language.syntax import FileSyntax

__all__ = ["TABLE_SUFFIXES", "is_transition_table", "machine_name", "parse_table", "table_as_fsm"]

TABLE_SUFFIXES = (".csv", ".tsv")


def table_as_fsm(path: Path) -> str:
    """The text of a `.fsm` file that behaves as the table does. Raises `LoadError`."""
    return write(read_table(path)).text


def parse_table(path: Path, diagnostics: list[Diagnostic]) -> FileSyntax:
    """The syntax of the table's machine, in which every place is a cell."""
    table = read_table(path)
    draft = write(table)
    file = parse(draft.text, str(path), diagnostics, draft.span_source)
    file.warnings += [*table.warnings, *gaps(table)]
    for machine in file.machines:
        for state in machine.body.children:
            state.ignores_rest = True  # its forgotten cells are among the warnings already
    return file


def is_transition_table(path: Path) -> bool:
    """Whether a file that nobody named is plainly meant as a machine, and is not other data."""
    try:
        grid = read_grid(path)
    except LoadError:
        return False
    return bool(grid.axis or grid.environment or any(cell.word == "none" for cell in grid.header))
