"""Which actor a question is about."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cavort.base.diagnostics import CavortError, did_you_mean
from cavort.devtools.explain.kit_hooks import ExplainHooks, ask
from cavort.devtools.explain.report import listed
from cavort.runtime.actor import Actor
from cavort.runtime.default_actor import likeliest_first


def matching(actors: Sequence[Actor], wanted: int | str | None) -> list[Actor]:
    """By id, or by the name of its machine or of a base."""
    if wanted is None:
        return list(actors)
    return [each for each in actors if str(wanted) in (str(each.id), *each.lineage)]


def no_such_actor(actors: Sequence[Actor], wanted: int | str | None, tick: int) -> CavortError:
    if not actors:
        return CavortError(f"there is no actor on tick {tick}")
    near = did_you_mean(str(wanted), {name for each in actors for name in each.lineage})
    choices = listed([repr(each) for each in likeliest_first(actors)])
    return CavortError(f"there is no actor `{wanted}` on tick {tick}{near or f'; there are {choices}'}")


def likeliest(actors: Sequence[Actor], state: str | None, tick: int) -> Actor:
    ranked = likeliest_first(actors)
    if found := next((each for each in ranked if state is None or state in _states(each)), None):
        return found
    known = dict.fromkeys(name for each in ranked for name in _states(each))
    machines = {each.machine.name for each in actors}
    whose = f"`{machines.pop()}` has no" if len(machines) == 1 else f"no actor on tick {tick} has a"
    choices = f"; `{ranked[0].machine.name}` has {listed(list(_states(ranked[0]))) or 'none at all'}"
    raise CavortError(f"{whose} state `{state}`{did_you_mean(str(state), known) or choices}")


def _states(actor: Actor) -> Collection[str]:
    model = actor.machine.model
    return next(iter(ask(model.kits, ExplainHooks.state_names, actor)), model.named.keys())
