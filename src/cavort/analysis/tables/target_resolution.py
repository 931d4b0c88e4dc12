"""Where a transition comes to rest: its target, followed through first children, layers and choices."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cavort.analysis.tables.partial_eval import Assumptions, assume, fails, holds, joined
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.model.terms import Expr

# Choices that lead to choices multiply. Past this many in one cell, a choice is shown by its name.
MAX_CHOICES_FOLLOWED = 24


class Stop(NamedTuple):
    state: State
    move: Move = Move.GO

    def __str__(self) -> str:
        return f"{self.move.value} {self.state.name}".strip()


Rest = tuple[Stop, ...]  # one stop for each layer that is entered


@dataclass(frozen=True, slots=True)
class Fork:
    """A choice that is still open. The last way is taken if no earlier one is."""

    ways: tuple[tuple[Expr, Rest | Fork], ...]


class _Step(NamedTuple):
    state: State  # to be entered
    toward: Stop


def rests(destination: Rest | Fork) -> Iterator[Rest]:
    if isinstance(destination, Fork):
        for _, way in destination.ways:
            yield from rests(way)
    else:
        yield destination


class TargetResolver:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._budget = 0
        changes_hands = any(
            isinstance(term, terms.Assign)
            and term.target == terms.Var(term.span, term.value.type, "controller")
            for term in model.terms
        )
        # The transition's actions may switch to another player's buttons before a choice reads them.
        self._unsure = frozenset(each.name for each in model.declared("input") if changes_hands)

    def of(self, rule: Rule, origin: State, given: Assumptions) -> Rest | Fork:
        """Where a transition with a target leads from the innermost state `origin`."""
        assert rule.target
        stop = Stop(rule.target, rule.move)
        if rule.move is not Move.GO:
            return (stop,)
        anchor = origin.around(rule.target)
        top = rule.target if anchor.layered else anchor.child_toward(rule.target)
        self._budget = MAX_CHOICES_FOLLOWED
        under_way = Assumptions(given.fixed - self._unsure, given.on - self._unsure)
        return self._enter([_Step(top, stop)], (), under_way, (rule,))

    def _enter(
        self, steps: list[_Step], rest: Rest, given: Assumptions, fired: tuple[Rule, ...]
    ) -> Rest | Fork:
        while steps:
            (state, toward), steps = steps[0], steps[1:]
            if state.kind is Kind.CHOICE and self._budget > 0:
                self._budget -= 1
                return self._choose(state, steps, rest, given, fired)
            if not state.children:
                rest += (Stop(state),)
            elif state is toward.state and toward.move is Move.RESUME:
                rest += (toward,)
            elif state.layered:
                steps = [*(_Step(layer, toward) for layer in state.children), *steps]
            elif state is not toward.state and state.contains(toward.state):
                steps = [_Step(state.child_toward(toward.state), toward), *steps]
            else:
                steps = [_Step(state.children[0], toward), *steps]
        return rest

    def _choose(
        self, choice: State, steps: list[_Step], rest: Rest, given: Assumptions, fired: tuple[Rule, ...]
    ) -> Rest | Fork:
        given = replace(given, spent=frozenset(name for rule in fired for name in _presses(rule)))
        ways: list[tuple[Expr, Rest | Fork]] = []
        for rule in choice.rules:
            test = assume(rule.guard, given, self._model)
            if fails(test):
                continue
            assert rule.target
            # A choice may lead out of layers that were only half entered.
            anchor = choice.around(rule.target)
            first = _Step(anchor.child_toward(rule.target), Stop(rule.target, rule.move))
            later = [step for step in steps if not anchor.contains(step.state)]
            kept = tuple(stop for stop in rest if not anchor.contains(stop.state))
            way = self._enter([first, *later], kept, given, (*fired, rule))
            if ways and ways[-1][1] == way:
                test = joined("or", (ways.pop()[0], test), test)
            ways.append((test, way))
            if holds(test):
                break
        return Fork(tuple(ways)) if len(ways) > 1 else ways[0][1]


def _presses(rule: Rule) -> Iterator[str]:
    for term in terms.walk([rule.guard]):
        if isinstance(term, terms.Buffered) or (isinstance(term, terms.Button) and term.edge == "pressed"):
            yield term.name
