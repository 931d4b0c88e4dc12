"""What a state's arrows say about how it is meant to be left."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from cavort.machine import terms
from cavort.machine.model import Kind, Model, Move, Rule, State
from cavort.world.actor import Actor

_OPERATIONS = (terms.Const, terms.Compare, terms.Logic, terms.Not, terms.Arithmetic, terms.Negative)
_PLAIN = (*_OPERATIONS, terms.Age)
_OUTSIDE = (*_OPERATIONS, terms.Button, terms.Buffered, terms.Axis, terms.Local, terms.IsA)


def is_one_of_several(state: State) -> bool:
    inner = (each for each in state.outward() if each.parent and each.kind is not Kind.LAYER)
    return state.kind is Kind.STATE and any(each.parent and len(each.parent.children) > 1 for each in inner)


def arrows_of(state: State) -> list[Rule]:
    return [rule for rule in state.rules if rule.move not in (Move.STAY, Move.REACT)]


@lru_cache(maxsize=256)
def timed_states(model: Model) -> frozenset[State]:
    """Those whose own arrows wait only for their age or their animation, and lead elsewhere."""

    def is_timed(rule: Rule) -> bool:
        parts = terms.walk([rule.guard])
        is_plain = all(isinstance(t, _PLAIN) or terms.built_in_name(t) == "finished" for t in parts)
        loops = rule.target and (rule.target.contains(rule.owner) or rule.move is Move.PUSH)
        return is_plain and not (rule.event or loops)

    plain = (each for each in model.states if each.kind is Kind.STATE and arrows_of(each))
    return frozenset(each for each in plain if all(map(is_timed, arrows_of(each))))


def longest_wait(guards: Sequence[terms.Expr]) -> float:
    tests = (each for each in terms.walk(guards) if isinstance(each, terms.Compare))
    timed = [each for each in tests if any(isinstance(part, terms.Age) for part in terms.walk([each]))]
    values = [each.value for each in terms.walk(timed) if isinstance(each, terms.Const)]
    return max((each for each in values if isinstance(each, float)), default=0.0)


def has_open_exit(actor: Actor, *, lone: bool) -> bool:
    """Whether an arrow asks only for what comes from outside, however unlikely chance is to give it."""
    senses = {each.name for each in actor.machine.model.declared("sense")} if lone else set()

    def is_open(rule: Rule) -> bool:
        if rule.target is None or (rule.event and not lone) or actor.is_in(rule.target):
            return False
        parts = list(terms.walk([rule.guard]))
        outside = [t for t in parts if isinstance(t, terms.Button | terms.Buffered | terms.Axis)]
        felt = [t for t in parts if isinstance(t, terms.Var) and t.name in senses]
        return bool(rule.event or outside or felt) and all(
            isinstance(t, _OUTSIDE) or t in felt for t in parts
        )

    states = (each for leaf in actor.resting_states() for each in leaf.outward())
    return any(is_open(rule) for state in states for rule in arrows_of(state))
