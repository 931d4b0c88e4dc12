"""The types of the language, and how its values look from outside.

Every number is a float while a machine runs. So arithmetic takes constant time whatever a machine
computes, and `3` and `3.0` can never give different checksums.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cavort.model.values import AnyText, FrozenDict, LocalizedText, OrderedSet, RoomBox, Row

Value = float | bool | str | LocalizedText | tuple[Any, ...] | FrozenDict | None

_LARGEST_EXACT_WHOLE = float(2**53)


@dataclass(frozen=True, slots=True)
class Type:
    name: str
    machine: str = ""  # for an actor: which machine, if that is known
    item: Type | None = None  # for a list or set, its members; for a dict, its values
    key: Type | None = None  # for a dict
    table: str = ""  # for a row: which data table, if that is known
    parts: tuple[Type, ...] = ()  # for an item of `zip`, `enumerate` or `items`, which a `for` unpacks

    def __str__(self) -> str:
        if self.name == "actor":
            return f"an actor of `{self.machine}`" if self.machine else "an actor"
        if self.name == "row":
            return f"a row of `data.{self.table}`" if self.table else "a row"
        if self.item:
            return f"a `{self.written}`"
        return _DESCRIBED.get(self.name, f"a {self.name}")

    @property
    def written(self) -> str:
        """As a declaration spells it."""
        if self.item:
            return f"{self.name}[{', '.join(each.written for each in (self.key, self.item) if each)}]"
        return self.machine or (self.table and f"data.{self.table}") or _WRITTEN.get(self.name, self.name)

    def holds(self, kind: Type) -> bool:
        """Whether a value of that kind is this, or anywhere inside it."""
        inner = (self.key, self.item, *self.parts)
        return self.name == kind.name or any(each.holds(kind) for each in inner if each)

    def accepts(self, other: Type) -> bool:
        if self.name != other.name:
            return UNKNOWN in (self, other) or (self, other) in _WIDENINGS
        if self.table and other.table:
            return self.table == other.table
        parts = (self.key, other.key), (self.item, other.item)
        return all(mine.accepts(theirs) for mine, theirs in parts if mine and theirs)


NUMBER = Type("number")
BOOLEAN = Type("boolean")
STRING = Type("string")
TEXT = Type("text")
ACTOR = Type("actor")
ID = Type("id")  # of what may be a number, a string or text, as a menu's `cursor` may
ROOM_BOX = Type("room's box")
ROOM_BOX_FIELDS = {**dict.fromkeys(("x", "y", "width", "height", "depth"), NUMBER), "world": STRING}
# The type of a mistake. It fits everywhere, so that one mistake gives one message.
UNKNOWN = Type("unknown")
_WIDENINGS = (TEXT, STRING), (ID, STRING), (ID, NUMBER), (ID, TEXT)
_DESCRIBED = {"boolean": "true or false", "text": "translated text", "id": "an id (a string, number or text)"}
_WRITTEN = {"number": "float", "boolean": "bool", "string": "str", "unknown": "..."}


def list_of(item: Type) -> Type:
    return Type("list", item=item)


def set_of(item: Type) -> Type:
    return Type("set", item=item)


def dict_of(key: Type, item: Type) -> Type:
    return Type("dict", item=item, key=key)


def type_of(value: object) -> Type:
    """What an empty collection would hold is `UNKNOWN`, so test the result with `accepts`."""
    if isinstance(value, bool):
        return BOOLEAN
    if isinstance(value, int | float):
        return NUMBER
    if isinstance(value, str):
        return STRING
    match value:
        case tuple():
            return list_of(_type_of_all(value))
        case OrderedSet():
            return set_of(_type_of_all(value))
        case RoomBox():
            return ROOM_BOX
        case Row():
            return Type("row", table=value.table)
        case FrozenDict():
            return dict_of(_type_of_all(value), _type_of_all(value.values()))
        case LocalizedText():
            return TEXT
    return ACTOR


def _type_of_all(members: Iterable[object]) -> Type:
    kind = UNKNOWN
    for member in members:
        kind = merged(kind, type_of(member))
    return kind


def merged(known: Type, more: Type) -> Type:
    """The type for values of both. An empty collection tells less than its neighbours may."""
    if known.item and more.item:
        key = known.key and more.key and merged(known.key, more.key)
        return Type(known.name, item=merged(known.item, more.item), key=key)
    if known.name == more.name == ACTOR.name and known != more:
        return ACTOR
    return more if known == UNKNOWN or (more, known) in _WIDENINGS else known


def plain(value: object) -> object:
    """A value as Python programs and traces get it: whole numbers as `int`."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT_WHOLE:
        return int(value)
    return value


def spell(value: object) -> str:
    """A value as the language writes it, a string without its quotes."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if not isinstance(value, tuple | dict):
        return str(plain(value))
    if isinstance(value, Row) and not value:
        return "none"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spell_item, value))}]"
    if isinstance(value, OrderedSet):
        return f"{{{', '.join(map(_spell_item, value))}}}" if value else "set()"
    return f"{{{', '.join(f'{_spell_item(key)}: {_spell_item(each)}' for key, each in value.items())}}}"


def _spell_item(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else spell(value)


def as_text(value: object) -> AnyText:
    """Any value, as it is to be shown."""
    return value if isinstance(value, LocalizedText) else spell(value)


def clamp01(number: float) -> float:
    """Within 0 and 1. What is not a number gives 0."""
    return min(number, 1.0) if number > 0.0 else 0.0
