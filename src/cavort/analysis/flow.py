"""Where a machine can go: its states as a graph, by the transitions that may fire.

The graph may hold ways that no run takes, and lacks none that some run does. So what it cannot reach is
truly out of reach.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from cavort.analysis.solver import GuardSolver
from cavort.analysis.unhandled_inputs import reads_input
from cavort.model import terms
from cavort.model.declarations import Role
from cavort.model.statechart import Kind, Model, Move, Rule, State

Graph = Mapping[Hashable, list[Hashable]]

_SUSPENDED = "whatever may be suspended"
_ENDINGS = ("remove", "remove_for_good", "quit")


class Flow:
    def __init__(self, model: Model, solver: GuardSolver) -> None:
        self._model, self.solver = model, solver
        self._live = {state: [r for r in state.rules if solver.judge(r).may_fire] for state in model.states}
        self.empty_pops = self._find_empty_pops()
        for rule in self.empty_pops:
            self._live[rule.owner].remove(rule)

    @cached_property
    def reachable(self) -> set[State]:
        def following(state: State) -> Iterator[State]:
            for rule in self._live[state]:
                yield from self._model.states if rule.computed else entered_by(rule)

        return set(_closure(entered_with(self._model.root), following))

    @cached_property
    def dead_ends(self) -> list[State]:
        """Innermost states that can be reached and never left. The only one of its layer is none."""
        resting = [each for each in self._model.states if each.kind is not Kind.CHOICE and _rests(each)]
        company = Counter(each.region for each in resting)
        return [
            state
            for state in resting
            if state.kind is Kind.STATE and not state.children and company[state.region] > 1
            if state in self.reachable and not self._can_leave(state)
        ]

    def groups_without_input(self) -> Iterator[list[State]]:
        """Groups of states that lead only to each other, never end, and read no input."""
        if not reads_input(self._model.terms):
            return
        graph = self._graph(lambda rule: True)
        back: dict[Hashable, list[Hashable]] = defaultdict(list)
        for node, targets in graph.items():
            for target in targets:
                back[target].append(node)
        with_way_out = set(
            _closure([each for each in self._model.states if self._offers_way_out(each)], back.__getitem__)
        )
        innermost = (
            each for each in self._model.states if not each.children and each.kind is not Kind.CHOICE
        )
        trapped = left = [
            state for state in innermost if state in self.reachable and state not in with_way_out
        ]
        while left:
            start = left[-1]
            ahead = _closure([start], graph.__getitem__)
            behind = set(_closure([start], back.__getitem__))
            left = [state for state in left if state not in behind]
            group = [state for state in trapped if state in ahead]
            if len(group) > 1 and behind.issuperset(group):
                yield group

    def _graph(self, follows: Callable[[Rule], bool]) -> Graph:
        """A state leads to its parent, whose transitions apply in it. `(state,)` is anything inside one."""
        graph: dict[Hashable, list[Hashable]] = defaultdict(list)
        for state in self._model.states:
            graph[state,] += [state, *((child,) for child in state.children)]
            if state.parent and state.kind is not Kind.CHOICE:
                graph[state].append(state.parent)
            if state.layered:
                graph[state].append((state,))
            for rule in filter(follows, self._live[state]):
                graph[state] += [_SUSPENDED] if rule.move is Move.POP else entered_by(rule)
                if rule.move is Move.RESUME:
                    graph[state].append((rule.target,))
                if rule.move is Move.PUSH:
                    graph[_SUSPENDED].append((state,))
        return graph

    def _find_empty_pops(self) -> list[Rule]:
        rules = [rule for each in self._live.values() for rule in each]
        pops = [rule for rule in rules if rule.move is Move.POP]
        if not pops:
            return []
        # With layers, `clear` may leave the stack of an outer one as it is.
        emptying = (Move.POP, Move.CLEAR) if len(self._model.regions) == 1 else (Move.POP,)
        graph = self._graph(lambda rule: rule.move not in emptying)
        pushed = [state for rule in rules if rule.move is Move.PUSH for state in entered_by(rule)]
        stacked = set(_closure(pushed, graph.__getitem__))
        return [rule for rule in pops if rule.owner not in stacked]

    def _offers_way_out(self, state: State) -> bool:
        running = [term for rule in self._live[state] for term in (rule.guard, *rule.actions)]
        running += state.blocks.get("tick", ())
        if not state.children:
            running += state.blocks.get("enter", ()) + state.blocks.get("exit", ())
        return state.kind is Kind.FINAL or reads_input(running) or self._may_end(state)

    def _may_end(self, state: State) -> bool:
        """Whether the state's code may remove the actor, as any action in Python may."""
        actions = [term for rule in self._live[state] for term in rule.actions]
        actions += [term for block in state.blocks.values() for term in block]
        calls = (term.function for term in terms.walk(actions) if isinstance(term, terms.Call))
        return any(each.role is Role.ACTION and (each.foreign or each.name in _ENDINGS) for each in calls)

    def _can_leave(self, state: State) -> bool:
        for around in state.outward():
            transitions = (rule for rule in self._live[around] if _leads_away(rule, state))
            if any(self.solver.can_fire(rule, state) for rule in transitions) or self._may_end(around):
                return True
            for layer in around.children if around.layered else ():
                if not layer.contains(state) and any(
                    self._ends(layer, each) for each in self._model.inside(layer)
                ):
                    return True
        return False

    def _ends(self, layer: State, state: State) -> bool:
        """Whether a state may end its layer, and those beside it with it."""
        transitions = self._live[state]
        leaves = any(
            rule.move is Move.POP or (rule.target and not layer.contains(rule.target)) for rule in transitions
        )
        return leaves or self._may_end(state)


def entered_by(rule: Rule) -> list[State]:
    """The states that a transition may enter, up to any choice."""
    if rule.target is None:
        return []
    entered = entered_with(rule.target)
    for state in list(rule.target.outward())[1:]:
        if state.contains(rule.owner) and state is not rule.owner:
            break
        entered.append(state)
        if state.layered and state is not rule.owner:
            beside = (layer for layer in state.children if not layer.contains(rule.target))
            entered += [inner for layer in beside for inner in entered_with(layer)]
    return entered


def entered_with(state: State) -> list[State]:
    """The state, and those that are entered first inside it."""
    inner = state.children if state.layered else state.children[:1]
    return [state, *(each for child in inner for each in entered_with(child))]


def _leads_away(rule: Rule, state: State) -> bool:
    if rule.target is None or not rule.target.contains(state):
        return rule.move not in (Move.STAY, Move.REACT)
    if rule.yields_if_active or rule.move is Move.RESUME:
        return False
    return state not in entered_with(rule.target)


def _rests(state: State) -> bool:
    return state.layered or not state.children


def _closure(starts: Iterable[Any], following: Callable[[Any], Iterable[Any]]) -> dict[Any, None]:
    found = dict.fromkeys(starts)
    pending = list(found)
    while pending:
        for node in following(pending.pop()):
            if node not in found:
                found[node] = None
                pending.append(node)
    return found
