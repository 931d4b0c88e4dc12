"""The seven-state enemy, as an author would extend it."""

import pytest

from tests.kits.steering.yard import CREATURE, yard
from tests.support import run

CAST = (
    CREATURE
    + """
machine player:
    event hit(damage = 1, by = none)
    var x = 0, y = 0, life = 20
    on hit(damage): life -= damage
machine food:
    event eaten
    var x = 0, y = 0
    on eaten: remove()
machine goblin extends creature uses platformer:
    const speed = 1, reach = 12
"""
)


def story(world, actor, ticks):
    seen = []
    for _ in range(ticks):
        world.step()
        if actor.alive and actor.state not in seen[-1:]:
            seen.append(actor.state)
    return seen


def test_it_rests_searches_and_eats_when_hungry():
    world, creature, food = yard(CAST, ("creature", 0, 0, {"hunger": 1400}), ("food", 0, 80))
    assert story(world, creature, 520)[:5] == ["idle", "searching", "idle", "hungry", "idle"]
    assert not food.alive and creature["meal"] is None and creature["hunger"] < 200


def test_it_attacks_what_it_sees_and_an_ally_comes_to_help():
    cast = ("creature", 0, 0), ("creature", -90, 0), ("creature", -400, 0), ("player", 30, 0)
    world, first, second, far, player = yard(CAST, *cast)
    assert story(world, second, 400) == ["idle", "supporting", "attacking"]
    assert first["target"] is second["target"] is player and far["target"] is None
    assert player["life"] == 15  # 105 ticks to come within reach, then a blow every 60
    player.remove()
    assert first["target"] is None and story(world, first, 1) == ["searching"]


@pytest.mark.parametrize("more", [[("player", -30, 0)], [("player", 50, 0), ("crate", 25, 0)]])
def test_it_does_not_see_behind_itself_or_through_a_crate(more):
    world, creature, *_ = yard(CAST, ("creature", 0, 0), *more)
    assert story(world, creature, 60) == ["idle"]


def test_it_gives_up_on_a_target_that_it_has_lost():
    world, creature, player = yard(CAST, ("creature", 0, 0), ("player", 30, 0))
    run(world, 10)
    player["x"] = 5000
    assert story(world, creature, 235) == ["attacking"] and story(world, creature, 10)[-1] == "searching"


def test_hurt_it_runs_away_and_heals_by_eating_and_killed_it_goes():
    world, creature, player, _ = yard(CAST, ("creature", 0, 0), ("player", -20, 0), ("food", 120, 0))
    creature.send("hit", 4, player)
    assert story(world, creature, 540)[:4] == ["running_away", "idle", "hungry", "idle"]
    assert creature["life"] == 6
    creature.send("hit", 6, player)
    assert story(world, creature, 62) == ["dying"] and not creature.alive


def test_the_same_enemy_in_a_platformer():
    world, goblin, player = yard(CAST, ("goblin", 20, 32), ("player", 70, 32), plan="...... ...... ######")
    run(world, 60)
    assert (goblin.state, goblin["x"], goblin["y"], player["life"]) == ("attacking", 58, 32, 19)
