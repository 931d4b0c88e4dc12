"""The debug overlay: headings, and the ways that have been found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import radians
from typing import Any

from cavort.kits.collision.terrain import terrain_of
from cavort.kits.steering.body import Point, own_bounds
from cavort.kits.steering.platforms.graph import graph_of
from cavort.kits.steering.platforms.places import Place
from cavort.kits.steering.platforms.walkers import is_platformer
from cavort.model.portable_math import cos, sin
from cavort.runtime.draw_commands import Line, Shape

_HEADING, _WAY, _NO_WAY = (255, 255, 255, 255), (255, 200, 60, 255), (255, 90, 90, 255)


def debug_shapes(actors: Sequence[Any]) -> Iterator[Shape]:
    # Lines in the level's pixels would mean nothing over a 3D view.
    for actor in (each for each in actors if all(kit.name != "space" for kit in each.machine.model.kits)):
        x, y, across, _ = own_bounds(actor)
        angle, length = radians(actor.v_heading), across + 4.0
        yield Line(x, y, x + length * cos(angle), y + length * sin(angle), _HEADING)
        for start, end in pairwise(((x, y), *(actor.path.corners if actor.path and actor.stepped else ()))):
            yield Line(start[0], start[1], end[0], end[1], _WAY)
        if actor.plan and actor.steps and is_platformer(actor):
            color = _WAY if actor.plan.reaches else _NO_WAY
            for start, end in pairwise(_platform_path(actor)):
                yield Line(start[0], start[1] - 2.0, end[0], end[1] - 2.0, color)


def _platform_path(actor: Any) -> Iterator[Point]:
    """Of its feet."""
    graph, at = graph_of(terrain_of(actor.scene.room.level), *actor.plan.graph), (actor.v_x, actor.v_y)
    for link in actor.plan.links:
        if not (actor.flight and actor.flight.link == link):
            yield from _along(link.source, at, link.start)
        yield from graph.course(link) if link.xs else ()
        at = link.end
    yield from _along(actor.plan.last, at, actor.plan.last.nearest(*actor.goal.point))


def _along(place: Place, start: Point, end: Point) -> list[Point]:
    between = [each for each in place.points if min(start, end) < each < max(start, end)]
    return [start, *sorted(between, reverse=start > end), end]
