"""Loops against Python's own, how changes scale, and what collections cost snapshots and other machines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import cavort
from benchmarks.measuring import Row, fastest, machines

TICKS, ROUNDS = 20, 60
Rival = Callable[[], Callable[[], object]]

LOOPS = {
    "over a list of 1,000": "for value in values: total += value * 2",
    "over `range(n)`, of 1,000": "for value in range(n): total += value * 2",
    "over 1,000 with a `break`": "for value in values:\n    if value > n: break\n    total += value * 2",
}
CHANGES = {
    "`append`": "items.append(i)",
    "`add`": "members.add(i)",
    "setting a key of a `game.` dict": "game.entries[i] = i",
    "`append` to a nested list": "grid[0].append(i)",
}
HOLDER = """
machine holder:
    var values = range(1000), n = 0
    tick: n += values[age]
"""


def ticking(text: str, ticks: int, actors: int = 1, beside: str = "") -> Rival:
    library = machines(text)

    def set_up() -> Callable[[], None]:
        world = cavort.World()
        for _ in range(actors):
            world.spawn(next(iter(library.values())))
        if beside:
            world.spawn(library[beside])

        def run() -> None:
            for _ in range(ticks):
                world.step()

        return run

    return set_up


def looping(loop: str) -> str:
    body = loop.replace("\n", "\n        ")
    return f"machine m:\n    var values = range(1000), n = 1000, total = 0\n    tick:\n        {body}\n"


class Plain:
    __slots__ = ("n", "total", "values")

    def __init__(self) -> None:
        self.values, self.n, self.total = [float(each) for each in range(1000)], 1000.0, 0.0

    def over_list(self) -> None:
        for value in self.values:
            self.total += value * 2.0

    def over_range(self) -> None:
        for value in range(int(self.n)):
            self.total += value * 2

    def with_break(self) -> None:
        for value in self.values:
            if value > self.n:
                break
            self.total += value * 2.0


def by_hand(loop: Callable[[Plain], None]) -> Rival:
    def run() -> None:
        actor = Plain()
        for _ in range(TICKS):
            loop(actor)

    return lambda: run


def changing(change: str, count: int) -> str:
    return f"""
game:
    var entries: dict[float, float] = {{}}
machine m:
    var items: list[float] = [], members: set[float] = set(), grid: list[list[float]] = [[]], n = {count}
    tick:
        for i in range(n): {change}
"""


def snapshots(first_value: str) -> Rival:
    world = cavort.World()
    machine = machines(f"machine m:\n    var x = 0, y = 0, held = {first_value}\n")["m"]
    for _ in range(100):
        world.spawn(machine)

    def run() -> None:
        for _ in range(TICKS):
            world.snapshot()

    return lambda: run


def measure() -> Iterator[Row]:
    for (title, loop), own in zip(
        LOOPS.items(), (Plain.over_list, Plain.over_range, Plain.with_break), strict=True
    ):
        ours, python = fastest(ticking(looping(loop), TICKS), by_hand(own), rounds=ROUNDS)
        detail = f"{ours / TICKS * 1e6:.0f} and {python / TICKS * 1e6:.0f} µs"
        yield Row(f"`for` {title} / hand-written", detail, ours / python, at_most=1.5)
    for title, change in CHANGES.items():
        rivals = ticking(changing(change, 10_000), 1), ticking(changing(change, 1000), 1, actors=10)
        large, small = fastest(*rivals, rounds=ROUNDS)
        yield Row(f"{title}: 10,000 / ten times 1,000", f"{large * 1e3:.1f} ms", large / small, at_most=1.2)
    holding, plain = fastest(snapshots("range(1000)"), snapshots("0"), rounds=ROUNDS)
    detail = f"{holding / TICKS * 1e6:.0f} µs for 100 actors"
    yield Row("snapshot with 1,000 items / without", detail, holding / plain, at_most=1.2)
    guards = Path(__file__).with_name("guards.fsm").read_text(encoding="utf-8")
    beside, alone = fastest(
        ticking(guards + HOLDER, 5, 1000, "holder"), ticking(guards, 5, 1000), rounds=ROUNDS
    )
    detail = f"{beside / 5 * 1e6:.0f} and {alone / 5 * 1e6:.0f} µs a tick"
    yield Row("1,000 guards beside a list / alone", detail, beside / alone, at_most=1.1)
