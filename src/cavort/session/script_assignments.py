"""A script's `set` lines, bound to one game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cavort.base.diagnostics import LoadError, did_you_mean, load_error
from cavort.formats.input_script.parser import Assignment, Setting
from cavort.formats.input_script.slots import SlotSetting
from cavort.model.declarations import Variable
from cavort.model.python_values import from_python
from cavort.model.stored_values import Slot, entry_name, entry_text, with_slot
from cavort.model.types import ACTOR, Type, type_of
from cavort.runtime.library import Machine


@dataclass(frozen=True, slots=True)
class ScriptedAssignment:
    assignment: Assignment
    machines: tuple[Machine, ...]  # those that have all of the line's variables


def bind_assignment(
    assignment: Assignment, candidates: Sequence[Machine], game: Mapping[str, Variable]
) -> ScriptedAssignment:
    for setting in assignment.shared:
        _require_fit(setting, game, "game.", "the game")
    for each in assignment.slots:
        _require_slot_fit(each, game)
    machines, errors = [], []
    for machine in candidates:
        try:
            for setting in assignment.own:
                _require_fit(setting, machine.model.variables, "", f"`{machine.name}`")
            machines.append(machine)
        except LoadError as error:
            errors.append(error)
    if not machines:
        # The machine that comes nearest to understanding is the one that was meant.
        raise max(errors, key=_nearness)
    return ScriptedAssignment(assignment, tuple(machines))


def with_slots_set(
    slots: Mapping[int, Slot], assignment: Assignment, game: Mapping[str, Variable]
) -> Mapping[int, Slot]:
    """Setting a variable of an empty slot fills the slot."""
    for each in assignment.slots:
        slot = each.slot
        if each.name:
            slot, variable = slots.get(each.number, Slot()), game[each.name.text]
            slot = replace(
                slot, values={**slot.values, entry_name(variable): entry_text(each.value, variable)}
            )
        slots = with_slot(slots, each.number, slot)
    return slots


def _require_slot_fit(setting: SlotSetting, game: Mapping[str, Variable]) -> None:
    if name := setting.name:
        known = {key: each for key, each in game.items() if each.slot}
        if name.text not in known:
            message = f"the game has no `slot var {name.text}`{did_you_mean(name.text, known)}"
            raise load_error(name.span, "unknown-name", message)
        _require_fit(Setting(name, setting.value), known, f"slot({setting.number}).", "the game")


def _nearness(error: LoadError) -> tuple[int, bool, bool]:
    diagnostic = error.diagnostics[0]
    return diagnostic.span.column, diagnostic.code == "type", diagnostic.is_near_miss


def _require_fit(setting: Setting, variables: Mapping[str, Variable], prefix: str, owner: str) -> None:
    name, span = setting.name.text, setting.name.span
    variable = variables.get(name)
    if variable is None:
        hint = did_you_mean(name, (each.name for each in variables.values() if each.kind == "var"))
        raise load_error(span, "unknown-name", f"{owner} has no `var {name}`{hint}")
    if variable.kind != "var":
        message = f"`{prefix}{name}` is declared with `{variable.kind}`, and only a `var` can be set"
        raise load_error(span, "type", message)
    hint = ", so a script can only set it to `none`" if variable.type.name == ACTOR.name else ""
    require_type(setting, variable.type, prefix, hint)


def require_type(setting: Setting, kind: Type, prefix: str = "", hint: str = "") -> None:
    name, span, given = prefix + setting.name.text, setting.name.span, type_of(setting.value)
    if kind.item and kind.name == given.name:
        try:
            from_python(name, kind, setting.value, finite=False)
        except (TypeError, ValueError) as error:
            raise load_error(span, "type", str(error)) from None
    if not kind.accepts(given):
        if (kind.name, given.name) == ("set", "dict") and not setting.value:
            hint = "; an empty set is written `set()`"
        raise load_error(span, "type", f"`{name}` must be {kind}{hint}")
