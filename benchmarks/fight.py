"""A match between two computers: a tick, and a rollback of 8, beside the reference interpreter."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from benchmarks.measuring import Row, fastest
from cavort.kits.fight.tools.match_setup import open_match
from cavort.runtime.world import World
from cavort.session.session import Session
from tests.reference.hosted import interpret

SEED, TICKS, ROLLBACK = 1, 2400, 8
Work = Callable[[], Callable[[], object]]


def match(interpreted: bool) -> World:
    """The screens are compiled in both, since they push states."""
    game = open_match("sable", "tor", levels=(8, 8), skip_intro=True)
    for machine in game.library.machines.values() if interpreted else ():
        if not machine.model.owns_scenes:
            interpret(machine, SEED)
    return Session(game, seed=SEED).world


def rivals(world: World) -> tuple[Work, Work, str]:
    """Playing the match, rolling back all along it, and the checksum of its end."""
    moments = []
    for tick in range(TICKS):
        if tick % (5 * ROLLBACK) == 0:
            moments.append(world.snapshot())
        world.step()

    def play() -> Callable[[], object]:
        world.restore(moments[0])
        return lambda: [world.step() for _ in range(TICKS)]

    def roll_back() -> None:
        for moment in moments:
            world.restore(moment)
            for _ in range(ROLLBACK):
                world.snapshot()  # as rollback play must, to come back to it
                world.step()

    return play, lambda: roll_back, world.checksum()


def measure() -> Iterator[Row]:
    (play, roll, ours), (slow_play, slow_roll, theirs) = rivals(match(False)), rivals(match(True))
    assert ours == theirs, "both must play the same match"
    tick, slow_tick, back, slow_back = fastest(play, slow_play, roll, slow_roll, rounds=5)
    rolls = TICKS // (5 * ROLLBACK)
    yield Row("a tick of a match", "computer against computer", tick / TICKS * 1e6, " us", at_most=150)
    yield Row("the reference / a tick", f"{slow_tick / TICKS * 1e6:,.0f} us", slow_tick / tick)
    yield Row("a restore and 8 ticks", "with a snapshot of each", back / rolls * 1e3, " ms", at_most=3)
    yield Row("the reference / the same", f"{slow_back / rolls * 1e3:.1f} ms", slow_back / back)
