"""Contacts that Box2D misses: where neither body is dynamic, and where a sensor is crossed within a step."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import Any

from cavort.assets.level import Point
from cavort.kits.rigid.box2d_binding import Box2D, Fixture, Fixtures, Member, Triple, pose_of, transform
from cavort.kits.rigid.contacts import NO_NORMAL, Contacts, Touch, surfaces

Pair = tuple[Fixture, Fixture]

_EDGE, _POLYGON, _CIRCLE = Box2D.b2EdgeShape, Box2D.b2PolygonShape, Box2D.b2CircleShape
_COLLIDERS = {
    (_EDGE, _POLYGON): Box2D.b2CollideEdgeAndPolygon,
    (_EDGE, _CIRCLE): Box2D.b2CollideEdgeAndCircle,
    (_POLYGON, _POLYGON): Box2D.b2CollidePolygons,
    (_POLYGON, _CIRCLE): Box2D.b2CollidePolygonAndCircle,
    (_CIRCLE, _CIRCLE): Box2D.b2CollideCircles,
}


class Path:
    """A body's way through one step, as straight stretches at one speed. Times go from 0 to 1."""

    def __init__(self, poses: Sequence[Triple]) -> None:
        self.poses, self.end = poses, poses[-1]
        self.moves = any(each != self.end for each in poses)
        lengths = [0.0, *accumulate(math.dist(a[:2], b[:2]) + 1e-9 for a, b in pairwise(poses))]
        self.times = [each / lengths[-1] for each in lengths] if self.moves else [0.0, 1.0]

    def at(self, time: float) -> Triple:
        if not self.moves:
            return self.end
        n = min(bisect_right(self.times, time), len(self.times) - 1)
        share = (time - self.times[n - 1]) / (self.times[n] - self.times[n - 1])
        x, y, angle = (a + (b - a) * share for a, b in zip(self.poses[n - 1], self.poses[n], strict=True))
        return x, y, angle

    def sweep(self, start: float, end: float) -> Any:
        first, last = self.at(start), self.at(end)
        return Box2D.b2Sweep(c0=first[:2], a0=first[2], c=last[:2], a=last[2], localCenter=(0, 0), alpha0=0)


class Overlaps:
    """It only looks at the world, so it has no part in how bodies move."""

    def __init__(self, world: Any, fixtures: Fixtures, contacts: Contacts) -> None:
        self._world, self._fixtures, self._contacts = world, fixtures, contacts
        self.sensors: dict[Member, None] = {}
        self.kinematic: dict[Member, None] = {}
        self._touching: dict[Member, dict[frozenset[Fixture], Pair]] = {}  # each pair under both its bodies
        self._starts: dict[Member, list[Triple]] = {}
        self._paths: dict[Member, Path] = {}

    def add(self, member: Member) -> None:
        if member.settings.sensor:
            self.sensors[member] = None
        if member.settings.body == "kinematic":
            self.kinematic[member] = None

    def remove(self, member: Member) -> None:
        self.sensors.pop(member, None)
        self.kinematic.pop(member, None)
        self._part(member, keep=())
        self._touching.pop(member, None)

    def touching(self) -> list[Pair]:
        return list(dict.fromkeys(pair for pairs in self._touching.values() for pair in pairs.values()))

    def pressing(self, member: Member) -> Iterator[tuple[Member, Point]]:
        """What a solid body that is not dynamic touches of its like, each with the normal toward it."""
        pose = pose_of(member.body)
        for other in self._near(member, [pose]):
            for own in member.fixtures if not other.sensor else ():
                if normal := _normal(other, own, pose_of(other.member.body), pose):
                    yield other.member, normal

    def after_step(self, starts: dict[Member, list[Triple]], placed: Iterable[Member], tick: int) -> None:
        """`starts` are paths less their ends. `placed` were made or teleported just before the step."""
        self._starts = starts
        moved = (each for each in self.kinematic if each in self._starts and self._path(each).moves)
        for member in dict.fromkeys((*placed, *moved)):
            if not (member.dynamic or member.paused):
                self._follow(member, tick)
        # Box2D has paired each sensor with all that came near it, but will look only where they are now.
        contacts = (edge.contact for each in self.sensors for edge in each.body.contacts)
        pairs = dict.fromkeys(self._fixtures.of(each) for each in contacts if not each.touching)
        self._find_crossings(pair for pair in pairs if pair[0].member.listens or pair[1].member.listens)
        self._starts, self._paths = {}, {}

    def _path(self, member: Member) -> Path:
        if member not in self._paths:
            self._paths[member] = Path([*self._starts.get(member, ()), pose_of(member.body)])
        return self._paths[member]

    def _near(self, member: Member, poses: Sequence[Triple]) -> list[Fixture]:
        near, group = self._fixtures.near(self._world, member, poses), member.settings.group
        return [
            each for each in near if not (each.member.dynamic or 0.0 < group == each.member.settings.group)
        ]

    def _follow(self, member: Member, tick: int) -> None:
        path, known = self._path(member), self._touching.setdefault(member, {})
        near = (each for each in self._near(member, path.poses) if member.listens or each.member.listens)
        found, apart = set(), []
        for own, other in product(member.fixtures, near):
            key, poses = frozenset((own, other)), (path.end, self._path(other.member).end)
            if not (normal := _normal(own, other, *poses)):
                if key not in known:
                    apart.append((own, other))
                continue
            found.add(key)
            if key not in known:
                known[key] = self._touching.setdefault(other.member, {})[key] = own, other
                if self._contacts.begin(own, other) and not self._is_scenery(member, other.member, tick):
                    touch = self._first_touch(own, other) or Touch(own, other, normal, poses)
                    self._contacts.tell(touch)
        self._find_crossings(apart)
        self._part(member, keep=found)

    def _is_scenery(self, a: Member, b: Member, tick: int) -> bool:
        """Made in touch and at rest, as a gate on its floor is, they have not begun to touch."""
        if any(self._path(each).moves or (each.actor and each.made_on != tick) for each in (a, b)):
            return False
        return not any(
            one.settings.sensor and other.settings.body == "kinematic" for one, other in ((a, b), (b, a))
        )

    def _part(self, member: Member, keep: Iterable[frozenset[Fixture]]) -> None:
        for key, pair in list(self._touching.get(member, {}).items()):
            if key not in keep:
                self._contacts.end(*pair)
                for each in pair:
                    del self._touching[each.member][key]

    def _find_crossings(self, pairs: Iterable[Pair]) -> None:
        """Of these, those that met on the way and are apart again."""
        crossed: dict[Hashable, Touch] = {}
        inside = set()
        for a, b in pairs:
            if touch := self._first_touch(a, b):
                crossed.setdefault(surfaces(a, b), touch)
                if _normal(a, b, self._path(a.member).end, self._path(b.member).end):
                    inside.add(surfaces(a, b))
        for key, touch in crossed.items():
            if key not in inside:
                self._contacts.pass_through(touch)

    def _first_touch(self, a: Fixture, b: Fixture) -> Touch | None:
        one, other = self._path(a.member), self._path(b.member)
        for start, end in pairwise(sorted({*one.times, *other.times})) if one.moves or other.moves else ():
            share = _time_of_impact(a, b, one.sweep(start, end), other.sweep(start, end))
            if share is not None:
                time = start + (end - start) * share
                poses = one.at(time), other.at(time)
                if normal := _normal(a, b, *poses):
                    return Touch(a, b, normal, poses)
        return None


def _time_of_impact(a: Fixture, b: Fixture, sweep_a: Any, sweep_b: Any) -> float | None:
    # The public `b2TimeOfImpact` leaks this result, and claiming it with `thisown` corrupts the binding.
    result = Box2D.Box2D._b2TimeOfImpact(a.shape, 0, b.shape, 0, sweep_a, sweep_b, 1.0)
    time = result.t if result.state in (result.e_touching, result.e_overlapped) else None
    Box2D.b2TOIOutput.__swig_destroy__(result)
    return time


def _normal(a: Fixture, b: Fixture, pose_a: Triple, pose_b: Triple) -> Point | None:
    """From `a` to `b`, if they touch in these poses."""
    at_a, at_b = transform(pose_a), transform(pose_b)
    if a.sensor or b.sensor:
        return NO_NORMAL if Box2D.b2TestOverlap(a.shape, 0, b.shape, 0, at_a, at_b) else None
    if (collide := _COLLIDERS.get((type(a.shape), type(b.shape)))) is None:
        normal = _normal(b, a, pose_b, pose_a)
        return normal and (-normal[0], -normal[1])
    manifold, in_world = Box2D.b2Manifold(), Box2D.b2WorldManifold()
    collide(manifold, a.shape, at_a, b.shape, at_b)
    if not manifold.pointCount:
        return None
    in_world.Initialize(manifold, at_a, a.shape.radius, at_b, b.shape.radius)
    return in_world.normal.x, in_world.normal.y
