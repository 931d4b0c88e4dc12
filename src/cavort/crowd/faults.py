"""A member's failure as the fault that an ordinary actor would have had."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cavort.machine.codegen.unit import place_of
from cavort.machine.maths import cause_of
from cavort.world.actor import GONE
from cavort.world.faults import Fault

if TYPE_CHECKING:
    from cavort.crowd.members import Members


def fault_of(error: BaseException, crowd: Members, index: int, tick: int) -> Fault:
    """Its `actor` is a stand-in, outside the world, with the member's id, states and numbers."""
    machine, columns = crowd.machine, crowd.columns
    place, member = machine.model.place, None
    trace = error.__traceback__
    while trace:
        if found := place_of(trace):
            place, member = found, trace.tb_frame.f_locals["a"]
        trace = trace.tb_next
    actor = machine.actor_class()
    machine.load(actor, machine.first_values)
    actor.sim, actor.id, actor.holds = crowd.sim, crowd.first_id + index, GONE
    for slot in machine.slots.defaults.keys() - machine.slots.references:
        if slot in columns:
            setattr(actor, slot, getattr(member, slot, columns[slot][index].item()))
    cause = "a number has grown too large to work with" if isinstance(error, ValueError) else cause_of(error)
    return Fault(cause, place, actor, tick)
