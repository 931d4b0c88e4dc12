"""Bodies that are too fast or too slow for Box2D, which would cap the ones and put the others to sleep."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from cavort.kits.rigid.box2d_binding import Box2D, Member, Triple

MOST_SUBSTEPS = 32
# Seconds between looks at all bodies. Box2D lets one sleep after 0.5, and it takes two looks to see a drift.
_LOOK = 0.2
# Metres above or below the level. A body that has fallen so far would otherwise cost ever more steps.
_LOST = 1000.0
# In metres or radians a second. Less than this is the solver's rounding.
_NOISE = 1e-4


class SpeedLimits:
    """Asking Box2D about a body costs as much as moving it, so most are looked at only now and then."""

    def __init__(self, gravity: float, seconds: float, height: float) -> None:
        self._gravity, self._seconds, self._height = abs(gravity), seconds, height
        self._ticks_a_look = max(int(_LOOK / seconds), 1)
        self.bounce = 0.0  # the most that any body has had
        # Those whose motion a machine has changed on this tick, each with the force and torque on it.
        self.pushed: dict[Member, tuple[float, float]] = {}
        self._fast: list[Member] = []
        self._slow: dict[Member, Triple] = {}  # each with its motion at the last look
        self._substeps = 1

    def push(self, member: Member, force: float = 0.0, torque: float = 0.0) -> None:
        earlier = self.pushed.get(member, (0.0, 0.0))
        self.pushed[member] = earlier[0] + force, earlier[1] + torque

    def forget(self, member: Member) -> None:
        self.pushed.pop(member, None)
        self._slow.pop(member, None)
        self._fast = [each for each in self._fast if each is not member]

    def plan(self, tick: int, members: Iterable[Member]) -> int:
        """Keeps drifting bodies awake, and gives the number of steps that the tick must be cut into."""
        looks = not tick % self._ticks_a_look
        if looks or self._substeps > 1:  # a fast body may have passed its speed on
            watched = [each for each in members if each.settings.body != "static" and each.body.awake]
        else:
            watched = list(dict.fromkeys((*self._fast, *self.pushed)))
        self._fast, most = [], 1.0
        for member in watched:
            velocity = member.body.linearVelocity
            motion = velocity.x, velocity.y, member.body.angularVelocity
            most = max(most, self._steps_for(member, motion))
            if looks:
                self._look_for_drift(member, motion)
            if (
                member in self.pushed
                and _is_slow(member, motion)
                and not (member.dynamic and _solid_contacts(member))
            ):
                member.body.sleepingAllowed = False  # until the next look, which can tell if it goes on
                self._slow[member] = motion
        self.pushed = {}
        # Box2D's own cap is exact only to its 32 bits.
        self._substeps = math.ceil(min(most, MOST_SUBSTEPS) - 1e-4)
        return self._substeps

    def restrain(self, members: Iterable[Member]) -> bool:
        """Hold jointed bodies to the cap of a whole step. Gives whether any was past it."""
        any_past = False
        for body in (each.body for each in members if each.body.joints):
            speed = body.linearVelocity.length * self._seconds / Box2D.b2_maxTranslation
            spin = abs(body.angularVelocity) * self._seconds / Box2D.b2_maxRotation
            if speed > 1.0 or spin > 1.0:
                body.linearVelocity = body.linearVelocity / max(speed, 1.0)
                body.angularVelocity /= max(spin, 1.0)
                any_past = True
        return any_past

    def _steps_for(self, member: Member, motion: Triple) -> float:
        speed, spin, seconds, fall = math.hypot(*motion[:2]), abs(motion[2]), self._seconds, 0.0
        if member.dynamic:
            fall = self._gravity * abs(member.settings.gravity_scale)
            force, torque = self.pushed.get(member, (0.0, 0.0))
            speed += (fall + force / member.settings.mass) * seconds
            if torque and not member.settings.upright:
                spin += torque / member.body.inertia * seconds
        # What it strikes can leave faster than it came.
        steps_a_speed = (1.0 + min(self.bounce, 1.0)) * seconds / Box2D.b2_maxTranslation
        steps = max(speed * steps_a_speed, spin * seconds / Box2D.b2_maxRotation)
        if not steps + fall * _LOOK * steps_a_speed > 0.5:
            return 1.0
        if not -_LOST < member.body.position.y < self._height + _LOST or member.paused:
            return 1.0
        self._fast.append(member)
        return float(steps)

    def _look_for_drift(self, member: Member, motion: Triple) -> None:
        before, drifts = self._slow.pop(member, None), False
        if _is_slow(member, motion):
            self._slow[member] = motion
            drifts = not member.dynamic or (
                _is_steady(before, motion) and not any(each.friction for each in _solid_contacts(member))
            )
        member.body.sleepingAllowed = not drifts


def _is_slow(member: Member, motion: Triple) -> bool:
    """Whether it moves, but too slowly to stay awake."""
    speed, spin = math.hypot(*motion[:2]), abs(motion[2])
    moves = max(speed, spin) > (_NOISE if member.dynamic else 0.0)
    return moves and speed <= Box2D.b2_linearSleepTolerance and spin <= Box2D.b2_angularSleepTolerance


def _is_steady(before: Triple | None, now: Triple) -> bool:
    """Whether it goes on the same way, and no slower."""
    return before is not None and sum(a * (b - 0.999 * a) for a, b in zip(before, now, strict=True)) >= 0.0


def _solid_contacts(member: Member) -> list[Any]:
    touching = (edge.contact for edge in member.body.contacts if edge.contact.touching)
    return [each for each in touching if not (each.fixtureA.sensor or each.fixtureB.sensor)]
