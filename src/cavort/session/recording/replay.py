"""What `cavort replay` adds to a run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from cavort.base.diagnostics import CavortError, Span, load_error
from cavort.session.outputs import kinds
from cavort.session.outputs.output_file import Output
from cavort.session.recording.export import GifWriter, TestWriter
from cavort.session.recording.reader import Recording
from cavort.session.renderer import Renderer
from cavort.session.runner import Run, notice


class Replay(NamedTuple):
    path: Path
    recording: Recording
    start: int = 0
    gif: Path | None = None
    test: Path | None = None

    def prepare(self, run: Run, view: Renderer, files: ExitStack, end: int | None, scale: int) -> None:
        """Go to the first tick that is to be seen. The exports are written when `files` closes."""
        rewind_buffer = run.rewind_buffer
        if self.start > rewind_buffer.end:
            message = f"the recording has {rewind_buffer.end:,} ticks, so it cannot start at {self.start:,}"
            raise load_error(Span(str(self.path)), "range", message)
        film = None
        if self.gif:
            ticks = (rewind_buffer.end if end is None else end) - self.start
            film = GifWriter(view, run.session.game.settings.ticks_per_second, ticks, scale)
            files.enter_context(_exporting(Output(self.gif, kinds.GIF), film.encode))
        if self.test:
            test = TestWriter(rewind_buffer)
            run.followers.append(test.follow)
            files.enter_context(_exporting(Output(self.test, kinds.TEST), test.encode))
        while rewind_buffer.tick < self.start and not run.over:
            run.tick()
        if film:
            run.followers.append(film.follow)


@contextmanager
def _exporting(output: Output, encode: Callable[[], bytes | None]) -> Iterator[None]:
    """The run up to a fault is worth having, but not in place of a whole one."""
    try:
        yield
    except CavortError:
        if (data := encode()) and not output.holds(data):
            if output.replaces_a_file:
                notice(f"{output.path} is left as it was, since the run has failed.")
            else:
                output.write(data)
        raise
    if data := encode():
        output.write(data)
