"""Snapshots and checksums."""

import random

import pytest

import cavort
from cavort.runtime.actor import ASLEEP
from tests.support import run, start

BUSY = """
    machine nest uses screens:
        input fire, menu
        event home(who = none)
        var last = none, luck = 0
        on home(who): last = who; game.score += 1
        state playing:
            when pressed(menu) -> push paused
            when pressed(fire, within=4) and since(menu) > 1 -> stay: spawn(bee, nest=self)
            tick: luck = random()
        state paused:
            when pressed(menu) -> pop
            after 6 -> clear playing

    machine bee:
        var nest = none
        when chance(0.2) -> stay: freeze(2); send(home(self), to=nest)
        after 7 -> stay: remove()

    game:
        var score = 0
"""


def play(world, inputs):
    checksums = []
    for held in inputs:
        world.step(held)
        checksums.append(world.checksum())
    return checksums


def presses(seed, ticks):
    chance = random.Random(seed)
    odds = {"fire": 0.5, "menu": 0.1}
    return [{name for name in odds if chance.random() < odds[name]} for _ in range(ticks)]


@pytest.mark.parametrize("seed", range(3))
def test_any_snapshot_replays_exactly_whatever_happened_since(seed, tmp_path):
    world, _ = start(tmp_path, BUSY, seed=seed)
    inputs, saved, checksums = presses(seed, 60), [], []
    for held in inputs:
        saved.append(world.snapshot())
        checksums += play(world, [held])
    assert world["score"] and len(set(checksums)) == 60
    for tick in random.Random(seed).choices(range(60), k=12):
        world.restore(saved[tick])
        play(world, presses(tick, 5))
        world.restore(saved[tick])
        assert world.tick == saved[tick].tick == tick
        assert play(world, inputs[tick:]) == checksums[tick:]


def test_checksums_agree_between_loads_and_differ_by_seed(tmp_path):
    first, same, other = (play(start(tmp_path, BUSY, seed=seed)[0], presses(0, 20)) for seed in (1, 1, 2))
    assert first == same and not set(first) & set(other)


@pytest.mark.parametrize(
    "change",
    [
        lambda world, nest: nest.__setitem__("luck", 1e-300),
        lambda world, nest: nest.send("home"),
        lambda world, nest: nest.remove(),
        lambda world, nest: world.spawn("bee"),
        lambda world, nest: world.__setitem__("score", 1),
    ],
)
def test_every_change_shows_in_the_checksum_and_is_undone(change, tmp_path):
    world, nest = start(tmp_path, BUSY)
    saved, before = world.snapshot(), world.checksum()
    change(world, nest)
    assert world.checksum() != before
    world.restore(saved)
    assert (world.checksum(), world.actors, nest.alive) == (before, [nest], True)


def test_a_sleeping_actors_checksum_does_not_depend_on_earlier_ones(tmp_path):
    def asleep():
        world, nest = start(tmp_path, BUSY)
        world.sim.actor_table.set_inactive(nest, ASLEEP, True)
        return world, nest

    (world, nest), seen = asleep(), []
    saved = world.snapshot()
    for luck in (0.0, -0.0, 1.0, True):  # in pairs that Python takes for equal
        fresh, twin = asleep()
        nest.v_luck = twin.v_luck = luck
        seen.append(world.checksum())
        assert seen[-1] == world.checksum() == fresh.checksum()
    world.restore(saved)
    assert len(set(seen)) == 4 and world.checksum() == seen[0]


def test_a_value_that_is_changed_in_place_shows_in_the_checksum(tmp_path):
    world, nest = start(tmp_path, BUSY)
    nest.v_last = []
    before = world.checksum()
    nest.v_last.append(1)
    assert world.checksum() != before


def test_actors_made_after_a_snapshot_are_gone(tmp_path):
    world, _ = start(tmp_path, BUSY)
    saved = world.snapshot()
    bee = world.spawn("bee")
    world.restore(saved)
    assert not bee.alive
    assert world.spawn("bee").id == bee.id


def test_after_a_fault_only_a_restore_goes_on(tmp_path):
    world, actor = start(tmp_path, "machine m:\n input a\n var n = 0\n tick: n += 1 / (1 - a)")
    saved = world.snapshot()
    with pytest.raises(cavort.Fault):
        world.step({"a"})
    with pytest.raises(cavort.CavortError, match="restore"):
        world.step()
    world.restore(saved)
    run(world, 2)
    assert actor["n"] == 2
