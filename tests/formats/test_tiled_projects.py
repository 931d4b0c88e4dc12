import json
import random

import pytest

from cavort.base.diagnostics import LoadError
from cavort.formats.tiled import read_tiled, read_world
from tests.formats.test_tiled_refusals import mutate_bytes, mutate_json, mutate_xml
from tests.formats.tiled_support import SHEET, diagnostic, layer, write_map


def write_project(folder, **classes):
    types = [{"name": name, "type": "class", "members": members} for name, members in classes.items()]
    (folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}), encoding="utf-8")


def number(name, value):
    return {"name": name, "type": "int", "value": value}


def inner(name, kind, **values):
    return {"name": name, "type": "class", "propertyType": kind, "value": values}


def test_class_defaults_lie_under_every_other_value(tmp_path):
    bat = [number("life", 1), number("speed", 2), number("size", 3), inner("loot", "Loot", gems=7)]
    write_project(tmp_path, Bat=bat, Loot=[number("coins", 4), number("gems", 0), number("keys", 0)])
    tile = '<tile id="0" type="Bat"><properties><property name="speed" value="9"/></properties></tile>'
    body = """<objectgroup class="Loot"><object id="1" gid="1"><properties><property name="life" value="5"/>
    <property name="loot" type="class" propertytype="Loot"><properties><property name="keys" value="1"/>
    </properties></property></properties></object></objectgroup>"""
    level = read_tiled(write_map(tmp_path / "levels", body, SHEET.replace("</tileset>", f"{tile}</tileset>")))
    loot = {"coins": 4, "gems": 7, "keys": "1"}
    assert level.layers[0].objects[0].properties == {"life": "5", "speed": "9", "size": 3, "loot": loot}
    assert (level.tiles[1].properties["life"], level.layers[0].properties["coins"]) == (1, 4)


def test_object_types_count_only_inside_the_game(tmp_path):
    bat = '<objecttype name="Bat"><property name="life" type="int" default="3"/></objecttype>'
    (tmp_path / "objecttypes.xml").write_text(f"<objecttypes>{bat}</objecttypes>", encoding="utf-8")
    path = write_map(tmp_path / "game", '<objectgroup><object id="1" type="Bat"/></objectgroup>')
    assert read_tiled(path).layers[0].objects[0].properties == {"life": 3}
    (tmp_path / "game" / "game.toml").touch()
    assert read_tiled(path).layers[0].objects[0].properties == {}


@pytest.mark.parametrize(
    "classes",
    [
        {"C0": [inner("again", "C0")]},
        {f"C{n}": [inner(name, f"C{n + 1}") for name in "abcd"] for n in range(30)},
    ],
    ids=["circle", "bomb"],
)
def test_endless_classes_are_refused(tmp_path, classes):
    write_project(tmp_path, **classes)
    found = diagnostic(write_map(tmp_path, '<objectgroup><object id="1" type="C0"/></objectgroup>'))
    assert (found.code, found.span.file) == ("limit", str(tmp_path / "game.tiled-project"))


def test_a_world_gives_its_maps_their_positions(tmp_path):
    write_map(tmp_path / "maps", layer([1, 2, 3, 4]))
    path = tmp_path / "all.world"
    path.write_text(
        json.dumps({"type": "world", "maps": [{"fileName": "maps\\map.tmx", "x": -16, "y": 8}]}),
        encoding="utf-8",
    )
    assert read_world(path)["map"].properties == {"world_x": -16, "world_y": 8}
    path.write_text(json.dumps({"type": "world", "patterns": [{"regexp": "a"}]}), encoding="utf-8")
    with pytest.raises(LoadError, match="two groups"):
        read_world(path)


@pytest.mark.parametrize("name", ["all.world", "game.tiled-project", "objecttypes.xml"])
def test_mutations_load_or_are_refused(tmp_path, name, rounds=150):
    write_map(tmp_path, '<objectgroup><object id="1" type="Bat"/></objectgroup>')
    world, victim = tmp_path / "all.world", tmp_path / name
    world.write_text(
        json.dumps({"type": "world", "maps": [{"fileName": "map.tmx", "x": 1, "y": 8}]}), encoding="utf-8"
    )
    if name == "objecttypes.xml":
        bat = '<objecttype name="Bat"><property name="life" type="int" default="3"/></objecttype>'
        victim.write_text(f"<objecttypes>{bat}</objecttypes>", encoding="utf-8")
    else:
        write_project(
            tmp_path, Bat=[number("life", 1), inner("loot", "Loot", gems=7)], Loot=[number("gems", 0)]
        )
    by_shape = mutate_xml if name.endswith(".xml") else mutate_json
    original, chance, refused = victim.read_bytes(), random.Random(name), 0
    for _ in range(rounds):
        victim.write_bytes(chance.choice([mutate_bytes, by_shape, by_shape])(original, chance))
        try:
            read_world(world)
        except LoadError:
            refused += 1
    assert 0 < refused < rounds
