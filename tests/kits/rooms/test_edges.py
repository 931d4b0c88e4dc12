import random

import pytest

from tests.kits.rooms.worlds import HALL, HERO, Play, room, screen, thing

GAME = screen() + HERO
START = thing("Hero", 120, 80)


def test_a_traveller_crosses_with_its_middle_and_stays_itself(tmp_path):
    machines = GAME + "machine rat uses platformer:\n    state idle:\n        tick: vx = 0\n"
    a, b = room("A", 0, 0, HALL, START, thing("Rat", 20, 80)), room("B", 160, 0, HALL, START)
    play = Play(tmp_path, machines, a, b)
    hero = play.hero
    hero["life"], hero["friend"] = 2, play.all("rat")[0]
    assert (play.run(19, "right").entered, play.at) == (["A"], (158, 80))
    assert (play.run(1, "right").entered, play.at) == (["A", "B"], (0, 80))
    assert play.world.actors == [play.main, hero]
    assert (hero["life"], hero["friend"], hero["vx"], hero["floor"]) == (2, None, 2, True)
    assert (play.run(1, "left").entered, play.at) == (["A", "B", "A"], (158, 80))
    assert [each.machine.name for each in play.world.actors] == ["main", "hero", "rat"]
