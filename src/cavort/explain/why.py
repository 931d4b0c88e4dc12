"""Why an actor did, or did not, go to a state on one tick."""

from __future__ import annotations

from cavort.explain import choosing, machines
from cavort.explain.characters import telling
from cavort.explain.lines import Line, verdict
from cavort.explain.past import Past
from cavort.machine.findings import CavortError
from cavort.world.actor import UNBORN, Actor

__all__ = ["Line", "why"]


def why(past: Past, tick: int, actor: int | str | None = None, state: str | None = None) -> list[Line]:
    """`actor` is an id or a machine's name. The past may be left at any tick."""
    if not 0 <= tick < past.end:
        ticks = f"its ticks are 0 to {past.end - 1}" if past.end else "it has no ticks"
        raise CavortError(f"the run has no tick {tick}; {ticks}")
    past.seek(tick)
    present = list(past.world.sim.roster)
    if not (found := choosing.matching(present, actor)):
        past.step()
        if not (found := choosing.matching(list(past.world.sim.roster), actor)):
            raise choosing.no_such_actor(present, actor, tick)
        return [verdict(_newcomer(choosing.likeliest(found, state, tick)))]
    subject = choosing.likeliest(found, state, tick)
    alone = sum(each.machine.name == subject.machine.name for each in present) == 1
    explain = telling.explain if choosing.is_character(subject) else machines.explain
    return explain(past, tick, subject, subject.machine.name if alone else repr(subject), state)


def _newcomer(actor: Actor) -> str:
    if actor.holds & UNBORN:
        return f"{actor!r} had not started: it was spawned on this tick, and starts on the next."
    return f"{actor!r} had not started: it was made during this tick, which it ended in {actor.state}."
