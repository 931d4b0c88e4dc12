"""`knock_back` with each kit."""

import pytest

import cavort
from tests.kits.hitboxes.ring import FLOOR, ring, run

MORE = """
machine bat uses platformer:
    var floats = false
    on struck(by): knock_back(by, 3)
machine runner extends bat:
    input left, right
    tick: steer(1.5 * (right - left))
machine chaser uses platformer, steering, hitboxes:
    state chasing:
        tick: chase(nearest("body"), 0.5)
        on struck(by) -> hurt: knock_back(by, 3)
    final hurt: pass
machine barrel uses rigid:
    on struck(by): knock_back(by, 3)
machine stone uses hitboxes:
    var x = 0, y = 0
    on struck(by): knock_back(by, 3)
"""


def struck(machine, **values):
    world, hero, victim = ring({"x": 100}, {"machine": machine, "x": 120, **values}, more=MORE)
    hero.send("show", "cut")
    return world, victim


def test_a_platformer_hops_back_without_turning_and_skids_to_a_stop():
    world, bat = struck("bat", facing=-1)
    run(world, 8)
    assert (bat["vx"], bat["floor"]) == (3, False)
    assert bat["y"] < FLOOR - 6
    run(world, 30)
    assert (bat["vx"], bat["floor"], bat["facing"]) == (0, True, -1)
    assert 160 < bat["x"] < 180


def test_a_held_button_takes_over_only_after_a_moment():
    world, hero = struck("runner", facing=-1)
    run(world, 9, ["left"])
    assert hero["vx"] == 3
    run(world, 60)
    assert (hero["vx"], hero["facing"]) == (0, -1)
    run(world, 30, ["right"])
    assert (hero["vx"], hero["facing"]) == (1.5, 1)


def test_one_that_floats_goes_straight_away_and_slows_down():
    world, bat = struck("bat", floats=True, y=FLOOR - 10)
    world.step()
    assert bat["vy"] / bat["vx"] == pytest.approx(-0.5)
    run(world, 40)
    assert (bat["vx"], bat["vy"]) == (0, 0)


def test_steering_does_not_undo_it():
    world, rat = struck("chaser")
    run(world, 3)
    assert rat["vx"] == 3


def test_a_rigid_body_is_thrown_in_metres_a_second():
    world, barrel = struck("barrel", y=FLOOR - 8)
    world.step()
    assert (barrel["vx"], barrel["vy"]) == (3, -2)


def test_an_actor_without_a_speed_is_a_fault_that_says_so():
    world, _ = struck("stone", y=FLOOR - 8)
    with pytest.raises(cavort.Fault, match="needs a kit that moves this actor"):
        world.step()
