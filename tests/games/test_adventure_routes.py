"""Where a player can go in Emberwick, worked out tile by tile from the LDtk project.

A careful player keeps about a tile of slack on jumps, and must be able to finish. A daring one makes the
hero's longest jumps, and must still find the locked ways locked.
"""

import json
from collections import defaultdict
from functools import cache, reduce
from itertools import count
from operator import or_

import pytest

from cavort.project.templates import GAMES

LEVELS = json.loads((GAMES / "adventure/levels/world.ldtk").read_text("utf-8"))["levels"]
SOLID, ONE_WAY, LADDER, HAZARD = 1, 2, 3, 4
# Tiles up and tiles of gap, with no ability, with the feather, and with both.
CAREFUL = [(2, 3), (5, 5), (5, 10)]
DARING = [(3, 5), (6, 9), (6, 13)]
# What the player gets, in order. A stage is the number of these that she has.
STEPS = [("Nest", "Relic"), ("Belfry", "Lever"), ("Forge", "Relic"), ("Well", "Lever"), ("Throne", "Queen")]
FEATHER, FORGE_GATE, DASH, WELL_GATE = 1, 2, 3, 4

GROUND, ROOM, THINGS = {}, {}, []
for level in LEVELS:
    layers = {each["__identifier"]: each for each in level["layerInstances"]}
    left, top = level["worldX"] // 16 + 1000 * level["worldDepth"], level["worldY"] // 16
    for index, value in enumerate(layers["Ground"]["intGridCsv"]):
        row, column = divmod(index, layers["Ground"]["__cWid"])
        GROUND[left + column, top + row], ROOM[left + column, top + row] = value, level["identifier"]
    for each in layers["Entities"]["entityInstances"]:
        fields = {field["__identifier"]: field["__value"] for field in each["fieldInstances"]}
        spot = left + each["__grid"][0], top + each["__grid"][1]
        THINGS.append((level["identifier"], each["__identifier"], spot, each["height"] // 16, fields))


def spots(room, kind):
    return [spot for *name, spot, _, _ in THINGS if name == [room, kind]]


def floor_under(x, y):
    return (x, y) if GROUND[x, y + 1] else floor_under(x, y + 1)


(START,) = spots("Harbour", "Hero")
DOORS = {
    (f"world/{room}", fields["tags"]): (spot, fields) for room, _, spot, _, fields in THINGS if "at" in fields
}
THROUGH = {spot: DOORS[fields["to_room"], fields["at"]][0] for spot, fields in DOORS.values()}
# A set of places is one number, with a bit for each.
BITS = defaultdict((1 << n for n in count()).__next__)


@cache
def moves(stage, daring):
    """From each place to stand, the others that one walk, climb, jump or door leads to."""
    climb, gap = (DARING if daring else CAREFUL)[(stage >= FEATHER) + (stage >= DASH)]
    opens = {"Bramble": DASH, "Forge": FORGE_GATE, "Well": WELL_GATE}
    shut = {
        (x, y - up)
        for room, kind, (x, y), tall, _ in THINGS
        if kind in ("Bramble", "Gate") and stage < opens.get(kind, opens.get(room))
        for up in range(tall)
    }
    clear = {spot for spot, value in GROUND.items() if value not in (SOLID, HAZARD)} - shut
    fits = {(x, y) for x, y in clear if (x, y - 1) in clear or (x, y - 1) not in GROUND}
    stands = {
        (x, y)
        for x, y in fits
        if GROUND[x, y] == LADDER or GROUND.get((x, y + 1)) in (SOLID, ONE_WAY, LADDER)
    }

    @cache
    def landings(x, y, up, run):
        """`run` is in half tiles. Rising costs a careful player some, and falling gives a daring one more."""
        if (x, y) not in fits:
            return 0
        found = BITS[x, y] if (x, y) in stands else 0
        if up:
            found |= landings(x, y - 1, up - 1, max(run - (not daring), 0))
        if run >= 2:
            found |= landings(x - 1, y, up, run - 2) | landings(x + 1, y, up, run - 2)
        if (x, y) not in stands:
            found |= landings(x, y + 1, 0, min(run + 2, 2 * gap) if daring else max(run - 2, 0))
        return found

    return {
        (x, y): landings(x, y, climb, 2 * gap + 2)
        | landings(x, y + 1, 0, 2)
        | BITS[THROUGH.get((x, y), (x, y))]
        for x, y in stands
    }


def reachable(stage, daring):
    links, bits, seen = moves(stage, daring), BITS[START], set()
    while fresh := {spot for spot in links.keys() - seen if BITS[spot] & bits}:
        seen |= fresh
        bits = reduce(or_, map(links.get, fresh), bits)
    return seen


def leading_to(goal, stage):
    links, bits, seen = moves(stage, False), BITS[goal], set()
    while fresh := {spot for spot in links.keys() - seen if links[spot] & bits}:
        seen |= fresh
        bits = reduce(or_, map(BITS.get, fresh), bits)
    return seen


@pytest.mark.parametrize(
    ("stage", "rooms"),
    [
        (0, "Harbour Chandlery Woods Canopy Nest"),
        (FEATHER, "Harbour Chandlery Woods Canopy Nest Aqueduct Belfry Forge"),
        (FORGE_GATE, "Harbour Chandlery Woods Canopy Nest Aqueduct Belfry Forge"),
    ],
)
def test_no_step_can_be_skipped(stage, rooms):
    reached = reachable(stage, True)
    assert {ROOM[each] for each in reached} == set(rooms.split())
    assert not [step for step in STEPS[stage + 1 :] if floor_under(*spots(*step)[0]) in reached]


@pytest.mark.parametrize("stage", range(len(STEPS)))
def test_the_next_step_can_be_reached_from_wherever_a_player_gets(stage):
    safe = leading_to(floor_under(*spots(*STEPS[stage])[0]), stage)
    assert sorted((ROOM[each], each) for each in reachable(stage, True) - safe) == []


def test_everything_can_be_reached_in_the_end():
    reached = reachable(WELL_GATE, False)
    missed = [
        (room, kind)
        for room, kind, spot, _, _ in THINGS
        if kind != "Moth" and floor_under(*spot) not in reached
    ]
    assert missed == []


def test_some_chests_wait_for_each_ability():
    chests = {spot for _, kind, spot, _, _ in THINGS if kind == "Chest"}
    none, feather, both = (chests & reachable(stage, True) for stage in (0, FORGE_GATE, DASH))
    assert none < feather < both == chests


def test_what_does_not_fly_stands_on_a_floor():
    for room, kind, (x, y), _, _ in THINGS:
        assert GROUND[x, y] == 0, (room, kind)
        assert kind in ("Moth", "Queen") or GROUND[x, y + 1] in (SOLID, ONE_WAY), (room, kind)


def test_openings_match_and_nothing_hurts_near_them():
    foes = [spot for _, kind, spot, _, _ in THINGS if kind in ("Rat", "Moth", "Spitter", "Crab", "Queen")]
    dangers = foes + [spot for spot, value in GROUND.items() if value == HAZARD]
    for (x, y), room in ROOM.items():
        for beyond in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if GROUND[x, y] != SOLID and ROOM.get(beyond, room) != room:
                assert GROUND[beyond] == GROUND[x, y], (room, x, y)
                near = [at for at in dangers if ROOM[at] == room and max(abs(at[0] - x), abs(at[1] - y)) < 4]
                assert near == [], room
