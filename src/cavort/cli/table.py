"""`cavort table`: a machine's transition tables."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cavort.cli.options import PATH, usage_errors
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
@usage_errors()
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
    from cavort.project.front_end import front_end_of
    from cavort.session.outputs import kinds

    form = form or format_of(output, _FORMATS, "terminal")
    if form == "fsm" and (state or kind or combinations or machine):
        raise click.UsageError("`--format fsm` writes the whole table, and takes no option but --output")
    front_end = front_end_of(path)
    model, sources = front_end.table(path, machine)
    on_screen = output is None and sys.stdout.isatty()
    if form == "fsm":
        text = front_end.as_fsm(path)
    else:
        width = shutil.get_terminal_size().columns if on_screen else _WIDTH_OF_A_FILE
        text = _tables(model, form, kind, state, combinations, width)
    if form == "terminal" and on_screen and not os.environ.get("NO_COLOR") and _shows_utf8():
        click.echo(text, nl=False)  # as text, so that click makes the colours work on any console
        return
    data = (click.unstyle(text) if form == "terminal" else text).encode()
    write(output, data, kinds.MACHINE if form == "fsm" else kinds.TABLE, sources)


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
