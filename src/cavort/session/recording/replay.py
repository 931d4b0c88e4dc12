"""What `cavort replay` adds to a run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from cavort.base.diagnostics import CavortError, Span, load_error
from cavort.session.driver import Driver
from cavort.session.outputs import kinds
from cavort.session.outputs.output_file import Output
from cavort.session.recording.export import GifWriter, TestWriter
from cavort.session.recording.reader import Recording
from cavort.session.renderer import Renderer
from cavort.session.reporter import warn


class Replay(NamedTuple):
    path: Path
    recording: Recording
    start: int = 0
    gif: Path | None = None
    test: Path | None = None

    def prepare(
        self, driver: Driver, renderer: Renderer, files: ExitStack, end: int | None, scale: int
    ) -> None:
        """Go to the first tick that is to be seen. The exports are written when `files` closes."""
        history = driver.history
        if self.start > history.end:
            message = f"the recording has {history.end:,} ticks, so it cannot start at {self.start:,}"
            raise load_error(Span(str(self.path)), "range", message)
        gif = None
        if self.gif:
            ticks = (history.end if end is None else end) - self.start
            gif = GifWriter(renderer, driver.session.game.settings.ticks_per_second, ticks, scale)
            files.enter_context(_exporting(Output(self.gif, kinds.GIF), gif.encode))
        if self.test:
            test = TestWriter(history)
            driver.reporter.listeners.append(test.after_tick)
            files.enter_context(_exporting(Output(self.test, kinds.TEST), test.encode))
        while history.tick < self.start and not driver.over:
            driver.run_tick()
        if gif:
            driver.reporter.listeners.append(gif.after_tick)


@contextmanager
def _exporting(output: Output, encode: Callable[[], bytes | None]) -> Iterator[None]:
    """The run up to a fault is worth having, but not in place of a whole one."""
    try:
        yield
    except CavortError:
        if (data := encode()) and not output.holds(data):
            if output.replaces_a_file:
                warn(f"{output.path} is left as it was, since the run has failed.")
            else:
                output.write(data)
        raise
    if data := encode():
        output.write(data)
