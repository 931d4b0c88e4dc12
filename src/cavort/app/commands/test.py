"""`cavort test`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from cavort.app.commands.options import SEED
from cavort.app.commands.output import counted


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--sync", is_flag=True, help="Also rewind and replay, comparing checksums.")
@SEED
def test(path: Path, sync: bool, seed: int | None) -> None:
    """Play a game's tests/*.inputs without a window.

    PATH may also be one script, a .fsm file with a script of the same name beside it, or a folder of such.
    """
    from cavort.app.testing import run_tests

    passed = failed = 0
    for result in run_tests(path, sync=sync, seed=seed):
        if result.problems:
            failed += 1
            click.echo(f"{click.style('FAIL', fg='red')}  {result.script}")
            click.echo("\n".join(result.problems))
        else:
            passed += 1
            extent = f"{counted(result.ticks, 'tick')}, {counted(result.expectations, 'expectation')}"
            click.echo(f"{click.style('ok', fg='green')}    {result.script} ({extent})")
    click.echo(f"{passed} passed, {failed} failed")
    sys.exit(1 if failed else 0)
