"""The numbers that tell which of several transitions is tried first."""

from __future__ import annotations

from collections import defaultdict

from cavort.model.statechart import Kind, Model, Move, Rule, State


def priorities(model: Model) -> dict[Rule, int]:
    """A number for each transition whose turn matters. Of two in force together, the lower is tried first."""
    contests: dict[object, list[Rule]] = defaultdict(list)
    for rule in model.rules:
        if rule.owner.kind is Kind.CHOICE:
            if rule is not rule.owner.rules[-1]:  # `else` says its own turn
                contests[rule.owner].append(rule)
        elif rule.move is not Move.REACT:
            # Events are taken in the order that they arrive, and before any `when`.
            contests[rule.event.name if rule.event else None].append(rule)
    numbers: dict[Rule, int] = {}
    for rules in contests.values():
        turns = _turns(rules)
        numbers |= {rule: turns[rule] for rule in _contested(rules)}
    return numbers


def _turns(rules: list[Rule]) -> dict[Rule, int]:
    """Each comes one after the latest earlier rule of its own state, of those around it or those inside."""
    turns: dict[Rule, int] = {}
    own: dict[State, int] = defaultdict(int)
    within: dict[State, int] = defaultdict(int)
    for rule in rules:
        turn = 1 + max(within[rule.owner], *(own[state] for state in rule.owner.outward()))
        turns[rule] = own[rule.owner] = turn
        for state in rule.owner.outward():
            within[state] = max(within[state], turn)
    return turns


def _contested(rules: list[Rule]) -> list[Rule]:
    """Those in force together with one that does something else."""
    own: dict[State, set[object]] = defaultdict(set)
    within: dict[State, set[object]] = defaultdict(set)
    for rule in rules:
        outcome = rule if rule.actions else (rule.move, rule.target)
        own[rule.owner].add(outcome)
        for state in rule.owner.outward():
            within[state].add(outcome)
    mixed = {
        owner
        for owner in list(own)
        if len(within[owner]) > 1 or any(not own[state] <= within[owner] for state in owner.outward())
    }
    return [rule for rule in rules if rule.owner in mixed]
