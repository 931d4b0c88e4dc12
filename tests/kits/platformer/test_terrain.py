"""Tiles, slopes and lines, with the faults that other engines are known for."""

from itertools import pairwise

import pytest

import cavort
from tests.kits.platformer.arena import arena, follow, line, shape

FLAT = "." * 20 + " " + "." * 20 + " " + "#" * 20
HILLS = r"""
    ....................
    ....................
    ....../##\...ab#cd..
    ...../####\ab#####cd
    ####################
"""


@pytest.mark.parametrize("speed", [1, 17, 33, 250, 4000])
@pytest.mark.parametrize("way", [1, -1])
def test_no_speed_passes_a_wall(speed, way):
    world, body = arena(
        "..........#.......... " * 2, {"x": 168 - 100 * way, "y": 24, "width": 16, "floats": True}
    )
    body["walk"] = speed * way
    assert follow(world, body, 120, "x", "wall")[-1] == (168 - 16 * way, True)


@pytest.mark.parametrize("obstacle", [line((100, 0), (100, 48)), line((90, -200), (110, 200))])
def test_no_speed_passes_a_line(obstacle):
    world, body = arena(FLAT, {"x": 20, "y": 32, "walk": 300}, lines=[obstacle])
    assert 93 < max(follow(world, body, 5, "x")) <= 95


@pytest.mark.parametrize("floor", ["#", "="])
def test_no_speed_passes_a_floor(floor):
    world, body = arena(f". . . . {floor} . . .", {"x": 8, "y": 16, "vy": 900})
    assert follow(world, body, 1, "y", "vy", "floor") == [(64, 0, True)]


@pytest.mark.parametrize("speed", [0.1, 1 / 3, 1.7, -0.7])
def test_seams_between_tiles_do_not_snag(speed):
    world, body = arena(FLAT, {"x": 100.3, "y": 32, "width": 11.3, "height": 15.1, "walk": speed})
    assert follow(world, body, 100, "vx", "y", "floor", "wall") == [(speed, 32, True, False)] * 100


@pytest.mark.parametrize("lines", [[], [line((48, 0), (48, 160))], [line((0, 150), (30, 150))]])
def test_pressing_against_a_wall_never_creeps_up_or_slows_a_fall(lines):
    plan = "...# " * 9 + "####"
    world, body, free = arena(
        plan, {"x": 41.9, "y": 20.1, "width": 11.1, "walk": 1.3}, {"x": 8, "y": 20.1}, lines=lines
    )
    for _ in range(300):
        world.step()
        assert body["y"] == free["y"]
    assert (body["y"], body["wall"]) == (144, True)


@pytest.mark.parametrize("speed", [0.3, 1.5, 3.7, 9, 22])
@pytest.mark.parametrize("way", [1, -1])
def test_slopes_are_walked_at_full_speed_without_leaving_the_ground(speed, way):
    world, body = arena(HILLS, {"x": 20 if way > 0 else 250, "y": 64 if way > 0 else 32, "walk": speed * way})
    start, ticks = body["x"], int(230 / speed)
    path = follow(world, body, ticks, "x", "y", "floor", "wall")
    assert all(floor and not wall for _, _, floor, wall in path)
    assert path[-1][0] == pytest.approx(start + ticks * speed * way)
    assert min(y for _, y, _, _ in path) == pytest.approx(32)


def test_a_body_rests_on_a_slope_and_is_drawn_with_its_feet_on_it():
    world, body = arena(HILLS, {"x": 88, "y": 20})
    path = follow(world, body, 60, "x", "y")
    assert path[-1] == path[-20] == (88, 50)
    assert body.draw_offset_y == 6


def test_running_off_a_cliff_is_a_fall_and_not_a_snap():
    world, body = arena(r"...... ...... ##.... ##./\. ######", {"x": 30, "y": 32, "walk": 18})
    assert follow(world, body, 1, "y", "floor") == [(32.25, False)]


@pytest.mark.parametrize("kind", ["solid", "one_way"])
@pytest.mark.parametrize("way", [1, -1])
def test_a_polyline_is_walked_from_tiles_and_onto_them(kind, way):
    plan = "............ ............ ##........## ##........## ##........##"
    bridge = line((32, 32.3), (60, 50), (100.5, 55), (130, 41), (160, 33.2), kind=kind)
    world, body = arena(plan, {"x": 96 - 80 * way, "y": 32, "walk": 1.3 * way}, lines=[bridge])
    path = follow(world, body, 120, "floor", "y")
    assert all(floor for floor, _ in path)
    assert (body["x"], body["y"]) == (pytest.approx(96 + 76 * way), 32)
    assert max(y for _, y in path) > 53


def test_a_steep_line_is_slid_down_and_cannot_be_walked_up():
    steep = line((100, 32), (120, -40))
    world, faller, walker = arena(FLAT, {"x": 110, "y": -60}, {"x": 60, "y": 32, "walk": 2}, lines=[steep])
    path = follow(world, faller, 80, "y", "floor")
    assert not any(floor for y, floor in path if y < 32)
    assert (faller["x"], faller["y"]) == (pytest.approx(94, abs=1), 32)
    assert follow(world, walker, 20, "x", "y", "wall") == [(pytest.approx(94), 32, True)] * 20


def test_a_gentle_slope_that_turns_steep_stops_a_walker_without_jitter():
    world, body = arena(FLAT, {"x": 60, "y": 32, "walk": 1.7}, lines=[line((80, 32), (120, 12), (130, -30))])
    path = follow(world, body, 90, "x", "y", "floor")
    assert path[-10:] == [(pytest.approx(114, abs=0.01), pytest.approx(12, abs=0.01), True)] * 10


def test_a_wedge_of_steep_lines_is_a_floor():
    world, body = arena(FLAT, {"x": 97, "y": -50}, lines=[line((80, -40), (100, 30), (120, -40))])
    assert follow(world, body, 80, "x", "floor")[-1] == (pytest.approx(100, abs=0.01), True)


@pytest.mark.parametrize("thin", ["tile", "line", "actor"])
def test_rising_through_a_one_way_floor_is_not_standing_on_it(thin):
    plan = "... ... " + ("===" if thin == "tile" else "...") + " ... ###"
    lines = [line((0, 32), (48, 32), kind="one_way")] * (thin == "line")
    plank = {"x": 24, "y": 36, "height": 4, "solid": True, "one_way": True, "ghost": True, "floats": True}
    # This speed ends one tick with the feet exactly level with it.
    world, body, *_ = arena(
        plan, {"x": 24, "y": 64, "vy": -16.375}, *[plank] * (thin == "actor"), lines=lines
    )
    path = follow(world, body, 200, "y", "vy", "floor")
    assert path[1][0] == 32 and not any(floor for _, vy, floor in path if vy < 0)
    assert path[-1] == (32, 0, True) and body["thin_floor"]
    body.send("drop")
    assert follow(world, body, 30, "y", "floor", "thin_floor")[-1] == (64, True, False)


def test_one_foot_on_firm_ground_prevents_dropping():
    world, body = arena("... #== ... ###", {"x": 18, "y": 16})
    body.send("drop")
    assert follow(world, body, 5, "y", "thin_floor")[-1] == (16, False)


def test_ladders():
    world, body = arena(
        "... ... #H# .H. .H. ###", {"machine": "patrol", "x": 22, "y": 80, "floats": True, "width": 10}
    )
    body["vy"] = -1
    path = follow(world, body, 48, "ladder", "middle")
    assert path[:47] == [(True, 24)] * 47 and not body["ladder"]
    body["floats"], body["vy"] = False, 0
    assert follow(world, body, 5, "y", "floor", "ladder_below")[-1] == (32, True, True)
    body.send("drop")
    assert follow(world, body, 1, "ladder", "floor") == [(True, False)]


def test_a_hazard_is_as_small_as_its_shape():
    world, body = arena("..... ..^.. #####", {"x": 8, "y": 32, "walk": 1})
    hurt = [x for x, hazard in follow(world, body, 60, "x", "hazard") if hazard]
    assert (hurt[0], hurt[-1]) == (29, 51)


def test_a_patrol_stops_at_a_ledge_and_not_at_a_slope():
    world, body = arena(
        r"........ ...ab\.. #######. #######.", {"machine": "patrol", "x": 10, "y": 32, "walk": 1}
    )
    assert follow(world, body, 200, "x", "floor")[-1] == (pytest.approx(106), True)


def test_room_for_and_solid_at():
    world, body = arena("..### ....# #####", {"machine": "patrol", "x": 8, "y": 32, "height": 10, "walk": 1})
    path = follow(world, body, 60, "x", "roomy", "rock_ahead")
    assert [before[0] for before, now in pairwise(path) if before[1:] != now[1:]] == [27, 54]


@pytest.mark.parametrize("start", [(40, 37), (40, 47), (100, 20)])
def test_a_body_that_is_put_inside_a_solid_comes_out(start):
    rock = shape([(70, -10), (140, -10), (140, 32), (70, 32)], "solid")
    world, body = arena(FLAT, {"x": 8, "y": 32, "floats": True}, lines=[rock])
    body["x"], body["y"] = start
    assert follow(world, body, 1, "x", "y") == [(start[0], 32 if start[0] == 40 else -10)]


@pytest.mark.parametrize(
    ("name", "value", "words"), [("vx", 1e6, "speed"), ("width", 0, "width"), ("y", 1e12, "position")]
)
def test_absurd_values_are_faults(name, value, words):
    world, body = arena(FLAT, {"x": 8, "y": 32})
    body[name] = value
    with pytest.raises(cavort.Fault, match=words):
        world.step()
