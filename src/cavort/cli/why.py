"""`cavort why`."""

from __future__ import annotations

from pathlib import Path

import click

from cavort.cli.options import FILE, game_option
from cavort.cli.replay import open_recording


@click.command()
@click.argument("path", metavar="RECORDING", type=FILE)
@click.option("--tick", type=click.IntRange(min=0), required=True, metavar="N", help="The tick to explain.")
@click.option("--state", metavar="S", help="Why did it go there, or not? Default: why it did what it did.")
@click.option("--actor", metavar="ID|MACHINE", help="Whom to ask about. Default: the likeliest.")
@game_option
def why(path: Path, tick: int, state: str | None, actor: str | None, home: str | None) -> None:
    """Explain one tick of a recording."""
    from cavort.devtools.explain.why import why as explain
    from cavort.session.reporter import Checkpoints
    from cavort.session.rewind import RewindBuffer
    from cavort.session.session import Session

    recording, game = open_recording(path, home)
    rewind_buffer = RewindBuffer(Session(game, recording.script))
    checkpoints = Checkpoints(recording.checkpoints)
    while rewind_buffer.tick < tick < rewind_buffer.end:
        rewind_buffer.step()
        checkpoints.compare(rewind_buffer.world)
    for line in explain(rewind_buffer, tick, int(actor) if actor and actor.isdecimal() else actor, state):
        click.secho(line.text, bold=line.kind == "verdict", fg="red" if line.kind == "mark" else None)
