"""Running a loop over all members: compiled and on several threads if numba is there, or else as Python."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from importlib import import_module
from itertools import pairwise
from types import ModuleType
from typing import Any

import numpy as np

from cavort.kits.crowd import spatial_grid
from cavort.kits.crowd.kernel import Loop
from cavort.kits.crowd.limits import MAX_THREADS
from cavort.model.maths import MachineError

# Waking a thread takes as long as this many simple members do.
_MEMBERS_PER_THREAD = 25_000
_FAILURES = (ArithmeticError, ValueError, MachineError)
# Cursors lie this far apart, so that no two threads write to one line of the processor's cache.
_CURSOR_ROOM = 32


class MemberError(Exception):
    """A member's tick failed. The reason is the `__cause__`."""

    def __init__(self, index: int) -> None:
        self.index = index


@cache
def native() -> ModuleType | None:
    try:
        compiler = import_module("cavort.kits.crowd.numba_compiler")
    except ImportError as error:
        logging.getLogger("cavort").warning(
            "Crowds run over 100 times slower without numba (%s). To speed them up, install cavort's "
            '`fast` extra, or run: pip install "numba>=0.61"',
            error,
        )
        return None
    if compiler.IS_SWITCHED_OFF:
        logging.getLogger("cavort").warning("NUMBA_DISABLE_JIT is set, so crowds run over 100 times slower.")
        return None
    return compiler


def threads_for(size: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(min(cores, size // _MEMBERS_PER_THREAD, MAX_THREADS), 1)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """By process, since a forked one inherits no threads."""
    return ThreadPoolExecutor(MAX_THREADS, "cavort-crowd")


def _plain(value: Any) -> Any:
    """A memoryview gives Python's own numbers, which fail where numpy's would only warn."""
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    return value.data if isinstance(value, np.ndarray) else value


class Runner:
    def __init__(self, title: str) -> None:
        self._news = f"Compiling the crowd of `{title}`. This takes some seconds, and is kept for later runs."
        self._compiled: dict[object, Callable[..., None]] = {}

    def _tell(self) -> None:
        if self._news:
            logging.getLogger("cavort").warning(self._news)
        self._news = ""

    def _fast(self, function: Any, digest: str, examples: Sequence[object]) -> Callable[..., None] | None:
        if function not in self._compiled and (compiler := native()):
            self._compiled[function] = compiler.compiled(function, digest, examples, self._tell)
        return self._compiled.get(function)

    def fill_grid(self, *arguments: object) -> None:
        fast = self._fast(spatial_grid.fill, "grid", arguments)
        fast(*arguments) if fast else spatial_grid.fill(*_plain(arguments))

    def run(self, loop: Loop, size: int, threads: int, arguments: Sequence[object]) -> None:
        """Of several members that fail, the first is told of, however they were shared out."""
        cursors = np.zeros((threads, _CURSOR_ROOM), np.int64)
        fast = self._fast(loop.function, loop.digest, (0, size, cursors[0], *arguments))

        def slowly(first: int, last: int) -> None:
            cursor = [first]
            try:
                loop.function(first, last, cursor, *_plain(arguments))
            except _FAILURES as error:
                raise MemberError(cursor[0]) from error

        if fast is None:
            slowly(0, size)
            return

        def share(first: int, last: int, cursor: Any) -> None:
            while first < last:
                try:
                    fast(first, last, cursor, *arguments)
                    return
                except _FAILURES:
                    first = int(cursor[0]) + 1
                slowly(first - 1, first)

        own, *others = pairwise(size * part // threads for part in range(threads + 1))
        jobs = [_pool(os.getpid()).submit(share, *each, cursors[at]) for at, each in enumerate(others, 1)]
        try:
            share(*own, cursors[0])
        finally:
            if jobs:
                wait(jobs)
        for job in jobs:
            job.result()
