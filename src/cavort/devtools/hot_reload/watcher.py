"""Loading a game again, in the background, whenever its files change."""

from __future__ import annotations

import importlib
import importlib.util
import logging
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from cavort.base.diagnostics import CavortError
from cavort.devtools.hot_reload.incremental_load import reopen
from cavort.devtools.hot_reload.used_files import UsedFiles
from cavort.devtools.hot_reload.watched_files import scan_files
from cavort.project.game_ref import GameRef
from cavort.project.loading import Game

# Loading starts at once, but its result is held back until the files have been still for so many seconds.
# So the first half of a save is never seen.
QUIET = 0.19
_STEP_MS = 15
# Files are also compared this often, for file systems that take a watch but tell of no changes.
_RECHECK_MS = 1000
# And this often while watchfiles polls, since it misses a second save within one second.
_POLL_MS = 50
_JOIN_SECONDS = 0.5


class _Change(NamedTuple):
    number: int
    time: float
    files: Mapping[str, int]  # each with the number of its last change


class Watcher:
    """While it is entered, `poll` gives each new version of a game once."""

    def __init__(self, game_ref: GameRef, game: Game | None = None) -> None:
        """With the `game` that is running, even the first new version can reuse what has not changed."""
        self._game_ref = game_ref
        self._last_good = 0, game
        self._used = UsedFiles(game_ref)
        if game:
            self._used.add(game)
        self._stop, self._changed = threading.Event(), threading.Event()
        self._idle = threading.Event()
        self._idle.set()
        # Each is replaced whole, and by one thread only, so none needs a lock.
        self._latest = _Change(0, 0.0, {})
        self._loaded: tuple[int, Game | CavortError] | None = None
        self._given = 0
        self._threads = [threading.Thread(target=each, daemon=True) for each in (self._watch, self._load)]

    def __enter__(self) -> Self:
        self._seen = scan_files(self._game_ref, self._used.read())
        for thread in self._threads:
            with suppress(RuntimeError):  # no more threads may be started
                thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop.set()
        self._changed.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(_JOIN_SECONDS)

    def poll(self, patience: float = 0.0) -> Game | CavortError | None:
        """The game as its files now have it, or why it does not load; None if nothing is new.

        During a load it waits so many seconds, since one that shares Python with a game takes twice as long.
        """
        self._idle.wait(patience)
        loaded, latest = self._loaded, self._latest
        if loaded is None or loaded[0] != latest.number or latest.number == self._given:
            return None
        if time.monotonic() - latest.time < QUIET:
            return None
        self._given = latest.number
        return loaded[1]

    def _watch(self) -> None:
        polling = False
        while not self._stop.wait(_POLL_MS / 1000):  # the first frame comes first
            try:
                self._listen(polling)
                polling = False
            except Exception as error:  # the system's limit on watches, or a folder that has just gone
                polling = not isinstance(error, FileNotFoundError)

    def _listen(self, polling: bool) -> None:
        """Until the set of folders changes. Each is watched singly, to keep out those that are not read."""
        self._compare()
        import watchfiles

        logging.getLogger("watchfiles").setLevel(logging.ERROR)
        folders = self._seen.folders
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=2 * _STEP_MS,
            step=_STEP_MS,
            stop_event=self._stop,
            rust_timeout=_POLL_MS if polling else _RECHECK_MS,
            yield_on_timeout=True,
            recursive=False,
            force_polling=polling or None,  # None leaves it to watchfiles, which polls under WSL
        )
        self._compare()
        for changes in batches:
            self._compare({path for _, path in changes})
            if self._seen.folders != folders:
                return

    def _compare(self, touched: Iterable[str] = ()) -> None:
        """The `touched` count even if sizes and times are the same, since a file system's clock is coarse."""
        before, self._seen = self._seen, scan_files(self._game_ref, self._used.read())
        changed = {path for path, _ in before.files.items() ^ self._seen.files.items()}
        changed |= self._seen.files.keys() & touched
        found_in_use = self._seen.extra - before.extra - before.files.keys()
        if changed := changed - found_in_use - self._used.written():
            number = self._latest.number + 1
            files = {**self._latest.files, **dict.fromkeys(changed, number)}
            self._latest = _Change(number, time.monotonic(), files)
            self._changed.set()

    def _load(self) -> None:
        while self._changed.wait() and not self._stop.is_set():
            self._changed.clear()
            latest = self._latest
            self._idle.clear()
            self._forget_bytecode()
            self._loaded = latest.number, self._open(latest)
            self._idle.set()

    def _open(self, change: _Change) -> Game | CavortError:
        since, last = self._last_good
        changed = [Path(path) for path, at in change.files.items() if at > since]
        try:
            with self._used.loading():
                game = reopen(self._game_ref, None if self._used.feeds_python(changed) else last, changed)
        except CavortError as error:
            return error
        except Exception as error:  # such as a file that went while it was being read
            return CavortError(f"the game could not be loaded again: {type(error).__name__}: {error}")
        self._last_good = change.number, game
        self._used.add(game)
        return game

    def _forget_bytecode(self) -> None:
        """Python takes a module for unchanged if it has the same size and was saved in the same second."""
        importlib.invalidate_caches()
        for path in self._seen.files:
            if path.endswith(".py") and Path(path).name != "game.py":
                with suppress(OSError):
                    Path(importlib.util.cache_from_source(path)).unlink()
