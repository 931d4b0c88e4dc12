"""What an actor is making for, and its plan, which is kept for as long as it is good."""

from __future__ import annotations

from typing import Any, NamedTuple

from cavort.kits.steering.body import Point, seen_bounds
from cavort.kits.steering.platforms.budget import Budget
from cavort.kits.steering.platforms.flights import Link
from cavort.kits.steering.platforms.graph import Graph
from cavort.kits.steering.platforms.places import Place
from cavort.kits.steering.platforms.search import Answer, Question, along_floor, ask
from cavort.runtime.actor import Actor

# Ticks: a target that has left the ground is expected back for so long, and a plan is kept at least so long.
_HANG_TIME, _KEPT = 60, 20
# In samples of ground: how far a goal may move on its place before the way to it is thought over.
_DRIFT = 6


class Goal(NamedTuple):
    place: Place | None
    point: Point
    target: int  # its id; 0 for a point
    grounded: float  # the tick on which the target last stood


class Plan(NamedTuple):
    graph: object  # its key
    question: Question
    made: float
    links: tuple[Link, ...]  # those that are left
    last: Place
    reaches: bool


class Thinking(NamedTuple):
    graph: object
    question: Question
    done: int  # the steps of the search


def goal_of(actor: Any, graph: Graph, target: Actor | Point) -> Goal:
    now, old = actor.context.now, actor.goal
    if isinstance(target, tuple):
        return Goal(graph.under(*target, 0.0)[0], target, 0, now)
    x, middle, half, down = seen_bounds(target)
    place, depth = graph.under(x, middle + down, half)
    if not depth or not old or old.target != target.id:
        return Goal(place, (x, middle + down), target.id, now - _HANG_TIME if depth else now)
    # What a jump passes over, or a ladder that it passes, is not where the target is going.
    if now - old.grounded < _HANG_TIME:
        return Goal(old.place, (x, old.point[1]), target.id, old.grounded)
    return Goal(place, (x, middle + down), target.id, old.grounded)


def is_at(graph: Graph, place: Place, here: Place, point: Point) -> bool:
    """Neighbouring places overlap at their ends."""
    return place == here or (not (place.is_ladder or here.is_ladder) and place.holds(*point))


def plan_for(actor: Any, graph: Graph, here: Place, goal: Goal) -> Plan | None:
    """It is None, or is out of date, only while `actor.thinking` is set."""
    now, point = actor.context.now, (actor.v_x, actor.v_y)
    plan: Plan | None = actor.plan and _what_is_left(actor.plan, graph, here, point)
    thinking: Thinking | None = actor.thinking
    if plan and not thinking and not _is_outdated(plan, graph, goal, now):
        return plan
    question = ask(graph, here, point, goal.place, goal.point)
    answer: Answer | int | None = along_floor(graph, question)
    if answer is None:
        # A search that has begun is finished, or a restless target would never let it end.
        question, done = thinking[1:] if thinking and thinking.graph == graph.key else (question, 0)
        answer = actor.scene.room.state(Budget).spend(graph, question, done)
    if isinstance(answer, int):
        actor.thinking = Thinking(graph.key, question, answer)
        return plan
    plan = _what_is_left(Plan(graph.key, question, now, *answer), graph, here, point)
    is_good = plan and question.goal_place == goal.place
    actor.thinking = None if is_good else Thinking(graph.key, ask(graph, here, point, *goal[:2]), 0)
    return plan


def _is_outdated(plan: Plan, graph: Graph, goal: Goal, now: float) -> bool:
    _, _, place, (x, y) = plan.question
    if plan.graph != graph.key or place != goal.place:
        return True
    if now - plan.made < _KEPT or (plan.reaches and not plan.links):
        return False
    # A search that was cut short may get further from where it has led.
    has_arrived = not plan.links and plan.last != plan.question.place
    return has_arrived or abs(goal.point[0] - x) + abs(goal.point[1] - y) > _DRIFT * graph.places.step


def _what_is_left(plan: Plan, graph: Graph, here: Place, point: Point) -> Plan | None:
    """None if the actor is not on its way."""
    places = (*(link.source for link in plan.links), plan.last)
    if here in places:
        passed = places.index(here)
        return plan._replace(links=plan.links[passed:]) if passed else plan
    return plan if is_at(graph, places[0], here, point) else None
