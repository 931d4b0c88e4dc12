"""Values in a few words, for tools and messages. `types.spell` writes one out in full."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cavort.model.types import spell
from cavort.model.values import FrozenDict, OrderedSet, Row


def abbreviated(value: object, width: int = 60, simple: Callable[[Any], str] = spell) -> str:
    """As `spell` does, but a collection ends after about `width` characters: `[1, 2, +98 more]`."""
    if not isinstance(value, tuple | FrozenDict):
        return simple(value)
    if isinstance(value, OrderedSet | Row) and not value:
        return spell(value)
    parts: list[str] = []
    room = width - 2
    for each in value:
        part = _member(each, room, simple)
        if isinstance(value, FrozenDict) and not isinstance(value, OrderedSet):
            part = f"{each}=" if isinstance(value, Row) else f"{part}: "
            part += _member(value[each], room - len(part), simple)
        left = len(value) - len(parts)
        if parts and len(part) + (left > 1) * len(f", +{left - 1:,} more") > room:
            parts.append(f"+{left:,} more")
            break
        parts.append(part)
        room -= len(part) + 2
    start, end = "[]" if isinstance(value, tuple) else "()" if isinstance(value, Row) else "{}"
    return f"{start}{', '.join(parts)}{end}"


def first_difference(one: Any, other: Any, simple: Callable[[Any], str] = spell) -> str:
    """Words for where two collections of one type differ. Nothing if they are equal."""
    path = ""
    while isinstance(one, tuple | FrozenDict) and one != other:
        at = f" at {path}" * bool(path)
        if isinstance(one, tuple):
            key = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
            if key is None:
                return f"the lists{at} have {len(one):,} and {len(other):,} items"
        else:
            for side, mine, theirs in (("left", one, other), ("right", other, one)):
                for each in (each for each in mine if each not in theirs):
                    return f"only the {side} side{at} has {_member(each, 0, simple)}"
            key = next(each for each in one if one[each] != other[each])
        path += f"[{_member(key, 0, simple)}]"
        one, other = one[key], other[key]
    return (
        path
        and f"they first differ at {path}, with {_member(one, 0, simple)} and {_member(other, 0, simple)}"
    )


def rounded(value: object) -> str:
    """A number has at most two decimals."""
    return spell(round(value, 2) + 0.0 if isinstance(value, float) else value)


def _member(value: object, room: int, simple: Callable[[Any], str]) -> str:
    if not isinstance(value, str):
        return abbreviated(value, room, simple)
    text = value if len(value) <= (most := max(room, 24)) else f"{value[: most - 3]}..."
    return '"' + text.replace("\n", r"\n") + '"'
