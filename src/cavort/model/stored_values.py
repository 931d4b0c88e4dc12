"""Values as saves hold them: JSON that is read by the variable's declared type."""

from __future__ import annotations

import json
import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from cavort.model.collections.steps import size_of
from cavort.model.declarations import Variable
from cavort.model.limits import MAX_COLLECTION_SIZE, MAX_SLOT_NUMBER, MAX_STORED_BYTES, MAX_TEXT_LENGTH
from cavort.model.maths import MachineError
from cavort.model.types import BOOLEAN, NUMBER, STRING, Type, plain, spell
from cavort.model.values import FrozenDict, OrderedSet

# From `entry_name` to JSON. As text, a value of an unknown variable is held like any other.
Entries = Mapping[str, str]

NOT_FINITE = ("inf", "-inf", "nan")


@dataclass(frozen=True, slots=True)
class Slot:
    """One saved game. It never changes."""

    values: Entries = field(default_factory=dict)
    kept: Mapping[str, Entries] = field(default_factory=dict)  # by the key of a level's object
    removed: Mapping[str, None] = field(default_factory=dict)  # such keys, in order

    def value(self, variable: Variable) -> object:
        """The declared value, if the slot has none that fits."""
        value = read_entry(self.values, variable)
        return variable.default if value is None else value

    def size(self) -> int:
        parts = [self.values, *self.kept.values()]
        entries = sum(len(name) + len(text) for part in parts for name, text in part.items())
        return entries + sum(map(len, self.kept)) + sum(map(len, self.removed))

    def to_json(self) -> dict[str, Any]:
        kept = {key: _loaded(entries) for key, entries in self.kept.items()}
        return {"values": _loaded(self.values), "kept": kept, "removed": list(self.removed)}

    @classmethod
    def from_json(cls, data: object) -> Slot:
        """Raises `ValueError` with the cause."""
        if not isinstance(data, dict):
            raise ValueError("it is not an object")
        if unknown := sorted(data.keys() - {"values", "kept", "removed"}):
            raise ValueError(f"it has `{unknown[0]}`, beside `values`, `kept` and `removed`")
        values, kept, removed = data.get("values", {}), data.get("kept", {}), data.get("removed", [])
        if not isinstance(values, dict):
            raise ValueError("`values` is not an object")
        if not (isinstance(kept, dict) and all(isinstance(each, dict) for each in kept.values())):
            raise ValueError("`kept` is not an object of objects")
        if not (isinstance(removed, list) and all(isinstance(each, str) for each in removed)):
            raise ValueError("`removed` is not an array of strings")
        return cls(_dumped(values), {k: _dumped(each) for k, each in kept.items()}, dict.fromkeys(removed))


def _loaded(entries: Entries) -> dict[str, Any]:
    return {name: json.loads(text) for name, text in entries.items()}


def _dumped(data: Mapping[str, Any]) -> Entries:
    return {name: json.dumps(each) for name, each in data.items()}


def with_slot(slots: Mapping[int, Slot], number: int, slot: Slot | None) -> Mapping[int, Slot]:
    """None empties it. They stay in order, so that a checksum does not tell which was saved first."""
    changed = {**slots, number: slot}
    return {key: each for key in sorted(changed) if (each := changed[key])}


def slot_number(number: float) -> int:
    if not (0 <= number <= MAX_SLOT_NUMBER and number == int(number)):
        raise MachineError(f"a slot is a whole number from 0 to {MAX_SLOT_NUMBER}, not {spell(number)}")
    return int(number)


def entry_name(variable: Variable) -> str:
    """It holds the type, so a variable whose type is changed leaves its old value as it is."""
    return f"{variable.name}: {variable.type.written}"


def read_entry(entries: Entries, variable: Variable) -> object:
    """None if there is no value that fits."""
    text = entries.get(entry_name(variable))
    return None if text is None else _parsed(text, variable.type)


@lru_cache(maxsize=256)  # a menu reads its slots on every tick
def _parsed(text: str, kind: Type) -> object:
    return from_json(json.loads(text), kind)


def entry_text(value: object, variable: Variable) -> str:
    return json.dumps(to_json(value, variable))


def to_json(value: object, variable: Variable) -> Any:
    """Lists and sets are arrays. A dict is an array of pairs, which keeps its order and its keys' type."""
    room = MAX_STORED_BYTES

    def convert(part: object) -> Any:
        nonlocal room
        room -= 4 + (len(part) if isinstance(part, str) else 0)
        if room < 0:
            raise MachineError(f"`{variable.name}` is past the limit of {MAX_STORED_BYTES:,} bytes in a save")
        if isinstance(part, float):
            is_negative_zero = part == 0.0 and math.copysign(1.0, part) < 0.0
            return part if is_negative_zero else plain(part) if math.isfinite(part) else str(part)
        if isinstance(part, tuple | OrderedSet):
            return [convert(each) for each in part]
        if isinstance(part, FrozenDict):
            return [[convert(key), convert(each)] for key, each in part.items()]
        return part

    return convert(value)


def from_json(data: object, kind: Type) -> object:
    """The value as a machine holds it. None if it does not fit the type, or is past a limit."""
    try:
        value = _converted(data, kind)
    except ValueError:
        return None
    return value if size_of(value) <= MAX_COLLECTION_SIZE else None


def _converted(data: object, kind: Type) -> object:
    if kind == BOOLEAN and isinstance(data, bool):
        return data
    if kind == NUMBER and isinstance(data, int | float) and not isinstance(data, bool):
        if abs(data) <= sys.float_info.max:
            return float(data)
    elif kind == NUMBER and isinstance(data, str) and data in NOT_FINITE:
        return float(data)
    elif kind == STRING and isinstance(data, str):
        if len(data) <= MAX_TEXT_LENGTH and not re.search("[\ud800-\udfff]", data):
            return unicodedata.normalize("NFC", data)
    elif kind.item and isinstance(data, list):
        if kind.key:
            return FrozenDict((_converted(k, kind.key), _converted(v, kind.item)) for k, v in _pairs(data))
        members = tuple(_converted(each, kind.item) for each in data)
        return OrderedSet(dict.fromkeys(members)) if kind.name == "set" else members
    raise ValueError


def _pairs(data: list[Any]) -> Iterable[list[Any]]:
    if not all(isinstance(each, list) and len(each) == 2 for each in data):
        raise ValueError
    return data
