"""A kit that is written from `import cavort` alone."""

import pytest

import cavort
from cavort.language.build import build_program
from cavort.model.declarations import Vocabulary
from cavort.runtime.builtins import FUNCTIONS
from cavort.runtime.draw_commands import Paint, Sprite
from cavort.runtime.draw_list import compose
from cavort.runtime.library import Library
from tests.support import add_sheet, make_game, run


class Hopper(cavort.KitActor):
    v_x: float = cavort.var(0)
    v_y: float = cavort.var(0)
    v_power: float = cavort.const(3)
    v_grounded: bool = cavort.sense(True)
    v_dive: bool = cavort.input(False)
    draw_offset_y: float = 0.0
    rise: float = 0.0


class Tally(cavort.SceneState):
    landings = 0


def hop(hopper: Hopper, scale: float = 1) -> None:
    hopper.rise = hopper.v_power * scale


def landings(hopper: Hopper) -> float:
    return float(hopper.scene.state(Tally).landings)


def move(context, hoppers):
    for each in hoppers:
        each.draw_offset_y = 0.0 if each.v_dive else min(each.draw_offset_y - each.rise, 0.0)
        each.rise -= 1.0
        was_grounded, each.v_grounded = each.v_grounded, not each.draw_offset_y
        if each.v_grounded and not was_grounded:
            each.scene.state(Tally).landings += 1
            context.send(each, "landed", {"at": context.now})


def draw(hopper, camera):
    yield -1.0, cavort.Circle(hopper.v_x, hopper.v_y, 2.0, (0, 0, 0, 99))
    yield 0.0, hopper


KIT = cavort.Kit(
    "hopping",
    actor=Hopper,
    events=(cavort.event("landed", at=0),),
    actions=(hop,),
    triggers=(landings,),
    move=move,
    draw=draw,
    sorts_by_y=True,
)
FROG = """
machine frog uses hopping:
    var landed_at = 0, total = 0
    enter: hop(); play("idle")
    on landed(at): landed_at = at; total = landings
"""


@pytest.fixture
def frog(tmp_path):
    make_game(tmp_path, "machine main: pass")
    add_sheet(tmp_path, "frog")
    program = build_program(FROG, "frog.fsm", Vocabulary(FUNCTIONS, {KIT.name: KIT}))
    return Library(program, cavort.load(tmp_path).library.assets).machines["frog"]


def test_a_kit_moves_its_actors_and_tells_their_machines(frog):
    world = cavort.World()
    actor = world.spawn(frog)
    assert isinstance(actor, Hopper) and not hasattr(actor, "__dict__")
    run(world, 3)
    assert (actor["grounded"], actor["power"]) == (False, 3)
    run(world, 5)
    assert (actor["grounded"], actor["landed_at"], actor["total"]) == (True, 6, 1)


def test_a_kit_reads_the_inputs_that_it_declares(frog):
    world = cavort.World()
    actor = world.spawn(frog)
    run(world, 1)
    run(world, 1, {"dive"})
    assert actor["grounded"]


def test_snapshots_and_checksums_hold_private_state_and_scene_state(frog):
    world = cavort.World()
    actor = world.spawn(frog)
    run(world, 3)
    in_the_air = world.snapshot()
    run(world, 5)
    landed, checksum = world.snapshot(), world.checksum()
    world.restore(in_the_air)
    run(world, 5)
    assert (actor["total"], world.checksum()) == (1, checksum)
    actor.scene.state(Tally).landings += 1
    assert world.checksum() != checksum
    world.restore(landed)
    assert world.checksum() == checksum


def test_shadows_lie_behind_sprites_which_are_lifted_and_sorted_by_y(frog):
    world = cavort.World()
    world.spawn(frog, x=1, y=20)
    world.spawn(frog, x=2, y=10)
    run(world, 1)
    commands = compose(world.sim)
    assert [type(each) for each in commands] == [Paint, Paint, Sprite, Sprite]
    assert [(each.x, each.y) for each in commands[2:]] == [(2, 7), (1, 17)]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"speed": cavort.var(0)}, "starts with `v_`"),
        ({"v_speed": 0.0}, "starts with `v_`"),
        ({"victims": []}, "use a tuple"),
        ({"state": ""}, "every actor has"),
    ],
)
def test_a_wrong_declaration_is_refused(members, message):
    with pytest.raises(TypeError, match=message):
        cavort.Kit("wrong", actor=type("Wrong", (cavort.KitActor,), members))


def test_an_action_without_types_is_refused():
    def leap(hopper, height): ...

    with pytest.raises(TypeError, match="machines cannot call `leap`"):
        cavort.Kit("wrong", actions=(leap,))
