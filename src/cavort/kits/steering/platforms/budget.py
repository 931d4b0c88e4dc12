"""How much searching the walkers of a room may do on one tick.

A search that needs new parts of a graph takes several ticks. How many must not depend on what happens to be
cached, so the room itself records which parts have been paid for, and that record rewinds with it.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from cavort.kits.collision.terrain import Terrain
from cavort.kits.steering.platforms.graph import GraphKey, graph_of
from cavort.kits.steering.platforms.search import Answer, Question, search_for
from cavort.runtime.scenes import SceneState

# Work is counted in the ticks of flight that are followed.
WORK_PER_TICK = 100.0
_STEP_WORK = 0.25  # of a step that has been paid for before
_MOST_GRAPHS, _NEWCOMERS = 32, 6
# A search's rank is the work that it has had, plus its distance in pixels. It waits while one that ranks
# so much lower is waiting, so that long searches far away do not hold up those near the target.
_PRECEDENCE = 400.0


class Thinking(NamedTuple):
    """A search that is under way."""

    graph: GraphKey
    question: Question
    done: int = 0  # its steps
    work: float = 0.0

    @property
    def rank(self) -> float:
        (x, y), (goal_x, goal_y) = self.question.start, self.question.goal
        return self.work + abs(goal_x - x) + abs(goal_y - y)


class Budget(SceneState):
    def __init__(self) -> None:
        self.left = WORK_PER_TICK
        self.newcomers = 0  # on this tick
        self.paid: dict[object, dict[object, None]] = {}  # by graph
        self.lowest = self.next_lowest = inf  # rank left waiting: on the last tick, and on this one

    def end_tick(self, now: float, suspended: bool) -> None:
        self.left = min(self.left + WORK_PER_TICK, WORK_PER_TICK)
        self.lowest, self.next_lowest, self.newcomers = self.next_lowest, inf, 0

    def level_opened(self) -> None:
        self.paid = {}

    def admits_newcomer(self) -> bool:
        """A crowd that starts to hunt finds the ground that it stands on over a few ticks."""
        self.newcomers += 1
        return self.newcomers <= _NEWCOMERS

    def spend(self, terrain: Terrain, thinking: Thinking) -> Answer | Thinking:
        """Go on with a search, if it is its turn."""
        has_turn = self.left > 0 and thinking.rank <= self.lowest + _PRECEDENCE
        result = self._go_on(terrain, thinking) if has_turn else thinking
        if isinstance(result, Thinking):
            self.next_lowest = min(self.next_lowest, result.rank)
        return result

    def _go_on(self, terrain: Terrain, thinking: Thinking) -> Answer | Thinking:
        key, question, done, work = thinking
        search, had = search_for(graph_of(terrain, *key), question), self.left
        paid, bought = self.paid.get(key, {}), dict[object, None]()
        while (step := search.at(done)) is not None:
            part, cost = step
            if part in paid or part in bought:
                self.left -= _STEP_WORK
            else:
                self.left, bought[part] = self.left - cost, None
            done += 1
            if self.left <= 0:
                break
        if bought:
            others = [each for each in self.paid.items() if each[0] != key]
            self.paid = dict([*others[1 - _MOST_GRAPHS :], (key, paid | bought)])
        return search.result if step is None else Thinking(key, question, done, work + had - self.left)
