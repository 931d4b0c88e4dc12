"""The title screen: sunset over the valley, with the Baron's airship carrying crystals to his keep."""

from math import cos, sin, tau
from random import Random

import numpy as np

from artwork.foliage import leaves
from artwork.pixels import (
    Mask,
    Part,
    Picture,
    blank,
    coloured,
    compose,
    outlined,
    oval,
    paint,
    recolour,
    shifted,
    stamp,
)
from artwork.platformer.cast import owl
from artwork.platformer.cast.pickups import CRYSTAL
from artwork.platformer.cast.shapes import (
    BRASS,
    TWINKLES,
    ball,
    bevelled,
    centred,
    cog,
    edged,
    path,
    polygon,
    rod,
    sketch,
)
from artwork.sheets import Animation, Sprite

VIEW = (384, 216)
YS, XS = np.indices(VIEW[::-1])
FRAMES = 8
GROUND = 188
# Each cloud's place, length, and the colours of its body and sunlit belly.
CLOUDS = [
    (292, 62, 110, "Pq"),
    (-24, 90, 96, "py"),
    (92, 96, 84, "py"),
    (218, 100, 62, "py"),
    (258, 86, 66, "pO"),
]


def _below(line: int) -> Mask:
    """Everything under a dithered seam."""
    sparse = (YS % 2 == 0) & ((XS + YS) % 4 == 0)
    return np.asarray((line <= YS) | ((line - 4 <= YS) & ((XS + YS) % 2 == 0)) | ((line - 8 <= YS) & sparse))


def _sky() -> Picture:
    sky, dice = blank(*VIEW, "k"), Random(5)
    for line, colour in ((12, "P"), (52, "p"), (78, "q"), (98, "o"), (114, "O")):
        paint(sky, _below(line), colour)
    for _ in range(60):
        stamp(sky, sketch(dice.choice("wqmm")), dice.randrange(384), int(dice.random() ** 1.5 * 50))
    stamp(sky, *centred(oval(62, 62, "y"), 192, 118))
    stamp(sky, *centred(oval(50, 50, "w"), 192, 118))
    for x, y, length, ramp in CLOUDS:
        lobes = [
            (oval(length // 4, dice.randrange(12, 17), ramp[0]), length * n // 7, (5, 0, 2, 6)[n - 1])
            for n in range(1, 5)
        ]
        cloud = compose((length, 12), *lobes, (oval(length, 8, ramp[0]), 0, 8))
        paint(cloud, (cloud > 0) & ~shifted(cloud > 0, 1, -2), ramp[1])
        stamp(sky, cloud, x, y - 8)
    return sky


def _land() -> Picture:
    land, dice = blank(*VIEW), Random(2)
    for x, top in ((18, 96), (70, 102), (124, 106), (262, 103), (318, 98), (160, 119), (226, 120)):
        ridge = np.abs(XS - x) * 0.72 + top + 1.5 * np.sin(XS / 3.1) * (np.abs(XS - x) > 5)
        paint(land, ridge <= YS, "p")
        facing = (XS - x + 2 * np.sin(YS / 2.0)) * (1 if x < 192 else -1) > (YS - top) * 0.3
        paint(land, (ridge <= YS) & facing & (ridge + 9 + 3 * np.sin(XS / 1.7) > YS) & (YS < 128), "q")
    for base, swell, colour, count in ((133, 12, "P", 70), (148, 14, "n", 60)):
        crest = base - swell * np.abs((XS - 192) / 192) ** 1.3 + 2.5 * np.sin(XS / 21 + base)
        paint(land, crest <= YS, colour)
        for _ in range(count):
            x, height = dice.randrange(384), dice.randrange(7, 12) + (colour == "n") * 4
            if abs(x - 192) > 44:
                stamp(land, _fir(height, colour, colour), x - 15, int(crest[0, x]) - height + 3)
    paint(land, _below(200), "k")
    return land


def _fir(height: int, light: str, shade: str) -> Picture:
    fir = blank(31, height)
    ys, xs = np.indices(fir.shape)
    tree = np.abs(xs - 15) <= ys * 0.25 + ys % 4 * 0.6 * np.minimum(1, ys / 9)
    paint(fir, tree, shade)
    paint(fir, tree & (xs - 15 > 2 - ys % 4), light)
    return fir


def _slopes() -> Picture:
    """The windmill's knoll, the keep's crag, and the woods at their feet."""
    dice = Random(8)
    slopes = compose(
        VIEW, (oval(150, 90, "J"), -44, 150), (oval(150, 90, "G"), -46, 151), (oval(150, 90, "n"), -47, 160)
    )
    for x, top in (
        (362, 133),
        (340, 135),
        (320, 136),
        (302, 138),
        (350, 150),
        (326, 152),
        (308, 154),
        (300, 168),
    ):
        for colour, corners in (
            ("d", [(0, 3), (4, 0), (22, 0), (26, 50), (-5, 50)]),
            ("s", [(0, 3), (4, 0), (9, 1), (6, 9), (7, 18), (1, 40), (-4, 44)]),
            ("S", [(0, 3), (4, 0), (16, 0), (4, 2), (0, 9)]),
        ):
            stamp(slopes, polygon(VIEW, [(x + dx, top + dy) for dx, dy in corners], colour), 0, 0)
    for x in (50, 62, 74):
        height = 20 + dice.randrange(8) + (122 - x) // 6
        stamp(slopes, _fir(height, "J", "n"), x - 15, 190 - height)
        stamp(slopes, _fir(height, "J", "n")[:, ::-1], 368 - x, 190 - height)
    slopes[GROUND:] = 0
    return slopes


def _tower(width: int, height: int, roof: int) -> Picture:
    size = (width + 4, height + roof)
    wall = compose(
        size,
        (blank(width, height, "d"), 2, roof),
        (blank(width // 3, height, "e"), 2, roof),
        (blank(1, height, "o"), 2, roof),
    )
    ys, xs = np.indices(wall.shape)
    paint(wall, coloured(wall, "de") & (ys % 4 == 0) & ((xs + ys // 4 * 3) % 7 < 3), "k")
    tip = (size[0] // 2, 0)
    slates = [
        (polygon(size, [(0, roof), tip, (edge, roof)], colour), 0, 0)
        for edge, colour in ((size[0] - 1, "E"), (tip[0] + 1, "t"), (tip[0] // 2, "O"))
    ]
    windows = [(sketch(".O Oyy Oyy ooo"), size[0] // 2 - 1, y) for y in range(roof + 6, size[1] - 6, 14)]
    return edged(compose(size, (wall, 0, 0), *slates, *windows))


def _keep(step: int) -> list[Part]:
    angle = tau * step / FRAMES
    hand = path((21, 21), [(10, 10), (10 + 7 * sin(angle), 10 - 7 * cos(angle))], "r")
    hours = [centred(sketch("E"), 10 + 7 * sin(tau * n / 12), 10 + 7 * cos(tau * n / 12)) for n in range(12)]
    clock = compose(
        (21, 21),
        (ball(21, 21, BRASS), 0, 0),
        (ball(17, 17, "yyw"), 2, 2),
        *hours,
        (path((21, 21), [(10, 10), (6, 7)], "k"), 0, 0),
        (hand, 0, 0),
    )
    wheels = []
    for size, teeth, turn, x, y in ((37, 10, step / 4, 325, 110), (29, 8, -step / 4, 370, 92)):
        hole = size - 14
        spokes = [
            (
                path(
                    (hole, hole),
                    [(hole // 2, hole // 2), (hole // 2 + hole * cos(a), hole // 2 + hole * sin(a))],
                    "E",
                    2,
                ),
                0,
                0,
            )
            for a in (tau * (n + turn / 2) / (teeth // 2) for n in range(teeth // 2))
        ]
        web = compose(
            (hole, hole),
            (oval(hole, hole, "d"), 0, 0),
            *spokes,
            centred(ball(5, 5, BRASS), hole // 2, hole // 2),
        )
        wheels += [
            centred(edged(bevelled(cog(size, teeth, turn, "E", 3), "O", "e")), x, y),
            centred(edged(web * (oval(hole, hole, "d") > 0), "t"), x, y),
        ]
    towers = [
        (_tower(22, 84, 26), 334, 34),
        (_tower(12, 42, 16), 364, 84),
        (_tower(11, 26, 14), 306, 102),
        (_tower(15, 20, 13), 324, 110),
    ]
    pennant = edged(sketch(("rroo..r rrrrrr R..RR", "r..oor rrrrrrr RRR")[step // 2 % 2]))
    return [*wheels, *towers, centred(edged(clock), 348, 76), (pennant, 347, 28), (rod(9, "k").T, 348, 28)]


def _windmill(step: int) -> list[Part]:
    size, sails = (51, 51), []
    for n in range(4):
        angle = tau * (n + step / FRAMES) / 4

        def at(out: float, side: float, angle: float = angle) -> tuple[float, float]:
            return 25 + out * cos(angle) - side * sin(angle), 25 + out * sin(angle) + side * cos(angle)

        slats = [(path(size, [at(out, 0), at(out, 5)], "t"), 0, 0) for out in (10, 14, 18)]
        cloth = polygon(size, [at(6, 0), at(21, 0), at(21, 6), at(6, 4)], "w")
        sails += [(cloth, 0, 0), *slats, (path(size, [at(0, 0), at(22, 0)], "E"), 0, 0)]
    mill = compose(
        (22, 40),
        (polygon((22, 40), [(5, 8), (16, 8), (20, 39), (1, 39)], "S"), 0, 0),
        (polygon((22, 40), [(13, 8), (16, 8), (20, 39), (15, 39)], "c"), 0, 0),
        (ball(16, 18, "dRr")[:10], 3, 0),
        (sketch(".ddd dyyOd dyyOd dyOOd dyOod dOood"), 8, 34),
    )
    return [(edged(mill), 29, 116), centred(outlined(compose(size, *sails), "d"), 41, 126)]


def _airship(step: int) -> Picture:
    size = (76, 92)
    balloon = ball(60, 28, "dRro")
    ys, xs = np.indices(balloon.shape)
    gore = np.abs(ys - 13.5) / np.sqrt(np.maximum(0.02, 1 - ((xs - 29.5) / 30) ** 2))
    balloon = np.where((gore > 3) & (gore < 8), ball(60, 28, "Etcw"), balloon)
    fin = edged(
        bevelled(polygon((14, 28), [(0, 0), (6, 1), (13, 13), (6, 26), (0, 27), (4, 13)], "t"), "y", "e")
    )
    ropes = [
        (path(size, line, "k"), 0, 0)
        for line in ([(20, 24), (25, 52)], [(60, 24), (55, 52)], [(40, 60), (40, 68)])
    ]
    blade = edged(rod(2, "zwzSzwzSzwz"[: (11, 5)[step % 2]]))
    return compose(
        size,
        *ropes,
        (fin, 2, 0),
        (edged(balloon), 9, 0),
        (owl.head("glare"), 24, 22),
        centred(blade, 20, 55),
        (edged(compose((34, 11), (ball(34, 22, BRASS)[11:], 0, 0), (rod(34, "yO"), 0, 0))), 22, 50),
        (owl.moustache("glare", shouting=step > 3), 24, 22),
        (edged(CRYSTAL), 32 + (0, 1, 0, -1)[step // 2], 65),
        centred(TWINKLES[step % 4], *((31, 70), (50, 78))[step // 4]),
    )


def _ledge(seed: int) -> Picture:
    """The left of the two banks that the heroes stand on."""
    dice = Random(seed)
    bank = polygon(
        VIEW, [(0, GROUND), (120, GROUND), (123, 192), (118, 201), (111, 206), (108, 215), (0, 215)], "e"
    )
    mass = bank > 0
    paint(bank, mass & _below(207), "d")
    for _ in range(26):
        stone = compose(
            VIEW, (ball(dice.randrange(5, 10), 5, "deE"), dice.randrange(118), dice.randrange(197, 214))
        )
        stamp(bank, stone * mass, 0, 0)
    fringe = np.array([0, 1, 3, 2, 0, 2, 1])[XS % 7]
    for depth, colour in ((7, "d"), (5, "G"), (3, "g"), (1, "l")):
        paint(bank, mass & (GROUND + depth + fringe > YS), colour)
    paint(bank, mass & (YS == GROUND), "L")
    bush = outlined(leaves((70, 44), [(8, 22, 17), (30, 34, 13), (50, 41, 9)], "nGGg", seed), "k")
    shard = CRYSTAL if seed % 2 else recolour(CRYSTAL, "AaubBq", "wqqpPp")
    tufts = [(sketch("..L l.l.L lglgl"), x, GROUND - 3) for x in (70, 78, 112)]
    return compose(
        VIEW,
        (bush, -4, 147),
        (edged(shard), 20, 172),
        (edged(shard[:10]), 34, 179),
        (edged(shard[:7]), 55, 182),
        (outlined(bank), 0, 0),
        *tufts,
    )


def sprite() -> Sprite:
    sky, land, slopes = _sky(), _land(), _slopes()
    front = compose(VIEW, (_ledge(1), 0, 0), (_ledge(2)[:, ::-1], 0, 0))
    frames = []
    for step in range(FRAMES):
        glints = ((14, 8), (120, 6), (268, 9), (326, 20), (368, 12), (28, 174), (356, 175))
        stars = [
            centred(TWINKLES[(0, 1, 2, 1, 0, 0, 0, 0)[(step + 3 * n) % 8]], x, y)
            for n, (x, y) in enumerate(glints)
        ]
        airship = (_airship(step), -1, 12 + (0, 1, 1, 0)[step // 2])
        frames.append(
            compose(
                VIEW,
                (sky, 0, 0),
                (land, 0, 0),
                *_keep(step),
                (slopes, 0, 0),
                *_windmill(step),
                airship,
                (front, 0, 0),
                *stars,
            )
        )
    return Sprite((0, 0), {"idle": Animation(frames, 8)})
