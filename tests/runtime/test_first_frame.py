"""No frame shows a level's corner while its camera is on the way to the hero."""

import pytest

import cavort
from cavort.runtime.draw_commands import LevelLayers, Paint
from cavort.runtime.draw_list import compose
from tests.support import level, make_game

GAME = """
    game:
        var checkpoint = 200
    machine main uses screens:
        input go, next, pause
        state title:
            when go -> playing
        state playing:
            enter: {opening}
            when pressed(next) -> stay: {later}
            {more}
        state paused: pass
    machine hero:
        var x = 200, y = 100
        event begin
        {hero}
    machine door:
        enter: spawn(hero)
    machine hall:
        enter: spawn(door)
    machine guard uses platformer:
        const sleeps = true, floats = true
        draw: draw_box(view_left, view_top, 1, 1)
"""
FOLLOWS = "enter: camera_follow(offset_y=-4)"
SPAWNS = 'level("one"); spawn(hero)'
THERE = (168, 80)  # the view is 64 by 32


def begin(folder, opening=SPAWNS, hero=FOLLOWS, cast="", later="pass", more="", files=None):
    """Ends with the tick that opens the level."""
    text = GAME.format(opening=opening, hero=hero, later=later, more=more)
    make_game(folder, text, {"levels/one.tmx": level(cast), **(files or {})})
    world = cavort.World()
    world.spawn(cavort.load(folder))
    world.step({"go"})
    return world


def views(world, frames=4):
    seen = set()
    for _ in range(frames):
        before = world.checksum()
        seen |= {each.camera[:2] for each in compose(world.sim) if isinstance(each, LevelLayers)}
        assert world.checksum() == before
        world.step()
    return seen


@pytest.mark.parametrize(
    "game",
    [
        {},
        {"opening": 'spawn(hero); level("one")'},
        {"opening": 'level("one"); spawn(hall)'},
        {"opening": 'level("one")', "cast": '<object id="1" type="door"/>'},
        {"opening": 'level("one"); spawn(hero, x=9)', "hero": f"{FOLLOWS}; x = game.checkpoint"},
        {"opening": f"{SPAWNS}; camera_bounds(150, 60, 300, 160)"},
        {"opening": f"{SPAWNS}; send(begin, to=hero)", "hero": FOLLOWS.replace("enter", "on begin")},
        {"hero": FOLLOWS.replace("enter", "tick")},
        {
            "opening": 'level("one")',
            "cast": '<object id="1" type="hero" x="200" y="100"/>',
            "hero": FOLLOWS.replace("enter", "tick"),
        },
    ],
    ids=lambda game: " ".join(game.values()),
)
def test_every_frame_shows_where_the_hero_starts(tmp_path, game):
    assert views(begin(tmp_path, **game)) == {THERE}


@pytest.mark.parametrize(
    ("opening", "cast"), [(SPAWNS, ""), ('level("one")', '<object id="1" type="hero" x="200" y="100"/>')]
)
def test_so_does_a_level_that_is_covered_as_it_opens(tmp_path, opening, cast):
    world = begin(tmp_path, "pass", cast=cast, more=f"when pressed(pause) -> push paused: {opening}")
    world.step({"pause"})
    assert world.actors[0].state == "paused" and views(world) == {THERE}


def test_a_hero_who_was_there_before_the_level_is_followed_in_it(tmp_path):
    world = begin(tmp_path, "spawn(hero)", later='level("one")')
    world.step()
    world.step({"next"})
    assert views(world) == {THERE}


def test_bounds_hold_for_a_level_that_replaces_another(tmp_path):
    opening = 'level("one"); camera_bounds(100, 40, 164, 72)'
    world = begin(tmp_path, opening, later=opening)
    world.step({"next"})
    assert views(world) == {(100, 40)}


def test_a_newcomer_who_calls_for_the_camera_later_gets_it_no_sooner(tmp_path):
    world = begin(tmp_path, hero="when age == 2 -> stay: camera_follow(offset_y=-4)")
    assert (views(world, 3), views(world)) == ({(0, 0)}, {THERE})


def test_that_frame_has_the_actors_and_the_view_of_that_place(tmp_path):
    world = begin(tmp_path, cast='<object id="1" type="guard" x="210" y="100"/>')
    assert [each.shape[:2] for each in compose(world.sim) if isinstance(each, Paint)] == [THERE]


def test_painting_runs_no_python_and_repeats_no_effect(tmp_path):
    python = "import cavort\n@cavort.action\ndef greet(actor):\n    actor.world.greeted += 1"
    world = begin(tmp_path / "a", hero=f"{FOLLOWS}; greet()", files={"game.py": python})
    world.greeted = 0
    assert (views(world), world.greeted) == ({THERE}, 1)
    world = begin(tmp_path / "b", hero=f'{FOLLOWS}; print("hello")')
    compose(world.sim)
    assert [each.values for each in world.step()] == [("hello",)]


def test_a_fault_in_the_heros_start_comes_on_its_own_tick(tmp_path):
    world = begin(tmp_path, hero=f"{FOLLOWS}; x = 1 / (x - 200)")
    compose(world.sim)
    with pytest.raises(cavort.Fault, match="on tick 1"):
        world.step()
