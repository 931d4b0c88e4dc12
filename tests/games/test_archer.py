"""The archer's own machines, in small levels made for each rule."""

import math
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import cavort
from cavort.project.templates import GAMES
from cavort.runtime.library import GameLevel, SpawnPoint
from tests.kits.platformer.arena import follow, level_of

FIELD = ("." * 60 + " ") * 39 + "#" * 60  # its floor is at 624
CLIFF = ("." * 30 + "#" * 30 + " ") * 39 + "#" * 60
SHAFT = ("." * 25 + "#...." + "#" * 30 + " ") * 39 + "#" * 60


@cache
def game():
    return cavort.load(GAMES / "archer")


def play(plan, *things, x=440):
    """The world, the archer, and the things."""
    game_levels = game().library.assets.game_levels
    cast = [SpawnPoint("0", "archer", {"x": float(x), "y": 612.5}, {})]
    for machine, values in things:
        cast.append(SpawnPoint(str(len(cast)), machine, {key: float(v) for key, v in values.items()}, {}))
    game_levels["grove"] = GameLevel(
        "grove", replace(level_of(plan), properties=game_levels["grove"].level.properties), tuple(cast)
    )
    world = cavort.World()
    world.spawn(game())
    for held in ("", "confirm", "", "", "confirm", *[""] * 10):
        world.step(held.split())
    return world, *world.actors[1:]


def newest(world):
    return world.actors[-1]


def cling(world, archer):
    world.step({"jump", "right"})
    while not archer.active("clinging"):
        world.step({"right"})


def test_he_runs_at_5_and_jumps_at_6_metres_a_second():
    world, archer = play(FIELD)
    assert follow(world, archer, 3, "vx", held={"left"}) == [pytest.approx(-5)] * 3
    assert follow(world, archer, 1, "vx", "vy", held={"jump"}) == [
        pytest.approx((-5, -6 + 11 / 60), abs=0.01)
    ]


def test_a_wall_is_grabbed_and_left_at_6_metres_a_second_each_way():
    world, archer = play(CLIFF)
    cling(world, archer)
    assert len({round(y) for y in follow(world, archer, 60, "y")}) == 1
    assert follow(world, archer, 1, "vx", "vy", held={"jump"}) == [
        pytest.approx((-6, -6 + 11 / 60), abs=0.01)
    ]


@pytest.mark.parametrize("off_a_wall", [False, True])
def test_he_can_steer_in_the_air(off_a_wall):
    def landing(held):
        world, archer = play(CLIFF, x=440 if off_a_wall else 200)
        if off_a_wall:
            cling(world, archer)
        world.step({"jump"})
        return follow(world, archer, 60, "x", held=held)[-1]

    assert landing({"right"}) > landing(()) + 80


@pytest.mark.parametrize("delay", [0, 5, 10, 15, 30])
def test_he_cannot_climb_a_single_wall_by_steering_back(delay):
    world, archer = play(CLIFF)
    archer["y"] = 300
    cling(world, archer)
    for _ in range(3):
        height = archer["y"]
        follow(world, archer, 1, held={"jump"} | ({"right"} if not delay else set()))
        follow(world, archer, delay)
        while not (archer.active("clinging") or archer.active("grounded")):
            world.step({"right"})
        assert archer["y"] > height + 8
        if archer.active("grounded"):
            break


def test_he_can_climb_a_shaft():
    world, archer = play(SHAFT)
    cling(world, archer)
    for _ in range(8):
        follow(world, archer, 30, held={"jump"})
        world.step()
    assert archer["y"] < 624 - 8 * 28


@pytest.mark.parametrize(
    ("held", "axes", "degrees"),
    [
        ({"nock"}, {"aim_x": -0.6, "aim_y": -0.6}, -135),
        ({"nock", "up"}, {}, -10 - 1.5 * 20),
        ({"click"}, None, -90),
    ],
    ids=["stick", "keys", "mouse"],
)
def test_aiming(held, axes, degrees):
    world, archer = play(FIELD)
    if axes is None:
        axes = {"pointer_x": archer["x"] - archer.scene.camera.left, "pointer_y": 0}
    for _ in range(20):
        world.step(held, axes)
    assert world["arrows"] == 10
    follow(world, archer, 2)
    arrow = newest(world)
    assert arrow["angle"] == pytest.approx(degrees, abs=0.5) and world["arrows"] == 9
    assert math.hypot(arrow["vx"], arrow["vy"]) == pytest.approx(24, abs=0.4)


def test_a_fall_ends_where_he_last_stood_still():
    world, archer = play(("." * 60 + " ") * 39 + "#" * 30 + "." * 30)
    while not archer.active("fallen"):
        world.step({"right"})
    assert follow(world, archer, 40, "x", "floor")[-1] == (pytest.approx(440), True)


def test_arrows_run_out():
    world, archer = play(FIELD)
    for _ in range(12):
        follow(world, archer, 1, held={"nock"})
        follow(world, archer, 2)
    assert world["arrows"] == 0 and len(world.actors) == 2 + 10


def test_drag_turns_an_arrow_along_its_path():
    world, _, arrow = play(FIELD, ("arrow", {"x": 50, "y": 600, "angle": -60, "speed": 16}))
    path = follow(world, arrow, 125, "angle", "vx", "vy")
    assert path[-1][0] > 30
    assert max(abs(angle - math.degrees(math.atan2(vy, vx))) for angle, vx, vy in path) < 35


@pytest.mark.parametrize(
    ("thing", "speed", "sticks"),
    [
        ("target", 2, False),
        ("target", 5, True),
        ("plank", 14, False),
        ("plank", 24, True),
        ("plate", 60, False),
    ],
)
def test_an_arrow_sticks_if_its_blow_is_harder_than_the_material(thing, speed, sticks):
    _, _, _, arrow = play(
        FIELD, (thing, {"x": 100, "y": 300}), ("arrow", {"x": 78, "y": 299, "speed": speed})
    )
    assert arrow.active("stuck") == arrow["joined"] == sticks


def test_a_target_scores_once_and_swings_with_its_arrows():
    arrows = [("arrow", {"x": x, "y": 298, "speed": 24}) for x in (60, 20)]
    world, _, target, *stuck = play(FIELD, ("swinging_target", {"x": 100, "y": 300}), *arrows)
    assert max(follow(world, target, 60, "x")) > 130
    assert (world["score"], world["hits"]) == (100, 1)
    assert math.dist((stuck[0]["x"], stuck[0]["y"]), (target["x"], target["y"])) < 20


def test_100_of_100_full_speed_arrows_hit_a_thin_moving_target():
    dice, hits = Random(1), 0
    for _ in range(100):
        thin = {"x": 150, "y": 100, "width": 1, "height": 120, "vx": dice.uniform(-2, 2)}
        world, _, board, arrow = play(
            FIELD, ("crate", thin), ("arrow", {"x": dice.uniform(60, 100), "y": 100, "speed": 24})
        )
        follow(world, board, 3)
        hits += board["vx"] > thin["vx"] + 1 and arrow["x"] < board["x"]
    assert hits == 100


def test_restarting_from_the_pause_screen_leaves_nothing_behind():
    world, *_ = play(FIELD, ("target", {"x": 100, "y": 300}))
    for _ in range(200):
        for held in ("start", "", "menu_down", "", "confirm", "", ""):
            world.step(held.split())
    assert [each.id for each in world.actors] == [1, 402, 403] and world["targets"] == 1
    assert len(world.sim.scenes.all) <= 4


@pytest.mark.parametrize("level", ["chimneys", "watchtower"])
def test_random_play_meets_no_fault(level):
    world, dice, held = cavort.World(), Random(level), set()
    game_levels = game().library.assets.game_levels
    game_levels["grove"] = game_levels[level]
    world.spawn(game())
    for key in ("", "confirm", "", "", "confirm", ""):
        world.step(key.split())
    archer, states = next(each for each in world.actors if each.machine.name == "archer"), set()
    for _ in range(3000):
        held ^= {name for name in ("left", "up", "jump", "nock") if dice.random() < 0.05}
        world["arrows"] = 5
        world.step(held | {"right"})
        states.update(archer.state.split("+"))
        assert archer["y"] < game_levels[level].level.height + 400
    assert {"wall_jumping", "clinging", "drawing"} <= states
