"""What an actor is making for, and its plan, which is kept for as long as it is good."""

from __future__ import annotations

from typing import Any, NamedTuple

from cavort.kits.platformer.body import LONG_AGO, Body
from cavort.kits.steering.body import Bounds, Point
from cavort.kits.steering.platforms.budget import Budget, Thinking
from cavort.kits.steering.platforms.flights import Link
from cavort.kits.steering.platforms.graph import Graph, GraphKey
from cavort.kits.steering.platforms.places import Place
from cavort.kits.steering.platforms.search import Question, along_floor, ask
from cavort.runtime.actor import Actor

# Ticks: a target that has left the ground is expected back for so long, and a plan is kept at least so long.
_HANG_TIME, _KEPT = 60, 20
# In samples of ground: how far a goal may move on its place before the way to it is thought over.
_DRIFT = 6
_BRISK = 3.0  # pixels a tick


class Goal(NamedTuple):
    place: Place | None
    point: Point
    target: int  # its id; 0 for a point
    grounded: float  # the tick on which the target last stood


class Plan(NamedTuple):
    graph: GraphKey
    question: Question
    made: float
    links: tuple[Link, ...]  # those that are left
    last: Place
    reaches: bool


def goal_of(actor: Any, graph: Graph, target: Actor | None, at: Bounds) -> Goal:
    now, old, (x, middle, half, down) = actor.context.now, actor.goal, at
    place, depth = graph.under(*(feet := (x, middle + down)), half)
    if target is None:
        return Goal(place, feet, 0, now)
    if not depth:
        return Goal(place, feet, target.id, now)
    # What a jump passes over is not where the target is going.
    if old and old.target == target.id and (actor.steps or now - old.grounded < _HANG_TIME):
        if now - old.grounded < _HANG_TIME:
            return Goal(old.place, (x, old.point[1]), target.id, old.grounded)
    elif (start := _take_off_of(target, feet)) and (left := graph.under(*start, half)[0]):
        return Goal(left, (x, start[1]), target.id, now)
    return Goal(place, feet, target.id, now - _HANG_TIME)


def _take_off_of(target: Actor, feet: Point) -> Point | None:
    """If it is in the middle of a jump."""
    if not (isinstance(target, Body) and target.take_off and target.air_ticks == LONG_AGO):
        return None
    x, y = target.take_off[:2]
    is_near = abs(feet[0] - x) <= _HANG_TIME * _BRISK
    return (x, y) if is_near and 0.0 <= y - feet[1] <= 2 * target.v_jump_height else None


def plan_for(actor: Any, graph: Graph, here: Place, goal: Goal) -> Plan | None:
    """It is None, or is out of date, only while `actor.thinking` is set."""
    now, point = actor.context.now, (actor.v_x, actor.v_y)
    plan: Plan | None = actor.plan and _what_is_left(actor.plan, here, point)
    if plan and not actor.thinking and not _is_outdated(plan, graph, goal, now):
        return plan

    def fresh() -> Thinking:
        return Thinking(graph.key, ask(graph, here, point, goal.place, goal.point))

    # A search that has begun is finished, or a restless target or solid would never let it end.
    key, asked, _, _ = thinking = actor.thinking or fresh()
    is_new = not thinking.done or (key, asked.place, asked.goal_place) != (graph.key, here, goal.place)
    if is_new and (straight := along_floor(graph, here, goal.place)):
        actor.thinking = None
        return Plan(graph.key, fresh().question, now, *straight)
    answer = actor.scene.room.state(Budget).spend(graph.probe.terrain, thinking)
    if isinstance(answer, Thinking):
        actor.thinking = answer
        return plan
    plan = _what_is_left(Plan(key, asked, now, *answer), here, point)
    actor.thinking = None if plan and (key, asked.goal_place) == (graph.key, goal.place) else fresh()
    return plan


def is_in_doubt(actor: Any, plan: Plan) -> bool:
    """Whether a search is under way that may soon replace an old plan."""
    return bool(actor.thinking and actor.context.now - plan.made >= _KEPT)


def _is_outdated(plan: Plan, graph: Graph, goal: Goal, now: float) -> bool:
    _, _, place, (x, y) = plan.question
    if plan.graph != graph.key or place != goal.place:
        return True
    if now - plan.made < _KEPT or (plan.reaches and not plan.links):
        return False
    # A search that was cut short may get further from where it has led.
    has_arrived = not plan.links and plan.last != plan.question.place
    return has_arrived or abs(goal.point[0] - x) + abs(goal.point[1] - y) > _DRIFT * graph.places.step


def _what_is_left(plan: Plan, here: Place, point: Point) -> Plan | None:
    """None if the actor is not on its way."""
    places = (*(link.source for link in plan.links), plan.last)
    if here in places:
        passed = places.index(here)
        return plan._replace(links=plan.links[passed:]) if passed else plan
    # Neighbouring places overlap at their ends.
    return plan if not (here.is_ladder or places[0].is_ladder) and places[0].holds(*point) else None
