"""How much searching the walkers of a room may do on one tick.

A search that needs new parts of a graph takes several ticks. How many must not depend on what happens to be
cached, so the room itself records which parts have been paid for, and that record rewinds with it.
"""

from __future__ import annotations

from cavort.kits.steering.platforms.graph import Graph
from cavort.kits.steering.platforms.search import Answer, Question, search_for
from cavort.runtime.scenes import SceneState

# Work is counted in the ticks of flight that are followed.
WORK_PER_TICK = 200
_STEP_WORK = 2  # of a step that has been paid for before
_MOST_GRAPHS = 32


class Budget(SceneState):
    def __init__(self) -> None:
        self.left = WORK_PER_TICK
        self.paid: dict[object, dict[object, None]] = {}  # by graph

    def end_tick(self, now: float, suspended: bool) -> None:
        self.left = min(self.left + WORK_PER_TICK, WORK_PER_TICK)

    def level_opened(self) -> None:
        self.paid = {}

    def spend(self, graph: Graph, question: Question, done: int) -> Answer | int:
        """Go on with a search of which so many steps are done. Gives its answer, or the new number."""
        if self.left <= 0:
            return done
        search, paid, bought = search_for(graph, question), self.paid.get(graph.key, {}), dict[object, None]()
        answer = None
        while self.left > 0 and not answer:
            if isinstance(step := search.step(done), Answer):
                answer = step
            elif step[0] in paid or step[0] in bought:
                self.left, done = self.left - _STEP_WORK, done + 1
            else:
                self.left, done, bought[step[0]] = self.left - step[1], done + 1, None
        if bought:
            others = [each for each in self.paid.items() if each[0] != graph.key]
            self.paid = dict([*others[1 - _MOST_GRAPHS :], (graph.key, paid | bought)])
        return answer or done
