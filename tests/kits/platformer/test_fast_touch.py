"""No speed carries a box through another unnoticed."""

import pytest

from tests.support import run, start

MACHINES = """
machine main uses screens:
    enter: spawn(target, x=100, y=50); spawn(bullet, x=0, y={y}, vx={speed})
machine target uses {kit}:
    const width = 4, height = 4{floats}
    var hits = 0
    on touch: hits += 1
machine bullet uses {kit}:
    const width = 2, height = 2{floats}
    var hits = 0
    on touch: hits += 1
"""


@pytest.mark.parametrize("kit", ["platformer", "topdown"])
@pytest.mark.parametrize("speed", [7, 13, 50, 97, 103, 400])
@pytest.mark.parametrize(("y", "hits"), [(49, 1), (46, 0), (52, 0)])
def test_a_fast_box_touches_what_it_passes_through_once(tmp_path, kit, speed, y, hits):
    floats = ", floats = true" if kit == "platformer" else ""
    world, _ = start(tmp_path, MACHINES.format(kit=kit, speed=speed, y=y, floats=floats))
    run(world, 30)
    assert [each["hits"] for each in world.actors[1:]] == [hits, hits]
