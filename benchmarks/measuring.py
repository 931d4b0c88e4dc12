"""Timing that holds up on a busy machine, and the rows of the report."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass

from cavort import Machine
from cavort.language.build import build_program
from cavort.project.loading import vocabulary
from cavort.runtime.library import Library


@dataclass(frozen=True)
class Row:
    title: str
    detail: str
    value: float
    unit: str = "x"
    at_most: float | None = None
    at_least: float | None = None

    @property
    def result(self) -> str:
        return f"{self.value:,.{2 if self.value < 100 else 0}f}{self.unit}"

    @property
    def target(self) -> str:
        if self.at_most is not None:
            return f"at most {self.at_most:,g}{self.unit}"
        return "" if self.at_least is None else f"at least {self.at_least:,g}{self.unit}"

    @property
    def verdict(self) -> str:
        if self.at_most is not None:
            return "met" if self.value <= self.at_most else "MISSED"
        return "" if self.at_least is None else "met" if self.value >= self.at_least else "MISSED"


def fastest(*rivals: Callable[[], Callable[[], object]], rounds: int = 7) -> list[float]:
    """The best time of each, in seconds. A rival sets itself up, and returns the work to be timed.

    They take turns, so that a slow spell of the machine hits all alike.
    """
    best = [float("inf")] * len(rivals)
    for _ in range(rounds):
        for number, set_up in enumerate(rivals):
            work = set_up()
            gc.collect()
            start = time.perf_counter()
            work()
            best[number] = min(best[number], time.perf_counter() - start)
    return best


def machines(text: str) -> dict[str, Machine]:
    return Library(build_program(text, "benchmark.fsm", vocabulary())).machines
