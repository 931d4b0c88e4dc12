"""The four-state guard as a crowd, against the same logic in C; and the demo's frame."""

from __future__ import annotations

import ctypes
import os
import subprocess
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import cavort
from benchmarks.measuring import Row, fastest
from cavort.project.loading import open_game
from cavort.project.templates import GAMES
from cavort.session.renderer import Renderer
from cavort.session.session import Session

GUARDS, MILLION, TICKS = 100_000, 1_000_000, 200
NAMES = ("idle", "searching", "attacking", "dying")
GUARD = cavort.load(Path(__file__).with_name("guards.fsm"))
PATH = [(80 * np.cos(tick / 40), 80 * np.sin(tick / 40)) for tick in range(TICKS)]

Outcome = tuple[list[str], Any, Any]
Run = Callable[[], Callable[[], Outcome]]


def starts(count: int) -> dict[str, Any]:
    dice = np.random.default_rng(1)
    x, y = dice.uniform(-120, 120, (2, count))
    angle, life = dice.uniform(0, 2 * np.pi, count), dice.uniform(50, 600, count)
    return {"x": x, "y": y, "heading_x": np.cos(angle), "heading_y": np.sin(angle), "life": life}


def as_crowd() -> Run:
    world = cavort.World()
    crowd = cavort.Crowd(world, GUARD, GUARDS, **starts(GUARDS))
    crowd.threads = 1

    def run() -> Callable[[], Outcome]:
        for world["player_x"], world["player_y"] in PATH:
            world.step()
        return lambda: (crowd.states, crowd["x"], crowd["y"])

    return run


@cache
def c_tick() -> Any:
    with TemporaryDirectory() as folder:
        library = Path(folder) / "crowd.so"
        flags = ["-O2", "-shared", "-fPIC"]
        source = Path(__file__).with_suffix(".c")
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", library, "-lm"], check=True)
        tick = ctypes.CDLL(str(library)).tick
    tick.argtypes = [ctypes.c_int64, ctypes.c_double, ctypes.c_double, *[ctypes.c_void_p] * 8]
    return tick


def in_c() -> Run:
    tick, values, states = c_tick(), starts(GUARDS), np.zeros(GUARDS, np.uint8)
    arrays = [states, np.zeros(GUARDS, np.int32), *values.values(), np.ones(GUARDS)]

    def run() -> Callable[[], Outcome]:
        addresses = [each.ctypes.data for each in arrays]
        for player in PATH:
            tick(GUARDS, *player, *addresses)
        return lambda: ([NAMES[each] for each in states], values["x"], values["y"])

    return run


def against_c() -> Iterator[Row]:
    states, *place = as_crowd()()()
    assert set(states) == set(NAMES[1:])
    their_states, *their_place = in_c()()()
    assert states == their_states and np.allclose(place, their_place), "both must do the same"
    ours, same = (each / GUARDS / TICKS * 1e9 for each in fastest(as_crowd, in_c, rounds=15))
    yield Row("100,000 guards / C", f"{ours:.2f} and {same:.2f} ns a guard", ours / same, at_most=1.5)


def a_million() -> Iterator[Row]:
    world, values = cavort.World(), starts(MILLION)
    tracemalloc.start()
    crowd = cavort.Crowd(world, GUARD, MILLION, **values)
    world.step()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    times = []
    for world["player_x"], world["player_y"] in PATH:
        start = time.perf_counter()
        world.step()
        times.append((time.perf_counter() - start) * 1000)
    detail = f"median on {crowd.threads} threads; slowest {max(times):.1f} ms"
    yield Row("a tick of 1,000,000 guards", detail, median(times), " ms", at_most=16.7)
    yield Row("memory of one of them", "peak of traced allocations", most / MILLION, " B", at_most=100)


def demo() -> Row:
    session = Session(open_game([GAMES / "crowd"]))
    view, times = Renderer(session), []
    for tick in range(660):
        pointer = {"pointer_x": 380 + 200 * np.cos(tick / 50), "pointer_y": 200 + 120 * np.sin(tick / 35)}
        start = time.perf_counter()
        session.world.step({"click"} if tick % 200 == 100 else (), pointer)
        view.draw()
        times.append((time.perf_counter() - start) * 1000)
    usual, slow = np.percentile(times[60:], (50, 95))
    return Row("a frame of the crowd demo", f"tick and drawing; 95% within {slow:.1f} ms", usual, " ms", 16.7)


def measure() -> Iterator[Row]:
    yield from against_c()
    yield from a_million()
    yield demo()
