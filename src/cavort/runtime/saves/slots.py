"""A world's saved games, and the one that is being played."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from cavort.model.collections.drafts import frozen
from cavort.model.declarations import Variable
from cavort.model.limits import MAX_STORED_BYTES
from cavort.model.maths import MachineError
from cavort.model.stored_values import Slot, entry_name, entry_text, with_slot
from cavort.runtime.actor import Actor
from cavort.runtime.faults import ActorError
from cavort.runtime.saves import kept

if TYPE_CHECKING:
    from cavort.runtime.simulation import Simulation

NEW_GAME = Slot()
# The largest slot can be loaded and saved again within one actor's steps.
_BYTES_PER_STEP = 16


class Saves:
    """`slots` and `progress` are replaced and never changed, so a snapshot holds them as they are."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self.slots: Mapping[int, Slot] = {}
        # The game that was last loaded, with what objects have stored since. Its `values` only carry
        # those of unknown variables to the next save.
        self.progress = NEW_GAME
        self.pending: dict[int, Actor] = {}  # slots to store at the tick's end, with who asked

    def put(self, number: int, slot: Slot | None) -> None:
        """None empties it."""
        self.pending.pop(number, None)
        self.slots = with_slot(self.slots, number, slot)

    def save(self, number: int, actor: Actor) -> None:
        """The slot is filled at once, so that a menu can show it, and again at the end of the tick."""
        self.put(number, slot := self._as_slot(actor))
        self.pending[number] = actor
        self._pay(actor, slot)

    def load(self, number: int | None, actor: Actor) -> None:
        """None starts a new game."""
        self.store_pending()  # the game that a save of this tick meant is about to go
        self.progress = NEW_GAME if number is None else self.filled(number)
        kept.detach(self._persistent_actors())
        self._pay(actor, self.progress)
        for variable in _slot_variables(actor):
            self._sim.values[variable.name] = self.progress.value(variable)

    def filled(self, number: int) -> Slot:
        if number not in self.slots:
            raise MachineError(f"slot {number} is empty; test it first with `has_slot({number})`")
        return self.slots[number]

    def store_pending(self) -> None:
        if self.pending:
            self.store_objects()
        for number, actor in list(self.pending.items()):
            try:
                self.put(number, self._as_slot(actor))
            except MachineError as error:
                raise ActorError(actor, str(error)) from None

    def store_objects(self, actors: Iterable[Actor] | None = None) -> None:
        """Take in what these actors of levels, or all, have changed."""
        self.progress = kept.stored(self._persistent_actors() if actors is None else actors, self.progress)

    def _pay(self, actor: Actor, slot: Slot) -> None:
        """So that no loop of saving and loading can hang a tick."""
        objects = len(self._persistent_actors())
        self._sim.steps[actor].spend(slot.size() // _BYTES_PER_STEP + len(self.slots) + objects)

    def _persistent_actors(self) -> list[Actor]:
        groups = self._sim.actor_table.groups.values()
        return [actor for group in groups if group.machine.slots.persistent for actor in group.actors]

    def _as_slot(self, actor: Actor) -> Slot:
        values = {
            entry_name(v): entry_text(frozen(self._sim.values[v.name]), v) for v in _slot_variables(actor)
        }
        slot = replace(self.progress, values={**self.progress.values, **values})
        if slot.size() > MAX_STORED_BYTES:
            raise MachineError(f"the slot would be past the limit of {MAX_STORED_BYTES:,} bytes")
        return slot


def _slot_variables(actor: Actor) -> list[Variable]:
    return [each for each in actor.machine.library.program.game.values() if each.slot]
