"""A session with the files that it writes."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from cavort.app.cues import Hold
from cavort.app.recorder import Recorder
from cavort.app.session import Session
from cavort.machine.findings import CavortError
from cavort.machine.values import Value
from cavort.world.simulation import Effect
from cavort.world.trace import trace_lines


class Run:
    def __init__(
        self, session: Session, files: ExitStack, ticks: int | None, trace: str | None, record: Path | None
    ) -> None:
        self.session = session
        self.passed = True
        self._quit = False
        self._ticks = ticks
        self._warned: set[tuple[object, ...]] = set()
        self._values: dict[str, Value] = {}
        self._trace: TextIO | None = None
        self._recorder: Recorder | None = None
        if trace:
            self._trace = sys.stdout if trace == "-" else _create(Path(trace), files)
        if record:
            self._recorder = Recorder(_create(record, files), session)
            files.callback(self._recorder.finish)

    @property
    def over(self) -> bool:
        return self._quit or (self._ticks is not None and self.session.world.tick >= self._ticks)

    def set_value(self, name: str, value: Value) -> None:
        """Change a `game.` value from outside, at the start of the next tick."""
        self._values[name] = value

    def tick(self, live: Hold | None = None) -> list[Effect]:
        session = self.session
        hold = session.next_hold(live)
        values, self._values = self._values, {}
        if self._recorder:
            self._recorder.note(hold, values)
        effects = session.step(hold, values)
        for effect in effects:
            if effect.name == "print":
                print(*effect.values, file=sys.stderr if self._trace is sys.stdout else sys.stdout)
            elif effect.name == "warning" and effect.values not in self._warned:
                self._warned.add(effect.values)
                notice(str(effect.values[0]))
            self._quit |= effect.name == "quit"
        if self._trace:
            self._trace.write(trace_lines(session.world))
            if live is not None:
                self._trace.flush()  # for whoever follows the file during play
        for failure in session.failures():
            self.passed = False
            notice(str(failure))
        return effects


def _create(path: Path, files: ExitStack) -> TextIO:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return files.enter_context(path.open("w", encoding="utf-8", newline="\n"))
    except OSError as error:
        raise CavortError(f"{path}: the file cannot be written: {error.strerror}") from None


def notice(text: str) -> None:
    print(text, file=sys.stderr)
