"""A transition table in a `.csv` or `.tsv` file, read as a machine by way of `.fsm` text."""

from __future__ import annotations

from pathlib import Path

from cavort.machine.findings import Finding, LoadError
from cavort.machine.parser import parse
from cavort.machine.spreadsheet.gaps import gaps
from cavort.machine.spreadsheet.grid import read_grid
from cavort.machine.spreadsheet.table import machine_name, read_table
from cavort.machine.spreadsheet.writing import write
from cavort.machine.syntax import FileSyntax

__all__ = ["TABLE_SUFFIXES", "is_transition_table", "machine_name", "parse_table", "table_as_fsm"]

TABLE_SUFFIXES = (".csv", ".tsv")


def table_as_fsm(path: Path) -> str:
    """The text of a `.fsm` file that behaves as the table does. Raises `LoadError`."""
    return write(read_table(path)).text


def parse_table(path: Path, findings: list[Finding]) -> FileSyntax:
    """The syntax of the table's machine, in which every place is a cell."""
    table = read_table(path)
    draft = write(table)
    file = parse(draft.text, str(path), findings, draft.origin)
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
