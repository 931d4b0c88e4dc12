"""The level, and the tileset it is built from."""

from pathlib import Path
from random import Random

import numpy as np

from artwork import terrain
from artwork.pixels import save
from artwork.starter import props
from artwork.starter.backdrops import backdrops
from artwork.terrain import AROUND, TILE
from artwork.tiled import Cells, Map, Tileset

# `#` is earth. A piece of decoration is marked at the middle of its foot.
PLAN = """
    ................................................................................
    ................................................................................
    ................................................................................
    ................................................................................
    ................................................................................
    ................................................................................
    ............................d.B.b.......g.............................dg.!.bd.S.
    ...........................######..M=..=MM=...........................##########
    .......................M=..######..v....t..........................b.X##########
    ...............g.S.d.......vt.v.t..............S.m..brg..........B.#############
    ............b..#####..gb.B.......gb...........####..###...d..O..################
    ..O..@.>.F.d########..######m.rm.###.d.F.&..H.####..###...######################
    ####################..############################..###...######################
    ####################..############################..###...######################
    ####################..############################..###...######################
""".split()  # noqa: SIM905
ACTORS = {"@": "hero", "&": "beetle", "!": "flag"}
BLOCKS = {"=": props.STONE, "M": props.MOSSY, "X": props.CRATE}
DECORATION = {
    "O": "oak",
    "S": "sapling",
    "H": "hedge",
    "B": "bush",
    "F": "fence",
    ">": "sign",
    "m": "mushrooms",
    "r": "rock",
    "d": "daisies",
    "b": "bells",
    "g": "grass",
    "v": "vines",
    "t": "tendrils",
}
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
# How often each variant of deep earth turns up: plain, grit, pebbles, a hollow, a stone, a fossil, a bone.
DEEP_CHANCES = [2, 1, 0.6, 0.6, 0.12, 0.06, 0.04]


def _add_earth(tileset: Tileset) -> None:
    for shape in terrain.SHAPES:
        lawn = not shape[0] and all(shape[2:7])
        chances = DEEP_CHANCES if all(shape) else [1.0] * (len(terrain.TURF) if lawn else 1)
        for variant, chance in enumerate(chances):
            tileset.add_terrain(terrain.earth(shape, variant), shape, chance)


def _is_earth(x: int, y: int) -> bool:
    """The land carries on past the level's edges."""
    return PLAN[min(max(y, 0), HEIGHT - 1)][min(max(x, 0), WIDTH - 1)] == "#"


def _earth_tile(tileset: Tileset, x: int, y: int, dice: Random) -> int:
    wanted = terrain.shape_of(tuple(_is_earth(x + dx, y + dy) for dx, dy in AROUND))
    chances = {number: chance for number, (shape, chance) in tileset.terrain.items() if shape == wanted}
    return dice.choices(list(chances), list(chances.values()))[0]


def _plant(layer: Cells, piece: Cells, x: int, y: int) -> None:
    rows, columns = piece.shape
    for down, across in np.argwhere(piece):
        cell = (y + 1 - rows + down, x - columns // 2 + across)
        if layer[cell]:
            raise ValueError(f"the decoration at column {x}, row {y} overlaps another")
        layer[cell] = piece[down, across]


def write(game: Path) -> None:
    tileset, dice = Tileset(), Random(2)
    _add_earth(tileset)
    blocks = {mark: tileset.add(picture, solid=True) for mark, picture in BLOCKS.items()}
    pieces = {name: tileset.add(picture) for name, picture in props.decoration().items()}
    tufts = [tileset.add(tuft) for tuft in props.TUFTS]
    save(tileset.picture(), game / "art" / "tiles.png")
    tileset.write(game / "levels" / "meadow.tsx", "../art/tiles.png")

    scenery, ground, front = (np.zeros((HEIGHT, WIDTH), int) for _ in range(3))
    actors = []
    for y, x in np.ndindex(HEIGHT, WIDTH):
        mark = PLAN[y][x]
        if mark == "#":
            ground[y, x] = _earth_tile(tileset, x, y, dice)
        elif mark in BLOCKS:
            _plant(ground, blocks[mark], x, y)
        elif mark in DECORATION:
            _plant(scenery, pieces[DECORATION[mark]], x, y)
        elif mark in ACTORS:
            actors.append((ACTORS[mark], x * TILE + TILE // 2, (y + 1) * TILE))
        elif _is_earth(x, y + 1) and dice.random() < 0.7:
            _plant(front, dice.choice(tufts), x, y)

    level = Map(WIDTH, HEIGHT, "meadow.tsx")
    for name, backdrop in backdrops().items():
        save(backdrop.picture, game / "art" / f"{name}.png")
        height, width = backdrop.picture.shape
        level.add_backdrop(name, f"../art/{name}.png", (width, height), backdrop.top, backdrop.parallax)
    level.add_tiles("scenery", scenery)
    level.add_tiles("ground", ground)
    level.add_points("actors", actors)
    level.add_tiles("front", front)
    level.write(game / "levels" / "meadow.tmx")
