"""On random levels, every kit's ground and every actor's start lie where the picture is."""

import random
import re
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image

from cavort.formats.levels import read_levels
from cavort.kits.collision.shapes import clipped
from cavort.kits.collision.terrain import terrain_of
from cavort.kits.rigid.ground import edges_of
from cavort.kits.steering.line_of_sight import Obstacles
from cavort.kits.topdown.colliders import TopdownColliders
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.levels import LevelPainter
from cavort.platform.render3d.blocks import Blocks
from cavort.project.loading import open_game
from tests.formats import ldtk_support as ldtk
from tests.formats.tiled_support import attributes, layer, run_tool, write_map
from tests.support import make_game

SIDE = 128
# The picture is in whole pixels of tiles that may be doubled, so points this near its border are not asked.
BLUR = 2
# Each tile is opaque just where its collision shape is. `x` and `y` are the middles of its 32 x 24 pixels.
SHAPES = {
    "": lambda x, y: x > 0,
    '<object x="4" y="10" width="20" height="14"/>': lambda x, y: (x > 4) & (x < 24) & (y > 10),
    '<object x="30" y="2" width="20" height="14" rotation="90"/>': (
        lambda x, y: (x > 16) & (x < 30) & (y > 2) & (y < 22)
    ),
    '<object x="0" y="24"><polygon points="0,0 32,-24 32,0"/></object>': lambda x, y: x / 32 + y / 24 > 1,
    '<object x="2" y="4" width="28" height="18"><ellipse/></object>': (
        lambda x, y: np.hypot((x - 16) / 14, (y - 13) / 9) < 1
    ),
    '<object width="32" height="22"><capsule/></object>': (
        lambda x, y: np.hypot(x - np.clip(x, 11, 21), y - 11) < 11
    ),
}
ALIGNMENTS = ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottom", "bottomright"]
MACHINES = """
machine main uses screens:
    enter: level("map")
machine walker uses platformer:
    var width = 1, height = 1
machine crate uses rigid:
    var body = "static"
"""


def random_tileset(chance, folder, kind, shapes=SHAPES):
    y, x = np.mgrid[0.5:24, 0.5:32]
    alpha = np.hstack([SHAPES[each](x, y) for each in shapes]).astype(np.uint8) * 255
    Image.fromarray(np.dstack([alpha] * 4)).save(folder / "shapes.png")
    settings = {
        "objectalignment": chance.choice(ALIGNMENTS),
        "tilerendersize": chance.choice(["tile", "grid"]),
        "fillmode": chance.choice(["stretch", "preserve-aspect-fit"]),
    }
    offset = chance.choice([(0, 0), (chance.randint(-12, 12), chance.randint(-12, 12))])
    tiles = "".join(
        f'<tile id="{number}" type="{kind}"><objectgroup>{shape}</objectgroup></tile>'
        for number, shape in enumerate(shapes)
    )
    return (
        f'<tileset name="shapes" tilewidth="32" tileheight="24" {attributes(settings)}>'
        '<tileoffset x="{}" y="{}"/><image source="shapes.png"/>'.format(*offset)
        + f"{tiles}</tileset>"
    )


def random_offset(chance, most=20):
    x, y = chance.choice([(0, 0), (-16, 16), (chance.randint(-most, most), chance.randint(-most, most))])
    return {"offsetx": x, "offsety": y}


def random_object(chance, folder, number, gid, templates=True):
    looks = {
        "gid": gid | chance.randrange(4) << 30,
        "width": chance.randint(20, 56),
        "height": chance.randint(20, 44),
        "rotation": chance.choice([0, 90, 180, -90, chance.uniform(-360, 360)]),
    }
    place = {"id": number, **{axis: SIDE / 2 + chance.uniform(-40, 40) for axis in "xy"}}
    if not templates or chance.random() < 0.7:
        return f"<object {attributes(place | looks)}/>"
    template = f'<tileset firstgid="1" source="shapes.tsx"/><object {attributes(looks)}/>'
    (folder / f"{number}.tx").write_text(f"<template>{template}</template>", encoding="utf-8")
    return f'<object {attributes(place)} template="{number}.tx"/>'


def save_map(folder, tileset, body, side=SIDE, grid=16):
    (folder / "shapes.tsx").write_text(tileset, encoding="utf-8")
    size = {"width": side // grid, "height": side // grid, "tilewidth": grid, "tileheight": grid}
    return write_map(folder, body, '<tileset firstgid="1" source="shapes.tsx"/>', **size)


def random_tiled_map(chance, folder, templates=True):
    tileset, grid = random_tileset(chance, folder, "solid"), chance.choice([16, 32])
    count = (SIDE // grid) ** 2
    cells = [0] * count
    for index in chance.sample(range(count), 5):
        cells[index] = chance.choice([1, chance.randint(1, len(SHAPES))]) | chance.randrange(8) << 29
    objects = "".join(
        random_object(chance, folder, n, chance.randint(1, len(SHAPES)), templates) for n in (1, 2)
    )
    body = layer(cells, SIDE // grid, **random_offset(chance))
    body += f"<objectgroup {attributes(random_offset(chance))}>{objects}</objectgroup>"
    return save_map(folder, tileset, f"<group {attributes(random_offset(chance))}>{body}</group>", grid=grid)


def random_ldtk_project(chance, folder):
    layers = []
    for name in "AB":
        grid, (x, y) = chance.choice([8, 16]), random_offset(chance, 40).values()
        # As the editor does, give a layer the cells that it needs to reach the level's far sides.
        columns, rows = (-(-(SIDE - each) // grid) for each in (x, y))
        values = [[int(chance.random() < 0.2) for _ in range(columns)] for _ in range(rows)]
        layers.append(ldtk.int_grid(values, name, grid=grid, __pxTotalOffsetX=x, __pxTotalOffsetY=y))
    values = {"intGridValues": [{"value": 1, "identifier": "solid"}]}
    return ldtk.save(folder, ldtk.project(ldtk.level(*layers, pxWid=SIDE, pxHei=SIDE), layer_def=values))


def painted(level):
    canvas = pygame.Surface((level.width, level.height), pygame.SRCALPHA, 32)
    for each in level.layers:
        LevelPainter(level, Images()).draw_layer(canvas, each, 0, 0, 0)
    return pygame.surfarray.array_alpha(canvas).T > 127


def plain_points(opaque):
    """Where the picture is opaque all around, and where it is clear all around."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(opaque, BLUR, "edge"), (2 * BLUR + 1,) * 2)
    return windows.all((2, 3)), ~windows.any((2, 3))


def assert_borders(edges, inside, outside, seed):
    """No edge lies in the open, and one lies between each of these points and the air above it."""
    for x, y in (((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in edges):
        assert not (min(x, y) > 2 and max(x, y) < SIDE - 2 and outside[int(y), int(x)]), (seed, x, y)
    for x, y in inside:
        if len(air := np.flatnonzero(outside[: int(y), int(x)])):
            assert any(clipped(*edge, (x, air[-1], x, y)) for edge in edges), (seed, x, y)


@pytest.mark.parametrize("make", [random_tiled_map, random_ldtk_project])
def test_the_ground_lies_where_the_picture_is(tmp_path, make):
    for seed in range(40 if make is random_tiled_map else 8):
        chance = random.Random(seed)
        (level,) = read_levels(make(chance, tmp_path)).values()
        inside, outside = plain_points(painted(level))
        terrain, blocks = terrain_of(level), Blocks(level, Images())
        floor = TopdownColliders(SimpleNamespace(level=level))
        obstacles = Obstacles(terrain, ())
        rigid = [(each.start, each.end) for each in edges_of(level) if each.kind != "edge"]
        points = {
            solid: [(x + 0.5, y + 0.51) for y, x in chance.choices(np.argwhere(part[2:-2, 2:-2]) + 2, k=60)]
            for solid, part in ((True, inside), (False, outside))
        }
        for solid, (x, y) in ((key, each) for key in points for each in points[key]):
            box = x - 0.1, y - 0.1, x + 0.1, y + 0.1
            assert terrain.blocks(box) == floor.blocks(None, box) == solid, (seed, x, y)
        for start, end in zip(points[False], points[True], strict=True):
            assert not obstacles.clear(start, end) and not obstacles.clear(start, end, 1, 1), (
                seed,
                start,
                end,
            )
        assert_borders(rigid, points[True], outside, seed)
        sides = np.vstack([blocks.chunk(*each) for each in blocks.around(0, 0, SIDE, SIDE)])
        assert_borders(sides[:, :4].reshape(-1, 2, 2).tolist(), points[True], outside, seed)


def test_the_picture_lies_where_tiled_draws_it(tmp_path):
    for seed in range(10):
        path = random_tiled_map(random.Random(seed), tmp_path, templates=False)  # tmxrasterizer loads none
        # Tiled knows render sizes and fill modes only from 1.9, and Debian's may be older.
        tileset = tmp_path / "shapes.tsx"
        older = re.sub(r'(tilerendersize|fillmode)="[^"]*"', "", tileset.read_text(encoding="utf-8"))
        tileset.write_text(older, encoding="utf-8")
        run_tool(tmp_path, "tmxrasterizer", "--no-smoothing", path, tmp_path / "tiled.png")
        (level,) = read_levels(path).values()
        left, top = level.picture_area[:2] if level.picture_area else (0, 0)
        theirs = np.array(Image.open(tmp_path / "tiled.png").convert("RGBA"))[-top:, -left:, 3][:SIDE, :SIDE]
        inside, outside = plain_points(painted(level))
        assert (theirs[inside] > 127).all() and (theirs[outside] < 128).all(), seed


@pytest.mark.parametrize("machine", ["walker", "crate"])
def test_an_actor_starts_where_its_picture_is(tmp_path, machine):
    game = make_game(tmp_path, MACHINES, {"levels/keep.txt": ""})
    for seed in range(20):
        chance, folder = random.Random(seed), tmp_path / "levels"
        tileset = random_tileset(chance, folder, machine, [""])
        shift = {name: value + SIDE for name, value in random_offset(chance).items()}
        body = f"<objectgroup {attributes(shift)}>{random_object(chance, folder, 1, 1)}</objectgroup>"
        save_map(folder, tileset, body, side=3 * SIDE)
        game_level = open_game([game]).library.assets.game_levels["map"]
        (placed,), (ys, xs) = game_level.spawn_points, np.nonzero(painted(game_level.level))
        left, top, right, bottom = xs.min(), ys.min(), xs.max() + 1, ys.max() + 1
        expected = {"x": (left + right) / 2, "y": bottom, "width": right - left, "height": bottom - top}
        if machine == "crate":
            expected = {"x": xs.mean() + 0.5, "y": ys.mean() + 0.5}
            assert placed.values["width"] * placed.values["height"] == pytest.approx(len(xs), rel=0.08), seed
        assert {name: placed.values[name] for name in expected} == pytest.approx(expected, abs=2), seed
