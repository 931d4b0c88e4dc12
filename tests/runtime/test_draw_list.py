"""Animation, the camera, what screens own, and the order of drawing."""

import pytest

import cavort
from cavort.runtime.draw_commands import LevelLayers, Paint, Sprite
from cavort.runtime.draw_list import compose
from tests.support import add_sheet, level, make_game, run


def begin(folder, machines, objects=""):
    make_game(folder, machines, {"levels/one.tmx": level(objects)})
    add_sheet(folder, "main")
    world = cavort.World()
    return world, world.spawn(cavort.load(folder))


def sprites(world):
    return [item for item in compose(world.sim) if isinstance(item, Sprite)]


def film(world, ticks):
    """The cell of the sheet that is shown after each tick."""
    cells = []
    for _ in range(ticks):
        world.step()
        cells.append(sprites(world)[0].frame.picture.area[0] // 4)
    return cells


@pytest.mark.parametrize(
    ("rules", "cells"),
    [
        ("pass", [0, 0, 0]),
        ('enter: play("walk")', [0, 0, 1, 1, 2, 2, 0, 0]),
        ('tick: play("walk")', [0, 0, 1, 1, 2, 2, 0, 0]),
        ('enter: play("die")', [2, 2, 2, 1, 1, 1, 1, 1]),
        ('tick: play("walk", restart=age == 3)', [0, 0, 1, 0, 0, 1]),
        ('tick: play("walk" if age < 2 else "die", keep_frame=true)', [0, 0, 1, 1]),
        ('enter: play("walk")\n when age == 1 -> stay: freeze(2)', [0, 0, 0, 0, 1, 1, 2]),
    ],
)
def test_the_frames_shown(rules, cells, tmp_path):
    world, _ = begin(tmp_path, f"machine main:\n {rules}")
    assert film(world, len(cells)) == cells


def test_an_animation_is_finished_after_all_of_its_last_frame(tmp_path):
    text = """
        machine main:
            state dying:
                enter: play("die")
                tick: print(frame, frames_left)
                when finished -> dead
            state dead: pass
    """
    world, _ = begin(tmp_path, text)
    assert [effect.values[0] for _ in range(9) for effect in world.step()] == ["0 1"] * 3 + ["1 0"] * 3


def test_which_sheet_shows_where(tmp_path):
    text = """
        machine main:
            var x = 1, y = 2, facing = -1
            enter:
                if x == 1: spawn(heir, x=3, facing=1); spawn(stranger); spawn(stranger, sprite="")
        machine heir extends main: pass
        machine stranger:
            var sprite = "main"
    """
    world, _ = begin(tmp_path, text)
    world.step()
    assert [(each.x, each.y, each.flipped) for each in sprites(world)] == [
        (1, 2, True),
        (3, 2, False),
        (0, 0, False),
    ]


SCREENS = """
    machine main uses screens:
        input menu, leave, retry
        var sprite = ""
        draw: draw_text("machine", 0, 0)
        state playing:
            enter: level("one")
            draw: draw_text(f"playing {age}", 0, 0)
            when pressed(menu) -> push paused
            when retry -> again playing
        state paused:
            enter: spawn(cursor)
            draw: draw_text("paused", 0, 0)
            when pressed(menu) -> pop
            when leave -> clear title
        state title: pass

    machine hero:
        input fire
        var x = 0, y = 0, ticks = 0, sprite = "main"
        enter: camera_follow(20, 10)
        tick: ticks += 1
        draw: draw_text("hero", 0, 0)
        when pressed(fire) -> stay: spawn(shot)

    machine shot: pass

    machine cursor:
        draw: draw_text("cursor", 0, 0)
"""
HERO = '<object id="1" type="hero" x="100" y="80"/>'


def cast(world):
    return [actor.machine.name for actor in world.actors]


def test_the_camera_moves_only_when_the_hero_leaves_the_dead_zone(tmp_path):
    world, _ = begin(tmp_path, SCREENS, HERO)
    hero = world.actors[1]
    for place, corner in [
        ((100, 80), (68, 64)),
        ((110, 75), (68, 64)),
        ((113, 75), (71, 64)),
        ((95, 87), (71, 66)),
        ((0, 0), (0, 0)),
        ((999, 999), (256, 128)),
    ]:
        hero["x"], hero["y"] = place
        world.step()
        assert sprites(world)[0].camera[:2] == corner


def test_a_level_stands_still_under_a_pushed_screen(tmp_path):
    world, _ = begin(tmp_path, SCREENS, HERO)
    hero = world.actors[1]
    run(world, 4, {"menu"})
    assert (hero["ticks"], cast(world)) == (1, ["main", "hero", "cursor"])
    world.step()
    run(world, 3, {"menu"})
    assert (hero["ticks"], cast(world)) == (3, ["main", "hero"])


def test_a_level_goes_with_all_that_its_actors_spawned(tmp_path):
    world, _ = begin(tmp_path, SCREENS, HERO)
    run(world, 2, {"fire"})
    assert cast(world) == ["main", "hero", "shot"]
    world.step({"retry"})
    assert (cast(world), world.actors[1]["ticks"]) == (["main", "hero"], 0)
    run(world, 2, {"menu", "leave"})
    assert cast(world) == ["main"]


def test_removing_a_screen_removes_what_it_started(tmp_path):
    world, main = begin(tmp_path, SCREENS, HERO)
    main.remove()
    assert world.actors == []


def test_drawing_goes_from_the_outside_in_and_changes_nothing(tmp_path):
    def name(item):
        if isinstance(item, LevelLayers):
            return "front" if item.front else "back"
        return item.shape[0] if isinstance(item, Paint) else "sprite"

    world, _ = begin(tmp_path, SCREENS, HERO)
    run(world, 2)
    run(world, 4, {"menu"})
    before = world.checksum()
    order = ["machine", "back", "sprite", "hero", "front", "playing 2", "cursor", "paused"]
    assert [name(item) for item in compose(world.sim)] == order
    assert world.checksum() == before
