import random

import pytest

import cavort
from tests.kits.rooms.worlds import HALL, HERO, Play, room, screen, thing

GAME = screen() + HERO
START = thing("Hero", 120, 80)


def test_a_traveller_crosses_with_its_middle_and_stays_itself(tmp_path):
    machines = GAME + "machine rat uses platformer:\n    state idle:\n        tick: vx = 0\n"
    a, b = room("A", 0, 0, HALL, START, thing("Rat", 20, 80)), room("B", 160, 0, HALL, START)
    play = Play(tmp_path, machines, a, b)
    hero = play.hero
    hero["life"], hero["friend"] = 2, play.all("rat")[0]
    assert (play.run(19, "right").entered, play.at) == (["A"], (158, 80))
    assert (play.run(1, "right").entered, play.at) == (["A", "B"], (0, 80))
    assert play.world.actors == [play.main, hero]
    assert (hero["life"], hero["friend"], hero["vx"], hero["floor"]) == (2, None, 2, True)
    assert (play.run(1, "left").entered, play.at) == (["A", "B", "A"], (158, 80))
    assert [each.machine.name for each in play.world.actors] == ["main", "hero", "rat"]


def test_only_travellers_leave(tmp_path):
    rat = "machine rat uses platformer:\n    tick: vx = 3\n"
    a = room("A", 0, 0, HALL, thing("Hero", 20, 80), thing("Rat", 140, 80))
    play = Play(tmp_path, GAME + rat, a, room("B", 160, 0, HALL)).run(30)
    assert (play.all("rat")[0]["x"], play.entered) == (154, ["A"])


@pytest.mark.parametrize(
    "other",
    [{"x": 160, "y": 0, "depth": 1}, {"x": 161, "y": 0}, {"x": 160, "y": 96}, {"x": 160, "y": -26}],
    ids=["deeper", "apart", "corner", "too high"],
)
def test_an_edge_is_a_wall_but_for_the_shared_stretch(tmp_path, other):
    play = Play(tmp_path, GAME, room("A", 0, 0, HALL, START), room("B", rows=".......... " * 6, **other))
    assert (play.run(40, "right").at, play.entered, play.hero["wall"]) == ((154, 80), ["A"], True)


def test_a_wall_of_the_next_room_stops_a_traveller_before_it_arrives(tmp_path):
    play = Play(tmp_path, GAME, room("A", 0, 0, HALL, START), room("B", 160, 0, "#......... " * 6))
    assert (play.run(40, "right").at, play.entered) == ((154, 80), ["A"])


def test_rooms_may_differ_in_their_tiles_and_need_not_line_up(tmp_path):
    fine = "........ " * 9 + "######## " * 2
    play = Play(tmp_path, GAME, room("A", 0, 0, HALL, START), room("B", 160, 8, fine, tile=8))
    for _ in range(40):
        assert play.run(1, "right").hero["floor"]
    assert (play.at, play.entered) == ((40, 72), ["A", "B"])


def test_a_floor_that_is_the_top_of_the_room_below_holds(tmp_path):
    play = Play(tmp_path, GAME, room("A", 0, 0, ".......... " * 6, START), room("B", 0, 96, "----------"))
    assert (play.run(60).at, play.entered, play.hero["thin_floor"]) == ((120, 96), ["A"], True)


def test_a_ladder_goes_on_through_the_seam_both_ways(tmp_path):
    shaft = ".......H.. "
    below, above = room("A", 0, 0, shaft * 5 + "#" * 10, START), room("B", 0, -96, "." * 10 + " " + shaft * 5)
    play = Play(tmp_path, GAME, below, above)
    assert (play.run(200, "up").at, play.entered) == ((120, 16), ["A", "B"])
    assert (play.run(200, "down").at, play.entered) == ((120, 80), ["A", "B", "A"])


@pytest.mark.parametrize(("floor", "end"), [(".", ["A", "B", "A"]), ("-", ["A", "B"]), ("#", ["A"])])
def test_a_jump_into_the_room_above_lands_or_falls_back_once(tmp_path, floor, end):
    low, above = room("A", 0, 0, "." * 10 + " " + "#" * 10, thing("Hero", 40, 16)), ".......... " * 5
    play = Play(tmp_path, GAME, low, room("B", 0, -96, above + floor * 10)).run(1, "jump").run(90)
    assert (play.entered, play.hero["floor"]) == (end, True)


def test_a_pit_with_no_room_below_is_a_pit(tmp_path):
    a = room("A", 0, 0, ".......... " * 6, START)
    play = Play(tmp_path, GAME, a, room("B", 160, 0, HALL), room("C", 0, 200, HALL)).run(100)
    assert play.entered == ["A"] and play.at[1] > 400


@pytest.mark.parametrize(("layout", "held"), [("LinearHorizontal", ["right"]), ("LinearVertical", [])])
def test_linear_layouts_follow_each_other(tmp_path, layout, held):
    first = HALL if held else ".......... " * 6
    rooms = room("A", -1, -1, first, START), room("B", -1, -1, first), room("C", -1, -1, HALL)
    assert Play(tmp_path, GAME, *rooms, layout=layout).run(200, *held).entered == ["A", "B", "C"]


def test_the_worlds_of_a_project_do_not_touch(tmp_path):
    worlds = [
        {"identifier": "Up", "levels": [room("A", 0, 0, HALL, START), room("B", -160, 0, HALL)]},
        {"identifier": "Down", "levels": [room("C", 160, 0, HALL)]},
    ]
    play = Play(tmp_path, screen('"world", travellers=hero') + HERO, worlds=worlds)
    assert play.run(50, "right").run(90, "left").entered == ["Up/A", "Up/B"]


MOVERS = {
    "topdown": "machine hero uses topdown:\n    tick: vx = 2 * (right - left); vy = 2 * (down - up)\n",
    "none": "machine hero:\n    var x = 0, y = 0\n    tick: x += 2 * (right - left); y += 2 * (down - up)\n",
    "rigid": "machine hero uses rigid:\n    const gravity_scale = 0, upright = true\n"
    "    tick: vx = 4 * (right - left); vy = 4 * (down - up)\n",
    "own": "machine hero uses crawler:\n    tick: vx = 2 * (right - left); vy = 2 * (down - up)\n",
}


class Crawler(cavort.KitActor):
    v_x: float = cavort.var(0)
    v_y: float = cavort.var(0)
    v_vx: float = cavort.var(0)
    v_vy: float = cavort.var(0)


def crawl(context, crawlers):
    for each in crawlers:
        x, y = each.v_x + each.v_vx, each.v_y + each.v_vy
        if not context.is_solid(each, (x - 4, y - 4, x + 4, y + 4)):
            each.v_x, each.v_y = x, y


def square_world(tmp_path, kit, blocked=".......... "):
    rooms = [
        room(name, x, y, (blocked if name == "B" else ".......... ") * 6, thing("Hero", 80, 56))
        for name, x, y in (("A", 0, 0), ("B", 160, 0), ("C", 160, 96), ("D", 0, 96))
    ]
    machines = screen() + MOVERS[kit] + "    input left, right, up, down\n"
    return Play(tmp_path, machines, *rooms, python=[cavort.Kit("crawler", actor=Crawler, move=crawl)])


@pytest.mark.parametrize("kit", MOVERS)
def test_every_kit_goes_round_four_rooms(tmp_path, kit):
    play = square_world(tmp_path, kit)
    hero = play.hero
    for way in ("right", "down", "left", "up"):
        play.until_room_changes(way).run(10, way)
    assert (play.entered, play.all("hero")) == (["A", "B", "C", "D", "A"], [hero])


@pytest.mark.parametrize("kit", ["topdown", "rigid", "own"])
def test_every_kit_meets_the_next_rooms_walls_and_the_worlds_end(tmp_path, kit):
    play = square_world(tmp_path, kit, "#......... ")
    assert 150 < play.run(60, "right").at[0] < 157
    assert 3 < play.run(100, "left").at[0] < 7 and play.entered == ["A"]


def test_a_top_down_room_has_a_top_and_a_bottom(tmp_path):
    play = square_world(tmp_path, "topdown")
    assert (play.run(60, "up").at[1], play.run(200, "down").at[1], play.entered) == (8, 96, ["A", "D"])


def test_a_rigid_traveller_slides_over_the_seam_with_its_speed_and_others_stay(tmp_path):
    body = " uses rigid:\n    const friction = 0, upright = true, group = 1\n    enter: vx = 3\n"
    a = room("A", 0, 0, HALL, thing("Hero", 20, 80), thing("Crate", 140, 80))
    play = Play(tmp_path, screen() + f"machine hero{body}machine crate{body}", a, room("B", 160, 0, HALL))
    assert play.run(40).all("crate")[0]["x"] == pytest.approx(154, abs=1)
    before = play.world.snapshot()
    checksum = play.until_room_changes().run(20).world.checksum()
    assert (play.hero["vx"], *play.at) == pytest.approx((3, 33, 72), abs=1) and play.hero["floor"]
    play.world.restore(before)
    assert play.until_room_changes().run(20).world.checksum() == checksum


def test_presses_events_and_shots_of_the_crossing_tick(tmp_path):
    machines = screen() + (
        "machine hero uses platformer:\n    input attack\n    event ping\n    var pings = 0, swings = 0\n"
        "    on ping: pings += 1\n    tick:\n        vx = 2\n        if x == 158: send(ping); spawn(shot)\n"
        "        if x == 4 and pressed(attack, within=8): swings += 1\n"
        "machine shot:\n    var x = 0\n"
    )
    play = Play(tmp_path, machines, room("A", 0, 0, HALL, START), room("B", 160, 0, HALL))
    play.run(17).run(1, "attack").run(8)
    assert (play.entered, play.hero["pings"], play.hero["swings"], play.all("shot")) == (["A", "B"], 1, 1, [])


@pytest.mark.parametrize("seed", (1, 2))
def test_a_world_cut_into_rooms_is_played_as_the_whole_level_is(tmp_path, seed):
    dice = random.Random(seed)
    inside = ["#" + "".join(dice.choice("..........#--HH") for _ in range(10)) + "#" for _ in range(10)]
    rows = ["#" * 12, "#" + "." * 10 + "#", *inside[1:], "#" * 12]
    pieces = [
        room(f"R{x}{y}" if x or y else "A", x * 16, y * 16, " ".join(e[x : x + 3] for e in rows[y : y + 3]))
        for x in range(0, 12, 3)
        for y in range(0, 12, 3)
    ]
    more = "        tick: game.box = [room_box(room).x, room_box(room).y]\n"
    machines = screen('"world/A", travellers=hero, x=24, y=32', more) + HERO
    machines = machines.replace("game:\n", "game:\n    var box = [0, 0]\n")
    cut = Play(tmp_path / "cut", machines, *pieces)
    whole = Play(tmp_path / "whole", machines, room("A", 0, 0, " ".join(rows)))
    places = {each["identifier"]: (each["worldX"], each["worldY"]) for each in pieces}
    for _ in range(60):
        held = [each for each in ("right", "left", "jump", "up", "down") if dice.random() < 0.4]
        for _ in range(dice.randrange(1, 25)):
            (x, y), (left, top) = cut.run(1, *held).at, places[cut.entered[-1]]
            assert (x + left, y + top) == pytest.approx(whole.run(1, *held).at)
    assert len(cut.entered) > 2 and cut.run(1).world["box"] in map(list, places.values())


@pytest.mark.parametrize(("bottom", "reached"), [(80, 16), (32, 80)])
def test_a_ladder_that_hangs_from_a_floor_leads_through_it(tmp_path, bottom, reached):
    hanging = thing("Ladder", 120, bottom) | {"width": 16, "height": bottom - 16}
    rows = ".......... ########## .......... .......... .......... ##########"
    play = Play(tmp_path, GAME, room("A", 0, 0, rows, START, hanging))
    assert play.run(1, "jump").run(120, "up").at[1] == reached
    assert play.run(90, "down").at[1] == 80
