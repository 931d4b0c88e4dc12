"""The logo: letters that glow like embers, with a candle for the I."""

from math import cos, sin, tau

import numpy as np

from artwork.adventure.cast.cell import Cell, curl, marked
from artwork.adventure.cast.fire import SPARKS, flame
from artwork.pixels import Mask, Picture, blank, outlined, paint, shifted
from artwork.platformer.cast.shapes import polygon, sketch
from artwork.platformer.heroes.drawing import flat, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((248, 80), (124, 44))
TOP = -15
# Each capital is its outline and then any holes, as x y pairs, 29 pixels high.
CAPITALS = {
    "E": """
        0 0 19 0 19 8 17 8 15 4 9 4 9 12 13 12 15 9 15 18 13 15 9 15 9 24 15 24 18 19 20 19 19 28 0 28 0
        26 3 25 3 3 0 2
    """,
    "M": """
        0 0 9 0 15 15 21 0 30 0 30 2 27 3 27 25 30 26 30 28 18 28 18 26 21 25 21 10 15 25 13 25 7 10 7
        25 10 26 10 28 0 28 0 26 3 25 3 3 0 2
    """,
    "B": """
        0 0 14 0 18 2 20 5 20 9 16 13 20 15 22 19 22 23 19 27 15 28 0 28 0 26 3 25 3 3 0 2 | 10 4 12 4
        14 6 14 9 12 11 10 11 | 10 16 13 16 15 18 15 22 13 24 10 24
    """,
    "R": """
        0 0 14 0 18 2 20 5 20 11 16 15 21 25 24 26 24 28 16 28 11 17 9 17 9 25 12 26 12 28 0 28 0 26 3
        25 3 3 0 2 | 10 4 12 4 14 6 14 10 12 12 10 12
    """,
    "W": """
        0 0 11 0 11 2 9 3 12 17 16 3 19 3 24 17 27 3 24 2 24 0 34 0 34 2 31 3 25 28 21 28 17 14 13 28 9
        28 3 3 0 2
    """,
    "C": """
        0 10 2 5 6 1 10 0 14 0 18 2 20 0 20 10 18 10 16 5 13 4 10 4 8 6 7 10 7 18 8 22 11 24 15 24 19 20
        21 22 18 26 14 28 9 28 5 26 2 23 0 18
    """,
    "K": """
        0 0 12 0 12 2 9 3 9 12 16 3 15 2 15 0 24 0 24 2 21 3 14 11 22 25 25 26 25 28 16 28 10 17 9 18 9
        25 12 26 12 28 0 28 0 26 3 25 3 3 0 2
    """,
}
LEFTS = [("E", -117), ("M", -94), ("B", -61), ("E", -36), ("R", -13), ("W", 9), ("C", 63), ("K", 87)]
CANDLE = 53
MOTH = [sketch("qq...qq qwq.qwq .qqcqq ..pcp"), sketch(". ..qcq .qqcqq qp.c.pq")]


def _letters() -> Picture:
    mass: Mask = np.zeros(CELL.size[::-1], bool)
    for letter, left in LEFTS:
        for outline in CAPITALS[letter].split("|"):
            numbers = [int(word) for word in outline.split()]
            corners = list(zip(numbers[::2], numbers[1::2], strict=True))
            mass ^= CELL.put(polygon((36, 30), corners, "w"), left, TOP) > 0
    xs, ys = CELL.offsets((0, TOP))
    face = blank(*CELL.size)
    for bottom, colour in ((40, "r"), (23, "o"), (15, "O"), (7, "y")):
        paint(face, mass & (ys < bottom + (xs + ys) % 2 * 2), colour)
    paint(face, mass & ~shifted(mass, 1, 0), "y")
    paint(face, mass & ~shifted(mass, 0, 1) & (ys < 20), "w")
    for depth, colour in enumerate("RRP", 1):
        paint(face, shifted(mass, 0, depth) & (face == 0), colour)
    return face


def _candle() -> list[list[Picture]]:
    xs = CELL.offsets((CANDLE, 0))[0]
    wax = marked(marked(CELL.put(blank(8, 25, "c"), CANDLE - 4, TOP + 3), xs < 0, "w"), xs > 3, "t")
    drips = [
        shaded(CELL.limb([(CANDLE + x, TOP + 4), (CANDLE + x, TOP + end)], [1.4, 1.5]), "cww", 1)
        for x, end in ((-4, 12), (0, 6), (3.5, 9))
    ]
    dish = shaded(CELL.disc((CANDLE, TOP + 29), 7.5, 2.8), "EOy", 1)
    return [[wax, *drips, CELL.put(blank(1, 3, "d"), CANDLE, TOP)], [dish]]


def _flourish() -> list[Picture]:
    lines = [
        [(side * 9, 25), (side * 50, 25), *curl((side * 84, 25), 18, 90 - side * 90, side * 290, 9)]
        for side in (-1, 1)
    ]
    jewel = shaded(CELL.polygon((0, 21), (4, 25), (0, 29), (-4, 25)), "JHh", 1)
    return [*(shaded(CELL.limb(line, [1.4, 0.9, 0.8, 0.8, 1]), "tOy", 1) for line in lines), jewel]


def sprite() -> Sprite:
    word = outlined(CELL.figure([_letters()], *_candle(), _flourish()))
    frames = []
    for n in range(12):
        turn = tau * n / 12
        fire = outlined(flame(CELL, (CANDLE + 0.5, TOP - 5), 5.6, n / 6), "R")
        moth = outlined(CELL.centre(MOTH[n % 2], CANDLE + 18 + 3 * cos(turn), TOP - 14 + 3 * sin(turn)))
        embers = [
            CELL.centre(SPARKS[2 - (n + x) % 12 // 4], x + sin(turn + x), TOP - 5 - (n + x) % 12)
            for x in (-104, -75, -46, -6, 23, 100)
        ]
        frames.append(
            CELL.merge(word, fire, flat(CELL.line((CANDLE, TOP - 2), (CANDLE, TOP + 1)), "d"), moth, *embers)
        )
    return CELL.sprite(logo=Animation(frames, 6))
