"""The values of the language that hold other values. A list is a plain tuple.

None is changed once a machine can see it. So assigning one costs nothing, and a snapshot stays shallow.
All can be hashed, and have a `repr` that is exact and the same in every process.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any


class FrozenDict(dict[Any, Any]):
    """A machine's `dict`."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class OrderedSet(FrozenDict):
    """A machine's `set`. Its members are the keys, since a dict keeps their order. The values are None."""

    __slots__ = ()


class Row(FrozenDict):
    """One row of a data table, from the names of its columns to its cells. An empty one is `none`."""

    __slots__ = ("repeat", "table")

    def __init__(self, cells: Any = (), table: str = "", repeat: int = 0) -> None:
        """`repeat` counts the rows above it that have the same key."""
        super().__init__(cells)
        self.table, self.repeat = table, repeat


class RoomBox(Row):
    """What `room_box` gives. It is read as a row is, but is of no table."""

    __slots__ = ()


def equal_in_order(one: object, other: object) -> bool:
    """As `==`, but the order of a set or a dict counts too."""
    return one is other or (one == other and (not isinstance(one, tuple | dict) or repr(one) == repr(other)))


@dataclass(frozen=True, slots=True)
class Message:
    """One `tr(key, name=value, ...)`."""

    key: str
    arguments: tuple[tuple[str, float | bool | str | LocalizedText], ...] = ()


@dataclass(frozen=True, slots=True)
class LocalizedText:
    """A machine's `text`. It is put into a language only when painted, so no run depends on the language."""

    def __dir__(self) -> list[str]:
        return []  # a game's Python is promised nothing of its insides

    parts: tuple[str | Message, ...] = ()  # no string is empty, or follows another
    size: int = field(init=False, repr=False, compare=False)  # about as many characters as it takes to write
    depth: int = field(init=False, repr=False, compare=False)  # of `tr` within `tr`

    def __post_init__(self) -> None:
        size = depth = 0
        for part in self.parts:
            size += len(part) if isinstance(part, str) else len(part.key) + 1
            for name, value in () if isinstance(part, str) else part.arguments:
                if isinstance(value, LocalizedText):
                    size, depth = size + value.size, max(depth, value.depth)
                size += len(name) + (len(value) if isinstance(value, str) else 1)
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "depth", depth + 1)

    def __str__(self) -> str:
        """As a machine writes it."""
        return " + ".join(map(_written, self.parts))


def _written(value: Message | LocalizedText | str | float | bool) -> str:
    if isinstance(value, Message):
        values = (f"{name}={_written(each)}" for name, each in value.arguments)
        return f"tr({', '.join([_written(value.key), *values])})"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    return str(value).removesuffix(".0")


# A value of the type `text`, and the annotation of a parameter that takes one. Text without a `tr` in it
# is always a plain string, so that equal texts are equal values.
AnyText = str | LocalizedText
# The annotation of an id, such as a menu item's. A parameter that is left out is None.
AnyId = float | AnyText | None
