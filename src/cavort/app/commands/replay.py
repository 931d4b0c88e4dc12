"""`cavort replay` and `cavort why`."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cavort.app.commands.options import play_options

if TYPE_CHECKING:
    from cavort.app.loading import Game
    from cavort.app.recordings.reading import Recording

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
    from cavort.app.play import Options, play
    from cavort.app.replaying import Replay

    recording, game = _open(path, home)
    options["headless"] |= bool(gif or test)
    if not play(
        game, Options(**options), origin=recording.origin, replay=Replay(path, recording, start, gif, test)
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
    from cavort.app.running import Checkpoints
    from cavort.app.session import Session
    from cavort.app.timeline import Timeline
    from cavort.explain.why import why as explain

    recording, game = _open(path, home)
    timeline = Timeline(Session(game, recording.script))
    checkpoints = Checkpoints(recording.checkpoints)
    while timeline.tick < tick < timeline.end:
        timeline.step()
        checkpoints.compare(timeline.world)
    for line in explain(timeline, tick, int(actor) if actor and actor.isdecimal() else actor, state):
        click.secho(line.text, bold=line.kind == "verdict", fg="red" if line.kind == "mark" else None)


def _open(path: Path, home: str | None) -> tuple[Recording, Game]:
    from cavort.app.origins import Origin
    from cavort.app.recordings.reading import read_recording
    from cavort.machine.findings import Place, refusal

    recording = read_recording(path)
    origin = recording.origin
    if home and origin.match:
        raise click.UsageError("this is a recording of a match, whose fighters --game cannot name")
    if home:
        origin = Origin(path=home, machine=origin.machine)
    elif origin.path and not Path(origin.path).exists():
        raise refusal(
            Place(str(path)), "missing", f"its game is no longer at {origin.path}; give --game PATH"
        )
    game = origin.open()
    if changes := recording.changes(origin, game):
        click.echo(changes, err=True)
    return replace(recording, origin=origin), game
