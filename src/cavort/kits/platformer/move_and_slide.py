"""Moving bodies among slopes, lines and each other.

Every move is a sweep along one axis that stops at the first obstacle, so nothing can end up inside anything.
Slopes, pushing and carrying are sequences of such sweeps.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign

from cavort.kits.collision.body import EPSILON, GENTLE, NEARBY, TOLERANCE, box_of
from cavort.kits.collision.colliders import Colliders, Obstacle, facing_side
from cavort.kits.collision.segments import Line
from cavort.kits.collision.spatial_hash import SpatialHash
from cavort.kits.platformer.body import Body
from cavort.runtime.actor import Actor

# Among lines, a body moves in strides of this length, and of at most this many, to follow the ground.
STRIDE, _MAX_STRIDES = 4.0, 256
# It climbs in steps of this width. Each lifts it enough for the steepest floor, and so over a small lip.
_STEP = 2.0
_LIFT = _STEP * GENTLE + 0.01
# How many bodies deep a push or a ride is passed on; it keeps a tall stack within Python's own.
_MAX_CHAIN = 40


class Mover:
    def __init__(self, colliders: Colliders[Body], loose: Sequence[Body]) -> None:
        """`loose` holds the bodies that can be pushed and carried."""
        self.colliders = colliders
        self._loose = loose
        self._index: SpatialHash[Body] | None = None
        self._riders: dict[Body, list[Body]] = {}
        for body in loose:
            if body.v_floor_actor:
                self._riders.setdefault(body.v_floor_actor, []).append(body)
        self._moving: list[Body] = []
        self._sinking: list[tuple[Body, float]] = []

    def advance(self, body: Body) -> None:
        """Move a body by its own speed, which drops to 0 where it is stopped."""
        if body.v_ghost:
            for vertical, speed in ((False, body.v_vx), (True, body.v_vy)):
                if speed:
                    self._go(body, vertical, speed, True)
            return
        if body.v_vx and self.walk(body, body.v_vx, pushes=body.v_floor and body.v_push_speed > 0.0):
            body.v_vx = 0.0
        goal = body.v_y + body.v_vy
        if body.v_vy and self._slide(body, body.v_vy, False) and not self.round_corner(body, goal):
            body.v_vy = 0.0

    def round_corner(self, body: Body, goal: float) -> bool:
        """Shift a rising body past a corner that it has only clipped, and go on up to `goal`."""
        if body.v_vy >= 0.0 or body.v_solid:
            return False
        x, rise, sweep = body.v_x, min(goal - body.v_y, -1.0), self.colliders.sweep
        sides = (copysign(1.0, body.v_vx),) if body.v_vx else (body.v_facing, -body.v_facing)
        for pixels in range(1, int(min(body.v_corner_correction, body.v_width)) + 1):
            for side in sides:
                body.v_x = x
                body.v_x, beside, _ = sweep(body, False, copysign(pixels, side))
                if (not beside or body.v_x != x) and not sweep(body, True, rise)[1]:
                    self._go(body, True, min(goal - body.v_y, -EPSILON), False)
                    return True
        body.v_x = x
        return False

    def let_riders_sink(self) -> None:
        """Riders follow their carrier down once all have moved: one that has yet to would hold them up."""
        while self._sinking:
            sinking, self._sinking = self._sinking, []
            for rider, distance in sinking:
                self._go(rider, True, distance, False)

    def walk(self, body: Body, distance: float, force: bool = False, pushes: bool = False) -> Obstacle[Body]:
        """Move sideways, up and down gentle slopes. Gives what stopped the body, if anything did."""
        left, top, right, bottom = box_of(body)
        far = abs(distance)
        among_lines = bool(
            self.colliders.terrain_for(body).lines.near(left - far, top - far, right + far, bottom + far)
        )
        stride = max(STRIDE, far / _MAX_STRIDES) if among_lines else far
        grounded = body.v_floor and body.v_vy >= 0.0
        while abs(distance) > EPSILON:
            step = copysign(min(stride, abs(distance)), distance)
            distance -= step
            goal = body.v_x + step
            if what := self._climb(body, goal, self._go(body, False, step, force)[0], grounded, force):
                if pushes and isinstance(what, Actor) and what.v_pushable and not what.v_ghost:
                    return self._push(body, what, goal - body.v_x)
                return what
            if grounded and among_lines:
                grounded = self._hug(body, abs(step) * GENTLE + 0.01)
        return None

    def _push(self, body: Body, block: Body, wanted: float) -> Obstacle[Body]:
        before = block.v_x
        if block not in self._moving and not block.inactive:
            self.walk(block, copysign(min(abs(wanted), body.v_push_speed), wanted))
        if block.v_x == before:
            return block
        self.walk(body, block.v_x - before)
        return None

    def _climb(
        self, body: Body, goal: float, what: Obstacle[Body], grounded: bool, force: bool
    ) -> Obstacle[Body]:
        while what and abs(goal - body.v_x) > EPSILON:
            ramp = isinstance(what, Line) and what.gentle
            steep = isinstance(what, Line) and not (ramp or what.upright)
            if steep or not (ramp or grounded):
                return what
            x, y = body.v_x, body.v_y
            self._go(body, True, -_LIFT, False)
            blocker = self._go(body, False, copysign(min(_STEP, abs(goal - x)), goal - x), force)[0]
            if body.v_y != y:
                self._slide(body, y - body.v_y, False)
            if abs(body.v_y - y) < 1e-9:
                body.v_y = y  # exactly, or rounding would creep up a wall
            if blocker or abs(goal - body.v_x) > abs(goal - x) - EPSILON:
                return blocker or what
            body.on_line |= ramp
            what = self._go(body, False, goal - body.v_x, force)[0] if body.v_x != goal else None
        return None

    def _hug(self, body: Body, reach: float) -> bool:
        """Keep a walking body on ground that falls away gently. Gives whether it still stands."""
        y, what, slope = self.colliders.sweep(body, True, reach)
        line, gap = isinstance(what, Line), y - body.v_y
        if what is None or abs(slope) > GENTLE or (gap > EPSILON and not (line or body.on_line)):
            return False
        if gap > 0.0:
            self._go(body, True, reach, False)
        body.on_line = line
        return True

    def _slide(self, body: Body, distance: float, force: bool) -> Obstacle[Body]:
        """Move up or down, slipping along what is too steep to stop a body."""
        goal = body.v_y + distance
        for _ in range(4):
            what, slope = self._go(body, True, distance, force)
            distance = goal - body.v_y
            if abs(slope) <= GENTLE:
                return what
            if abs(distance) < EPSILON:
                return None
            x = body.v_x
            self._go(body, False, distance / slope, force)
            if body.v_x == x:
                break
        return what

    def _go(self, body: Body, vertical: bool, distance: float, force: bool) -> tuple[Obstacle[Body], float]:
        """One sweep. With `force` a platform is behind it, so solids give way too, or are crushed."""
        if not body.v_solid:
            to, what, slope = self.colliders.sweep(body, vertical, distance)
            self._put(body, vertical, to)
            return what, slope
        start = body.v_y if vertical else body.v_x
        self._moving.append(body)
        self._clear_way(body, vertical, distance, force)
        to, what, slope = (
            (start + distance, None, 0.0) if body.v_ghost else self.colliders.sweep(body, vertical, distance)
        )
        if not body.v_one_way:
            if force and isinstance(what, Actor) and not what.v_ghost:
                body.context.send(what, "crushed", {"by": body})
            for other, gap in self._in_way(body, vertical, to - start):
                if force:
                    body.context.send(other, "crushed", {"by": body})
                if abs(gap) < abs(to - start):
                    to, what, slope = start + gap, other, 0.0
        self._put(body, vertical, to)
        if to != start:
            self._carry(body, vertical, to - start)
        self._moving.pop()
        return what, slope

    def _clear_way(self, body: Body, vertical: bool, distance: float, force: bool) -> None:
        if not body.v_ghost:
            start = body.v_y if vertical else body.v_x
            distance = self.colliders.sweep(body, vertical, distance, only_fixed=force)[0] - start
        if len(self._moving) > _MAX_CHAIN:
            return
        for other, _ in self._in_way(body, vertical, distance):
            # An earlier push may have moved this one already.
            gap = _gap(body, other, vertical, distance)
            if gap is not None and other not in self._moving and (force or not other.v_solid):
                if vertical:
                    self._slide(other, distance - gap, force)
                else:
                    self.walk(other, distance - gap, force)

    def _carry(self, body: Body, vertical: bool, distance: float) -> None:
        for rider in self._riders.get(body, ()) if len(self._moving) <= _MAX_CHAIN else ():
            if not vertical and rider not in self._moving:
                self.walk(rider, distance)
            elif vertical and distance > 0.0 and rider.v_vy >= 0.0:
                self._sinking.append((rider, distance))

    def _in_way(self, body: Body, vertical: bool, distance: float) -> list[tuple[Body, float]]:
        """The loose bodies that a solid would run into, each with the distance to it."""
        if not distance or (body.v_one_way and not (vertical and distance < 0.0)):
            return []
        left, top, right, bottom = box_of(body)
        far = abs(distance)
        near = self.loose_near((left - far, top - far, right + far, bottom + far))
        gaps = ((other, _gap(body, other, vertical, distance)) for other in near if other is not body)
        return [(other, gap) for other, gap in gaps if gap is not None]

    def loose_near(self, area: tuple[float, float, float, float]) -> list[Body]:
        if self._index is None:
            self._index = SpatialHash()
            for body in self._loose:
                # Bodies far from all solids move without telling the mover, but by no more than this.
                left, top, right, bottom = box_of(body)
                far = min(abs(body.v_vx) + abs(body.v_vy), NEARBY)
                self._index.add(body, left - far, top - far, right + far, bottom + far)
        return list(self._index.near(*area))

    def _put(self, body: Body, vertical: bool, position: float) -> None:
        if position == (body.v_y if vertical else body.v_x):
            return
        if vertical:
            body.v_y = position
        else:
            body.v_x = position
        self.moved(body)

    def moved(self, body: Body) -> None:
        if body.v_solid:
            self.colliders.solids.add(body, *box_of(body))
        if self._index and not body.v_ghost:
            self._index.add(body, *box_of(body))


def _gap(body: Body, other: Body, vertical: bool, distance: float) -> float | None:
    """How far a body can go before it meets another; None if it does not within `distance`."""
    left, top, right, bottom = box_of(body)
    ahead = distance > 0.0
    edge = (bottom if ahead else top) if vertical else (right if ahead else left)
    face = facing_side(other, vertical, ahead, *((left, right) if vertical else (top, bottom)), edge)
    if face is None or (distance - (face - edge) if ahead else face - edge - distance) <= 1e-9:
        return None
    if body.v_one_way and face - edge > TOLERANCE:
        return None
    return face - edge
