"""The kit's words hold where Box2D's own defaults and limits would contradict them."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

import cavort
from cavort.language.build import build_program
from cavort.project.loading import vocabulary
from cavort.runtime.library import GameLevel, Library, SpawnPoint
from tests.kits.platformer.arena import follow, level_of
from tests.support import make_game, run, start

ROOM = ("." * 40 + " ") * 19 + "#" * 40  # 640 wide, with its floor at 304
MACHINES = """
machine main uses screens:
    enter: level("arena")
machine plain uses rigid:
    var sensor = false, bullet = false, gravity_scale = 0, friction = 0.5, group = 0, bounce = 0, push = 0
    var upright = false
    event pin(to = none), stick(to = none), free
    on pin(to): hinge(to, x, y)
    on stick(to): weld(to)
    on free: unjoin()
    tick: force(push, 0)
machine thing extends plain:
    var heard = "", last = "", blow = 0, nx = 0, ny = 0
    on contact(other, kind, normal_x, normal_y, impulse):
        heard += "+"; last = kind; blow = impulse; nx = normal_x; ny = normal_y
    on parted: heard += "-"
"""
ZONE = {"body": "static", "sensor": True}
CUP = {"shape": "polygon", "outline": "-24,-8 -16,-8 -16,0 16,0 16,-8 24,-8 24,8 -24,8"}
TYPES = ("static", "kinematic", "dynamic")


@cache
def library():
    return Library(build_program(MACHINES, "words.fsm", vocabulary()))


def scene(*actors, **properties):
    """Without gravity, unless a body asks for it, and at a height of 100 unless it gives one."""
    cast = []
    for number, values in enumerate(actors):
        given = {key: float(v) if type(v) is int else v for key, v in {"y": 100, **values}.items()}
        cast.append(SpawnPoint(str(number), given.pop("machine", "thing"), given, {}))
    level = level_of(ROOM)
    if properties:
        level = replace(level, properties=properties)
    library().assets.game_levels["arena"] = GameLevel("arena", level, tuple(cast))
    world = cavort.World()
    world.spawn(library().machines["main"])
    return world, *world.actors[1:]


def test_a_lift_a_dart_and_a_slow_ball_through_the_command(cli, tmp_path):
    machines = """
        machine main uses screens:
            enter:
                spawn(gate, x=100); spawn(lift, x=50)
                spawn(wire, x=103, y=-200); spawn(dart, y=-200)
                spawn(slab, y=-400); spawn(ball, x=-30, y=-400)
        machine sensing uses rigid:
            const sensor = true
            var body = "static", crossed = false
            on contact: crossed = true
        machine gate extends sensing: pass
        machine wire extends sensing:
            var width = 2
        machine lift uses rigid:
            var body = "kinematic", vx = 3
        machine dart uses rigid:
            const bullet = true, gravity_scale = 0
            var vx = 30, width = 4, height = 2
        machine slab uses rigid:
            var body = "static"
        machine ball uses rigid:
            const bounce = 1, gravity_scale = 0
            var vx = 0.9, shape = "circle"
    """
    script = "90 expect gate: crossed\n90 expect wire: crossed\n90 expect ball: abs(vx + 0.9) < 0.001"
    make_game(tmp_path / "g", machines, {"tests/a.inputs": script})
    assert "3 expectations" in cli("test g --sync").stdout


@pytest.mark.parametrize(("moving", "still"), list(product(TYPES[1:], TYPES)))
@pytest.mark.parametrize("sensor_moves", [False, True])
@pytest.mark.parametrize("speed", [2, 45, 300])
def test_a_sensor_and_any_body_meet_and_part_once(moving, still, sensor_moves, speed):
    mover = {"x": 100, "width": 4, "height": 2, "body": moving, "vx": speed, "sensor": sensor_moves}
    world, mover, post = scene(mover, {"x": 135, "width": 2, "body": still, "sensor": not sensor_moves})
    run(world, max(90 // speed, 3) + 1)
    assert (post["heard"], post["last"], mover["heard"], post["vx"]) == ("+-", "thing", "+-", 0)


def test_a_sensor_feels_just_the_fast_bodies_that_cross_it():
    dice = Random(1)
    for _ in range(60):
        shape = dice.choice([{"shape": "circle", "width": 4}, {"width": 4, "height": 4}])
        off = dice.choice((-1, 1)) * dice.choice((dice.uniform(0, 9.5), dice.uniform(11, 14)))
        dart = {"machine": "plain", "x": dice.uniform(20, 90), "y": 100 + off, "vx": dice.uniform(40, 110)}
        world, _, wire = scene({**dart, **shape}, {**ZONE, "x": 150, "width": 1})
        run(world, 10)
        assert wire["heard"] == ("+-" if abs(off) < 10 else "")


def test_a_sensor_feels_a_body_that_bounces_back_through_it_within_a_tick():
    ball = {"x": 600, "width": 2, "shape": "circle", "vx": 110, "bounce": 1}
    world, ball, near, far = scene(ball, {**ZONE, "x": 634, "width": 1}, {**ZONE, "x": 650, "width": 1})
    run(world, 3)
    assert (ball["vx"], near["heard"], far["heard"]) == (-110, "+-", "")


@pytest.mark.parametrize("body", TYPES)
def test_a_sensor_that_is_put_on_a_resting_body_feels_it(body):
    world, box, zone = scene({"x": 100, "body": body}, {**ZONE, "x": 300})
    run(world, 60)
    zone["x"] = 100
    assert follow(world, zone, 2, "heard") == ["", "+"]
    zone["x"] = 300
    run(world, 3)
    assert (zone["heard"], box["heard"]) == ("+-", "+-")


def test_what_is_made_at_rest_in_the_scenery_has_not_begun_to_touch_it():
    low = {"y": 297, "x": 100}
    world, gate, slab = scene({**ZONE, **low}, {**low, "body": "static"})
    run(world, 5)
    assert gate["heard"] == slab["heard"] == ""
    world, gate, lift = scene({**ZONE, **low}, {**low, "body": "kinematic"})
    run(world, 5)
    assert (gate["heard"], lift["heard"], lift["last"], lift["floor"]) == ("+", "+", "thing", True)


@pytest.mark.parametrize("shape", ["box", "circle"])
def test_a_kinematic_body_feels_walls_and_goes_on(shape):
    lift = {"x": 100, "body": "kinematic", "vx": 3, "shape": shape}
    world, lift, slab = scene(lift, {"x": 140, "body": "static"})
    assert follow(world, lift, 17, "wall", "wall_side")[-1] == (True, 1)
    assert (lift["heard"], lift["nx"], lift["blow"], slab["nx"], lift["vx"]) == ("+", -1, 0, 1, 3)
    lift["x"], lift["vx"], lift["vy"] = 300, 0, 6
    assert follow(world, lift, 63, "floor")[-1]
    assert (lift["heard"], lift["last"], lift["ny"], lift["wall"]) == ("+-+", "ground", -1, False)


def test_a_body_of_several_pieces_is_met_once():
    world, cup, wire = scene({**CUP, "x": 100, "vx": 3}, {**ZONE, "x": 140, "width": 1})
    run(world, 60)
    assert cup["heard"] == wire["heard"] == "+-"


@pytest.mark.parametrize(("name", "value"), [("mass", 3), ("friction", 0.1), ("width", 20)])
def test_a_changed_body_does_not_meet_its_neighbours_again(name, value):
    world, box, zone = scene({"x": 100, "y": 295, "gravity_scale": 1}, {**ZONE, "x": 100, "y": 290})
    for changed in (box, zone):
        run(world, 60)
        changed[name] = value
    run(world, 5)
    assert (box["heard"], zone["heard"]) == ("++", "+")


@pytest.mark.parametrize("speed", [0.1, 0.5, 0.9, 1, 1.1, 8])
@pytest.mark.parametrize(("share", "shape"), [(1, "circle"), (0.5, "box"), (1, "box")])
def test_a_bounce_keeps_its_share_at_any_speed(speed, share, shape):
    ball = {"x": 630, "vx": speed, "bounce": share, "shape": shape, "mass": 2}
    world, ball = scene(ball)
    run(world, 60)
    assert (ball["vx"], ball["spin"]) == pytest.approx((-speed * share, 0), abs=0.002)
    assert ball["blow"] == pytest.approx(2 * speed * (1 + share), rel=0.01)


def test_a_slow_bounce_keeps_momentum_and_energy():
    ball = {"shape": "circle", "bounce": 1}
    world, light, heavy = scene({**ball, "x": 100, "vx": 0.8}, {**ball, "x": 120, "mass": 3})
    run(world, 30)
    assert (light["vx"], heavy["vx"]) == pytest.approx((-0.4, 0.4), abs=0.001)


def test_a_slow_ball_bounces_off_a_welded_body_and_off_a_wall_that_it_lies_against():
    world, ball, bumper = scene({"x": 100, "vx": 0.8, "bounce": 1, "shape": "circle"}, {"x": 120, "mass": 5})
    bumper.send("stick", None)
    assert follow(world, ball, 30, "vx")[-1] == pytest.approx(-0.8, abs=0.01)
    world, ball = scene({"x": 631.8, "bounce": 1, "shape": "circle"})
    run(world, 5)
    ball["vx"] = 0.8
    assert follow(world, ball, 2, "vx")[-1] == pytest.approx(-0.8)


@pytest.mark.parametrize("shape", ["box", "circle"])
@pytest.mark.parametrize("gravity", [0.2, 1, 12])
@pytest.mark.parametrize(("share", "height"), [(0.3, 40), (0.8, 40), (0.9, 5), (1, 0)])
def test_bouncing_bodies_come_to_rest(shape, gravity, share, height):
    ball = {"x": 100, "y": 295.6 - height, "bounce": share, "shape": shape, "gravity_scale": gravity}
    world, ball = scene({**ball, "machine": "plain"})
    run(world, 900)
    assert follow(world, ball, 5, "vy", "floor") == [(0, True)] * 5


@pytest.mark.parametrize("height", [1, 2, 5, 20, 100])
def test_a_ball_that_keeps_all_its_speed_neither_sinks_nor_climbs(height):
    world, ball = scene({"x": 100, "y": 295.6 - height, "bounce": 1, "shape": "circle", "gravity_scale": 1})
    run(world, 600)
    assert 295.6 - min(follow(world, ball, 120, "y")) == pytest.approx(height, abs=0.2)


def test_a_heap_of_bouncy_bodies_comes_to_rest():
    boxes = [
        {"machine": "plain", "x": 100 + n, "y": 290 - 20 * n, "bounce": 0.6, "gravity_scale": 1}
        for n in range(6)
    ]
    world, *boxes = scene(*boxes)
    run(world, 700)
    assert {(each["vx"], each["vy"], each["spin"]) for each in boxes} == {(0, 0, 0)}


@pytest.mark.parametrize("body", TYPES[1:])
@pytest.mark.parametrize("delay", [0, 29, 45])
def test_a_slow_body_is_not_put_to_sleep(body, delay):
    world, wheel, cloud = scene({"x": 100, "body": body}, {"x": 200, "body": body})
    run(world, delay)
    wheel["spin"], cloud["vx"] = 1, 0.005
    run(world, 180)
    assert (wheel["angle"], cloud["x"] - 200) == pytest.approx((3, 0.48), rel=0.01)


def test_a_faint_force_or_gravity_goes_on_acting():
    world, pushed, falling = scene({"x": 100, "push": 0.01}, {"x": 200, "gravity_scale": 0.001})
    run(world, 180)
    assert (pushed["vx"], falling["vy"]) == pytest.approx((0.03, 0.03), rel=0.01)


@pytest.mark.parametrize("body", TYPES[1:])
def test_speed_and_spin_are_not_capped(body):
    world, dart, wheel = scene(
        {"x": 20, "vx": 400, "body": body}, {"x": 99, "y": 9, "spin": 9000, "body": body}
    )
    run(world, 2)
    assert (dart["x"], dart["vx"]) == pytest.approx((20 + 400 * 32 / 30, 400))
    assert (wheel["angle"], wheel["spin"]) == pytest.approx((300, 9000), rel=1e-5)


def test_a_very_fast_blow_is_passed_on_whole_and_a_force_lasts_its_tick():
    ball = {"shape": "circle", "bounce": 1, "bullet": True}
    world, _, light, pushed = scene(
        {**ball, "x": 20, "vx": 100, "mass": 1000}, {**ball, "x": 60}, {"x": 99, "y": 9, "push": 60}
    )
    run(world, 2)
    assert (light["vx"], pushed["vx"]) == pytest.approx((200, 2), rel=0.002)


def test_a_fall_in_a_level_of_small_metres_is_not_capped():
    world, box = scene({"x": 100, "y": 0, "gravity_scale": 1}, pixels_per_metre=1, gravity=600)
    assert follow(world, box, 50, "vy")[-1] == pytest.approx(500, rel=1e-4)


@pytest.mark.parametrize(("groups", "passes"), [((0.5, 0.5), True), ((1.2, 1.7), False), ((2, 2), True)])
def test_any_number_above_0_is_a_group(groups, passes):
    world, _, box = scene({"x": 100, "vx": 3, "group": groups[0]}, {"x": 120, "group": groups[1]})
    assert (follow(world, box, 10, "vx")[-1] == 0) == passes


def test_a_body_that_is_set_free_lies_on_the_floor_again():
    world, box = scene({"x": 100, "y": 295.6, "gravity_scale": 1})
    box.send("stick", None)
    run(world, 10)
    box.send("free")
    assert max(follow(world, box, 30, "y")) < 296


@pytest.mark.parametrize("base", [None, {"body": "kinematic"}, {"upright": True, "mass": 1e6}])
@pytest.mark.parametrize("at_first", [False, True])
def test_a_weld_holds_an_upright_body(base, at_first):
    world, box, other = scene({"x": 100, "gravity_scale": 1, "upright": at_first}, {"x": 130, **(base or {})})
    box.send("stick", other if base else None)
    run(world, 5)
    box["upright"], box["vx"] = True, 3
    assert follow(world, box, 30, "x", "y")[-1] == pytest.approx((100, 100), abs=0.01)


PAUSING = """
    machine main uses screens:
        input pause
        var other = false
        enter:
            if other: spawn(slab, y=500)
        state playing:
            enter: spawn(ball); spawn(slab, y=16.4, x=100); spawn(ball, x=100, vx=0)
            when pressed(pause) -> push paused
        state paused:
            when pressed(pause) -> pop
    machine slab uses rigid:
        var body = "static"
    machine ball uses rigid:
        var vx = 1, heard = ""
        on contact: heard += "+"
        on parted: heard += "-"
"""


@pytest.mark.parametrize("other", [False, True])
def test_a_suspended_state_stops_its_bodies_though_it_has_no_level(tmp_path, other):
    world, _ = start(tmp_path, PAUSING, other=other)
    run(world, 10)
    falling, _, lying = world.actors[-3:]
    world.step({"pause"})
    was = falling["y"], falling["vy"]
    assert set(follow(world, falling, 20, "y", "vy")) == {was}
    world.step({"pause"})
    run(world, 6)
    assert (falling["vy"], lying["heard"], lying["floor"]) == (pytest.approx(was[1] + 1), "+", True)


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_bodies_rewinds_exactly(seed):
    dice = Random(seed)
    choices = {
        "body": TYPES,
        "sensor": (False, False, True),
        "bounce": (0, 0.5, 1),
        "gravity_scale": (0, 1),
        "vx": (0, 0.004, -0.7, 5, -40, 200),
        "x": (280, 300, 310, 330),
        "y": (250, 270, 290),
        "shape": ("box", "circle", "polygon"),
    }
    world, *actors = scene(*[{**CUP, **{k: dice.choice(v) for k, v in choices.items()}} for _ in range(8)])
    names = dice.choices(list(choices), k=60)
    changes = [(dice.choice(actors), name, dice.choice(choices[name])) for name in names]

    def play(until):
        for actor, name, value in changes[world.tick : until]:
            actor[name] = value
            world.step()
        return world.checksum()

    play(30)
    saved, end = world.snapshot(), play(60)
    world.restore(saved)
    assert play(60) == end and any(each["heard"] for each in actors)
