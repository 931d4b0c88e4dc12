"""`cavort replay` and `cavort why`."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cavort.cli.options import play_options

if TYPE_CHECKING:
    from cavort.project.loading import Game
    from cavort.session.recording.reader import Recording

_FILE = click.Path(path_type=Path, dir_okay=False, readable=False)
_RECORDING = click.argument("path", metavar="RECORDING", type=_FILE)
_GAME = click.option(
    "--game",
    "home",
    type=click.Path(readable=False),
    metavar="PATH",
    help="Where the game is, if it has moved.",
)


@click.command()
@_RECORDING
@_GAME
@click.option(
    "--from", "start", type=click.IntRange(min=0), default=0, metavar="N", help="Start at this tick."
)
@click.option("--gif", type=_FILE, help="Write an animated GIF, and open no window.")
@click.option("--test", type=_FILE, help="Write an .inputs test, and open no window.")
@play_options
def replay(
    path: Path, home: str | None, start: int, gif: Path | None, test: Path | None, **options: Any
) -> None:
    """Play a recording. In a window, F1 opens the debugger."""
    from cavort.session.play import Options, play
    from cavort.session.recording.replay import Replay

    recording, game = _open(path, home)
    options["headless"] |= bool(gif or test)
    if not play(
        game,
        Options(**options),
        game_ref=recording.game_ref,
        replay=Replay(path, recording, start, gif, test),
    ):
        sys.exit(1)


@click.command()
@_RECORDING
@click.option("--tick", type=click.IntRange(min=0), required=True, metavar="N", help="The tick to explain.")
@click.option("--state", metavar="S", help="Why did it go there, or not? Default: why it did what it did.")
@click.option("--actor", metavar="ID|MACHINE", help="Whom to ask about. Default: the likeliest.")
@_GAME
def why(path: Path, tick: int, state: str | None, actor: str | None, home: str | None) -> None:
    """Explain one tick of a recording."""
    from cavort.devtools.explain.why import why as explain
    from cavort.session.rewind import RewindBuffer
    from cavort.session.runner import Checkpoints
    from cavort.session.session import Session

    recording, game = _open(path, home)
    rewind_buffer = RewindBuffer(Session(game, recording.script))
    checkpoints = Checkpoints(recording.checkpoints)
    while rewind_buffer.tick < tick < rewind_buffer.end:
        rewind_buffer.step()
        checkpoints.compare(rewind_buffer.world)
    for line in explain(rewind_buffer, tick, int(actor) if actor and actor.isdecimal() else actor, state):
        click.secho(line.text, bold=line.kind == "verdict", fg="red" if line.kind == "mark" else None)


def _open(path: Path, home: str | None) -> tuple[Recording, Game]:
    from cavort.base.diagnostics import Span, load_error
    from cavort.project.game_ref import GameRef
    from cavort.session.recording.reader import read_recording

    recording = read_recording(path)
    game_ref = recording.game_ref
    if home and game_ref.match:
        raise click.UsageError("this is a recording of a match, whose fighters --game cannot name")
    if home:
        game_ref = GameRef(path=home, machine=game_ref.machine)
    elif game_ref.path and not Path(game_ref.path).exists():
        raise load_error(
            Span(str(path)), "missing", f"its game is no longer at {game_ref.path}; give --game PATH"
        )
    game = game_ref.open()
    if changes := recording.changes(game_ref, game):
        click.echo(changes, err=True)
    return replace(recording, game_ref=game_ref), game
