"""After a fault, the run so far is saved unasked."""

from __future__ import annotations

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from cavort.app.origins import Origin
from cavort.app.recordings.writing import Recorder, header_of
from cavort.app.store import path_for
from cavort.app.timeline import Timeline

KEPT = 20


def rescue(timeline: Timeline, origin: Origin, files: dict[str, str]) -> Path | None:
    """Beside the game's saved values. Gives None if it cannot be written."""
    folder = path_for(timeline.session.game.settings).parent / "faults"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".recording", time.strftime("%Y%m%d-%H%M%S-"), folder)
        with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
            recorder = Recorder(file, timeline, header_of(origin, files, Path(name)))
            recorder.catch_up()
            recorder.finish()
    except OSError:
        return None
    with suppress(OSError):
        for old in sorted(folder.glob("[0-9]*-*-*.recording"), key=lambda each: each.stat().st_mtime_ns)[
            :-KEPT
        ]:
            old.unlink()
    return Path(name)
