"""What the actors did on the ticks around the present one. It is found by playing them again, listening."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cavort.app.timeline import Timeline
from cavort.explain.listening import listening
from cavort.machine.findings import Place
from cavort.machine.model import Move, Rule
from cavort.world.faults import Fault

# So many ticks are remembered on each side of the present.
_KEPT = 4000


class Change(NamedTuple):
    tick: int
    actor: int
    source: str
    target: str
    place: Place | None


class Moment(NamedTuple):
    changes: tuple[Change, ...]
    entered: frozenset[tuple[str, str]]  # machines and their states
    last_id: int


class Story:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.moments: dict[int, Moment] = {}

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Around the running of one tick."""
        tick, session = self._timeline.tick, self._timeline.session
        machines = {*session.world.sim.roster.groups, *session.game.library.machines.values()}
        with listening(machines) as log:
            yield
        moves = [each for each in log.transitions if each.source != each.target or _reenters(each.rule)]
        changes = tuple(Change(tick, each.actor.id, each.source, each.target, each.place) for each in moves)
        entered = {(each.actor.machine.name, each.target) for each in moves if each.rule is None}
        for state in log.entered:
            entered |= {
                (each.name, state.name) for each in machines if each.model.named.get(state.name) is state
            }
        self.moments[tick] = Moment(changes, frozenset(entered), session.world.sim.last_id)
        if len(self.moments) > 3 * _KEPT:
            self.moments = {at: each for at, each in self.moments.items() if abs(at - tick) <= _KEPT}

    def learn(self, first: int, end: int) -> None:
        """Make sure of these ticks, as far as they have been run."""
        timeline, here = self._timeline, self._timeline.tick
        end = min(end, timeline.log.length)
        if not (unknown := [tick for tick in range(max(first, 0), end) if tick not in self.moments]):
            return
        with suppress(Fault):  # under edited rules, a later tick may fail
            timeline.seek(unknown[0])
            while timeline.tick <= unknown[-1]:
                with self.noting():
                    timeline.step()
        timeline.seek(here)

    def forget_from(self, tick: int) -> None:
        self.moments = {at: each for at, each in self.moments.items() if at < tick}

    def changes(self, actor: int, first: int, end: int) -> list[Change]:
        moments = filter(None, map(self.moments.get, range(first, end)))
        return [each for moment in moments for each in moment.changes if each.actor == actor]


def _reenters(rule: Rule | None) -> bool:
    return rule is None or rule.move not in (Move.STAY, Move.REACT)
