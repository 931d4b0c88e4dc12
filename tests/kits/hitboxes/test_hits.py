"""Who is hit, how often, and what each of the two learns."""

from itertools import permutations, product

import pytest

import cavort
from cavort.kits.hitboxes import shapes
from tests.kits.hitboxes.ring import FLOOR, ring, run

KINDS = ("plain", "walker", "body", "crate", "wisp")


def place(machine, x, **values):
    """Some hover, so that all are in reach of each other."""
    rise = {"crate": 9, "wisp": 9, "walker": 6}.get(machine, 0)
    return {"machine": machine, "x": x, "y": FLOOR - rise, **values}


@pytest.mark.parametrize(("one", "other"), list(product(KINDS, repeat=2)))
def test_a_swing_hits_once_between_any_two_kits(one, other):
    world, attacker, near, behind = ring(place(one, 100), place(other, 122), place(other, 78))
    attacker.send("show", "swing")
    run(world, 14)
    assert (attacker["landed"], attacker["blows"], near["blows"], behind["blows"]) == (1, 0, 1, 0)


def test_boxes_are_mirrored_and_tell_the_damage_and_the_place():
    world, hero, right, left = ring({"x": 100, "facing": -1, "damage": 3}, {"x": 122}, {"x": 78})
    hero.send("show", "swing")
    run(world, 12)
    assert right["blows"] == 0
    assert (left["harm"], left["spot_x"], left["spot_y"]) == (3, 79, FLOOR - 8)


def test_a_hurt_box_replaces_the_body():
    world, hero, low, high = ring(
        {"x": 100}, {"x": 120, "sprite": "tall"}, place("wisp", 120, y=FLOOR + 27, sprite="tall")
    )
    hero.send("show", "swing")
    run(world, 12)
    assert (low["blows"], high["blows"]) == (0, 1)


def test_boxes_turn_with_a_rigid_body():
    spots = {"on the line": (130, -20), "in the corner of its bounds": (135, -50), "unturned": (150, -50)}
    world, _, *others = ring(
        place("crate", 100, y=-50, angle=45, sprite="lance"),
        *(place("wisp", x, y=y) for x, y in spots.values()),
    )
    run(world, 2)
    assert [each["blows"] for each in others] == [1, 0, 0]
    assert (others[0]["spot_x"], others[0]["spot_y"]) == pytest.approx((130, -20))


def test_a_round_body_is_not_hit_in_the_corner_of_its_bounds():
    world, hero, ball, box = ring(
        place("wisp", 100, y=0),
        *(place("crate", 133, y=y, shape=s) for y, s in ((-19, "circle"), (3, "box"))),
    )
    hero.send("show", "cut")
    run(world, 3)
    assert (ball["blows"], box["blows"]) == (0, 1)


@pytest.mark.parametrize("hitstop", [0, 1, 5])
@pytest.mark.parametrize(
    ("then", "keep", "blows"), [("cut2", False, 2), ("cut", False, 2), ("cut2", True, 1), (None, False, 1)]
)
@pytest.mark.parametrize("after", [1, 4])
def test_each_animation_that_starts_is_a_new_swing_and_hitstop_is_not(then, keep, blows, hitstop, after):
    world, hero, bat = ring({"x": 100, "hitstop": hitstop}, {"x": 120})
    hero.send("show", "cut")
    run(world, after)
    if then:
        hero.send("show", then, keep)
    run(world, 30)
    assert bat["blows"] == hero["landed"] == blows


def test_hitstop_freezes_both_once_they_have_answered():
    more = """
machine flincher uses platformer:
    state idle:
        on struck(by) -> hurt: knock_back(by, 3)
    final hurt: pass
"""
    world, hero, bat = ring({"x": 100, "hitstop": 4}, {"machine": "flincher", "x": 120}, more=more)
    hero.send("show", "cut")
    world.step()
    assert bat.state == "hurt"
    run(world, 4)
    assert (bat["x"], hero.animation_age) == (120, 0)
    world.step()
    assert (bat["x"], hero.animation_age) == (123, 1)


def test_hitstop_holds_a_rigid_body_and_gives_its_speed_back():
    world, hero, crate = ring({"x": 100, "hitstop": 6}, place("crate", 120, y=50, vx=3, spin=90))
    hero.send("show", "cut")
    world.step()
    pose = crate["x"], crate["angle"]
    run(world, 6)
    assert (crate["x"], crate["angle"]) == pose
    world.step()
    assert (crate["x"], crate["vx"]) == pytest.approx((pose[0] + 3 * 32 / 60, 3), abs=0.01)


@pytest.mark.parametrize("order", list(permutations(range(2))))
def test_two_who_hit_each_other_both_land_even_if_that_removes_them(order):
    more = "machine frail extends body:\n    on struck: remove()\n"
    values = {"machine": "frail", "invulnerable_ticks": 9, "hitstop": 3}
    pair = {"x": 100, **values}, {"x": 120, "facing": -1, **values}
    world, *fighters = ring(*(pair[at] for at in order), more=more)
    for each in fighters:
        each.send("show", "cut")
    world.step()
    assert [(each.alive, each["landed"]) for each in fighters] == [(False, 1)] * 2


def test_a_team_spares_its_own():
    teams = ("red", "red", "blue", "blue", "blue", "")
    world, red, *others = ring(*({"x": 118 if at else 100, "team": each} for at, each in enumerate(teams)))
    red.send("show", "cut")
    run(world, 2)
    assert [each["blows"] for each in others] == [0, 1, 1, 1, 1]


def test_an_attached_weapon_shares_its_holder_s_team_and_hitstop():
    world, hero, friend, foe, sword = ring(
        {"x": 100, "team": "red", "hitstop": 3}, {"x": 102, "team": "red"}, {"x": 104}, {"attach_x": -10}
    )
    sword["attached_to"] = hero
    sword.send("show", "cut")
    world.step()
    assert [each["blows"] for each in (hero, friend, foe)] == [0, 0, 1]
    assert hero.inactive


@pytest.mark.parametrize("damages", [(1, 2), (2, 1)])
@pytest.mark.parametrize("victim", [{"invulnerable_ticks": 20}, {"machine": "careful"}])
def test_invulnerability_shields_from_the_weaker_of_two_on_one_tick(damages, victim):
    more = "machine careful extends body:\n    on struck: make_invulnerable(20)\n"
    attackers = ({"x": 100, "team": "red", "damage": each} for each in damages)
    world, hero, *foes = ring({"x": 120, **victim}, *attackers, more=more)
    for each in foes:
        each.send("show", "cut")
    run(world, 8)
    assert (hero["blows"], hero["harm"]) == (1, 2)
    assert [each["landed"] for each in foes] == [each - 1 for each in damages]


def test_invulnerability_lasts_its_ticks_after_the_hitstop_and_blinks():
    more = """
machine blinker extends body:
    var seen = ""
    tick: seen += "b" if blinking else "i" if invulnerable else "."
"""
    world, hero, thorn = ring(
        {"machine": "blinker", "x": 100, "invulnerable_ticks": 10, "hitstop": 3},
        {"x": 104, "contact_damage": 2},
        more=more,
    )
    run(world, 14)
    assert (hero["seen"], hero["blows"]) == (".iiiibbbbii", 1)
    world.step()
    assert (hero["harm"], thorn["landed"]) == (4, 2)


def test_hits_pass_through_the_intangible():
    world, hero, ghost = ring({"x": 100}, {"x": 120, "intangible": True})
    hero.send("show", "cut")
    run(world, 3)
    assert ghost["blows"] == hero["landed"] == 0


@pytest.mark.parametrize("hitstop", [0, 4])
def test_contact_hurts_once_until_they_part(hitstop):
    world, thorn, bat = ring({"x": 100, "contact_damage": 1, "hitstop": hitstop}, {"x": 105})
    run(world, 20)
    assert bat["blows"] == 1
    for x in (200, 105):
        bat["x"] = x
        run(world, 6)
    assert bat["blows"] == thorn["landed"] == 2


@pytest.mark.parametrize(("x", "speed"), [(270, 2), (100, 45), (500, -45), (75, 150)])
def test_a_projectile_does_not_pass_through(x, speed):
    world, _, hero, aside = ring(
        {"x": x, "y": 60, "vx": speed, "floats": True, "width": 2, "contact_damage": 1},
        {"x": 300},
        {"x": 300, "y": 30, "floats": True},
    )
    run(world, 30)
    assert (hero["blows"], aside["blows"]) == (1, 0)


def test_rigid_bodies_that_lie_against_each_other_are_in_contact():
    world, _, other = ring(place("crate", 100, y=0, vx=1, contact_damage=1), place("crate", 120, y=0))
    run(world, 12)
    assert other["blows"] == 1


def test_strike_lands_even_if_the_projectile_is_removed_at_once():
    more = """
machine dart uses platformer, hitboxes:
    on touch(other): strike(other); remove()
machine keeper extends body:
    var last = none
    on struck(by): last = by; knock_back(by, 2)
"""
    world, dart, hero, friend = ring(
        {"machine": "dart", "x": 104, "damage": 5, "team": "red"},
        {"machine": "keeper", "x": 100},
        {"x": 108, "team": "red"},
        more=more,
    )
    run(world, 2)
    assert (dart.alive, hero["harm"], hero["vx"], hero["last"], friend["blows"]) == (False, 5, -2, None, 0)


def test_a_restored_world_goes_on_the_same():
    world, hero, _, _ = ring(
        {"x": 100, "hitstop": 3}, {"x": 120, "invulnerable_ticks": 2}, place("crate", 110, contact_damage=1)
    )
    hero.send("show", "cut")
    run(world, 2)
    moment, sums = world.snapshot(), []
    for _ in range(2):
        world.restore(moment)
        run(world, 20)
        sums.append(world.checksum())
    assert sums[0] == sums[1]


def test_many_attackers_are_compared_only_with_their_neighbours(monkeypatch):
    compared, meet = [], shapes.meeting_point
    monkeypatch.setattr(shapes, "meeting_point", lambda *both: compared.append(1) or meet(*both))
    world, *all_of_them = ring(*(place("wisp", 200 * (at // 2) + 20 * (at % 2)) for at in range(400)))
    for each in all_of_them:
        each["y"] = 0 if each["x"] % 200 == 0 else -8
        each.send("show", "cut")
    world.step()
    assert sum(each["blows"] for each in all_of_them) == 200
    assert len(compared) <= 2 * 400


def test_an_actor_at_infinity_meets_nothing():
    more = "machine lost extends wisp:\n    tick: x = (x + 10) * 1e200\n"
    world, lost, _ = ring({"machine": "lost", "sprite": "lance"}, {"x": 0, "contact_damage": 1}, more=more)
    run(world, 4)
    assert lost["landed"] == 0


def test_a_game_s_own_kit_describes_its_actors(tmp_path):
    class Boat(cavort.KitActor):
        v_x: float = cavort.var(0)
        v_y: float = cavort.var(0)
        v_lane: float = cavort.var(0)
        v_drift: float = cavort.var(0)

        def hitbox_body(self):
            return [((-9, 0), (0, -9), (9, 0))]

        def hitbox_reaches(self, victim):
            return victim.v_lane == self.v_lane

        def hitbox_knock(self, dx, dy, speed, lift):
            self.v_drift = speed if dx > 0 else -speed

    path = tmp_path / "boat.fsm"
    path.write_text("machine boat uses boats, hitboxes:\n    on struck(by): knock_back(by, 2)\n")
    machine, world = cavort.load(path, python=[cavort.Kit("boats", actor=Boat)]), cavort.World()
    world.spawn(machine, contact_damage=1)
    boats = [world.spawn(machine, x=x, lane=lane) for x, lane in ((15, 0), (-15, 0), (15, 1), (19, 0))]
    world.step()
    assert [each["drift"] for each in boats] == [2, -2, 0, 0]
