"""`cavort graph`: a machine's state diagram."""

from __future__ import annotations

import re
import sys
from pathlib import Path

import click

from cavort.cli.options import PATH, usage_errors
from cavort.cli.output import format_of, output_option, write

_FORMATS = {
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
    ".png": "png",
}


@click.command()
@click.argument("path", metavar="FILE", type=PATH)
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(dict.fromkeys(_FORMATS.values())), case_sensitive=False),
    help="Default: by the output's suffix, or else mermaid. svg and png need Graphviz.",
)
@click.option("--machine", metavar="NAME", help="Draw this machine. Default: the first.")
@click.option(
    "--state",
    "states",
    metavar="N[-M]",
    multiple=True,
    callback=lambda _context, _option, written: [_numbers(each) for each in written],
    help="Of a M.U.G.E.N character, only these states, with what leads to and from them. May be repeated.",
)
@output_option
@usage_errors()
def graph(
    path: Path, kind: str | None, machine: str | None, states: list[range], output: Path | None
) -> None:
    """Draw a machine's states and arrows.

    FILE may also be a game folder, or a M.U.G.E.N character's .def, folder or zip.
    """
    from cavort.analysis.diagram import as_dot, as_mermaid
    from cavort.analysis.diagram.graphviz import as_picture
    from cavort.project.front_end import front_end_of
    from cavort.session.outputs.kinds import DIAGRAM

    model, inputs = front_end_of(path).diagram(path, machine, states)
    kind = kind or format_of(output, _FORMATS, "mermaid")
    if kind == "png" and output is None and sys.stdout.isatty():
        raise click.UsageError("a PNG cannot be shown in a terminal; add `-o FILE.png`")
    if kind in ("svg", "png"):
        data = as_picture(model, kind)
    else:
        data = (as_dot if kind == "dot" else as_mermaid)(model).encode()
    write(output, data, DIAGRAM, inputs)


def _numbers(written: str) -> range:
    if not (found := re.fullmatch(r"(-?[0-9]{1,10})(?:-(-?[0-9]{1,10}))?", written.strip())):
        raise click.BadParameter(f"`{written}` is neither a state's number nor a range such as 1000-1099")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
