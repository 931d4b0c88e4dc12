"""Bounces that Box2D gets wrong. It stops dead whatever strikes at under 1 m/s. And it adds up to a tick's
fall to each bounce, so that a lively ball never comes to rest, or even climbs.

Box2D solves such a contact as it likes, and its impulse is then scaled to leave the right energy.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cavort.assets.level import Point
from cavort.kits.rigid.box2d_binding import Box2D, Member, Triple, address, normal_of, pose_of

# A rebound that gravity would undo within so many steps, or so many metres, is rest.
_SHORTEST_HOP, _LOWEST_HOP = 2.0, 0.0075
# In steps' worth of falling. A rebound that is further off has met something else since.
_LARGEST_ERROR = 3.0


@dataclass(slots=True)
class Bounce:
    a: Member
    b: Member
    normal: Point  # from `a` to `b`
    arms: list[tuple[Any, Any]]  # to each point of contact, from the two centres of mass
    met_at: float = 0.0  # their `gap`
    speed: float = 0.0  # at which they meet, as the solver will see it
    gravity: float = 0.0  # as far as it brings them together
    rebound: float = 0.0  # the speed at which they should part
    impulses: tuple[float, ...] = ()  # Box2D's, for each point

    def along(self, vector: Sequence[float]) -> float:
        return vector[0] * self.normal[0] + vector[1] * self.normal[1]

    def gap(self) -> float:
        return self.along(pose_of(self.b.body)) - self.along(pose_of(self.a.body))

    def closing(self) -> float:
        """How fast the two are coming together."""
        a, b = self.a.body, self.b.body
        return max(
            self.along(a.GetLinearVelocityFromWorldPoint(a.worldCenter + from_a).tuple)
            - self.along(b.GetLinearVelocityFromWorldPoint(b.worldCenter + from_b).tuple)
            for from_a, from_b in self.arms
        )

    def correction(self, seconds: float) -> float:
        """The share of `impulses` that must be added."""
        impulse, parting, fall = sum(self.impulses), -self.closing(), self.gravity * seconds
        if impulse <= 0.0 or self.speed + parting <= 0.0:
            return 0.0
        lighter = min(each.settings.mass for each in (self.a, self.b) if each.dynamic)
        # The mass that the contact met: less than a body's at its corner, more if something weighs on it.
        mass = impulse / (self.speed + parting)
        left = self.rebound**2 - 2.0 * self.gravity * (self.gap() - self.met_at) * max(lighter / mass, 1.0)
        lacking = math.sqrt(max(left, 0.0)) + fall / 2 - parting
        slow = self.speed <= Box2D.b2_velocityThreshold + abs(fall)
        if abs(lacking) > _LARGEST_ERROR * abs(fall) + (1.001 * self.rebound if slow else 0.0):
            return 0.0
        return lacking * min(mass, lighter) / impulse


class Bounces:
    def __init__(self, gravity: float) -> None:
        self._gravity = gravity
        self.seconds = 0.0  # of the present step
        self.due: dict[int, Bounce] = {}  # by contact
        self.watched: set[int] = set()  # contacts that may bounce in the next step, though they are not new

    def expect(self, contact: Any, a: Member, b: Member, paths: Mapping[Member, Sequence[Triple]]) -> None:
        """Box2D is about to solve this contact. `paths` begin where bodies were at the step's start."""
        points = map(Box2D.b2Vec2, contact.worldManifold.points[: contact.manifold.pointCount])
        arms = [(at - a.body.worldCenter, at - b.body.worldCenter) for at in points]
        bounce, share = Bounce(a, b, normal_of(contact), arms), max(a.settings.bounce, b.settings.bounce)
        bounce.met_at, bounce.speed = bounce.gap(), bounce.closing()
        bounce.gravity = self._pull(a, bounce) - self._pull(b, bounce)
        fall = bounce.gravity * self.seconds

        weight = max(abs(each.settings.gravity_scale) for each in (a, b) if each.dynamic)
        pull = abs(self._gravity * weight * bounce.normal[1])
        sag = pull * self.seconds
        least = max(_SHORTEST_HOP * sag, math.sqrt(2.0 * _LOWEST_HOP * pull), Box2D.b2_linearSleepTolerance)
        rests = bounce.speed * share <= least
        # Under strong gravity, Box2D would take each step's fall for a blow.
        contact.restitution = 0.0 if rests and 2.0 * sag > Box2D.b2_velocityThreshold else share
        # Box2D's error matters where it can make up for what a bounce loses.
        lively = 2.0 * abs(fall) * share > (1.0 - share) * Box2D.b2_velocityThreshold
        if lively:
            self.watched.add(address(contact))  # a box comes down on one corner after the other
        if rests or not (lively or bounce.speed <= Box2D.b2_velocityThreshold):
            return

        # Until the bodies have moved, this step's fall is yet to come. Half of it is real by its start.
        start_a, start_b = (paths[each][0] if each in paths else pose_of(each.body) for each in (a, b))
        way = bounce.along(start_b) - bounce.along(start_a) - bounce.met_at
        bounce.speed += 0.0 if way else fall
        at_start = bounce.speed - fall / 2
        bounce.rebound = share * math.sqrt(max(at_start**2 + 2.0 * bounce.gravity * way, 0.0))
        self.due[address(contact)] = bounce

    def _pull(self, member: Member, bounce: Bounce) -> float:
        """A body that is not moving that way is taken to lie on something."""
        moves = abs(bounce.along(member.body.linearVelocity.tuple)) > Box2D.b2_linearSleepTolerance
        return self._gravity * member.settings.gravity_scale * bounce.normal[1] * (member.dynamic and moves)

    def correct(self) -> Iterator[tuple[int, float]]:
        """After a step. Gives each contact, and the impulse that it has added there."""
        due, self.due = [(key, each, each.correction(self.seconds)) for key, each in self.due.items()], {}
        for key, bounce, share in due:
            (x, y), a, b = bounce.normal, bounce.a.body, bounce.b.body
            for (from_a, from_b), impulse in zip(bounce.arms, bounce.impulses, strict=False) if share else ():
                size = impulse * share
                a.ApplyLinearImpulse((-x * size, -y * size), a.worldCenter + from_a, True)
                b.ApplyLinearImpulse((x * size, y * size), b.worldCenter + from_b, True)
                yield key, size
