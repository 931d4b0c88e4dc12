"""The two broken walls, with their ivy and the target."""

from random import Random

import numpy as np

from artwork.foliage import Bough, leaves
from artwork.palette import INDEX
from artwork.pixels import Picture, Point, blank, coloured, compose, outlined, oval, paint, shifted, stamp
from artwork.platformer.cast.shapes import bevelled, centred, edged, sketch

SIZE = (90, 216)
COURSE = 9
IVY = [edged(sketch(text), "n") for text in ("gl.l Gglg .Ggg ..G", "l.L glll Ggg .G", "g.g GGg .G")]


def wall(reaches: list[int], window: int, seed: int) -> Picture:
    """A wall on the left, lit from the right. Each course has its own reach, the last at the ground."""
    stones, dice = blank(*SIZE), Random(seed)
    top = SIZE[1] - COURSE * len(reaches)
    for row, reach in enumerate(reaches):
        right, y = reach, top + row * COURSE
        while right > 0:
            width = dice.randrange(9, 14) + row % 2 * 6
            warmth = reach - right + dice.randrange(12) + max(0, y - 150) * 0.6
            ramp = "EtO" if warmth < 13 else "eEt" if warmth < 33 else "deE" if warmth < 62 else "dde"
            block = bevelled(blank(width - 1, COURSE - 1, ramp[1]), ramp[2], ramp[0])[:, ::-1]
            for _ in range(2):
                chip = sketch(dice.choice(["xx", "x .x .x", "x", "xx ..x"]).replace("x", ramp[0]))
                stamp(block, chip, dice.randrange(width), dice.randrange(2, 7))
            stamp(stones, edged(block, "d"), right - width, y)
            right -= width
    ys, xs = np.indices(stones.shape)
    arch = (np.hypot(np.abs(xs - 26) + 7, np.minimum(0, ys - window)) < 15) & (ys < window + 20)
    frame = (np.hypot(np.abs(xs - 26) + 7, np.minimum(0, ys - window)) < 20) & (ys < window + 24)
    paint(stones, frame, "E")
    paint(stones, frame & (ys % 6 == 0), "d")
    paint(stones, frame & shifted(arch, -2, 2), "O")
    paint(stones, arch, ".")
    mass = stones > 0
    moss = mass & ~shifted(mass, 0, 3) & ~shifted(arch, 0, 3)
    paint(stones, moss | shifted(moss, 0, 2) & mass & (xs % 5 < 2), "G")
    paint(stones, moss & ~shifted(mass, 0, 2), "l")
    paint(stones, coloured(stones, "l") & (xs % 4 == 0), "L")
    stones = outlined(stones)
    for x, length in ((5, 22), (13, 13), (44, 15), (50, 8)):
        start = int(np.argmax(mass[:, x]))
        for n in range(length):
            stamp(stones, dice.choice(IVY), x - 3 + n % 2 * 3 + dice.randrange(2), start + 3 * n)
    return stones


def target() -> Picture:
    """Turned towards the archer, so that its straw rim shows."""
    rings = [
        centred(oval(width, height, colour), 16, 22)
        for width, height, colour in ((30, 42, "R"), (28, 40, "r"), (20, 30, "w"), (14, 20, "r"), (6, 8, "y"))
    ]
    straw = oval(30, 42, "t")
    paint(straw, (straw > 0) & (np.indices(straw.shape)[0] % 3 == 0), "e")
    return edged(compose((38, 44), (straw, 6, 1), (straw, 3, 1), *rings))


def maple(size: Point, boughs: list[Bough], seed: int) -> Picture:
    """Foliage near enough for single leaves to show."""
    mass, dice = leaves(size, boughs, "dRroO", seed), Random(seed)
    result = mass.copy()
    for y, x in np.argwhere(mass):
        if dice.random() < 0.045:
            tone = next(n for n, colour in enumerate("dRroO") if mass[y, x] == INDEX[colour])
            leaf = "..x x.x.x .xxx ..x".replace("x", "RroOy"[tone])
            stamp(result, sketch(leaf), int(x) - 2, int(y) - 1)
    return outlined(result)


def crown(seed: int) -> Picture:
    """The maple that hangs over a top corner."""
    boughs = [(52, -2, 16), (4, 34, 15), (28, 16, 18), (2, 6, 22), (70, -6, 12)]
    return maple((90, 60), boughs, seed)
