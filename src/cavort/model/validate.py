"""What must hold of any model's shape for it to run, whichever front end made it."""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from cavort.base.diagnostics import Diagnostic
from cavort.model.statechart import Kind, Model, Move, Rule, State


def check_structure(model: Model) -> Iterator[Diagnostic]:
    for state in model.states:
        yield from _check_state(state)
    for rule in model.rules:
        if rule.target and (message := _transition_mistake(rule, rule.target)):
            yield Diagnostic(rule.target_span or rule.span, "structure", message)
    yield from _choice_loops(model)


def _check_state(state: State) -> Iterator[Diagnostic]:
    odd = next((each for each in state.children if (each.kind is Kind.LAYER) != state.layered), None)
    if odd:
        message = f"`{state.name}` holds both states and layers; put the states inside a layer"
        yield Diagnostic(odd.span, "structure", message)
    elif state.kind is Kind.CHOICE and (state.children or state.blocks):
        message = f"the choice `{state.name}` is only passed through, so it can hold nothing but arrows"
        yield Diagnostic(state.span, "structure", message)
    elif state.kind is Kind.FINAL and state.children:
        yield Diagnostic(state.children[0].span, "structure", "a final state cannot hold other states")
    if state.kind is Kind.FINAL:
        for rule in state.rules:
            if rule.move is not Move.REACT:
                message = f"no arrow is tried in a final state; to leave it, write `state {state.name}:`"
                yield Diagnostic(rule.span, "structure", message)


def _transition_mistake(rule: Rule, target: State) -> str:
    if target.kind is Kind.LAYER:
        return f"`{target.name}` is a layer; an arrow goes to a state inside it"
    if rule.owner.around(target).layered and not rule.owner.contains(target):
        return f"an arrow cannot cross to `{target.name}` in another layer; `send` an event, or ask `active`"
    reenters = rule.event or rule.move in (Move.AGAIN, Move.CLEAR) or rule.owner.kind is Kind.CHOICE
    if reenters or not target.contains(rule.owner):
        return ""
    return (
        f"`{target.name}` is always active here, so this arrow would change nothing; "
        f"write `again {target.name}` to re-enter it, or `stay` to stop looking"
    )


def _choices_entered(top: State, goal: State, resuming: bool) -> set[State]:
    """The choices that can be met on the way from entering `top` to resting in `goal`."""
    if top.kind is Kind.CHOICE:
        return {top}
    if top.layered:
        inner = top.children
    elif resuming and goal.contains(top):
        # Resuming may lead to any state that was left, and never to a choice unless that comes first.
        inner = [*top.children[:1], *(each for each in top.children[1:] if each.kind is not Kind.CHOICE)]
    elif top is not goal and top.contains(goal):
        inner = [top.child_toward(goal)]
    else:
        inner = top.children[:1]
    return set().union(*(_choices_entered(child, goal, resuming) for child in inner))


def _choice_loops(model: Model) -> Iterator[Diagnostic]:
    leads_to: dict[State, list[State]] = {}
    for rule in model.rules:
        if rule.owner.kind is Kind.CHOICE and rule.target:
            top = rule.owner.around(rule.target).child_toward(rule.target)
            met = _choices_entered(top, rule.target, rule.move is Move.RESUME)
            leads_to.setdefault(rule.owner, []).extend(sorted(met, key=lambda state: state.index))
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        loop: list[State] = error.args[1][::-1]
        path = " -> ".join(state.name for state in loop)
        yield Diagnostic(
            loop[0].span, "loop", f"choices lead round in a circle, and would never rest: {path}"
        )
