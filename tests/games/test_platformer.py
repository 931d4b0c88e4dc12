"""The platformer demo under random play, all over its levels."""

from random import Random

import pytest

import cavort
from cavort.kits.collision.body import box_of
from cavort.kits.collision.terrain import terrain_of
from cavort.project.templates import GAMES
from cavort.runtime.draw_list import compose

BUTTONS = ("left", "right", "up", "down", "jump", "attack", "special", "magic")


@pytest.fixture(scope="module")
def game():
    return cavort.load(GAMES / "platformer")


@pytest.mark.parametrize("hero", ["", "menu_right"], ids=["fuse", "volt"])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_random_play_meets_no_fault_and_ends_no_tick_in_the_ground(game, level, hero, ticks=1500, seed=0):
    world, dice, held = cavort.World(), Random(level + seed), set()
    screens = world.spawn(game)
    world["reached"] = level
    for key in ("", "confirm", "", "menu_down" * (level > 1), "", "confirm", "", "", hero, "confirm", "", ""):
        world.step(key.split())
    player, states = world["player"], set()
    terrain = terrain_of(player.scene.room.game_level.level)
    for tick in range(ticks):
        if tick % 120 == 0 and player.active("alive"):
            beside = dice.choice(
                [each for each in world.actors if each.machine.name in ("gem", "crate", "checkpoint")]
            )
            player["x"], player["y"], world["lives"] = beside["x"], beside["y"], 3
        held ^= {name for name in BUTTONS if dice.random() < (0.12 if name in held else 0.04)}
        world.step(held)
        compose(world.sim)
        states.update(player.state.split("+"))
        assert player["ghost"] or player.inactive or not terrain.blocks(box_of(player))
    assert len(states) > 6 and screens.active("playing")
