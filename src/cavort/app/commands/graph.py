"""`cavort graph`: a machine's state diagram."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from cavort.app.commands.output import format_of, output_option, spare_sources, write

_FORMATS = {
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
    ".png": "png",
}


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(dict.fromkeys(_FORMATS.values())), case_sensitive=False),
    help="Default: by the output's suffix, or else mermaid. svg and png need Graphviz.",
)
@click.option("--machine", metavar="NAME", help="Draw this machine. Default: the first.")
@output_option
def graph(path: Path, kind: str | None, machine: str | None, output: Path | None) -> None:
    """Draw a machine's states and arrows.

    FILE may also be a game folder.
    """
    from cavort.analysis.diagram import as_dot, as_mermaid
    from cavort.analysis.diagram.graphviz import as_picture
    from cavort.app.loading import open_game

    game = open_game([path], machine)
    spare_sources(output, [path, *(Path(each.model.place.file) for each in game.library.machines.values())])
    kind = kind or format_of(output, _FORMATS, "mermaid")
    if kind == "png" and output is None and sys.stdout.isatty():
        raise click.UsageError("a PNG cannot be shown in a terminal; add `-o FILE.png`")
    model = game.first.model
    if kind in ("svg", "png"):
        data = as_picture(model, kind)
    else:
        data = (as_dot if kind == "dot" else as_mermaid)(model).encode()
    write(output, data)
