"""Platforms, blocks, touches and sleep."""

import pytest

from tests.kits.platformer.arena import BLOCK, PLATFORM, arena, follow

ROOM = ("#" + "." * 18 + "# ") * 11 + "#" * 20  # the floor is at 176, and the walls at 16 and 304
RIDER = {"x": 100, "y": 92}


def platform(**values):
    return {**PLATFORM, "x": 100, "y": 100, **values}


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("speed", [(1.3, 0), (0, -0.1), (0, -7), (0, 0.1), (0, 7), (-2.2, -3.1), (0.7, 5.3)])
@pytest.mark.parametrize("rider_first", [False, True])
def test_a_rider_keeps_its_place(speed, one_way, rider_first):
    cast = [RIDER, platform(one_way=one_way)][:: 1 if rider_first else -1]
    world, *actors = arena(ROOM, *cast)
    rider, carrier = actors[:: 1 if rider_first else -1]
    world.step()
    carrier["vx"], carrier["vy"] = speed
    for _ in range(10):
        world.step()
        assert (rider["x"], rider["y"]) == pytest.approx((carrier["x"], carrier["y"] - 8))
        assert rider["floor"] and rider["floor_actor"] is carrier


@pytest.mark.parametrize("speed", [(1, 0), (1, -2), (-1, 2)])
@pytest.mark.parametrize("offset", [-3, 0, 3])
def test_straddling_two_platforms_carries_once(speed, offset):
    world, rider, *both = arena(ROOM, {"x": 116 + offset, "y": 92}, platform(), platform(x=132))
    world.step()
    for each in both:
        each["vx"], each["vy"] = speed
    expected = [(116 + offset + speed[0] * n, 92 + speed[1] * n, True) for n in range(1, 21)]
    assert follow(world, rider, 20, "x", "y", "floor") == expected


@pytest.mark.parametrize("one_way", [False, True])
def test_a_fast_faller_lands_on_a_fast_rising_platform(one_way):
    world, body, lift = arena(
        ROOM, {"x": 100, "y": 70, "vy": 20}, platform(y=140, vy=-20, height=2, one_way=one_way)
    )
    follow(world, body, 3)
    assert (body["y"], body["floor"]) == (lift["y"] - 2, True)


def test_a_stack_rides_together():
    world, rider, top, bottom, lift = arena(
        ROOM, {"x": 100, "y": 60}, {**BLOCK, "x": 100, "y": 76}, {**BLOCK, **RIDER}, platform()
    )
    world.step()
    for lift["vx"], lift["vy"] in [(1, -1), (-2, 3)]:
        follow(world, rider, 10)
        assert [(each["x"] - lift["x"], each["y"] - lift["y"]) for each in (bottom, top, rider)] == [
            (0, -8),
            (0, -24),
            (0, -40),
        ]


def test_a_platform_pushes_and_then_crushes():
    world, body, pusher = arena(ROOM, {"x": 280, "y": 176}, platform(x=250, y=176, vx=2))
    path = follow(world, body, 20, "x", "crushes")
    assert path[5] == (284, 0) and path[12] == (298, 0) and path[-1] == (298, 6)
    assert pusher["x"] == 276
    body.remove()
    assert follow(world, pusher, 1, "x") == [278]


def test_a_crush_is_passed_on_through_a_block():
    world, body, _, _ = arena(
        ROOM, {"x": 100, "y": 176}, {**BLOCK, "x": 100, "y": 160}, platform(y=130, vy=3)
    )
    follow(world, body, 10)
    assert body["crushes"] and body["y"] == 176


def test_a_one_way_lift_leaves_its_rider_under_a_ceiling():
    world, rider, lift = arena(
        "#### .... .... .... ####", {"x": 30, "y": 50}, platform(x=30, y=58, vy=-2, one_way=True)
    )
    follow(world, rider, 40)
    assert (rider["y"], rider["crushes"], lift["y"]) == (64, 0, -22)


def test_pushing_a_block_along_and_off_a_ledge():
    plan = "........ ........ #####... ########"
    world, hero, block = arena(
        plan, {"x": 20, "y": 32, "walk": 1.5, "push_speed": 0.5}, {**BLOCK, "x": 40, "y": 32}
    )
    path = follow(world, block, 24, "x")
    assert path[3] == 40 and path[-1] == 50
    assert hero["wall"] and hero["wall_actor"] is block
    assert follow(world, block, 120, "y")[-1] == 48


@pytest.mark.parametrize("values", [{"push_speed": 0}, {"push_speed": 1, "pushable": False}])
def test_not_everyone_pushes_everything(values):
    world, _, block = arena(
        ROOM, {"x": 30, "y": 176, "walk": 2, **values}, {**BLOCK, "x": 60, "y": 176, **values}
    )
    assert follow(world, block, 30, "x")[-1] == 60


def test_a_block_is_pushed_up_a_slope():
    world, _, block = arena(
        ".......... .......... .......... ...ab##### ##########",
        {"x": 8, "y": 64, "walk": 1, "push_speed": 1},
        {**BLOCK, "x": 24, "y": 64},
    )
    assert follow(world, block, 90, "x", "y")[-1] == pytest.approx((112, 48))


def test_carrying_and_throwing():
    world, hero, block = arena(
        ROOM, {"x": 100, "y": 176, "walk": 2}, {**BLOCK, "x": 120, "y": 176, "attach_y": -16}
    )
    block["attached_to"] = hero
    assert follow(world, block, 3, "x", "y") == [(102, 160), (104, 160), (106, 160)]
    hero["walk"] = hero["vx"] = 0
    block["attached_to"], block["vx"], block["vy"] = None, 3, -2
    assert follow(world, block, 25, "x", "y", "floor")[-1] == (181, 176, True)


def test_a_solid_that_appears_around_a_body_puts_it_out():
    world, body, gate = arena(ROOM, {"x": 103, "y": 176}, platform(y=176, width=16, height=64, solid=False))
    world.step()
    gate["solid"] = True
    assert follow(world, body, 1, "x") == [114]


def test_touches_tell_the_side():
    world, hero, enemy = arena(ROOM, {"x": 100, "y": 100}, {"x": 104, "y": 176})
    while not hero["touched"]:
        world.step()
    assert (hero["touched"], enemy["touched"]) == ("body 3 bottom", "body 2 top")
    assert follow(world, hero, 20, "touched")[-1] == "body 3 side"


@pytest.mark.parametrize("crowd", [0, 20])
def test_touches_are_filtered_by_tag_or_machine(crowd):
    here = {"x": 100, "y": 176}
    others = [
        {"x": 30 + 13 * n, "y": 60, "floats": True, "tags": "coin", "touches": "coin"} for n in range(crowd)
    ]
    cast = [
        {**here, "touches": "coin"},
        {**here, "tags": "shiny, coin", "touches": "patrol"},
        {**here, "machine": "patrol", "touches": "none"},
    ]
    world, *actors = arena(ROOM, *cast, *others)
    follow(world, actors[0], 2)
    assert [each["touched"] for each in actors] == ["body 3 side", "patrol 4 side", "", *[""] * crowd]


def test_far_actors_sleep_wake_and_rewind():
    plan = ("." * 100 + " ") * 2 + "#" * 100
    world, hero, walker = arena(
        plan, {"x": 20, "y": 32, "walk": 5}, {"x": 1000, "y": 32, "walk": 1, "sleeps": True}
    )
    hero.send("follow")
    follow(world, hero, 100)
    assert walker["x"] < 1003
    saved = world.snapshot()
    first = follow(world, walker, 216, "x"), world.checksum()
    assert 1050 < first[0][-20] == first[0][-1]
    world.restore(saved)
    assert (follow(world, walker, 216, "x"), world.checksum()) == first


def test_a_sleeping_block_still_holds_what_is_awake():
    plan = ("." * 100 + " ") * 3 + "#" * 100
    world, body, _ = arena(plan, {"x": 1000, "y": 0}, {**BLOCK, "x": 1000, "y": 48, "sleeps": True})
    assert follow(world, body, 60, "y")[-1] == 32
