"""`spawn` of a machine that a string names, whose name and variables can be checked only when it runs."""

from __future__ import annotations

from functools import cache
from typing import Any

from cavort.base.diagnostics import did_you_mean
from cavort.model.declarations import Function, Parameter, Role
from cavort.model.maths import MachineError
from cavort.model.types import ACTOR, STRING


@cache
def spawn_with(variables: tuple[Parameter, ...]) -> Function:
    """The action `spawn(machine, ...)` that sets these variables."""

    def spawn(actor: Any, state: int, machine: str, *values: object) -> object:
        models = actor.machine.library.program.models
        if machine not in models:
            raise MachineError(f"there is no machine `{machine}` to spawn{did_you_mean(machine, models)}")
        declared = {each.name: each.type for each in models[machine].declared("var")}
        for each in variables:
            if each.name not in declared:
                hint = did_you_mean(each.name, declared)
                raise MachineError(f"`{machine}` has no `var` named `{each.name}`{hint}")
            if not declared[each.name].accepts(each.type):
                raise MachineError(
                    f"`{each.name}` of `{machine}` must be {declared[each.name]}, not {each.type}"
                )
        given = {each.name: value for each, value in zip(variables, values, strict=True)}
        return actor.sim.spawn_from(actor, state, machine, given)

    return Function(
        "spawn", Role.ACTION, spawn, (Parameter("machine", STRING), *variables), ACTOR, placed=True
    )
