"""A log of every change of state, kept while a world runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cavort.base.diagnostics import Span
from cavort.devtools.explain.instrument import Listener, instrumented
from cavort.model.statechart import Rule, State
from cavort.runtime.actor import Actor
from cavort.runtime.library import Machine
from cavort.runtime.simulation import Effect, Simulation


class Transition(NamedTuple):
    """`source` and `target` are as in `actor.state`. An arrow to a choice ends at the choice."""

    tick: int
    actor: Actor
    source: str
    target: str
    span: Span | None  # None for a change that no line asks for
    rule: Rule | None  # None in a machine whose states a kit runs itself


@dataclass(slots=True)
class Log:
    transitions: list[Transition] = field(default_factory=list)
    entered: set[State] = field(default_factory=set)  # with layers, choices and the machine's own top


class _LogListener(Listener):
    def __init__(self) -> None:
        self.log = Log()
        self._effects: list[Effect] | None = None
        self._tick = 0

    def running(self, sim: Simulation) -> None:
        self._effects, self._tick = sim.effects, int(sim.now)

    def moved(self, actor: Actor, source: str, target: str, span: Span | None, rule: Rule | None) -> None:
        # A kit may change states after the clock has moved on, so a tick is known by its list of effects.
        tick = self._tick if actor.sim.effects is self._effects else int(actor.sim.now)
        self.log.transitions.append(Transition(tick, actor, source, target, span, rule))

    def entered(self, actor: Actor, state: State) -> None:
        self.log.entered.add(state)


@contextmanager
def listening(machines: Iterable[Machine]) -> Iterator[Log]:
    """Log what these machines' actors do, in any world. Open and close it between ticks."""
    listener = _LogListener()
    with ExitStack() as stack:
        for machine in dict.fromkeys(machines):
            stack.enter_context(instrumented(machine, listener))
        yield listener.log
