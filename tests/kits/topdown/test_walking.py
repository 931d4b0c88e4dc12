"""Boxes that are seen from above, among walls and each other."""

import random
from itertools import combinations, pairwise
from math import dist, hypot

import pytest

from cavort.kits.collision.body import box_of, overlap
from cavort.kits.topdown.colliders import TopdownColliders
from cavort.runtime.draw_commands import Sprite
from cavort.runtime.draw_list import compose
from tests.kits.platformer.arena import follow, line
from tests.kits.topdown.room import room
from tests.support import run

OPEN = "........ " * 8
# A pillar from 48 to 64 along both axes.
PILLAR = "........ " * 3 + "...#.... " + "........ " * 4
BLOCK = {"solid": True, "width": 16, "height": 16}


@pytest.mark.parametrize(("dx", "dy", "speed"), [(1, 0, 2), (1, 1, 2), (-1, 1, 2), (0, 0.5, 1)])
def test_diagonals_are_no_faster_and_half_a_stick_is_half_as_fast(dx, dy, speed):
    world, body = room(OPEN, {"x": 64, "y": 64, "dx": dx, "dy": dy, "speed": 2})
    run(world, 10)
    assert dist((body["x"], body["y"]), (64, 64)) == pytest.approx(10 * speed)


def test_speed_is_gained_by_the_acceleration():
    world, body = room(OPEN, {"x": 64, "y": 64, "dx": 1, "acceleration": 0.4})
    assert follow(world, body, 4, "vx") == pytest.approx([0.4, 0.8, 1, 1])


@pytest.mark.parametrize(
    ("dx", "dy", "end"), [(1, 0, (122, 64)), (-1, 0, (6, 64)), (0, 1, (64, 128)), (0, -1, (64, 8))]
)
def test_all_four_edges_of_a_level_are_walls(dx, dy, end):
    world, body = room(OPEN, {"x": 64, "y": 64, "dx": dx, "dy": dy, "speed": 7.3})
    run(world, 20)
    assert (body["x"], body["y"], body["vx"], body["vy"], body["wall"]) == (*end, 0, 0, True)


def test_it_slides_along_a_wall():
    world, body = room(OPEN, {"x": 20, "y": 10, "dx": 1, "dy": -1})
    run(world, 20)
    assert (body["x"], body["y"]) == (pytest.approx(20 + 20 / 2**0.5), 8)


@pytest.mark.parametrize("clip", [0.3, 1, 4.5, 5, 6])
@pytest.mark.parametrize("way", ["right", "left", "down", "up"])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_clipped_corner_is_slipped_round_at_walking_speed(way, side, clip):
    dx, dy = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}[way]
    x = 56 - 30 * dx if dx else 56 + side * (14 - clip)
    y = 60 - 30 * dy if dy else 60 + side * (12 - clip)
    world, body = room(PILLAR, {"x": x, "y": y, "dx": dx, "dy": dy, "speed": 1.25})
    path = [(x, y), *follow(world, body, 45, "x", "y")]
    onward = (body["x"] - x) * dx + (body["y"] - y) * dy
    assert onward > 45 if clip <= 5 else onward < 20
    assert max(dist(a, b) for a, b in pairwise(path)) <= 1.25 + 1e-9
    assert body["wall"] == (clip > 5)


def test_it_finds_a_gap_of_just_its_size():
    plan = "........ ........ ###.#### ........"
    world, body = room(plan, {"x": 53.37, "y": 20, "dy": 1, "width": 16, "speed": 1.3})
    run(world, 40)
    assert (body["x"], body["y"]) == (pytest.approx(56), 64)


def test_it_does_not_drift_along_a_flat_wall():
    world, body = room("........ ######## ........", {"x": 53.37, "y": 44, "dy": -1})
    run(world, 30)
    assert (body["x"], body["y"]) == (53.37, 40)


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (0, 1), (1, 0.2)])
def test_it_slides_along_a_slanted_edge(dx, dy):
    edge = line((0, 0), (128, 128)) if dy == 1 else line((20, 0), (128, 108))
    start = {"x": 30, "y": 15} if dy == 1 else {"x": 16, "y": 20}
    world, body = room(OPEN, {**start, "dx": dx, "dy": dy}, lines=[edge])
    run(world, 40)
    before = body["x"], body["y"]
    run(world, 20)
    assert body["x"] - before[0] > 10 and body["y"] - before[1] > 10


def test_a_look_is_kept_on_a_diagonal_and_only_the_left_is_mirrored():
    world, body = room(OPEN, {"x": 64, "y": 64})
    seen = []
    for body["dx"], body["dy"] in [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 1), (0, 1)]:
        seen += follow(world, body, 1, "direction", "facing")
    assert seen == [("side", -1), ("side", -1), ("up", 1), ("up", 1), ("side", 1), ("down", 1)]


def test_a_solid_stops_it_and_both_feel_the_touch():
    world, body, door = room(OPEN, {"x": 20, "y": 60, "dx": 1}, {"x": 56, "y": 64, **BLOCK})
    run(world, 30)
    assert (body["x"], body["wall_actor"], body["rock_ahead"]) == (42, door, True)
    assert (body["toucher"], door["toucher"]) == (door, body)
    door["solid"] = False
    run(world, 40)
    assert (body["x"], body["wall"], body["rock_ahead"]) == (82, False, False)


@pytest.mark.parametrize("x", [46, 52.3, 56, 66])
@pytest.mark.parametrize(("y", "dy"), [(50.1, -1), (10.1, 1)])
def test_a_door_is_touched_by_one_who_also_meets_the_wall_beside_it(x, y, dy):
    plan = "........ ###.#### ........ ........"
    world, body, door = room(plan, {"x": x, "y": y, "dy": dy}, {"x": 56, "y": 32, **BLOCK})
    run(world, 20)
    assert (body["x"], body["wall_actor"], door["toucher"]) == (x, door, body)


def test_a_touch_is_felt_once_a_tick_and_only_if_asked_for():
    world, body, other, deaf = room(
        OPEN, {"x": 20, "y": 60, "tags": "prey"}, {"x": 24, "y": 60, "touches": "prey"}, {"x": 16, "y": 60}
    )
    deaf["touches"] = "nobody"
    run(world, 4)
    assert (body["touched"], other["touched"], deaf["touched"]) == (6, 3, 0)


def test_a_block_is_pushed_at_the_push_speed_until_it_meets_a_wall():
    pusher = {"x": 14, "y": 60, "dx": 1, "push_speed": 0.5}
    world, body, block = room(PILLAR, pusher, {"x": 28, "y": 64, "pushable": True, **BLOCK})
    assert follow(world, block, 3, "x") == [28.5, 29, 29.5]
    run(world, 40)
    assert (body["x"], block["x"], body["wall"]) == (26, 40, True)


def test_a_solid_that_moves_stops_at_others_but_not_at_ghosts():
    actors = {"x": 20, "y": 64, "dx": 1, **BLOCK}, {"x": 40, "y": 60, "ghost": True}, {"x": 70, "y": 60}
    world, block, *_ = room(OPEN, *actors)
    run(world, 60)
    assert block["x"] == 56


def test_one_in_a_hit_pause_still_blocks():
    world, body, door = room(OPEN, {"x": 40, "y": 60, "dx": 1}, {"x": 56, "y": 64, **BLOCK})
    door.send("pause")
    run(world, 5)
    assert body["x"] == 42


def test_one_that_is_put_in_a_wall_is_freed_as_it_moves_and_one_in_an_actor_walks_out():
    world, body, _ = room(PILLAR, {"x": 100, "y": 100, "dx": 1}, {"x": 100, "y": 104, **BLOCK})
    run(world, 16)
    assert body["x"] == 116
    body["x"], body["y"], body["dx"], body["vx"] = 56, 50, 0, 0
    run(world, 1)
    assert (body["x"], body["y"]) == (56, 50)
    body["dx"] = 1
    run(world, 1)
    assert (body["x"], body["y"]) == (57, 48)


@pytest.mark.parametrize(("pushable", "x"), [(False, 42), (True, 40)])
def test_a_door_may_overlap_a_wall_but_a_block_is_freed(pushable, x):
    world, thing = room(PILLAR, {"x": 42, "y": 64, "pushable": pushable, **BLOCK})
    run(world, 2)
    thing["solid"] = False
    run(world, 2)
    assert (thing["x"], thing["y"]) == (x, 64)


def test_a_ghost_that_takes_shape_in_a_wall_is_freed():
    world, body = room(PILLAR, {"x": 30, "y": 51, "dx": 1})
    run(world, 1)
    body["ghost"] = True
    run(world, 24)
    body["ghost"] = False
    run(world, 1)
    assert (body["x"], body["y"]) == (56, 48)


@pytest.mark.parametrize("y", [50, 60])
def test_a_hunter_that_starts_in_a_wall_gets_out(y):
    world, body, hunter = room(PILLAR, {"x": 56, "y": 110}, {"machine": "hunter", "x": 56, "y": y})
    run(world, 120)
    assert hypot(hunter["x"] - body["x"], hunter["y"] - body["y"]) < 1


def test_a_knock_back_goes_straight_away_and_does_not_turn_it():
    world, body, other = room(OPEN, {"x": 64, "y": 64}, {"x": 34, "y": 24})
    body.send("shove", other)
    assert follow(world, body, 1, "vx", "vy", "direction") == [
        (pytest.approx(1.2), pytest.approx(1.6), "down")
    ]
    body.send("shove")
    assert follow(world, body, 1, "vx", "vy") == [(0, -2)]


def test_hazards_are_sensed():
    world, body = room("........ ...^.... ........", {"x": 20, "y": 32, "dx": 1, "speed": 10})
    assert follow(world, body, 6, "hazard") == [False, False, True, True, False, False]


@pytest.mark.parametrize(("facing", "blows"), [(1, (1, 0, 0)), (-1, (0, 1, 0))])
def test_a_swing_strikes_once_on_the_side_that_it_faces(facing, blows):
    targets = {"x": 84, "y": 64}, {"x": 44, "y": 64}, {"x": 84, "y": 64, "sprite": "tall"}
    world, body, *others = room(OPEN, {"x": 64, "y": 64, "facing": facing}, *targets)
    for swings in (1, 2):
        body.send("swing")
        run(world, 3)
        body.send("pause")
        run(world, 20)
        assert tuple(each["blows"] for each in others) == tuple(swings * each for each in blows)
    assert body["blows"] == 0


def test_a_hurt_box_takes_the_place_of_its_own():
    world, body, tall = room(OPEN, {"x": 64, "y": 64}, {"x": 84, "y": 86, "sprite": "tall"})
    body.send("swing")
    run(world, 12)
    assert tall["blows"] == 1


def test_the_lower_is_drawn_in_front():
    world, *_ = room(OPEN, {"x": 1, "y": 90}, {"x": 2, "y": 30}, {"x": 3, "y": 60})
    run(world, 1)
    assert [each.y for each in compose(world.sim) if isinstance(each, Sprite)] == [30, 60, 90]


def test_steering_finds_its_way_round_walls():
    plan = "........ .######. ........ ........"
    world, body, hunter = room(plan, {"x": 64, "y": 56}, {"machine": "hunter", "x": 60, "y": 12})
    looks = set(follow(world, hunter, 200, "direction"))
    assert hypot(hunter["x"] - body["x"], hunter["y"] - body["y"]) < 1
    assert looks == {"side", "down"}


@pytest.mark.parametrize("seed", range(12))
def test_nothing_ends_a_tick_inside_anything_and_a_restore_repeats_it(seed):
    dice = random.Random(seed)
    plan = " ".join(
        "".join(dice.choice("....#/\\" if row % 2 else ".") for _ in range(8)) for row in range(8)
    )
    kinds = [{"push_speed": 0.7}, {"solid": True}, {"solid": True, "pushable": True}, {}]
    spots = dice.sample([(8 + 16 * column, 12 + 32 * row) for column in range(8) for row in range(4)], 8)
    world, *bodies = room(plan, *({"x": x, "y": y, **dice.choice(kinds)} for x, y in spots))
    floor = TopdownColliders(bodies[0].scene.room)
    for _ in range(20):
        for body in bodies:
            body["dx"], body["dy"] = dice.choice((-1, 0, 1)), dice.choice((-1, 0, 0.3, 1))
            body["speed"] = dice.choice((0.6, 1.5, 9, 40))
        saved = world.snapshot()
        for _ in range(8):
            world.step()
            assert not any(floor.blocks(body, box_of(body)) for body in bodies)
            pairs = (pair for pair in combinations(bodies, 2) if any(each["solid"] for each in pair))
            assert not any(overlap(*map(box_of, pair), slack=0.01) for pair in pairs)
        expected = world.checksum()
        world.restore(saved)
        run(world, 8)
        assert world.checksum() == expected
