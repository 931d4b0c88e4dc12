"""What `cavort check` asks about crowds."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.flow import Flow
from cavort.analysis.string_values import literal_values
from cavort.base.diagnostics import Diagnostic, warning
from cavort.kits.crowd.kit import calls_of, spawn_crowd, started, state_named
from cavort.model.maths import MachineError
from cavort.model.statechart import Model, Program


def machine_warnings(model: Model, program: Program, flow: Flow) -> Iterator[Diagnostic]:
    """States that are named by way of a collection. One that is written in the call is refused at loading."""
    for call, member in calls_of(model, program):
        for name in () if call.function.call is spawn_crowd else literal_values(call.arguments[1], model):
            try:
                state_named(member, str(name.value))
            except MachineError as error:
                yield warning(name.span, "missing", f"the game will stop here with a fault: {error}")


def started_machines(program: Program) -> set[str]:
    return started(program)
