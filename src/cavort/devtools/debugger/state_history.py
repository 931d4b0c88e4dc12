"""What the actors did on the ticks around the present one. It is found by replaying them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cavort.base.diagnostics import Span
from cavort.devtools.explain.transition_log import listening
from cavort.model.statechart import Move, Rule
from cavort.runtime.faults import Fault
from cavort.session.rewind import RewindBuffer

# So many ticks are remembered on each side of the present.
_KEPT = 4000


class StateChange(NamedTuple):
    tick: int
    actor: int
    source: str
    target: str
    span: Span | None


class TickRecord(NamedTuple):
    changes: tuple[StateChange, ...]
    entered: frozenset[tuple[str, str]]  # machines and their states
    last_id: int


class StateHistory:
    def __init__(self, rewind_buffer: RewindBuffer) -> None:
        self._rewind_buffer = rewind_buffer
        self.records: dict[int, TickRecord] = {}

    @contextmanager
    def observing(self) -> Iterator[None]:
        """Around the running of one tick."""
        tick, session = self._rewind_buffer.tick, self._rewind_buffer.session
        machines = {*session.world.sim.actor_table.groups, *session.game.library.machines.values()}
        with listening(machines) as log:
            yield
        moves = [each for each in log.transitions if each.source != each.target or _reenters(each.rule)]
        changes = tuple(
            StateChange(tick, each.actor.id, each.source, each.target, each.span) for each in moves
        )
        entered = {(each.actor.machine.name, each.target) for each in moves if each.rule is None}
        for state in log.entered:
            entered |= {
                (each.name, state.name) for each in machines if each.model.named.get(state.name) is state
            }
        self.records[tick] = TickRecord(changes, frozenset(entered), session.world.sim.last_id)
        if len(self.records) > 3 * _KEPT:
            self.records = {at: each for at, each in self.records.items() if abs(at - tick) <= _KEPT}

    def ensure(self, first: int, end: int) -> None:
        """Replay those of these ticks that have been run and have no record yet."""
        rewind_buffer, here = self._rewind_buffer, self._rewind_buffer.tick
        end = min(end, rewind_buffer.log.length)
        if not (unknown := [tick for tick in range(max(first, 0), end) if tick not in self.records]):
            return
        with suppress(Fault):  # under edited rules, a later tick may fail
            rewind_buffer.seek(unknown[0])
            while rewind_buffer.tick <= unknown[-1]:
                with self.observing():
                    rewind_buffer.step()
        rewind_buffer.seek(here)

    def forget_from(self, tick: int) -> None:
        self.records = {at: each for at, each in self.records.items() if at < tick}

    def changes(self, actor: int, first: int, end: int) -> list[StateChange]:
        records = filter(None, map(self.records.get, range(first, end)))
        return [each for record in records for each in record.changes if each.actor == actor]


def _reenters(rule: Rule | None) -> bool:
    return rule is None or rule.move not in (Move.STAY, Move.REACT)
