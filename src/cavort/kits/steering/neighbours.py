"""Who is near. Others are where the last tick left them, so the order of actors does not matter."""

from __future__ import annotations

from collections.abc import Iterator
from math import frexp, inf, ldexp, sqrt
from typing import Any

from cavort.model.declarations import Tag
from cavort.model.maths import MachineError
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

FAR = 1e9  # the distance to nobody, and the longest range
# So few are quicker to go through than to look up.
_FEW = 12

Entry = tuple[float, float, Actor]
Cells = dict[tuple[float, float], list[Entry]]


def position_of(other: Any) -> tuple[float, float]:
    x, y = getattr(other, "o_x", None), getattr(other, "o_y", None)
    if type(x) is not float or type(y) is not float:
        raise MachineError(f"`{other.machine.name}` is nowhere: it has no numbers `x` and `y`")
    return x, y


def present(context: KitContext, room: Scene) -> Iterator[Any]:
    return (each for each in context.present(Actor) if each.scene.room is room)


def memo(context: KitContext) -> dict[object, Any]:
    """For what holds as long as actors see the same of each other."""
    revision, kept = context.cache.get(memo, (None, {}))
    if revision != context.revision:
        context.cache[memo] = context.revision, (kept := {})
    values: dict[object, Any] = kept
    return values


def _tagged(context: KitContext, room: Scene, tag: str) -> list[Entry]:
    return [
        (x, y, each)
        for each in present(context, room)
        if tag in each.lineage or tag in str(getattr(each, "o_tags", "")).split()
        if type(x := getattr(each, "o_x", None)) is float and type(y := getattr(each, "o_y", None)) is float
    ]


def _candidates(actor: Any, tag: str, within: float) -> list[Entry]:
    kept, room = memo(actor.context), actor.scene.room
    if (everyone := kept.get((room, tag))) is None:
        everyone = kept[room, tag] = _tagged(actor.context, room, tag)
    if len(everyone) <= _FEW:
        return everyone
    # A power of two, so that a range which keeps changing still shares a few grids.
    size = ldexp(1.0, max(frexp(within)[1], -10))
    cells: Cells | None = kept.get((room, tag, size))
    if cells is None:
        cells = kept[room, tag, size] = {}
        for entry in everyone:
            cells.setdefault((entry[0] // size, entry[1] // size), []).append(entry)
    column, row = actor.v_x // size, actor.v_y // size
    keys = dict.fromkeys((column + across, row + down) for across in (-1, 0, 1) for down in (-1, 0, 1))
    return [entry for key in keys for entry in cells.get(key, ())]


def around(actor: Any, tag: str, within: float) -> list[tuple[float, int, Actor]]:
    """The square of each one's distance, its id, and itself."""
    if not within >= 0.0:
        return []
    x, y, within = actor.v_x, actor.v_y, min(within, FAR)
    return [
        (square, other.id, other)
        for ox, oy, other in _candidates(actor, tag, within)
        if (square := (ox - x) * (ox - x) + (oy - y) * (oy - y)) <= within * within and other is not actor
    ]


def nearest(actor: Actor, tag: Tag, within: float = FAR) -> Actor | None:
    """The nearest other actor that has this word among its `tags`, or is of a machine so named; else `none`.

    Of two equally near, the older.
    """
    return min(around(actor, tag, within), default=(inf, 0, None))[2]


def count_near(actor: Actor, tag: Tag, within: float) -> float:
    """How many such others are that near."""
    return float(len(around(actor, tag, within)))


def distance_to(actor: Any, other: Actor | None) -> float:
    """From `x`, `y` to the other's. It is a billion to `none`."""
    if other is None:
        return FAR
    x, y = position_of(other)
    return sqrt((x - actor.v_x) * (x - actor.v_x) + (y - actor.v_y) * (y - actor.v_y))
