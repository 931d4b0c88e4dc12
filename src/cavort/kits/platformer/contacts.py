"""`touch` events between actors whose boxes overlap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from cavort.kits.grid import Grid
from cavort.kits.platformer.body import Body, box_of
from cavort.machine.vocabulary import Tag
from cavort.world.actor import Actor
from cavort.world.simulation import Simulation

# Up to this many on one side are quicker to compare with all than to index.
_FEW = 6
# How deep the feet may be in another's head and still count as on top: one tick of a fast fall.
_STOMP_DEPTH = 6.0
_sort_of = attrgetter("machine", "v_tags", "v_touches")


@lru_cache(maxsize=1024)
def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\s,]+", text))


def has_tag(actor: Actor, other: Actor | None, tag: Tag) -> bool:
    """Whether `other` has this word among its `tags`, or is of a machine so named."""
    return other is not None and (tag in other.lineage or tag in words(getattr(other, "o_tags", "")))


def report(sim: Simulation, bodies: list[Body]) -> None:
    for body, other in touching(bodies):
        side = "bottom" if _is_on_top(body, other) else "top" if _is_on_top(other, body) else "side"
        sim.mail.send(other, body, "touch", {"other": other, "side": side})


def asks_for(body: Body, other: Body) -> bool:
    wanted = words(body.v_touches)
    return not wanted or not wanted.isdisjoint((*words(other.v_tags), *other.lineage))


def touching(bodies: Sequence[Body]) -> Iterator[tuple[Body, Body]]:
    """Each body that listens, with each that it asks for and overlaps."""
    listeners: dict[frozenset[str], list[Body]] = {}
    sorts: list[tuple[frozenset[str], list[Body]]] = []
    for (machine, tags, touches), run in groupby(bodies, _sort_of):
        members = list(run)
        sorts.append((words(tags).union(machine.model.lineage), members))
        if "touch" in machine.code.handlers:
            listeners.setdefault(words(touches), []).extend(members)
    for wanted, asking in listeners.items():
        offered = [body for tags, members in sorts if not wanted or tags & wanted for body in members]
        yield from _overlapping(asking, offered)


def _overlapping(these: list[Body], those: list[Body]) -> Iterator[tuple[Body, Body]]:
    """Each pair once, as (one of these, one of those)."""
    few, many = sorted((these, those), key=len)
    if len(few) <= _FEW:
        pairs = ((one, other) for one in few for other in _meeting(one, many))
    else:
        grid: Grid[Body] = Grid()
        for one in few:
            grid.add(one, *box_of(one))
        pairs = ((one, other) for other in many for one in _meeting(other, grid.near(*box_of(other))))
    return pairs if few is these else ((other, one) for one, other in pairs)


def _meeting(body: Body, others: Iterable[Body]) -> list[Body]:
    x, width, top, bottom = body.v_x, body.v_width, body.v_y - body.v_height, body.v_y
    return [
        other
        for other in others
        if abs(other.v_x - x) * 2.0 < other.v_width + width - 0.01
        if top + 0.005 < other.v_y and other.v_y - other.v_height < bottom - 0.005 and other is not body
    ]


def _is_on_top(upper: Body, lower: Body) -> bool:
    """By where it was or where it is, so that neither a fast fall nor the bounce after it reads as a side."""
    depth = min(upper.last_y - lower.last_y, upper.v_y - lower.v_y) + lower.v_height
    return depth <= min(_STOMP_DEPTH, lower.v_height / 2)
