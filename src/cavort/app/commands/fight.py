"""`cavort fight` and `cavort frames`."""

from __future__ import annotations

import sys
from typing import Any

import click

from cavort.app.commands.options import play_options

_LEVEL = click.IntRange(1, 8)


@click.command()
@click.argument("first", metavar="P1")
@click.argument("second", metavar="P2")
@click.option("--stage", metavar="S", help="Where they fight. Default: courtyard.")
@click.option(
    "--ai", type=_LEVEL, metavar="LEVEL", help="The computer plays both sides, at a level from 1 to 8."
)
@click.option("--cpu", type=_LEVEL, metavar="LEVEL", help="The computer plays only P2.")
@click.option("--skip-intro", is_flag=True, help="The first round begins on tick 0.")
@play_options
def fight(
    first: str,
    second: str,
    stage: str | None,
    ai: int | None,
    cpu: int | None,
    skip_intro: bool,
    **options: Any,
) -> None:
    """Play a match. A fighter is sable, tor, a .fsm file or a game folder."""
    from cavort.app.fighting import open_match, outcome
    from cavort.app.play import Options, play

    if ai and cpu:
        raise click.UsageError("give --ai or --cpu, not both")
    game = open_match(first, second, stage, (ai or 0, ai or cpu or 0), skip_intro)
    if not play(game, Options(**options), outcome):
        sys.exit(1)


@click.command()
@click.argument("fighter")
@click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)
@click.option(
    "--against", metavar="FIGHTER", help="Whom the moves are tried on. Default: the fighter itself."
)
def frames(fighter: str, form: str, against: str | None) -> None:
    """Perform each of a fighter's moves, and print its frame data."""
    from cavort.app import frame_tables
    from cavort.app.fighting import Card
    from cavort.app.frame_data import measure

    card = Card()
    machines = [card.game.library.machines[card.fighter(each)] for each in (fighter, against or fighter)]
    frame_tables.show(measure(*machines), form)
