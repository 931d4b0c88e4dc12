"""Values as the rows of the debugger's list. A collection unfolds into a row for each item."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice

from cavort.base.messages import counted
from cavort.devtools.debugger.ui.view_state import ValueRow
from cavort.model.value_text import abbreviated, rounded
from cavort.model.values import FrozenDict, OrderedSet, Row

Place = tuple[str, ...]  # a variable's name, and the keys that lead to an item

# What the narrowest panel has room for, in characters.
_WIDTH = 20
# How many items show at first, and how many more after each click.
_FIRST, _MORE = 5, 100


def value_rows(place: Place, value: object, unfolded: Mapping[Place, int]) -> Iterator[ValueRow]:
    """`unfolded` tells how many items to show, where a click has chosen that."""
    name, depth = place[-1], len(place) - 1
    room = _WIDTH - len(name) - depth
    line = abbreviated(value, 4 * _WIDTH, rounded)
    if not isinstance(value, tuple | FrozenDict) or not value or len(line) <= room:
        yield ValueRow(name, line, depth)
        return
    count = unfolded.get(place, 0 if depth else _FIRST)
    summary = "a row" if isinstance(value, Row) else counted(len(value), "item")
    yield ValueRow(name, summary, depth, ("unfold", (place, 0 if count else _MORE)))
    for key, item in islice(_entries(value), count):
        yield from value_rows((*place, key), item, unfolded)
    if 0 < count < len(value):
        yield ValueRow("", f"+{len(value) - count:,} more", depth + 1, ("unfold", (place, count + _MORE)))


def _entries(value: tuple[object, ...] | FrozenDict) -> Iterator[tuple[str, object]]:
    if isinstance(value, tuple | OrderedSet):
        return ((str(index), each) for index, each in enumerate(value))
    return ((rounded(key), each) for key, each in value.items())
