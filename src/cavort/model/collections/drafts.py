"""Collections that a block is changing.

Copying at every change would make a loop of changes quadratic. So the first change in a block puts a draft,
a private and mutable copy, in the variable, and later ones edit that. Whatever takes the value meanwhile gets
a frozen copy, and the block freezes the variable when it ends, also by a fault. Only a draft holds a draft.
"""

from __future__ import annotations

from typing import Any

from cavort.model.collections.steps import Meter
from cavort.model.values import FrozenDict, OrderedSet

# `frozen` is its last frozen copy, until it next changes. `size` is kept only for the outermost.
_MEMBERS = ("frozen", "size")


class ListDraft(list[Any]):
    __slots__ = _MEMBERS


class DictDraft(dict[Any, Any]):
    __slots__ = _MEMBERS


class SetDraft(dict[Any, Any]):
    __slots__ = _MEMBERS


DRAFTS = frozenset({ListDraft, DictDraft, SetDraft})


def draft_of(value: Any) -> Any:
    return (ListDraft if isinstance(value, tuple) else SetDraft if type(value) is OrderedSet else DictDraft)(
        value
    )


def frozen(value: Any, meter: Meter | None = None) -> Any:
    """Any value as others may see it. The meter pays for what has to be copied."""
    kind = type(value)
    if kind not in DRAFTS:
        return value
    if value.frozen is None:
        if meter:
            meter.spend(len(value))
        if kind is SetDraft:
            value.frozen = OrderedSet(value)
        elif kind is DictDraft:
            value.frozen = FrozenDict(zip(value, _frozen_parts(value.values(), meter), strict=True))
        else:
            value.frozen = tuple(_frozen_parts(value, meter))
    return value.frozen


def _frozen_parts(parts: Any, meter: Meter | None) -> Any:
    is_nested = isinstance(next(iter(parts), None), tuple | list | dict)
    return [frozen(each, meter) for each in parts] if is_nested else parts
