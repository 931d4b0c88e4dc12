"""A script's `set` lines, bound to one game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cavort.formats.script import Assignment, Setting
from cavort.machine.findings import LoadError, did_you_mean, refusal
from cavort.machine.values import ACTOR, type_of
from cavort.machine.vocabulary import Variable
from cavort.world.library import Machine


@dataclass(frozen=True, slots=True)
class Edit:
    assignment: Assignment
    machines: tuple[Machine, ...]  # those that have all of the line's variables


def bind_edit(assignment: Assignment, candidates: Sequence[Machine], game: Mapping[str, Variable]) -> Edit:
    for setting in assignment.shared:
        _require_fit(setting, game, "game.", "the game")
    machines, refusals = [], []
    for machine in candidates:
        try:
            for setting in assignment.own:
                _require_fit(setting, machine.model.variables, "", f"`{machine.name}`")
            machines.append(machine)
        except LoadError as error:
            refusals.append(error)
    if not machines:
        # The machine that comes nearest to understanding is the one that was meant.
        raise max(refusals, key=_nearness)
    return Edit(assignment, tuple(machines))


def _nearness(error: LoadError) -> tuple[int, bool, bool]:
    finding = error.findings[0]
    return finding.place.column, finding.code == "type", "did you mean" in finding.message


def _require_fit(setting: Setting, variables: Mapping[str, Variable], prefix: str, owner: str) -> None:
    name, place = setting.name.text, setting.name.place
    variable = variables.get(name)
    if variable is None:
        hint = did_you_mean(name, (each.name for each in variables.values() if each.kind == "var"))
        raise refusal(place, "unknown-name", f"{owner} has no `var {name}`{hint}")
    if variable.kind != "var":
        message = f"`{prefix}{name}` is declared with `{variable.kind}`, and only a `var` can be set"
        raise refusal(place, "type", message)
    if not variable.type.accepts(type_of(setting.value)):
        hint = ", so a script can only set it to `none`" if variable.type.name == ACTOR.name else ""
        raise refusal(place, "type", f"`{prefix}{name}` must be {variable.type}{hint}")
