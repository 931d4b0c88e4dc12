"""The triggers and actions that every machine has, beside the language's own forms."""

from __future__ import annotations

import struct
from typing import Annotated

from cavort.machine import maths
from cavort.machine.chance import UNIT, mix
from cavort.machine.values import spell
from cavort.machine.vocabulary import Role, declare
from cavort.world import drawing, filtering, sounds, sprites, viewing
from cavort.world.actor import Actor
from cavort.world.simulation import Effect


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
    return float(len(actor.sim.roster.of_machine(machine)))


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
        *sprites.FUNCTIONS,
        *filtering.FUNCTIONS,
        *drawing.FUNCTIONS,
        *viewing.FUNCTIONS,
        *sounds.FUNCTIONS,
        *(declare(each, Role.ACTION) for each in (_remove, _freeze, _print)),
        *(declare(each, Role.TRIGGER) for each in (_count, _seeded, _contains)),
    )
}
