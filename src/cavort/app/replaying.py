"""What `cavort replay` adds to a run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from cavort.app.outputs import kinds
from cavort.app.outputs.files import Output
from cavort.app.recordings.exporting import Film, TestWriter
from cavort.app.recordings.reading import Recording
from cavort.app.running import Run, notice
from cavort.app.view import View
from cavort.machine.findings import CavortError, Place, refusal


class Replay(NamedTuple):
    path: Path
    recording: Recording
    start: int = 0
    gif: Path | None = None
    test: Path | None = None

    def prepare(self, run: Run, view: View, files: ExitStack, end: int | None, scale: int) -> None:
        """Go to the first tick that is to be seen. The exports are written when `files` closes."""
        timeline = run.timeline
        if self.start > timeline.end:
            message = f"the recording has {timeline.end:,} ticks, so it cannot start at {self.start:,}"
            raise refusal(Place(str(self.path)), "range", message)
        film = None
        if self.gif:
            ticks = (timeline.end if end is None else end) - self.start
            film = Film(view, run.session.game.settings.ticks_per_second, ticks, scale)
            files.enter_context(_exporting(Output(self.gif, kinds.GIF), film.encode))
        if self.test:
            test = TestWriter(timeline)
            run.followers.append(test.follow)
            files.enter_context(_exporting(Output(self.test, kinds.TEST), test.encode))
        while timeline.tick < self.start and not run.over:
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
