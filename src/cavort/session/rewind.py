"""A run with its past. Any tick is reached by restoring a snapshot and playing the same inputs from there."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from cavort.model.types import Value, type_of
from cavort.runtime.simulation import Effect
from cavort.runtime.snapshot import Snapshot
from cavort.runtime.world import World
from cavort.session.input_log import InputLog
from cavort.session.script_player import TickInput
from cavort.session.session import Session

# A snapshot is taken so often. Those of the last minute are kept; older ones are thinned out.
INTERVAL, RECENT = 15, 3600
MAX_SNAPSHOTS, MAX_BYTES = 300, 128_000_000


class _Mark(NamedTuple):
    tick: int
    session: Session  # each version of a game's files has its own
    snapshot: Snapshot
    size: int
    fixed: bool  # the first of its session, which no earlier mark leads to


_TICK = attrgetter("tick")


class RewindBuffer:
    def __init__(self, session: Session, rewinds: bool = True) -> None:
        """Without `rewinds`, only the inputs are kept."""
        self.session = session
        self.script_player = session.script_player  # the script as it was first bound
        self.log = InputLog()
        self.last_tried = 0  # the tick that was run last, or that failed
        self._marks: list[_Mark] = []
        if rewinds:
            self._mark(fixed=True)

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def tick(self) -> int:
        return self.session.world.tick

    @property
    def end(self) -> int:
        """How many ticks' inputs are known, from play or from the script."""
        return max(self.log.length, self.script_player.length)

    @property
    def size(self) -> int:
        """About how many bytes its snapshots take."""
        return sum(each.size for each in self._marks)

    def step(
        self, tick_input: TickInput | None = None, values: Mapping[str, Value] | None = None
    ) -> list[Effect]:
        """A tick that has been run before has the inputs that it had then."""
        tick, marks = self.tick, self._marks
        self.last_tried = tick
        if tick >= self.log.length:
            self.log.add(tick_input or self.session.next_input(), values or {})
        effects = self.session.step(self.log.tick_input(tick), self._values_at(tick))
        if not marks:
            return effects
        before = marks[bisect_right(marks, tick + 1, key=_TICK) - 1]
        if before.session is not self.session:
            self._restore(before)
        elif tick + 1 - before.tick >= INTERVAL:
            self._mark(fixed=False)
        return effects

    def seek(self, tick: int) -> None:
        """Go to the start of a tick."""
        tick = min(max(tick, 0), self.end)
        mark = self._marks[bisect_right(self._marks, tick, key=_TICK) - 1]
        if self.world.sim.faulted or not mark.tick <= self.tick <= tick or mark.session is not self.session:
            self._restore(mark)
        while self.tick < tick:
            self.step()

    def cut(self) -> None:
        """Forget all that comes after the present tick."""
        self.log.cut(self.tick)
        self.script_player.cut(self.tick)
        self.session.script_player.cut(self.tick)
        del self._marks[bisect_right(self._marks, self.tick, key=_TICK) :]

    def adopt(self, session: Session) -> None:
        """From the present tick on, the run goes on in this session. Later inputs are kept."""
        session.script_player.cut(self.script_player.length)
        del self._marks[bisect_right(self._marks, self.tick - 1, key=_TICK) :]
        self.session = session
        self._mark(fixed=True)

    def _values_at(self, tick: int) -> Mapping[str, Value] | None:
        """Those that were set from outside, less any that an edit has since renamed or retyped."""
        if not (values := self.log.values.get(tick)):
            return None
        declared = self.session.game.library.program.game
        types = {name: each.type for name, each in declared.items() if each.kind == "var"}
        return {name: value for name, value in values.items() if types.get(name) == type_of(value)}

    def _restore(self, mark: _Mark) -> None:
        self.session = mark.session
        self.world.restore(mark.snapshot)

    def _mark(self, fixed: bool) -> None:
        marks = self._marks
        mark = _Mark(self.tick, self.session, self.world.snapshot(), _size(self.world), fixed)
        marks.insert(bisect_right(marks, mark.tick, key=_TICK), mark)
        while sum(not each.fixed for each in marks) > MAX_SNAPSHOTS or self.size > MAX_BYTES:
            spare = [at for at in range(1, len(marks) - 1) if not marks[at].fixed and marks[at] is not mark]
            if not spare:
                return
            del marks[min(spare, key=self._worth)]

    def _worth(self, at: int) -> float:
        """The gap that its loss would leave, which matters less with distance, and hardly past a minute."""
        marks = self._marks
        gap, age = marks[at + 1].tick - marks[at - 1].tick, abs(self.tick - marks[at].tick)
        return gap / sqrt(age + INTERVAL) if age <= RECENT + INTERVAL else gap / age / 1000


def _size(world: World) -> int:
    """Of a snapshot, in bytes: a pointer for each slot, and a float of its own for about a third of them."""
    groups = world.sim.actor_table.groups.items()
    slots = sum(len(group.members) * (len(machine.first_values) + 4) for machine, group in groups)
    columns = (
        each for scene in world.sim.scenes for crowd in scene.crowds for each in crowd.save().columns.values()
    )
    return 4000 + 16 * slots + sum(int(each.nbytes) for each in columns)
