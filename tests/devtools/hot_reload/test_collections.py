"""Collections across a reload."""

import pytest

from tests.devtools.hot_reload.support import actors, begin, edited, play
from tests.support import level

MACHINES = """
    game:
        var posts: dict[str, list[actor]] = {}
    machine main uses screens:
        var xs = [1, 2], order = {"a", "b"}, names: list[str] = [], waited = 0
        var crew: list[actor] = [], team: set[actor] = set(), by_name: dict[str, actor] = {}
        event met(others: list[actor] = [])
        enter:
            names.append("Ann")
            crew.append(spawn(bat)); crew.append(spawn(rat))
            team = set(crew); by_name = {"b": crew[0], "r": crew[1]}; game.posts["gate"] = crew
        tick: waited = since(any(x > 1 and age < 2 for x in xs)); send(met(crew))
        on met(others): print(others)
    machine bat:
        pass
    machine rat:
        pass
"""


def test_they_keep_their_items_and_hold_the_new_actors(tmp_path):
    old = play(begin(tmp_path, MACHINES), 5)
    new = edited(old, 'names.append("Ann")', 'let more = 1; names.append("Bob")')
    bat, rat = new.world.actors[1:]
    assert (new.first["names"], new.first["crew"], list(new.first["team"])) == (
        ["Ann"],
        [bat, rat],
        [bat, rat],
    )
    assert (new.first["by_name"], new.world["posts"]) == ({"b": bat, "r": rat}, {"gate": [bat, rat]})
    assert play(new).first["waited"] == play(old).first["waited"] < 10
    bat.remove()
    assert new.first["crew"] == [rat] and len(old.first["crew"]) == 2


def test_actors_of_a_deleted_machine_drop_out(tmp_path):
    old = play(begin(tmp_path, MACHINES), 2)
    new = edited(old, "machine rat:", "machine mouse:", "spawn(rat)", "spawn(mouse)")
    [bat] = actors(new, "bat")
    assert (new.first["crew"], new.first["team"], new.first["by_name"]) == (
        [bat],
        {bat},
        {"b": bat, "r": None},
    )
    assert [each.values for each in new.world.step()] == [("[bat 2]",)]


@pytest.mark.parametrize(
    ("changes", "name", "value"),
    [
        (("xs = [1, 2]", "xs = [7]"), "xs", [7]),
        (('{"a", "b"}', '{"b", "a"}'), "order", ["b", "a"]),
        (("names: list[str] = []", 'names = ["Cy"]'), "names", ["Ann"]),
        (("names: list[str] = []", "names = [5]", '"Ann"', "1"), "names", [5]),
        (("names: list[str] = []", "names: set[str] = set()", "names.append", "names.add"), "names", []),
    ],
)
def test_a_new_first_value_or_type(tmp_path, changes, name, value):
    assert list(edited(play(begin(tmp_path, MACHINES)), *changes).first[name]) == value


GUARDS = """
    machine main uses screens:
        enter: level("yard")
    machine guard:
        var x = 0, y = 0, friends: list[guard] = [], homes: list[float] = []
        enter: homes.append(x)
"""
OBJECTS = """<object id="1" class="guard" x="8" y="8"><properties><property name="friends" type="list">
    <item type="object" value="2"/></property></properties></object>
    <object id="2" class="guard" x="16" y="8"/>"""


def test_a_levels_list_of_objects_is_edited(tmp_path):
    old = play(begin(tmp_path, GUARDS, {"levels/yard.tmx": level(OBJECTS)}))
    assert actors(old, "guard")[0]["friends"] == actors(old, "guard")[1:]
    changes = (
        '<item type="object" value="2"/>',
        '<item type="object" value="3"/><item type="object" value="2"/>',
    )
    added = '<object id="2"', '<object id="3" class="guard" x="24" y="8"/><object id="2"'
    new = play(edited(old, *changes, *added, 'x="8"', 'x="9"', file="levels/yard.tmx"))
    first, second, third = actors(new, "guard")
    assert (first["friends"], first["homes"]) == ([third, second], [8])
    new = edited(new, 'name="friends"', 'name="other"', file="levels/yard.tmx")
    assert actors(new, "guard")[0]["friends"] == []
