"""Save slots between the world and the save file."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import replace

from cavort.model.declarations import Variable
from cavort.model.limits import MAX_SLOT_NUMBER
from cavort.model.stored_values import Slot, entry_name, from_json, read_entry
from cavort.session.saves.save_file import Document, key_of, stored

_NUMBERS = {str(number): number for number in range(MAX_SLOT_NUMBER + 1)}
# What a player had before the game had slots becomes this one.
_FIRST = 1


def stored_slots(document: Document, warn: Callable[[str, str], object]) -> dict[int, Slot]:
    """The latest saved comes last. One that is damaged counts as empty, and stays in the file."""
    slots = {}
    for name, data in document.get("slots", {}).items():
        try:
            if name in _NUMBERS:
                slots[_NUMBERS[name]] = Slot.from_json(data)
        except ValueError as error:
            warn(name, f"slot {name} is damaged ({error}), so it counts as empty; it stays in the file")
    return slots


def with_moved_values(
    slots: Mapping[int, Slot], document: Document, game: Mapping[str, Variable]
) -> dict[int, Slot]:
    """A `saved var` that has become a `slot var` gives its value to each slot that is older than that."""
    moved = {
        entry_name(variable): json.dumps(data)
        for variable in game.values()
        if variable.slot and from_json(data := stored(document, key_of(variable)), variable.type) is not None
    }
    if moved and "slots" not in document:
        slots = {_FIRST: Slot()}
    return {n: replace(each, values={**moved, **each.values}) for n, each in sorted(slots.items())}


def latest_value(slots: Mapping[int, Slot], variable: Variable) -> object:
    """For a `slot var` that has become a `saved var`. None if no slot has it."""
    values = (read_entry(each.values, variable) for each in reversed(list(slots.values())))
    return next((each for each in values if each is not None), None)
