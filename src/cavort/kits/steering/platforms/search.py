"""A* over a graph's places, in small steps, so that it can be spread over several ticks."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from cavort.kits.steering.body import Point
from cavort.kits.steering.platforms.flights import Link
from cavort.kits.steering.platforms.graph import Graph
from cavort.kits.steering.platforms.places import Place
from cavort.kits.steering.platforms.stages import Stages

# A search stops after so many places, and gives the way to the best of them.
MAX_PLACES = 400
# It walks straight, with no search, to a goal that is at most so many places along the same floor.
_SAME_FLOOR = 8
# In ticks: what a flight costs beside its time, and each pixel of a jump. So it makes no needless leaps.
_EFFORT, _LIFT = 12.0, 0.4
# The guess of what is left, in ticks a pixel. It is a little high, which spares most of a large search.
_ACROSS, _UP, _DOWN = 1.2, 1.2, 0.4
_MOST_SEARCHES = 256

Step = tuple[object, int]  # a part of the graph that a search needs, and the work of making it


class Question(NamedTuple):
    place: Place
    start: Point
    goal_place: Place | None
    goal: Point


class Answer(NamedTuple):
    links: tuple[Link, ...]
    last: Place
    reaches: bool


Search = Stages[Step, Answer]


class _Searcher:
    def __init__(self, graph: Graph, question: Question) -> None:
        self._graph, self._question = graph, question

    def run(self) -> Generator[Step, None, Answer]:
        if answer := along_floor(self._graph, self._question.place, self._question.goal_place):
            return answer
        # Only the flights of a path are tried with the real motion. If one fails, it searches without that.
        failed: set[Link] = set()
        while True:
            answer = yield from self._explore(failed)
            for link in (each for each in answer.links if each.xs):
                course = self._graph.course(link)
                yield (link.start, link.end, link.height), len(link.xs)
                if not course:
                    failed.add(link)
                    break
            else:
                return answer

    def _explore(self, failed: set[Link]) -> Generator[Step, None, Answer]:
        graph, (first, start, goal_place, goal) = self._graph, self._question
        speed, count = graph.walker.speed, 0
        arrivals: dict[Place, Link | None] = {}
        sources: dict[Place, list[Place]] = {}
        best: dict[Place, float] = {}
        waiting: list[tuple[float, int, float, Link | None]] = [(0.0, 0, 0.0, None)]
        while waiting and len(arrivals) < MAX_PLACES:
            _, _, cost, arrival = heappop(waiting)
            place, (x, y) = (arrival.to, arrival.end) if arrival else (first, start)
            if place in arrivals:
                continue
            arrivals[place] = arrival
            if place == goal_place:
                return Answer(_path_to(place, arrivals), place, True)
            links = list(graph.steps(place))
            for number, take_off in enumerate(graph.take_offs(place)):
                flights, stage = graph.flights(place, take_off), 0
                while (work := flights.at(stage)) is not None:
                    yield (*place.points[0], place.is_ladder, number, stage), work
                    stage += 1
                links += flights.result
            for link in links:
                if failed and link in failed:
                    continue
                sources.setdefault(link.to, []).append(place)
                along = abs(link.start[1] - y) if place.is_ladder else abs(link.start[0] - x)
                total = (
                    cost + along / speed + (len(link.xs) + _EFFORT + _LIFT * link.height if link.xs else 0.0)
                )
                across, down = abs(goal[0] - link.end[0]), goal[1] - link.end[1]
                guess = total + _ACROSS * across / speed + max(_DOWN * down, -_UP * down)
                if guess < best.get(link.to, inf):
                    best[link.to], count = guess, count + 1
                    heappush(waiting, (guess, count, total, link))
        last = self._nearest(sources)
        return Answer(_path_to(last, arrivals), last, False)

    def _nearest(self, sources: dict[Place, list[Place]]) -> Place:
        """The ground nearest to the goal, of that from which it can come back."""
        first, _, _, goal = self._question
        returning, seen = [first], {first}
        for place in returning:
            for source in sources.get(place, ()):
                if source not in seen:
                    seen.add(source)
                    returning.append(source)

        def distance(place: Place) -> tuple[bool, float]:
            x, y = place.nearest(*goal)
            # It stays where it is unless another place is clearly better.
            moving = 0.0 if place == first else self._graph.places.step
            return place.is_ladder, abs(x - goal[0]) + abs(y - goal[1]) + moving

        return min(returning, key=distance)


def search_for(graph: Graph, question: Question) -> Search:
    """All who ask the same share one."""
    search: Search | None = graph.searches.get(question)
    if search is None:
        if len(graph.searches) >= _MOST_SEARCHES:
            del graph.searches[next(iter(graph.searches))]
        search = graph.searches[question] = Stages(_Searcher(graph, question).run())
    return search


def ask(graph: Graph, place: Place, start: Point, goal_place: Place | None, goal: Point) -> Question:
    """With its points rounded, so that those who are near each other share a search."""
    grain = 2 * graph.places.step
    x, y, goal_x, goal_y = (round(each / grain) * grain for each in (*start, *goal))
    return Question(place, place.nearest(x, y), goal_place, (goal_x, goal_y))


def along_floor(graph: Graph, place: Place, goal_place: Place | None) -> Answer | None:
    if goal_place is None:
        return None
    side, links = -1 if goal_place.points[0][0] > place.points[0][0] else 0, list[Link]()
    while place != goal_place:
        if len(links) == _SAME_FLOOR or place.is_ladder or place.ends[side] != "open":
            return None
        onward = (e for e in graph.steps(place) if e.start == place.points[side] and not e.to.is_ladder)
        if (link := next(onward, None)) is None:
            return None
        links.append(link)
        place = link.to
    return Answer(tuple(links), place, True)


def _path_to(place: Place, arrivals: dict[Place, Link | None]) -> tuple[Link, ...]:
    links = []
    while link := arrivals[place]:
        links.append(link)
        place = link.source
    return tuple(reversed(links))
