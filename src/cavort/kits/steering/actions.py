"""What a steering machine can ask and do, beyond finding its neighbours."""

from __future__ import annotations

from math import copysign, degrees, radians
from typing import NamedTuple

from cavort.kits.steering.body import Agent, Bounds, Point, is_walker, own_bounds, seen_bounds
from cavort.kits.steering.line_of_sight import obstacles_of
from cavort.kits.steering.neighbours import FAR, around
from cavort.kits.steering.pathfinding import NavGrid
from cavort.kits.steering.platforms.follow import can_walk_to, follow, has_arrived
from cavort.kits.steering.platforms.walkers import is_platformer
from cavort.kits.steering.step import checked_speed, head, own_box, step_along, step_toward
from cavort.kits.steering.waypoints import listed_route, read_route
from cavort.model.declarations import Tag
from cavort.model.maths import MachineError
from cavort.model.portable_math import atan2, cos, hypot, sin
from cavort.runtime.actor import Actor

# Ticks: a way is kept at least so long, and one that has led nowhere is tried anew after so long.
_KEPT, _RETRIED = 20, 120
# The turns from the straight line that a fugitive tries.
_SWERVES = range(-135, 136, 15)
# An actor without a box is a point on the floor, which must not hide it.
_LIFT = 0.001
# Its dice are apart from those of any `random()`, whose sites are not negative.
_WHETHER, _WHICH_WAY = -1, -2


class NavPath(NamedTuple):
    goal: Point
    made: float
    corners: tuple[Point, ...]


def _offset(actor: Agent, other: Actor) -> Point:
    here, there = own_bounds(actor), seen_bounds(other)
    return there.x - here.x, there.y - here.y


def _gap(heading: float, goal: float) -> float:
    return (goal - heading + 180.0) % 360.0 - 180.0


def direction_to(actor: Agent, other: Actor | None) -> float:
    """The `heading` that points at it. For `none`, the present one."""
    dx, dy = _offset(actor, other) if other else (0.0, 0.0)
    return degrees(atan2(dy, dx)) % 360.0 if dx or dy else float(actor.v_heading)


def can_see(actor: Agent, other: Actor | None, field: float = 360.0) -> bool:
    """Whether no obstacle lies between their middles, and it is in a `field` of so many degrees ahead."""
    if other is None or abs(_gap(actor.v_heading, direction_to(actor, other))) > field / 2:
        return False
    here, there = own_bounds(actor), seen_bounds(other)
    return obstacles_of(actor).clear((here.x, here.y - _LIFT), (there.x, there.y - _LIFT))


def turn(actor: Agent, degrees: float) -> None:
    """To the right, or clockwise."""
    head(actor, actor.v_heading + degrees)


def face(actor: Agent, other: Actor | None, rate: float = 180.0) -> None:
    """Turn toward it, by at most `rate` degrees."""
    goal = direction_to(actor, other)
    gap = _gap(actor.v_heading, goal)
    head(actor, goal if abs(gap) <= rate else actor.v_heading + copysign(max(rate, 0.0), gap))


def advance(actor: Agent, speed: float, sideways: float = 0.0) -> None:
    """A step along `heading`, and one to the right of it."""
    step_along(actor, actor.v_heading, speed)
    if sideways:
        step_along(actor, actor.v_heading + 90.0, sideways)


def chase(actor: Agent, other: Actor | None, speed: float) -> None:
    """Face it, and step straight toward it."""
    if other:
        step_toward(actor, *_offset(actor, other), speed)


def hunt(actor: Agent, other: Actor | None, speed: float, jump: bool = False, climb: bool = False) -> None:
    """The same, by the shortest way round obstacles.

    A platformer walks and drops. With `jump` it also jumps, up to `jump_height`, and with `climb` it uses
    ladders. If there is no way, it waits at the nearest place that it can come back from.
    """
    if other is None:
        return
    there = seen_bounds(other)
    if _plans_platforms(actor, there[:2], speed):
        follow(actor, other, there, speed, jump, climb)
    else:
        _follow_way(actor, there[:2], speed)


def go_to(actor: Agent, x: float, y: float, speed: float, jump: bool = False, climb: bool = False) -> None:
    """Likewise, until its own `x` and `y` are these. A platformer goes to the ground under them."""
    if _plans_platforms(actor, (x, y), speed):
        follow(actor, None, Bounds(x, y, 0.0, 0.0), speed, jump, climb)
    else:
        _follow_way(actor, (x, y + own_bounds(actor).y - actor.v_y), speed)


def can_reach(
    actor: Agent, other: Actor | None, speed: float = 1.0, jump: bool = False, climb: bool = False
) -> bool:
    """Whether `hunt` with these arguments has a way to it."""
    if other is None:
        return False
    goal, body, obstacles = seen_bounds(other)[:2], own_bounds(actor), obstacles_of(actor)
    if _plans_platforms(actor, goal, speed):
        return can_walk_to(actor, other, speed, jump, climb)
    if is_walker(actor):
        goal = goal[0], body.y
    if obstacles.clear(body[:2], goal, body.across, body.down):
        return True
    return not is_walker(actor) and NavGrid(obstacles, body, own_box(actor)).leads_to(goal)


def no_path(actor: Agent) -> bool:
    """Whether a platformer's last `hunt`, `go_to` or `patrol` found no way. It needs no search."""
    return bool(actor.plan and not actor.plan.reaches)


def on_ladder(actor: Agent) -> bool:
    """Whether `hunt`, `go_to` or `patrol` has it on a ladder. It lets go when they are no longer called."""
    return actor.on_ladder


def flee(actor: Agent, other: Actor | None, speed: float) -> None:
    """A step away from it, swerving from obstacles."""
    if other is None:
        return
    away, body, obstacles = direction_to(actor, other) + 180.0, own_bounds(actor), obstacles_of(actor)
    look = 2.0 * max(body.across, body.down, abs(speed))

    def is_open(heading: float) -> bool:
        end = body.x + look * cos(radians(heading)), body.y + look * sin(radians(heading))
        fits = not obstacles.blocks(body.box_at(*end), own_box(actor))
        return fits and obstacles.clear(body[:2], end, body.across, body.down)

    def cost(heading: float) -> float:
        """It would rather keep its course, or it would dither before a wall."""
        return abs(_gap(away, heading)) + 0.8 * abs(_gap(actor.v_heading, heading))

    headings = [] if is_walker(actor) else sorted((away + each for each in _SWERVES), key=cost)
    head(actor, next(filter(is_open, headings), away))
    advance(actor, speed)


def wander(actor: Agent, speed: float, degrees: float = 30.0, chance: float = 0.02) -> None:
    """A step ahead. By `chance` it first turns up to `degrees` either way; when `stuck`, it turns back."""
    context = actor.context
    lean = 2.0 * context.random(actor, _WHICH_WAY) - 1.0
    if actor.v_stuck:
        turn(actor, 180.0 + (0.0 if is_walker(actor) else 90.0 * lean))
    elif context.random(actor, _WHETHER) < chance:
        turn(actor, degrees * lean)
    advance(actor, speed)


def patrol(actor: Agent, route: object, speed: float, jump: bool = False, climb: bool = False) -> None:
    """`go_to` each point of a route in turn, for ever.

    It is a list such as `[[0, 0], [80, 40]]`, the same as `"0,0 80,40"`, or a shape's name in the level.
    """
    points = read_route(route, actor.scene.room.level) if isinstance(route, str) else listed_route(route)
    x, y = points[int(actor.v_waypoint % len(points))]
    if _plans_platforms(actor, (x, y), speed):
        is_there = has_arrived(actor, (x, y), speed, jump, climb)
    else:
        is_there = hypot(x - actor.v_x, 0.0 if is_walker(actor) else y - actor.v_y) <= max(
            abs(speed) / 2, 1e-6
        )
    if is_there:
        actor.v_waypoint = float(int(actor.v_waypoint + 1.0) % len(points))
        x, y = points[int(actor.v_waypoint)]
    go_to(actor, x, y, speed, jump, climb)


def call_allies(actor: Agent, tag: Tag, within: float, target: Actor | None = None) -> None:
    """Send `called` to all that `count_near` would count."""
    for _, _, ally in around(actor, tag, within):
        actor.context.send(ally, "called", {"by": actor, "target": target}, sender=actor)


def _plans_platforms(actor: Agent, goal: Point, speed: float) -> bool:
    if not (abs(goal[0]) <= FAR >= abs(goal[1]) and abs(actor.v_x) <= FAR >= abs(actor.v_y)):
        raise MachineError("a way can be found only between places within a billion of 0")
    return is_platformer(actor) and checked_speed(speed) > 0.0


def _follow_way(actor: Agent, goal: Point, speed: float) -> None:
    body, obstacles, now = own_bounds(actor), obstacles_of(actor), actor.context.now

    def is_open(point: Point) -> bool:
        return obstacles.clear(body[:2], point, body.across, body.down)

    if is_walker(actor) or is_open(goal):
        actor.path, to = None, goal
    else:
        path = actor.path
        if path is None or _is_outdated(path, goal, now, max(body.across, body.down), actor.v_stuck):
            path = NavPath(goal, now, NavGrid(obstacles, body, own_box(actor)).path(goal))
        corners = path.corners
        while corners and (
            hypot(corners[0][0] - body.x, corners[0][1] - body.y) <= max(abs(speed) / 8, 1e-6)
            or (len(corners) > 1 and is_open(corners[1]))
        ):
            corners = corners[1:]
        actor.path, to = path._replace(corners=corners), corners[0] if corners else goal
    step_toward(actor, to[0] - body.x, to[1] - body.y, speed)


def _is_outdated(path: NavPath, goal: Point, now: float, size: float, stuck: bool) -> bool:
    moved = hypot(goal[0] - path.goal[0], goal[1] - path.goal[1]) > 2.0 * size
    if path.corners:
        return now - path.made >= _KEPT and (moved or stuck)
    return now - path.made >= (_KEPT if moved else _RETRIED)
