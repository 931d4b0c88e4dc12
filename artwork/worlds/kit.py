"""A world's tileset, with the numbers of the tiles that the builder picks from."""

from itertools import product
from random import Random

import numpy as np

from artwork.pixels import Picture, blank, compose, grids, paint, recolour, stamp
from artwork.terrain import SHAPES, TILE, Shape
from artwork.tiled import Box, Tileset
from artwork.worlds import ground
from artwork.worlds.haze import glow, sheen
from artwork.worlds.plan import SLOPES
from artwork.worlds.world import World

# Hazards hurt over less than they cover, so that a graze is forgiven.
SPIKES_BOX = (3, 10, 10, 6)
SURFACE_BOX = (0, 9, 16, 7)
DEPTHS_BOX = (1, 1, 14, 15)
GLINTS = [(4, 13), (11, 4), (6, 8)]
BUBBLES = grids("""
    ..... ..... ..... ..... .www. .www. w.w.w .....
    ..... ..o.. ..w.. .www. wooow w...w ..... .....
    ..o.. .o.o. .w.w. .w.w. wooow w...w w...w .....
    ..... ..o.. ..w.. .www. .www. .www. ..... .....
""")
WAVE = np.array([3, 3, 3, 4, 4, 5, 5, 5, 5, 5, 4, 4, 3, 3, 3, 3])


def _liquid(ramp: str, frame: int, variant: int, *, surface: bool) -> Picture:
    depths, body, light, foam = list(ramp)
    canvas = blank(TILE, TILE, depths)
    ys, xs = np.indices(canvas.shape)
    x, y = GLINTS[variant]
    length = (1, 2, 3, 4, 4, 3, 2, 0)[(frame + 3 * variant) % 8]
    paint(canvas, (ys == y) & (xs >= x - length // 2) & (xs < x + (length + 1) // 2), body)
    if surface:
        depth = ys - np.roll(WAVE, 2 * frame)
        paint(canvas, (depth < 7) | ((depth < 9) & ((xs + ys) % 2 == 0)), body)
        for limit, colour in ((3, light), (1, foam), (0, ".")):
            paint(canvas, depth < limit, colour)
    if variant == 0 and surface:
        bubble = recolour(BUBBLES[frame], "wo", foam + light)
        stamp(canvas, bubble, 5, max(10 - 2 * frame, 0))
    return canvas


class Kit:
    def __init__(self, name: str, world: World) -> None:
        self.name = name
        self.world = world
        self.tileset = Tileset(columns=32)
        self._add_ground()
        self.blocks = [self._add([block], "solid") for block in world.blocks]
        self.platforms = {ends: self._add_platform(*ends) for ends in product((False, True), repeat=2)}
        self.ladder = self._add([world.ladder], "ladder")
        self.spikes = self._add([world.spikes], "hazard", SPIKES_BOX)
        self.surfaces = self._add_liquid(SURFACE_BOX, surface=True)
        self.depths = self._add_liquid(DEPTHS_BOX, surface=False)
        self.sheen = self.tileset.add(sheen((TILE, 2 * TILE), world.liquid[1]))[:, 0]
        self.walls = {shape: self._add_wall(shape) for shape in product((True, False), repeat=4)}
        self.tufts = [self._add([tuft]) for tuft in world.tufts]
        self.decor = [(each, self.tileset.add_frames(each.frames, each.milliseconds)) for each in world.decor]
        self.glows = {
            colour: self.tileset.add_frames([glow(3 * TILE, colour, shrink) for shrink in (0, 2, 4, 2)], 220)
            for colour in sorted({each.glow for each in world.decor} - {""})
        }

    def _add(self, frames: list[Picture], kind: str = "", box: Box | None = None) -> int:
        number = int(self.tileset.add_frames(frames, 130)[0, 0])
        if kind:
            self.tileset.classes[number] = kind
        if box:
            self.tileset.boxes[number] = box
        return number

    def _add_ground(self) -> None:
        rock = self.world.rock
        for shape in SHAPES:
            for cap in rock.caps if not shape[0] and all(shape[2:7]) else rock.caps[:1]:
                self.tileset.add_terrain(ground.flat(rock, shape, cap), shape, 1)
            if shape[0] and shape[4] and not (shape[2] and shape[6]):
                for patch, chance in rock.weathering:
                    self.tileset.add_terrain(ground.weathered(rock, shape, patch), shape, chance)
        for find, chance in rock.finds:
            self.tileset.add_terrain(
                compose((TILE, TILE), (rock.deep, 0, 0), (find, 3, 3)), SHAPES[0], chance
            )
        self.beds = {shape: self._add([ground.flat(rock, shape, None)], "solid") for shape in SHAPES}
        self.slopes: dict[tuple[str, bool], tuple[int, int]] = {}
        for (mark, (left, right)), cliff in product(SLOPES.items(), (False, True)):
            tile, spill = ground.slope(rock, mark, cliff=cliff)
            number = self._add([tile], "solid")
            corners = [(0, left), (TILE, right), (TILE, TILE), (0, TILE)]
            self.tileset.polygons[number] = list(dict.fromkeys(corners))
            self.slopes[mark, cliff] = number, self._add([spill])

    def _add_liquid(self, box: Box, *, surface: bool) -> list[int]:
        ramp = self.world.liquid
        return [
            self._add([_liquid(ramp, frame, variant, surface=surface) for frame in range(8)], "hazard", box)
            for variant in range(len(GLINTS))
        ]

    def _add_platform(self, ends_left: bool, ends_right: bool) -> int:
        end, middle = self.world.platform
        canvas, width = compose((TILE, TILE), (middle, 0, 0)), end.shape[1]
        for ends, view in ((ends_left, canvas), (ends_right, canvas[:, ::-1])):
            if ends:
                view[:, :width] = compose((width, TILE), (end, 0, 0))
        return self._add([canvas], "one_way")

    def _add_wall(self, shape: Shape) -> list[list[int]]:
        numbers: list[list[int]] = [[], []]
        for y, x in np.ndindex(2, 2):
            canvas = self.world.wall[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE].copy()
            for side, view in ((3, canvas), (1, canvas[:, ::-1]), (2, canvas[::-1].T), (0, canvas.T)):
                if not shape[side]:
                    stamp(view, self.world.wall_edge, 0, 0)
            numbers[y].append(self._add([canvas]))
        return numbers

    def ground(self, shape: Shape, dice: Random) -> int:
        chances = {number: chance for number, (each, chance) in self.tileset.terrain.items() if each == shape}
        return dice.choices(list(chances), list(chances.values()))[0]
