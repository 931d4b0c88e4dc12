"""Changes to collections. `grid[y].append(v)` is the term `Assign(grid, Call(append, grid, v, y))`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from cavort.model.collections import reading
from cavort.model.collections.building import require_key
from cavort.model.collections.drafts import DRAFTS, SetDraft, draft_of, frozen
from cavort.model.collections.operation import Operation, parameters_of, quoted, whole
from cavort.model.collections.steps import Meter, Steps, require_size, size_of
from cavort.model.declarations import Role
from cavort.model.limits import ITEMS_SHIFTED_PER_STEP, MAX_COLLECTION_SIZE
from cavort.model.maths import MachineError
from cavort.model.types import UNKNOWN

# Changes a draft, pays for that, and tells by how much its size has grown.
Edit = Callable[..., int]


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Change(Operation):
    """Gives a changed copy of a collection. After its parameters come the indexes of the part to change."""

    edit: Edit


def apply(meter: Meter, edit: Edit, arguments: Sequence[Any], path: Sequence[Any], root: Any) -> Any:
    """The draft that a variable holds after a change, given the draft or value that it held."""
    if type(root) not in DRAFTS:
        meter.spend(size := size_of(root))
        root = draft_of(root)
        root.size = size
    root.frozen, part = None, root
    for key in path:
        place = reading.place_in(part, key) if isinstance(part, list) else key
        inner = part[place] if isinstance(part, list) else reading.item_for.call(part, key)
        if type(inner) not in DRAFTS:
            meter.spend(len(inner))
            inner = part[place] = draft_of(inner)
        inner.frozen, part = None, inner
    root.size += edit(meter, part, *arguments)
    if root.size > MAX_COLLECTION_SIZE:
        require_size(root.size)
    return root


def _change(name: str) -> Callable[[Edit], Change]:
    def declare(edit: Edit) -> Change:
        parameters = parameters_of(edit)[1:]
        own = len(parameters) - 1

        def call(root: object, *rest: object) -> Any:
            return frozen(apply(Meter(Steps()), edit, rest[:own], rest[own:], root))

        return Change(name, Role.PURE, call, parameters, UNKNOWN, edit=edit)

    return declare


def _weight(meter: Meter, value: object) -> int:
    """The size of what comes or goes, which takes as long to count."""
    if type(value) is float:
        return 0
    if size := size_of(value):
        meter.spend(size)
    return size


def _shift(meter: Meter, items: list[Any], place: int) -> None:
    after = min(-place, len(items)) if place < 0 else max(len(items) - place, 0)
    meter.spend(after // ITEMS_SHIFTED_PER_STEP)


@_change(".append")
def append(meter: Meter, items: list[Any], value: object) -> int:
    items.append(value)
    return 1 + _weight(meter, value)


@_change(".extend")
def extend(meter: Meter, items: list[Any], values: Collection[Any]) -> int:
    items += (listed := tuple(values))
    return _weight(meter, listed)


@_change(".insert")
def insert(meter: Meter, items: list[Any], index: float, value: object) -> int:
    place = max(-len(items), min(whole(index, "an index"), len(items)))
    _shift(meter, items, place)
    items.insert(place, value)
    return 1 + _weight(meter, value)


@_change("[]=")
def set_at(meter: Meter, items: list[Any], index: float, value: object) -> int:
    place = reading.place_in(items, index)
    old, items[place] = items[place], value
    return _weight(meter, value) - _weight(meter, old)


@_change("[]=")
def set_for(meter: Meter, entries: dict[Any, Any], key: object, value: object) -> int:
    require_key(key)
    grown = -_weight(meter, entries[key]) if key in entries else 1 + _weight(meter, key)
    entries[key] = value
    return grown + _weight(meter, value)


@_change("del")
def delete_at(meter: Meter, items: list[Any], index: float) -> int:
    place = reading.place_in(items, index)
    _shift(meter, items, place)
    return -1 - _weight(meter, items.pop(place))


@_change("del")
def delete_for(meter: Meter, entries: dict[Any, Any], key: object) -> int:
    if key not in entries:
        raise reading.missing_key(entries, key, "test it first with `in`")
    return discard.edit(meter, entries, key)


@_change(".pop")
def pop_last(meter: Meter, items: Any) -> int:
    reading.item_to_pop.call(items)
    return -1 - _weight(meter, items.popitem()[0] if type(items) is SetDraft else items.pop())


@_change(".remove")
def remove_from_list(meter: Meter, items: list[Any], value: object) -> int:
    # A draft among the items would not equal its frozen twin.
    searched = frozen(items, meter) if isinstance(value, tuple | dict) else items
    items.frozen = None  # type: ignore[attr-defined]
    place = reading.place_of(searched, value)
    meter.spend(size_of(searched[:place]))
    return delete_at.edit(meter, items, float(place))


@_change(".add")
def add(meter: Meter, members: dict[Any, Any], value: object) -> int:
    require_key(value)
    weight, before = _weight(meter, value), len(members)
    members[value] = None
    return (len(members) - before) * (1 + weight)


@_change(".discard")
def discard(meter: Meter, entries: dict[Any, Any], value: object) -> int:
    weight = _weight(meter, value)
    return -1 - weight - _weight(meter, entries.pop(value)) if value in entries else 0


@_change(".remove")
def remove_from_set(meter: Meter, members: dict[Any, Any], value: object) -> int:
    if not (grown := discard.edit(meter, members, value)):
        raise MachineError(f"{quoted(value)} is not in the set; `discard` would let that pass")
    return grown


@_change(".update")
def update(meter: Meter, entries: dict[Any, Any], values: Any) -> int:
    meter.spend(len(values))
    grown = 0
    for each in values:
        is_set = type(entries) is SetDraft
        grown += (
            add.edit(meter, entries, each) if is_set else set_for.edit(meter, entries, each, values[each])
        )
    return grown
