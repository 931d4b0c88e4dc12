"""The `screens` kit: machines whose states are the screens of a game."""

from __future__ import annotations

from typing import Annotated

from cavort.base.diagnostics import did_you_mean
from cavort.kits.screens import actions
from cavort.model.declarations import Kit, Role, declare, variable
from cavort.model.maths import MachineError
from cavort.runtime.actor import Actor
from cavort.runtime.simulation import Effect


def _level(actor: Actor, state: int, name: Annotated[str, "level"]) -> None:
    """Open a level of `levels/`, with its actors, at the end of the tick. It belongs to this state."""
    sim, game_levels = actor.sim, actor.machine.library.assets.game_levels
    if name not in game_levels:
        raise MachineError(f"there is no level `{name}`{did_you_mean(name, game_levels)}")
    sim.require_room(len(game_levels[name].spawn_points))
    sim.pending_levels.append((sim.scenes.started_by(actor, state), game_levels[name], actor.machine))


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
    functions=(declare(_level, Role.ACTION, placed=True), declare(_quit, Role.ACTION), *actions.FUNCTIONS),
    settle=actions.settle,
    owns=True,
    package=__name__,
)
