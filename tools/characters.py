"""How M.U.G.E.N characters fare against themselves: `python -m tools.characters [--data DIR] PATH...`."""

from __future__ import annotations

import argparse
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from cavort.kits.fight.tools.match_setup import open_match
from cavort.session.session import Session

TICKS = 3000


class Result(NamedTuple):
    hits: tuple[int, int]  # taken by each side
    damage: tuple[int, int]
    states: int
    longest_helpless: int  # ticks in one state without control or damage
    warnings: int
    load_seconds: float
    first_microseconds: float  # a tick, while states are still being compiled
    microseconds: float


def play(first: str, second: str, ticks: int = TICKS, seed: int = 1, data: Path | None = None) -> Result:
    start = time.perf_counter()
    world = Session(open_match(first, second, None, (8, 8), True, data), seed=seed).world
    world.step()
    loaded, beginning = time.perf_counter() - start, world.snapshot()
    (match,) = world.sim.actor_table.of_machine("match")
    hits, damage, states, warnings = Counter[int](), Counter[int](), set(), set()
    last, longest, spent = dict.fromkeys((0, 1), ("", 0.0, 0)), 0, 0.0
    for tick in range(ticks):
        start = time.perf_counter()
        effects = world.step()
        spent += time.perf_counter() - start
        warnings |= {each.values for each in effects if each.name == "warning"}
        for side, player in enumerate((match["p1"], match["p2"])):
            state, life, since = last[side]
            hits[side] += player.v_life < life
            damage[side] += int(max(life - player.v_life, 0))
            states.add(player.state)
            if (player.state, player.v_life) != (state, life) or player.v_ctrl or match["phase"] != "fight":
                last[side] = player.state, player.v_life, tick
            longest = max(longest, tick - last[side][2] if since else 0)
    checksum = world.checksum()
    world.restore(beginning)
    start = time.perf_counter()
    for _ in range(ticks):
        world.step()
    again = time.perf_counter() - start
    assert world.checksum() == checksum, "the match went another way after a rewind"
    costs = (each / ticks * 1e6 for each in (spent, again))
    return Result(
        (hits[0], hits[1]), (damage[0], damage[1]), len(states), longest, len(warnings), loaded, *costs
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    print("| character | hits taken | states | longest without control | warnings | tick, µs |")
    for path in options.paths:
        r = play(str(path), str(path), data=options.data)
        hits, cost = "{} and {}".format(*r.hits), f"{r.microseconds:.0f} ({r.first_microseconds:.0f})"
        print(f"| {path.name} | {hits} | {r.states} | {r.longest_helpless} | {r.warnings} | {cost} |")


if __name__ == "__main__":
    main()
