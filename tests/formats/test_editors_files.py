"""Small Tiled and LDtk files, through the commands."""

import json
from pathlib import Path

import pytest
from PIL import Image

import cavort
from cavort.devtools.pack import packer
from cavort.devtools.viewer import open_file
from cavort.kits.collision.terrain import terrain_of
from cavort.project.loading import open_game
from tests.formats import ldtk_support as ldtk
from tests.formats.tiled_support import layer, noise, write_map
from tests.support import make_game, write

MACHINES = """
machine main uses screens:
    enter: level("map")
machine hero uses platformer:
    input right
    const width = 4, height = 8
    tick: vx = 1 if right else 0
machine walker uses topdown:
    const width = 4, height = 4
    tick: vy = 1
machine ball uses rigid:
    var shape = "circle", width = 4, height = 4
machine rock uses rigid:
    var body = "static"
machine coin uses platformer:
    const floats = true
    var width = 1, height = 1
"""
SOLID = {"intGridValues": [{"value": 1, "identifier": "solid", "color": "#00ff00"}]}
BOTTOM_ROW = [0] * 12 + [1] * 3
SLAB = '<object x="0" y="24" width="32" height="8"/>'


def tiled_game(body, shapes="", kind="", settings="", offset=""):
    """Three by five cells of 16 pixels, and one tile of 32."""
    game = make_game(Path("g"), MACHINES)
    noise(game / "levels" / "big.png", 32, 32)
    tileset = (
        f'<tileset firstgid="1" name="big" tilewidth="32" tileheight="32" {settings}>{offset}'
        f'<image source="big.png"/>'
        f'<tile id="0" type="{kind}"><objectgroup>{shapes}</objectgroup></tile></tileset>'
    )
    write_map(game / "levels", body, tileset, width=3, height=5, tilewidth=16, tileheight=16)
    return game


def ldtk_game(*layers, **size):
    game = make_game(Path("g"), MACHINES)
    level = ldtk.level(*layers, **{"pxWid": 48, "pxHei": 64, **size})
    ldtk.save(game / "levels", ldtk.project(level, layer_def=SOLID), "map.ldtk")
    return game


def objects(*written):
    return f"<objectgroup>{''.join(written)}</objectgroup>"


def start(machine="hero", x=24, y=10):
    return f'<object id="99" type="{machine}" x="{x}" y="{y}"><point/></object>'


def play(cli, script):
    cli(f"run g --headless --inputs {write(Path('play.inputs'), script)}")


def stage():
    return open_game([Path("g")]).library.assets.game_levels["map"]


HERO = ldtk.entities(ldtk.entity("Hero", px=(24, 10), size=(4, 8), __pivot=[0.5, 1]))


def test_an_int_grid_checks_shows_and_plays(cli):
    ldtk_game(HERO, ldtk.int_grid(["000", "000", "000", "111"], grid=16))
    for target in ("g", "g/levels/map.ldtk"):
        assert cli(f"check {target}").output == "0 errors, 0 warnings\n"
    cli("view g/levels/map.ldtk --screenshot map.png")
    assert Image.open("map.png").getbbox() == (0, 48, 48, 64)
    play(cli, "90 expect hero: floor and y == 48")


def test_a_game_with_an_int_grid_reaches_the_freezer_whole(cli, monkeypatch):
    class Frozen(BaseException):
        pass

    def play_instead(order, *_):
        (settings,) = Path(order.data).rglob("game.toml")
        world = cavort.World()
        world.spawn(cavort.load(settings.parent))
        for _ in range(90):
            world.step()
        raise Frozen(world.actors[1]["y"], sorted(each.name for each in settings.parent.glob("levels/*")))

    walls = ldtk.int_grid(["000", "000", "000", "111"], grid=16)
    ldtk_game(HERO, ldtk.tiles(ldtk.tile(0, 0, 1)), walls)
    monkeypatch.setattr(packer, "freeze", play_instead)
    with pytest.raises(Frozen) as caught:
        cli("pack g")
    assert caught.value.args == (48, ["map.ldtk", "tiles.png"])


def test_a_damaged_tileset_is_still_found_beside_an_int_grid(cli):
    ldtk_game(ldtk.tiles(ldtk.tile(0, 0, 1)), ldtk.int_grid(["1"]))
    image = Path("g/levels/tiles.png")
    image.write_bytes(image.read_bytes()[:60])
    assert "tiles.png" in cli("check g", status=1).output


@pytest.mark.parametrize(
    ("pivot", "flips", "box"),
    [
        ((0.5, 0.5), 0, (24, 24, 56, 56)),
        ((0.5, 1), 0, (24, 16, 56, 48)),
        ((0, 0), 1, (16, 32, 48, 64)),
        ((0, 0), 2, (32, 16, 64, 48)),
        ((0.5, 0.5), 3, (40, 40, 72, 72)),
    ],
)
def test_an_ldtk_tile_larger_than_its_cell_follows_its_pivot_and_flips(cli, tmp_path, pivot, flips, box):
    noise(tmp_path / "big.png", 32, 32)
    level = ldtk.level(ldtk.tiles(ldtk.tile(32, 32, 0, f=flips), grid=16), pxWid=96, pxHei=96)
    data = ldtk.project(level, image="big.png", layer_def={"tilePivotX": pivot[0], "tilePivotY": pivot[1]})
    data["defs"]["tilesets"][0]["tileGridSize"] = 32
    cli(f"view {ldtk.save(tmp_path, data).name} --screenshot out.png")
    assert Image.open("out.png").getbbox() == box


def test_a_cropped_ldtk_entity_shows_the_part_at_its_pivot(cli, tmp_path):
    picture = {"tilesetUid": 2, "x": 0, "y": 0, "w": 16, "h": 8}
    things = ldtk.entities(ldtk.entity("Sign", px=(8, 8), __pivot=[1, 1], __tile=picture))
    ldtk.save(tmp_path, ldtk.project(ldtk.level(things), entity_def={"tileRenderMode": "FullSizeCropped"}))
    cli("view world.ldtk --screenshot out.png")
    assert Image.open("out.png").getpixel((4, 4)) == ldtk.GREEN


@pytest.mark.parametrize(
    "shown",
    [
        ldtk.tiles(ldtk.tile(0, 0, 0)),
        ldtk.int_grid(["1"]),
        ldtk.entities(ldtk.entity("Sign", __tile={"tilesetUid": 2, "x": 0, "y": 0, "w": 8, "h": 8})),
    ],
    ids=["tiles", "values", "entities"],
)
def test_parallax_scales_every_kind_of_ldtk_layer_and_its_offset(cli, tmp_path, shown):
    level = ldtk.level(shown | {"__pxTotalOffsetX": 8})
    ldtk.save(tmp_path, ldtk.project(level, layer_def={"parallaxFactorX": 0.5, "parallaxFactorY": 0.5}))
    cli("view world.ldtk --screenshot out.png")
    assert Image.open("out.png").getbbox() == (12, 4, 16, 8)


def test_an_ldtk_level_ends_where_it_does_in_the_editor(cli):
    ldtk_game(HERO, ldtk.int_grid(["000", "000", "000", "111"], grid=16), pxWid=41, pxHei=55)
    cli("view g/levels/map.ldtk --screenshot map.png")
    assert Image.open("map.png").size == (41, 55)
    play(cli, "1 right\n90 expect hero: x == 39 and y == 48 and wall_right")


@pytest.mark.parametrize("offset", [(-5, -7), (3, 6), (-16, -16)])
def test_a_hero_walks_across_a_moved_int_grid(cli, offset):
    moved = {"__pxTotalOffsetX": offset[0], "__pxTotalOffsetY": offset[1]}
    ldtk_game(HERO, ldtk.int_grid(["0000", "0000", "0000", "1111"], grid=16, **moved))
    play(cli, f"40 right\n120 expect hero: floor and x == 46 and y == {48 + offset[1]}")


LANDINGS = {
    "render size": (layer(BOTTOM_ROW, 3), '<object width="32" height="32"/>', 'tilerendersize="grid"', 64),
    "large tile": (layer(BOTTOM_ROW, 3, **{"class": "solid"}), "", "", 48),
    "layer offset": (layer(BOTTOM_ROW, 3, offsety=-5), SLAB, "", 67),
    "tile object": (objects('<object id="1" gid="1" x="8" y="80" width="32" height="32"/>'), SLAB, "", 72),
    "scaled": (objects('<object id="1" gid="1" x="8" y="80" width="32" height="64"/>'), SLAB, "", 64),
    "flipped": (objects('<object id="1" gid="1073741825" x="8" y="80"/>'), SLAB, "", 48),
    "turned": (objects('<object id="1" gid="1" x="40" y="40" rotation="180"/>'), SLAB, "", 40),
}


@pytest.mark.parametrize(("body", "shapes", "settings", "y"), LANDINGS.values(), ids=LANDINGS)
def test_every_kit_comes_to_rest_on_a_tile_as_it_is_drawn(cli, body, shapes, settings, y):
    tiled_game(body + objects(start(), start("walker", 18), start("ball", 30)), shapes, settings=settings)
    play(
        cli,
        f"""
        120 expect hero: floor and y == {y}
        120 expect walker: y == {y}
        120 expect ball: abs(y + 2 - {y}) < 0.5
        """,
    )


@pytest.mark.parametrize(
    ("kind", "own", "solid"),
    [
        ("solid", "", True),
        ("tree", "", True),
        ("coin", "", False),
        ("", "coin", False),
        ("", "scenery", False),
    ],
)
def test_a_tile_object_with_shapes_is_ground_unless_it_is_an_actor_or_has_its_own_class(
    cli, kind, own, solid
):
    tiled_game(objects(f'<object id="1" type="{own}" gid="1" x="8" y="80"/>'), SLAB, kind)
    assert terrain_of(stage().level).blocks((20, 74, 22, 76)) == solid


def test_a_collision_shape_may_have_a_class_and_a_point_is_no_shape(cli):
    shapes = (
        SLAB + '<object type="hazard" y="16" width="32" height="8"/><object x="3" y="3"><point/></object>'
    )
    tiled_game(layer(BOTTOM_ROW, 3) + objects(start()), shapes)
    play(cli, "90 expect hero: floor and hazard and y == 72")


@pytest.mark.parametrize("kind", ["hazard", "ladder"])
@pytest.mark.parametrize(
    "shape",
    [
        'x="24" y="8" width="30" height="30" rotation="45">',
        'x="4" y="8" width="40" height="44"><ellipse/>',
        'x="4" y="8" width="40" height="44"><capsule/>',
        'x="4" y="48"><polygon points="0,0 20,-40 40,0"/>',
    ],
)
def test_a_hazard_or_ladder_is_not_the_box_around_it(cli, kind, shape):
    tiled_game(objects(f'<object id="1" type="{kind}" {shape}</object>'))
    terrain = terrain_of(stage().level)
    assert terrain.zone_at(kind, (24, 20, 24, 30)) and terrain.zone_at(kind, (0, 0, 48, 80))
    assert not terrain.zone_at(kind, (4, 8, 8, 12)) and not terrain.blocks((4, 6, 8, 12), kinds=3)


def test_a_capsule_is_round_as_ground_and_as_a_body(cli):
    capsule = '<object id="1" type="{}" x="0" y="40" width="48" height="32"><capsule/></object>'
    tiled_game(objects(capsule.format("solid"), start(x=2), start("walker", 24)))
    play(cli, "60 expect hero: abs(y - 45.4) < 0.5\n90 expect walker: y == 40")
    tiled_game(objects(capsule.format("rock")))
    (rock,) = stage().spawn_points
    corners = rock.values["outline"].split()
    assert rock.values["shape"] == "polygon" and {"8.0,-16.0", "24.0,0.0"} <= {*corners}
    assert "24.0,-16.0" not in corners


@pytest.mark.parametrize(
    ("shapes", "expected"),
    [
        ("", {"width": 32, "height": 32}),
        ('<object x="8" y="8" width="16" height="16"><ellipse/></object>', {"shape": "circle", "width": 16}),
        (SLAB, {"shape": "polygon", "outline": "-16.0,8.0 16.0,8.0 16.0,16.0 -16.0,16.0"}),
        (SLAB + '<object x="12" width="8" height="24"/>', {"shape": "polygon", "height": 32}),
    ],
)
def test_a_rigid_body_takes_the_collision_shape_of_its_tile(cli, shapes, expected):
    tiled_game(objects('<object id="1" gid="1" x="8" y="80"/>'), shapes, "rock")
    assert {"x": 24, "y": 64, **expected}.items() <= stage().spawn_points[0].values.items()
    play(cli, "2 expect rock: y == 64")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('x="30" y="20" width="20" height="10" rotation="90">', "x == 25 and y == 40 and width == 10"),
        ('x="30" y="20"><polygon points="0,0 -10,8 4,2"/>', "x == 27 and y == 28 and width == 14"),
        ('x="30" y="20"><polyline points="0,0 -10,8"/>', "x == 30 and y == 20 and width == 1"),
        ('gid="2147483649" x="8" y="40">', "x == 27 and y == 38 and facing == -1"),
    ],
)
def test_an_actor_fills_the_box_around_its_object(cli, written, expected):
    tiled_game(objects(f'<object id="1" type="coin" {written}</object>'), offset='<tileoffset x="3" y="-2"/>')
    play(cli, f"1 expect coin: {expected}")


@pytest.mark.parametrize("name", ["types.json", "objecttypes.json"])
def test_object_types_may_be_json(cli, name):
    game = tiled_game(objects(start("coin")))
    types = [{"name": "coin", "properties": [{"name": "width", "type": "int", "value": 3}]}]
    write(game / "levels" / name, json.dumps(types))
    if name == "types.json":
        write(game / "levels" / "p.tiled-project", json.dumps({"folders": ["."], "objectTypesFile": name}))
    assert cli("check g/levels/map.tmx").output == "0 errors, 0 warnings\n"
    play(cli, "1 expect coin: width == 3")
    write(game / "levels" / name, "[3]")
    assert name in cli("check g/levels/map.tmx", status=1).output


@pytest.mark.parametrize(("folder", "width"), [(".", 3), ("g/levels", 3), ("other", 1)])
def test_a_project_above_the_game_counts_if_it_lists_the_map(cli, tmp_path, folder, width):
    tiled_game(objects(start("coin")))
    coin = {"name": "coin", "type": "class", "members": [{"name": "width", "type": "int", "value": 3}]}
    write(tmp_path / "all.tiled-project", json.dumps({"folders": [folder], "propertyTypes": [coin]}))
    play(cli, f"1 expect coin: width == {width}")


def test_the_viewer_shows_the_ground_that_the_game_finds(cli, monkeypatch):
    spike = '<object id="2" type="hazard"><polygon points="0,8 4,0 8,8"/></object>'
    tiled_game(objects('<object id="1" gid="1" x="8" y="80"/>', spike), SLAB, "coin")
    shown = []
    monkeypatch.setattr(open_file, "LevelPage", lambda _, ground, font: shown.extend(ground((0, 0, 48, 80))))
    monkeypatch.setattr(open_file, "ViewerWindow", lambda pages, _: pages["map"]())
    monkeypatch.setattr(open_file, "show", lambda *_: None)
    cli("view g/levels/map.tmx")
    assert shown == [("hazard", side) for side in (((0, 8), (4, 0)), ((4, 0), (8, 8)), ((8, 8), (0, 8)))]
