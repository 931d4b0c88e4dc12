"""Turns the plans into Tiled maps, each with its tileset."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from artwork.dungeon import plans, tiles
from artwork.fighter.canvas import Canvas
from artwork.pixels import Point
from artwork.terrain import AROUND, TILE
from artwork.tiled import Link, Map, Tileset, Value


@dataclass(frozen=True)
class Thing:
    machine: str
    foot: Point = (8, 14)  # the middle of its bottom edge, from its cell's corner
    size: Point | None = None  # of a rectangle; without one it is a point
    properties: dict[str, Value] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # object properties, by their objects' letters


ACTORS = {
    "@": Thing("arrival", (0, 12), properties={"coming_from": "outside"}),
    "^": Thing("arrival", (16, 14), properties={"coming_from": "crypt"}),
    "v": Thing("arrival", (16, 14), properties={"coming_from": "cellar"}),
    ">": Thing("stairs", (16, 16), (32, 16), {"leads_to": "crypt", "way": "down"}),
    "<": Thing("stairs", (16, 16), (32, 16), {"leads_to": "cellar", "way": "up"}),
    "D": Thing("door", (16, 16), (32, 32)),
    "G": Thing("gate", (16, 16), (32, 32)),
    "W": Thing("guarded_gate", (16, 16), (32, 32)),
    "_": Thing("plate", links={"opens": "G", "needs": "B"}),
    "B": Thing("block", (8, 16)),
    "s": Thing("slime"),
    "S": Thing("slime", properties={"tags": "guard"}),
    "x": Thing("skeleton"),
    "X": Thing("skeleton", properties={"tags": "guard"}),
    "k": Thing("key"),
    "E": Thing("ember", (16, 14)),
    "o": Thing("pot"),
    "I": Thing("pillar"),
    "*": Thing("brazier"),
    "t": Thing("torch"),
}
FLOOR_CHANCES = (20, 20, 20, 6, 6, 4, 2, 1, 0.5, 1)
LAYERS = ("floor", "shadows", "walls")


class Stonework:
    """A tileset that takes full-colour tiles, and keeps each only once."""

    def __init__(self) -> None:
        self._tileset = Tileset(columns=8)
        self._colours = {(0, 0, 0, 0): 0}
        self._numbers: dict[bytes, int] = {}

    def add(self, tile: Canvas, *, solid: bool) -> int:
        if tile.tobytes() not in self._numbers:
            colours = self._colours
            indices = [[colours.setdefault(tuple(pixel), len(colours)) for pixel in row] for row in tile]
            self._numbers[tile.tobytes()] = self._tileset.add(np.array(indices, np.uint8), solid=solid).item()
        return self._numbers[tile.tobytes()]

    def write(self, game: Path, name: str) -> None:
        picture = np.array(list(self._colours), np.uint8)[self._tileset.picture()]
        Image.fromarray(picture).save(game / "art" / f"{name}_tiles.png", optimize=True)
        self._tileset.write(game / "levels" / f"{name}.tsx", f"../art/{name}_tiles.png")


def _tiles_at(rows: list[str], x: int, y: int, stone: tiles.Stone, dice: Random) -> dict[str, Canvas]:
    """By their layers."""

    def wall(x: int, y: int) -> bool:
        return not (0 <= y < len(rows) and 0 <= x < len(rows[0])) or rows[y][x] in "#tb"

    def top(x: int, y: int) -> bool:
        return wall(x, y) and (y < 0 or wall(x, y + 1))

    if top(x, y):
        return {"walls": tiles.top(stone, tuple((i, j) for i, j in AROUND if not top(x + i, y + j)))}
    if wall(x, y):
        return {"walls": tiles.face(stone, 3 if rows[y][x] == "b" else dice.randrange(3))}
    found = {"floor": tiles.floor(stone, dice.choices(range(len(FLOOR_CHANCES)), FLOOR_CHANCES)[0])}
    if wall(x, y - 1) or wall(x - 1, y):
        found["shadows"] = tiles.shade_of_walls(wall(x, y - 1), wall(x - 1, y))
    return found


def _add_actors(level: Map, rows: list[str]) -> None:
    marks = [(mark, x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in ACTORS]
    ids = {mark: Link(number) for number, (mark, _, _) in enumerate(marks, 1)}
    layer = level.add_objects("actors")
    for mark, column, row in marks:
        thing = ACTORS[mark]
        x, y = column * TILE + thing.foot[0], row * TILE + thing.foot[1]
        properties = thing.properties | {name: ids[other] for name, other in thing.links.items()}
        if thing.size:
            width, height = thing.size
            level.add_rectangle(layer, thing.machine, (x - width // 2, y - height, width, height), properties)
        else:
            level.add_point(layer, thing.machine, (x, y), properties)


def _write_level(game: Path, name: str, plan: str, stone: tiles.Stone) -> None:
    rows, stonework, dice = plan.split(), Stonework(), Random(1)
    width, height = len(rows[0]), len(rows)
    layers = {layer: np.zeros((height, width), int) for layer in LAYERS}
    for y, x in np.ndindex(height, width):
        for layer, tile in _tiles_at(rows, x, y, stone, dice).items():
            layers[layer][y, x] = stonework.add(tile, solid=layer == "walls")
    level = Map(width, height, f"{name}.tsx")
    for layer, cells in layers.items():
        level.add_tiles(layer, cells)
    _add_actors(level, rows)
    level.write(game / "levels" / f"{name}.tmx")
    stonework.write(game, name)


def write(game: Path) -> None:
    _write_level(game, "hall", plans.HALL, tiles.CRYPT)
    _write_level(game, "cellar", plans.CELLAR, tiles.CELLAR)
    _write_level(game, "crypt", plans.CRYPT, tiles.CRYPT)
