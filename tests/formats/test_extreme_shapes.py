"""Shapes of any size load and play in every kit, or are refused at once."""

import math
import random
from pathlib import Path

import pytest

from cavort.formats.tiled import read_tiled
from cavort.kits.collision.segments import Polygon
from cavort.kits.collision.shapes import Outline
from cavort.kits.collision.spatial_hash import LevelGrid, SpatialHash, key_at
from cavort.kits.collision.terrain import terrain_of
from cavort.kits.rigid.ground import edges_of
from cavort.kits.steering.line_of_sight import Obstacles
from cavort.platform.render2d.images import Images
from cavort.platform.render3d.blocks import Blocks
from tests.formats.tiled_support import SHEET, layer, packed, write_map
from tests.support import make_game, write

MACHINES = """
machine main uses screens:
    enter: level("map")
machine hero uses platformer:
    const width = 4, height = 8, tags = "prey"
    tick: vx = 0.25
machine hunter uses topdown, steering:
    const width = 4, height = 4
    tick: hunt(nearest("prey"), 1)
machine ball uses rigid:
    var width = 4, height = 4
machine rock uses rigid:
    var body = "static"
machine ghost uses steering:
    var x = 0, y = 0, width = 1, height = 1
    tick: hunt(nearest("prey"), 1)
"""
CAST = "".join(
    f'<object type="{name}" x="{x}" y="10"><point/></object>'
    for name, x in (("hero", 8), ("hunter", 50), ("ball", 30))
)
NUMBERS = (0, 1e-320, 1e-9, 0.01, 8, 40, -8, 1e5, 999_999_999, -999_999_999)


def game_with(objects, tiles="", tileset=SHEET, **settings):
    game = make_game(Path("g"), MACHINES)
    body = f"{tiles}<objectgroup>{CAST}{objects}</objectgroup>"
    return write_map(game / "levels", body, tileset, **{"width": 8, "height": 4, **settings})


def with_shape(shape):
    return SHEET.replace("</tileset>", f'<tile id="0"><objectgroup>{shape}</objectgroup></tile></tileset>')


@pytest.mark.parametrize("points", ["0,999999999 8,0 8,8", "0,0 8,0 8,1e-320"], ids=["tall", "tiny"])
def test_a_tall_or_tiny_polygon_runs(cli, points):
    game_with(f'<object type="solid" x="16"><polygon points="{points}"/></object>')
    cli("run g --headless --ticks 2 --debug --screenshot out.png")


def test_a_vast_floor_holds_and_a_vast_hazard_hurts(cli):
    floor = '<object type="solid" x="-400000000" y="24" width="900000000" height="900000000"/>'
    game_with(floor + '<object type="hazard" x="20" y="-400000000" width="900000000" height="900000000"/>')
    script = """
        30 expect hero: floor and y == 24 and not hazard
        60 expect hero: floor and hazard
        60 expect ball: abs(y - 22) < 0.5
    """
    cli(f"run g --headless --inputs {write(Path('play.inputs'), script)}")


def random_shape(chance, kind, more=""):
    x, y, width, height = (chance.choice(NUMBERS) for _ in range(4))
    points = " ".join(
        f"{chance.choice(NUMBERS)},{chance.choice(NUMBERS)}" for _ in range(chance.randint(0, 5))
    )
    form = chance.choice(
        ["", "<ellipse/>", "<capsule/>", *(f'<poly{n} points="{points}"/>' for n in ("gon", "line"))]
    )
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" rotation="{chance.choice([0, 90, *NUMBERS])}"'
    return f'<object type="{kind}" {more} {box}>{form}</object>'


def test_random_extremes_run_or_are_refused_with_a_cause(cli, rounds=40):
    ran = 0
    for seed in range(rounds):
        chance = random.Random(seed)
        kinds = [chance.choice(["solid", "solid", "one_way", "ladder", "hazard"]) for _ in range(3)]
        kinds.append(chance.choice(["solid", "solid", "rock", "ghost"]))
        objects = "".join(random_shape(chance, kind, chance.choice(["", "", 'gid="1"'])) for kind in kinds)
        tiles = layer([0] * 24 + [1, 2] * 4, 8, offsetx=chance.choice(NUMBERS), **{"class": "solid"})
        path = game_with(objects, tiles, with_shape(random_shape(chance, "")))
        result = cli("run g --headless --ticks 3 --debug --screenshot out.png", status=None)
        assert "Error" not in result.output and (not result.exit_code or "error" in result.output), seed
        ran += not result.exit_code
        blocks = Blocks(read_tiled(path), Images())
        assert sum(len(blocks.chunk(*each)) for each in blocks.around(0, 0, 64, 32)) < 20_000, seed
    assert ran > rounds / 2


@pytest.mark.parametrize(
    "written",
    [
        'x="2000000">',
        'width="999999999" height="8">',
        '><properties><property name="VX" value="1e9"/></properties>',
    ],
)
def test_a_rigid_body_beyond_box2ds_range_is_refused_by_name(cli, written):
    game_with(f'<object name="far" type="rock" {written}</object>')
    assert "`far` cannot be a body" in cli("check g", status=1).output


def test_ground_of_too_many_corners_is_refused(cli):
    points = " ".join(f"{n % 8},{n % 7}" for n in range(300))
    data = f'<data encoding="base64" compression="zlib">{packed([1] * 10_000, "zlib")}</data>'
    tileset = with_shape(f'<object><polygon points="{points}"/></object>')
    game_with("", f"<layer>{data}</layer>", tileset, width=100, height=100)
    for command in ("check g", "run g --headless --ticks 1"):
        said = cli(command, status=1).output
        assert "map.tmx" in said and "2,097,152 corners" in said


@pytest.mark.parametrize("offset", [0, 3])
def test_a_large_solid_layer_is_a_few_edges(tmp_path, offset):
    data = f'<data encoding="base64" compression="zlib">{packed([0] * 600 + [1] * 89_400, "zlib")}</data>'
    body = f'<layer class="solid" offsety="{offset}">{data}</layer>'
    level = read_tiled(write_map(tmp_path, body, width=300, height=300))
    top = 16 + offset
    assert ((0, top), (2400, top)) in [each[1:3] for each in edges_of(level)] and len(edges_of(level)) == 6
    terrain = terrain_of(level)
    assert terrain.blocks((900, top, 901, top + 1)) and not terrain.blocks((900, top - 1, 901, top))


def test_a_wide_body_does_not_pass_a_thin_post_but_slides_along_a_wall(tmp_path):
    post = '<object type="solid" x="40" y="14" width="2" height="2"/>'
    body = f'<objectgroup>{post}<object type="solid" x="30" y="60" width="20" height="4"/></objectgroup>'
    obstacles = Obstacles(terrain_of(read_tiled(write_map(tmp_path, body, width=12, height=12))), ())
    assert not obstacles.clear((12, 20), (80, 20), 10, 10)
    assert obstacles.clear((12, 50), (80, 50), 10, 10)


def test_grids_find_boxes_of_every_size():
    chance = random.Random(1)

    def random_box(most):
        x, y = (chance.choice([-1, 1]) * 10 ** chance.uniform(0, 4) for _ in "xy")
        return x, y, x + 10 ** chance.uniform(0, most), y + 10 ** chance.uniform(0, most)

    for grid, most in ((LevelGrid(8), 9), (SpatialHash(8), 2.5)):
        boxes = [random_box(most) for _ in range(100)]
        for box in boxes:
            grid.add(box, *box)
        for left, top, right, bottom in (random_box(chance.choice([1, 3, 12])) for _ in range(300)):
            met = {b for b in boxes if b[0] <= right and left <= b[2] and b[1] <= bottom and top <= b[3]}
            assert met <= set(grid.near(left, top, right, bottom))
            held = {b for b in boxes if b[0] - 8 <= left <= b[2] + 8 and b[1] - 8 <= top <= b[3] + 8}
            assert held <= set(grid.cells.get(key_at(left, top)) or ())
            assert not held or key_at(left, top) in grid.cells


@pytest.mark.parametrize("tall", [False, True])
def test_a_polygon_of_many_corners_knows_its_inside(tall):
    def height(x):
        return 50 + 30 * math.sin(x / 40)

    points = [*((x, height(x)) for x in range(2001)), (2000, 100), (0, 100)]
    polygon = Polygon(Outline("solid", tuple(each[::-1] if tall else each for each in points), True))
    chance = random.Random(2)
    for x, y in ((chance.uniform(-50, 2050), chance.uniform(0, 120)) for _ in range(500)):
        if abs(y - height(x)) > 0.1:
            assert polygon.encloses(*((y, x) if tall else (x, y))) == (0 < x < 2000 and height(x) < y < 100)
