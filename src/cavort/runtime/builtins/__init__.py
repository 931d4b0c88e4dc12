"""The triggers and actions that every machine has, beside the language's own forms."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated

from cavort.model import maths
from cavort.model.declarations import Role, declare
from cavort.model.random import UNIT, mix
from cavort.model.types import spell
from cavort.runtime import animation
from cavort.runtime.actor import Actor
from cavort.runtime.builtins import camera, draw, filters, languages, lights, look, rooms, saves, sound
from cavort.runtime.simulation import Effect


def _remove(actor: Actor) -> None:
    """Take this actor out of the world at the end of the tick. No `exit` block runs."""
    actor.sim.remove(actor)


def _freeze(actor: Actor, ticks: float) -> None:
    """Hit pause: this actor skips the next so many ticks. Events and buffered presses wait for it."""
    actor.sim.freeze(actor, ticks)


def _print(actor: Actor, *values: object) -> None:
    """Write a line to the terminal."""
    actor.sim.effects.append(Effect("print", actor, (" ".join(map(spell, values)),)))


def _count(actor: Actor, machine: Annotated[str, "machine"]) -> float:
    """How many actors of that machine, or of one that extends it, are in the world."""
    return float(actor.sim.count_of(machine))


def _actors(actor: Actor, machine: Annotated[str, "machine"]) -> Sequence[Actor]:
    """The actors that `count` counts, as a list in the order of their ids."""
    return tuple(sorted(actor.sim.actor_table.of_machine(machine), key=attrgetter("id")))


def _seeded(actor: Actor, key: float) -> float:
    """A number from 0 up to 1 that depends only on the seed and `key`: for worlds that a seed stands for."""
    bits = int.from_bytes(struct.pack("<d", key + 0.0), "little")
    return (mix(mix(actor.sim.key) ^ mix(bits)) >> 11) * UNIT


def _contains(actor: Actor, text: str, part: str) -> bool:
    """Whether `part` is somewhere in `text`."""
    return part in text


FUNCTIONS = {
    function.name: function
    for function in (
        *maths.FUNCTIONS,
        *animation.FUNCTIONS,
        *filters.FUNCTIONS,
        *look.FUNCTIONS,
        *draw.FUNCTIONS,
        *lights.FUNCTIONS,
        *camera.FUNCTIONS,
        *sound.FUNCTIONS,
        *languages.FUNCTIONS,
        *saves.FUNCTIONS,
        *rooms.FUNCTIONS,
        *(declare(each, Role.ACTION) for each in (_remove, _freeze, _print)),
        *(declare(each, Role.TRIGGER) for each in (_count, _actors, _seeded, _contains)),
    )
}
