"""Changing files that other running copies of a game use too."""

from __future__ import annotations

import errno
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

# A write takes milliseconds, so a program that holds the lock for this long has been stopped.
LOCK_SECONDS = 3.0
_LOCK_PAUSE = 0.005
# Seconds between tries to replace a file.
_PAUSES = (0.01, 0.05, 0.2)

if sys.platform == "win32":
    import msvcrt

    def _lock(handle: int, held: bool) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(handle: int, held: bool) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes out of this block. The system frees the lock of one that is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    target = Path(os.path.realpath(path))
    with ExitStack() as stack:
        # A file of its own, since the one that it guards is replaced by each write.
        handle = os.open(target.with_name(f".{target.name}.lock"), os.O_RDWR | os.O_CREAT, 0o666)
        stack.callback(os.close, handle)
        if _wait_for_lock(handle):
            stack.callback(_lock, handle, False)
        yield


def _wait_for_lock(handle: int) -> bool:
    """False on a file system without locks, where saving unguarded is better than not saving."""
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            _lock(handle, True)
        except (BlockingIOError, PermissionError):
            time.sleep(_LOCK_PAUSE)
        except OSError:
            return False
        else:
            return True
    raise OSError(errno.EBUSY, "another copy of the game keeps it locked")


def replace_file(path: Path, data: bytes) -> None:
    """Whenever the power fails, the file is wholly the old one or wholly the new."""
    target = Path(os.path.realpath(path))  # a link into a synchronised folder stays a link
    handle, draft = tempfile.mkstemp(".tmp", f".{target.name}.", target.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(Path(draft), target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner does after each write."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
