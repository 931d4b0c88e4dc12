"""Which actor a script's line, a question or the debugger means when it names none."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.compiler import layout
from cavort.runtime.actor import Actor


def likeliest_first(actors: Iterable[Actor]) -> list[Actor]:
    """Stored scripts depend on this order, so it must never change."""
    return sorted(actors, key=_rank)


def _rank(actor: Actor) -> tuple[int, int, int]:
    if actor.id <= actor.machine.library.reserved_ids:  # a kit keeps those ids for its players
        return 0, 0, actor.id
    model = actor.machine.model
    deaf = getattr(actor, layout.own("controller"), 1.0) == 0
    inputs = 0 if deaf else len(model.declared("input", "command"))
    # Screens have many inputs to choose with, but are seldom meant while someone is being played.
    return 1 if inputs and not model.owns_scenes else 2, -inputs, actor.id
