"""Pans, zooms and framing, and what depends on the view."""

from itertools import pairwise

import pytest

import cavort
from cavort.devtools.debugger.picking import clicked
from tests.support import level, make_game, run

GAME = """
    machine main uses screens:
        input talk
        var at = 0
        state playing:
            enter: level("one"); {opening}
            tick: at = to_level_x(16)
            when pressed(talk) -> push talking
        state talking:
            enter: camera_pan(250, 80, 10); camera_zoom(2, 10)
            when camera_arrived -> pop
    machine hero:
        input a, b
        var x = 0, y = 0, arrived = true, seen = true
        enter: camera_follow(0, 0)
        tick:
            if a: {a}
            if b: {b}
            arrived = camera_arrived
    machine friend:
        var x = 0, y = 80
        enter: camera_frame(margin=8, min_zoom=0.5)
    machine post uses platformer:
        var gravity = 0
        const sleeps = true
        var seen = false, ticks = 0
        tick: seen = on_screen(); ticks += 1
"""
VIEW = (64, 32)


def begin(folder, a="pass", b="pass", opening="pass", more=""):
    """The view starts at (68, 64), in a level of 320 by 160."""
    hero = '<object id="1" type="hero" x="100" y="80"/>' + more
    make_game(folder, GAME.format(a=a, b=b, opening=opening), {"levels/one.tmx": level(hero)})
    world = cavort.World()
    world.spawn(cavort.load(folder))
    world.step()
    return world, world.actors[1]


def camera(world):
    return world.actors[-1].scene.room.camera


def middles(world, ticks, first=(), held=()):
    seen = []
    for tick in range(ticks):
        world.step(held if tick else first)
        seen.append(camera(world).middle(VIEW)[0])
    return seen


def test_a_pan_takes_its_time_holds_and_returns_to_a_target_that_has_moved(tmp_path):
    world, hero = begin(tmp_path, 'camera_pan(200, 80, 4, "linear")', 'camera_return(2, "in_quad")')
    assert middles(world, 4, {"a"}) == [125, 150, 175, 200] and not hero["arrived"]
    hero["x"] = 120
    assert middles(world, 2) == [200, 200] and hero["arrived"]
    assert middles(world, 3, {"b"}) == [180, 120, 120] and hero["arrived"]


def test_a_pan_stays_inside_the_level_even_if_it_overshoots(tmp_path):
    world, hero = begin(tmp_path, 'camera_pan(9999, 80, 20, "out_elastic")')
    seen = middles(world, 21, {"a"})
    assert max(seen) == seen[-1] == 288 and hero["arrived"]


@pytest.mark.parametrize("goal", ["200", "190 + age"])
def test_a_pan_that_is_asked_for_on_every_tick_arrives(tmp_path, goal):
    world, _ = begin(tmp_path, f"camera_pan({goal}, 80, 10)")
    assert middles(world, 10, {"a"}, {"a"})[-1] == 200


def test_a_screen_moves_the_camera_of_the_level_that_it_has_suspended(tmp_path):
    world, _ = begin(tmp_path)
    assert middles(world, 10, {"talk"})[-1] == 250 and camera(world).zoom == 2
    world.step()
    assert world.actors[0].state == "playing"


def test_a_zoom_keeps_the_middle_and_moves_the_pointer_and_the_debuggers_picking(tmp_path):
    world, hero = begin(tmp_path, "camera_zoom(4, 8)", more='<object id="2" type="post" x="106" y="80"/>')
    assert middles(world, 9, {"a"}) == pytest.approx([100] * 9)
    assert camera(world).box(VIEW) == pytest.approx((92, 76, 108, 84))
    assert world.actors[0]["at"] == pytest.approx(96)
    assert clicked(world, 42, 0) is hero and clicked(world, 46, 0) is world.actors[2]


def test_zooming_out_wakes_those_that_come_into_view(tmp_path):
    world, _ = begin(tmp_path, "camera_zoom(0.25, 0)", more='<object id="2" type="post" x="250" y="80"/>')
    post = world.actors[2]
    run(world, 3)
    ticks = post["ticks"]
    run(world, 3)
    assert post["ticks"] == ticks and not post["seen"]
    run(world, 3, {"a"})
    assert post["seen"] and camera(world).left == 0


def test_a_level_opens_at_the_zoom_that_its_screen_asks_for(tmp_path):
    world, _ = begin(tmp_path, opening="camera_zoom(2, 0)")
    assert camera(world).box(VIEW) == (84, 72, 116, 88)


def test_framing_glides_as_a_player_joins_and_as_either_leaves(tmp_path):
    world, hero = begin(tmp_path, "spawn(friend, x=164)")
    seen = middles(world, 60, {"a"})
    assert seen[-1] == pytest.approx(132) and camera(world).zoom == 0.75
    world.actors[2]["x"] = 260
    seen += middles(world, 70)
    assert seen[-1] == pytest.approx(180) and camera(world).zoom == 0.5
    hero.remove()
    seen += middles(world, 70)
    assert seen[-1] == pytest.approx(260) and camera(world).zoom == 1
    assert all(-1e-9 <= after - before < 10 for before, after in pairwise(seen))


def test_a_player_can_leave_the_frame(tmp_path):
    world, _ = begin(tmp_path, "spawn(friend, x=120)", "camera_unframe()")
    assert middles(world, 50, {"a"})[-1] == 110 and middles(world, 50, {"b"})[-1] == 120


def test_a_snapshot_holds_a_move_that_is_under_way(tmp_path):
    world, _ = begin(tmp_path, "camera_pan(200, 80, 20); camera_zoom(3, 20); spawn(friend, x=90)")
    middles(world, 5, {"a"})
    saved, first = world.snapshot(), (middles(world, 20), world.checksum())
    world.restore(saved)
    assert (middles(world, 20), world.checksum()) == first


@pytest.mark.parametrize(
    ("call", "heard"),
    [
        ('sound_here("hop", 0.5)', [("sound_at", ("hop", 0.5, 0))]),
        ('sound_at("hop", 84, 70)', [("sound_at", ("hop", 1, -0.375))]),
        ('sound_at("hop", 164, 70)', [("sound_at", ("hop", 0.25, 0.75))]),
        ('sound_at("hop", 100, 128)', [("sound_at", ("hop", 0.25, 0))]),
        ('sound_at("hop", 300, 70)', []),
        ('sound("hop")', [("sound", ("hop", 1))]),
    ],
)
def test_a_sound_is_panned_and_faded_by_its_place_in_the_view(tmp_path, call, heard):
    world, _ = begin(tmp_path, call)
    assert [(each.name, each.values) for each in world.step({"a"})] == heard


def test_in_3d_a_sound_is_panned_by_where_the_viewer_faces(tmp_path):
    text = 'machine main uses space:\n    var eyes = 5\n    tick: sound_at("hop", 0, 100); heading += 180\n'
    world = cavort.World()
    world.spawn(cavort.load(make_game(tmp_path, text)))
    assert [world.step()[0].values for _ in range(2)] == [("hop", 0.25, 0.75), ("hop", 0.25, -0.75)]


def test_the_zone_never_costs_a_framed_player_the_margin(tmp_path):
    world, hero = begin(tmp_path, "camera_follow(30, 0); spawn(friend, x=120)", "x -= 0.5")
    middles(world, 50, {"a"})
    middles(world, 56, {"b"}, {"b"})
    assert camera(world).to_view(hero["x"], 0)[0] == pytest.approx(8)
