"""A transition table in a `.csv` or `.tsv` file, read as a machine by way of `.fsm` text."""

from __future__ import annotations

from cavort.base.csv_cells import CSV_SUFFIXES
from cavort.base.diagnostics import Diagnostic, LoadError
from cavort.language.parser import parse
from cavort.language.spreadsheet.grid import read_grid
from cavort.language.spreadsheet.table import machine_name, read_table
from cavort.language.spreadsheet.to_fsm import write
from cavort.language.spreadsheet.warnings import table_warnings
from cavort.language.syntax import FileSyntax

__all__ = ["TABLE_SUFFIXES", "has_transition_header", "machine_name", "parse_table", "to_fsm_text"]

TABLE_SUFFIXES = CSV_SUFFIXES


def to_fsm_text(text: str, file: str) -> str:
    """The text of a `.fsm` file that behaves as the table does. Raises `LoadError`."""
    errors: list[Diagnostic] = []
    table = read_table(text, file, errors)
    if errors:
        raise LoadError(errors)
    return write(table).text


def parse_table(text: str, file: str, diagnostics: list[Diagnostic]) -> FileSyntax:
    """The syntax of the table's machine, in which every span is a cell."""
    table = read_table(text, file, diagnostics)
    fsm = write(table)
    syntax = parse(fsm.text, file, diagnostics, fsm.span_source)
    syntax.warnings += [*table.warnings, *table_warnings(table)]
    for machine in syntax.machines:
        for state in machine.body.children:
            state.ignores_rest = True  # its forgotten cells are among the warnings already
    return syntax


def has_transition_header(text: str) -> bool:
    """Whether it is plainly meant as a machine. Raises `LoadError` if it is no table of states at all."""
    grid = read_grid(text, "")
    return bool(grid.axis or grid.environment or any(cell.word == "none" for cell in grid.header))
