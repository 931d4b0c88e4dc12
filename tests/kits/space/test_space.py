"""Bodies among cubes."""

import math
from random import Random

import pytest

import cavort
from cavort.kits.space.draw_commands import Eye, Scene3D
from cavort.runtime.draw_list import compose
from tests.kits.steering.yard import at, yard
from tests.support import run

THINGS = """
machine ball uses space: pass
machine cube uses space:
    const solid = true
    var shape = "cube", size = 20
machine wisp uses space:
    const ghost = true
"""


def test_a_body_falls_onto_a_cube_and_off_it():
    world, ball, _ = yard(THINGS, ("ball", 0, 0, {"elevation": 30}), ("cube", 0, 0))
    run(world, 60)
    assert (ball["elevation"], ball["vz"], ball["floor"]) == (20, 0, True)
    ball["vx"] = 1
    run(world, 80)
    assert (ball["x"], ball["elevation"], ball["floor"]) == (80, 0, True)


def test_it_slides_along_a_side_and_stops_under_a_ceiling():
    world, ball, _ = yard(THINGS, ("ball", -14, -9, {"vx": 1, "vy": 1}), ("cube", 0, 0))
    run(world, 10)
    assert at(ball) == pytest.approx((-13, 1)) and ball["wall"]
    world, ball, _ = yard(THINGS, ("ball", 0, 0, {"vz": 9}), ("cube", 0, 0, {"elevation": 10}))
    world.step()
    assert (ball["elevation"], ball["vz"]) == (4, 0)


@pytest.mark.parametrize(("kind", "x"), [("ball", 14), ("wisp", 30)])
def test_a_body_stops_at_another_without_shoving_it(kind, x):
    world, mover, other = yard(THINGS, (kind, 0, 0, {"vx": 1}), ("ball", 20, 0))
    run(world, 30)
    assert (mover["x"], other["x"]) == pytest.approx((x, 20))


@pytest.mark.parametrize("seed", range(8))
def test_nothing_gets_into_a_cube(seed):
    dice = Random(seed)
    cubes = [
        ("cube", dice.uniform(-40, 40), dice.uniform(-40, 40), {"size": dice.uniform(4, 24)})
        for _ in range(9)
    ]
    world, ball, *cubes = yard(THINGS, ("ball", 0, 0, {"elevation": 30}), *cubes)
    for tick in range(600):
        if tick % 20 == 0:
            speed = dice.choice([0.3, 2, 12])
            ball["vx"], ball["vy"] = (
                speed * (dice.uniform(-1, 1) - min(max(each / 80, -1), 1)) for each in at(ball)
            )
        world.step()
        for cube in cubes:
            gap = math.hypot(*(max(abs(ball[axis] - cube[axis]) - cube["size"] / 2, 0) for axis in "xy"))
            assert gap > 3 - 1e-4 or ball["elevation"] >= cube["size"]


def test_the_room_is_seen_through_the_youngest_eyes():
    looking = {"eyes": 5, "pitch": 200, "heading": 30}
    cast = ("ball", 0, 0, {"eyes": 1, "color": "#102030", "opacity": 0.2}), ("ball", 50, 9, looking)
    world, *_ = yard(THINGS, *cast, ("ball", 0, 30, {"shape": "none"}))
    world.step()
    (vista,) = [each for each in compose(world.sim) if isinstance(each, Scene3D)]
    assert vista.eye == Eye(50, 9, 5, 30, 80)
    assert [(each.shape, each.color) for each in vista.solids] == [("sphere", (16, 32, 48, 51))]


@pytest.mark.parametrize("values", [{"vx": 1e6}, {"size": -1}, {"size": 1e7}])
def test_an_absurd_body_is_refused(values):
    world, _ = yard(THINGS, ("ball", 0, 0, values))
    with pytest.raises(cavort.Fault, match="`ball` is past a limit"):
        world.step()
