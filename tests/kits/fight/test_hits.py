"""The rules of hits, on a fighter of plain boxes."""

import pytest

from cavort.runtime.trace import trace_lines
from tests.kits.fight.support import Bout

SHOOT = "spawn(shot, owner=self, x=x + 20 * facing)"
TOSS = """
    machine tossed uses fight:
        state lifted:
            enter: pose("stand")
            tick: bind(-25, -40)
            after 10 -> stay: wound(111); remove()
"""


def test_a_hit_lands_once_on_the_first_active_tick(tmp_path):
    bout = Bout(tmp_path, "hit(50, push=0)").hold(4, "a")
    assert bout.p2["life"] == 1000
    assert (bout.hold(1).p2["life"], bout.p2.state, bout.p1["contact"]) == (950, "reeling", "hit")
    assert (bout.hold(60).p2["life"], bout.p1["power"], bout.p2["power"]) == (950, 35, 30)


@pytest.mark.parametrize(("gap", "life"), [(50, 950), (50.5, 1000)])
def test_reach(tmp_path, gap, life):
    assert Bout(tmp_path, at=(0, gap)).hold(30, "a").p2["life"] == life


@pytest.mark.parametrize(("keys", "stun"), [("", 15), ("p2.right", 9)])
def test_pause_and_stun(tmp_path, keys, stun):
    bout = Bout(tmp_path, "hit(50, pause=6, stun=15, block_stun=9)").hold(5, f"a {keys}")
    assert bout.hold(6, keys).p2["x"] == 15
    assert bout.hold(1, keys).p2["x"] == 18
    assert bout.until(lambda: bout.p2["ctrl"], keys) == stun - 1
    assert bout.until(lambda: bout.p1.state == "free") == max(11 - stun, 1)


@pytest.mark.parametrize(
    ("guard", "blocked_in"),
    [
        ("any", "stand crouch air"),
        ("ground", "stand crouch"),
        ("high", "stand air"),
        ("low", "crouch"),
        ("none", ""),
    ],
)
@pytest.mark.parametrize(("stance", "key"), [("stand", ""), ("crouch", "p2.down"), ("air", "p2.up")])
def test_guards(tmp_path, guard, blocked_in, stance, key):
    bout = Bout(tmp_path, f'hit(50, chip=7, guard="{guard}")').hold(5, f"a p2.right {key}")
    assert (bout.p2.state, bout.p2["life"]) == (
        ("blocking", 993) if stance in blocked_in else ("reeling", 950)
    )


def test_chip_that_would_finish_is_a_hit(tmp_path):
    bout = Bout(tmp_path, "hit(50, chip=7)")
    bout.p2["life"] = 7
    assert (bout.hold(5, "a p2.right").p2["life"], bout.p2["falling"]) == (0, True)


def test_a_cornered_victim_pushes_the_attacker_out(tmp_path):
    open_floor = Bout(tmp_path).hold(60, "a")
    assert open_floor.p1["x"] == -15 and open_floor.p2["x"] > 25
    corner = Bout(tmp_path, at=(140, 170))
    for _ in range(200):
        corner.p1["x"], corner.p2["x"] = corner.p2["x"] - 30, 400
        corner.hold(1)
    corner.p1["x"] = 332
    assert corner.hold(60, "a").p2["x"] == 362 and corner.p1["x"] < 322


def test_bodies_push_each_other_apart(tmp_path):
    bout = Bout(tmp_path, at=(-2, 2)).hold(1)
    assert (bout.p1["x"], bout.p2["x"]) == (-8, 8)


@pytest.mark.parametrize(("priority", "lives"), [(4, (900, 950)), (5, (900, 1000)), (3, (1000, 950))])
def test_trades_and_priority(tmp_path, priority, lives):
    bout = Bout(tmp_path, "hit(40)", f"hit(80, priority={priority})").hold(5, "a p2.b")
    assert (bout.p1["life"], bout.p2["life"]) == lives


def test_a_counter_hit_takes_and_stuns_more(tmp_path):
    bout = Bout(tmp_path, "hit(40, stun=12)").hold(2, "a").hold(3, "p2.b")
    assert (bout.p2["life"], bout.p2["stun"], bout.p2["countered"]) == (950, 15, True)
    assert bout.hold(40).p1["life"] == 1000


def test_an_attack_ends_with_its_state(tmp_path):
    bout = (
        Bout(tmp_path, second="vx = 0", more="when active(first) and b -> second").hold(2, "a").hold(30, "b")
    )
    assert bout.p2["life"] == 1000


def test_a_cancel_makes_a_combo(tmp_path):
    bout = Bout(tmp_path, "hit(50, push=0)", more='when active(first) and contact == "hit" and b -> second')
    bout.hold(6, "a").hold(13, "b p2.right")
    assert (bout.p2["combo"], bout.p2["combo_damage"]) == (2, 120)
    assert bout.hold(60).p2["combo"] == 0


def test_an_attack_may_hit_several_times(tmp_path):
    assert Bout(tmp_path, "hit(10, push=0, times=2, gap=1)").hold(60, "a").p2["life"] == 980


@pytest.mark.parametrize(("cost", "hits"), [(8, 1), (7, 2), (5, 3)])
def test_juggle_points_run_out(tmp_path, cost, hits):
    bout = Bout(tmp_path, f"hit(10, push=0, pause=0, launch=7, juggle={cost})")
    for _ in range(4):
        bout.hold(1, "a").hold(14)
        if bout.p2["floor"]:
            break
    assert bout.p2["life"] == 1000 - 10 * hits


def test_the_fallen_cannot_be_hit_and_get_up(tmp_path):
    bout = Bout(tmp_path, 'hit(50, push=0, aim="legs")')
    bout.until(lambda: bout.p2.state == "lying", "a")
    assert bout.hold(15, "b").p2["life"] == 950
    bout.until(lambda: bout.p2["ctrl"])
    assert not bout.p2["falling"] and bout.hold(1).hold(5, "b").p2["life"] == 880


@pytest.mark.parametrize(
    ("shield", "life"), [("5", 1000), ("4", 950), ('9, to="strike"', 1000), ('9, to="throw"', 950)]
)
def test_invulnerability(tmp_path, shield, life):
    assert Bout(tmp_path, second=f"invulnerable({shield})").hold(5, "a p2.b").p2["life"] == life


def test_a_throw_puts_the_victim_in_the_attackers_states(tmp_path):
    bout = Bout(tmp_path, "grab(tossed)", others=TOSS).hold(8, "a p2.right")
    assert (bout.p2["x"], bout.p2["y"]) == (-40, -40)
    assert '"id": 2, "machine": "box", "state": "lifted"' in trace_lines(bout.world)
    bout.until(lambda: bout.p2.state == "lying")
    assert bout.p2["life"] == 889 and len(bout.world.actors) == 3


@pytest.mark.parametrize(
    ("keys", "lives"), [("p2.up", (1000, 1000)), ("p2.a", (1000, 1000)), ("p2.b", (912, 1000))]
)
def test_a_throw_loses_to_a_jump_a_throw_and_a_strike(tmp_path, keys, lives):
    bout = Bout(tmp_path, "grab(tossed)", others=TOSS).hold(1, f"a {keys}").hold(40)
    assert (bout.p1["life"], bout.p2["life"]) == lives


def test_a_throw_ends_if_the_thrower_is_hit(tmp_path):
    bout = Bout(tmp_path, "grab(tossed)", "spawn(shot, owner=self, x=60)", others=TOSS).hold(1, "p2.b")
    assert bout.hold(6, "a").p2.state == "held"
    assert (bout.hold(80).p1["life"] < 1000, bout.p2["life"], bout.p2.state) == (True, 1000, "free")


def test_a_projectile_hits_for_its_owner_who_does_not_pause(tmp_path):
    bout = Bout(tmp_path, SHOOT, at=(-40, 40))
    assert bout.hold(1, "a").until(lambda: bout.p1["ctrl"]) == 14
    assert (bout.p2["life"], bout.p1["power"]) == (970, 21)


@pytest.mark.parametrize(("times", "life"), [(1, 1000), (2, 970)])
def test_projectiles_cancel(tmp_path, times, life):
    stronger = SHOOT.replace("self", f"self, times={times}")
    bout = Bout(tmp_path, stronger, SHOOT, at=(-100, 100)).hold(120, "a p2.b")
    assert (bout.p1["life"], bout.p2["life"], len(bout.world.actors)) == (1000, life, 3)


def test_a_projectile_that_leaves_the_view_is_removed(tmp_path):
    bout = Bout(tmp_path, "spawn(shot, owner=self, y=-200)").hold(2, "a")
    assert len(bout.world.actors) == 4 and len(bout.hold(60).world.actors) == 3


def test_a_helper_fights_for_its_side_and_can_be_hit(tmp_path):
    helper = """
        machine twin uses fight:
            const sprite = "box"
            enter: play("swing"); hit(25)
            on hurt: remove()
    """
    bout = Bout(tmp_path, "spawn(twin, owner=self, x=70)", at=(-100, 100), others=helper).hold(60, "a")
    assert (bout.p2["life"], bout.p1["life"], len(bout.world.actors)) == (975, 1000, 4)
    bout.p2["x"] = 100
    assert len(bout.hold(8, "p2.b").world.actors) == 3


def test_a_super_pause_stops_everyone(tmp_path):
    bout = Bout(tmp_path, "super_pause(20); hit(50)", SHOOT, at=(-100, 100)).hold(3, "p2.b").hold(1, "a")
    shot = bout.world.actors[-1]
    x = shot["x"]
    assert bout.hold(19).ring["stopped"] and bout.hold(1) and shot["x"] == x
    assert bout.hold(1) and shot["x"] == x - 5


def test_power_has_a_ceiling_and_outlives_the_round(tmp_path):
    bout = Bout(tmp_path, others="machine rounds extends match:\n    event again\n    on again: new_round()")
    ring = bout.world.spawn("rounds")
    bout.ring.remove(), bout.p1.remove(), bout.p2.remove()
    ring["p1"]["power"], ring["p1"]["x"] = 2990, 40
    bout.hold(10, "a")
    ring.send("again")
    bout.hold(1)
    assert (ring["p1"]["power"], ring["p1"]["x"], ring["p2"]["life"], ring["p1"].id) == (3000, -70, 1000, 1)
