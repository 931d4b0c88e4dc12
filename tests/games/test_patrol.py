"""The patrol demo's first scene, tick by tick."""

import math
from functools import cache

import pytest

import cavort
from cavort.project.templates import GAMES
from cavort.runtime.draw_commands import Paint, Text
from cavort.runtime.draw_list import compose
from tests.support import run

LIFETIME = 50 * 60


@cache
def game():
    return cavort.load(GAMES / "patrol")


def at(actor):
    return actor["x"], actor["y"]


def alone(player_x, seed=0):
    """A sentry and the player, without cubes."""
    world, machines = cavort.World(seed), game().library.machines
    return world, world.spawn(machines["sentry"]), world.spawn(machines["player"], x=player_x)


def first_scene(seed=0):
    world = cavort.World(seed)
    screens = world.spawn(game())
    for held in ([], [], ["confirm"], [], [], []):
        world.step(held)
    return world, screens["enemy"], screens["hero"]


def words(world):
    shapes = (each.shape for each in compose(world.sim) if isinstance(each, Paint))
    return [each.text for each in shapes if isinstance(each, Text)]


def test_the_life_of_a_sentry_that_meets_nobody():
    world, sentry, _ = alone(-5000)
    world.step()
    assert (sentry.state, sentry["color"], at(sentry)) == ("idle", "green", (0, 0))
    for _ in range(1, LIFETIME):
        (x, y), heading = at(sentry), sentry["heading"]
        world.step()
        angle = math.radians(sentry["heading"])
        assert (sentry.state, sentry["color"]) == ("searching", "magenta")
        assert sentry["heading"] - heading in (0, 5)
        assert at(sentry) == pytest.approx((x + 0.2 * math.cos(angle), y + 0.2 * math.sin(angle)))
    grave = at(sentry)
    for tick in range(1, 1000):
        world.step()
        assert (sentry.state, sentry["color"], at(sentry)) == ("dying", "grey", grave)
        assert sentry["opacity"] == pytest.approx(1 - tick / 1000)
    world.step()
    assert not sentry.alive


def test_it_turns_once_in_255_ticks():
    world, machines = cavort.World(), game().library.machines
    sentries = [world.spawn(machines["sentry"], y=1000 * n) for n in range(40)]
    run(world, 1276)
    assert 160 < sum(each["heading"] for each in sentries) / 5 < 240  # 200 are expected, give or take 14


def test_it_attacks_within_50_and_dies_only_once_the_player_is_away():
    world, sentry, player = alone(60.1, seed=1)
    run(world, 52)
    assert (sentry.state, sentry["x"]) == ("searching", pytest.approx(10.2))
    player["x"], player["y"] = 10.2 + 30, 39.9
    for _ in range(100):
        distance = math.dist(at(sentry), at(player))
        world.step()
        assert (sentry.state, sentry["color"], sentry["target"]) == ("attacking", "red", player)
        assert (math.dist(at(sentry), at(player)), sentry["heading"]) == pytest.approx(
            (distance - 0.2, 53.06), abs=0.01
        )
    player["x"], player["y"] = sentry["x"] - 50.01, sentry["y"]
    world.step()
    assert sentry.state == "searching"
    player["x"] += 20
    run(world, LIFETIME)
    assert sentry.state == "attacking"
    player["x"] = 5000
    world.step()
    assert sentry.state == "searching"
    world.step()
    assert sentry.state == "dying"


def test_the_player_walks_turns_looks_and_jumps():
    world, _, player = alone(500)
    run(world, 10, ["up"])
    assert at(player) == pytest.approx((503, 0))
    run(world, 45, ["right"])
    run(world, 10, ["down"])
    assert at(player) == pytest.approx((503, -3))
    world.step(axes={"look_x": 100.0, "look_y": -9000.0})
    assert (player["heading"], player["pitch"]) == (105, 80)
    world.step(axes={"look_y": 9000.0})
    run(world, 30, ["jump"])
    assert player["pitch"] == -80 and player["elevation"] > 8
    run(world, 40)
    assert player["elevation"] == 0


@pytest.mark.parametrize("seed", range(4))
def test_25_cubes_lie_clear_of_the_start(seed):
    world, enemy, hero = first_scene(seed)
    cubes = [each for each in world.actors if each.machine.name == "cube"]
    assert len({at(each) for each in cubes}) == 25 and all(abs(v) <= 200 for each in cubes for v in at(each))
    assert at(hero) == (0, 0) and math.dist(at(enemy), (110, -28)) < 1


def test_the_screen_names_the_state_and_says_when_no_enemy_is_left():
    world, enemy, hero = first_scene()
    assert "searching" in words(world)
    hero["x"] = 5000
    run(world, LIFETIME)
    assert "dying" in words(world) and "No enemy is left" not in words(world)
    run(world, 1000)
    assert not enemy.alive and "No enemy is left" in words(world)


def test_the_pack_shows_all_seven_states_and_can_be_beaten():
    world = cavort.World(1)
    screens = world.spawn(game())
    for held in ([], [], ["menu_down"], [], ["confirm"], [], []):
        world.step(held)
    hero, seen = screens["hero"], set()
    while pack := [each for each in world.actors if each.machine.name == "prowler"]:
        seen |= {each.state for each in pack}
        foe = min(pack, key=lambda each: (each.state == "dying", math.dist(at(each), at(hero))))
        gap = (
            math.degrees(math.atan2(foe["y"] - hero["y"], foe["x"] - hero["x"])) - hero["heading"] + 180
        ) % 360 - 180
        distance = math.dist(at(foe), at(hero))
        keys = (
            ["up"] * (distance > 45)
            + ["down"] * (distance < 25)
            + ["step_left"] * (world.tick // 200 % 3 == 0)
        )
        world.step(keys + ["fire"] * (distance < 60), {"look_x": max(min(gap / 0.15, 40.0), -40.0)})
        assert screens.active("running") and world.tick < 20_000
    assert seen == {"idle", "hungry", "searching", "attacking", "supporting", "running_away", "dying"}
    assert "No enemy is left" in words(world)
