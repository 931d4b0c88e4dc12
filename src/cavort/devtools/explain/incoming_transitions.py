"""Which transitions can lead into a state."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cavort.model.statechart import Kind, Move, Rule, State
from cavort.runtime.actor import Actor


def way_from_here(actor: Actor, rule: Rule, goal: State) -> tuple[Rule, ...] | None:
    """The arrow and the choices' arrows by which it can enter the goal now. None if it cannot."""
    if rule.move is Move.POP:
        stacks = (actor.machine.transitions.stack(actor, state.region) for state in rule.owner.outward())
        stack = next(filter(None, stacks), ())
        return (rule,) if stack and goal.index in dict(stack[-1].ages) else None
    if rule.target and rule.yields_if_active and actor.is_in(rule.target):
        return None
    return way(rule, goal, actor.is_in)


def way(rule: Rule, goal: State, is_active: Callable[[State], bool] | None = None) -> tuple[Rule, ...] | None:
    """The same in general. Unless told otherwise, just the states around the arrow are active."""
    pending: list[tuple[tuple[Rule, ...], Callable[[State], bool] | None]] = [((rule,), is_active)]
    seen = set[State]()
    while pending:
        rules, is_active = pending.pop(0)
        for state in _entered(rules[-1], is_active):
            if state is goal:
                return rules
            if state.kind is Kind.CHOICE and state not in seen:
                seen.add(state)
                pending += [((*rules, each), None) for each in state.rules]
    return None


def _entered(rule: Rule, is_active: Callable[[State], bool] | None) -> Iterator[State]:
    """With `resume`, all that may be."""
    if (target := rule.target) is None:
        return
    around = list(target.outward())[1:]
    base = next(each for each in around if (is_active(each) if is_active else each.contains(rule.owner)))
    pending = [base.child_toward(target)]
    while pending:
        yield (state := pending.pop())
        if state.layered or (rule.move is Move.RESUME and target.contains(state)):
            pending += state.children
        elif state.children:
            pending.append(state.child_toward(target) if state in around else state.children[0])
