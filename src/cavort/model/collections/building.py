"""Making collections: from literals and comprehensions, from ranges, and from each other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from cavort.model.collections.operation import (
    length_of_first,
    length_of_result,
    of_arguments,
    of_both,
    of_result,
    operation,
    whole,
)
from cavort.model.collections.steps import bounded, require_size, size_of
from cavort.model.limits import MAX_WORLD_STEPS
from cavort.model.maths import MachineError
from cavort.model.values import FrozenDict, OrderedSet

List = tuple[Any, ...]

# A slice of these is several times quicker to make than new floats are.
_COUNTING = tuple(map(float, range(4097)))


def require_key(key: object) -> None:
    if key != key:
        raise MachineError("nan equals nothing, so it cannot be in a set or be a key")


def make_list(items: Iterable[Any]) -> List:
    return bounded(tuple(items))


def make_set(items: Iterable[Any]) -> OrderedSet:
    return _with_sound_keys(OrderedSet.fromkeys(items))  # type: ignore[no-any-return]


def make_dict(keys_and_items: Sequence[Any]) -> FrozenDict:
    """From each key followed by its value."""
    pairs = zip(keys_and_items[::2], keys_and_items[1::2], strict=True)
    return _with_sound_keys(FrozenDict(pairs))  # type: ignore[no-any-return]


def _with_sound_keys(entries: Any) -> Any:
    if isinstance(next(iter(entries), None), float):
        for key in entries:
            require_key(key)
    return bounded(entries)


MAKERS: dict[str, Callable[[Sequence[Any]], Any]] = {"list": make_list, "set": make_set, "dict": make_dict}


class _View:
    """Items that are made as one loop asks for them. It may have more than a collection could."""

    __slots__ = ("_items", "_length")

    def __init__(self, length: int, items: Iterator[Any]) -> None:
        self._length, self._items = min(length, MAX_WORLD_STEPS), items

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return self._items


def _listed(view: _View | List) -> List:
    require_size(len(view))
    return tuple(view)


def _range_view(start: float, stop: float | None = None, step: float = 1.0) -> _View | List:
    what = "each value of `range`"
    first, end = (0, whole(start, what)) if stop is None else (whole(start, what), whole(stop, what))
    if not (stride := whole(step, what)):
        raise MachineError("the step of `range` cannot be 0")
    if 0 <= first < len(_COUNTING) and 0 <= end < len(_COUNTING):
        return _COUNTING[first:end:stride]
    return _View(max(0, -((first - end) // stride)), map(float, range(first, end, stride)))


@operation("range", length_of_result, view=_range_view)
def range_of(start: float, stop: float | None = None, step: float = 1.0) -> List:
    return _listed(_range_view(start, stop, step))


def _enumerate_view(items: Collection[Any], start: float = 0.0) -> _View:
    whole(start, "`start`")
    return _View(len(items), zip(count(start), items, strict=False))


@operation("enumerate", length_of_result, view=_enumerate_view)
def enumerated(items: Collection[Any], start: float = 0.0) -> List:
    return _listed(_enumerate_view(items, start))


def _zip_view(*sources: Collection[Any]) -> _View:
    return _View(min(map(len, sources)), zip(*sources, strict=False))


@operation("zip", length_of_result, view=_zip_view)
def zipped(*sources: Collection[Any]) -> List:
    return _listed(_zip_view(*sources))


@operation(".items", length_of_result, view=dict.items)
def items_of(entries: Mapping[Any, Any]) -> List:
    return tuple(entries.items())


@operation(".keys", length_of_result, view=dict.keys)
def keys_of(entries: Mapping[Any, Any]) -> List:
    return tuple(entries)


@operation(".values", length_of_result, view=dict.values)
def values_of(entries: Mapping[Any, Any]) -> List:
    return tuple(entries.values())


@operation("reversed", length_of_result, view=lambda items: _View(len(items), reversed(items)))
def backward(items: Sequence[Any]) -> List:
    return tuple(reversed(items))


@operation("list", length_of_first)
def as_list(items: Collection[Any]) -> List:
    return tuple(items)


@operation("set", of_both)
def as_set(items: Collection[Any]) -> OrderedSet:
    return make_set(items)


@operation("dict", of_both)
def as_dict(pairs: Collection[tuple[Any, Any]]) -> FrozenDict:
    return make_dict([each for pair in pairs for each in pair])


@operation("+", of_result)
def concatenated(left: List, right: List) -> List:
    return bounded(left + right)


@operation("*", of_result)
def repeated(items: List, times: float) -> List:
    copies = max(0, whole(times, "the number of copies")) if items else 0
    require_size(size_of(items) * copies)
    return items * copies


@operation("|", of_arguments)
def union(left: FrozenDict, right: FrozenDict) -> FrozenDict:
    return bounded((OrderedSet if isinstance(left, OrderedSet) else FrozenDict)(left | right))


@operation("&", of_arguments)
def intersection(left: OrderedSet, right: OrderedSet) -> OrderedSet:
    return make_set(each for each in left if each in right)


@operation("-", of_arguments)
def difference(left: OrderedSet, right: OrderedSet) -> OrderedSet:
    return make_set(each for each in left if each not in right)
