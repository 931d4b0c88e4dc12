"""Looking into collections: indexes, searches, totals, order and random picks."""

from __future__ import annotations

import math
import operator
from bisect import bisect_right
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from itertools import accumulate, islice
from typing import Any

from cavort.base.diagnostics import did_you_mean
from cavort.base.messages import counted
from cavort.model import random
from cavort.model.collections.operation import (
    length_of_first,
    of_arguments,
    of_result,
    operation,
    quoted,
    whole,
)
from cavort.model.collections.steps import size_of
from cavort.model.maths import MachineError
from cavort.model.types import spell

List = tuple[Any, ...]


@operation("len", peeks=True)
def length(items: Collection[Any]) -> float:
    return float(len(items))


def place_in(items: Sequence[Any], index: float) -> int:
    """An index that must name an item. A negative one counts from the end."""
    if -len(items) <= (place := whole(index, "an index")) < len(items):
        return place
    what, unit = ("string", "character") if isinstance(items, str) else ("list", "item")
    extent = f"has {counted(len(items), unit)}" if items else "is empty"
    cure = f"; indexes start at 0, so the last is {len(items) - 1}" if place == len(items) > 0 else ""
    raise MachineError(f"there is no index {spell(index)}, since the {what} {extent}{cure}")


@operation("[]", peeks=True)
def item_at(items: Sequence[Any], index: float) -> Any:
    if index.is_integer():
        try:
            return items[int(index)]
        except IndexError:
            pass
    return items[place_in(items, index)]


def missing_key(entries: Mapping[Any, Any], key: object, cure: str) -> MachineError:
    hint = did_you_mean(key, list(islice(entries, 200))) if isinstance(key, str) and len(key) < 100 else ""
    return MachineError(f"the dict has no key {quoted(key)}{hint or f'; {cure}'}")


@operation("[]", peeks=True)
def item_for(entries: Mapping[Any, Any], key: object) -> Any:
    try:
        return entries[key]
    except KeyError:
        raise missing_key(entries, key, "test it first with `in`, or use `.get(key, default)`") from None


@operation(".get", peeks=True)
def item_or(entries: Mapping[Any, Any], key: object, default: object) -> Any:
    return entries.get(key, default)


@operation("[:]", of_result, peeks=True)
def sliced(items: Sequence[Any], start: float | None, stop: float | None, step: float | None) -> Any:
    if step == 0.0:
        raise MachineError("the step of a slice cannot be 0")
    part = items[slice(*(None if each is None else whole(each, "an index") for each in (start, stop, step)))]
    return part if isinstance(part, str) else tuple(part)


@operation(".pop", peeks=True)
def item_to_pop(items: Any, *index: float) -> Any:
    """What `pop` gives of a list or a set."""
    if not items:
        raise MachineError("there is nothing to `pop`, since it is empty")
    return items[place_in(items, *index)] if index else next(reversed(items))


@operation("in", of_arguments, peeks=True)
def list_holds(items: Sequence[Any], member: Any) -> bool:
    return member == member and member in items  # Python would find the very same nan


@operation("in", peeks=True)
def has_key(entries: Mapping[Any, Any], key: object) -> bool:
    return key in entries


@operation("in", lambda _, members, member: size_of(member), peeks=True)
def set_holds(members: Mapping[Any, Any], member: object) -> bool:
    """For members that are collections, and take a while to hash."""
    return member in members


def place_of(items: Sequence[Any], member: object) -> int:
    try:
        if member == member:
            return items.index(member)
    except ValueError:
        pass
    what = "string" if isinstance(items, str) else "list"
    raise MachineError(f"{quoted(member)} is not in the {what}; test it first with `in`")


@operation(".index", of_arguments, peeks=True)
def index_of(items: Sequence[Any], value: object) -> float:
    return float(place_of(items, value))


@operation(".count", of_arguments, peeks=True)
def count_of(items: Sequence[Any], value: object) -> float:
    return float(items.count(value)) if value == value else 0.0


@operation("==", lambda _, left, right: size_of(left) if len(left) == len(right) else 0)
def equal(left: object, right: object) -> bool:
    return left == right


@operation("sum", length_of_first)
def total(items: Collection[float], start: float = 0.0) -> float:
    # From left to right. Python's own `sum` has rounded differently since 3.12.
    return reduce(operator.add, items, start)


@operation("any", length_of_first)
def any_holds(items: Collection[Any]) -> bool:
    return any(items)


@operation("all", length_of_first)
def all_hold(items: Collection[Any]) -> bool:
    return all(items)


def _keys(what: str, items: List, by: List | None) -> List:
    if by is not None and len(by) != len(items):
        raise MachineError(f"`by` needs one key for each item, but has {len(by):,} for {len(items):,}")
    keys = items if by is None else by
    if _holds_nan(keys):
        raise MachineError(f"nan is neither above nor below any number, so `{what}` cannot place it")
    return keys


def _holds_nan(keys: List) -> bool:
    if keys and isinstance(keys[0], tuple):
        return any(map(_holds_nan, keys))
    return any(map(operator.ne, keys, keys))


@operation("sorted", of_arguments)
def in_order(items: Collection[Any], by: List | None = None, reverse: bool = False) -> List:
    listed = tuple(items)
    places = sorted(range(len(listed)), key=_keys("sorted", listed, by).__getitem__, reverse=reverse)
    return tuple(map(listed.__getitem__, places))


def _extreme(choose: Callable[..., int], items: Collection[Any], by: List | None, default: List) -> Any:
    listed, what = tuple(items), choose.__name__
    keys = _keys(what, listed, by)
    if listed:
        return listed[choose(range(len(listed)), key=keys.__getitem__)]
    if default:
        return default[0]
    raise MachineError(f"an empty collection has no `{what}`; test it first, or give `default=`")


@operation("min", of_arguments)
def smallest(items: Collection[Any], by: List | None = None, *default: object) -> Any:
    return _extreme(min, items, by, default)


@operation("max", of_arguments)
def largest(items: Collection[Any], by: List | None = None, *default: object) -> Any:
    return _extreme(max, items, by, default)


def _cost_of_pick(_: object, items: Collection[Any], roll: float, weights: List | None) -> int:
    return len(items) if weights or isinstance(items, dict) else 0


@operation("pick", _cost_of_pick, peeks=True)
def pick(items: Any, roll: float, weights: List | None = None) -> Any:
    if weights is not None and len(weights) != len(items):
        raise MachineError(
            f"`pick` needs one weight for each item, but has {len(weights):,} for {len(items):,}"
        )
    if not items:
        raise MachineError("there is nothing to `pick` from, since it is empty")
    place = int(roll * len(items)) if weights is None else _weighted_place(weights, roll)
    return next(islice(items, place, None)) if isinstance(items, dict) else items[place]


def _weighted_place(weights: List, roll: float) -> int:
    if bad := [each for each in weights if not each >= 0.0]:
        raise MachineError(f"a weight must be 0 or more, not {spell(bad[0])}")
    totals = list(accumulate(weights))
    if not 0.0 < totals[-1] < math.inf:
        raise MachineError(f"the weights must add up to a finite number above 0, not {spell(totals[-1])}")
    # The product may round up to the total, and an item without weight must not get that roll.
    return min(bisect_right(totals, roll * totals[-1]), totals.index(totals[-1]))


@operation("shuffled", length_of_first)
def shuffled(items: Collection[Any], roll: float) -> List:
    listed, seed = list(items), int(roll / random.UNIT)
    for last in range(len(listed) - 1, 0, -1):
        other = random.in_turns(seed, last) % (last + 1)
        listed[last], listed[other] = listed[other], listed[last]
    return tuple(listed)


# Each takes a dict, and then a key.
LOOKUPS = (item_for, item_or, has_key)
