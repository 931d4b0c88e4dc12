"""Walks over nested collections and their types."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cavort.model.types import Type
from cavort.model.values import FrozenDict, OrderedSet


def leaves(values: Iterable[object]) -> Iterator[object]:
    """The values, with each collection replaced by all that it holds, keys too."""
    waiting, seen = list(values)[::-1], set()
    while waiting:
        value = waiting.pop()
        if not isinstance(value, tuple | FrozenDict):
            yield value
        elif id(value) not in seen:  # one list may be in another many times over
            seen.add(id(value))
            is_keyed = isinstance(value, FrozenDict) and not isinstance(value, OrderedSet)
            waiting += [*value, *(value.values() if is_keyed else ())][::-1]  # type: ignore[union-attr]


def innermost(kind: Type) -> Type:
    """What a collection holds in the end, or the type itself."""
    return innermost(kind.item) if kind.item else kind


def with_actors(value: Any, find: Callable[[Any], object]) -> Any:
    """An actor or a collection of them, each replaced. One for which there is none drops out."""
    if isinstance(value, tuple | OrderedSet):
        members = [new for each in value if (new := with_actors(each, find)) is not None or each is None]
        return tuple(members) if isinstance(value, tuple) else OrderedSet.fromkeys(members)
    if isinstance(value, FrozenDict):
        return FrozenDict({key: with_actors(each, find) for key, each in value.items()})
    return None if value is None else find(value)
