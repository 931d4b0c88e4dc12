"""The camera's bounds and glide, shakes and particles."""

from itertools import pairwise

import pytest

import cavort
from cavort.base.diagnostics import CavortError
from cavort.runtime.draw_commands import LevelLayers, Particles
from cavort.runtime.draw_list import compose
from cavort.runtime.particles_shake import MAX_BURSTS, MAX_PARTICLES
from tests.support import level, make_game, run

GAME = """
    machine main uses screens:
        input pause
        state playing:
            enter: level("one"); {opening}
            when pressed(pause) -> push paused
        state paused:
            when pressed(pause) -> pop
    machine hero:
        input a, b
        var x = 0, y = 0, facing = 1
        enter: camera_follow(0, 0)
        tick:
            if a: {a}
            if b: {b}
"""


def begin(folder, a="pass", b="pass", opening="print()"):
    """The view is 64 by 32, and starts at (68, 64)."""
    hero = '<object id="1" type="hero" x="100" y="80"/>'
    make_game(folder, GAME.format(a=a, b=b, opening=opening), {"levels/one.tmx": level(hero)})
    world = cavort.World()
    world.spawn(cavort.load(folder))
    world.step()
    return world, world.actors[1]


def backdrop(world):
    return next(item for item in compose(world.sim) if isinstance(item, LevelLayers))


def lefts(world, ticks, first=()):
    seen = []
    for tick in range(ticks):
        world.step(() if tick else first)
        seen.append(backdrop(world).camera.left)
    return seen


def specks(world):
    items = (item for item in compose(world.sim) if isinstance(item, Particles))
    return [speck for item in items for burst in item.bursts for speck in burst.specks(item.clock)]


def test_the_camera_glides_into_bounds_and_back(tmp_path):
    world, _ = begin(tmp_path, "camera_bounds(98, 0, 200, 160)", "camera_bounds()")
    there = [68, *lefts(world, 60, {"a"})]
    assert there[-1] == 98
    assert all(0 <= b - a < 4 for a, b in pairwise(there))
    back = lefts(world, 60, {"b"})
    assert back[0] > 90
    assert back[-1] == 68


@pytest.mark.parametrize(
    ("action", "glides", "end"),
    [
        ("x += 40", True, 108),
        ("x += 40; camera_snap()", False, 108),
        ("x += 150", False, 218),
        ("x += 9", False, 77),
        ("camera_bounds(left=100, right=120); camera_snap()", False, 78),
    ],
)
def test_only_a_near_leap_glides(action, glides, end, tmp_path):
    seen = lefts(begin(tmp_path, action)[0], 60, {"a"})
    assert (seen[0] != end, seen[-1]) == (glides, end)


def test_a_screen_steers_the_level_that_it_is_opening(tmp_path):
    world, _ = begin(tmp_path, opening="camera_bounds(90, 0, 200, 160)")
    assert (backdrop(world).camera.left, world.sim.scenes.root.camera.left) == (90, 0)


def test_bounds_inside_out_are_a_fault(tmp_path):
    with pytest.raises(CavortError, match="`right` must be greater"):
        begin(tmp_path, "camera_bounds(50, 0, 10, 10)")[0].step({"a"})


def test_looking_ahead_eases_round_with_facing(tmp_path):
    world, _ = begin(tmp_path, "camera_follow(0, 0, look_ahead=20)", "facing = -1")
    assert lefts(world, 120, {"a"})[-1] == 88
    turn = lefts(world, 120, {"b"})
    assert (turn[0], turn[-1]) == (86, 48)


def test_a_shake_moves_only_the_picture(tmp_path):
    world, _ = begin(tmp_path, "shake(4, 6); shake(1, 99)", "print(view_left, view_top)")
    seen = lefts(world, 9, {"a"})
    assert all(0 < abs(left - 68) <= 4 for left in seen[:6])
    assert seen[6:] == [68] * 3
    world.step({"a"})
    assert world.step({"b"})[0].values == ("68 64",)


def test_on_screen(tmp_path):
    world, _ = begin(tmp_path, "print(on_screen); x += 40; print(on_screen, on_screen(margin=8))")
    assert [effect.values[0] for effect in world.step({"a"})] == ["true", "false true"]


def test_particles_fly_as_told_and_go(tmp_path):
    world, hero = begin(tmp_path, "particles(x, y, 9, speed=2, direction=0, spread=0, gravity=0.5, life=10)")
    lefts(world, 4, {"a"})
    assert len(set(specks(world))) == 9
    assert all(100 < x <= 108 and y == 84 for x, y, _ in specks(world))
    run(world, 7)
    assert hero.scene.bursts == ()


def test_cosmetics_rewind_and_stand_still_under_a_pause(tmp_path):
    world, _ = begin(tmp_path, "particles(x, y); shake(9, 30)")
    world.step({"a"})
    before = world.snapshot()
    world.step({"pause"})

    def look():
        return specks(world), backdrop(world).camera, world.tick - backdrop(world).stood

    still = look()
    run(world, 50)
    assert still[0]
    assert look() == still
    lefts(world, 2, {"pause"})
    assert all(now != then for now, then in zip(look(), still, strict=True))
    world.restore(before)
    world.step({"pause"})
    assert look() == still


def test_particles_are_bounded(tmp_path):
    world, hero = begin(tmp_path, "particles(x, y, 1e6, life=9999)", "particles(x, y, 1, life=9999)")
    run(world, 3, {"a"})
    assert len(specks(world)) == MAX_PARTICLES
    run(world, MAX_BURSTS + 9, {"b"})
    assert len(hero.scene.bursts) == MAX_BURSTS
