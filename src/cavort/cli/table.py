"""`cavort table`: a machine's transition tables."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cavort.cli.options import PATH
from cavort.cli.output import format_of, output_option, write

if TYPE_CHECKING:
    from cavort.model.statechart import Model

_FORMATS = {
    ".txt": "terminal",
    ".md": "markdown",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
    ".fsm": "fsm",
}
_KINDS = ("input", "environment", "both", "event", "moves")
_WIDTH_OF_A_FILE = 120


@click.command()
@click.argument("path", metavar="FILE", type=PATH)
@click.option("--state", metavar="S", help="Only this state, or those inside it.")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(dict.fromkeys(_FORMATS.values())), case_sensitive=False),
    help="Default: by the output's suffix, or else terminal. fsm turns a .csv table into a machine file.",
)
@click.option(
    "--kind",
    type=click.Choice(_KINDS, case_sensitive=False),
    help="One table. Default: all, or both for CSV.",
)
@click.option("--combinations", is_flag=True, help="Also take inputs together, and senses together.")
@click.option("--machine", metavar="NAME", help="Show this machine. Default: the first.")
@output_option
def table(
    path: Path,
    state: str | None,
    form: str | None,
    kind: str | None,
    combinations: bool,
    machine: str | None,
    output: Path | None,
) -> None:
    """Show the next state for each input, sense and event.

    FILE may also be a game folder.
    """
    from cavort.base.diagnostics import Span, load_error
    from cavort.devtools.check.paths import is_mugen
    from cavort.language.spreadsheet import TABLE_SUFFIXES, table_as_fsm
    from cavort.project.loading import open_game
    from cavort.project.source_files import game_sources
    from cavort.session.outputs import kinds

    if is_mugen(path):
        message = "M.U.G.E.N's files have no table, since a character may pass through many states in a tick"
        hint = "`cavort graph --state NUMBER` shows what leads to and from a state"
        raise load_error(Span(str(path)), "file", f"{message}; {hint}")
    form = form or format_of(output, _FORMATS, "terminal")
    if form == "fsm":
        if path.suffix.lower() not in TABLE_SUFFIXES:
            raise click.UsageError("`--format fsm` turns a table into a machine file, so FILE must be a .csv")
        if state or kind or combinations or machine:
            raise click.UsageError("`--format fsm` writes the whole table, and takes no option but --output")
    game = open_game([path], machine, run_python=False)
    on_screen = output is None and sys.stdout.isatty()
    if form == "fsm":
        text = table_as_fsm(path)
    else:
        width = shutil.get_terminal_size().columns if on_screen else _WIDTH_OF_A_FILE
        text = _tables(game.first.model, form, kind, state, combinations, width)
    if form == "terminal" and on_screen and not os.environ.get("NO_COLOR") and _shows_utf8():
        click.echo(text, nl=False)  # as text, so that click makes the colours work on any console
        return
    data = (click.unstyle(text) if form == "terminal" else text).encode()
    write(output, data, kinds.MACHINE if form == "fsm" else kinds.TABLE, game_sources(game))


def _shows_utf8() -> bool:
    return sys.stdout.encoding.lower().replace("-", "") == "utf8"


def _tables(
    model: Model, form: str, kind: str | None, state: str | None, combinations: bool, width: int
) -> str:
    from cavort.analysis.tables.derive import derive
    from cavort.analysis.tables.html import as_html
    from cavort.analysis.tables.terminal import as_terminal
    from cavort.analysis.tables.text import as_csv, as_markdown
    from cavort.language.spreadsheet.round_trip import require_readable

    if form == "csv":
        sheet = derive(model, [kind or "both"], state, combinations)[0]
        if combinations and sheet.kind == "both":  # the one that is promised to read back
            states = (row.heads[0] for row in sheet.rows)
            require_readable(states, sheet.columns, (row.heads[1] for row in sheet.rows), model.span)
        return as_csv(sheet)
    tables = derive(model, [kind] if kind else _KINDS, state, combinations)
    tables = [each for each in tables if kind or each.columns]  # a machine may have no events
    if form == "terminal":
        return as_terminal(model.name, tables, width)
    return (as_html if form == "html" else as_markdown)(model.name, tables)
