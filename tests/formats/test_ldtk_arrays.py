"""LDtk's arrays and Tiled's lists fill collections."""

import json
from pathlib import Path

import pytest

from cavort.project.loading import open_game
from cavort.session.session import Session
from tests import support
from tests.formats.ldtk_support import entities, entity, field, level, project, save

MACHINES = """
    machine main uses screens:
        enter: level("world")
    machine guard:
        var numbers = [9], words: set[str] = set(), flags: list[bool] = [], exits: list[str] = []
        var route: list[list[float]] = [], home = [0, 0], friends: list[guard] = []
        var stock: dict[str, float] = {}
        enter: print(numbers, words, flags, exits, route, home, friends, stock)
    machine crate:
        pass
"""


def yard(*fields):
    cast = entities(entity("Guard", *fields, iid="a"), entity("Guard", iid="b"), entity("Crate", iid="c"))
    save(support.make_game(Path("g"), MACHINES) / "levels", project(level(cast), level(name="Two")))


def link(iid, there="One"):
    return {"entityIid": iid, "levelIid": f"id-{there}"}


def first_guard():
    return Session(open_game([Path("g")])).world.actors[1]


def test_every_kind_of_array(cli):
    yard(
        field("Numbers", "Array<Int>", [3, None, -1]),
        field("words", "Array<LocalEnum.Item>", ["Sword", None, "Bow", "Sword"]),
        field("flags", "Array<Bool>", [False, None, True]),
        field("exits", "Array<EntityRef>", [None, link("x", "Two")]),
        field("route", "Array<Point>", [{"cx": 0, "cy": 1}, None, {"cx": 2, "cy": 1}]),
        field("home", "Point", {"cx": 1, "cy": 0}),
        field("friends", "Array<EntityRef>", [link("b"), None, link("a")]),
    )
    assert cli("run g --headless --ticks 1").stdout.split("\n")[:2] == [
        '[3, 0, -1] {"Sword", "Bow"} [false, false, true] ["", "world/Two"] [[4, 12], [], [20, 12]] [12, 4] '
        "[guard 3, guard 2] {}",
        "[9] set() [] [] [] [0, 0] [] {}",
    ]


def test_an_empty_array_empties_it(cli):
    yard(field("numbers", "Array<Float>", []))
    assert first_guard()["numbers"] == []


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (
            field("numbers", "Array<String>", ["1", "many", "more"]),
            "`numbers[1]` must be a number, but it is 'many'",
        ),
        (field("numbers", "Int", 4), "`numbers` must be a `list[float]`, but it is 4"),
        (field("numbers", "Array<Point>", [{"cx": 0, "cy": 0}]), "it is [4, 4]; a point is a `list[float]`"),
        (field("stock", "Array<Int>", [1]), "must be a `dict[str, float]`, but it is a list"),
        (
            field("friends", "Array<EntityRef>", [link("c")]),
            "`friends[0]` must point at an object that becomes an actor of `guard`",
        ),
        (
            field("friends", "Array<EntityRef>", [link("x", "Two")]),
            "`friends[0]` points into another level, so it is left out",
        ),
        (field("route", "Array<Point>", [{"cx": 0, "cy": 0}] * 34_000), "limit of 100,000"),
    ],
    ids=range(7),
)
def test_a_misfit_is_reported_at_its_entity(cli, given, said):
    yard(given)
    [found] = json.loads(cli("check g --json", None).stdout)
    lines = Path(found["file"]).read_text(encoding="utf-8").split("\n")
    assert said in found["message"] and '"Guard"' in "".join(lines[found["line"] - 1 : found["line"] + 1])


def test_tileds_lists_and_classes(cli):
    objects = """<object id="1" class="guard"><properties>
        <property name="numbers" type="list"><item type="int" value="1"/><item value="2.5"/></property>
        <property name="stock" type="class" propertytype="Stock"><properties>
            <property name="gem" type="int" value="3"/></properties></property>
        </properties></object>"""
    support.make_game(Path("g"), MACHINES, {"levels/world.tmx": support.level(objects)})
    assert (first_guard()["numbers"], first_guard()["stock"]) == ([1, 2.5], {"gem": 3})
