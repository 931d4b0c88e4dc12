"""Sets as Python gets and gives them, in an order that is the same in every process."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Set
from numbers import Real
from typing import Any, Self


class StableSet(set[Any]):
    """A machine's set as Python gets it. Unlike a plain set, it keeps its members' order."""

    def __init__(self, members: Iterable[Any] = ()) -> None:
        self._order = dict.fromkeys(members)
        super().__init__(self._order)

    def __iter__(self) -> Iterator[Any]:
        yield from [each for each in self._order if each in self]
        yield from sorted(self.difference(self._order), key=_rank)

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def add(self, member: Any) -> None:
        if member not in self:
            self._order.pop(member, None)
            self._order[member] = None
        super().add(member)

    def update(self, *others: Iterable[Any]) -> None:
        for other in others:
            for member in in_stable_order(other):
                self.add(member)

    def pop(self) -> Any:
        self.remove(last := [*self][-1] if self else None)
        return last

    def copy(self) -> Self:
        return type(self)(self)

    def __or__(self, other: Set[Any]) -> Self:
        return type(self)([*self, *in_stable_order(other)])

    def __and__(self, other: Set[Any]) -> Self:
        return type(self)(each for each in self if each in other)

    def __sub__(self, other: Set[Any]) -> Self:
        return type(self)(each for each in self if each not in other)


def in_stable_order(members: Iterable[Any]) -> Iterable[Any]:
    is_unordered = isinstance(members, set | frozenset) and not isinstance(members, StableSet)
    return sorted(members, key=_rank) if is_unordered else members


def _rank(member: Any) -> tuple[int, Any]:
    """Sorts anything, and alike in every process."""
    if isinstance(member, Real):
        return 0, member
    if isinstance(member, str):
        return 1, member
    if is_actor(member):
        return 2, member.id or math.inf
    if isinstance(member, tuple | frozenset | dict):
        return 3, [*map(_rank, member.items() if isinstance(member, dict) else in_stable_order(member))]
    return 4, repr(member)


def is_actor(value: object) -> bool:
    """The class is defined above this package."""
    return hasattr(type(value), "lineage")
