"""What `cavort replay` adds to a run."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from cavort.app.recordings.exporting import Film, TestWriter
from cavort.app.recordings.reading import Recording
from cavort.app.running import Run
from cavort.app.view import View
from cavort.machine.findings import Place, refusal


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
        if self.test:
            test = TestWriter(timeline)
            run.followers.append(test.follow)
            files.callback(test.save, self.test)
        while timeline.tick < self.start and not run.over:
            run.tick()
        if self.gif:
            ticks = (timeline.end if end is None else end) - self.start
            film = Film(view, run.session.game.settings.ticks_per_second, ticks, scale)
            run.followers.append(film.follow)
            files.callback(film.save, self.gif)
