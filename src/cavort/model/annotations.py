"""Python's annotations as the language's types."""

from __future__ import annotations

import typing
from collections import abc
from typing import Any

from cavort.model.python_row import Row
from cavort.model.types import (
    ACTOR,
    BOOLEAN,
    ID,
    NUMBER,
    ROOM_BOX,
    STRING,
    TEXT,
    UNKNOWN,
    Type,
    dict_of,
    list_of,
    set_of,
)
from cavort.model.values import AnyId, AnyText, RoomBox

SIMPLE_TYPES: dict[object, Type] = {float: NUMBER, int: NUMBER, bool: BOOLEAN, str: STRING, object: UNKNOWN}
SIMPLE_TYPES |= {AnyText: TEXT, AnyId: ID, RoomBox: ROOM_BOX}
SIMPLE_TYPES[Row] = Type("row")
TYPE_NAMES = "float, int, bool, str, cavort.Actor, cavort.Row, or a list, set or dict of those"

_LISTS, _SETS, _DICTS = (list, abc.Sequence), (set, abc.Set), (dict, abc.Mapping)


def read_hint(hint: Any) -> tuple[Type, str]:
    """With what a string names, if it is `Annotated`. Raises `TypeError` if machines have no such type."""
    names = ""
    if typing.get_origin(hint) is typing.Annotated:
        hint, names = typing.get_args(hint)
    if hint in SIMPLE_TYPES:
        return SIMPLE_TYPES[hint], names
    if (origin := typing.get_origin(hint) or hint) in (*_LISTS, *_SETS, *_DICTS, tuple):
        return _collection(origin, typing.get_args(hint)), names
    choices = typing.get_args(hint) if origin in (typing.Union, type(int | None)) else [hint]
    if set(choices) == {Row, type(None)}:
        return SIMPLE_TYPES[Row], names
    # Actor is defined above this package, so it is known by name.
    if {getattr(each, "__name__", "") for each in choices} - {"NoneType"} == {"Actor"}:
        return ACTOR, names
    written = getattr(hint, "__name__", hint) if len(choices) == 1 else " | ".join(map(_name, choices))
    raise TypeError(f"machines have no type like `{written}`; use {TYPE_NAMES}")


def _name(hint: Any) -> str:
    return "None" if hint is type(None) else str(getattr(hint, "__name__", hint))


def _collection(origin: Any, inside: tuple[Any, ...]) -> Type:
    match inside:
        case [item] if origin in _LISTS:
            return list_of(read_hint(item)[0])
        case [item, more] if origin is tuple and more is ...:
            return list_of(read_hint(item)[0])
        case [item] if origin in _SETS:
            return set_of(read_hint(item)[0])
        case [key, item] if origin in _DICTS:
            if key not in (float, int, str):
                raise TypeError(f"the keys of a dict are float, int or str, not `{_name(key)}`")
            return dict_of(read_hint(key)[0], read_hint(item)[0])
    if origin is tuple:
        raise TypeError("machines have no type like `tuple`; use `list[float]` or the like")
    example = f"{origin.__name__}[{'str, ' if origin in _DICTS else ''}float]"
    raise TypeError(f"`{origin.__name__}` needs the type of what it holds, as in `{example}`")


def is_complete(kind: Type) -> bool:
    """Whether no part of it is left open, as by `object` or by an empty list."""
    return kind != UNKNOWN and all(is_complete(each) for each in (kind.key, kind.item) if each)
