"""Jumps, and the small mercies that make them feel right."""

import pytest

from cavort.kits.platformer.debug_draw import arc
from tests.kits.platformer.arena import arena, follow

FIELD = ("." * 12 + " ") * 11 + "#" * 12
CLIFF = "...... ...... ##.... " + "...... " * 20
RUNNER = {"machine": "runner", "x": 20, "y": 176}


@pytest.mark.parametrize("apex", [1, 0.5])
@pytest.mark.parametrize(("height", "ticks"), [(48, 20), (70, 26), (10, 3)])
def test_a_jump_has_the_height_and_time_asked_for(height, ticks, apex):
    world, hero = arena(FIELD, {**RUNNER, "jump_height": height, "jump_ticks": ticks, "apex_gravity": apex})
    path = follow(world, hero, 70, "y", held={"jump"})
    assert 176 - min(path) == pytest.approx(height, abs=0.001)
    assert path.index(min(path)) + 1 == ticks
    assert path[-1] == 176 and hero.state == "grounded"


@pytest.mark.parametrize("height", [5, 31.5, 100])
def test_any_height_can_be_jumped_under_the_present_gravity(height):
    world, body = arena(FIELD, {"x": 20, "y": 176})
    body.send("leap", height)
    assert 176 - min(follow(world, body, 60, "y")) == pytest.approx(height, abs=0.001)


def test_lighter_gravity_lingers_at_the_apex():
    def ticks_near_top(apex):
        world, hero = arena(FIELD, {**RUNNER, "apex_gravity": apex})
        hero.send("leap")
        return sum(y < 130 for y in follow(world, hero, 60, "y"))

    assert ticks_near_top(0.5) >= ticks_near_top(1) + 2


def test_holding_longer_jumps_higher():
    def height(ticks):
        world, hero = arena(FIELD, RUNNER)
        return 176 - min(follow(world, hero, ticks, "y", held={"jump"}) + follow(world, hero, 40, "y"))

    assert 8 < height(1) < height(5) < height(12) < height(25) == pytest.approx(48)


@pytest.mark.parametrize("early", range(1, 9))
def test_a_tap_just_before_landing_is_a_short_hop(early):
    world, hero = arena(FIELD, {**RUNNER, "y": 100})
    saved = world.snapshot()
    standing = follow(world, hero, 40, "floor").index(True) + 1  # the first tick that senses the floor
    world.restore(saved)
    follow(world, hero, standing - early)
    world.step({"jump"})
    hop = 176 - min(follow(world, hero, 40, "y")[early:])
    assert 8 < hop < 14 if early <= 5 else hop == 0


@pytest.mark.parametrize("coyote", [0, 6])
@pytest.mark.parametrize("late", range(1, 9))
def test_coyote_time(late, coyote):
    world, hero = arena(CLIFF, {**RUNNER, "y": 32, "coyote_ticks": coyote})
    while hero["floor"]:
        world.step({"right"})
    follow(world, hero, late - 1)
    world.step({"jump"})
    assert (hero.state == "jumping") == (late <= coyote)


def test_coyote_time_gives_no_second_jump():
    world, hero = arena(FIELD, RUNNER)
    for held in ({"jump"}, (), {"jump"}):
        world.step(held)
    assert hero.state == "falling"


@pytest.mark.parametrize(
    ("clipped", "allowed", "passes"),
    [(1, 4, True), (4, 4, True), (4.5, 4, False), (1, 0, False), (6, 6, True)],
)
def test_corner_correction(clipped, allowed, passes):
    plan = ".... .... #... .... .... ####"
    world, hero = arena(plan, {**RUNNER, "x": 22 - clipped, "y": 80, "corner_correction": allowed})
    top = min(follow(world, hero, 20, "y", held={"jump"}))
    assert (top, hero["x"]) == ((pytest.approx(32), 22) if passes else (64, 22 - clipped))


def test_falls_are_capped():
    world, body = arena(CLIFF, {"x": 80, "y": 16, "max_fall": 3.1})
    assert max(follow(world, body, 60, "vy")) == 3.1


def test_wall_slide_and_wall_jump():
    world, hero = arena("......# " * 30, {**RUNNER, "x": 80, "y": 50})
    assert follow(world, hero, 30, "vy", held={"right"})[-10:] == [1] * 10
    assert hero.state == "sliding"
    speeds = follow(world, hero, 13, "vx", held={"right", "jump"})
    assert speeds == [-2] * 10 + [1.5] * 3 and hero["vy"] < 0


def test_the_overlays_arc_is_the_jump():
    world, hero = arena(FIELD, {**RUNNER, "apex_gravity": 0.5})
    world.step({"right"})
    promised = arc(hero)
    assert follow(world, hero, 20, "x", "y", held={"right", "jump"}) == promised[1:21]
    assert arc(hero) == promised
