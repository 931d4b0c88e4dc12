"""The steering kit's words, alone and beside each kit that moves."""

import math
from dataclasses import replace
from random import Random

import pytest

import cavort
from tests.kits.platformer.arena import line
from tests.kits.steering.yard import at, doing, yard
from tests.support import run

MAZE = """
    ############
    #....#.....#
    #.##.#.###.#
    #.#..#...#.#
    #.#.####.#.#
    #.#......#.#
    ############
"""
SEEKER = """
machine seeker uses steering:
    const tags = "odd seeker"
    var found = none, many = 0, reach = 0, drift = 0
    tick: x += drift; found = nearest("odd", reach); many = count_near("odd", reach)
"""


@pytest.mark.parametrize("seed", range(6))
def test_the_index_agrees_with_looking_at_everyone(seed):
    dice = Random(seed)
    spread = dice.choice([0.5, 20, 4000])
    cast = [
        (
            "seeker",
            *(dice.randint(-9, 9) * spread for _ in "xy"),
            {"reach": dice.choice([0, 1, 4, 5, 30]) * spread, "drift": dice.randint(-2, 2) * spread},
        )
        for _ in range(60)
    ]
    world, *seekers = yard(SEEKER, *cast, ("mark", 0, 0, {"tags": "oddity"}))
    seekers.pop()
    for _ in range(3):
        before = {each: at(each) for each in seekers}
        world.step()
        for each in seekers:
            near = sorted((math.dist(at(each), spot), o.id) for o, spot in before.items() if o is not each)
            near = [number for distance, number in near if distance <= each["reach"]]
            assert (each["many"], each["found"] and each["found"].id) == (len(near), next(iter(near), None))


def test_a_change_from_python_and_a_removal_are_seen():
    world, seeker, one, other = yard(
        SEEKER, ("seeker", 0, 0, {"reach": 50}), *[("mark", x, 0, {"tags": "odd"}) for x in (10, 20)]
    )
    world.step()
    assert seeker["found"] is one
    one["x"] = 30
    world.step()
    assert seeker["found"] is other
    other.remove()
    assert seeker["found"] is None
    world.step()
    assert seeker["found"] is one


@pytest.mark.parametrize(
    ("spot", "field", "seen"),
    [((72, 24), 360, 1), ((104, 24), 360, 0), ((24, 88), 360, 1), ((24, 88), 170, 0), ((56, 56), 360, 0)],
)
def test_walls_and_the_field_limit_sight(spot, field, seen):
    text = doing(f"answer = 1 * can_see(mark, {field})")
    world, doer, _ = yard(text, ("doer", 24, 24), ("mark", *spot), plan=MAZE)
    world.step()
    assert doer["answer"] == seen


@pytest.mark.parametrize(
    ("plan", "start", "end", "seen"),
    [
        (".#. #.. ...", (8, 8), (24, 24), 0),
        ("... ./. ...", (8, 30), (40, 30), 0),
        ("... ./. ...", (8, 36), (36, 8), 1),
        ("... === ...", (8, 8), (8, 40), 1),
    ],
)
def test_sight_past_corners_slopes_and_thin_floors(plan, start, end, seen):
    world, doer, _ = yard(doing("answer = 1 * can_see(mark)"), ("doer", *start), ("mark", *end), plan=plan)
    world.step()
    assert doer["answer"] == seen


def test_a_solid_actor_hides_only_while_it_is_solid():
    cast = ("doer", 0, 0), ("crate", 50, 5), ("mark", 100, 0)
    world, doer, crate, _ = yard(doing("answer = 1 * can_see(mark)"), *cast)
    world.step()
    hidden, crate["solid"] = doer["answer"], False
    world.step()
    assert (hidden, doer["answer"]) == (0, 1)


@pytest.mark.parametrize(
    ("action", "spot", "heading"),
    [
        ("chase(mark, 1)", (3, 4), 53.13),
        ("chase(mark, 100)", (30, 40), 53.13),
        ("flee(mark, 1)", (-3, -4), 233.13),
        ("face(mark, 2)", (0, 0), 10),
        ("face(mark)", (0, 0), 53.13),
        ("turn(-18)", (0, 0), 270),
        ("advance(1, 2)", (5, 10), 0),
        ("go_to(0, -3, 1)", (0, -3), 270),
        ("chase(none, 1); flee(none, 1); hunt(none, 1); face(none)", (0, 0), 0),
    ],
)
def test_five_steps(action, spot, heading):
    world, doer, _ = yard(doing(action), ("doer", 0, 0), ("mark", 30, 40))
    run(world, 5)
    assert (*at(doer), doer["heading"]) == pytest.approx((*spot, heading), abs=0.01)


@pytest.mark.parametrize(
    ("kits", "more", "y"),
    [
        ("steering", "pass", 24),
        ("platformer, steering", "const floats = true, height = 12", 30),
        ("rigid, steering", "var width = 12, height = 12; const gravity_scale = 0, upright = true", 24),
    ],
)
def test_a_hunter_finds_its_way_through_a_maze(kits, more, y):
    text = doing("hunt(mark, 1)", kits, more.replace("; ", "\n    "))
    world, doer, _ = yard(text, ("doer", 24, y), ("mark", 168, 88), plan=MAZE)
    run(world, 480)  # the corridors' middles make 464 pixels
    assert math.dist(at(doer), (168, 64 + y)) < 1


def test_a_chaser_slides_along_a_wall_and_gets_stuck():
    world, doer, _ = yard(doing("chase(mark, 2)"), ("doer", 24, 24), ("mark", 120, 24), plan=MAZE)
    run(world, 60)
    assert at(doer) == pytest.approx((74, 24), abs=0.1) and doer["stuck"]


@pytest.mark.parametrize("seed", range(12))
def test_a_hunter_gets_round_crates_without_entering_one(seed):
    dice = Random(seed)
    crates = [
        ("crate", 50 * column, 50 * row, {"width": dice.uniform(5, 34), "height": dice.uniform(30, 60)})
        for column in range(1, 5)
        for row in range(-2, 3)
        if dice.random() < 0.7
    ]
    world, doer, _, *crates = yard(doing("hunt(mark, 2)"), ("doer", 0, 0), ("mark", 260, 0), *crates)
    for tick in range(450):
        if tick == 30:
            saved = world.snapshot()
        world.step()
        for each in crates:
            gaps = (
                abs(doer[axis] - each[axis]) - each[side] / 2
                for axis, side in (("x", "width"), ("y", "height"))
            )
            assert max(gaps) > 6 - 1e-4
    assert at(doer) == pytest.approx((260, 0))
    checksum = world.checksum()
    world.restore(saved)
    run(world, 420)
    assert world.checksum() == checksum


def test_a_goal_that_is_walled_in_is_approached():
    plan = "....... ...###. ...#.#. ...###. ......."
    world, doer, _ = yard(doing("hunt(mark, 2)"), ("doer", 8, 8), ("mark", 72, 40), plan=plan)
    run(world, 200)
    assert 29 < math.dist(at(doer), (72, 40)) < 33


def test_a_fugitive_swerves_along_a_wall():
    cast = ("doer", 0, 0), ("mark", -20, 0), ("crate", 30, 0, {"height": 200})
    world, doer, *_ = yard(doing("flee(mark, 1)"), *cast)
    run(world, 150)
    assert math.dist(at(doer), (-20, 0)) > 110


def test_wanderers_go_their_own_ways_and_stay_in_the_level():
    world, *doers = yard(doing("wander(2)"), *[("doer", 24, 24)] * 3, plan=" ".join(["." * 8] * 8))
    seen = set()
    for _ in range(900):
        world.step()
        assert all(6 - 1e-4 < each < 122 + 1e-4 for doer in doers for each in at(doer))
        seen.add((doers[0]["x"] // 32, doers[0]["y"] // 32))
    assert len({at(each) for each in doers}) == 3 and len(seen) >= 10


@pytest.mark.parametrize(
    ("route", "corners"),
    [
        ('"8,8 40,8; 40, 24"', [(8, 8), (40, 8), (40, 24), (8, 8), (40, 8)]),
        ("[[8, 8], [40, 8], [40, 24]]", [(8, 8), (40, 8), (40, 24), (8, 8), (40, 8)]),
        ('"beat"', [(8, 8), (40, 8), (40, 24), (40, 8), (8, 8)]),
    ],
)
def test_a_patrol_goes_round_or_there_and_back(route, corners):
    beat = replace(line((8, 8), (40, 8), (40, 24), kind=""), name="beat")
    world, doer = yard(doing(f"patrol({route}, 4)"), ("doer", 12, 8), plan=".... ....", objects=[beat])
    visited = []
    for _ in range(40):
        world.step()
        visited += [
            each for each in set(corners) if math.dist(each, at(doer)) <= 2 and [each] != visited[-1:]
        ]
    assert visited[:5] == corners


@pytest.mark.parametrize("route", ["3", "[8, 8]", '["8,8"]'])
def test_a_route_of_another_type_is_refused(route, tmp_path):
    path = tmp_path / "guard.fsm"
    path.write_text(f"machine guard uses steering:\n    tick: patrol({route}, 4)\n")
    with pytest.raises(cavort.LoadError, match="`route` must be a shape's name in the level, or points"):
        cavort.load(path)


def test_a_walker_only_walks_and_stops_when_it_is_not_steered():
    text = doing("pass", "platformer, steering") + "    state going:\n        tick: chase(mark, 1.5)\n"
    text += "        after 10 -> resting\n    state resting: pass\n"
    world, doer, _ = yard(text, ("doer", 60, 32), ("mark", 0, 0), plan="..... ..... #####")
    run(world, 30)
    assert (*at(doer), doer["facing"], doer["heading"]) == (45, 32, -1, 180)


def test_a_call_reaches_allies_in_range():
    text = """
    machine ally uses steering:
        var loud = false, caller = none, foe = none
        on called(by, target): caller = by; foe = target
        tick:
            if loud: call_allies("ally", 50, nearest("mark"))
    """
    cast = ("ally", 0, 0, {"loud": True}), ("ally", 50, 0), ("ally", 51, 0), ("mark", 9, 9)
    world, *allies, mark = yard(text, *cast)
    run(world, 2)
    assert [(each["caller"], each["foe"]) for each in allies] == [
        (None, None),
        (allies[0], mark),
        (None, None),
    ]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ('patrol("1,2 3", 1)', "`1,2 3` is no route"),
        ("patrol([[1, 2], [3]], 1)", "each point is"),
        ("patrol([[1, 2]][:0], 1)", "at least one point"),
        ("advance(5000)", "past the limit of 1,000"),
        ("go_to(1e12, 0, 1)", "within a billion"),
        ("turn(1e15 ** 20 * x ** 9)", "finite"),
        ('answer = distance_to(nearest("x") if x < 0 else friend)', "`idea` is nowhere"),
    ],
)
def test_a_mistake_is_a_fault_with_its_line(action, message):
    text = doing(action, more="var friend = none\n    enter: friend = spawn(idea)") + "machine idea: pass"
    world, _ = yard(text, ("doer", 50, 0))
    with pytest.raises(cavort.Fault, match=message) as caught:
        run(world, 2)
    assert caught.value.line == 14
