import pytest

import cavort
from tests.kits.rooms.worlds import HALL, HERO, Play, ref, room, screen, thing

DOOR = """
machine door uses platformer:
    var to = "", at = "", tags = ""
    const ghost = true, floats = true
    on touch(other): go_to_room(to, at=at)
"""
GAME = screen() + HERO + DOOR
START = thing("Hero", 20, 80)


def two_doors(there="B"):
    a = room("A", 0, 0, HALL, START, thing("Door", 60, 80, "out", to=ref(there, "in")))
    b = room("B", 900, 0, HALL, thing("Door", 30, 80), thing("Door", 100, 80, "in", to=ref("A", "out")))
    return a, b


def test_a_reference_is_enough_and_the_door_does_not_send_the_hero_back(tmp_path):
    play = Play(tmp_path, GAME, *two_doors()).until_room_changes("right")
    assert (play.run(30).at, play.entered) == ((100, 80), ["A", "B"])
    assert play.run(12, "right").until_room_changes("left").at == (60, 80)


def test_a_door_that_takes_a_button_can_be_taken_back_at_once(tmp_path):
    machines = GAME.replace("on touch(other):", "input up\n    on touch(other) if pressed(up):")
    play = Play(tmp_path, machines, *two_doors()).run(20, "right").run(1, "up").run(1).run(1, "up")
    assert play.entered == ["A", "B", "A"]


def test_the_hero_may_be_the_one_who_asks(tmp_path):
    hero = HERO + '    on touch(other) if has_tag(other, "door"): go_to_room(other.to)\n'
    door = DOOR.replace("    on touch(other): go_to_room(to, at=at)\n", "")
    play = Play(tmp_path, screen() + hero + door, *two_doors()).until_room_changes("right")
    assert (play.run(9).at, play.entered) == ((100, 80), ["A", "B"])


def test_a_reference_within_the_room_is_a_teleporter(tmp_path):
    things = thing("Door", 60, 80, to=ref("A", "far")), thing("Pad", 140, 80, "far")
    play = Play(tmp_path, GAME, room("A", 0, 0, HALL, START, *things))
    assert play.until_room_changes("right").at == (140, 80)


@pytest.mark.parametrize(
    ("at", "x"), [("cellar", 40), ("well", 70), ("Shrine", 70), ("door", 40), ("door-iid", 40), ("", 130)]
)
def test_what_at_can_name(tmp_path, at, x):
    there = (
        thing("Door", 40, 80, "door-iid", to="world/A", tags="back cellar"),
        thing("Shrine", 70, 80, name="well"),
    )
    a = room("A", 0, 0, HALL, START, thing("Door", 60, 80, to="world/B", at=at))
    play = Play(tmp_path, GAME, a, room("B", 900, 0, HALL, *there, thing("Hero", 130, 80)))
    assert (play.until_room_changes("right").at, len(play.all("hero"))) == ((x, 80), 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"to": "world/Aa"}, "no room `world/Aa`; did you mean `world/A`"),
        ({"to": "world/A", "at": "x"}, "is tagged `x`"),
    ],
)
def test_a_door_to_nowhere_is_a_fault(tmp_path, fields, message):
    play = Play(tmp_path, GAME, room("A", 0, 0, HALL, START, thing("Door", 60, 80, **fields)))
    with pytest.raises(cavort.Fault, match=message):
        play.run(30, "right")


@pytest.mark.parametrize(("place", "x"), [('at="shrine"', 70), ("x=33, y=80", 33)])
def test_a_game_starts_where_it_was_saved_with_the_worlds_own_hero(tmp_path, place, x):
    rooms = (
        room("A", 0, 0, HALL, thing("Hero", 9, 80, life=7)),
        room("B", 160, 0, HALL, thing("Shrine", 70, 80)),
    )
    play = Play(tmp_path, screen(f'"world/B", travellers=hero, {place}') + HERO, *rooms)
    assert (play.at, play.hero["life"], play.entered) == ((x, 80), 7, ["B"])


@pytest.mark.parametrize("opening", ['"world/A"', '"world/B", x=20, y=80'])
def test_a_marker_that_spawns_the_hero_does_so_once(tmp_path, opening):
    marker = "machine start:\n    var x = 0, y = 0\n    enter: spawn(hero, x=x, y=y, life=9); remove()\n"
    rooms = room("A", 0, 0, HALL, thing("Start", 20, 80)), room("B", 160, 0, HALL)
    play = Play(tmp_path, screen(f"{opening}, travellers=hero") + HERO + marker, *rooms)
    play.run(90, "right").run(200, "left")
    assert ([each["life"] for each in play.all("hero")], play.entered[-2:]) == ([9], ["B", "A"])


JOIN = "        input join\n        when pressed(join) -> stay: add_traveller(hero, controller=2)\n"
COOP = screen(more=JOIN.replace("        input join\n", "") + "    input join\n") + HERO


def test_a_second_player_drops_in_and_arrives_beside_the_first(tmp_path):
    b = room("B", 160, 0, ".......... " * 4 + "..#....... ##########")
    play = Play(tmp_path, COOP, room("A", 0, 0, HALL, thing("Hero", 120, 80)), b).run(1, "join").run(1)
    first, second = play.all("hero")
    assert (second["x"], second["y"], second["controller"]) == (106, 80, 2)
    play.until_room_changes("right")
    assert [(each["x"], each["y"]) for each in play.all("hero")] == [(0, 80), (14, 80)]
    first.remove()
    assert play.run(20, "p2.left").entered == ["A", "B", "A"]


def test_either_player_crosses_and_the_other_cannot_pull_straight_back(tmp_path):
    play = Play(tmp_path, COOP, room("A", 0, 0, HALL, thing("Hero", 120, 80)), room("B", 160, 0, HALL))
    first, second = play.run(1, "join").run(1).all("hero")
    play.until_room_changes("p2.right")
    assert (play.entered, second["x"], first["x"], first["y"]) == (["A", "B"], 0, 14, 80)
    assert play.run(55, "left").entered == ["A", "B"] and first["x"] >= 0
    assert play.run(10, "left").entered == ["A", "B", "A"]


def test_of_two_who_cross_on_one_tick_the_lowest_id_decides(tmp_path):
    rooms = room("A", 0, 0, HALL, thing("Hero", 80, 80)), room("B", 160, 0, HALL), room("C", -160, 0, HALL)
    play = Play(tmp_path, COOP, *rooms).run(1, "join").run(1)
    first, second = play.all("hero")
    first["x"], second["x"] = 0.5, 159.5
    assert play.run(1, "left", "p2.right").entered == ["A", "C"]


def test_a_second_player_who_falls_through_an_open_edge_just_after_arriving_comes_back(tmp_path):
    a = room("A", 0, 0, ".......... " * 5 + "##...#####")
    rooms = room("C", 160, 0, HALL, thing("Hero", 20, 80)), a, room("B", 0, 96, HALL)
    play = (
        Play(tmp_path, COOP.replace("world/A", "world/C"), *rooms).run(1, "join").until_room_changes("left")
    )
    first, second = play.all("hero")
    second["x"] = 56
    assert play.run(40).entered == ["C", "A"]
    assert abs(second["x"] - first["x"]) == 14 and second["y"] == 80


def test_the_words_answer_in_every_machine_and_a_machines_own_names_hide_them(tmp_path):
    machines = screen().replace("game:\n", 'game:\n    slot var room = "none"\n') + HERO
    machines += """
machine sign:
    var seen = "", sizes: list[float] = []
    enter:
        seen = f"{room} {game.room} {room_box(room).world}"
        for name in room_names():
            let box = room_box(name)
            sizes += [box.x, box.y, box.width, box.height, box.depth]
machine mute:
    var room = 3, twice = 0
    enter: twice = room * 2
"""
    a = room("A", 0, 0, HALL, START, thing("Sign", 9, 9), thing("Mute", 9, 9))
    play = Play(tmp_path, machines, a, room("B", -32, 96, "..", depth=2))
    assert (play.all("sign")[0]["seen"], play.all("mute")[0]["twice"]) == ("world/A none world", 6)
    assert play.all("sign")[0]["sizes"] == [0, 0, 160, 96, 0, -32, 96, 32, 16, 2]


LINKED = """
game:
    var entered: list[str] = []
    slot var room = "world/A", x = 0, y = 0
machine main uses screens, rooms:
    input save, load
    state exploring:
        enter: open_room(game.room, travellers=hero, x=game.x, y=game.y)
        on entered_room(name): game.entered.append(name)
        when pressed(save) -> stay:
            game.room = room; game.x = 20; game.y = 80
            save_slot(1)
        when pressed(load) -> HOW
machine lever:
    input attack
    var gate: gate = none, was_open = false
    when pressed(attack) -> stay:
        was_open = gate.opened
        send(open(by=3), to=gate)
machine gate:
    event open(by = 0)
    kept var opened = false, pulls = 0
    on open(by): opened = true; pulls += by
machine coin:
    input attack
    when pressed(attack) -> stay: remove_for_good()
"""


def linked(tmp_path, how="again exploring: load_slot(1)"):
    a = room("A", 0, 0, HALL, START, thing("Lever", 9, 9, gate=ref("B", "g")), thing("Coin", 9, 9))
    return Play(
        tmp_path, LINKED.replace("HOW", how) + HERO, a, room("B", 160, 0, HALL, thing("Gate", 9, 9, "g"))
    )


def test_a_lever_opens_a_gate_in_a_room_that_is_not_loaded(tmp_path):
    play = linked(tmp_path).run(1, "attack").run(1).run(1, "attack")
    assert play.all("gate") == [] and not play.all("lever")[0]["was_open"]
    assert play.until_room_changes("right").run(1).all("gate")[0]["pulls"] == 6
    assert play.until_room_changes("left").all("coin") == []
    assert play.until_room_changes("right").run(2).all("gate")[0]["pulls"] == 6
    assert play.until_room_changes("left").run(1, "attack").all("lever")[0]["was_open"]


@pytest.mark.parametrize(
    "how",
    ["again exploring: load_slot(1)", "stay: load_slot(1); open_room(game.room, hero, x=game.x, y=game.y)"],
)
def test_a_slot_holds_the_events_that_wait_and_is_loaded_with_its_room(tmp_path, how):
    play = linked(tmp_path, how).run(1, "attack", "save").run(1).run(1, "attack")
    assert play.until_room_changes("right").run(1).all("gate")[0]["pulls"] == 6
    play.run(1, "load")
    assert (play.entered, play.at, len(play.all("hero")), play.all("coin")) == (
        ["A", "B", "A"],
        (20, 80),
        1,
        [],
    )
    assert play.until_room_changes("right").run(1).all("gate")[0]["pulls"] == 3


def test_a_rewind_takes_an_event_back(tmp_path):
    play = linked(tmp_path)
    before, checksum = play.world.snapshot(), play.world.checksum()
    play.run(1, "attack").until_room_changes("right").world.restore(before)
    assert play.world.checksum() == checksum
    assert not play.until_room_changes("right").run(1).all("gate")[0]["opened"]


def test_a_second_player_can_be_there_from_the_start(tmp_path):
    machines = GAME.replace("travellers=hero)", "travellers=hero); add_traveller(hero, controller=2)")
    play = Play(tmp_path, machines, room("A", 0, 0, HALL, thing("Hero", 120, 80)))
    assert [(each["controller"], each["x"]) for each in play.all("hero")] == [(1, 120), (2, 106)]
