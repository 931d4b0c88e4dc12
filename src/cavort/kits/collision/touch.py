"""`touch` events between actors whose boxes overlap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter

from cavort.assets.level import Point
from cavort.kits.collision.body import Box, BoxActor, Boxed, box_of
from cavort.kits.collision.segments import sweeps
from cavort.kits.collision.shapes import bounds
from cavort.kits.collision.spatial_hash import LevelGrid, SpatialHash
from cavort.model.declarations import Tag
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitContext

# Up to this many on one side are quicker to compare with all than to index.
_FEW = 6
# Boxes that overlap by less only lie against each other.
_SLACK = 0.005
_sort_of = attrgetter("machine", "v_tags", "v_touches")


@lru_cache(maxsize=1024)
def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\s,]+", text))


def has_tag(actor: Actor, other: Actor | None, tag: Tag) -> bool:
    """Whether `other` has this word among its `tags`, or is of a machine so named."""
    return other is not None and (tag in other.lineage or tag in words(getattr(other, "o_tags", "")))


def asks_for(body: BoxActor, other: BoxActor) -> bool:
    wanted = words(body.v_touches)
    return not wanted or not wanted.isdisjoint((*words(other.v_tags), *other.lineage))


def touching(context: KitContext, bodies: Sequence[Boxed]) -> Iterator[tuple[Boxed, Boxed]]:
    """Each body that listens, with each that it asks for and overlaps or has passed right through."""
    listeners: dict[frozenset[str], list[Boxed]] = {}
    sorts: list[tuple[frozenset[str], list[Boxed]]] = []
    for (machine, tags, touches), run in groupby(bodies, _sort_of):
        members = list(run)
        sorts.append((words(tags).union(members[0].lineage), members))
        if "touch" in machine.handled_events:
            listeners.setdefault(words(touches), []).extend(members)
    starts = _starts(context, context.now)
    for wanted, asking in listeners.items():
        offered = list(chain.from_iterable(members for tags, members in sorts if not wanted or tags & wanted))
        yield from _overlapping(asking, offered)
        if starts:
            yield from _passing(asking, offered, starts)


def note_fast_bodies(context: KitContext, bodies: Iterable[BoxActor]) -> None:
    """Before they move. Only a step longer than its box can take a body past another within a tick."""
    if fast := [e for e in bodies if abs(e.v_vx) > e.v_width or abs(e.v_vy) > e.v_height]:
        _starts(context, context.now + 1.0).update((each, (each.v_x, each.v_y)) for each in fast)


def _starts(context: KitContext, end: float) -> dict[BoxActor, Point]:
    """Where the fast bodies began the tick that ends at this time."""
    if context.cache.get(_starts, (None,))[0] != end:
        context.cache[_starts] = end, {}
    starts: dict[BoxActor, Point] = context.cache[_starts][1]
    return starts


def _passing(
    these: list[Boxed], those: list[Boxed], starts: Mapping[BoxActor, Point]
) -> Iterator[tuple[Boxed, Boxed]]:
    """Pairs with a fast body, of which one has gone in at a side of the other and out at the far one."""

    def start(body: Boxed) -> Point:
        return starts.get(body) or (body.v_x - body.v_vx, body.v_y - body.v_vy)

    def swept(body: Boxed) -> Box:
        (left, top, right, bottom), half = bounds([start(body), (body.v_x, body.v_y)]), body.v_width / 2
        return left - half, top - body.v_height, right + half, bottom

    def passed(body: Boxed, other: Boxed) -> bool:
        across, down = (body.v_width + other.v_width) / 2, (body.v_height + other.v_height) / 2
        lift = (body.v_height - other.v_height) / 2  # from between their feet to between their middles
        own, its = start(body), start(other)
        first, last = (
            (own[0] - its[0], own[1] - its[1] - lift),
            (body.v_x - other.v_x, body.v_y - other.v_y - lift),
        )
        axes = zip(first, last, (across - _SLACK, down - _SLACK), strict=True)
        crossed = any(min(a, b) <= -half and half <= max(a, b) for a, b, half in axes)
        return crossed and sweeps(first, last, across, down, (0.0, 0.0), (0.0, 0.0))

    grid: LevelGrid[Boxed] = LevelGrid()
    for other in those if any(each in starts for each in these) else filter(starts.__contains__, those):
        grid.add(other, *swept(other))
    for body in these if grid.cells else ():
        near = (each for each in grid.near(*swept(body)) if body in starts or each in starts)
        yield from ((body, other) for other in near if other is not body and passed(body, other))


def _overlapping(these: list[Boxed], those: list[Boxed]) -> Iterator[tuple[Boxed, Boxed]]:
    """Each pair once, as (one of these, one of those)."""
    few, many = sorted((these, those), key=len)
    if len(few) <= _FEW:
        pairs = ((one, other) for one in few for other in _meeting(one, many))
    else:
        grid: SpatialHash[Boxed] = SpatialHash()
        for one in few:
            grid.add(one, *box_of(one))
        pairs = ((one, other) for other in many for one in _meeting(other, grid.near(*box_of(other))))
    return pairs if few is these else ((other, one) for one, other in pairs)


def _meeting(body: Boxed, others: Iterable[Boxed]) -> list[Boxed]:
    x, width, top, bottom = body.v_x, body.v_width, body.v_y - body.v_height, body.v_y
    top, bottom = top + _SLACK, bottom - _SLACK
    return [
        other
        for other in others
        if top < other.v_y and other.v_y - other.v_height < bottom
        if abs(other.v_x - x) * 2.0 < other.v_width + width - 2.0 * _SLACK and other is not body
    ]
