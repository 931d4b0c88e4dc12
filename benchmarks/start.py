"""How soon the command answers, and how soon a game is on the screen: whole processes, start to end."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator

from benchmarks.measuring import Row, fastest


def process(*arguments: str, **environment: str) -> Callable[[], Callable[[], object]]:
    command, variables = [sys.executable, *arguments], {**os.environ, **environment}
    return lambda: lambda: subprocess.run(command, env=variables, check=True, capture_output=True)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as data:
        unseen = {"SDL_AUDIODRIVER": "dummy", "CAVORT_DATA": data}
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            unseen["SDL_VIDEODRIVER"] = "dummy"
        window = "import pygame; pygame.display.set_mode((960, 540)); pygame.display.flip()"
        bare, helping, pygame, starter = fastest(
            process("-c", "import click"),
            process("-m", "cavort", "--help"),
            process("-c", window, **unseen),
            process("-m", "cavort", "demo", "starter", "--ticks", "1", **unseen),
        )
    yield Row("cavort --help", f"{helping / bare:.1f}x importing click", helping, " s", at_most=0.3)
    detail = f"{starter / pygame:.1f}x an empty pygame window"
    yield Row("the starter's first frame, and exit", detail, starter, " s", at_most=1.5)
