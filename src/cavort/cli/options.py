"""The options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from cavort.base.diagnostics import OptionError

PATH = click.Path(path_type=Path, readable=False)
FILE = click.Path(path_type=Path, dir_okay=False, readable=False)
data_option = click.option(
    "--data",
    type=PATH,
    metavar="DIR",
    help="M.U.G.E.N's `data` folder, for its common states, sparks and sounds.",
)
game_option = click.option(
    "--game",
    "home",
    type=click.Path(readable=False),
    metavar="PATH",
    help="Where the game is, if it has moved.",
)
_PLAY_OPTIONS = (
    click.option("--headless", is_flag=True, help="Run without a window, as fast as possible."),
    click.option("--ticks", type=click.IntRange(min=0), metavar="N", help="Stop after this many ticks."),
    click.option(
        "--seed",
        type=int,
        metavar="N",
        help="Seed for random() and chance(). Default: a new one when a person plays, or else 0.",
    ),
    click.option("--inputs", type=FILE, help="Play this input script."),
    click.option(
        "--trace", metavar="FILE", help="Write every actor's state on every tick; - is standard output."
    ),
    click.option("--screenshot", type=FILE, metavar="PNG", help="Save a picture of the last tick."),
    click.option("--record", type=FILE, help="Save the run, for `cavort replay` and `cavort why`."),
    click.option("--language", metavar="CODE", help="Show the game in this language of its text/ folder."),
    click.option("--debug", is_flag=True, help="Show boxes, and in a window the debugger. F1 switches."),
    click.option("--fullscreen", is_flag=True, help="Start in fullscreen. F11 switches."),
    click.option(
        "--scale", type=click.IntRange(1, 32), metavar="N", help="Open the window at N times its size."
    ),
)


@contextmanager
def usage_errors() -> Iterator[None]:
    """Decorates a command, to show a front end's `OptionError` as click shows its own."""
    try:
        yield
    except OptionError as error:
        raise click.UsageError(str(error)) from None


def play_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_PLAY_OPTIONS):
        command = option(command)
    return command
