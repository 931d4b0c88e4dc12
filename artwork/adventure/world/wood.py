"""The twilight wood: its trees, the old well and the great nest."""

from itertools import pairwise
from math import sin, tau
from random import Random

import numpy as np

from artwork.adventure.world.scene import Scene
from artwork.adventure.world.shapes import filled, moon, ridge, rounded, sky, wall
from artwork.adventure.world.village import BARREL
from artwork.foliage import leaves
from artwork.pixels import Picture, blank, compose, grid, oval, paint, recolour, stamp
from artwork.platformer.cast.shapes import ball, edged, path, polygon, sketch
from artwork.worlds.haze import glow, hazed

VINE = hazed(np.tile(sketch("..G ..G.gl ..Ggg ...G gl.G .ggG ...G ..G"), (2, 1)), 1)
TOADSTOOLS = edged(sketch("..rrwr .rwrrrR rrrrwRRR..or ...ct....owrR ...ct.....c ...ct.....c"))


def trunk(width: int, height: int, ramp: str, seed: int, flare: int = 0) -> Picture:
    """Without a flare at its foot, it repeats upward. The ramp is shade, bark and light."""
    ys, xs = np.indices((height, width + 2 * flare + 6))
    half = width / 2 + flare * np.clip(1 - (height - ys) / (flare * 2.5 + 1), 0, 1) ** 2.5
    across = (xs - xs.max() / 2 + 2 * np.sin(ys * tau / height + seed)) / half
    grain = across * width / 14 + 0.2 * np.sin(ys * tau * 2 / height + across * 9 + seed)
    canvas = rounded(across + 0.05 * np.sin(grain * tau) * (np.abs(across) < 0.9), ramp)
    furrows = (grain % 1 < 0.17) & (np.sin(ys * tau * 3 / height + grain // 1 * 2.4) < 0.7)
    canvas[furrows] = recolour(canvas, ramp[1:], ramp[:2])[furrows]
    return canvas


def crown(width: int, height: int, ramp: str, seed: int) -> Picture:
    dice, boughs = Random(seed), []
    for _ in range(width * height // 330):
        radius, across = dice.randint(10, 16), dice.uniform(-1, 1)
        down = dice.uniform(-1, 1) * (1 - across**2) ** 0.5
        x, y = (
            int(side / 2 + share * (side / 2 - radius - 3))
            for side, share in ((width, across), (height, down))
        )
        boughs.append((x, y, radius))
    return leaves((width, height), sorted(boughs, key=lambda each: -each[1]), ramp, seed)


def _tree(height: int, seed: int) -> Picture:
    size = (144, height)
    canvas = blank(*size)
    for side, y in ((-1, 92), (1, 104)):
        limb = [(72, y), (72 + side * 22, y - 18), (72 + side * 38, y - 48)]
        stamp(canvas, path(size, limb, "d", 8), 0, 0)
        stamp(canvas, path(size, limb, "e", 4), -1, -1)
    stamp(canvas, trunk(26, height - 40, "deE", seed, 12), 44, 40)
    stamp(canvas, crown(144, 80, "nnGGg", seed), 0, 0)
    return hazed(canvas, 1)


def _bush(seed: int) -> Picture:
    return hazed(leaves((64, 32), [(14, 26, 11), (50, 27, 10), (31, 21, 15)], "nnGGg", seed), 1)


def _fireflies(seed: int) -> Picture:
    dice, fly = Random(seed), compose((9, 9), (glow(9, "y"), 0, 0), (grid("yL\nLl"), 4, 4))
    return compose((48, 32), *((fly, x + dice.randrange(7), dice.randrange(23)) for x in (0, 16, 32)))


def _stand_of_trees(height: int, thickness: int, ramp: str, seed: int, *, treetops: bool) -> Picture:
    """Trunks over undergrowth, under a roof of leaves. Among the treetops, the leaves are all below."""
    width, dice = 512, Random(seed)
    canvas, floor = blank(width, height), height - 70 + thickness
    for x in range(0, width - 20, 20 + thickness * 4):
        x += dice.randrange(thickness * 2)
        if treetops:
            top = floor - dice.randint(10, 50)
            stamp(canvas, crown(96, 72, ramp, x), x, top - 20, wrap=True)
            continue
        stamp(
            canvas, trunk(dice.randint(thickness * 2 // 3, thickness), height, ramp[:3], x), x, 0, wrap=True
        )
        for y in range(dice.randint(60, 110), floor - 50, 130):
            side = dice.choice((-1, 1))
            limb = path(
                (80, 48), [(40, 44), (40 + 18 * side, 32), (40 + 28 * side, 10)], ramp[0], thickness // 4
            )
            stamp(canvas, limb, x + thickness // 2 - 38, y - 44, wrap=True)
            stamp(canvas, crown(60, 40, ramp, y), x + thickness // 2 - 28 + 30 * side, y - 60, wrap=True)
    stamp(canvas, filled(ridge((width, height), floor + 14, 4, seed), ramp[0]), 0, 0)
    for x in range(0, width, 24):
        for y in [floor] if treetops else [floor, -24]:
            stamp(
                canvas,
                leaves((48, 48), [(24, 24, dice.randint(13, 20))], ramp, x),
                x,
                y - dice.randrange(18),
                wrap=True,
            )
    return canvas


def _distance(scene: Scene, *, treetops: bool = False) -> None:
    height = scene.room.box[3]
    night = sky(height, [(0, "B", 0), (36, "M", 0), (74, "J", 0), (108, "j", 0), (150, "H", 1)], 50)
    size = 44 if treetops else 26
    stamp(night, moon(size), 290, height // 2 - 76)
    scene.backdrops = {
        "Sky": night,
        "Far": hazed(_stand_of_trees(height, 11, "JJjj", 1, treetops=treetops), 1),
        "Near": hazed(_stand_of_trees(height, 22, "nnJJ", 2, treetops=treetops), 2),
    }


def _hang_platforms(scene: Scene, longest: int = 14) -> None:
    for first, last, row in scene.platforms():
        for column in (first, last):
            if len(rows := scene.span(column, row, -1)) <= longest:
                for y in rows:
                    scene.hang(VINE, column, y)


def _leaf_over(scene: Scene, spots: list[tuple[int, int]]) -> None:
    for n, (x, y) in enumerate(spots):
        scene.hang(crown(96, 48, "knGGg", n % 3), x, y, "Front")


def _well_head() -> Picture:
    """Nine tiles wide: a ruined well house with its windlass."""
    canvas = hazed(np.tile(wall("kss", 5), 3)[:48, :144], 1)
    windlass = blank(144, 48)
    for x in (42, 96):
        stamp(windlass, edged(np.tile(sketch("tEEe"), (40, 1))), x, 10)
    stamp(windlass, edged(np.tile(sketch("t t E E e"), (1, 64))), 39, 13)
    stamp(windlass, edged(np.tile(sketch("cE ct tE tE tE Ee Ee"), (1, 8))), 63, 12)
    stamp(windlass, edged(sketch("zSSS ...S ...S ...S ...SttE")), 104, 15)
    stamp(windlass, edged(np.tile(wall("ksS", 1), 2)[:14, :82]), 30, 34)
    stamp(canvas, windlass, 0, 0)
    return canvas


def _well_roof() -> Picture:
    canvas = polygon((112, 32), [(0, 31), (18, 8), (93, 8), (111, 31)], "R")
    ys, xs = np.indices(canvas.shape)
    paint(canvas, (canvas > 0) & ((ys % 5 == 2) | ((xs + ys // 5 * 4) % 8 == 0)), "d")
    stamp(canvas, leaves((48, 24), [(14, 12, 9), (28, 10, 8)], "nGgl", 1), 8, 0)
    return hazed(canvas, 2)


def woods(scene: Scene) -> None:
    _distance(scene)
    for n, x in enumerate((3, 13, 22, 39, 48, 59)):
        scene.stand(_tree(176, n % 2), x, 11, "Walls")
    scene.fill(hazed(wall("kss", 5), 2), range(33, 38), range(11, 14))
    scene.stand(_well_head(), 31, 11, "Scenery")
    scene.stand(_well_roof(), 32, 7, "Scenery")
    scene.stand(hazed(BARREL, 1), 38, 11)
    for n, x in enumerate((0, 9, 14, 24, 42, 47, 62, 68)):
        scene.stand(_bush(n % 2), x, 11, "Scenery")
    for x, y in ((9, 11), (19, 10), (29, 11), (45, 11), (60, 9), (64, 11)):
        scene.stand(TOADSTOOLS, x, y)
    for n, (x, y) in enumerate(((10, 7), (21, 6), (44, 6), (54, 7), (66, 6))):
        scene.hang(_fireflies(n % 3), x, y)
    _hang_platforms(scene)
    for x in (-2, 68):
        _leaf_over(scene, [(x, 4), (x, 2), (x - 1 + 2 * (x < 0), 0), (x, -1)])
    _leaf_over(scene, [(x, -1 - x % 2) for x in range(4, 66, 5)])


def _owl_hole() -> Picture:
    eyes = sketch(".yy...yy ykyy.yyky .yy...yy ....O")
    hole = compose((32, 48), (oval(28, 40, "E"), 2, 4), (oval(26, 38, "d"), 4, 6), (oval(20, 31, "k"), 6, 9))
    return compose((32, 48), (hazed(hole, 1), 0, 0), (eyes, 12, 24))


def _limb(length: int) -> Picture:
    """It grows from the left."""
    size = (length, 48)
    line = [(x, 38 - 34 * (x / length) ** 0.6 + 2 * sin(x / 7)) for x in range(0, length - 4, 4)]
    canvas = blank(*size)
    for colour, less in (("d", 0), ("e", 3)):
        for n, (start, end) in enumerate(pairwise(line)):
            stamp(canvas, path(size, [start, end], colour, 13 - 8 * n // len(line) - less), 0, -less // 2)
    return hazed(canvas, 1)


def canopy(scene: Scene) -> None:
    _distance(scene)
    bole = compose((112, 128), (hazed(trunk(92, 128, "deE", 1), 1), 7, 0))
    for y in range(0, 40, 8):
        scene.hang(bole, 6, y, "Walls")
    scene.stand(hazed(trunk(92, 128, "deE", 1, 31), 1), 4, 40, "Scenery")
    for x, y in ((12, 30), (12, 17), (12, 5)):
        scene.hang(_limb(80), x, y, "Scenery")
    for x, y in ((2, 30), (2, 25), (2, 6)):
        scene.hang(_limb(80)[:, ::-1], x, y, "Scenery")
    for n, (x, y) in enumerate(((0, 3), (14, 2), (5, 0), (10, 0), (15, 27), (0, 12))):
        scene.hang(hazed(crown(112, 64, "nnGGg", n % 2), 1), x, y, "Scenery")
    scene.fill(hazed(wall("kss", 5), 1), range(16, 24), range(16, 25))
    scene.fill(hazed(wall("kss", 5), 1), range(18, 24), range(35, 39))
    for x, y in ((9, 26), (8, 13)):
        scene.hang(_owl_hole(), x, y)
    for x, y in ((1, 39), (15, 39), (1, 11), (17, 11)):
        scene.stand(_bush(x % 2), x, y)
    for x, y in ((13, 39), (21, 34), (14, 25), (1, 17), (7, 11)):
        scene.stand(TOADSTOOLS, x, y)
    for n, (x, y) in enumerate(((3, 33), (16, 31), (2, 21), (15, 7))):
        scene.hang(_fireflies(n % 3), x, y)
    for x, y, length in ((17, 16, 3), (19, 16, 2), (22, 16, 1), (4, 12, 3), (18, 27, 2), (20, 35, 1)):
        for down in range(length):
            scene.hang(VINE, x, y + down)
    _leaf_over(scene, [(-2, 3), (-2, 1), (1, -1), (6, -1), (11, -1), (16, -1), (20, 0)])


def _nest() -> Picture:
    size, dice = (176, 72), Random(7)
    canvas = compose(size, (oval(150, 30, "e"), 13, 30))
    for x, y, tall in ((36, 16, 38), (108, 12, 42), (130, 26, 28)):
        egg = ball(tall * 3 // 4, tall, "JjHhw")
        for _ in range(9):
            spot = oval(3, 2, "j")
            stamp(egg, spot, dice.randint(6, tall * 3 // 4 - 9), dice.randint(7, tall - 9))
        stamp(canvas, edged(egg), x, y)
    bowl = oval(164, 76, "e")[38:]
    stamp(canvas, bowl, 6, 46)
    for _ in range(340):
        x, y = dice.uniform(-1, 1), dice.random()
        left, top = 88 + x * 76 * (1 - 0.35 * y * y), 44 + y * 32 + 7 * (1 - x * x) * (1 - y)
        reach, tilt = dice.randint(6, 12), dice.uniform(-3, 3) - x * 3
        twig = path(
            size,
            [(left - reach, top - tilt), (left + reach, top + tilt)],
            "ctttEE"[int(y * 3 + dice.random() * 3)],
        )
        stamp(canvas, recolour(twig, "ctE", "ddd"), 0, 1)
        stamp(canvas, twig, 0, 0)
    return hazed(canvas, 1)


def nest(scene: Scene) -> None:
    _distance(scene, treetops=True)
    scene.stand(_nest(), 2, 12, "Scenery")
    for x in (14, 32, 43):
        scene.stand(hazed(trunk(34, 208, "deE", 2, 12), 1), x, 13, "Walls")
    for n, x in enumerate(range(-1, 46, 6)):
        scene.hang(hazed(crown(112, 64, "nnGGg", n % 2), 1), x, n % 2 - 1, "Scenery")
    for x in (19, 24, 28, 38):
        scene.stand(_bush(x % 2), x, 13, "Scenery")
    for n, (x, y) in enumerate(((8, 5), (22, 9), (37, 5))):
        scene.hang(_fireflies(n), x, y)
    scene.stand(TOADSTOOLS, 17, 7)
    _hang_platforms(scene)
    _leaf_over(scene, [(-2, 0), *((x, -1) for x in range(2, 44, 5)), (44, 1), (44, 3)])
