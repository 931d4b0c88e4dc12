"""The values of the language that hold other values. A list is a plain tuple.

None is changed once a machine can see it. So assigning one costs nothing, and a snapshot stays shallow.
All can be hashed, and have a `repr` that is exact and the same in every process.
"""

from __future__ import annotations

from dataclasses import dataclass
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
    """One row of a data table, from the names of its columns to its cells."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Message:
    """One `tr(key, name=value, ...)`."""

    key: str
    arguments: tuple[tuple[str, float | bool | str | LocalizedText], ...] = ()


@dataclass(frozen=True, slots=True)
class LocalizedText:
    """A machine's `text`. It is put into a language only when painted, so no run depends on the language."""

    parts: tuple[str | Message, ...] = ()


# A value of the type `text`, and the annotation of a parameter that takes one. Text without a `tr` in it
# is always a plain string, so that equal texts are equal values.
AnyText = str | LocalizedText
