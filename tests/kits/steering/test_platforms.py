"""Walkers that find their way across platforms."""

import re
from itertools import pairwise
from random import Random

import pytest

import cavort
from cavort.kits.steering.platforms.graph import graph_of
from tests.devtools.hot_reload.support import actors, begin, edited, play
from tests.docs.test_manual import machines_on
from tests.kits.platformer.arena import line
from tests.kits.steering.platform_levels import HUNTER, chase, random_level, reached_by_inputs
from tests.kits.steering.yard import at, doing, yard
from tests.support import run

SHAFT = (
    "............ ............ ............ ####..###### ####..###### ####..###### ####..###### ############"
)
STOREYS = "............ ............ ..########## ............ ............ ############"
LADDER = "............ ............ #####H###### .....H...... .....H...... .....H...... ############"
WALKER = "platformer, steering"


def story(world, actor, ticks, *names):
    seen = []
    for _ in range(ticks):
        world.step()
        seen.append(tuple(actor[name] for name in names))
    return seen


def turns(world, actor, ticks):
    seen = story(world, actor, ticks, "facing")
    return sum(a != b for a, b in pairwise(seen))


def arrives(world, actor, goal, ticks):
    for _ in range(ticks):
        world.step()
        if at(actor) == pytest.approx(goal, abs=0.01):
            return True
    return False


def test_it_waits_at_a_shaft_that_it_could_not_get_out_of():
    world, doer, _ = yard(
        doing("hunt(mark, 1.2); answer = 1 if no_path else 0", WALKER),
        ("doer", 24, 48),
        ("mark", 150, 48),
        plan=SHAFT,
    )
    assert turns(world, doer, 200) == 0
    assert at(doer) == pytest.approx((58, 48), abs=0.1) and doer["answer"]


def test_it_jumps_the_shaft_if_it_may_and_drops_into_it_for_a_target_there():
    world, hunter, _ = chase(SHAFT, (24, 48), (150, 48), jumps=True)
    assert arrives(world, hunter, (150, 48), 130)
    world, hunter, _ = chase(SHAFT, (24, 48), (80, 112))
    assert arrives(world, hunter, (80, 112), 100)


def test_it_takes_the_way_round_and_turns_only_once():
    world, hunter, _ = chase(STOREYS, (150, 32), (150, 80))
    assert turns(world, hunter, 260) == 1 and at(hunter) == (150, 80)


def test_of_two_drops_it_takes_the_one_that_leads_on():
    plan = ".......... .......... ..######.. .......#.. .......#.. .......#.. ##########"
    world, hunter, _ = chase(plan, (115, 32), (100, 96))
    assert arrives(world, hunter, (100, 96), 220)


def test_it_drops_through_a_one_way_floor_and_jumps_back_up():
    world, hunter, mark = chase("...... ...... ...... ====== ...... ######", (40, 48), (40, 80), jumps=True)
    assert arrives(world, hunter, (40, 80), 80)
    mark["y"] = 48
    assert arrives(world, hunter, (40, 48), 100)


def test_it_climbs_only_if_it_may_and_says_so():
    world, hunter, mark = chase(LADDER, (20, 96), (150, 32), asks=True)
    run(world, 150)
    assert at(hunter) == (150, 96) and not hunter["able"]
    hunter["climbs"] = True
    seen = story(world, hunter, 170, "hanging", "x", "ladder", "able")
    assert at(hunter) == (150, 32) and all(each[3] for each in seen)
    assert 40 <= len(hanging := [each for each in seen if each[0]]) <= 45 and {e[1] for e in hanging} == {88}
    mark["x"], mark["y"] = 88, 64
    run(world, 150)
    assert at(hunter) == pytest.approx((88, 64)) and hunter["hanging"]
    hunter["hunts"] = False
    run(world, 30)
    assert at(hunter) == (88, 96) and not hunter["hanging"]


@pytest.mark.parametrize(
    ("roof", "jumps", "crosses"), [(".", True, True), ("#", True, False), (".", False, False)]
)
def test_it_keeps_out_of_spikes_and_a_ceiling_spoils_the_jump(roof, jumps, crosses):
    plan = f"........... {f'....{roof * 3}.... ' * 3}....^^^.... ###########"
    world, hunter, _ = chase(plan, (20, 80), (150, 80), jumps=jumps, speed=2, height=8)
    assert arrives(world, hunter, (150, 80), 150) == crosses and not hunter["hurt"]


def test_it_goes_over_slopes_and_up_a_one_way_ramp_that_it_starts_under():
    plan = "............ ............ ............ ............ ./##\\....... ############"
    ramp = [line((112, 80), (160, 32), (192, 32), kind="one_way")]
    for start in (8, 80), (180, 80):
        world, hunter, _ = chase(plan, start, (180, 32), objects=ramp)
        assert arrives(world, hunter, (180, 32), 200)


def test_it_slides_down_a_steep_slope_to_a_target_below():
    plan = "........ ........ ##...... ##...... ##...... ##...... ##...... ##...... ##...... ########"
    world, hunter, _ = chase(plan, (10, 32), (110, 144), objects=[line((32, 32), (100, 144))], speed=0.5)
    assert arrives(world, hunter, (110, 144), 300)


def test_a_closed_gate_sends_it_round_and_an_open_one_does_not():
    plan = "............ ............ ..########.. ............ ............ ############"
    for closed in True, False:
        world, hunter, _, gate = chase(plan, (90, 32), (130, 80), ("gate", 150, 80, {"solid": closed}))
        seen = story(world, hunter, 250, "x")
        assert at(hunter) == (130, 80) and (min(seen)[0] < 32) == closed
    world, hunter, _, gate = chase(
        "........ ........ ........ ########", (20, 48), (110, 48), ("gate", 64, 48), asks=True
    )
    run(world, 60)
    assert hunter["x"] == 50 and hunter["wall"] and hunter["stuck"] and not hunter["able"]
    gate.remove()
    assert arrives(world, hunter, (110, 48), 45) and hunter["able"]


def test_a_lift_that_never_rests_does_not_stop_it_planning():
    text = HUNTER + "machine lift extends gate:\n    tick: y += [0.5, -0.5, 0][age % 60 // 20]\n"
    cast = ("hunter", 150, 32), ("mark", 150, 80), ("lift", 184, 0, {"height": 4.0})
    world, hunter, *_ = yard(text, *cast, plan=STOREYS)
    assert arrives(world, hunter, (150, 80), 260)


@pytest.mark.parametrize("leap", ["jump()", "vy = -5"])
def test_one_that_jumps_by_its_own_rules_still_crosses_a_trench_and_a_wall(leap):
    plan = "............ ............ ............ .........#.. ###....##### ############"
    text = (
        doing("hunt(mark, 1.2)", WALKER)
        + f"    state going:\n        when floor and wall -> again going: {leap}\n"
    )
    world, doer, _ = yard(text, ("doer", 8, 64), ("mark", 180, 64), plan=plan)
    assert arrives(world, doer, (180, 64), 220)


def test_one_that_jumps_at_ledges_crosses_a_shaft_and_gets_down_a_storey():
    text = doing("hunt(mark, 1.5)", WALKER) + "    state going:\n        when ledge -> again going: jump()\n"
    for plan, start, goal in (SHAFT, (24, 48), (150, 48)), (STOREYS, (150, 32), (150, 80)):
        world, doer, _ = yard(text, ("doer", *start), ("mark", *goal), plan=plan)
        assert arrives(world, doer, goal, 300)


def test_on_a_level_floor_a_crowd_hunts_just_as_it_would_chase():
    plan, runs = f"{'.' * 90} {'.' * 90} {'#' * 90}", []
    for action in "hunt", "chase":
        cast = [("doer", 20 + 130 * n, 32) for n in range(10)]
        world, _, *doers = yard(doing(f"{action}(mark, 3.33)", WALKER), ("mark", 515, 32), *cast, plan=plan)
        runs.append([(world.step(), [round(each["x"], 6) for each in doers])[1] for _ in range(220)])
    assert runs[0] == runs[1]


def test_a_target_that_jumps_over_a_gap_does_not_turn_it():
    text = (
        HUNTER
        + """
machine mark2 extends mark uses platformer:
    tick:
        if floor: jump(30)
        vx = 1 if vy < 0 else -1
"""
    )
    plan = ".............. " * 3 + "..########.### " + ".............. " * 2 + "##############"
    world, hunter, _ = yard(
        text, ("hunter", 40, 48, {"asks": True, "speed": 0.8}), ("mark2", 155, 48), plan=plan
    )
    seen = story(world, hunter, 120, "facing", "y", "able")
    assert set(seen) == {(1, 48, True)}


def test_it_recovers_from_a_spoilt_jump_and_from_being_thrown():
    plan = "............ ............ ............ ............ ........#### ........#### ############"
    world, hunter, _ = chase(plan, (20, 96), (170, 64), jumps=True)
    while hunter["floor"]:
        world.step()
    hunter["vy"] = 0
    run(world, 30)
    hunter["x"], hunter["y"] = 30, 20
    assert arrives(world, hunter, (170, 64), 220)


def test_a_knockback_is_not_cancelled_and_does_not_carry_it_into_the_shaft():
    text = doing("hunt(mark, 1.2)", WALKER, "event blow") + "    on blow: knock_back(mark, 1.5, lift=4)\n"
    world, doer, _ = yard(text, ("doer", 50, 48), ("mark", 150, 48), plan=SHAFT)
    run(world, 40)
    doer.send("blow")
    seen = story(world, doer, 90, "x", "y")
    assert min(seen)[0] < 46 and seen[-1] == pytest.approx((58, 48), abs=0.1)


def test_states_for_animations_and_a_step_aside_do_not_spoil_a_jump():
    text = doing("advance(-0.3); hunt(mark, 1.5, jump=true); advance(-0.3)", WALKER)
    text += "    state running:\n        when not floor -> flying\n"
    text += "    state flying:\n        when floor -> running\n"
    world, doer, _ = yard(text, ("doer", 24, 48), ("mark", 150, 48), plan=SHAFT)
    assert max(story(world, doer, 220, "y"))[0] == 48 and doer["x"] > 140


def test_a_patrol_visits_the_right_floors_and_turns_at_a_ledge():
    text = doing("patrol([[40, 96], [40, 32]], 2, climb=true)", WALKER)
    world, doer = yard(text, ("doer", 40, 96), plan=LADDER)
    ends = [y for x, y in story(world, doer, 260, "x", "y") if x < 42.5]
    assert [y for last, y in pairwise([0, *ends]) if y != last] == [96, 32, 96, 32]
    world, doer = yard(doing("patrol([[10, 48], [150, 48]], 2)", WALKER), ("doer", 10, 48), plan=SHAFT)
    seen = story(world, doer, 200, "x", "y")
    assert {y for _, y in seen} == {48} and min(seen[100:])[0] < 12 and max(seen[100:])[0] > 57


def test_can_reach_also_answers_for_those_who_do_not_walk():
    plan = "####### #..#..# #..#..# #######"
    for x, answer in (36, True), (88, False):
        world, doer, _ = yard(
            doing("answer = 1 if can_reach(mark) else 0"), ("doer", 24, 24), ("mark", x, 36), plan=plan
        )
        world.step()
        assert doer["answer"] == answer


def test_the_manuals_rat_wakes_for_a_player_in_reach_and_gives_up_on_one_out_of_it():
    (rat,) = (each for each in machines_on("guides/enemies.md") if "machine rat" in each)
    text = re.sub(r'sprite = "rat", |play\(.*\)', lambda found: "pass" * (found[0][0] == "p"), rat)
    cast = ("rat", 20, 96), ("mark", 100, 32, {"tags": "player"})
    world, rat, player = yard(text, *cast, plan=LADDER)
    assert arrives(world, rat, (100, 32), 150) and rat.state == "chasing"
    player["x"], player["y"] = 100, 400
    run(world, 200)
    assert rat.state == "lurking"


def test_a_reload_in_mid_jump_or_of_the_level_does_not_lose_the_way(tmp_path):
    main = 'machine main uses screens:\n    enter: level("pit")\nmachine mark:\n    var x = 0, y = 0\n'
    level = """<map orientation="orthogonal" width="16" height="8" tilewidth="16" tileheight="16">
        <objectgroup><object id="1" class="solid" x="0" y="96" width="64" height="16"/>
        <object id="2" class="solid" x="96" y="96" width="160" height="16"/>
        <object id="3" class="doer" x="20" y="96"/><object id="4" class="mark" x="240" y="96"/>
        <object id="5" class="solid" x="900" y="64" width="16" height="32"/></objectgroup></map>"""
    session = begin(tmp_path, main + doing("hunt(mark, 1.5, jump=true)", WALKER), {"levels/pit.tmx": level})
    (doer,) = actors(play(session, 40), "doer")
    assert not doer["floor"]
    session = play(edited(session, "answer = 0", "answer = 1"), 30)
    session = play(edited(session, 'x="900"', 'x="180"', file="levels/pit.tmx"), 140)
    assert at(*actors(session, "doer")) == (240, 96)


@pytest.mark.parametrize("setting", [{"jump_height": 1e12}, {"apex_gravity": 0}, {"speed": 5000}])
def test_an_impossible_jump_or_speed_is_a_fault(setting):
    world, *_ = chase(SHAFT, (24, 48), (150, 48), jumps=True, **setting)
    with pytest.raises(cavort.Fault, match=r"jump|past the limit"):
        world.step()


@pytest.mark.parametrize(
    "setting",
    [{"speed": 1000}, {"speed": 1e-7}, {"speed": 0}, {"width": 0.01}, {"gravity": 1e-3}, {"gravity": 90}],
)
def test_odd_settings_never_put_it_in_the_shaft(setting):
    world, hunter, _ = chase(SHAFT, (24, 48), (150, 48), jumps=True, climbs=True, **setting)
    assert max(story(world, hunter, 80, "y"))[0] == pytest.approx(48)


def test_a_run_is_the_same_whatever_is_cached_and_after_a_rewind():
    plan, spots, settings = random_level(3, columns=30)
    settings = {key: float(each) if type(each) is int else each for key, each in settings.items()}
    settings |= {"jumps": True, "climbs": True}
    dice = Random(0)
    world, mark, *_ = yard(
        HUNTER, ("mark", *spots[0]), *(("hunter", *e, settings) for e in dice.sample(spots, 8)), plan=plan
    )
    goals, saved = dice.sample(spots, 3), {}

    def play(first, forget):
        sums = []
        for tick in range(first, 120):
            saved[tick] = world.snapshot()
            if forget and tick % 17 == 0:
                graph_of.cache_clear()
            mark["x"], mark["y"] = goals[tick // 40]
            world.step()
            sums.append(world.checksum())
        return sums

    graph_of.cache_clear()
    cold = play(0, False)
    for first, forget in (0, False), (9, True):
        world.restore(saved[first])
        assert play(first, forget) == cold[first:]


@pytest.mark.parametrize("seed", range(6))
def test_on_random_levels_it_finds_what_real_inputs_reach_and_arrives_whenever_it_has_a_plan(seed):
    plan, spots, settings = random_level(seed)
    dice = Random(seed)
    start = dice.choice(spots)
    world, hunter, mark = chase(plan, start, start, hunts=False, asks=True, **settings)

    def can_reach(point):
        mark["x"], mark["y"] = point
        world.step()
        return hunter["able"]

    reached = reached_by_inputs(plan, start, settings, 40, seed)
    assert len(reached) > 1 and [each for each in reached if not can_reach(each)] == []
    saved = world.snapshot()
    for goal in dice.sample(spots, 3):
        world.restore(saved)
        able = can_reach(goal)
        hunter["hunts"], hunter["asks"] = True, False
        assert arrives(world, hunter, goal, 900 if able else 250) == able and not hunter["hurt"]
        if not able:
            hunter["asks"] = True
            assert can_reach(start), "it has gone where it cannot come back from"
