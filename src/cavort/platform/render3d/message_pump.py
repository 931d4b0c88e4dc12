"""Answering Windows' messages on the OpenGL thread.

There, glcontext makes a hidden top-level window for its context. Any program that sends a message to all
windows, as installers and the desktop do, would hang until that window's thread has answered.
"""

from __future__ import annotations

import ctypes
import time
from concurrent.futures import Executor
from contextlib import suppress
from ctypes import wintypes
from threading import Thread

_SECONDS_BETWEEN = 0.05
_PM_REMOVE = 1


def keep_pumping(thread: Executor, user32: ctypes.CDLL) -> Thread:
    """Has the executor's one thread answer its messages between jobs, until it is shut down."""

    def remind() -> None:
        with suppress(RuntimeError):  # the executor takes no more jobs
            while True:
                thread.submit(_pump, user32).result()
                time.sleep(_SECONDS_BETWEEN)

    reminder = Thread(target=remind, name="message pump", daemon=True)
    reminder.start()
    return reminder


def _pump(user32: ctypes.CDLL) -> None:
    message = ctypes.byref(wintypes.MSG())
    while user32.PeekMessageW(message, None, 0, 0, _PM_REMOVE):
        user32.DispatchMessageW(message)
