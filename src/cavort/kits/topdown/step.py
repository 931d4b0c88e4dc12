"""The Move phase. Every move is a sweep along one axis that stops at the first obstacle."""

from __future__ import annotations

from math import ceil, copysign, sqrt

from cavort.kits.collision.body import EPSILON, box_of, by_room, check_limits
from cavort.kits.collision.clearings import MANY
from cavort.kits.collision.colliders import Obstacle
from cavort.kits.collision.depenetration import push_out
from cavort.kits.collision.seams import seams_in
from cavort.kits.collision.touch import note_fast_bodies
from cavort.kits.topdown import open_ground
from cavort.kits.topdown.body import STRIDE, Walker
from cavort.kits.topdown.colliders import TopdownColliders
from cavort.model.portable_math import hypot
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitContext

_MAX_STRIDES = 64
# A corner is one only if the box could then go on by this much.
_ONWARD = 1.0
_MAX_CORRECTION = 32


def start(body: Walker) -> None:
    check_limits(body)
    body.stood = box_of(body), body.v_solid and not body.v_ghost


def carry(body: Walker, dx: float, dy: float) -> None:
    body.stood = None


def move(context: KitContext, bodies: list[Walker]) -> None:
    for room, members in by_room(bodies).items():
        seams = seams_in(context, room, closed=True)
        if len(members) >= MANY:
            members = open_ground.move_in_the_open(context, room, members, seams)
        bare = TopdownColliders(room, (), seams)
        for body in members:
            _settle_in(body, bare)
        note_fast_bodies(context, members)
        present = members + context.frozen(Walker, room)
        floor = TopdownColliders(room, present, seams) if any(each.v_solid for each in present) else bare
        for body in members:
            body.v_wall, body.v_wall_actor = False, None
            if body.v_ghost:
                body.v_x, body.v_y = body.v_x + body.v_vx, body.v_y + body.v_vy
            elif body.v_vx or body.v_vy:
                _advance(body, floor)
                floor.note(body)
        for body in present:
            body.stood = (box := box_of(body)), body.v_solid and not body.v_ghost
            body.v_hazard = floor.terrain_for(body).zone_at("hazard", box) is not None


def _settle_in(body: Walker, floor: TopdownColliders) -> None:
    """Free it from a wall only once it is to move, since doors and levers are set into walls on purpose."""
    moves = body.v_vx or body.v_vy
    was_put = not body.stood or body.stood[0] != box_of(body)
    if moves or was_put:
        check_limits(body)
    if was_put or body.v_ghost:
        body.in_the_open = False
    if not (body.in_the_open or body.v_ghost) and (moves or body.v_pushable):
        push_out(body, floor)
        body.in_the_open = True


def _advance(body: Walker, floor: TopdownColliders) -> None:
    strides = min(ceil(hypot(body.v_vx, body.v_vy) / STRIDE), _MAX_STRIDES)
    steps = {False: body.v_vx / strides, True: body.v_vy / strides}
    stopped: set[bool] = set()
    for _ in range(strides):
        left = {vertical: _go(body, floor, vertical, step)[0] for vertical, step in steps.items() if step}
        for vertical, wanted in ((each, rest) for each, rest in left.items() if rest):
            # The step along the other axis may have made room, as it does beside a slanted edge.
            rest, what = _go(body, floor, vertical, wanted)
            if not what:
                continue
            aside = steps[not vertical]
            pushed = _push(body, floor, vertical, rest, what, 1.0 / strides)
            if not pushed and abs(aside) < abs(steps[vertical]) and _slip(body, floor, vertical, rest, aside):
                continue
            if isinstance(what, Actor):
                body.v_wall_actor = what
            if rest == wanted and not pushed:
                stopped.add(vertical)
    body.v_wall = bool(stopped)
    body.v_vx, body.v_vy = 0.0 if False in stopped else body.v_vx, 0.0 if True in stopped else body.v_vy


def _go(
    body: Walker, floor: TopdownColliders, vertical: bool, distance: float
) -> tuple[float, Obstacle[Walker]]:
    """Gives the part of the distance that is left, and what is in its way."""
    before = body.v_y if vertical else body.v_x
    to, what = floor.reach(body, vertical, distance)
    _put(body, vertical, to)
    rest = distance - (to - before)
    return (rest, what) if abs(rest) > EPSILON else (0.0, None)


def _put(body: Walker, vertical: bool, position: float) -> None:
    body.v_x, body.v_y = (body.v_x, position) if vertical else (position, body.v_y)


def _push(
    body: Walker,
    floor: TopdownColliders,
    vertical: bool,
    distance: float,
    what: Obstacle[Walker],
    share: float,
) -> bool:
    """Gives whether the obstacle has given way."""
    if not (isinstance(what, Walker) and what.v_solid and what.v_pushable):
        return False
    step = copysign(min(abs(distance), max(body.v_push_speed, 0.0) * share), distance)
    if what.inactive or not step or not (made := step - _go(what, floor, vertical, step)[0]):
        return False
    floor.note(what)
    _go(body, floor, vertical, made)
    return True


def _slip(body: Walker, floor: TopdownColliders, vertical: bool, distance: float, leaning: float) -> bool:
    """Round a corner or along a slanted edge, but not against its `leaning`. Gives whether it could."""
    offset = _way_round(body, floor, vertical, copysign(_ONWARD, distance))
    if offset is None or offset * leaning < 0.0:
        return False
    budget = abs(distance)
    aside = min(abs(offset), budget) if abs(offset) > 2.0 * _ONWARD else budget / sqrt(2.0)
    if abs(offset) < _ONWARD:
        aside = min(abs(offset), aside)  # so that it does not overshoot a gap of just its size
    _go(body, floor, not vertical, copysign(aside, offset))
    if onward := sqrt(max(budget * budget - aside * aside, 0.0)):
        _go(body, floor, vertical, copysign(onward, distance))
    return True


def _way_round(body: Walker, floor: TopdownColliders, vertical: bool, onward: float) -> float | None:
    """The nearest shift to the side from which the body can go on. Each ends with a side on a whole pixel."""
    at, most = body.v_x if vertical else body.v_y, min(body.v_corner_correction, _MAX_CORRECTION)
    box = box_of(body)
    low, high = (box[0], box[2]) if vertical else (box[1], box[3])
    shifts: list[float] = []
    # However far it shifts to one side, it covers this stretch. A flat wall is thus ruled out at a glance.
    if not _is_walled(body, floor, vertical, onward, low + most, high):
        shifts += (ceil(low + EPSILON) - low + pixels for pixels in range(int(most) + 1))
    if not _is_walled(body, floor, vertical, onward, low, high - most):
        shifts += (ceil(high - EPSILON) - 1.0 - high - pixels for pixels in range(int(most) + 1))
    try:
        for shift in sorted((each for each in shifts if abs(each) <= most + EPSILON), key=abs):
            _put(body, not vertical, at)
            if not _go(body, floor, not vertical, shift)[1] and not floor.reach(body, vertical, onward)[1]:
                return shift
        return None
    finally:
        _put(body, not vertical, at)


def _is_walled(
    body: Walker, floor: TopdownColliders, vertical: bool, onward: float, low: float, high: float
) -> bool:
    """Whether the level stops the stretch of its front that lies from `low` to `high`."""
    left, top, right, bottom = box_of(body)
    ahead = (
        (low, top + onward, high, bottom + onward) if vertical else (left + onward, low, right + onward, high)
    )
    return high - low >= 1.0 and floor.blocks(body, ahead)
