"""Carrying out a plan, tick by tick: walking, taking off, steering in the air, climbing and waiting."""

from __future__ import annotations

from math import copysign, inf
from typing import Any, NamedTuple, cast

from cavort.kits.platformer import jumping
from cavort.kits.platformer.actions import drop_through, ledge
from cavort.kits.steering.body import Bounds, Point, seen_bounds
from cavort.kits.steering.platforms.budget import Budget
from cavort.kits.steering.platforms.flights import Link
from cavort.kits.steering.platforms.graph import Graph
from cavort.kits.steering.platforms.places import Place
from cavort.kits.steering.platforms.plans import Goal, Plan, goal_of, is_in_doubt, plan_for
from cavort.kits.steering.platforms.probe import LIP
from cavort.kits.steering.platforms.search import ask, search_for
from cavort.kits.steering.platforms.walkers import gets_over_by_itself, graph_for
from cavort.kits.steering.step import head, step_along, step_exactly, step_toward
from cavort.runtime.actor import Actor

_THERE = 1e-6


class Flight(NamedTuple):
    link: Link
    start: float  # on the actor's `steps`


def follow(actor: Any, target: Actor | None, at: Bounds, speed: float, jump: bool, climb: bool) -> None:
    """One tick of the way to a target that is `at` a box, or without one to a point."""
    graph = graph_for(actor, target, speed, jump, climb)
    if actor.goal is None and not actor.scene.room.state(Budget).admits_newcomer():
        _walk_warily(actor, graph, at.x, speed)
        return
    goal = actor.goal = goal_of(actor, graph, target, at)
    if actor.graph != graph.key and not actor.on_ladder:
        actor.graph, actor.place = graph.key, None
    if actor.knocked:
        actor.flight, actor.on_ladder, actor.leaps = None, False, False
        if actor.steer_lock:
            return
    if actor.flight and _fly(actor, speed):
        return
    goes_straight = _goes_straight(actor, jump, climb)
    if (here := _place_of(actor, graph)) is None:
        _recover(actor, graph, goal, speed, goes_straight)
        return
    actor.place, actor.on_ladder, actor.leaps = here, here.is_ladder, None
    plan = actor.plan = plan_for(actor, graph, here, goal)
    if goes_straight and not (plan and plan.reaches) and not actor.thinking:
        _walk(actor, goal.point[0], speed)
    elif plan and plan.links:
        _approach(actor, graph, plan, goal, speed)
    else:
        _finish(actor, here, goal, speed)


def can_walk_to(actor: Any, target: Actor, speed: float, jump: bool, climb: bool) -> bool:
    graph = graph_for(actor, target, speed, jump, climb)
    here, goal = _place_below(actor, graph), goal_of(actor, graph, target, seen_bounds(target))
    if here is None or goal.place is None:
        return False
    # The answer is the same from anywhere on one place to anywhere on another, so all can share it.
    question = ask(graph, here, here.points[0], goal.place, goal.place.points[0])
    return search_for(graph, question).finish().reaches


def has_arrived(actor: Any, point: Point, speed: float, jump: bool, climb: bool) -> bool:
    """Whether it is at a point's x on the right floor, or has come as near as a ledge or hazard lets it."""
    graph, plan, goal = graph_for(actor, None, speed, jump, climb), actor.plan, actor.goal
    is_near, goes_straight = abs(point[0] - actor.v_x) <= speed / 2, _goes_straight(actor, jump, climb)
    if not (plan and goal.point == point) or actor.thinking:
        return is_near and graph.under(*point, 0.0)[0] == _place_below(actor, graph)
    if plan.links:
        return is_near and goes_straight and not plan.reaches
    if plan.last.is_ladder:
        return bool(abs(plan.last.nearest(*point)[1] - actor.v_y) <= speed / 2)
    return is_near or not (goes_straight or _way_left(actor, plan.last, goal))


def _goes_straight(actor: Any, jump: bool, climb: bool) -> bool:
    """Where there is no way on foot, since its own rules may make one."""
    return not (jump or climb) and gets_over_by_itself(actor)


def _place_below(actor: Any, graph: Graph) -> Place | None:
    if actor.flight:
        return cast("Place", actor.flight.link.to)
    return _place_of(actor, graph) or graph.under(actor.v_x, actor.v_y, graph.probe.half)[0]


def _place_of(actor: Any, graph: Graph) -> Place | None:
    x, y = actor.v_x, actor.v_y
    last: Place | None = actor.place
    if last and actor.on_ladder and last.holds(x, y):
        return last
    if not actor.v_floor and actor.v_vy < 0.0:
        return None
    # It is where it was, unless a solid has come or gone, or the next place may have begun.
    if last and not last.is_ladder and actor.graph == graph.key and last.holds(x, y):
        left, right = (graph.places.step if end == "open" else -inf for end in last.ends)
        if last.points[0][0] + left < x < last.points[-1][0] - right:
            return last
    return graph.places.ground(x, y)


def _approach(actor: Any, graph: Graph, plan: Plan, goal: Goal, speed: float) -> None:
    link, *later = plan.links
    if not (link.xs or link.source.is_ladder or link.to.is_ladder):
        # It runs on over the seam between two places, unless the way turns back there.
        onward = later[0].start[0] if later else goal.point[0]
        runs_on = (onward - link.start[0]) * (link.start[0] - actor.v_x) >= 0.0 or _is_seam(graph, link)
        _walk(actor, link.to.nearest(onward, 0.0)[0] if runs_on else link.start[0], speed)
        return
    gap = link.start[1] - actor.v_y if link.source.is_ladder else link.start[0] - actor.v_x
    if abs(gap) > _THERE:
        if link.source.is_ladder:
            _climb(actor, link.start[1], speed)
        elif abs(gap) <= 2 * speed:
            step_exactly(actor, copysign(min(abs(gap), speed), gap))
        else:
            _walk(actor, link.start[0], speed)
    elif is_in_doubt(actor, plan) or not (actor.v_floor or actor.on_ladder):
        # There may be no way back, so it waits until it is sure.
        if actor.on_ladder:
            _climb(actor, actor.v_y, speed)
        else:
            _wait(actor, link.end[0])
    elif link.xs:
        _take_off(actor, link, speed)
    else:
        actor.place, actor.on_ladder = link.to, link.to.is_ladder
        actor.plan = plan._replace(links=plan.links[1:])
        if later:
            _approach(actor, graph, actor.plan, goal, speed)
        else:
            _finish(actor, link.to, goal, speed)


def _is_seam(graph: Graph, link: Link) -> bool:
    return any(back.to == link.source for back in graph.steps(link.to))


def _take_off(actor: Any, link: Link, speed: float) -> None:
    actor.v_vy, actor.on_ladder, actor.flight = 0.0, False, Flight(link, actor.steps)
    if link.height:
        jumping.jump(actor, link.height)
    elif link.drops:
        drop_through(actor)
    _fly(actor, speed)


def _fly(actor: Any, speed: float) -> bool:
    """Gives whether the flight goes on. One that has gone astray still steers for its landing."""
    link, tick = actor.flight.link, int(actor.steps - actor.flight.start)
    grabs = link.to.is_ladder and tick >= len(link.xs) - 1 and link.to.holds(actor.v_x, actor.v_y)
    if grabs or (tick and actor.v_floor):
        actor.flight, actor.on_ladder = None, grabs
        actor.place = link.to if grabs else actor.place
        return False
    gap = link.xs[min(tick + 1, len(link.xs) - 1)] - actor.v_x
    slides = tick + 1 >= len(link.xs) and link.end[0] != link.xs[-1]
    step_exactly(actor, 0.0 if slides else copysign(min(abs(gap), speed), gap))
    return True


def _climb(actor: Any, y: float, speed: float) -> None:
    gap = y - actor.v_y
    if gap > _THERE and actor.v_thin_floor:
        drop_through(actor)
        gap = y - actor.v_y
    step_exactly(actor, 0.0)
    # The kit adds gravity again. It would also cap a descent at `max_fall`.
    actor.v_vy, actor.jumping = copysign(min(abs(gap), speed), gap) - actor.v_gravity, False


def _walk(actor: Any, x: float, speed: float) -> None:
    step_toward(actor, x - actor.v_x, 0.0, speed)


def _walk_warily(actor: Any, graph: Graph, x: float, speed: float) -> None:
    """With no plan, it stops at a ledge or before a hazard."""
    _wait(actor, x)
    ahead = actor.v_x + copysign(speed, x - actor.v_x)
    if not ledge(actor) and (actor.v_hazard or not graph.probe.hurts(ahead, actor.v_y)):
        _walk(actor, x, speed)


def _finish(actor: Any, here: Place, goal: Goal, speed: float) -> None:
    """As near to the goal as this place goes."""
    if here.is_ladder:
        _climb(actor, here.nearest(*goal.point)[1], speed)
    elif way := _way_left(actor, here, goal):
        step_toward(actor, way, 0.0, speed)
    else:
        _wait(actor, goal.point[0])


def _way_left(actor: Any, here: Place, goal: Goal) -> float:
    """It does not back away from a ledge that it has come too near."""
    x = goal.point[0]
    way: float = _within(here, x, 0.0 if here == goal.place else actor.v_width) - actor.v_x
    return way if abs(way) > _THERE and way * (x - actor.v_x) > 0.0 else 0.0


def _wait(actor: Any, x: float) -> None:
    """Facing that way. A step of no length shows that it is still on its way."""
    step_along(actor, 0.0, 0.0)
    if abs(x - actor.v_x) > _THERE:
        head(actor, 0.0 if x > actor.v_x else 180.0)


def _within(place: Place, x: float, inset: float) -> float:
    """It presses against a wall, but keeps its feet on a ledge and out of a hazard."""
    (left, _), (right, _) = place.points[0], place.points[-1]
    room = {"wall": -inf, "open": -inf, "hazard": LIP, "ledge": inset}
    low, high = (min(room[end], (right - left) / 2) for end in place.ends)
    return max(left + low, min(x, right - high))


def _recover(actor: Any, graph: Graph, goal: Goal, speed: float, goes_straight: bool) -> None:
    """Off the graph: on something that moves, or in the air without a flight."""
    x, last, plan = goal.point[0], actor.place, actor.plan
    actor.on_ladder = False
    if actor.v_floor and actor.v_vy >= 0.0:
        actor.place = actor.plan = actor.leaps = None
        if goes_straight:
            _walk(actor, x, speed)
        else:
            _walk_warily(actor, graph, x, speed)
        return
    # A leap of the machine's own goes where it was heading. After a blow, it makes for the ground it left.
    if actor.leaps is None:
        actor.leaps = actor.v_vy < 0.0 and (actor.jumping or actor.steps > 0.0)
    link = plan.links[0] if plan and plan.links and (plan.reaches or not goes_straight) else None
    if link and actor.leaps and link.xs and not link.drops:
        # A fall may end under its own ledge, so it must first get clear of that.
        is_clear = link.height or actor.v_y > link.start[1]
        x = link.end[0] if is_clear else link.xs[1]
    elif link:
        x = link.start[0] if link.xs else link.to.nearest(x, 0.0)[0]
    if last and not (last.is_ladder or actor.leaps or goes_straight):
        is_above = actor.v_y <= last.nearest(actor.v_x, 0.0)[1] + LIP
        x = _within(last, x, actor.v_width) if is_above else actor.v_x
    _walk(actor, x, speed)
