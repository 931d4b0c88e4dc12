"""Keeps the collections of a whole world from filling the memory, a little on each tick."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cavort.model.collections.steps import size_of
from cavort.model.limits import MAX_WORLD_ITEMS, MAX_WORLD_STEPS, STEPS_BETWEEN_COUNTS
from cavort.runtime.actor import Actor
from cavort.runtime.faults import ActorError

if TYPE_CHECKING:
    from cavort.runtime.simulation import Simulation


def enforce(sim: Simulation) -> None:
    """At the end of a tick that took steps. Each new item took one, so only many steps call for a count."""
    sim.uncounted_steps += MAX_WORLD_STEPS - sim.steps.left
    if sim.uncounted_steps < STEPS_BETWEEN_COUNTS:
        return
    sim.uncounted_steps = items = 0
    counted = set[int]()
    for value in _held(sim):
        if isinstance(value, tuple | dict) and id(value) not in counted:
            counted.add(id(value))
            items += size_of(value)
            if items > MAX_WORLD_ITEMS:
                busiest = min(sim.steps, key=lambda actor: sim.steps[actor].left)
                assert isinstance(busiest, Actor)
                message = f"the world holds more than the limit of {MAX_WORLD_ITEMS:,} items in all"
                raise ActorError(busiest, message)


def _held(sim: Simulation) -> Iterator[object]:
    yield from sim.values.values()
    for *_, payload in sim.event_queue.queue:
        yield from payload.values()
    for actor in sim.actor_table:
        for slot in actor.machine.slots.collections:
            yield getattr(actor, slot)
        for _, payload in actor.inbox:
            yield from payload.values()
