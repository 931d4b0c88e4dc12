"""Why an actor did, or did not, go to a state on one tick."""

from __future__ import annotations

from cavort.base.diagnostics import CavortError
from cavort.devtools.explain import machines, select_actor
from cavort.devtools.explain.history import History
from cavort.devtools.explain.kit_hooks import ExplainHooks, ask
from cavort.devtools.explain.report import Line, verdict
from cavort.runtime.actor import UNBORN, Actor

__all__ = ["Line", "why"]


def why(history: History, tick: int, actor: int | str | None = None, state: str | None = None) -> list[Line]:
    """`actor` is an id or a machine's name. The history may be left at any tick."""
    if not 0 <= tick < history.end:
        ticks = f"its ticks are 0 to {history.end - 1}" if history.end else "it has no ticks"
        raise CavortError(f"the run has no tick {tick}; {ticks}")
    history.seek(tick)
    present = list(history.world.sim.actor_table)
    if not (found := select_actor.matching(present, actor)):
        history.step()
        if not (found := select_actor.matching(list(history.world.sim.actor_table), actor)):
            raise select_actor.no_such_actor(present, actor, tick)
        return [verdict(_newcomer(select_actor.likeliest(found, state, tick)))]
    subject = select_actor.likeliest(found, state, tick)
    alone = sum(each.machine.name == subject.machine.name for each in present) == 1
    question = history, tick, subject, subject.machine.name if alone else repr(subject), state
    answers = ask(subject.machine.model.kits, ExplainHooks.explain, *question)
    return answers[0] if answers else machines.explain(*question)


def _newcomer(actor: Actor) -> str:
    if actor.inactive & UNBORN:
        return f"{actor!r} had not started: it was spawned on this tick, and starts on the next."
    return f"{actor!r} had not started: it was made during this tick, which it ended in {actor.state}."
