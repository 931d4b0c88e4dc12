"""The command line. Each command imports what it needs itself, so that `--help` answers at once."""

from __future__ import annotations

import errno
import io
import json
import sys
from pathlib import Path
from typing import Any

import click

from cavort.base.diagnostics import CavortError, Diagnostic, in_file_order
from cavort.base.messages import counted
from cavort.base.shell import command_line
from cavort.cli.fight import fight, frames
from cavort.cli.filter import filter_image
from cavort.cli.graph import graph
from cavort.cli.options import play_options
from cavort.cli.pack import pack
from cavort.cli.replay import replay, why
from cavort.cli.table import table
from cavort.cli.test import test
from cavort.cli.view import view
from cavort.project.templates import GAMES, bundled, copy_game

_PATH = click.Path(path_type=Path, readable=False)
_OF_ONE_RUN = ("inputs", "ticks", "trace", "record", "screenshot")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CavortError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)
        except OSError as error:  # a full disk, a folder that may not be read, a name that is too long
            if error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader of a pipe has gone
            if error.errno == errno.EINVAL and sys.platform == "win32" and not error.filename:
                raise OSError(errno.EPIPE, error.strerror) from None  # which is how Windows tells of that
            click.echo(f"{error.filename or 'cavort'}: error: {error.strerror or error}", err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cavort")
def main() -> None:
    """Make action games out of state machines."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack the letters of a user's names


main.add_command(fight)
main.add_command(filter_image)
main.add_command(frames)
main.add_command(graph)
main.add_command(pack)
main.add_command(replay)
main.add_command(table)
main.add_command(test)
main.add_command(view)
main.add_command(why)


@main.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option(
    "--template", type=click.Choice(bundled()), default="starter", show_default=True, help="Game to copy."
)
def new(folder: Path, template: str) -> None:
    """Start a game of your own."""
    copy_game(template, folder)
    click.echo(f"Made {folder}. Its behaviour is in {folder / 'machines'}.")
    click.echo(f"  {command_line('run', folder)}\n  {command_line('test', folder)}")


@main.command()
@click.argument("path", type=_PATH)
@click.option("--machine", metavar="NAME", help="Start with this machine.")
@play_options
def run(path: Path, machine: str | None, **options: Any) -> None:
    """Play a game folder, a .fsm file or a .csv table.

    Of a .fsm file, the first machine is played.
    """
    _play(options, path=str(path), machine=machine)


@main.command()
@click.argument("name", type=click.Choice(bundled()), required=False)
@play_options
def demo(name: str | None, **options: Any) -> None:
    """Play a bundled game. Without a name, choose it from a menu."""
    if name or options["headless"] or any(options[each] is not None for each in _OF_ONE_RUN):
        _play(options, demo=name or "starter")
        return
    from cavort.cli.demo_menu.menu import browse
    from cavort.session.play import Options

    browse([GAMES / each for each in bundled()], Options(**options))


def _play(options: dict[str, Any], **where: Any) -> None:
    from cavort.project.game_ref import GameRef
    from cavort.session.play import Options, play

    game_ref = GameRef(**where)
    if not play(game_ref.open(), Options(**options), game_ref=game_ref):
        sys.exit(1)


@main.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_PATH)
@click.option("--strict", is_flag=True, help="Also show forgotten inputs, and exit with 1 on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def check(paths: tuple[Path, ...], strict: bool, as_json: bool) -> None:
    """Find mistakes without playing.

    A PATH may be a game, a machine, a level, a sheet, an input script or one of M.U.G.E.N's files.
    """
    from cavort.devtools.check import paths as checking

    diagnostics = in_file_order(diagnostic for path in paths for diagnostic in checking.check(path, strict))
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    if as_json:
        click.echo(json.dumps([_as_json(diagnostic) for diagnostic in diagnostics], indent=2))
    else:
        for diagnostic in diagnostics:
            click.echo(str(diagnostic))
        click.echo(f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}")
    sys.exit(1 if errors or (strict and diagnostics) else 0)


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    where = {"file": span.file, "line": max(span.line, 1), "column": span.column}
    return {**where, "severity": diagnostic.severity, "code": diagnostic.code, "message": diagnostic.message}
