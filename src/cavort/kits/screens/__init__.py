"""The `screens` kit: machines whose states are the screens of a game."""

from __future__ import annotations

from typing import Annotated

from cavort.kits.screens import words
from cavort.machine.findings import did_you_mean
from cavort.machine.maths import MachineError
from cavort.machine.vocabulary import Kit, Role, declare, variable
from cavort.world.actor import Actor
from cavort.world.simulation import Effect


def _level(actor: Actor, state: int, name: Annotated[str, "level"]) -> None:
    """Open a level of `levels/`, with its actors, at the end of the tick. It belongs to this state."""
    sim, stages = actor.sim, actor.machine.library.assets.stages
    if name not in stages:
        raise MachineError(f"there is no level `{name}`{did_you_mean(name, stages)}")
    sim.require_room(len(stages[name].placements))
    sim.staging.append((sim.scenes.started_by(actor, state), stages[name], actor.machine))


def _quit(actor: Actor) -> None:
    """Close the game."""
    actor.sim.effects.append(Effect("quit", actor, ()))


KIT = Kit(
    "screens",
    "What a state starts, a level or actors, stands still while it is suspended and goes when it exits.",
    variables=(
        *(
            variable(f"menu_{way}", False, f"Moves a menu's cursor {way}, or changes a value.", "input")
            for way in ("up", "down", "left", "right")
        ),
        variable("confirm", False, "Chooses the item under the cursor.", "input"),
        variable("back", False, "For leaving a screen: `when pressed(back) -> pop`.", "input"),
        variable("click", False, "The mouse button, or a finger on the screen.", "input"),
        variable("pointer_x", 0.0, "Where the mouse or finger is, in view pixels.", "input"),
        variable("pointer_y", 0.0, "The same, from the top.", "input"),
    ),
    functions=(declare(_level, Role.ACTION, placed=True), declare(_quit, Role.ACTION), *words.FUNCTIONS),
    settle=words.settle,
    owns=True,
)
