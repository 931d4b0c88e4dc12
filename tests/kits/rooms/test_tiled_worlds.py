import json

import pytest

from tests.kits.rooms.worlds import HERO, Play, screen, write_game


def tiled_map(folder, name, *objects):
    floor = {"class": "solid", "x": 0, "y": 80, "width": 160, "height": 16}
    listed = [
        {"id": n, **each} for n, each in enumerate(objects if len(objects) > 1 else (floor, *objects), 1)
    ]
    size = {"width": 10, "height": 6, "tilewidth": 16, "tileheight": 16}
    layers = [{"type": "objectgroup", "name": "things", "objects": listed}]
    path = folder / f"levels/{name}.tmj"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"type": "map", **size, "layers": layers}))


def game(folder, world, first="caves/m_0_0", more=""):
    (write_game(folder, screen(f'"{first}", travellers=hero') + HERO + more) / "levels/caves").mkdir(
        exist_ok=True
    )
    (folder / "levels/caves/all.world").write_text(json.dumps({"type": "world", **world}))
    return folder


HERO_OBJECT = {"class": "hero", "x": 120, "y": 80, "point": True}
LISTED = {"maps": [{"fileName": "m_0_0.tmj", "x": -160, "y": 5}, {"fileName": "m_1_0.tmj", "x": 0, "y": 5}]}
PATTERN = {
    "patterns": [{"regexp": r"m_(\d+)_(\d+)\.tmj", "multiplierX": 160, "multiplierY": 96, "offsetX": 7}]
}


@pytest.mark.parametrize(("world", "first"), [(LISTED, "caves/m_0_0"), (PATTERN, "caves/all")])
def test_a_world_lists_its_maps_or_has_a_pattern(tmp_path, cli, world, first):
    tiled_map(tmp_path, "caves/m_0_0", HERO_OBJECT)
    tiled_map(tmp_path, "caves/m_1_0")
    assert Play(game(tmp_path, world, first)).run(30, "right").entered == ["caves/m_0_0", "caves/m_1_0"]
    assert "world" not in cli("check .").output


def test_a_slope_goes_on_through_the_seam(tmp_path):
    def slope(x, y, *points):
        return {"class": "solid", "x": x, "y": y, "polygon": [{"x": a, "y": b} for a, b in points]}

    tiled_map(
        tmp_path, "caves/m_0_0", slope(0, 80, (0, 0), (128, 0), (160, -16), (160, 16), (0, 16)), HERO_OBJECT
    )
    far = {"class": "solid", "x": 64, "y": 32, "width": 96, "height": 64}
    tiled_map(tmp_path, "caves/m_1_0", slope(0, 64, (0, 0), (64, -32), (64, 32), (0, 32)), far)
    play = Play(game(tmp_path, LISTED))
    for way in ["right"] * 60 + ["left"] * 60:
        assert play.run(1, way).hero["floor"] and abs(play.hero["vx"]) == 2
    assert (play.at, len(play.entered)) == ((120, 80), 3)


def test_a_string_links_to_an_object_of_another_map(tmp_path):
    link = {"name": "gate", "type": "string", "value": "caves/m_1_0#north"}
    lever = {"class": "lever", "x": 9, "y": 9, "properties": [link]}
    floor = {"class": "solid", "x": 0, "y": 80, "width": 160, "height": 16}
    tiled_map(tmp_path, "caves/m_0_0", floor, HERO_OBJECT, lever)
    tiled_map(tmp_path, "caves/m_1_0", {"class": "gate", "name": "north", "x": 9, "y": 9})
    more = "machine lever:\n    var gate: gate = none\n    enter: send(open, to=gate)\n"
    more += "machine gate:\n    event open\n    var opened = false\n    on open: opened = true\n"
    assert Play(game(tmp_path, LISTED, more=more)).run(30, "right").all("gate")[0]["opened"]


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({"maps": [{"fileName": "gone.tmj"}]}, "gone.tmj"),
        ({"maps": LISTED["maps"][:1] * 2}, "has a place in the world `caves/all` already"),
        ({"maps": [{"fileName": "../../outside.tmj"}]}, "is no map of levels/"),
        ({"patterns": [{"regexp": "m_("}]}, "not a regular expression"),
        ({"patterns": [{"regexp": "m_(.)"}]}, "two groups"),
        ({"patterns": [{"regexp": r"(m)_(\d)"}]}, "matches no whole number"),
        ({"patterns": [{"regexp": r"x(\d)(\d)"}]}, "no map in its folder matches"),
    ],
)
def test_a_wrong_world_is_refused_with_its_place_but_only_by_a_game_that_uses_rooms(
    tmp_path, cli, world, message
):
    tiled_map(tmp_path, "caves/m_0_0", HERO_OBJECT)
    tiled_map(tmp_path, "../outside")
    game(tmp_path, world)
    output = cli("check .", 1).output
    assert message in output and "all.world:1:" in output
    write_game(tmp_path, 'machine main uses screens:\n    enter: level("caves/m_0_0")\n')
    cli("run . --headless --ticks 1")
