import json
import random
import struct

import pygame
import pytest
from PIL import Image

from cavort.assets.level import ObjectLink
from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import LoadError
from cavort.formats.ldtk import read_ldtk
from cavort.formats.levels import read_levels
from cavort.platform.render2d.levels import whole_picture
from tests.formats.ldtk_support import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    SAMPLES,
    WHITE,
    YELLOW,
    entities,
    entity,
    field,
    int_grid,
    layer,
    level,
    project,
    save,
    tile,
    tiles,
)

FIRST_TILE = {"tilesetUid": 2, "x": 0, "y": 0, "w": 8, "h": 8}
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the LDtk samples are absent")


def one(folder, *layers, **more):
    return read_ldtk(save(folder, project(level(*layers), **more)))["One"]


def pixels(shown, *points):
    picture = whole_picture(shown)
    return [tuple(picture.get_at(each)) for each in points]


def test_flips_mirror_a_tile(tmp_path):
    shown = one(tmp_path, tiles(*(tile(8 * f, 0, 0, f=f) for f in range(4))))
    assert pixels(shown, (0, 0), (15, 0), (16, 7), (31, 7), (8, 0)) == [WHITE] * 4 + [RED]


def test_stacked_and_offset_tiles_keep_their_order(tmp_path):
    placed = tile(0, 0, 0), tile(0, 0, 1), tile(4, 4, 2), tile(8, 8, 3), tile(28, -4, 0)
    points = (2, 2), (6, 6), (10, 10), (30, 2), (20, 2)
    assert pixels(one(tmp_path, tiles(*placed)), *points) == [GREEN, BLUE, YELLOW, RED, CLEAR]


def test_alpha_opacity_offset_and_visibility(tmp_path):
    faint = tiles(tile(0, 0, 0, a=0.5), __opacity=0.5, __pxTotalOffsetX=10)
    moved, left = pixels(one(tmp_path, tiles(tile(0, 0, 1), visible=False), faint), (12, 2), (2, 2))
    assert (moved, left) == ((255, 0, 0, 64), CLEAR)


def test_the_first_layer_is_in_front(tmp_path):
    assert pixels(one(tmp_path, tiles(tile(0, 0, 1)), tiles(tile(0, 0, 2))), (2, 2)) == [GREEN]


def test_layers_have_their_own_grids(tmp_path):
    shown = one(tmp_path, tiles(tile(24, 8, 1)), int_grid(["2"], grid=4), int_grid(["10"], "Big", grid=16))
    assert (shown.tile_width, shown.columns, shown.rows) == (4, 8, 4)
    points = (3, 3), (15, 15), (16, 15), (24, 8), (31, 15)
    assert pixels(shown, *points) == [BLUE, RED, CLEAR, WHITE, GREEN]


def test_auto_tiles_replace_the_colours_of_an_int_grid(tmp_path):
    walls = int_grid(["11"], autoLayerTiles=[tile(0, 0, 1)], __tilesetDefUid=2)
    assert pixels(one(tmp_path, walls), (2, 2), (10, 2)) == [GREEN, CLEAR]


@pytest.mark.parametrize(("scaling", "expected"), [(False, [RED, CLEAR]), (True, [CLEAR, RED])])
def test_parallax_may_shrink_a_layer(tmp_path, scaling, expected):
    definition = {"parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "parallaxScaling": scaling}
    shown = one(tmp_path, tiles(tile(0, 0, 0)), layer_def=definition)
    assert (shown.layers[0].parallax, shown.parallax_origin) == ((0.5, 0.75), (16, 8))
    assert pixels(shown, (2, 2), (10, 2)) == expected


def test_int_grid_values_may_be_written_with_a_point(tmp_path):
    walls = int_grid(["00"]) | {"intGridCsv": [0.0, 2.0]}
    assert pixels(one(tmp_path, walls), (2, 2), (10, 2)) == [CLEAR, BLUE]


def test_a_tileset_may_be_an_aseprite_file(tmp_path):
    def chunk(kind, body):
        return struct.pack("<IH", len(body) + 6, kind) + body

    visible_layer = chunk(0x2004, struct.pack("<6HB3xH1s", 1, 0, 0, 0, 0, 0, 255, 1, b"a"))
    cel = chunk(0x2005, struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 0, 8, 8) + bytes(GREEN) * 64)
    frame = struct.pack("<IHHH2xI", 16 + len(visible_layer + cel), 0xF1FA, 2, 100, 2) + visible_layer + cel
    header = struct.pack("<I5HI", 128 + len(frame), 0xA5E0, 1, 8, 8, 32, 1).ljust(128, b"\0")
    (tmp_path / "set.aseprite").write_bytes(header + frame)
    assert pixels(one(tmp_path, tiles(tile(8, 0, 0)), image="set.aseprite"), (2, 2), (10, 2)) == [
        CLEAR,
        GREEN,
    ]


def test_backgrounds(tmp_path):
    position = {"cropRect": [8, 0, 8, 8], "scale": [2, 2], "topLeftPx": [4, 0]}
    cropped = level(bgRelPath="tiles.png", __bgPos=position, __bgColor="#010203")
    levels = read_ldtk(
        save(tmp_path, project(cropped, level(name="Two", bgRelPath="tiles.png", bgPos="Repeat")))
    )
    assert levels["One"].background == (1, 2, 3, 255)
    assert pixels(levels["One"], (3, 8), (5, 1), (19, 15), (20, 8)) == [CLEAR, WHITE, GREEN, CLEAR]
    assert pixels(levels["Two"], (8, 8), (30, 14)) == [WHITE, YELLOW]


def test_an_entity_is_placed_by_its_pivot_and_its_layer(tmp_path):
    things = entities(entity("Door", px=(16, 16), size=(6, 10), __pivot=[0.5, 1]), __pxTotalOffsetX=2)
    (door,) = one(tmp_path, things).layers[0].objects
    assert (door.kind, door.x, door.y, door.width, door.height) == ("Door", 15, 6, 6, 10)


@pytest.mark.parametrize(
    ("mode", "size", "painted", "white"),
    [
        ("Stretch", (24, 16), 24 * 16, 6),
        ("FitInside", (24, 16), 16 * 16, 4),
        ("Cover", (24, 12), 24 * 12, 9),
        ("Repeat", (20, 16), 20 * 16, 6),
        ("NineSlice", (21, 15), 21 * 15, 1),
        ("FullSizeCropped", (4, 16), 4 * 8, 1),
        ("FullSizeUncropped", (4, 4), 8 * 8, 1),
    ],
)
def test_entity_pictures(tmp_path, mode, size, painted, white):
    definition = {"tileRenderMode": mode, "nineSliceBorders": [2, 2, 2, 2]}
    shown = one(tmp_path, entities(entity("Box", size=size, __tile=FIRST_TILE)), entity_def=definition)
    seen = pixels(shown, *((x, y) for x in range(32) for y in range(16)))
    assert (len(seen) - seen.count(CLEAR), seen.count(WHITE)) == (painted, white)


def test_every_type_of_field(tmp_path):
    cases = [
        ("Int", 3, 3),
        ("Float", 2.5, 2.5),
        ("Bool", False, False),
        ("String", "é", "é"),
        ("String", None, None),
        ("Multilines", "a\nb", "a\nb"),
        ("LocalEnum.Item", "Bow", "Bow"),
        ("ExternEnum.Item", "Axe", "Axe"),
        ("Color", "#FF0000", RED),
        ("FilePath", "a\\b.txt", tmp_path / "a" / "b.txt"),
        ("Array<Point>", [{"cx": 1, "cy": 0}, None], ((12, 4), None)),
        ("Tile", FIRST_TILE, Picture(tmp_path / "tiles.png", (0, 0, 8, 8))),
        ("EntityRef", {"entityIid": "e", "levelIid": "id-One"}, ObjectLink("e")),
        ("EntityRef", {"entityIid": "f", "levelIid": "id-Two"}, ObjectLink("f", "Two")),
    ]
    fields = [field(f"f{n}", kind, value) for n, (kind, value, _) in enumerate(cases)]
    data = project(level(entities(entity("A", *fields)), fieldInstances=fields), level(name="Two"))
    shown = read_ldtk(save(tmp_path, data))["One"]
    expected = {f"f{n}": case[2] for n, case in enumerate(cases)}
    assert shown.layers[0].objects[0].properties == shown.properties == expected


def test_a_world_is_named_only_if_there_are_several(tmp_path):
    worlds = [{"identifier": name, "levels": [level()]} for name in ("Up", "Down")]
    assert list(read_ldtk(save(tmp_path, project(worlds=worlds)))) == ["Up/One", "Down/One"]
    assert list(read_ldtk(save(tmp_path, project(worlds=worlds[:1])))) == ["One"]


def test_level_files_load_through_their_project_beside_it_and_without_it(tmp_path):
    part = save(tmp_path, level(tiles(tile(0, 0, 2), __tilesetRelPath="tiles.png")), "world/One.ldtkl")
    whole = save(tmp_path, project({"identifier": "One", "externalRelPath": "World\\one.ldtkl"}))
    read = [read_levels(whole), read_levels(part)]
    whole.unlink()
    assert [pixels(each["One"], (2, 2)) for each in (*read, read_levels(part))] == [[BLUE]] * 3


def test_json_files_are_told_apart_by_their_content(tmp_path):
    tiled = {"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [], "class": "jsonVersion"}
    assert list(read_levels(save(tmp_path, tiled, "map.json"))) == ["map"]
    assert list(read_levels(save(tmp_path, project(level()), "world.json"))) == ["One"]


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (project(level(tiles(tile(0, 0, 0))), image="tile.png"), "file", "did you mean `tiles.png`"),
        (project(level(tiles(tile(0, 0, 0))), image="world.ldtk"), "image", "cannot be read"),
        (project({"identifier": "One", "externalRelPath": "gone.ldtkl"}), "file", "gone.ldtkl"),
        (project(level(tiles(tile(0, 0, 4)))), "tile", "no tile at (32, 0)"),
        (project(level(int_grid(["00", "07"]))), "tile", "`7` at column 1, row 1"),
        (project(level(int_grid(["00", "0"]))), "ldtk", "has 3 values"),
        (project(level(layer("Voxels"))), "unsupported", "`Voxels`"),
        (project(level(tiles(tile(0, 0, 0)) | {"__tilesetDefUid": 4})), "unsupported", "built-in icons"),
        (project(level(fieldInstances=[field("a", "Sound", 1)])), "unsupported", "`Sound`"),
        (project(level(fieldInstances=[field("life", "Int", "x")])), "ldtk", "`life` must be a number"),
        (project(level(), level()), "duplicate", "`One`"),
        (project(), "ldtk", "no levels"),
        (project(level(pxWid=10**9, pxHei=10**9)), "limit", "cells"),
        (
            project(
                level(entities(entity("A", size=(10**8, 10**8), __tile=FIRST_TILE))),
                entity_def={"tileRenderMode": "Repeat"},
            ),
            "limit",
            "pieces",
        ),
    ],
)
def test_refusals_name_the_file_the_line_and_the_cause(tmp_path, data, code, words):
    path = save(tmp_path, data)
    with pytest.raises(LoadError) as caught:
        read_ldtk(path)
    (diagnostic,) = caught.value.diagnostics
    assert (diagnostic.code, diagnostic.span.file, diagnostic.span.line > 0) == (code, str(path), True)
    assert words in diagnostic.message


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@pytest.mark.parametrize("seed", range(4))
def test_mutated_projects_are_drawn_or_refused(tmp_path, seed):
    fields = (
        field("a", "Array<Point>", [{"cx": 1, "cy": 1}]),
        field("b", "EntityRef", {"entityIid": "e", "levelIid": "x"}),
        field("c", "FilePath", "a.txt"),
        field("d", "Tile", FIRST_TILE),
    )
    layers = (
        entities(entity("A", *fields, __tile=FIRST_TILE, __pivot=[0.5, 1])),
        tiles(tile(0, 0, 0, f=1, a=1), tile(3, 3, 1), __opacity=1, __pxTotalOffsetX=1),
        int_grid(["12", "01"]),
    )
    position = {"cropRect": [0, 0, 8, 8], "scale": [1, 1], "topLeftPx": [0, 0]}
    whole = project(
        level(*layers, bgRelPath="tiles.png", __bgPos=position),
        layer_def={"parallaxFactorX": 0},
        entity_def={
            "tileRenderMode": ("NineSlice", "Cover", "FitInside", "Repeat")[seed],
            "nineSliceBorders": [1] * 4,
        },
    )
    odd = [None, True, -1, 0, 1, 0.5, 7, 10**9, 10**400, float("nan"), "", "x", "\0", [], [[]], {}, [{}]]
    chance, outcomes = random.Random(seed), set()
    for _ in range(250):
        data = json.loads(json.dumps(whole))
        holder, key = chance.choice(list(slots(data)))
        holder[key] = chance.choice(odd)
        path = save(tmp_path, data)
        if chance.random() < 0.15:
            raw = path.read_bytes()
            cut = chance.randrange(len(raw))
            path.write_bytes(raw[:cut] + chance.choice([b"", chance.randbytes(1) + raw[cut + 1 :]]))
        try:
            for each in read_ldtk(path).values():
                whole_picture(each)
            outcomes.add("drawn")
        except LoadError:
            outcomes.add("refused")
    assert outcomes == {"drawn", "refused"}


@needs_samples
def test_all_samples_load():
    files = sorted(SAMPLES.glob("*.ldtk"))
    assert len(files) == 14
    for path in files:
        assert list(read_ldtk(path)) == [
            each["identifier"] for each in json.loads(path.read_bytes())["levels"]
        ]


@needs_samples
@pytest.mark.parametrize(
    "name", ["AutoLayers_5_Advanced", "AutoLayers_7_Biomes", "Typical_2D_platformer_example"]
)
def test_a_sample_looks_like_its_tiles_pasted_one_by_one(name):
    path = SAMPLES / f"{name}.ldtk"
    written = json.loads(path.read_bytes())["levels"][0]
    expected = Image.new("RGBA", (written["pxWid"], written["pxHei"]), "black")
    for each in (
        each for each in reversed(written["layerInstances"]) if each["visible"] and each["autoLayerTiles"]
    ):
        sheet, side = Image.open(SAMPLES / each["__tilesetRelPath"]).convert("RGBA"), each["__gridSize"]
        own = Image.new("RGBA", expected.size)
        for placed in each["autoLayerTiles"]:
            x, y = placed["src"]
            part = sheet.crop((x, y, x + side, y + side))
            for bit, flip in ((1, Image.Transpose.FLIP_LEFT_RIGHT), (2, Image.Transpose.FLIP_TOP_BOTTOM)):
                part = part.transpose(flip) if placed["f"] & bit else part
            share = placed["a"] * each["__opacity"]
            part.putalpha(part.getchannel("A").point([round(n * share) for n in range(256)]))
            own.alpha_composite(
                part, (placed["px"][0] + each["__pxTotalOffsetX"], placed["px"][1] + each["__pxTotalOffsetY"])
            )
        expected.alpha_composite(own)
    drawn = whole_picture(read_ldtk(path)[written["identifier"]])
    ours = Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA")).crop(
        (0, 0, *expected.size)
    )
    ours = Image.alpha_composite(Image.new("RGBA", expected.size, "black"), ours)
    assert max(abs(a - b) for a, b in zip(ours.tobytes(), expected.tobytes(), strict=True)) <= 3
