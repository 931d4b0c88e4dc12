"""Why no arrow led to a state."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cavort.devtools.explain.incoming_transitions import way
from cavort.devtools.explain.report import (
    MAX_ARROWS,
    Line,
    Mark,
    counted,
    line_of,
    listed,
    note,
    quoted,
    where,
)
from cavort.devtools.explain.rule_trace import Attempt, Firing, RuleTrace
from cavort.model.statechart import Kind, Model, Move, Rule, State

# An arrow whose event did not come is further off than one that failed a test or two.
_NO_EVENT = 2.5


class _Miss(NamedTuple):
    distance: float
    lines: list[Line]


def misses(trace: RuleTrace, firings: Sequence[Firing], model: Model, goal: State) -> list[Line]:
    """`firings` are those of the tick."""
    found = [_miss(trace, firings, attempt, goal) for attempt in trace.attempts.values()]
    nearest = sorted(filter(None, found), key=lambda miss: miss.distance)
    lines = [line for miss in nearest[:MAX_ARROWS] for line in miss.lines]
    if len(nearest) > MAX_ARROWS:
        lines.append(note(f"Further from holding: {counted(len(nearest) - MAX_ARROWS, 'more arrow')}."))
    return [*(lines or _no_arrow(trace, model, goal)), *_too_soon(trace, firings, goal)]


def _miss(trace: RuleTrace, firings: Sequence[Firing], attempt: Attempt, goal: State) -> _Miss | None:
    rule, why = attempt.way[0], attempt.why
    if fired := next((each for each in firings if each.rule is rule), None):
        if any(each.after is fired for each in firings) and len(attempt.way) > 1:
            return None  # the choice's own arrows tell the rest
        cause = "`resume` went back to" if rule.move is Move.RESUME else "It fired, but led to"
        return _Miss(0.0, [*quoted((), rule.span), note(f"{cause} {fired.target}.")])
    winner = None if attempt.tried else _winner(rule, firings)
    why = winner.untried[rule] if winner else why
    if why is None and rule.event:
        lines = [*quoted((), rule.span), *_onward(attempt.way, goal)]
        return _Miss(_NO_EVENT, [*lines, note(f"No `{rule.event.name}` event arrived on this tick.")])
    assert why
    lines = [*quoted(() if why.held else why.marks, rule.span), *_onward(attempt.way, goal)]
    lead = "This would have held, but" if why.held else "Besides,"
    if winner and winner.rule:
        lines.append(note(f"{lead} {_won(winner, rule)}{':' if why.held else '.'}"))
        lines += quoted(winner.why.marks, winner.rule.span) if why.held else []
    elif not attempt.tried and (final := _final(trace, rule)):
        lines.append(note(f"{lead} {final.name} is final, so no arrow is tried."))
    elif not attempt.tried:
        lines.append(note(f"{lead} it was not tried, since its state had been left."))
    return _Miss(why.distance + (0.0 if attempt.tried else 0.1), lines)


def _winner(rule: Rule, firings: Sequence[Firing]) -> Firing | None:
    """What kept an arrow from being tried."""
    rivals = [each for each in firings if rule in each.untried and _stands_in_way(each, rule)]
    own = (each for each in rivals if each.rule and each.rule.owner.region == rule.owner.region)
    return next(own, rivals[-1] if rivals else None)


def _stands_in_way(firing: Firing, rule: Rule) -> bool:
    other = firing.rule
    assert other
    if firing.idle or Kind.CHOICE in (rule.owner.kind, other.owner.kind):
        return other.owner is rule.owner and other.event == rule.event and other.index < rule.index
    if other.event == rule.event:
        return other.index < rule.index
    return other.event is not None and firing.moves


def _won(firing: Firing, rule: Rule) -> str:
    other = firing.rule
    assert other
    line = line_of(other.span, rule.span)
    if firing.idle and other.target:
        return f"{line} held first. Its target, {other.target.name}, was active, so it hid the arrows below"
    if other.event and other.event != rule.event:
        return f"the event `{other.event.name}` had moved the machine first"
    return f"{line} comes first, and {'said to stay' if other.move is Move.STAY else 'won'}"


def _final(trace: RuleTrace, rule: Rule) -> State | None:
    states = (state for state, _ in trace.resting if state.kind is Kind.FINAL)
    return next((each for each in states if each.region == rule.owner.region), None)


def _onward(rules: Sequence[Rule], goal: State) -> list[Line]:
    steps = [f"by {line_of(each.span, rules[0].span)} of the choice {each.owner.name}" for each in rules[1:]]
    last = rules[-1]
    if last.target and last.target is not goal and last.target.contains(goal):
        how = "if that was last left in it" if last.move is Move.RESUME else "which starts in it"
        steps.append(f"by way of {last.target.name}, {how}")
    return [note(f"This leads to {goal.name} {', then '.join(steps)}.")] if steps else []


def _no_arrow(trace: RuleTrace, model: Model, goal: State) -> list[Line]:
    here = [state for state, _ in trace.resting]
    near = [each for each in here if model.regions[goal.region].contains(each)] or here
    lines = [note(f"No arrow leads from {'+'.join(each.name for each in near)} to {goal.name}.")]
    lines += [
        note(f"{each.name} is final, so no arrow is tried.") for each in near if each.kind is Kind.FINAL
    ]
    sources: dict[State, Rule] = {}
    for rule in model.rules:
        if rule.owner.kind is Kind.CHOICE:
            continue
        active = any(rule.owner.contains(each) for each in here)
        if not (active or goal.contains(rule.owner)) and way(rule, goal):
            sources.setdefault(rule.owner, rule)
        elif active and (top := rule.target) and top.contains(goal) and not any(map(top.contains, here)):
            words = f"this starts in {top.children[0].name}, not in {goal.name}"
            lines += quoted([Mark(rule.target_span or rule.span, words)]) if len(lines) < MAX_ARROWS else []
    named = [f"{state.name} ({where(rule.span)})" for state, rule in sources.items()]
    return [*lines, note(f"There is one from {listed(named)}." if named else "Nor does one from elsewhere.")]


def _too_soon(trace: RuleTrace, firings: Sequence[Firing], goal: State) -> list[Line]:
    """A state that was entered on this very tick may have the arrow."""
    for state in (state for firing in firings for state in firing.entered if state.kind is not Kind.CHOICE):
        for rule in state.rules:
            if rule not in trace.attempts and way(rule, goal):
                return [
                    note(f"{state.name} has an arrow ({where(rule.span)}), first tried on the next tick.")
                ]
    return []
