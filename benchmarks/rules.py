"""A long command list against a short one, and how long a large file takes to load."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import cavort
from benchmarks.measuring import Row, fastest, machines

ACTORS, TICKS = 100, 1000


def command_list(rules: int) -> str:
    lines = ["machine fighter:", "    var power = 0"]
    lines += [f"    input button{n}" for n in range(rules)]
    lines += ["    state ready:"]
    lines += [f"        when pressed(button{n}) and power >= {n % 3} -> move{n}" for n in range(rules)]
    for n in range(rules):
        lines += [f"    state move{n}:", "        after 10 -> ready"]
    return "\n".join(lines)


def waiting(rules: int, held: set[str]) -> Callable[[], Callable[[], None]]:
    fighter = machines(command_list(rules))["fighter"]

    def set_up() -> Callable[[], None]:
        world = cavort.World()
        for _ in range(ACTORS):
            world.spawn(fighter)

        def run() -> None:
            for _ in range(TICKS):
                world.step(held)

        return run

    return set_up


def measure() -> Iterator[Row]:
    for held, title, limit in ((set(), "nothing pressed", 1.5), ({"button7"}, "one held", None)):
        short, long = fastest(waiting(10, held), waiting(1000, held))
        detail = f"{long / ACTORS / TICKS * 1e9:.0f} and {short / ACTORS / TICKS * 1e9:.0f} ns an actor"
        yield Row(f"1,000 button rules / 10, {title}", detail, long / short, at_most=limit)
    text = command_list(2500)
    load, both = fastest(
        lambda: lambda: machines(text), lambda: lambda: machines(text)["fighter"].code, rounds=3
    )
    yield Row("loading 10,000 lines", f"and {(both - load) * 1e3:.0f} ms to compile", load * 1e3, " ms")
