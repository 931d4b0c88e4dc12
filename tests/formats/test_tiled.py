import json
import subprocess
import sys

import pytest

from cavort.assets.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK, ObjectLink
from cavort.assets.sprite_sheet import Picture
from cavort.formats.tiled import read_tiled
from tests.formats.tiled_support import (
    PACKERS,
    SHEET,
    content,
    layer,
    noise,
    packed,
    run_tool,
    write_full_map,
    write_map,
)

CELLS = [1, 0, 8 | FLIP_X | FLIP_DIAGONAL, 2 | FLIP_Y]


def write_json(folder, **more):
    noise(folder / "sheet.png", 32, 16)
    sheet = {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png", **more.pop("sheet", {})}
    top = {
        "width": 2,
        "height": 2,
        "tilewidth": 8,
        "tileheight": 8,
        "tilesets": [sheet],
        "layers": [],
        **more,
    }
    (folder / "map.tmj").write_text(json.dumps(top), encoding="utf-8")
    return folder / "map.tmj"


def objects(folder, body, tilesets=SHEET):
    return read_tiled(write_map(folder, f"<objectgroup>{body}</objectgroup>", tilesets)).layers[0].objects


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_both_syntaxes(tmp_path, compression):
    data = packed(CELLS, compression)
    wrapped = f"\n  {data[:8]}\n{data[8:]}\n "
    body = f'<layer><data encoding="base64" compression="{compression}">{wrapped}</data></layer>'
    record = {"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data}
    for path in write_map(tmp_path, body), write_json(tmp_path, layers=[record]):
        assert list(read_tiled(path).layers[0].cells) == CELLS


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">1,0,\n2684354568,1073741826</data>',
        '<data encoding="csv">01, 0.0\n2684354568,1073741826,\n</data>',
        '<data><tile gid="1"/><tile/><tile gid="2684354568"/><tile gid="1073741826"/></data>',
    ],
)
def test_plain_encodings(tmp_path, data):
    assert list(read_tiled(write_map(tmp_path, f"<layer>{data}</layer>")).layers[0].cells) == CELLS


def test_mostly_empty_csv(tmp_path):
    cells = [0] * 97 + [3, 0, FLIP_X | 2]
    level = read_tiled(write_map(tmp_path, layer(cells, 10), width=10, height=10))
    assert list(level.layers[0].cells) == cells


def test_flags_that_mean_nothing_are_cleared(tmp_path):
    level = read_tiled(write_map(tmp_path, layer([FLIP_X, 0x1000_0002, 0x9000_0002, 1])))
    assert list(level.layers[0].cells) == [0, 2, FLIP_X | 2, 1]


def test_infinite_map_grows_to_its_tiles_and_everything_moves_along(tmp_path):
    body = """<layer><data encoding="csv">
      <chunk x="-4" y="-2" width="4" height="2">0,0,0,0, 0,0,5,0</chunk>
      <chunk x="0" y="0" width="4" height="2">1,0,0,0, 0,0,2,0</chunk></data></layer>
      <layer name="blank"><data encoding="base64" compression="zlib"/></layer>
      <objectgroup><object x="1" y="1"/></objectgroup><imagelayer><image source="sheet.png"/></imagelayer>"""
    level = read_tiled(write_map(tmp_path, body, infinite=1))
    assert (level.columns, level.rows) == (5, 3)
    assert list(level.layers[0].cells) == [5, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2]
    assert list(level.layers[1].cells) == [0] * 15
    assert (level.layers[2].objects[0].x, level.layers[2].objects[0].y) == (17, 9)
    assert level.layers[3].offset == level.parallax_origin == (16, 8)


def test_making_a_map_infinite_changes_nothing(tmp_path):
    finite = content(read_tiled(write_map(tmp_path, layer([0, 0, 0, 3]))))
    chunk = {"x": 0, "y": 0, "width": 16, "height": 16, "data": [0] * 17 + [3] + [0] * 238}
    record = {"type": "tilelayer", "name": "ground", "width": 16, "height": 16, "chunks": [chunk]}
    assert content(read_tiled(write_json(tmp_path, infinite=True, layers=[record]))) == finite


def test_full_map(tmp_path):
    level = read_tiled(write_full_map(tmp_path))
    assert level.background == (0x12, 0x34, 0x56, 255)
    assert level.properties == {
        **{"title": "Café & wood", "story": "one\ntwo", "lives": 3, "gravity": 0.5, "dark": True},
        **{"fog": (16, 32, 48, 128), "sign": tmp_path / "art" / "tree.png", "boss": ObjectLink("2")},
    }
    sky, ground, things = level.layers
    assert sky.picture == Picture(tmp_path / "art" / "tree.png", (0, 0, 12, 20), (255, 0, 255))
    assert (sky.offset, sky.parallax, sky.repeat) == ((3, 1), (0.5, 1), (True, False))
    assert (ground.offset, ground.opacity, ground.tint) == ((2, 0), 0.5, (255, 128, 0, 255))
    tree = level.tiles[9]
    assert (tree.kind, tree.offset, tree.animation) == ("tree", (1, -2), ((9, 100), (14, 50)))
    assert [(s.x, s.y, s.width, s.height) for s in tree.shapes] == [(4, 8, 4, 12)]
    oak, pond, polygon, _, point, sign, _ = things.objects
    shapes = ["tile", "ellipse", "polygon", "polyline", "point", "text", "tile"]
    assert [each.shape for each in things.objects] == shapes
    assert (oak.name, oak.kind, oak.cell, oak.x, oak.y, oak.width) == ("oak", "tree", 9, 10, 10, 24)
    assert oak.properties == {"leaf": "green", "age": 90, "owl": "yes"}
    assert (pond.id, pond.kind, pond.x, things.offset) == ("2", "water", 3, (0, 0))
    assert pond.span.text.lstrip().startswith('<object id="2"')
    assert (polygon.points, polygon.rotation) == (((0, 0), (4, -1.5), (2, 3)), 30)
    assert (point.visible, sign.text) == (False, "Keep <out>")


@pytest.mark.parametrize("syntax", ["json", "tmx"])
@pytest.mark.parametrize("options", ["", "--embed-tilesets --detach-templates --minimize"])
def test_saved_again_by_tiled(tmp_path, syntax, options):
    path, again = write_full_map(tmp_path), tmp_path / f"again.{syntax}"
    if options:  # Tiled 1.8 itself loses this setting when it exports with options.
        path.write_bytes(path.read_bytes().replace(b' repeatx="1"', b""))
    run_tool(tmp_path, "tiled", *options.split(), "--export-map", syntax, path, again)
    assert content(read_tiled(again)) == content(read_tiled(path))


def test_json_tileset_and_template_that_the_map_does_not_list(tmp_path):
    noise(tmp_path / "coin.png", 6, 4)
    tileset = {"type": "tileset", "tiles": [{"id": 2, "image": "coin.png", "class": "coin"}]}
    template = {"tileset": {"firstgid": 5, "source": "coins.tsj"}, "object": {"gid": 7 | FLIP_X}}
    (tmp_path / "coins.tsj").write_text(json.dumps(tileset), encoding="utf-8")
    (tmp_path / "coin.tj").write_text(json.dumps(template), encoding="utf-8")
    body = '<object template="coin.tj" y="10"/><object template="coin.tj" gid="2" type="gem"/>'
    level = read_tiled(write_map(tmp_path, f"<objectgroup>{body}</objectgroup>"))
    coin, gem = level.layers[0].objects
    assert (coin.kind, coin.y, coin.width, coin.cell & FLIP_X) == ("coin", 6, 6, FLIP_X)
    assert level.tiles[coin.cell & TILE_MASK].picture.path.name == "coin.png"
    assert (gem.kind, gem.cell) == ("gem", 2)
    assert coin.id != gem.id


def test_a_tileset_that_grew_leaves_the_next_one_its_ids(tmp_path):
    noise(tmp_path / "other.png", 8, 8)
    second = SHEET.replace('firstgid="1"', 'firstgid="5"').replace("sheet.png", "other.png")
    tiles = read_tiled(write_map(tmp_path, "", SHEET + second)).tiles
    assert [tiles[key].picture.path.name for key in (4, 5)] == ["sheet.png", "other.png"]


def test_turned_tile_object_keeps_its_anchor(tmp_path):
    (turned,) = objects(tmp_path, '<object gid="1" x="100" y="50" width="10" height="20" rotation="90"/>')
    assert (turned.x, turned.y) == (120, 50)


def test_groups_fold_into_their_layers(tmp_path):
    body = """<group class="far" visible="0" opacity="0.5" parallaxx="0.5" offsety="2" tintcolor="#808080">
      <properties><property name="a" value="group"/><property name="b" value="group"/></properties>
      <group offsety="3"><imagelayer opacity="0.5" parallaxx="0.5" tintcolor="#ff8000" mode="add">
      <properties><property name="b" value="own"/></properties></imagelayer></group></group>"""
    (only,) = read_tiled(write_map(tmp_path, body)).layers
    assert (only.kind, only.visible, only.opacity, only.blend) == ("far", False, 0.25, "add")
    assert (only.parallax, only.offset, only.tint) == ((0.25, 1), (0, 5), (128, 64, 0, 255))
    assert only.properties == {"a": "group", "b": "own"}


def test_nested_and_unset_properties(tmp_path):
    xml = """<properties><property name="body" type="class"><properties>
      <property name="mass" type="float" value="2.5"/></properties></property>
      <property name="loot" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item>
      </property><property name="to" type="object" value="0"/><property name="c" type="color" value=""/>
      <property name="f" type="file" value=""/><property name="bare" type="class"/></properties>"""
    loot = [{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]
    entries = [("body", "class", {"mass": 2.5}), ("loot", "list", loot), ("to", "object", 0)]
    entries += [("c", "color", ""), ("f", "file", ""), ("bare", "class", {})]
    records = [{"name": name, "type": kind, "value": value} for name, kind, value in entries]
    wanted = {"body": {"mass": 2.5}, "loot": (1, ("x",)), "to": None, "c": None, "f": None, "bare": {}}
    for path in write_map(tmp_path, xml), write_json(tmp_path, properties=records):
        assert read_tiled(path).properties == wanted


def test_json_from_before_tiled_1_2(tmp_path):
    sheet = {
        "tiles": {"1": {"animation": [{"tileid": 2, "duration": 9}]}},
        "tileproperties": {"3": {"hurts": "2"}},
        "tilepropertytypes": {"3": {"hurts": "int"}},
    }
    old = {"properties": {"fog": "#010203", "name": "7"}, "propertytypes": {"fog": "color"}}
    level = read_tiled(write_json(tmp_path, sheet=sheet, **old))
    assert level.properties == {"fog": (1, 2, 3, 255), "name": "7"}
    assert (level.tiles[2].animation, level.tiles[4].properties) == (((3, 9),), {"hurts": 2})


def test_newer_settings(tmp_path):
    tileset = """<tileset firstgid="1" name="cut" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <properties><property name="theme" value="ice"/></properties>
      <tile id="0" x="4" y="2" width="16" height="8"><image source="sheet.png"/>
      <objectgroup><object x="8" width="8" height="8"/></objectgroup></tile></tileset>"""
    body = '<objectgroup><object class="pill" opacity="0.5"><capsule/></object></objectgroup>'
    level = read_tiled(write_map(tmp_path, body, tileset))
    tile, (pill,) = level.tiles[1], level.layers[0].objects
    assert (tile.picture.area, tile.size, tile.keep_aspect) == ((4, 2, 16, 8), (8, 8), True)
    assert [(s.x, s.y, s.width, s.height) for s in tile.shapes] == [(8, 0, 8, 8)]
    assert (pill.kind, pill.shape, pill.opacity) == ("pill", "capsule", 0.5)
    assert level.tileset_properties == {"cut": {"theme": "ice"}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_saved_on_windows(tmp_path, encoding):
    path = write_full_map(tmp_path)
    clean = content(read_tiled(path))
    head = '\n<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n'
    text = path.read_text("utf-8").replace("art/t", "ART\\T").replace("art/oak", ".\\Art\\OAK")
    path.write_text(head + text, encoding, newline="\r\n")
    assert content(read_tiled(path)) == clean


def test_importing_the_reader_loads_no_large_library():
    code = "import sys, cavort.formats.tiled; print({'numpy', 'PIL', 'zstandard'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "set()"
