"""Saved games as machines ask for them. Nothing here touches the disk."""

from __future__ import annotations

from cavort.model.declarations import Role, declare
from cavort.model.stored_values import slot_number
from cavort.runtime.actor import Actor
from cavort.runtime.saves import kept


def _save_slot(actor: Actor, number: float) -> None:
    """Store all `slot var`s, `kept var`s and removals, as they are at the end of the tick."""
    actor.sim.saves.save(slot_number(number), actor)


def _load_slot(actor: Actor, number: float) -> None:
    """Fetch a saved game: `slot var`s at once, and the rest for levels that are opened afterwards."""
    actor.sim.saves.load(slot_number(number), actor)


def _delete_slot(actor: Actor, number: float) -> None:
    """Forget a saved game, if there is one. The game that is being played goes on."""
    actor.sim.saves.put(slot_number(number), None)


def _new_game(actor: Actor) -> None:
    """Reset `slot var`s at once, and `kept var`s and removals for levels that are opened afterwards."""
    actor.sim.saves.load(None, actor)


def _remove_for_good(actor: Actor) -> None:
    """As `remove`, and the level's object that this actor was made from is not made again."""
    kept.mark_removed(actor)
    actor.sim.remove(actor)


def _has_slot(actor: Actor, number: float) -> bool:
    """Whether a game is saved in this slot."""
    return slot_number(number) in actor.sim.saves.slots


def _slot(actor: Actor, number: float, variable: str) -> object:
    """A `slot var` as a saved game has it. Reading an empty slot is a fault."""
    return actor.sim.saves.filled(slot_number(number)).value(actor.machine.library.program.game[variable])


FUNCTIONS = (
    *(declare(f, Role.ACTION) for f in (_save_slot, _load_slot, _delete_slot, _new_game, _remove_for_good)),
    *(declare(each, Role.TRIGGER) for each in (_has_slot, _slot)),
)
