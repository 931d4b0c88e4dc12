"""Inside the chandlery."""

from random import Random

import numpy as np

from artwork.adventure.world import village
from artwork.adventure.world.scene import Scene
from artwork.adventure.world.shapes import ROPE, box
from artwork.pixels import Picture, blank, compose, oval, paint, stamp
from artwork.platformer.cast.shapes import ball, edged, sketch
from artwork.worlds.haze import glow, hazed
from artwork.worlds.materials import gear, lantern

BOTTLE = "..t ..1 ..1 .112 1w122 11122 11122 12222"
JAR = ".tttE 111122 1w1122 1cccc2 111222"
CANDLES = "...y y..O O..w w..c.y c..c.w c..c.c tttttt"


def _panelling() -> Picture:
    canvas, dice = blank(64, 64, "e"), Random(1)
    for x in range(0, 64, 8):
        box(canvas, x, 0, 1, 64, "d")
        box(canvas, x, dice.randrange(64), 8, 1, "d")
        box(canvas, x + dice.randint(2, 6), dice.randrange(50), 1, dice.randint(4, 12), "E")
    return hazed(canvas, 2)


def _shelves(width: int, rows: int, seed: int) -> Picture:
    canvas, dice = blank(width, rows * 16 + 3, "E"), Random(seed)
    for row in range(rows):
        box(canvas, 2, row * 16 + 3, width - 4, 13, "k")
        box(canvas, 0, row * 16 + 16, width, 1, "t")
        for x in range(4, width - 8, 8):
            light, shade = dice.choice(("lG", "bB", "rR", "Ot", "qp"))
            ware = sketch(dice.choice((BOTTLE, BOTTLE, JAR, CANDLES)).replace("1", light).replace("2", shade))
            stamp(canvas, ware, x, row * 16 + 16 - len(ware))
    return hazed(edged(canvas), 1)


def _porthole() -> Picture:
    view = village.seascape()[106:150, 220:264] * (oval(44, 44, "k") > 0)
    canvas = compose((52, 52), (ball(52, 52, "eEtO"), 0, 0), (oval(46, 46, "d"), 3, 3), (view, 4, 4))
    box(canvas, 25, 3, 2, 46, "d")
    box(canvas, 3, 22, 46, 2, "d")
    return edged(canvas)


def _lifebuoy() -> Picture:
    canvas = ball(20, 20, "Szww")
    ys, xs = np.indices(canvas.shape) - 9.5
    paint(canvas, (canvas > 0) & (np.minimum(np.abs(xs), np.abs(ys)) < 3), "r")
    paint(canvas, np.hypot(xs, ys) < 5, ".")
    return hazed(edged(canvas), 1)


def _counter() -> Picture:
    canvas = blank(46, 28)
    box(canvas, 2, 14, 42, 14, "E")
    for x in (5, 18, 31):
        box(canvas, x, 18, 10, 7, "e")
    box(canvas, 0, 12, 46, 3, "t")
    box(canvas, 0, 12, 46, 1, "c")
    scales = """
        .......y .OOOOOOOOOOOOO .t.....O.....t t.t....O....t.t t.t....O....t.t
        OOO....O....OOO .......O .....OOOOt
    """
    stamp(canvas, sketch(scales), 5, 4)
    stamp(canvas, sketch(CANDLES), 32, 5)
    return edged(canvas)


def chandlery(scene: Scene) -> None:
    scene.fill(_panelling(), range(1, 23), range(2, 12))
    for x in (9, 14, 21):
        scene.fill(
            hazed(compose((16, 16), (np.tile(sketch("ktEEEeek"), (16, 1)), 4, 0)), 2),
            range(x, x + 1),
            range(3, 11),
            "Scenery",
        )
    scene.stand(_shelves(78, 4, 2), 15, 11, "Scenery")
    scene.hang(_porthole(), 10, 5, "Scenery")
    scene.hang(hazed(village.net(78, 30), 1), 15, 4, "Scenery")
    scene.hang(hazed(gear(30, 8, 0, "eEt"), 1), 5, 7, "Scenery")
    scene.hang(_lifebuoy(), 6, 3, "Scenery")
    scene.stand(_counter(), 12, 11)
    scene.stand(hazed(village.BARREL, 1), 2, 11)
    scene.stand(hazed(village.crate(), 1), 6, 11)
    scene.stand(hazed(village.crate(), 1), 21, 11)
    scene.stand(hazed(village.ANCHOR, 1), 2, 6)
    for x in (11, 12):
        scene.hang(hazed(village.FISH, 1), x, 3)
    for x in (8, 13):
        scene.hang(
            compose((48, 64), (glow(48, "O"), 0, 6), (ROPE, 23, 0), (ROPE, 23, 7), (lantern()[0], 20, 22)),
            x,
            3,
        )
