"""Telling a player, who has no console, that the game has failed."""

from __future__ import annotations

import os
import platform
import sys
import tempfile
import textwrap
import time
import traceback
from contextlib import suppress
from pathlib import Path

from cavort.app.packing.label import Label
from cavort.app.settings import Settings
from cavort.app.store import path_for
from cavort.machine.findings import CavortError

LOG_NAME = "last-error.txt"
ADVICE = "These files tell the game's author why:"
# SDL's box neither wraps nor scrolls.
_BOX_COLUMNS, _CAUSE_LINES = 90, 4


def report(label: Label, failure: BaseException, recording: Path | None, attended: bool) -> None:
    cause = str(failure) if isinstance(failure, CavortError) else f"{type(failure).__name__}: {failure}"
    files = [each for each in (_write_log(label, failure, recording), recording) if each]
    print(cause, *(["", ADVICE, *files] if files else []), sep="\n", file=sys.stderr)
    if attended and not _show(label.title, _message(label, cause, files)) and sys.platform == "win32":
        raise failure  # PyInstaller's bootloader shows it in a box of its own


def _message(label: Label, cause: str, files: list[Path]) -> str:
    # The pack's own place on this computer says nothing, and would fill the box.
    gist = cause.partition("\n")[0].rpartition(f"{os.sep}{Path(label.folder)}{os.sep}")[2]
    lines = ["Sorry, the game cannot go on.", "", *textwrap.wrap(gist, _BOX_COLUMNS, max_lines=_CAUSE_LINES)]
    if files:
        lines += ["", ADVICE]
    for folder in dict.fromkeys(each.parent for each in files):
        lines += [_shortened(folder), *(f"    {each.name}" for each in files if each.parent == folder)]
    return "\n".join(lines)


def _shortened(folder: Path) -> str:
    with suppress(ValueError, RuntimeError):
        if os.name == "posix":
            return str("~" / folder.relative_to(Path.home()))
    return str(folder)


def _write_log(label: Label, failure: BaseException, recording: Path | None) -> Path | None:
    """Beside the recordings of faults, or else among the temporary files."""
    facts = [label.title, time.strftime("%Y-%m-%d %H:%M:%S"), platform.platform()]
    if recording:
        facts.append(f"To see it again: cavort replay {recording.name} --game DIR")
    text = "\n".join([*facts, "", *("".join(traceback.format_exception(failure)).splitlines()), ""])
    data = text.encode(errors="backslashreplace")
    with suppress(OSError):
        path = path_for(Settings(label.title, id=label.id)).parent / "faults" / LOG_NAME
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path
    with suppress(OSError), tempfile.NamedTemporaryFile(suffix=f"-{LOG_NAME}", delete=False) as file:
        file.write(data)
        return Path(file.name)
    return None


def _show(title: str, message: str) -> bool:
    # SDL may start zenity for the box, which must load the system's libraries and not the pack's.
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        from cavort.media.alerts import alert
    except (ImportError, OSError):  # the failure may be pygame's own
        return False
    return alert(title, message)
