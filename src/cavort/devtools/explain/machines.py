"""The answer for an actor of a `.fsm` machine."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain

from cavort.devtools.explain import presses
from cavort.devtools.explain.history import History, search_back
from cavort.devtools.explain.kit_hooks import ExplainHooks, ask
from cavort.devtools.explain.report import MAX_ARROWS, Line, counted, listed, note, quoted, shown, verdict
from cavort.devtools.explain.rule_trace import Firing, RuleTrace, age_of, resting
from cavort.devtools.explain.why_not import misses
from cavort.model.statechart import Move, State
from cavort.runtime.actor import ASLEEP, FROZEN, SUSPENDED, Actor


def explain(history: History, tick: int, subject: Actor, name: str, state: str | None) -> list[Line]:
    trace = RuleTrace(subject)
    start = max(tick - presses.MEMORY - int(subject.machine.slots.press_window), 0)
    history.seek(start)
    trace.run(history, tick, start)
    actor = trace.present(history)
    assert actor
    model, holds, freezing, before = actor.machine.model, actor.inactive, actor.freezing, resting(actor)
    trace.goal = goal = model.named[state] if state else None
    trace.run(history, tick + 1, tick)

    firings = [each for each in trace.firings if each.tick == tick]
    ran = trace.decided == tick
    before = trace.resting if ran else before
    lines = [verdict(_what_it_did(name, before, actor, firings))]
    if not ran:
        lines.append(
            note(f"It stood still, so no `when` arrow was tried: {_held(holds or actor.inactive, freezing)}.")
        )
    if goal is None:
        ages = {each.name: age for each, age in resting(actor) if not _entry(firings, each)}
        lines += _told([each for each in firings if not each.idle]) + _dropped(trace, firings, ran)
        lines += (line for each, age in ages.items() for line in _origin(history, trace, actor, each, age))
        return lines + _missed_events(history, tick, actor, ())
    if firing := _entry(firings, goal):
        return [*lines, note(f"It did enter {goal.name}:"), *_told(firing.chain)]
    if any(goal.contains(each) for each, _ in before):
        if not actor.is_in(goal):
            return [*lines, note(f"It was in {goal.name} already, and left it:"), *_told(_moves(firings))]
        origin = _origin(history, trace, actor, goal.name, age_of(actor, goal))
        return [*lines, note(f"It was in {goal.name} already."), *origin]
    if actor.is_in(goal):
        return [*lines, note(f"It did go back to {goal.name}, which was suspended:"), *_told(_moves(firings))]
    lines += misses(trace, firings, model, goal) if ran else []
    wanted = {rule.event.name for rule, each in trace.attempts.items() if rule.event and each.why is None}
    return lines + (_missed_events(history, tick, actor, wanted) if wanted else [])


def _missed_events(history: History, tick: int, actor: Actor, wanted: Collection[str]) -> list[Line]:
    return list(
        chain(*ask(actor.machine.model.kits, ExplainHooks.missed_events, history, tick, actor, wanted))
    )


def _entry(firings: Sequence[Firing], state: State) -> Firing | None:
    return next((each for each in firings if state in each.entered), None)


def _moves(firings: Sequence[Firing]) -> list[Firing]:
    return [each for each in firings if each.moves]


def _what_it_did(
    name: str, before: list[tuple[State, float]], actor: Actor, firings: Sequence[Firing]
) -> str:
    states = " + ".join(f"{state.name} (age {shown(age)})" for state, age in before)
    was = f"{name} was in {states}" if states else f"{name} has no states"
    if not any(each.rule for each in _moves(firings)):
        did = " and stayed there" if states else ""
    elif [state for state, _ in before] == actor.resting_states():
        did = " and entered it again"
    else:
        did = f" and went to {' + '.join(state.name for state in actor.resting_states())}"
    return f"{was}{did}.{'' if actor.alive else ' Then it was removed.'}"


def _held(holds: int, freezing: float) -> str:
    causes = {
        FROZEN: f"it was frozen, as in a hit pause, with {counted(freezing)} to go",
        SUSPENDED: "the state that started it was suspended",
        ASLEEP: "it was asleep, far from the view",
    }
    return listed([words for bit, words in causes.items() if holds & bit]) or "it had not started"


def _told(firings: Sequence[Firing]) -> list[Line]:
    """Each rule with the values that made it hold."""
    lines = []
    for firing in firings[: 2 * MAX_ARROWS]:
        if firing.rule is None:
            lines.append(note("It started, and entered its first states."))
            continue
        lines += quoted(firing.why.marks, firing.rule.span)
        if firing.rule.event:
            ran = ", and this reaction ran" if firing.rule.move is Move.REACT else ""
            lines.append(note(f"The event `{firing.rule.event.name}` arrived{ran}."))
    return lines


def _dropped(trace: RuleTrace, firings: Sequence[Firing], ran: bool) -> list[Line]:
    handled = {each.rule.event.name for each in firings if each.rule and each.rule.event}
    dropped = [f"`{name}`" for name in trace.events if ran and name not in handled]
    return [note(f"Nothing in force handled {listed(dropped)}, which arrived.")] if dropped else []


def _origin(history: History, trace: RuleTrace, actor: Actor, state: str, age: float) -> list[Line]:
    """Ticks of standing still are not in an age, so the entry may lie further back than that says."""
    firing = trace.entry_of(state)
    if firing is None:
        latest = min(trace.tick + 1 - int(age), trace.tick)
        firing = search_back(history, latest, lambda: RuleTrace(actor), lambda each: each.entry_of(state))
    if firing is None:
        return [note(f"It has been in {state} since the run began.")]
    first = firing.chain[0]
    if first.rule is None:
        return [
            note(f"It has been in {state} since it started, on tick {firing.tick}."),
            *_told(firing.chain[1:]),
        ]
    return [note(f"It entered {state} on tick {firing.tick}, from {first.source}:"), *_told(firing.chain)]
