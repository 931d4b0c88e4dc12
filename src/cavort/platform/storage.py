"""Where a game keeps its save file: the interface, and a folder on the disk."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path, PurePath
from typing import BinaryIO, Protocol

from cavort.base.files import read_bytes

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


class Storage(Protocol):
    """One game's files, by name. Whatever changes them raises `OSError` if it cannot."""

    def path(self, name: str) -> PurePath:
        """For messages."""

    def exists(self, name: str) -> bool: ...

    def read(self, name: str, limit: int) -> bytes:
        """Raises `LoadError` if it cannot be read, or holds more than `limit` bytes."""

    def create(self) -> None:
        """Called before writing. Until then, a game leaves no trace."""

    def write(self, name: str, data: bytes) -> None:
        """All or nothing."""

    def append(self, name: str, data: bytes) -> None: ...

    def rename(self, name: str, new_name: str) -> None: ...

    def lock(self, name: str) -> AbstractContextManager[None]:
        """Keep other running copies of the game out of this block."""

    def submit(self, job: Callable[[], None]) -> Future[None]:
        """Run jobs in order, without holding up a frame. A storage that is quick can run each at once."""


class DiskStorage:
    def __init__(self, folder: Path, on_create: Callable[[], object] | None = None) -> None:
        self._folder, self._on_create = folder, on_create
        self._writer = ThreadPoolExecutor(max_workers=1)

    def path(self, name: str) -> Path:
        return self._folder / name

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.path(name))

    def read(self, name: str, limit: int) -> bytes:
        return read_bytes(self.path(name), limit)

    def create(self) -> None:
        if self._on_create:
            self._on_create()
            self._on_create = None

    def write(self, name: str, data: bytes) -> None:
        replace_file(self.path(name), data)

    def append(self, name: str, data: bytes) -> None:
        with self.path(name).open("ab") as file:
            file.write(data)

    def rename(self, name: str, new_name: str) -> None:
        self.path(name).rename(self.path(new_name))

    def lock(self, name: str) -> AbstractContextManager[None]:
        return locked(self.path(name))

    def submit(self, job: Callable[[], None]) -> Future[None]:
        return self._writer.submit(job)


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
    with atomic_write(path, mode=0o600) as file:
        file.write(data)


@contextmanager
def atomic_write(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Whenever the power fails, the file is wholly the old one or wholly the new. `mode` is for a new one."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".cavort-{secrets.token_hex(6)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no earlier file, or no modes on this disk
            shutil.copymode(target, draft)
        _replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner does after each write."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
