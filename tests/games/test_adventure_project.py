"""Emberwick's LDtk project holds together, so that the editor can go on working with it."""

import json
from itertools import product

import pytest
from PIL import Image

from artwork.adventure.world import ROOMS
from artwork.adventure.world.definitions import iid
from cavort.project.templates import GAMES

FOLDER = GAMES / "adventure/levels"
PROJECT = json.loads((FOLDER / "world.ldtk").read_text("utf-8"))
DEFS, LEVELS = PROJECT["defs"], {level["identifier"]: level for level in PROJECT["levels"]}
ANYTHING = 1000001


def records(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list):
            yield from records(each)


RECORDS = list(records(PROJECT))
BY_UID = {each["uid"]: each for each in RECORDS if "uid" in each}


def layer_of(level, name):
    return next(each for each in level["layerInstances"] if each["__identifier"] == name)


def applies(rule, layer, x, y):
    if (x - rule["xOffset"]) % rule["xModulo"] or (y - rule["yOffset"]) % rule["yModulo"]:
        return False
    reach, width = rule["size"] // 2, layer["__cWid"]
    for (dy, dx), need in zip(product(range(-reach, reach + 1), repeat=2), rule["pattern"], strict=True):
        inside = 0 <= x + dx < width and 0 <= y + dy < layer["__cHei"]
        value = layer["intGridCsv"][(y + dy) * width + x + dx] if inside else rule["outOfBoundsValue"]
        there = bool(value) if abs(need) == ANYTHING else value == abs(need)
        if need and (value is None or there != (need > 0)):
            return False
    return True


@pytest.mark.parametrize("name", LEVELS)
def test_the_rules_give_the_stored_tiles(name):
    layer, (area,) = layer_of(LEVELS[name], "Ground"), LEVELS[name]["fieldInstances"]
    definition = BY_UID[layer["layerDefUid"]]
    assert definition["biomeFieldUid"] == area["defUid"]
    groups = [each for each in definition["autoRuleGroups"] if area["__value"] in each["requiredBiomeValues"]]
    rules, expected = [rule for group in groups for rule in group["rules"]], []
    for cell, value in enumerate(layer["intGridCsv"]):
        y, x = divmod(cell, layer["__cWid"])
        if rule := next((each for each in rules if applies(each, layer, x, y)), None):
            expected.append(([16 * x, 16 * y], rule["tileRectsIds"], [rule["uid"], cell]))
        assert rule or not value
    assert [(tile["px"], [[tile["t"]]], tile["d"]) for tile in layer["autoLayerTiles"]] == expected


def test_no_rule_leaves_anything_to_chance():
    for rule in (each for each in RECORDS if "pattern" in each):
        assert rule["chance"] == len(rule["tileRectsIds"]) == 1 and rule["breakOnMatch"]
        assert not (rule["perlinActive"] or rule["flipX"] or rule["flipY"])


def test_uids_and_iids_are_unique_and_every_use_of_one_resolves():
    for key in ("uid", "iid"):
        found = [each[key] for each in RECORDS if key in each]
        assert len(found) == len(set(found))
    assert PROJECT["nextUid"] > max(BY_UID)
    iids = {PROJECT["dummyWorldIid"], *found}
    for record in RECORDS:
        for key, value in record.items():
            if key.endswith("Uid") and key != "nextUid" and value:
                assert value in BY_UID, key
            assert not key.endswith("Iid") or value in iids, key
        if "__identifier" in record:
            definition = BY_UID[record.get("defUid") or record["layerDefUid"]]
            assert (definition["identifier"], definition.get("__type")) == (
                record["__identifier"],
                record.get("__type"),
            )


def test_fields_hold_what_the_editor_will_read_back():
    enums = {
        f"LocalEnum.{each['identifier']}": [value["id"] for value in each["values"]] for each in DEFS["enums"]
    }
    places = {
        entity["iid"]: (entity["__identifier"], level["iid"], layer_of(level, "Entities")["iid"])
        for level in LEVELS.values()
        for entity in layer_of(level, "Entities")["entityInstances"]
    }
    for field in (each for each in RECORDS if "realEditorValues" in each):
        kind, value, (stored,) = field["__type"], field["__value"], field["realEditorValues"][0]["params"]
        if kind == "EntityRef":
            assert (stored, places[stored]) == (
                value["entityIid"],
                ("Gate", value["levelIid"], value["layerIid"]),
            )
        else:
            assert value == (f"#{stored:06X}" if kind == "Color" else stored)
            assert kind not in enums or value in enums[kind]


def test_tiles_lie_where_their_numbers_say():
    for tileset in DEFS["tilesets"]:
        with Image.open(FOLDER / tileset["relPath"]) as image:
            assert image.size == (tileset["pxWid"], tileset["pxHei"])
    for layer in (each for each in RECORDS if each.get("__tilesetDefUid")):
        tileset, side = BY_UID[layer["__tilesetDefUid"]], layer["__gridSize"]
        assert tileset["uid"] == (
            layer["overrideTilesetUid"] or BY_UID[layer["layerDefUid"]]["tilesetDefUid"]
        )
        for tile in layer["gridTiles"] + layer["autoLayerTiles"]:
            row, column = divmod(tile["t"], tileset["__cWid"])
            assert tile["src"] == [column * side, row * side] and row < tileset["__cHei"]
            assert [each * side for each in divmod(tile["d"][-1], layer["__cWid"])] == tile["px"][::-1]


def test_neighbours_know_each_other():
    names = {level["iid"]: name for name, level in LEVELS.items()}
    sides = {
        (name, names[each["levelIid"]]): each["dir"]
        for name in LEVELS
        for each in LEVELS[name]["__neighbours"]
    }
    assert (
        sides["Harbour", "Woods"] == "e"
        and sides["Woods", "Well"] == "s"
        and sides["Harbour", "Chandlery"] == ">"
    )
    opposite = str.maketrans("nsew<>", "snwe><")
    assert sides == {(other, name): side.translate(opposite) for (name, other), side in sides.items()}


def test_the_project_was_made_from_the_present_plans():
    assert list(LEVELS) == [room.name for room, _ in ROOMS]
    for room, _ in ROOMS:
        ground, entities = (layer_of(LEVELS[room.name], name) for name in ("Ground", "Entities"))
        assert ground["intGridCsv"] == [value for row in room.values() for value in row]
        assert {each["iid"]: each["__grid"] for each in entities["entityInstances"]} == {
            iid(room.name, each.kind.name, each.number): [each.column, each.row] for each in room.entities()
        }
