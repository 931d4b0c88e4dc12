"""What the kit reads from a fighter's arrows, once for each machine."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.model import terms
from cavort.model.statechart import Kind, State
from cavort.runtime.library import Machine


def has_rules(machine: Machine) -> bool:
    return bool(machine.model.rules)


def awaiting_the_end(machine: Machine) -> frozenset[int]:
    """The states in which a `when` arrow of theirs, or of a state around them, reads `finished`."""
    model = machine.model
    rules = (rule for rule in model.rules if rule.event is None and rule.owner is not model.root)
    owners = {rule.owner for rule in rules if _calls([rule.guard], "finished")}
    return frozenset(inner.index for owner in owners for inner in model.inside(owner))


def throw_commands(machine: Machine) -> frozenset[str]:
    """The commands that lead only to states that `grab`."""
    throws, others = set[str](), set[str]()
    for rule in machine.model.rules:
        if rule.target:
            read = (term.name for term in terms.walk([rule.guard]) if isinstance(term, terms.Buffered))
            (throws if _grabs(rule.target) else others).update(read)
    return frozenset(throws - others)


def _grabs(state: State) -> bool:
    if state.kind is Kind.CHOICE:
        return all(rule.target and _grabs(rule.target) for rule in state.rules)
    code = (step for block in state.blocks.values() for step in block)
    return _calls(code, "grab") or any(map(_grabs, state.children[:1]))


def _calls(code: Iterable[terms.Term], name: str) -> bool:
    return any(terms.built_in_name(term) == name for term in terms.walk(code))
