"""`cavort new`."""

from __future__ import annotations

from pathlib import Path

import click

from cavort.base.shell import command_line
from cavort.cli.options import PATH
from cavort.project.templates import bundled, copy_game


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--template", type=click.Choice(bundled()), default="starter", show_default=True, help="Game to copy."
)
def new(folder: Path, template: str) -> None:
    """Start a game of your own."""
    copy_game(template, folder)
    click.echo(f"Made {folder}. Its behaviour is in {folder / 'machines'}.")
    click.echo(f"  {command_line('run', folder)}\n  {command_line('test', folder)}")
