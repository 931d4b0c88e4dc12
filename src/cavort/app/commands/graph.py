"""`cavort graph`: a machine's state diagram."""

from __future__ import annotations

import sys
from pathlib import Path

import click

_FORMATS = {
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
    ".svg": "svg",
    ".png": "png",
}
# `-o art/hero.png` is an easy slip.
_ASSET_FOLDERS = ("art", "levels")


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(dict.fromkeys(_FORMATS.values())), case_sensitive=False),
    help="Default: by the output's suffix, or else mermaid. svg and png need Graphviz.",
)
@click.option("--machine", metavar="NAME", help="Draw this machine. Default: the first.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False, readable=False, allow_dash=True),
    help="Write to this file. Default: standard output.",
)
def graph(path: Path, kind: str | None, machine: str | None, output: Path | None) -> None:
    """Draw a machine's states and arrows.

    FILE may also be a game folder.
    """
    from cavort.analysis.diagram import as_dot, as_mermaid
    from cavort.analysis.diagram.graphviz import as_picture
    from cavort.app.loading import open_game

    output = None if output == Path("-") else output
    game = open_game([path], machine)
    if output:
        sources = [Path(each.model.place.file) for each in game.library.machines.values()]
        _spare_sources(output, [path, *sources])
    kind = kind or _format_of(output)
    if kind == "png" and output is None and sys.stdout.isatty():
        raise click.UsageError("a PNG cannot be shown in a terminal; add `-o FILE.png`")
    model = game.first.model
    if kind in ("svg", "png"):
        data = as_picture(model, kind)
    else:
        data = (as_dot if kind == "dot" else as_mermaid)(model).encode()
    # As bytes, so that neither the console's encoding nor the platform's line ends change them.
    if output:
        output.write_bytes(data)
    else:
        click.echo(data, nl=False)


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if suffix and suffix not in _FORMATS:
        raise click.UsageError(f"`{suffix}` names no format; use {', '.join(_FORMATS)}, or add --format")
    return _FORMATS.get(suffix, "mermaid")


def _spare_sources(output: Path, sources: list[Path]) -> None:
    from cavort.app.loading import MACHINE_SUFFIXES, folder_of
    from cavort.machine.findings import Place, refusal

    if not output.exists():
        return
    game = folder_of(output)
    is_asset = game and any(output.resolve().is_relative_to(game.resolve() / part) for part in _ASSET_FOLDERS)
    is_source = output.suffix.lower() in (*MACHINE_SUFFIXES, ".toml", ".py")
    if is_asset or is_source or any(map(output.samefile, sources)):
        message = "the diagram would overwrite this source file; choose another output"
        raise refusal(Place(str(output)), "file", message)
