"""The harbour at dusk: houses, boats, the lighthouse and the sea."""

from itertools import pairwise
from random import Random

import numpy as np

from artwork.adventure.world.scene import Scene
from artwork.adventure.world.shapes import arch, box, clouds, filled, ridge, rounded, sky, wall
from artwork.foliage import leaves
from artwork.pixels import Picture, blank, compose, oval, paint, recolour, shifted, stamp
from artwork.platformer.cast.shapes import ball, edged, mirrored, path, polygon, sketch
from artwork.worlds.haze import hazed
from artwork.worlds.materials import lantern

HORIZON = 136
WINDOW = sketch("""
    .dddddddd. dyyyddyyOd dywyddyOOd dyyyddOOOd dddddddddd dyyOddOOod dyOOddOood dOOoddoood dddddddddd
    EttttttttE
""")
BARREL = edged(
    sketch("""
        .ttEttEEee. .zzSSSSsss. tttEttEEeed tctEttEEeed tctEttEEeed tctEttEEeed tttEttEEeed zzSSSSSssss
        tttEttEEeed .ttEttEEee. .zSSSSSsss. .EEeEEeedd.
    """)
)
FISH = edged(sketch(".a..a ..aa ..au .aauu .aaub .waub .aaub .akub ..au"))
GULL = sketch("ww...ww ..w.w ...w")
BOLLARD = edged(sketch("zzSSss SSSsss .SSss .tttE .EtEE .SSss .SSss"))
ANCHOR = edged(
    mirrored(
        sketch(
            "......z .....z. ......S ...zzzS ......S ......S ......S z.....S zS....S zSS...S ..SSS.S ....SSS"
        )
    )
)


def crate() -> Picture:
    canvas = blank(14, 14, "t")
    box(canvas, 2, 2, 10, 10, "e")
    canvas[2:12, 3:12:3] = blank(1, 1, "d")
    stamp(canvas, path((14, 14), [(2, 11), (11, 2)], "E", 2), 0, 0)
    box(canvas, 0, 13, 14, 1, "E")
    return edged(canvas)


def house(width: int, storeys: int, plaster: str, tiles: str, seed: int, depth: int = 1) -> Picture:
    """Timber over a stone foot, gable on if it is narrow. Both ramps are shade, face and light."""
    dice, gabled = Random(seed), width <= 80
    eaves = 12 + (width // 2 if gabled else 30)
    height = eaves + storeys * 28 + 10
    canvas = blank(width, height)
    ys, xs = np.indices(canvas.shape)
    across = np.abs(xs - (width - 1) / 2)
    box(canvas, width - 26, 4, 9, eaves, "s")
    box(canvas, width - 26, 4, 3, eaves, "S")
    box(canvas, width - 27, 2, 11, 3, "z")
    walls = (across < width / 2 - 6) & (ys >= (14 + across if gabled else eaves))
    paint(canvas, walls, plaster[1])
    paint(canvas, walls & (xs % 7 < 2) & ((ys + xs // 7 * 5) % 13 == 0), plaster[2])
    paint(canvas, walls & ~shifted(walls, 0, 9), plaster[0])
    bays = (width - 14) // 20
    posts = np.linspace(6, width - 8, bays + 1).astype(int)
    frame = np.isin(xs, [*posts, *(posts + 1)]) & (ys >= eaves) | ((ys - eaves) % 28 < 2)
    paint(canvas, walls & frame, "d")
    stamp(canvas, np.tile(wall("MsS", seed), 3)[:10, : width - 10], 5, height - 10)
    if gabled:
        roof = (ys >= 7 + across) & (ys < 16 + across) & (across < width / 2 - 1) & (ys < eaves + 5)
    else:
        roof = (ys >= 12) & (ys <= eaves + 1) & (across < width / 2 - (eaves - ys) * 0.4 - 1)
    paint(canvas, roof, tiles[1])
    paint(canvas, roof & (ys % 4 == 0) & ((xs + ys // 4 * 3) % 6 < 3), tiles[2])
    paint(canvas, roof & ((ys % 4 == 3) | ((xs + ys // 4 * 3) % 6 == 5)), tiles[0])
    paint(canvas, roof & ~shifted(roof, 0, 1), tiles[2])
    paint(canvas, roof & ~shifted(roof, 0, -2), "k")
    canvas = hazed(edged(canvas)[1:-1, 1:-1], depth)
    spots = [
        ((left + right) // 2 - 4, eaves + 11 + 28 * n)
        for left, right in pairwise(posts)
        for n in range(storeys)
    ]
    for x, y in [*spots, *[(width // 2 - 5, eaves - 15)] * gabled]:
        lit = dice.random() < 0.65
        stamp(canvas, hazed(WINDOW if lit else recolour(WINDOW, "wyOo", "ubBJ"), depth - lit), x, y)
    return canvas


def lighthouse(width: int, height: int, room: int) -> Picture:
    """A striped tower, under a gallery `width` wide and a lamp room `room` high with its dome."""
    canvas = blank(width, height + room)
    ys, xs = np.indices(canvas.shape)
    middle, down = (width - 1) / 2, (ys - room) / height
    across = (xs - middle) / (width * (0.27 + 0.15 * down))
    stripe = ((down * 5.4 - (1 - across**2) * 0.07) // 1) % 2 == 1
    tower = np.where(stripe, rounded(across, "dRr"), rounded(across, "Szc"))
    foot = down > 0.9
    tower[foot] = np.where(tower > 0, np.tile(wall("MsS", 1), (4, 2))[: len(ys), :width], 0)[foot]
    canvas[room:] = tower[room:]
    bracket = (
        (ys >= room) & (np.abs(xs - middle) < width * 0.44 - (ys - room) * 1.3) & (ys < room + width // 8)
    )
    paint(canvas, bracket, "s")
    paint(canvas, bracket & (xs % 6 < 2), "M")
    for share in (0.24, 0.5):
        slit = edged(filled(arch(width // 14, width // 8), "J"), "M")
        stamp(canvas, slit, (width - slit.shape[1]) // 2, room + int(height * share))
    glass, half = room * 2 // 5, int(width * 0.22)
    box(canvas, width // 2 - half, glass, 2 * half, room - glass, "J")
    panes = (ys >= glass) & (ys < room) & (np.abs(xs - middle) < half)
    paint(canvas, panes & ((xs + ys) % 23 < 3), "B")
    paint(canvas, panes & np.isin(np.abs(xs - middle).astype(int), (half - 1, half - 2, half * 2 // 3)), "S")
    dome = ball(2 * half + 6, 2 * (glass - 5), "dRRro")[: glass - 5]
    stamp(canvas, dome, width // 2 - half - 3, 5)
    box(canvas, width // 2 - half - 5, glass - 1, 2 * half + 10, 2, "S")
    stamp(canvas, sketch(".O OyO .O .t .t"), width // 2 - 2, 1)
    canvas = edged(canvas)[1:-1, 1:-1]
    rail = (ys < room) & (ys >= room - width // 10) & ((xs % 6 == 3) | (ys == room - width // 10))
    paint(canvas, rail & (xs > 2) & (xs < width - 2), "s")
    return canvas


def boat(length: int, hull: str, sail: str = "") -> Picture:
    """The hull's ramp is shade, face and light. Without colours for a sail, it is furled."""
    size, deck, mast = (length, length), length * 5 // 6, length * 4 // 9
    canvas = blank(*size)
    for end in (2, length - 2):
        stamp(canvas, path(size, [(mast, 3), (end, deck - 3)], "s"), 0, 0)
    box(canvas, mast, 1, 1 + length // 40, deck, "E")
    stamp(canvas, sketch("rrrr rr"), mast + 1, 1)
    boom = deck - length // 7
    if sail:
        stamp(canvas, polygon(size, [(mast + 2, 5), (length - 5, boom), (mast + 2, boom)], sail[1]), 0, 0)
        stamp(canvas, polygon(size, [(mast - 2, 8), (5, boom), (mast - 2, boom)], sail[0]), 0, 0)
    else:
        stamp(canvas, path(size, [(mast, boom), (length - 10, boom - 3)], "c", 3), 0, 0)
    ys, xs = np.indices(canvas.shape)
    along = np.abs(xs / (length - 1) * 2 - 1)
    sheer = ys - deck + along**2 * length / 14
    body = (sheer >= 0) & (along < 0.98 - np.maximum(ys - deck, 0) ** 1.5 / length * 0.5)
    paint(canvas, body, hull[1])
    paint(canvas, body & (sheer % 4 >= 3), hull[0])
    paint(canvas, body & (sheer < 2), hull[2])
    return canvas


def bunting(width: int) -> Picture:
    canvas = blank(width, 32)
    sag = [round(14 * (1 - (2 * x / width - 1) ** 2)) for x in range(width)]
    stamp(canvas, path((width, 32), list(enumerate(sag)), "M"), 0, 0)
    for n, x in enumerate(range(5, width - 6, 9)):
        flag = sketch("xxxxx xxxxx .xxx .xxx ..x".replace("x", "rcbO"[n % 4]))
        stamp(canvas, hazed(flag, 1) if n % 4 != 3 else sketch("..M .oOo .OyO .OyO .oOo"), x, sag[x + 2] + 1)
    return canvas


def net(width: int, height: int) -> Picture:
    ys, xs = np.indices((height, width))
    hem = ys < height - 4 - 7 * np.abs(np.sin(xs / width * 6.3))
    canvas = filled(hem & (((xs + ys) % 6 == 0) | ((xs - ys) % 6 == 0)), "E")
    for x in range(2, width - 3, 9):
        stamp(canvas, ball(4, 4, "roO"), x, int(hem[:, x].sum()) - 1)
    return canvas


def _loft() -> Picture:
    """The frame where nets dry, from its platform down to the terrace."""
    canvas = compose((80, 80), (net(66, 40), 7, 4))
    for x in (4, 71):
        stamp(canvas, edged(np.tile(sketch("tEe"), (80, 1))), x, 0)
    box(canvas, 8, 48, 64, 2, "e")
    for x in range(13, 66, 11):
        stamp(canvas, FISH, x, 49)
    return hazed(canvas, 1)


def _chandlery() -> Picture:
    canvas = house(144, 2, "Etc", "nGg", 6)
    ys, xs = np.indices((12, 132))
    cloth = ys < 9 + 3 * np.sin((xs % 11 + 0.5) / 11 * np.pi)
    awning = np.where(xs // 11 % 2, filled(cloth, "c"), filled(cloth, "r"))
    awning[:3] = recolour(awning, "cr", "tR")[:3]
    stamp(canvas, hazed(wall("MsS", 2)[:36, :32], 1), 56, len(canvas) - 36)
    stamp(canvas, edged(awning), 5, len(canvas) - 48)
    board = compose((24, 20), (blank(24, 20, "t"), 0, 0), (blank(20, 16, "B"), 2, 2), (ANCHOR, 4, 3))
    stamp(canvas, edged(board), 59, len(canvas) - 70)
    return canvas


def seascape() -> Picture:
    """The sun is all but down."""
    shades = [
        (0, "J", 0),
        (22, "B", 1),
        (48, "P", 0),
        (74, "p", 0),
        (98, "q", 0),
        (118, "o", 0),
        (130, "O", 0),
    ]
    canvas, dice = sky(224, shades, 60), Random(3)
    stamp(canvas, oval(44, 44, "O"), 220, HORIZON - 24)
    stamp(canvas, oval(36, 36, "y"), 224, HORIZON - 20)
    clouds(canvas, [(10, 52, "Pp"), (270, 62, "Pq"), (140, 84, "pq"), (300, 100, "pO"), (30, 106, "po")], 2)
    sea = sky(224, [(0, "p", 1), (12, "P", 0), (30, "B", 1), (60, "J", 0)], 0)
    canvas[HORIZON:] = sea[: 224 - HORIZON]
    for y in range(HORIZON + 1, 224, 2):
        near = y - HORIZON
        for _ in range(4):
            ripple = blank(dice.randint(3, 8 + near // 5), 1, "p" if near < 24 else "b")
            stamp(canvas, hazed(ripple, int(near > 12)), dice.randrange(384), y, wrap=True)
        for _ in range(2 if near < 50 else 0):
            length = dice.randint(3, max(5, 20 - near // 3))
            x = int(dice.gauss(242, 5 + near / 5)) - length // 2
            box(canvas, x, y, length, 1, "yOoqp"[min(near // 9, 4)])
    return canvas


def _headland() -> Picture:
    canvas = blank(1024, 224)
    ys, xs = np.indices(canvas.shape)
    for start, rise, colour, seed in ((560, 0.3, "P", 1), (640, 0.26, "J", 2)):
        line = 224 - ridge((1024, 224), 112, 9, seed).sum(axis=0) - 112
        land = ys > HORIZON - np.minimum((xs - start) * rise, 62) + line * np.clip((xs - start) / 90, 0, 1)
        stamp(canvas, hazed(filled(land & (ys < HORIZON + 3 * seed) & (xs > start - 20), colour), 2), 0, 0)
    for x, length in ((452, 16), (486, 12), (410, 12)):
        stamp(canvas, hazed(boat(length, "kkk", "kk"), 3), x, HORIZON + 3 - length)
    for x, y in ((470, 70), (484, 62), (500, 74), (620, 44)):
        stamp(canvas, hazed(GULL, 1), x, y)
    return canvas


def _upper_town() -> Picture:
    canvas, dice = blank(1024, 224), Random(4)
    for depth, start, climb in ((4, 600, 0.2), (3, 560, 0.07)):
        for x in range(start, 1000, 52):
            picture = house(dice.choice((48, 56, 64)), 1, "MsS", "kMs", x, depth)
            foot = 186 - int((x - start) * climb) - dice.randrange(8)
            stamp(canvas, hazed(blank(picture.shape[1] - 8, 120, "M"), depth), x + 4, foot)
            stamp(canvas, picture, x, foot - len(picture))
    return canvas


def harbour(scene: Scene) -> None:
    scene.backdrops = {"Sky": seascape(), "Far": _headland(), "Near": _upper_town()}
    tower = lighthouse(112, 128, 62)
    scene.stand(hazed(tower, 1), 2, 12, "Scenery")
    scene.stand(hazed(boat(80, "dRc"), 1), 13, 11, "Walls")
    scene.stand(hazed(boat(48, "JBa", "Sz"), 2), 19, 10, "Walls")
    for x in (13, 16, 19, 21):
        scene.stand(hazed(edged(np.tile(sketch("tEEe"), (38, 1))), 1), x, 13)
    shallows = compose((16, 16), (blank(16, 9, "B"), 0, 7), (sketch("uuuaau....uuu bbbbbbuuuubbbbuu"), 0, 6))
    scene.fill(shallows, range(13, 22), range(12, 13), "Scenery")
    scene.stand(_chandlery(), 32, 11, "Scenery")
    scene.stand(house(64, 2, "SzA", "dRr", 3), 27, 11, "Walls")
    scene.stand(house(80, 3, "eEt", "JBb", 5), 42, 11, "Walls")
    scene.stand(house(64, 1, "SzA", "dRr", 8), 47, 11, "Scenery")
    scene.stand(house(112, 1, "Etc", "dRr", 11), 61, 11, "Walls")
    scene.stand(_loft(), 55, 9, "Scenery")
    scene.fill(hazed(wall("Mss", 4), 1), range(69, 72), range(6, 12))
    for x, y, width in ((30, 5, 64), (39, 5, 64), (60, 4, 144)):
        scene.hang(bunting(width), x, y)
    bush = hazed(leaves((48, 24), [(12, 18, 10), (36, 19, 9), (24, 14, 12)], "nGgl", 2), 1)
    for x, y in ((51, 10), (66, 11), (0, 12)):
        scene.stand(bush, x, y)
    stack = compose((32, 32), (crate(), 0, 16), (BARREL, 17, 18), (crate(), 5, 1))
    for picture, x, y in (
        (stack, 22, 11),
        (BARREL, 33, 11),
        (BARREL, 46, 11),
        (ANCHOR, 7, 12),
        (BOLLARD, 11, 11),
    ):
        scene.stand(hazed(picture, 1), x, y)
    scene.hang(lantern()[0], 70, 7)
