"""The rigid kit, with the traps of its binding."""

import gc
import math
import os
import subprocess
import sys
import tracemalloc
from functools import cache
from pathlib import Path
from random import Random

import pytest

import cavort
from cavort.devtools.check.paths import check
from cavort.kits.rigid.ground import edges_of
from cavort.kits.rigid.journal import Journal
from cavort.kits.rigid.polygons import area, convex_pieces
from cavort.language.build import build_program
from cavort.model.maths import MachineError
from cavort.project.loading import vocabulary
from cavort.runtime.draw_list import compose
from cavort.runtime.library import GameLevel, Library, SpawnPoint
from tests.kits.platformer.arena import follow, level_of
from tests.support import level, make_game, write

ROOM = ("." * 40 + " ") * 19 + "#" * 40  # 640 wide, with its floor at 304
MACHINES = """
machine main uses screens:
    input start, restart
    state playing:
        enter: level("arena")
        when pressed(start) -> push paused
        when pressed(restart) -> again playing
    state paused:
        when pressed(start) -> pop
machine thing uses rigid:
    var sensor = false, bullet = false, upright = false, gravity_scale = 1, friction = 0.5, group = 0
    var run = 0, met = 0, left = 0, last = "", blow = 0, nx = 0, ny = 0, sight = 0, seen = none
    event kick(jx = 0, jy = 0, ahead = 0), pin(to = none, px = 0, py = 0), free
    on kick(jx, jy, ahead): impulse(jx, jy, ahead)
    on pin(to, px, py): hinge(to, px, py)
    on free: unjoin()
    on contact(other, kind, normal_x, normal_y, impulse):
        met += 1; last = kind; blow = impulse; nx = normal_x; ny = normal_y
    on parted: left += 1
    tick:
        if run: impulse(mass * (run - vx), 0)
        sight = ray_distance(0, 300); seen = ray_actor(0, 300)
machine dart uses rigid:
    const bullet = true, gravity_scale = 0, group = 1
    var width = 20, height = 1, mass = 0.25, hits = 0
    on contact(other):
        hits += 1
        weld(other, 2)
"""


@cache
def library():
    return Library(build_program(MACHINES, "rigid.fsm", vocabulary()))


def scene(*actors, plan=ROOM):
    cast = []
    for number, values in enumerate(actors):
        given = {key: float(v) if type(v) is int else v for key, v in values.items() if key != "machine"}
        cast.append(SpawnPoint(str(number), values.get("machine", "thing"), given, {}))
    library().assets.game_levels["arena"] = GameLevel("arena", level_of(plan), tuple(cast))
    world = cavort.World()
    world.spawn(library().machines["main"])
    return world, *world.actors[1:]


def test_a_fall_is_in_metres_and_its_landing_an_event():
    world, box = scene({"x": 100, "y": 136, "mass": 2})
    assert follow(world, box, 30, "vy", "y")[-1] == pytest.approx((5, 136 + 32 * 1.25), rel=0.01)
    follow(world, box, 60)
    assert (box["met"], box["last"], box["nx"], box["ny"], box["floor"]) == (1, "ground", 0, -1, True)
    assert box["blow"] == pytest.approx(2 * math.sqrt(2 * 10 * 5), rel=0.03)
    assert box["y"] == pytest.approx(296, abs=0.6)


def test_an_impulse_is_mass_times_change_of_velocity():
    world, box = scene({"x": 100, "y": 100, "mass": 4, "gravity_scale": 0})
    box.send("kick", 8, -4)
    assert follow(world, box, 1, "vx", "vy", "spin") == [(2, -1, 0)]
    box.send("kick", 0, 1, 8)
    assert follow(world, box, 1, "spin")[0] > 0


@pytest.mark.parametrize("speed", [0.7, 5, -3])
def test_no_seam_snags(speed):
    world, box = scene({"x": 320, "y": 295.6, "run": speed, "upright": True, "friction": 0})
    path = follow(world, box, 100, "vx", "y", "wall")[5:]
    assert path == [(pytest.approx(speed), pytest.approx(295.6, abs=0.3), False)] * 95


def test_tiles_merge_into_outlines():
    edges = [each for each in edges_of(level_of(r"...... .ab#\. ######")) if each.kind == "ground"]
    corners = {(0, 32), (16, 32), (48, 16), (64, 16), (80, 32), (96, 32), (96, 48), (0, 48)}
    assert len(edges) == 8 and {each.start for each in edges} == corners
    assert all(each.before and each.after for each in edges)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_wall_has_a_side(side):
    world, box = scene({"x": 56, "y": 39, "run": 3 * side, "upright": True}, plan="#.....# " * 3 + "#######")
    assert follow(world, box, 40, "wall", "wall_side", "floor")[-1] == (True, side, True)


def test_the_floor_is_gone_on_the_tick_of_a_jump():
    world, box = scene({"x": 100, "y": 295})
    assert follow(world, box, 20, "floor")[-1]
    box.send("kick", 0, -6)
    assert follow(world, box, 1, "floor") == [False]


def test_static_and_kinematic_bodies():
    lift = {"x": 100, "y": 200, "width": 64, "body": "kinematic", "vy": -1, "kind": "lift"}
    world, rider, lift, post = scene({"x": 100, "y": 183}, lift, {"x": 300, "y": 100, "body": "static"})
    follow(world, rider, 60)
    assert (lift["y"], rider["y"], post["y"]) == pytest.approx((168, 151.6, 100), abs=0.3)
    assert (rider["floor_actor"], rider["last"], lift["last"]) == (lift, "lift", "thing")


def test_a_sensor_is_told_of_coming_and_going():
    world, box, zone = scene({"x": 100, "y": 50}, {"x": 100, "y": 120, "body": "static", "sensor": True})
    follow(world, box, 60)
    assert (zone["met"], zone["left"], zone["blow"]) == (1, 1, 0) and box["y"] > 200


def test_rays_pass_sensors_and_stop_at_bodies_and_the_level():
    fixed = {"y": 100, "body": "static"}
    world, eye, _, post = scene({**fixed, "x": 400}, {**fixed, "x": 450, "sensor": True}, {**fixed, "x": 500})
    assert follow(world, eye, 2, "sight", "seen")[-1] == (pytest.approx(92), post)
    post.remove()
    assert follow(world, eye, 1, "sight", "seen") == [(pytest.approx(240), None)]


def test_a_hinge_swings_at_the_period_of_a_pendulum():
    world, bob = scene({"x": 310, "y": 164, "width": 2, "height": 2})
    bob.send("pin", None, 300, 100)
    path = follow(world, bob, 200, "x", "y")
    assert all(math.dist(point, (300, 100)) == pytest.approx(64.8, abs=0.2) for point in path)
    back = max(range(100, 200), key=lambda tick: path[tick][0])
    assert back / 60 == pytest.approx(math.tau * math.sqrt(64.8 / 32 / 10), rel=0.02)
    bob.send("free")
    assert not follow(world, bob, 60, "joined")[-1] and bob["y"] > 280


def test_100_of_100_fast_darts_hit_a_thin_moving_target():
    dice, hits = Random(1), 0
    for _ in range(100):
        target = {
            "x": 500,
            "y": 150,
            "width": 2,
            "height": 120,
            "gravity_scale": 0,
            "vx": dice.uniform(-3, 3),
            "mass": 3,
        }
        world, dart, board = scene({"machine": "dart", "x": dice.uniform(20, 80), "y": 150, "vx": 60}, target)
        follow(world, dart, 20)
        hits += board["met"] == 1 and dart["joined"] and dart["x"] < board["x"]
    assert hits == 100


def test_a_stuck_dart_passes_on_its_momentum_and_rides_along():
    crate = {"x": 200, "y": 150, "width": 32, "height": 32, "gravity_scale": 0, "mass": 2}
    world, dart, box = scene({"machine": "dart", "x": 100, "y": 140, "vx": 20}, crate)
    follow(world, dart, 20)
    gap, turn = math.dist((dart["x"], dart["y"]), (box["x"], box["y"])), dart["angle"] - box["angle"]
    follow(world, dart, 60)
    assert 0.25 * dart["vx"] + 2 * box["vx"] == pytest.approx(5, rel=0.01)
    assert box["angle"] > 90 and dart["angle"] - box["angle"] == pytest.approx(turn, abs=0.1) == 0
    assert math.dist((dart["x"], dart["y"]), (box["x"], box["y"])) == pytest.approx(gap, abs=0.05)


def test_two_contacts_in_one_step_leave_one_weld():
    boards = [{"x": 200, "y": 150 + side * 8.1, "gravity_scale": 0, "group": 2} for side in (-1, 1)]
    world, dart, *both = scene({"machine": "dart", "x": 170, "y": 150, "vx": 3}, *boards)
    follow(world, dart, 20)
    assert dart["hits"] >= 2 and sorted(each["joined"] for each in both) == [False, True]


@pytest.mark.parametrize("ticks", range(6, 12))
def test_removing_a_target_at_any_moment_of_being_hit(ticks):
    darts = [{"machine": "dart", "x": 100, "y": y, "vx": 20} for y in (146, 154)]
    world, target, *stuck = scene({"x": 200, "y": 150, "body": "static"}, *darts)
    follow(world, target, ticks)
    target.remove()
    newcomer = world.spawn("thing", x=1.0)
    follow(world, target, 3)
    assert not any(each["joined"] for each in stuck)
    assert (target["x"], newcomer["x"]) == (200, 1)


def test_values_are_copies_and_numpy_numbers_are_taken():
    import numpy as np

    world, box = scene({"x": 100, "y": 100})
    world.step()
    before = box["y"]
    box["x"], box["vx"] = np.float32(50), np.int64(3)
    assert box["x"] == 50
    assert follow(world, box, 1, "x", "vx") == [(pytest.approx(51.6), 3)] and box["y"] > before


def heap():
    dice = Random(2)
    boxes = [
        {"x": dice.uniform(200, 300), "y": -20.0 * n + 200, "angle": dice.uniform(0, 90)} for n in range(30)
    ]
    return scene(*boxes, {"machine": "dart", "x": 20, "y": 280, "vx": 4})


def test_the_same_inputs_give_the_same_run_and_rewinding_is_exact():
    def play(world, ticks):
        sums = []
        for _ in range(ticks):
            world.step({"start"} if world.tick in (100, 110) else ())
            sums.append(world.checksum())
        return sums

    world, box, *_ = heap()
    start = play(world, 90)
    saved, place = world.snapshot(), box["x"]
    rest = play(world, 90)
    world.restore(saved)
    assert box["x"] == place and play(world, 90) == rest
    assert play(heap()[0], 180) == start + rest


def test_a_long_record_is_small_and_still_rewinds_exactly():
    def play(ticks):
        for _ in range(ticks):
            box["vx"] = 3 if world.tick % 40 < 20 else -3
            world.step()
        return world.checksum()

    world, box, _ = scene({"x": 100, "y": 100}, {"x": 130, "y": 100})
    play(300)
    saved = world.snapshot()
    tracemalloc.start()
    try:
        end = play(1200)
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 1200 * 150
    for _ in range(2):  # the second time, through pages that branch off the first
        last = world.snapshot()
        world.restore(saved)
        assert play(1200) == end
        world.restore(last)
        assert world.checksum() == end


def test_bodies_stand_still_under_a_pause_screen():
    world, box = scene({"x": 100, "y": 100})
    world.step({"start"})
    assert len(set(follow(world, box, 10, "y"))) == 1


def test_restarting_200_times_does_not_grow_memory():
    world, *_ = heap()

    def restart(times):
        for _ in range(times):
            world.step({"restart"})
            world.step()
        gc.collect()
        return tracemalloc.get_traced_memory()[0], sum(
            type(each).__name__ == "b2World" for each in gc.get_objects()
        )

    tracemalloc.start()
    try:
        early, late = restart(20), restart(200)
    finally:
        tracemalloc.stop()
    assert late[0] < early[0] + 50_000 and late[1] <= early[1]


@pytest.mark.parametrize("seed", range(40))
def test_a_concave_outline_keeps_its_area(seed):
    dice = Random(seed)
    corners = dice.randint(5, 24)
    star = [
        (r * math.cos(math.tau * n / corners), r * math.sin(math.tau * n / corners))
        for n in range(corners)
        for r in [dice.uniform(0.3, 2)]
    ]
    outline = (*star, star[-1], star[0])[:: dice.choice((1, -1))]
    assert sum(map(area, convex_pieces(outline))) == pytest.approx(abs(area(outline)), rel=0.02)


def test_any_outline_is_made_or_refused_and_never_crashes():
    dice, made = Random(3), 0
    for _ in range(300):
        size = dice.choice((0.2, 1, 3, 40))
        outline = " ".join(
            f"{dice.randint(-2, 2) * size},{dice.randint(-2, 2) * size}" for _ in range(dice.randint(0, 6))
        )
        world, box = scene({"x": 100, "y": 290, "shape": "polygon", "outline": outline}, plan="." * 9)
        try:
            made += math.isfinite(follow(world, box, 2, "y")[-1])
            compose(world.sim, debug=True)
        except cavort.Fault as fault:
            assert isinstance(fault.__cause__, MachineError) and "outline" in str(fault)
    assert 40 < made < 260


def test_level_objects_give_their_shapes_or_are_refused_by_name(tmp_path):
    machines = (
        'machine main uses screens:\n    enter: level("a")\nmachine rock uses rigid:\n    var body = "static"'
    )
    objects = """<object id="1" type="rock" x="100" y="50" width="40" height="20" rotation="90"/>
        <object id="2" type="rock" x="10" y="10" width="8" height="8"><ellipse/></object>
        <object id="3" type="rock" x="200" y="100"><polygon points="0,0 40,0 40,40 20,10 0,40"/></object>"""
    world = cavort.World()
    world.spawn(cavort.load(make_game(tmp_path, machines, {"levels/a.tmx": level(objects)})))
    world.step()
    seen = [tuple(each[name] for name in ("shape", "x", "y", "angle", "width")) for each in world.actors[1:]]
    assert seen == [
        ("box", 90, 70, pytest.approx(90), 40),
        ("circle", 14, 14, 0, 8),
        ("polygon", 220, 120, 0, 40),
    ]
    bow = '<object id="4" name="bow tie" type="rock"><polygon points="0,0 40,40 40,0 0,40"/></object>'
    write(tmp_path / "levels" / "a.tmx", level(bow))
    (diagnostic,) = check(tmp_path)
    assert (
        diagnostic.span.line == 3
        and "bow tie" in diagnostic.message
        and "crosses itself" in diagnostic.message
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("vx = 1e30", "within"),
        ('body = "dinamic"', "did you mean"),
        ("mass = 0", "mass"),
        ("weld(self)", "another actor"),
    ],
)
def test_what_box2d_cannot_take_is_a_fault(tmp_path, line, words):
    world = cavort.World()
    world.spawn(cavort.load(write(tmp_path / "m.fsm", f"machine m uses rigid:\n    tick: {line}")))
    with pytest.raises(cavort.Fault, match=words):
        world.step()


def test_one_actor_has_one_kit_that_moves_it(tmp_path):
    with pytest.raises(cavort.LoadError, match="both move"):
        cavort.load(write(tmp_path / "m.fsm", "machine m uses platformer, rigid: pass"))


def test_box2d_loads_only_when_needed_and_under_strict_warnings(tmp_path):
    path = write(tmp_path / "m.fsm", "machine m uses rigid: pass")
    code = "import cavort, sys; m = cavort.load(sys.argv[1]); assert 'Box2D' not in sys.modules; "
    subprocess.run([sys.executable, "-W", "error", "-c", code + "cavort.World().spawn(m)", path], check=True)


def test_random_joints_removals_and_changes_end_at_worst_in_a_fault():
    assert sum(map(survives_random_changes, range(3))) >= 2


def survives_random_changes(seed):
    dice = Random(seed)

    def spot():
        return {"x": dice.uniform(250, 350), "y": dice.uniform(200, 300), "angle": dice.uniform(0, 360)}

    darts = [{"machine": "dart", **spot(), "vx": dice.uniform(-60, 60)} for _ in range(6)]
    world, *actors = scene(*[spot() for _ in range(14)], *darts)
    for tick in range(200):
        actor, other = dice.sample(actors, 2)
        if tick % 25 == 24:
            actor.remove()
        elif actor.alive and actor.machine.name == "thing":
            name, *values = dice.choice(
                [
                    ("body", "static", "kinematic", "dynamic", "dynamic"),
                    ("shape", "circle", "box"),
                    ("width", 0, 1, 60),
                    ("mass", 0.0001, 1, 1e6),
                    *[(flag, True, False) for flag in ("sensor", "bullet", "upright")],
                    ("x", 300, -1e6, 1e6),
                    ("spin", 1e6, 0),
                ]
            )
            actor[name] = dice.choice(values)
            actor.send(
                *dice.choice([("pin", other, 300, 250), ("kick", 1e6, -3, 5), ("free",), ("kick", 1, 1)])
            )
        try:
            world.step()
        except cavort.Fault as fault:
            assert "cannot hold its joints" in str(fault)
            return False
        assert all(math.isfinite(each["x"] + each["y"] + each["vx"] + each["angle"]) for each in actors)
    saved, checksum = world.snapshot(), world.checksum()
    world.step()
    world.restore(saved)
    assert world.checksum() == checksum
    return True


def test_a_second_hinge_between_the_same_two_replaces_the_first():
    world, bob = scene({"x": 310, "y": 164})
    for _ in range(3):
        bob.send("pin", None, 300, 100)
        world.step()
    assert len(bob.scene.state(Journal).live.physics.anchors(bob)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_making_bodies_leaks_no_native_memory():
    """In a process of its own, whose heap has no slack to hide a leak of 300 bytes a shape in."""
    code = """
import gc
from tests.kits.rigid.test_rigid import heap
world, *_ = heap()
for times in (100, 200):
    for held in [{"restart"}, ()] * times:
        world.step(held)
    gc.collect()
    print(open("/proc/self/statm").read().split()[1])
"""
    root = Path(__file__).parents[3]
    early, late = map(int, subprocess.check_output([sys.executable, "-c", code], cwd=root).split())
    assert (late - early) * os.sysconf("SC_PAGESIZE") < 600_000


@pytest.mark.parametrize("differs", [False, True])
def test_short_rewinds_one_after_another_are_exact_whatever_is_played_again(differs):
    def play(world, shove):
        world.spawn("thing", x=100.0, y=280.0 - world.tick * 3)
        world.actors[1]["vx"] = shove
        for _ in range(5):
            world.step()
        return world.checksum()

    (world, *_), (plain, *_) = scene({"x": 90, "y": 290}), scene({"x": 90, "y": 290})
    for _ in range(8):
        saved = world.snapshot()
        play(world, 3 if differs else 2)
        world.restore(saved)
        assert play(world, 2) == play(plain, 2)
