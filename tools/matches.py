"""Plays seeded matches between computers, and stops at a faulty one: `python -m tools.matches [COUNT]`."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import replace

from cavort.kits.fight.tools.match_setup import open_match, outcome
from cavort.project.loading import Game
from cavort.session.session import Session

PAIRS = (("sable", "tor"), ("tor", "sable"), ("sable", "sable"), ("tor", "tor"))
# Five rounds that all run out of time.
MOST_TICKS = 45_000
# Nothing that takes control away lasts so long, unless it keeps taking life.
STUCK_TICKS = 420


def play(game: Game, seed: int) -> str:
    """The outcome. Raises `AssertionError` if a fighter is stuck or off the stage, or it never ends."""
    first, second = PAIRS[seed % len(PAIRS)]
    start = {"fighter1": first, "fighter2": second, "skill": float(1 + seed // len(PAIRS) % 8)}
    world = Session(replace(game, start=game.start | start), seed=seed).world
    world.step()
    (match,) = world.sim.actor_table.of_machine("match")
    helpless = {"p1": (0.0, 0), "p2": (0.0, 0)}
    while not (result := outcome(world)):
        world.step()
        where = f"seed {seed}, tick {world.tick}"
        assert world.tick < MOST_TICKS, f"{where}: the match does not end"
        for side, (life, since) in helpless.items():
            player = getattr(match, f"v_{side}")
            assert abs(player.v_x) <= 384 and -400 < player.v_y <= 0, f"{where}: {player} is off the stage"
            if player.v_ctrl or player.v_life != life or match.v_phase != "fight":
                helpless[side] = player.v_life, world.tick
            else:
                assert world.tick - since < STUCK_TICKS, f"{where}: {player} is stuck in {player.state}"
    assert max(match["wins1"], match["wins2"]) == 2 or match["round"] == 5
    return result


if __name__ == "__main__":
    bundled = open_match("sable", "tor", levels=(1, 1))
    results = (play(bundled, seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 200))
    print(Counter(each.partition(" wins")[0].partition(", after")[0] for each in results))
