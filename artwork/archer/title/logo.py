"""The logo: a word of stone and a word of gold, over an arrow."""

import numpy as np

from artwork.pixels import Part, Picture, coloured, compose, outlined, paint, shifted
from artwork.platformer.cast.shapes import bevelled, edged, glinting, polygon, rod
from artwork.sheets import Animation, Sprite

SIZE = (224, 56)
CELL = (28, 38)
# Each capital is its outline and then any hole, as x y pairs, 29 pixels high.
CAPITALS = {
    "W": ["-1 0 6 0 8 16 10 6 14 6 16 16 18 0 25 0 21 28 15 28 12 18 9 28 3 28"],
    "A": ["5 0 13 0 19 28 12 28 11 23 7 23 6 28 -1 28", "9 10 10 17 8 17"],
    "L": ["-1 0 7 0 6 3 6 22 12 22 15 20 15 28 -1 28 0 25 0 3"],
    "R": ["-1 0 12 0 17 4 17 13 14 16 19 28 11 28 8 18 6 18 6 28 -1 28 0 25 0 3", "7 6 10 7 10 11 7 12"],
    "C": ["0 5 5 0 16 0 16 9 13 6 8 6 6 8 6 20 8 22 13 22 16 19 16 28 5 28 0 23"],
    "H": ["-1 0 6 0 6 11 11 11 11 0 18 0 17 3 17 25 18 28 11 28 11 17 6 17 6 28 -1 28 0 25 0 3"],
    "E": ["-1 0 15 0 15 8 12 6 6 6 6 11 12 11 12 16 6 16 6 22 12 22 15 20 15 28 -1 28 0 25 0 3"],
}
LEFTS = (2, 27, 49, 67, 91, 113, 134, 154, 176, 195)
STONE, GOLD = "sSzzw", "RroOy"


def _capital(letter: str, ramp: str) -> Picture:
    """The ramp is the side, then the face from bottom to top."""
    mass = np.zeros(CELL[::-1], bool)
    for outline in CAPITALS[letter]:
        numbers = [int(word) + 2 for word in outline.split()]
        mass ^= polygon(CELL, list(zip(numbers[::2], numbers[1::2], strict=True)), "w") > 0
    face = compose(CELL)
    ys, xs = np.indices(face.shape)
    for bottom, colour in zip((40, 24, 16, 8), ramp[1:], strict=True):
        paint(face, mass & (ys < bottom + (xs + ys) % 2 * 2), colour)
    if ramp == STONE:
        joints = mass & ((ys % 7 == 2) | ((xs + ys // 7 * 5) % 11 == 0) & (ys > 9))
        paint(face, joints & coloured(face, "S"), "s")
        paint(face, joints & coloured(face, "zw"), "S")
    paint(face, mass & ~shifted(mass, 1, 0), ramp[-1])
    paint(face, mass & ~shifted(mass, 0, 1), "w")
    for depth in range(1, 4):
        paint(face, shifted(mass, 0, depth) & (face == 0), ramp[0])
    return outlined(face)


def _arrow() -> list[Part]:
    vane = polygon((26, 11), [(0, 0), (18, 0), (25, 5), (18, 10), (0, 10), (5, 5)], "r")
    ys, xs = np.indices(vane.shape)
    paint(vane, (vane > 0) & (ys > 5), "R")
    paint(vane, (vane > 0) & ((xs + np.abs(ys - 5)) % 8 < 2), "w")
    head = bevelled(polygon((20, 11), [(0, 0), (19, 5), (0, 10), (4, 5)], "z"), "w", "S")
    return [(edged(rod(190, "OtE")), 12, 45), (edged(vane), 4, 41), (edged(head), 197, 41)]


def sprite() -> Sprite:
    letters = [
        (_capital(letter, STONE if n < 4 else GOLD), left, 3)
        for n, (letter, left) in enumerate(zip("WALLARCHER", LEFTS, strict=True))
    ]
    word = outlined(compose(SIZE, *_arrow(), *letters))
    frames = [word, *(glinting(word, place, 7, "kRs") for place in range(20, 270, 24))]
    return Sprite((112, 28), {"idle": Animation(frames, [130] + [3] * (len(frames) - 1))})
