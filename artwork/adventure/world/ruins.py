"""The ruins: the aqueduct's arches, the bell tower and the forge."""

from random import Random

import numpy as np

from artwork.adventure.world.scene import Scene
from artwork.adventure.world.shapes import (
    CHAIN,
    ROPE,
    arch,
    box,
    clouds,
    filled,
    moon,
    ridge,
    rounded,
    sky,
    wall,
    waterfall,
)
from artwork.adventure.world.village import BARREL, crate
from artwork.foliage import leaves
from artwork.pixels import Picture, blank, compose, oval, paint, recolour, shifted, stamp
from artwork.platformer.cast.shapes import ball, bevelled, edged, mirrored, polygon, sketch
from artwork.worlds.haze import glow, hazed
from artwork.worlds.materials import gear

# The bricks of back walls.
TOWER, SOOT = "Jbu", "kde"
ANVIL = edged(
    sketch("""
        aaaaaaaaaaaaaaaaaaaaaaaa .uuuuuuuuuuuuuuuuuuuuuub ...bbbbuuuuuuuuuuubbbbbb .......bbbbbbbbbbbbBB
        ..........bbbbbbBB ..........ubbbbbBB .........ubbbbbbbBB .......uuubbbbbbbbbBB ......ttttttttttttttEE
        ......tEEeEEEEeEEEeEee ......tEEeEEEEeEEEeEee ......EEeeEEEeeEEeeeed
    """)
)
TOOLS = edged(
    sketch("""
        ttttttttttttttttttttttttttt EEEEEEEEEEEEEEEEEEEEEEEEEEE
        ...t......u.u......t.....u
 ...t......u.u......t.....u
        ...t......u.u......t.....u ...t.......u.......t.....u ...t.......u.......t....uuu
        ...t......u.u.....aau...a.u
        .aauub....u.u.....uub...a.u .uubbb.....u
    """)
)


def ivy(length: int, seed: int) -> Picture:
    canvas, dice = blank(32, length), Random(seed)
    for x in range(4, 28, 5):
        for n, y in enumerate(range(0, dice.randint(length // 3, length - 3), 3)):
            stamp(canvas, sketch(dice.choice(("lg gG", "gg GG", "gG Gn"))), x + n % 2 * 2, y)
    return hazed(canvas, 1)


def _archway(width: int, height: int, margin: int, sill: int = 0, bricks: str = "Mss") -> Picture:
    """Brickwork around an opening that has a ring of wedge-shaped stones."""
    canvas = np.tile(wall(bricks, 2), (4, 4))[:height, :width].copy()
    size = width - 2 * margin, height - margin - sill
    place = ((margin, sill), (margin, margin))
    ring, hole = np.pad(arch(*size), place), np.pad(arch(*size, 6), place)
    ys, xs = np.indices(canvas.shape)
    turn = np.arctan2(width / 2 - ys, xs - width / 2) * size[0] / 18
    paint(canvas, ring, "S")
    paint(canvas, ring & np.where(ys < width / 2, turn % 1 < 0.13, ys % 8 == 7), "M")
    paint(canvas, ring & ~shifted(ring, 1, 1), "z")
    paint(canvas, hole, "k")
    paint(canvas, hole & shifted(hole, 2, 1), ".")
    if sill:
        box(canvas, margin - 1, height - sill, size[0] + 2, 3, "S")
    return canvas


def column(height: int, *, broken: bool = False) -> Picture:
    canvas = compose((22, height), (np.tile(sketch("SzzSzSSsSSsSss"), (height, 1)), 4, 0))
    for y in range(height - 20, 8, -18):
        box(canvas, 4, y, 14, 1, "s")
    foot = sketch("..zzzzzzzzzzzzSSSSss ..SSSSSSSSSSSSSsssss zzzzzzzzzzzzzzzzSSSSss SSSSSSSSSSSSSSSSSsssss")
    stamp(canvas, foot, 0, height - 4)
    if broken:
        ys, xs = np.indices(canvas.shape)
        paint(canvas, ys < xs * 0.6 + xs % 4 - 3, ".")
    else:
        stamp(canvas, foot[::-1], 0, 0)
    return edged(canvas)[:-1]


def _night(height: int) -> Picture:
    canvas = sky(height, [(0, "J", 0), (40, "B", 0), (84, "b", 0), (122, "u", 0), (152, "a", 0)], 80)
    margin = (height - 224) // 2
    stamp(canvas, moon(46), 84, margin + 26)
    clouds(
        canvas,
        [(x, y + margin, ramp) for x, y, ramp in ((40, 58, "Bu"), (230, 40, "Bb"), (290, 92, "ba"))],
        5,
    )
    return canvas


def _far_arches() -> Picture:
    canvas = filled(ridge((512, 224), 128, 18, 3), "b")
    ys, xs = np.indices(canvas.shape)
    holes = np.tile(np.pad(arch(22, 90), ((134, 0), (5, 5))), 16)
    attic = np.tile(np.pad(arch(8, 11), ((117, 96), (4, 4))), 32)
    fallen = ys < 170 - np.abs(xs - 300) * 1.3 + xs % 7
    paint(canvas, (ys >= 112) & ~holes & ~attic & ~fallen, "B")
    paint(canvas, (ys == 112) & ~fallen, "u")
    paint(canvas, ridge((512, 224), 176, 6, 1), "B")
    return hazed(canvas, 1)


def _near_columns() -> Picture:
    canvas, dice = blank(512, 224), Random(2)
    for x in (20, 56, 190, 300, 336, 372, 450):
        tall = 110 if x in (300, 336, 372) else dice.randint(50, 90)
        stamp(canvas, column(tall, broken=tall < 110), x, 200 - tall)
    stamp(
        canvas,
        polygon((110, 30), [(0, 29), (0, 20), (52, 0), (74, 9), (80, 20), (98, 22), (100, 29)], "s"),
        296,
        62,
    )
    for x in range(0, 512, 26):
        stamp(
            canvas,
            leaves((48, 48), [(24, 24, dice.randint(12, 20))], "knnG", x),
            x,
            160 + dice.randrange(14),
            wrap=True,
        )
    box(canvas, 0, 196, 512, 28, "k")
    return hazed(canvas, 3)


def _spout() -> Picture:
    """A stone face that pours what water is left."""
    face = ball(26, 28, "MsSSz")
    stamp(
        face,
        mirrored(sketch("zzzz... .kkk... .kk...z ......z .....sz ....ssS ....... ....kkk ...kkkk ...kkkk")),
        6,
        9,
    )
    fall = np.tile(waterfall(8, "bua"), (2, 1))[:52]
    foam = [(oval(wide, 6, "A"), x, y) for wide, x, y in ((10, 5, 69), (10, 17, 69), (12, 10, 66))]
    basin = edged(bevelled(blank(30, 6, "S"), "z", "s"))
    return hazed(compose((32, 80), (edged(face), 2, 0), (fall, 12, 18), *foam, (basin, 0, 73)), 1)


def aqueduct(scene: Scene) -> None:
    scene.backdrops = {"Sky": _night(224), "Far": _far_arches(), "Near": _near_columns()}
    for x, tiles in ((3, 5), (13, 6), (24, 5), (28, 5), (38, 4), (47, 4), (64, 5)):
        scene.stand(hazed(_archway(tiles * 16, 64, 6), 2), x, 12, "Walls")
    scene.fill(hazed(wall("Mss", 2), 2), range(51, 59), range(8, 12))
    scene.fill(hazed(wall("Mss", 2), 2), range(20, 23), range(10, 12))
    for x, tall in (
        (1, 62),
        (15, 30),
        (25, 62),
        (30, 40),
        (39, 24),
        (48, 62),
        (52, 62),
        (55, 34),
        (65, 44),
        (69, 62),
    ):
        scene.stand(hazed(column(tall, broken=tall < 62), 1), x, 6, "Scenery")
    pediment = polygon((94, 26), [(0, 25), (0, 19), (47, 0), (93, 19), (93, 25)], "S")
    stamp(pediment, polygon((94, 26), [(16, 18), (47, 5), (77, 18)], "s"), 0, 0)
    stamp(pediment, ball(9, 9, "tOy"), 43, 9)
    scene.stand(hazed(edged(bevelled(pediment, "z", "s")), 1), 48, 2)
    scene.stand(_spout(), 28, 12)
    for n, x in enumerate((5, 13, 17, 24, 31, 39, 47, 54, 65)):
        scene.hang(ivy(32 + n % 2 * 16, n % 2), x, 8)
    for first, last, row in scene.platforms():
        scene.stand(hazed(column(30), 1), (first + last) // 2, row + 2, "Scenery")
    for x in (9, 21, 43, 60):
        scene.stand(hazed(leaves((48, 24), [(14, 20, 10), (31, 18, 12)], "nGGg", 3), 1), x, 12, "Scenery")


def bell(width: int) -> Picture:
    height = width * 9 // 8
    ys, xs = np.indices((height, width))
    down = ys / (height - width // 10)
    half = width / 2 * np.minimum(np.sqrt(down * 2.2 + 0.001), 0.55 + 0.1 * down + 0.35 * down**4)
    canvas = rounded((xs - (width - 1) / 2) / half, "Eto") * (down < 1)
    paint(canvas, (np.abs((xs - width / 2) / half + 0.55) < 0.07) & (down > 0.1) & (down < 1), "y")
    rings = (
        (np.abs(down - 0.27) < 0.02)
        | (np.abs(down - 0.88) < 0.02)
        | ((np.abs(down - 0.8) < 0.02) & (xs % 4 < 2))
    )
    canvas[rings] = recolour(canvas, "Etoy", "deEt")[rings]
    clapper = ball(width // 6, width // 6, "deE")
    return edged(compose((width, height), (clapper, width * 5 // 12, height - width // 6), (canvas, 0, 0)))


def _beam(width: int) -> Picture:
    canvas = np.tile(sketch("t E E E e e"), (1, width - 2))
    canvas[2, 4::12] = blank(1, 1, "z")
    return hazed(edged(canvas), 1)


def _banner() -> Picture:
    canvas = polygon((24, 58), [(2, 2), (21, 2), (21, 57), (15, 48), (11, 53), (7, 46), (2, 54)], "R")
    box(canvas, 4, 2, 1, 46, "t")
    box(canvas, 19, 2, 1, 48, "t")
    stamp(canvas, sketch("...O ..OO ..OOO .OOyO.O OOyyOOO OyywyOO OyywyyO .OyyyO ..OOO"), 8, 16)
    box(canvas, 0, 0, 24, 2, "t")
    return hazed(edged(canvas), 1)


def _chain_platforms(scene: Scene) -> None:
    for first, last, row in scene.platforms():
        for x in (first, last) if last - first < 5 else ():
            for y in scene.span(x, row, -1):
                scene.hang(CHAIN, x, y)


def belfry(scene: Scene) -> None:
    scene.backdrops = {"Sky": _night(672)}
    scene.fill(hazed(wall(TOWER, 2), 2), range(24), range(42))
    for x, y in ((4, 10), (16, 9), (4, 22), (14, 21), (3, 27), (14, 33)):
        scene.pierce(hazed(_archway(48, 64, 4, 6, TOWER), 2), x, y)
    for x, tiles, top in ((2, 5, 3), (8, 8, 1), (17, 5, 3)):
        scene.pierce(hazed(_archway(tiles * 16, (8 - top) * 16, 4, 0, TOWER), 2), x, top)
    scene.hang(_beam(160), 7, 1, "Scenery")
    scene.hang(compose((80, 96), (blank(10, 10, "e"), 35, 4), (bell(68), 5, 10)), 9, 1)
    for x in (3, 18):
        scene.hang(compose((48, 64), (CHAIN, 21, 4), (hazed(bell(26), 1), 10, 18)), x, 3)
    for y in range(9, 15):
        scene.hang(ROPE, 13, y)
    for picture, x, y in (
        (gear(62, 14, 0, "deE"), 9, 9),
        (gear(46, 10, 0.4, "eEt"), 12, 11),
        (gear(46, 10, 0, "deE"), 15, 26),
    ):
        scene.hang(hazed(picture, 2), x, y, "Scenery")
    for x, y in ((2, 15), (7, 15), (19, 14), (7, 27), (3, 33)):
        scene.hang(_banner(), x, y, "Scenery")
    scene.stand(hazed(bell(44)[:-7], 2), 6, 39, "Scenery")
    for n, (x, y) in enumerate(((2, 9), (20, 9), (12, 17), (7, 22), (19, 27), (17, 37))):
        scene.hang(ivy(32 + n % 2 * 16, n % 2), x, y)
    scene.stand(hazed(crate(), 1), 2, 26)
    _chain_platforms(scene)


def _furnace() -> Picture:
    size = (176, 160)
    outline = [(8, 159), (8, 84), (52, 44), (58, 0), (117, 0), (123, 44), (167, 84), (167, 159)]
    mass = polygon(size, outline, "k") > 0
    canvas = np.tile(wall("kRe", 3), (3, 3))[:160, :176] * mass
    for y, left in ((40, 50), (80, 5)):
        stamp(canvas, bevelled(blank(176 - 2 * left, 7, "S"), "z", "s"), left, y)
    canvas = hazed(edged(canvas)[1:-1, 1:-1], 1)
    stamp(canvas, hazed(_archway(96, 104, 0) * arch(96, 104), 1), 40, 56)
    fire, (ys, xs) = filled(arch(84, 98), "k"), np.indices((98, 84))
    lick = ys + 7 * np.sin(xs / 3.1) + 6 * np.sin(xs / 7.3 + 1) - np.abs(xs - 42) * 0.45
    for colour, level in zip("dRroO", (4, 20, 38, 54, 68), strict=True):
        paint(fire, (fire > 0) & (lick > level), colour)
    stamp(canvas, fire, 46, 62)
    return canvas


def _brazier() -> Picture:
    bowl = edged(sketch("SzzSSSSsss .SSSSSsss ...Ssss ....ss ....ss ....ss ...ssss"))
    flame = sketch("...o ..oo..r ..oOo.o .oOyOoo .oOyyOo roywyOor rOywwyOr")
    return compose((48, 48), (glow(48, "o"), 0, 0), (flame, 20, 17), (bowl, 18, 23))


def forge(scene: Scene) -> None:
    scene.backdrops = {"Sky": _night(224)}
    scene.fill(hazed(wall(SOOT, 2), 1), range(72), range(14))
    for x in (7, 13, 54, 60):
        scene.pierce(hazed(recolour(_archway(48, 64, 4, 6, SOOT), "Sz", "eE"), 1), x, 3)
    for x in (5, 18, 28, 43, 49, 63):
        scene.stand(hazed(column(158), 2), x, 11, "Scenery")
    scene.stand(_furnace(), 30, 11, "Scenery")
    for x, y in ((2, 7), (10, 7), (20, 6), (46, 5), (53, 7), (57, 4), (68, 8)):
        scene.hang(_brazier(), x, y)
    for x, y in ((44, 11), (59, 11), (17, 11)):
        scene.stand(hazed(ANVIL, 1), x, y)
    for x, y in ((51, 8), (64, 8), (27, 7)):
        scene.hang(hazed(TOOLS, 1), x, y, "Scenery")
    for x in (21, 22, 56, 65):
        scene.stand(hazed(BARREL if x % 2 else crate(), 1), x, 11)
    scene.hang(hazed(gear(62, 14, 0, "deE"), 1), 45, 2, "Scenery")
    _chain_platforms(scene)
