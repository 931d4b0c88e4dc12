"""Running past ticks again, while listening to one actor."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from typing import Protocol, TypeVar

from cavort.devtools.explain.instrument import Listener, instrumented
from cavort.runtime.actor import Actor
from cavort.runtime.library import Machine
from cavort.runtime.world import World


class History(Protocol):
    @property
    def world(self) -> World:
        """After a `seek` or `step` it may be another: each reload of the files starts a new one."""

    @property
    def end(self) -> int:
        """How many ticks there are."""

    def seek(self, tick: int) -> None:
        """Go to the start of a tick, from 0 to `end`. Going back costs a restore and some steps."""

    def step(self) -> object:
        """Run the next tick, with the inputs that it had."""


Found = TypeVar("Found")


class ActorListener(Listener):
    """A listener that cares for one actor. It goes by the id, since a reload makes new actors."""

    def __init__(self, subject: Actor) -> None:
        self._id, self._name = subject.id, subject.machine.name
        self._sim, self._machine = subject.sim, subject.machine
        self.tick = 0

    def follows(self, actor: Actor) -> bool:
        return actor.id == self._id and actor.machine.name == self._name

    def present(self, history: History) -> Actor | None:
        return next(filter(self.follows, history.world.sim.actor_table), None)

    def run(self, history: History, end: int, start: int) -> None:
        """Listen from `start`, where the history must be, up to `end`."""
        for tick in range(start, end):
            self.tick, machine = tick, self._machine_in(history)
            with instrumented(machine, self, alone=True) if machine else nullcontext():
                history.step()

    def _machine_in(self, history: History) -> Machine | None:
        if history.world.sim is self._sim:
            return self._machine
        libraries = (each.library.machines for each in history.world.sim.actor_table.groups)
        return next((each[self._name] for each in libraries if self._name in each), None)


Listening = TypeVar("Listening", bound=ActorListener)


def search_back(
    history: History, latest: int, make: Callable[[], Listening], find: Callable[[Listening], Found | None]
) -> Found | None:
    """Go through ever longer stretches ever further before `latest`, until one has what is sought."""
    end, length = latest + 1, 4
    while end > 0:
        start, listener = max(end - length, 0), make()
        history.seek(start)
        existed = listener.present(history) is not None
        listener.run(history, end, start)
        if (found := find(listener)) is not None or not existed:
            return found
        end, length = start, length * 4
    return None
