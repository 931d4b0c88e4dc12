"""Who touches whom. Box2D tells of pairs of fixtures, and machines are told of pairs of bodies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from cavort.assets.level import Point
from cavort.kits.rigid.box2d_binding import (
    Box2D,
    Fixture,
    Fixtures,
    Member,
    Triple,
    address,
    normal_of,
    pose_of,
)
from cavort.kits.rigid.restitution import Bounces

NO_NORMAL = (0.0, 0.0)


@dataclass(slots=True)
class Touch:
    """Two bodies that began to touch. The normal points from the first to the second."""

    first: Fixture
    second: Fixture
    normal: Point
    poses: tuple[Triple, Triple]
    impulse: float = 0.0  # the strongest of the tick


class Contacts:
    """Holds only the pairs of which one listens."""

    def __init__(self) -> None:
        # What the last tick has to tell.
        self.begun: list[Touch] = []
        self.parted: list[tuple[Member, Member]] = []
        self._begun: list[Touch] = []
        self._ended: dict[Hashable, tuple[Member, Member]] = {}
        self._bodies: Counter[Hashable] = Counter()
        self._surfaces: Counter[Hashable] = Counter()
        # Surfaces that have changed on this tick, each with whether it touched before, and whose it is.
        self._before: dict[Hashable, tuple[bool, Member, Member]] = {}
        self._left: set[tuple[Fixture, Fixture]] = set()

    def begin(self, a: Fixture, b: Fixture) -> bool:
        """Whether this is news: not a further piece of a body that touches already, or one made over."""
        touched = self._change(a, b, 1)
        return not touched or ((a, b) in self._left and self._surfaces[surfaces(a, b)] == 1)

    def tell(self, touch: Touch) -> None:
        self._begun.append(touch)

    def end(self, a: Fixture, b: Fixture) -> None:
        self._change(a, b, -1)
        self._left.add((a, b))
        self._ended.setdefault(frozenset((a.member, b.member)), (a.member, b.member))

    def pass_through(self, touch: Touch) -> None:
        if self.begin(touch.first, touch.second):
            self.tell(touch)
        self.end(touch.first, touch.second)

    def _change(self, a: Fixture, b: Fixture, by: int) -> bool:
        pair = surfaces(a, b)
        before = self._before.setdefault(pair, (pair in self._surfaces, a.member, b.member))
        for counts, key in ((self._surfaces, pair), (self._bodies, frozenset((a.member, b.member)))):
            counts[key] += by
            if not counts[key]:
                del counts[key]
        return before[0]

    def resume(self, touched: list[tuple[Member, Member]]) -> None:
        """These pairs touched in the world that this one goes on from."""
        self._ended |= {frozenset(pair): pair for pair in touched}
        self._begun = [
            each
            for each in self._begun
            if frozenset((each.first.member, each.second.member)) not in self._ended
        ]

    def end_tick(self) -> None:
        """What concerns a paused body waits, since Box2D drops its contacts until it goes on."""
        self.begun, self._begun, self.parted = self._begun, [], []
        self._left.clear()
        for key, (a, b) in list(self._ended.items()):
            if not (a.paused or b.paused):
                del self._ended[key]
                if key not in self._bodies:
                    self.parted.append((a, b))
        self._before = {key: each for key, each in self._before.items() if each[1].paused or each[2].paused}


def surfaces(*pair: Fixture) -> Hashable:
    """A body is one surface, whatever its pieces. Each edge of the level is its own: a wall is no floor."""
    return frozenset((each.member, each.sensor) if each.member.actor else each for each in pair)


class Listener(Box2D.b2ContactListener):  # type: ignore[misc]
    def __init__(self, fixtures: Fixtures, contacts: Contacts, bounces: Bounces) -> None:
        super().__init__()
        self._fixtures, self._contacts, self._bounces = fixtures, contacts, bounces
        self.paths: dict[
            Member, list[Triple]
        ] = {}  # from the step's start; it adds where they are turned aside
        self.fresh: dict[int, Touch] = {}  # by contact
        self.watched: set[int] = set()  # contacts that may bounce in this step, though they are not new

    def BeginContact(self, contact: Any) -> None:
        first, second = self._fixtures.of(contact)
        a, b, solid = first.member, second.member, not (first.sensor or second.sensor)
        if solid and (a.settings.bounce or b.settings.bounce):
            self._bounces.expect(contact, a, b, self.paths)
        for each in (a, b) if solid and self.paths else ():
            if each.dynamic and (path := self.paths.get(each)) and path[-1] != (pose := pose_of(each.body)):
                path.append(pose)
        if (a.listens or b.listens) and self._contacts.begin(first, second):
            normal = normal_of(contact) if solid else NO_NORMAL
            touch = self.fresh[address(contact)] = Touch(
                first, second, normal, (pose_of(a.body), pose_of(b.body))
            )
            self._contacts.tell(touch)

    def EndContact(self, contact: Any) -> None:
        first, second = self._fixtures.of(contact)
        for watched in (self.watched, self._bounces.watched):
            watched.discard(address(contact))  # a new one may get its address
        if first.member.listens or second.member.listens:
            self._contacts.end(first, second)

    def PreSolve(self, contact: Any, manifold: Any) -> None:
        """Left to the default, this costs as much as the step."""
        if self.watched and address(contact) in self.watched:
            self.watched.remove(address(contact))
            first, second = self._fixtures.of(contact)
            self._bounces.expect(contact, first.member, second.member, self.paths)

    def PostSolve(self, contact: Any, impulse: Any) -> None:
        if self.fresh or self._bounces.due:
            key = address(contact)
            if touch := self.fresh.get(key):
                touch.impulse = max(touch.impulse, sum(impulse.normalImpulses))
            if (bounce := self._bounces.due.get(key)) and not bounce.impulses:
                bounce.impulses = tuple(impulse.normalImpulses)
