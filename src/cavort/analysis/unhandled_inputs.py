"""Which inputs and senses each state leaves out."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, State
from cavort.model.types import BOOLEAN


def reads_input(parts: Iterable[terms.Term]) -> bool:
    return any(isinstance(term, terms.Button | terms.Buffered | terms.Axis) for term in terms.walk(parts))


def forgotten(model: Model) -> dict[State, list[str]]:
    """For each innermost state, what transitions elsewhere read and nothing there reads or ignores."""
    coverage = _Coverage(model)
    missed = {state: coverage.missed_in(state) for state in model.states if _is_judged(state)}
    return {state: names for state, names in missed.items() if names}


def _is_judged(state: State) -> bool:
    return state.kind is Kind.STATE and not state.children


class _Coverage:
    def __init__(self, model: Model) -> None:
        self._model = model
        signals = [
            v for v in model.declared("input", "command", "sense") if v.kind != "sense" or v.type == BOOLEAN
        ]
        self._order = {each.name: index for index, each in enumerate(signals)}
        self._asked: dict[int, set[str]] = {}  # by the transitions of each region
        self._own: dict[State, set[str]] = {}
        for state in model.states:
            guards = (rule.guard for rule in state.rules if rule.move is not Move.REACT)
            self._asked.setdefault(state.region, set()).update(self._signals(guards))
            running = [term for rule in state.rules for term in (rule.guard, *rule.actions)]
            handled = self._signals([*running, *state.blocks.get("tick", ())]) | state.ignored
            self._own[state] = set(self._order) if state.ignores_rest else handled
        self._always: dict[State, set[str]] = {}

    def missed_in(self, state: State) -> list[str]:
        """What only the transitions of a layer beside its own read is that layer's business."""
        around = list(state.outward())
        asked = set().union(*(self._asked[region] for region in {each.region for each in around}))
        if state.region == 0:
            asked = asked.union(*self._asked.values())
        for each in around:
            asked -= self._own[each]
            if each.layered:
                asked -= self._throughout(each)
        return sorted(asked, key=self._order.__getitem__)

    def _throughout(self, state: State) -> set[str]:
        """What is handled whenever this state is active, whatever is active inside it."""
        if state not in self._always:
            inner = [
                self._throughout(each) for each in state.children if each.kind in (Kind.STATE, Kind.LAYER)
            ]
            within = (set.union if state.layered else set.intersection)(*inner) if inner else set()
            self._always[state] = self._own[state] | within
        return self._always[state]

    def _signals(self, parts: Iterable[terms.Term]) -> set[str]:
        reads = terms.Button | terms.Buffered | terms.Axis | terms.Var
        return {
            term.name for term in terms.walk(parts) if isinstance(term, reads) and term.name in self._order
        }
