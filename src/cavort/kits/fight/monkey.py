"""For random play: a fighter plays against itself, and is given its commands."""

from __future__ import annotations

from pathlib import Path

from cavort.kits.fight import input_signals
from cavort.kits.fight.fighter import Fighter
from cavort.kits.fight.tools.match_ref import MatchRef, as_fighter, mirror_match
from cavort.model.command_notation import Command
from cavort.runtime.actor import Actor
from cavort.runtime.library import Machine


def host_game(path: Path, machine: Machine) -> MatchRef | None:
    return mirror_match(path) if machine.model.commands else None


def host_command(path: Path) -> list[str]:
    return ["fight", as_fighter(path), as_fighter(path), "--skip-intro"]


def command_inputs(actor: Fighter, command: Command, pace: int) -> list[list[str]]:
    return [
        input_signals.inputs_of(each, actor.v_facing) for each in input_signals.performance(command, pace)
    ]


def may_be_unresponsive(actor: Actor) -> bool:
    """The computer may be playing it. A ring or a roster is asked too, and has no pilot."""
    return getattr(actor, "pilot", None) is not None
