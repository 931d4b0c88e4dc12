"""The checker, hot reload, traces and packs."""

import json

import pytest

from cavort.devtools.hot_reload.migrate import migrate
from cavort.devtools.pack.file_selection import _standard
from cavort.project.loading import open_game
from cavort.session.session import Session
from tests.devtools.hot_reload.support import actors, play
from tests.kits.rooms.test_doors import DOOR, GAME, LINKED, START
from tests.kits.rooms.test_tiled_worlds import HERO_OBJECT, PATTERN, game, tiled_map
from tests.kits.rooms.worlds import HALL, HERO, project, ref, room, screen, thing, write_game
from tests.support import write


def findings(cli, tmp_path, machines, *rooms):
    write_game(tmp_path, machines, *rooms)
    lines = cli("check .", None).output.splitlines()
    return [each for each in lines if ": error: " in each or "world.ldtk" in each or "[missing]" in each]


@pytest.mark.parametrize(
    ("place", "hint"),
    [
        ({"x": 900, "y": 0}, "see it ["),
        ({"x": 160, "y": 96}, "see it ["),
        ({"x": 164, "y": 0}, "it misses `world/A` by 4 pixels"),
        ({"x": 144, "y": 0}, "it overlaps `world/A` by 16 pixels"),
        ({"x": 160, "y": 0, "depth": 1}, "at another depth"),
    ],
)
def test_a_room_that_nothing_leads_to(cli, tmp_path, place, hint):
    [line] = findings(cli, tmp_path, GAME, room("A", 0, 0, HALL, START), room("B", rows=HALL, **place))
    assert "no edge or door leads to the room `world/B`" in line and hint in line
    number = int(line.split(":")[1])
    assert '"B"' in (tmp_path / "levels/world.ldtk").read_text().splitlines()[number]


def test_rooms_that_lead_only_to_each_other_are_not_reached(cli, tmp_path):
    b = room("B", 900, 0, HALL, thing("Door", 9, 9, to="world/C"))
    assert len(findings(cli, tmp_path, GAME, room("A", 0, 0, HALL, START), b, room("C", 2000, 0, HALL))) == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"to": "world/Bb"}, "leads to the unknown room `world/Bb`"),
        ({}, "leads to no room"),
        ({"to": "world/B", "at": "wel"}, "no object of `world/B` is tagged `wel`; did you mean `well`?"),
        ({"to": ref("B", "deleted")}, "an object that `world/B` no longer has"),
        ({"to": ref("Z", "deleted")}, "a room that is gone"),
    ],
)
def test_a_door_to_nowhere(cli, tmp_path, fields, message):
    a = room("A", 0, 0, HALL, START, thing("Door", 60, 80, **fields))
    [line] = findings(cli, tmp_path, GAME, a, room("B", 160, 0, HALL, thing("Mark", 9, 9, name="well")))
    assert message in line and "world.ldtk:" in line


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("go_to_room(to)", None),
        ('go_to_room(f"world/{tags}")', None),
        ('go_to_room(f"world/{age}")', None),
        ("go_to_room(pick(room_names()))", None),
        ('go_to_room(to, at=f"door{age}")', None),
        ("game.next = to; go_to_room(game.next)", None),
        ('go_to_room("world/B", at="cellar")', "is tagged `cellar`"),
        ('go_to_room("world/B"); go_to_room("world/Z")', "there is no room `world/Z`"),
        ("go_to_room(room)", "no edge or door leads"),
    ],
)
def test_computed_names_raise_no_false_alarm(cli, tmp_path, call, expected):
    machines = screen().replace("game:\n", 'game:\n    var next = ""\n') + HERO
    machines += DOOR.replace("go_to_room(to, at=at)", call)
    a = room("A", 0, 0, HALL, START, thing("Door", 60, 80, to="world/B", tags="B"))
    found = findings(cli, tmp_path, machines, a, room("B", 900, 0, HALL))
    assert [expected in each for each in found] == [True] if expected else found == []


@pytest.mark.parametrize(("target", "cause"), [("gone", "has no actor `gone`"), ("c", "points at a `coin`")])
def test_a_link_to_nowhere(cli, tmp_path, target, cause):
    a = room("A", 0, 0, HALL, START, thing("Lever", 9, 9, gate=ref("B", target)))
    machines = LINKED.replace("HOW", "stay") + HERO
    [line] = findings(cli, tmp_path, machines, a, room("B", 160, 0, HALL, thing("Coin", 9, 9, "c")))
    assert cause in line


def test_a_room_needs_a_screen(cli, tmp_path):
    [line] = findings(cli, tmp_path, GAME.replace("screens, rooms", "rooms"), room("A", 0, 0, HALL))
    assert "write `uses screens, rooms`" in line


def test_hot_reload_keeps_the_traveller_in_its_room_and_the_links_working(tmp_path):
    def reloaded(session, *rooms):
        (tmp_path / "levels/world.ldtk").write_text(json.dumps(project(*rooms)))
        return migrate(session, open_game([tmp_path]))

    a = room("A", 0, 0, HALL, START, thing("Gate", 9, 9, "g"))
    lever = thing("Lever", 9, 9, gate=ref("A", "g"))
    machines = LINKED.replace("HOW", "stay").replace("y=game.y", 'y=game.y, transition="slide"') + HERO
    session = Session(open_game([write_game(tmp_path, machines, a, room("B", 160, 0, HALL, lever))]))
    session = play(reloaded(play(session), a, room("B", 160, 0, HALL, lever)), 75, "right")
    # The room has gone to the other side, and has gained a coin and a start.
    session = reloaded(
        session, a, room("B", -160, 0, HALL, thing("Coin", 9, 9), lever, thing("Hero", 99, 80))
    )
    play(session, 1)
    assert [each.machine.name for each in session.world.actors] == ["main", "hero", "lever", "coin"]
    assert actors(session, "hero")[0]["x"] == 10
    play(play(session, 1, "attack"), 80, "right")
    assert session.world["entered"] == ["world/A", "world/B", "world/A"]
    assert actors(session, "gate")[0]["opened"] and len(actors(session, "hero")) == 1


def test_scripts_traces_and_why_go_through_rooms_and_links(cli, tmp_path):
    a = room("A", 0, 0, HALL, START, thing("Lever", 9, 9, gate=ref("B", "g")))
    machines = LINKED.replace("HOW", "stay").replace("y=game.y", 'y=game.y, transition="slide"') + HERO
    write_game(tmp_path, machines, a, room("B", 160, 0, HALL, thing("Gate", 9, 9, "g")))
    write(tmp_path / "tests/a.inputs", '1 attack right\n80 expect gate: opened and room == "world/B"\n')
    cli("test . --sync")
    cli("run . --headless --inputs tests/a.inputs --trace out.jsonl --record out.rec")
    assert "gate" in cli("why out.rec --actor gate --tick 70").output


def test_a_pack_holds_the_world_and_all_its_maps(tmp_path):
    tiled_map(tmp_path, "caves/m_0_0", HERO_OBJECT)
    tiled_map(tmp_path, "caves/m_1_0")
    names = {each.name for each in _standard(game(tmp_path, PATTERN))}
    assert {"all.world", "m_0_0.tmj", "m_1_0.tmj"} <= names


@pytest.mark.parametrize(
    ("rule", "ending"),
    [
        ('when room == "Attic"', "never equal; did you mean `world/Attic`? [missing]"),
        ('when "world" != room', "never equal; write `world/A` [missing]"),
        ('on entered_room(name) if name == "world/Atic"', "did you mean `world/Attic`? [missing]"),
        ('when room == "world/Zoo"', "never equal [missing]"),
        ('when room == "" or room == "world/Attic"', None),
    ],
)
def test_a_comparison_with_no_rooms_name(cli, tmp_path, rule, ending):
    machines = screen(more=f"        {rule} -> stay: quit()") + HERO
    found = findings(cli, tmp_path, machines, room("A", 0, 0, HALL, START), room("Attic", 160, 0, HALL))
    assert [each.endswith(ending) for each in found] == [True] if ending else found == []
