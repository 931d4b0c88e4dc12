"""Machines from before `platformer` and `rigid` had hitboxes keep their meaning."""

import pytest

import cavort
from tests.kits.hitboxes.ring import library, ring, run
from tests.support import make_game, write

SWORD = """
    var sprite = "sword", side = "left", invulnerable = 3, team = 1, damage = "much"
    event show(name = "")
    on show(name): play(name, restart=true)
"""


def swing(machines, *names, animations=("cut",)):
    world, hero, *others = ring(
        *({"machine": n, "x": 120 if at else 100} for at, n in enumerate(names)), machines=machines
    )
    for each in animations:
        hero.send("show", each)
        run(world, 3)
    return hero, *others


@pytest.mark.parametrize("values", ["", "(by = none)", "(power = 1, blast = false)"])
def test_a_machine_s_own_struck_is_not_the_kit_s(values):
    machines = f"""
machine hero uses platformer:{SWORD}
    event hit_landed(word = "")
    on hit_landed: side = "right"
machine old uses platformer:
    var blows = 0
    event struck{values}
    on struck: blows += 1
machine new uses platformer:
    var blows = 0
    on struck(by): blows += 1
"""
    hero, old, new = swing(machines, "hero", "old", "new")
    assert (hero["side"], old["blows"], new["blows"]) == ("left", 0, 1)


def test_its_own_struck_still_comes_from_a_sender_that_has_gone():
    machines = """
machine shot uses platformer:
    enter: send(struck(self, 4), to=old); remove()
machine old uses platformer:
    var harm = 0
    event struck(by = none, power = 1)
    on struck(by, power): harm += power
"""
    world, old = ring({"machine": "old"}, {"machine": "shot"}, machines=machines)
    run(world, 2)
    assert old["harm"] == 4


def test_topdown_s_struck_may_be_declared_again_with_more_values():
    machines = f"""
machine hero uses topdown:{SWORD}
machine slime uses topdown:
    var harm = 0
    event struck(by = none, damage = 7)
    on struck(by, damage) if by is hero: harm += damage
"""
    assert swing(machines, "hero", "slime")[1]["harm"] == 7


@pytest.mark.parametrize(("kits", "blows"), [("topdown", 1), ("platformer", 0), ("rigid", 0)])
def test_topdown_alone_hits_topdown_and_once_until_a_frame_has_no_hitbox(kits, blows):
    machines = f"""
machine hero uses {kits}:{SWORD}
machine slime uses topdown:
    var blows = 0
    on struck: blows += 1
"""
    assert swing(machines, "hero", "slime", animations=("cut", "cut2", "cut"))[1]["blows"] == blows


def test_a_script_sends_the_game_s_own_struck(cli, tmp_path):
    machines = """
    machine main:
        enter: spawn(hero); spawn(old)
    machine hero uses platformer:
        tick: vx = 1
    machine old uses platformer:
        var harm = 0
        event struck(power = 1)
        on struck(power): harm += power
    """
    write(
        make_game(tmp_path / "game", machines) / "tests/a.inputs",
        "2 send struck(4)\n4 expect old: harm == 4\n",
    )
    assert "1 passed" in cli("test game").output


def test_machines_that_were_loaded_apart_hit_each_other():
    world = cavort.World()
    hero = world.spawn(library(f"machine hero uses topdown:{SWORD}").machines["hero"])
    slime = library("machine slime uses topdown:\n    var blows = 0\n    on struck: blows += 1\n")
    victim = world.spawn(slime.machines["slime"], x=20)
    hero.send("show", "cut")
    run(world, 3)
    assert victim["blows"] == 1
