"""Removed actors drop out of lists and sets, and become none as a dict's values."""

from __future__ import annotations

from typing import Any

from cavort.model.values import FrozenDict, OrderedSet, Row
from cavort.runtime.actor import GONE, Actor


class Sweep:
    """One pass over the world, in which a collection that many hold is gone through once."""

    def __init__(self) -> None:
        self._done: dict[int, tuple[object, object]] = {}  # the first keeps the id in use

    def __call__(self, value: Any) -> Any:
        """The value without removed actors. It is the same object if it held none."""
        if isinstance(value, Actor):
            return None if value.inactive & GONE else value
        if not isinstance(value, tuple | FrozenDict):
            return value
        if id(value) not in self._done:
            self._done[id(value)] = value, self._swept(value) if _is_of_actors(value) else value
        return self._done[id(value)][1]

    def _swept(self, value: Any) -> object:
        parts = _parts(value)
        swept = [self(each) for each in parts]
        if all(new is old for new, old in zip(swept, parts, strict=True)):
            return value
        if not isinstance(value, tuple | OrderedSet):
            return FrozenDict(zip(value, swept, strict=True))
        kept = (new for new, old in zip(swept, parts, strict=True) if new is not None or old is None)
        return tuple(kept) if isinstance(value, tuple) else OrderedSet.fromkeys(kept)


def _parts(value: Any) -> Any:
    return value if isinstance(value, tuple | OrderedSet) else value.values()


def _is_of_actors(value: Any) -> bool | None:
    """The first item that is no collection tells. None if there is no such item."""
    if isinstance(value, Row) or not isinstance(value, tuple | FrozenDict):
        return value is None or isinstance(value, Actor)
    return next((found for found in map(_is_of_actors, _parts(value)) if found is not None), None)
