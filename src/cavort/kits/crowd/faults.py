"""A member's failure as the fault that an ordinary actor would have had."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cavort.compiler.unit import span_of
from cavort.model.maths import cause_of
from cavort.runtime.faults import Fault

if TYPE_CHECKING:
    from cavort.kits.crowd.storage import CrowdStorage


def fault_of(error: BaseException, crowd: CrowdStorage, index: int, tick: int) -> Fault:
    """Its `actor` is a stand-in, outside the world, with the member's id, states and numbers."""
    machine, columns = crowd.machine, crowd.columns
    span, member = machine.model.span, None
    trace = error.__traceback__
    while trace:
        if found := span_of(trace):
            span, member = found, trace.tb_frame.f_locals["a"]
        trace = trace.tb_next
    actor = crowd.sim.detached_actor(machine)
    actor.id = crowd.first_id + index
    for slot in machine.slots.defaults.keys() - machine.slots.references:
        if slot in columns:
            setattr(actor, slot, getattr(member, slot, columns[slot][index].item()))
    cause = "a number has grown too large to work with" if isinstance(error, ValueError) else cause_of(error)
    return Fault(cause, span, actor, tick)
