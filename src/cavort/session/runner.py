"""A timeline with the files that it writes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from cavort.base.diagnostics import CavortError
from cavort.model.types import Value
from cavort.runtime.simulation import Effect
from cavort.runtime.trace import trace_lines
from cavort.runtime.world import World
from cavort.session.outputs import kinds
from cavort.session.outputs.output_file import Output
from cavort.session.recording.format import Header, checkpoint
from cavort.session.recording.recorder import Recorder
from cavort.session.rewind import RewindBuffer
from cavort.session.script_player import TickInput
from cavort.session.session import Session


class Checkpoints:
    """Names the first at which a run has left its recording."""

    def __init__(self, digests: Mapping[int, str]) -> None:
        self._digests = digests
        self._agreed: int | None = None
        self.differs = False

    def compare(self, world: World) -> None:
        tick = world.tick - 1
        if self.differs or tick not in self._digests:
            return
        if checkpoint(world) == self._digests[tick]:
            self._agreed = tick
            return
        self.differs = True
        last = "" if self._agreed is None else f" It still agreed at tick {self._agreed}."
        notice(f"The run differs from the recording at the checkpoint of tick {tick}.{last}")


class Run:
    def __init__(
        self,
        rewind_buffer: RewindBuffer,
        files: ExitStack,
        ticks: int | None,
        trace: str | None,
        live: bool = False,
    ) -> None:
        """Whether it is `live`, in a window, decides if its trace can be followed as it grows."""
        self.rewind_buffer = rewind_buffer
        self.checkpoints = Checkpoints({})
        self.followers: list[Callable[[], object]] = []  # called after each tick
        self._files, self._ticks = files, ticks
        self._failed = self._quit = False
        self._warned: set[tuple[object, ...]] = set()
        self._values: dict[str, Value] = {}
        self._trace: TextIO | None = None
        self._recorder: Recorder | None = None
        self._trace_to, self._live = trace, live
        self._recording: tuple[Path, Header | None] | None = None
        self._opened = False

    @property
    def session(self) -> Session:
        return self.rewind_buffer.session

    @property
    def passed(self) -> bool:
        return not (self._failed or self.checkpoints.differs)

    @property
    def over(self) -> bool:
        return self._quit or (self._ticks is not None and self.rewind_buffer.tick >= self._ticks)

    def record(self, path: Path, header: Header | None) -> None:
        self._recording = path, header

    def open_outputs(self) -> None:
        """Put off until the first tick, so that a run which never starts replaces no earlier file."""
        if self._opened:
            return
        self._opened, files = True, self._files
        if self._trace_to == "-":
            self._trace = sys.stdout
        elif self._trace_to:
            self._trace = files.enter_context(_tracing(Path(self._trace_to), self._live))
        if self._recording:
            path, header = self._recording
            file = files.enter_context(Output(path, kinds.RECORDING).text(live=True))  # to outlast a kill
            self._recorder = Recorder(file, self.rewind_buffer, header)
            files.callback(self._recorder.finish)
            files.callback(self._recorder.catch_up)

    def set_value(self, name: str, value: Value) -> None:
        """Change a `game.` value from outside, at the start of the next new tick."""
        self._values[name] = value

    def cut(self) -> None:
        """Go on from the present tick, as if no later one had been."""
        self.rewind_buffer.cut()
        self.checkpoints = Checkpoints({})
        if self._recorder:
            self._recorder.cut(self.rewind_buffer.tick)

    def tick(self, live: TickInput | None = None) -> list[Effect]:
        """A tick that has been run before is only shown again, and writes nothing."""
        rewind_buffer = self.rewind_buffer
        if rewind_buffer.tick < rewind_buffer.log.length:
            return rewind_buffer.step()
        self.open_outputs()
        values, self._values = self._values, {}
        try:
            effects = rewind_buffer.step(self.session.next_input(live), values)
        finally:
            if self._recorder:
                self._recorder.catch_up()
        self._obey(effects)
        if self._trace:
            self._trace.write(trace_lines(rewind_buffer.world))
            if live is not None:
                self._trace.flush()  # for whoever follows the file during play
        self.checkpoints.compare(rewind_buffer.world)
        for failure in self.session.failures():
            self._failed = True
            notice(str(failure))
        for follow in self.followers:
            follow()
        return effects

    def _obey(self, effects: list[Effect]) -> None:
        for effect in effects:
            if effect.name == "print":
                print(*effect.values, file=sys.stderr if self._trace is sys.stdout else sys.stdout)
            elif effect.name == "warning" and effect.values not in self._warned:
                self._warned.add(effect.values)
                notice(str(effect.values[0]))
            self._quit |= effect.name == "quit"


@contextmanager
def _tracing(path: Path, live: bool) -> Iterator[TextIO]:
    """The ticks before a fault are what a trace is wanted for, so a fault counts as an end."""
    fault = None
    with Output(path, kinds.TRACE).text(live=live) as file:
        try:
            yield file
        except CavortError as error:
            fault = error
    if fault:
        raise fault


def notice(text: str) -> None:
    print(text, file=sys.stderr)
