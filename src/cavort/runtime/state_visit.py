"""One stay of an actor in a state, which a kit can remember."""

from __future__ import annotations

from typing import Any, NamedTuple

from cavort.compiler import layout
from cavort.model.statechart import State


class StateVisit(NamedTuple):
    """Its entry is measured from the machine's own, which is the slot `t0_0`, since hitstop shifts both."""

    first: int
    last: int
    leaf: str
    clock: str
    entered: float

    @classmethod
    def of(cls, state: State, entered: float) -> StateVisit:
        return cls(state.index, state.last, layout.leaf(state.region), layout.entered(state), entered)

    def lasts(self, actor: Any) -> bool:
        """Whether the actor is still in the state, and has not entered it again."""
        first, last, leaf, clock, entered = self
        return bool(first <= getattr(actor, leaf) <= last and getattr(actor, clock) - actor.t0_0 == entered)

    def innermost(self, actor: Any) -> int:
        """While it lasts: the index of the innermost active state in the same layer."""
        index: int = getattr(actor, self.leaf)
        return index
