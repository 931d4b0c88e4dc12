"""The answer for an actor of a `.fsm` machine."""

from __future__ import annotations

from collections.abc import Sequence

from cavort.devtools.explain import presses
from cavort.devtools.explain.replay import Past, search_back
from cavort.devtools.explain.report import MAX_ARROWS, Line, counted, listed, note, quoted, shown, verdict
from cavort.devtools.explain.rule_trace import Deed, Witness, age_of, resting
from cavort.devtools.explain.why_not import misses
from cavort.model.statechart import Move, State
from cavort.runtime.actor import ASLEEP, FROZEN, SUSPENDED, Actor


def explain(past: Past, tick: int, subject: Actor, name: str, state: str | None) -> list[Line]:
    witness = Witness(subject)
    start = max(tick - presses.MEMORY - int(subject.machine.slots.press_window), 0)
    past.seek(start)
    witness.run(past, tick, start)
    actor = witness.present(past)
    assert actor
    model, holds, freezing, before = actor.machine.model, actor.inactive, actor.freezing, resting(actor)
    witness.goal = goal = model.named[state] if state else None
    witness.run(past, tick + 1, tick)

    deeds = [each for each in witness.deeds if each.tick == tick]
    ran = witness.decided == tick
    before = witness.resting if ran else before
    lines = [verdict(_what_it_did(name, before, actor, deeds))]
    if not ran:
        lines.append(
            note(f"It stood still, so no `when` arrow was tried: {_held(holds or actor.inactive, freezing)}.")
        )
    if goal is None:
        ages = {each.name: age for each, age in resting(actor) if not _entry(deeds, each)}
        lines += _told([each for each in deeds if not each.idle]) + _dropped(witness, deeds, ran)
        return lines + [
            line for each, age in ages.items() for line in _origin(past, witness, actor, each, age)
        ]
    if deed := _entry(deeds, goal):
        return [*lines, note(f"It did enter {goal.name}:"), *_told(deed.chain)]
    if any(goal.contains(each) for each, _ in before):
        if not actor.is_in(goal):
            return [*lines, note(f"It was in {goal.name} already, and left it:"), *_told(_moves(deeds))]
        origin = _origin(past, witness, actor, goal.name, age_of(actor, goal))
        return [*lines, note(f"It was in {goal.name} already."), *origin]
    if actor.is_in(goal):
        return [*lines, note(f"It did go back to {goal.name}, which was suspended:"), *_told(_moves(deeds))]
    return lines + (misses(witness, deeds, model, goal) if ran else [])


def _entry(deeds: Sequence[Deed], state: State) -> Deed | None:
    return next((each for each in deeds if state in each.entered), None)


def _moves(deeds: Sequence[Deed]) -> list[Deed]:
    return [each for each in deeds if each.moves]


def _what_it_did(name: str, before: list[tuple[State, float]], actor: Actor, deeds: Sequence[Deed]) -> str:
    states = " + ".join(f"{state.name} (age {shown(age)})" for state, age in before)
    was = f"{name} was in {states}" if states else f"{name} has no states"
    if not any(each.rule for each in _moves(deeds)):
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


def _told(deeds: Sequence[Deed]) -> list[Line]:
    """Each rule with the values that made it hold."""
    lines = []
    for deed in deeds[: 2 * MAX_ARROWS]:
        if deed.rule is None:
            lines.append(note("It started, and entered its first states."))
            continue
        lines += quoted(deed.why.marks, deed.rule.span)
        if deed.rule.event:
            ran = ", and this reaction ran" if deed.rule.move is Move.REACT else ""
            lines.append(note(f"The event `{deed.rule.event.name}` arrived{ran}."))
    return lines


def _dropped(witness: Witness, deeds: Sequence[Deed], ran: bool) -> list[Line]:
    handled = {each.rule.event.name for each in deeds if each.rule and each.rule.event}
    dropped = [f"`{name}`" for name in witness.events if ran and name not in handled]
    return [note(f"Nothing in force handled {listed(dropped)}, which arrived.")] if dropped else []


def _origin(past: Past, witness: Witness, actor: Actor, state: str, age: float) -> list[Line]:
    """Ticks of standing still are not in an age, so the entry may lie further back than that says."""
    deed = witness.entry_of(state)
    if deed is None:
        latest = min(witness.tick + 1 - int(age), witness.tick)
        deed = search_back(past, latest, lambda: Witness(actor), lambda each: each.entry_of(state))
    if deed is None:
        return [note(f"It has been in {state} since the run began.")]
    first = deed.chain[0]
    if first.rule is None:
        return [
            note(f"It has been in {state} since it started, on tick {deed.tick}."),
            *_told(deed.chain[1:]),
        ]
    return [note(f"It entered {state} on tick {deed.tick}, from {first.source}:"), *_told(deed.chain)]
