"""Under the wood: roots, great mushrooms, crystals and the queen's nursery."""

from math import sin
from random import Random

import numpy as np

from artwork.adventure.world.scene import Scene
from artwork.adventure.world.shapes import ROPE, arch, box, filled, rounded, sky, wall, waterfall
from artwork.adventure.world.village import BARREL
from artwork.pixels import Picture, blank, compose, oval, recolour, stamp
from artwork.platformer.cast.shapes import ball, bevelled, edged, mirrored, path, polygon
from artwork.platformer.worlds.cavern import cluster, gallery, spire, studded
from artwork.worlds.haze import glow, hazed
from artwork.worlds.materials import rubble

BLUE, PINK, GREEN = "BbuA", "Ppqw", "GglL"
ROCK = hazed(rubble("kMss", 2), 2)


def _roots(height: int, seed: int) -> Picture:
    size, dice = (48, height), Random(seed)
    canvas = blank(*size)
    for x, thickness in ((10, 3), (36, 4), (23, 6)):
        length, phase = height * thickness // 6 - 3, dice.uniform(0, 6)
        for colour, less in (("d", 0), ("E", 2)):
            for y in range(length):
                if (width := 1 + round(thickness * (1 - y / length)) - less) > 0:
                    box(canvas, round(x + 4 * sin(y / 9 + phase) + sin(y / 3)) - 2, y, width, 1, colour)
    return hazed(canvas, 1)


def _mushroom(width: int, height: int, ramp: str, depth: int = 1) -> Picture:
    dice, brim = Random(height), width * 2 // 5
    ys, xs = np.indices((height, width))
    sway = width / 14 * np.sin((ys - brim) / height * 4)
    canvas = rounded((xs - width / 2 - sway) / (width / 13 * (1 + (ys / height) ** 4)), "sSz") * (ys > brim)
    gills = oval(width - 6, width // 6, ramp[0])
    gills[:, ::3] = recolour(gills, ramp[0], ramp[2])[:, ::3]
    stamp(canvas, gills, 3, brim - width // 12)
    cap = ball(width - 2, 2 * brim, ramp[0] * 2 + ramp[1] * 2 + ramp[2])[:brim]
    spots = blank(width - 2, brim)
    for x in range(4, width - 8, 9):
        size = dice.randint(3, 3 + width // 16)
        stamp(spots, oval(size + 1, size, ramp[3]), x, dice.randrange(3, brim - size))
    stamp(cap, spots * (cap > 0), 0, 0)
    stamp(canvas, cap, 1, 1)
    return hazed(edged(canvas)[1:-1, 1:-1], depth)


def _crystals(height: int, ramp: str, depth: int = 1) -> Picture:
    return hazed(cluster(height * 3 // 2, height, ramp, height), depth)


def _wings(width: int, ramp: str) -> Picture:
    """A moth, as her people carve her. The ramp is shade, face, light and eye."""
    half, height = width // 2, width * 3 // 4
    canvas = blank(half, height)
    lower = [(1, 0.5), (0.3, 0.55), (0.2, 0.75), (0.35, 0.98), (0.7, 0.88), (1, 0.65)]
    upper = [(1, 0.36), (0.6, 0.12), (0.12, 0.03), (0.02, 0.2), (0.14, 0.5), (0.5, 0.58), (1, 0.56)]
    for corners, (x, y) in ((lower, (0.48, 0.76)), (upper, (0.36, 0.3))):
        points = [(across * half, down * height) for across, down in corners]
        wing = polygon((half, height), points, ramp[1])
        for point in points[1:-1]:
            stamp(wing, path((half, height), [(half, height / 2), point], ramp[0]), 0, 0)
        for size, colour in ((width // 7, ramp[0]), (width // 9, ramp[3]), (width // 20, ramp[0])):
            stamp(wing, oval(size, size, colour), int(x * half) - size // 2, int(y * height) - size // 2)
        stamp(canvas, edged(bevelled(wing, ramp[2], ramp[0])), -1, -1)
    stamp(
        canvas,
        path(
            (half, height),
            [(half, height * 0.3), (half * 0.9, height * 0.12), (half * 0.76, height * 0.06)],
            ramp[2],
        ),
        0,
        0,
    )
    canvas = mirrored(canvas)
    body = edged(ball(width // 8, height * 3 // 5, ramp[:3]))
    stamp(canvas, body, half - body.shape[1] // 2, height // 4)
    return canvas


def _statue() -> Picture:
    plinth = edged(bevelled(blank(14, 34, "s"), "S", "M"))
    foot = edged(bevelled(blank(28, 6, "s"), "S", "M"))
    return hazed(compose((64, 80), (plinth, 24, 40), (foot, 17, 73), (_wings(62, "MsSl"), 1, 2)), 1)


def _cocoon(drop: int) -> Picture:
    """A grub sleeps in each, and the stolen warmth shows through."""
    shell = ball(13, 24, "Etcw")
    ys, xs = np.indices(shell.shape)
    wound = (ys + xs // 2) % 5 == 0
    shell[wound] = recolour(shell, "Etcw", "eEtO")[wound]
    parts = (
        (glow(44, "O"), 2, drop - 9),
        (hazed(blank(1, drop, "z"), 1), 24, 0),
        (hazed(edged(shell), 1), 17, drop),
    )
    return compose((48, drop + 36), *parts)


def _web(size: int) -> Picture:
    """Silk across an upper left corner."""
    canvas = blank(size, size)
    rays = [(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, np.pi / 2, 5)]
    for x, y in rays:
        stamp(canvas, path((size, size), [(0, 0), (x * size, y * size)], "z"), 0, 0)
    for reach in range(12, size - 4, 11):
        stamp(canvas, path((size, size), [(x * reach, y * reach) for x, y in rays], "S"), 0, 0)
    return hazed(canvas, 2)


def _distance(ramp: str) -> dict[str, Picture]:
    shades = [(0, "J", 2), (34, "J", 0), (72, ramp[0], 2), (108, ramp[0], 1), (142, ramp[2], 2)]
    return {
        "Sky": sky(224, shades, 0),
        "Far": studded(hazed(gallery(512, 224, 62, 13, ramp, 1), 2), 62, 28, 2, 1),
        "Near": hazed(gallery(512, 224, 44, 19, "k" + ramp[:2], 6), 3),
    }


def _prop_up_platforms(scene: Scene) -> None:
    for first, last, row in scene.platforms():
        middle = (first + last) // 2
        if 0 < (tall := len(scene.span(middle, row, 1))) <= 4 and last - first < 6:
            ys, xs = np.indices((tall * 16 + 16, 32))
            waist = 4 + 11 * np.abs(ys / ys.max() * 2 - 1) ** 2.5 + ys // 5 % 2
            scene.hang(hazed(rounded((xs - 15.5) / waist, "MsS") * (ys > 3), 2), middle, row, "Scenery")


def well(scene: Scene) -> None:
    scene.fill(hazed(wall("ksS", 7), 3), range(24), range(11))
    scene.fill(ROCK, range(24), range(11, 42))
    # The shaft's bricks give out raggedly.
    ys, xs = np.indices((64, 128))
    left = ys // 8 < np.array([3, 5, 8, 6, 2, 4, 7, 4])[(xs + ys // 8 % 2 * 8) // 16 % 8]
    for x in (0, 8, 16):
        scene.hang(hazed(np.tile(wall("ksS", 7), 2) * left, 3), x, 11, "Scenery")
    ys, xs = np.indices((208, 112))
    moonbeam = filled(np.abs(xs - 55.5) < 20 + ys / 6, "k") * glow(8, "A")[1, 3]
    scene.hang((moonbeam * ((ys < 176) | ((xs + ys) % 2 == 0))).astype(np.uint8), 8, 0, "Front")
    for y in range(2, 8):
        scene.hang(ROPE, 9, y)
    scene.hang(hazed(BARREL, 1), 9, 8)
    for n, (x, y) in enumerate(((5, 3), (16, 3), (3, 12), (18, 13), (11, 18), (6, 29), (14, 31))):
        scene.hang(_roots(64 + n % 2 * 32, n % 2), x, y)
    cave = compose((384, 224), *((each, 0, 0) for each in _distance("PPp").values()))
    for x in (8, 14):
        view = cave[90:186, x * 16 : x * 16 + 64] * arch(64, 96, 6)
        rings = (hazed(filled(arch(64, 96, inset), colour), 1) for inset, colour in enumerate("kSsssk"))
        scene.stand(compose((64, 96), *((each, 0, 0) for each in (*rings, view))), x, 39, "Scenery")
    for x in (3, 18):
        scene.stand(_statue(), x, 39, "Scenery")
    for x, y, tall, ramp in ((18, 11, 14, BLUE), (9, 25, 38, BLUE), (20, 25, 22, PINK), (4, 21, 14, GREEN)):
        scene.stand(_crystals(tall, ramp), x, y)
    scene.stand(_mushroom(32, 44, GREEN), 14, 25)
    scene.hang(_web(48), 3, 29)


def hollow(scene: Scene) -> None:
    scene.backdrops = _distance("GGg")
    giants = [
        (3, 64, 80, BLUE),
        (17, 80, 112, GREEN),
        (29, 128, 150, PINK),
        (46, 48, 60, BLUE),
        (61, 80, 118, BLUE),
    ]
    for x, width, height, ramp in giants:
        scene.stand(_mushroom(width, height, ramp, 2), x, 11 + (x == 17) * 2, "Walls")
    for n, (x, y) in enumerate(((9, 11), (26, 11), (40, 11), (56, 8))):
        scene.stand(_mushroom(30, 30 + n % 2 * 12, (GREEN, BLUE, PINK)[n % 3]), x, y)
    for n, (x, y) in enumerate(((7, 2), (13, 1), (21, 3), (27, 1), (39, 1), (52, 2), (58, 1), (66, 2))):
        scene.hang(_roots(64 + n % 2 * 32, n % 2), x, y, "Scenery")
    _prop_up_platforms(scene)


def grotto(scene: Scene) -> None:
    scene.backdrops = _distance("BBb")
    scene.fill(ROCK, range(49, 72), range(5))
    fall = compose((48, 32), (hazed(waterfall(40, "Bbu"), 1), 4, 0))
    for y in range(0, 12, 2):
        scene.hang(fall, 32, y, "Walls")
    foam = [(ball(18, 16, "buA"), x, 2 + x % 7) for x in range(0, 64, 9)]
    scene.stand(hazed(compose((80, 24), *foam), 1), 31, 13, "Scenery")
    for x, y, tall, ramp in ((8, 11, 84, PINK), (39, 10, 74, BLUE), (17, 10, 52, BLUE), (58, 11, 62, PINK)):
        scene.stand(_crystals(tall, ramp, 2), x, y, "Scenery")
    for x, y, ramp in (
        (1, 11, BLUE),
        (23, 10, PINK),
        (45, 10, PINK),
        (54, 11, BLUE),
        (52, 4, GREEN),
    ):
        scene.stand(_crystals(20, ramp), x, y)
    for x, y, ramp in ((11, 1, BLUE), (27, 1, PINK), (38, 1, BLUE), (63, 5, BLUE)):
        scene.hang(_crystals(31, ramp)[::-1], x, y)
    for x, y in ((7, 3), (20, 3), (43, 2)):
        scene.hang(hazed(spire(22, 56, "MsS", Random(1))[::-1], 2), x, y, "Scenery")


def throne(scene: Scene) -> None:
    """Dim behind the fight, so that the queen's shots stand out."""
    scene.backdrops = _distance("PPp")
    scene.backdrops["Far"] = hazed(gallery(512, 224, 62, 13, "PPp", 1), 3)
    seat = blank(192, 160)
    stamp(seat, _wings(176, "kPpq"), 8, 4)
    for n, width in enumerate((48, 80, 112)):
        stamp(seat, edged(bevelled(blank(width, 9, "s"), "S", "M")), 95 - width // 2, 130 + 10 * n)
    scene.stand(hazed(seat, 3), 6, 11, "Walls")
    scene.hang(_web(64), 1, 2, "Scenery")
    scene.hang(_web(64)[:, ::-1], 19, 2, "Scenery")
    for x, y, drop in ((1, 2, 52), (4, 1, 20), (17, 1, 28), (20, 2, 36)):
        scene.hang(_cocoon(drop), x, y)
    _prop_up_platforms(scene)
