"""Carrying out a plan, tick by tick: walking, taking off, steering in the air, climbing and waiting."""

from __future__ import annotations

from math import copysign
from typing import Any, NamedTuple

from cavort.kits.platformer import jumping
from cavort.kits.platformer.actions import drop_through, ledge
from cavort.kits.steering.body import Point
from cavort.kits.steering.platforms.flights import Link
from cavort.kits.steering.platforms.graph import Graph
from cavort.kits.steering.platforms.places import Place
from cavort.kits.steering.platforms.plans import Goal, Plan, goal_of, is_at, plan_for
from cavort.kits.steering.platforms.probe import LIP
from cavort.kits.steering.platforms.search import ask, search_for
from cavort.kits.steering.platforms.walkers import gets_over_by_itself, graph_for
from cavort.kits.steering.step import head, step_exactly, step_toward
from cavort.runtime.actor import Actor

_THERE = 1e-6


class Flight(NamedTuple):
    link: Link
    start: float  # on the actor's `steps`


def follow(actor: Any, target: Actor | Point, speed: float, jump: bool, climb: bool) -> None:
    graph = graph_for(actor, None if isinstance(target, tuple) else target, speed, jump, climb)
    goal = actor.goal = goal_of(actor, graph, target)
    if actor.knocked and not actor.v_floor:
        actor.flight, actor.on_ladder = None, False
    if actor.flight and _fly(actor, graph, speed):
        return
    goes_straight = not (jump or climb) and gets_over_by_itself(actor)
    if (here := _place_of(actor, graph)) is None:
        _recover(actor, graph, goal, speed, goes_straight)
        return
    actor.place, actor.leaps = here, False
    plan = actor.plan = plan_for(actor, graph, here, goal)
    if goes_straight and not (plan and plan.reaches) and not actor.thinking:
        _walk(actor, goal.point[0], speed)
    elif plan and plan.links:
        _approach(actor, graph, plan, goal, speed)
    else:
        _finish(actor, graph, here, goal, speed)


def can_walk_to(actor: Any, target: Actor, speed: float, jump: bool, climb: bool) -> bool:
    graph = graph_for(actor, target, speed, jump, climb)
    goal, point = goal_of(actor, graph, target), (actor.v_x, actor.v_y)
    here = (
        actor.flight.link.to
        if actor.flight
        else _place_of(actor, graph) or graph.under(*point, graph.probe.half)[0]
    )
    if here is None or goal.place is None:
        return False
    # The answer is the same from anywhere on one place to anywhere on another, so all can share it.
    question = ask(graph, here, here.points[0], goal.place, goal.place.points[0])
    return search_for(graph, question).finish().reaches


def has_arrived(actor: Any, point: Point, is_near: bool) -> bool:
    """Whether it is at a point's x on the right floor, or has come as near as a ledge or hazard lets it."""
    plan, goal = actor.plan, actor.goal
    if not (plan and goal.point == point) or plan.links or actor.thinking:
        # A machine that jumps by itself may be passing over the point.
        return is_near and gets_over_by_itself(actor) and not (plan and plan.links)
    if plan.last.is_ladder:
        return bool(abs(plan.last.nearest(*point)[1] - actor.v_y) <= _THERE)
    return is_near or (actor.v_floor and not actor.steps and not gets_over_by_itself(actor))


def _place_of(actor: Any, graph: Graph) -> Place | None:
    x, y, last = actor.v_x, actor.v_y, actor.place
    if actor.on_ladder and last.holds(x, y):
        return last  # type: ignore[no-any-return]
    if not actor.v_floor and actor.v_vy < 0.0:
        return None
    plan = actor.plan
    # On level ground it is where it was, unless a solid has come or gone.
    if last and not last.is_ladder and plan and plan.graph == graph.key and len(last.points) == 2:
        (left, level), (right, other) = last.points
        if left + graph.places.step < x < right - graph.places.step and y == level == other:
            return last  # type: ignore[no-any-return]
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
    elif actor.thinking or not (actor.v_floor or actor.on_ladder):
        # There may be no way back, so it waits until it is sure.
        _climb(actor, actor.v_y, speed) if actor.on_ladder else step_exactly(actor, 0.0)
    elif link.xs:
        _take_off(actor, graph, link, speed)
    else:
        actor.place, actor.on_ladder = link.to, link.to.is_ladder
        actor.plan = plan = plan._replace(links=plan.links[1:])
        _approach(actor, graph, plan, goal, speed) if later else _finish(actor, graph, link.to, goal, speed)


def _is_seam(graph: Graph, link: Link) -> bool:
    return any(back.to == link.source for back in graph.steps(link.to))


def _take_off(actor: Any, graph: Graph, link: Link, speed: float) -> None:
    actor.v_vy, actor.on_ladder, actor.flight = 0.0, False, Flight(link, actor.steps)
    if link.height:
        jumping.jump(actor, link.height)
    elif link.drops:
        drop_through(actor)
    _fly(actor, graph, speed)


def _fly(actor: Any, graph: Graph, speed: float) -> bool:
    """Gives whether the flight goes on. One that has gone astray still steers for its landing."""
    link, tick = actor.flight.link, int(actor.steps - actor.flight.start)
    grabs = link.to.is_ladder and tick >= len(link.xs) - 1 and link.to.holds(actor.v_x, actor.v_y)
    if grabs or (tick and actor.v_floor):
        actor.flight, actor.on_ladder = None, grabs
        actor.place = link.to if grabs else actor.place
        return False
    gap = link.xs[min(tick + 1, len(link.xs) - 1)] - actor.v_x
    step_exactly(actor, copysign(min(abs(gap), speed), gap))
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


def _finish(actor: Any, graph: Graph, here: Place, goal: Goal, speed: float) -> None:
    """As near to the goal as this place goes."""
    if here.is_ladder:
        _climb(actor, here.nearest(*goal.point)[1], speed)
        return
    x = goal.point[0]
    if goal.place and is_at(graph, goal.place, here, (actor.v_x, actor.v_y)) and here.holds(*goal.point):
        _walk(actor, x, speed)
        return
    aim = _within(here, x, actor.v_width if here != goal.place else 0.0)
    if abs(aim - actor.v_x) > _THERE and not (aim - actor.v_x) * (x - actor.v_x) < 0.0:
        _walk(actor, aim, speed)
    elif abs(x - actor.v_x) > _THERE:
        head(actor, 0.0 if x > actor.v_x else 180.0)


def _within(place: Place, x: float, inset: float) -> float:
    """It presses against a wall, but keeps its feet on a ledge and out of a hazard."""
    (left, _), (right, _) = place.points[0], place.points[-1]
    room = {"wall": -1e9, "open": 0.0, "hazard": LIP, "ledge": inset}
    low, high = (min(room[end], (right - left) / 2) for end in place.ends)
    return max(left + low, min(x, right - high))


def _recover(actor: Any, graph: Graph, goal: Goal, speed: float, goes_straight: bool) -> None:
    """Off the graph: in the air without a flight, or on something that moves."""
    x, last, plan = goal.point[0], actor.place, actor.plan
    actor.on_ladder = False
    if actor.v_floor and actor.v_vy >= 0.0:
        head(actor, 0.0 if x > actor.v_x else 180.0) if x != actor.v_x else None
        if goes_straight or not ledge(actor):
            _walk(actor, x, speed)
        return
    # A leap of the machine's own goes where it was heading. After a blow, it makes for the ground it left.
    actor.leaps |= actor.v_vy < 0.0 and not actor.knocked and (actor.jumping or actor.steps > 0.0)
    if plan and plan.links and (plan.reaches or not (goes_straight or actor.leaps)):
        link = plan.links[0]
        x = link.end[0] if actor.leaps and link.xs and not link.drops else link.start[0]
    if last and not last.is_ladder and not (actor.leaps or goes_straight):
        x = (
            _within(last, x, actor.v_width)
            if actor.v_y <= last.nearest(actor.v_x, 0.0)[1] + LIP
            else actor.v_x
        )
    _walk(actor, x, speed)
