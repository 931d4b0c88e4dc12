"""The game's logo and the engine's mark."""

from functools import cache
from itertools import pairwise
from math import cos, sin, tau

import numpy as np

from artwork.pixels import Part, Picture, blank, compose, grown, outlined, oval, paint, recolour, shifted
from artwork.platformer.cast.shapes import (
    TWINKLES,
    Spot,
    ball,
    bevelled,
    centred,
    cog,
    edged,
    glinting,
    path,
    polygon,
    resized,
    sketch,
)
from artwork.sheets import Animation, Sprite

LOGO = (256, 72)
# Each capital is the corners of its outline, as x y pairs, 35 pixels high.
CAPITALS = {
    "F": "0 2 2 0 21 0 21 8 9 8 9 14 18 14 18 22 9 22 9 34 0 34",
    "U": "0 0 8 0 8 24 9 26 12 26 13 24 13 0 21 0 21 28 19 32 15 34 6 34 2 32 0 28",
    "S": "0 6 2 2 6 0 20 0 20 8 9 8 8 10 9 13 15 13 19 15 21 19 21 28 19 32 15 34 "
    "0 34 0 26 11 26 12 24 11 21 6 21 2 19 0 15",
    "E": "0 2 2 0 20 0 20 8 9 8 9 13 17 13 17 21 9 21 9 26 20 26 20 34 2 34 0 32",
    "V": "-1 0 8 0 11 21 14 0 23 0 16 34 6 34",
    "O": "0 6 2 2 6 0 16 0 20 2 22 6 22 28 20 32 16 34 6 34 2 32 0 28",
    "L": "0 0 9 0 9 26 19 26 19 34 2 34 0 32",
    "T": "-1 0 22 0 22 8 15 8 15 34 6 34 6 8 -1 8",
}
BOLT = edged(polygon((12, 25), [(6, 0), (11, 0), (7, 9), (11, 9), (1, 24), (4, 13), (0, 13)], "y"))
AMPERSAND = sketch("""
    ..wwww
    .ww..ww
    .ww..ww
    .wwwww
    ..www
    .wwww...ww
    ww.www..ww
    ww..wwwww
    ww...www
    www..wwww
    .wwwww..www
""")


def _capital(letter: str, ramp: str) -> Picture:
    """The ramp is the side, then the face from bottom to top."""
    numbers = [int(word) for word in CAPITALS[letter].split()]
    corners = [(x + 3 + (34 - y) / 9, y + 2) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
    face = polygon((34, 44), corners, ramp[1])
    mass = face > 0
    ys, xs = np.indices(face.shape)
    for bottom, colour in zip((29, 20, 11), ramp[2:], strict=True):
        paint(face, mass & (ys < bottom + (xs + ys) % 2 * 2), colour)
    paint(face, mass & ~shifted(mass, 1, 0), ramp[-1])
    paint(face, mass & ~shifted(mass, 0, 1), "w")
    for depth in range(1, 5):
        paint(face, shifted(mass, depth // 3, depth) & (face == 0), ramp[0])
    if letter == "O":
        face = compose((34, 44), (face, 0, 0), (BOLT, 9, 6))
    return outlined(face)


def _logo(step: int) -> Picture:
    fuse = [
        (_capital(c, "RroOy"), x, y)
        for c, x, y in zip("FUSE", (7, 31, 56, 81), (22, 20, 18, 17), strict=True)
    ]
    volt = [
        (_capital(c, "BbuaA"), x, y)
        for c, x, y in zip("VOLT", (140, 165, 191, 209), (17, 18, 20, 22), strict=True)
    ]
    wheel = edged(bevelled(cog(35, 10, step / 4, "O", 3.5), "y", "E"))
    hub = [
        centred(wheel, 126, 40),
        centred(edged(oval(19, 19, "P"), "E"), 126, 40),
        centred(AMPERSAND, 126, 40),
    ]
    cord = path(LOGO, [(24, 25), (24, 19), (27, 15), (32, 14), (38, 16), (44, 15), (48, 11)], "c", 2)
    paint(cord, (cord > 0) & (np.indices(cord.shape).sum(axis=0) % 4 == 0), "E")
    word = compose(LOGO, (outlined(cord), 0, 0), *hub, *fuse, *volt)
    word = glinting(word, (step - 20) * 26 + 20, 7, "kRBP") if step >= 20 else word
    rays = [
        (8 + r * cos(tau * (n + step % 2) / 12), 8 + r * sin(tau * (n + step % 2) / 12))
        for n, r in enumerate([7 + step % 2, 3] * 6)
    ]
    spark = compose((17, 17), (polygon((17, 17), rays, "o"), 0, 0), centred(ball(7, 7, "yyw"), 8, 8))
    arcs = ([(218, 19), (222, 12), (226, 17), (232, 9)], [(232, 19), (238, 16), (237, 12), (245, 9)])
    crackle = outlined(path(LOGO, arcs[step % 4 // 2], "w"), "b")
    paint(word, grown(word > 0) & (word == 0), "k")
    return compose(LOGO, (word, 0, 0), centred(spark, 50, 9), (crackle, 0, 0))


def logo() -> Sprite:
    return Sprite((128, 36), {"idle": Animation([_logo(step) for step in range(32)], 4)})


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Spot]:
    return [(x + radius * cos(a), y + radius * sin(a)) for a in np.radians(np.linspace(start, end, 14))]


SMALL_LETTERS: list[list[list[Spot]]] = [
    [_arc(12, 18, 8, 50, 310)],
    [_arc(12, 18, 8, 0, 360), [(20, 10), (20, 26)]],
    [[(5, 10), (12, 26), (19, 10)]],
    [_arc(12, 18, 8, 0, 360)],
    [[(6, 10), (6, 26)], _arc(14, 18, 8, 180, 295)],
    [[(9, 4), *_arc(15, 20, 6, 180, 80)], [(4, 11), (16, 11)]],
]
LETTER_PLACES = (12, 34, 59, 82, 108, 126)
LETTER_RAMPS = ("oOr", "OyO", "lLg", "Hhj", "uAb", "qwp")
LEAPER = sketch("""
    ...wwwww
    .wwwwwwwww
    wwwwkwwwkww
    wwwwkwwwkww
    wwqqwwwwwqq
    cwwwwkkkwww
    cwwwwwrwwwc
    .ccwwwwwcc
    ..OO...OO
""")
HOP_FRAMES = 7


def _penned(strokes: list[list[Spot]], colour: str) -> Picture:
    """Measured from the true curves, which keeps small bowls round."""
    shape = blank(26, 31)
    ys, xs = np.indices(shape.shape)
    for line in strokes:
        for start, end in pairwise(line):
            for x, y in np.linspace(start, end, 16):
                paint(shape, np.hypot(xs - x, ys - y) < 2.5, colour)
    return shape


@cache
def _small_letter(n: int, ramp: str) -> Picture:
    return edged(bevelled(_penned(SMALL_LETTERS[n], ramp[0]), ramp[1], ramp[2]))


def _splash(step: int) -> Picture:
    """A little figure hops along the letters, and each lights up as a state does when entered."""
    size, (hop, moment) = (160, 64), divmod(step, HOP_FRAMES)
    parts: list[Part] = []
    tops = []
    for n, (left, ramp) in enumerate(zip(LETTER_PLACES, LETTER_RAMPS, strict=True)):
        dip = (3, 2, -2, -3, -1, 0, 0)[moment] if n == hop else 0
        parts.append((_small_letter(n, ramp if n <= hop else "sSs"), left - 1, 29 + dip))
        tops.append((left + (9 if n == 5 else 12), 26 if n == 5 else 32))

    def flight(n: int, t: float) -> Spot:
        (x0, y0), (x1, y1) = tops[n], tops[n + 1]
        return x0 + (x1 - x0) * t, y0 + (y1 - y0) * t - 64 * t * (1 - t)

    trail = []
    for n in range(min(hop + 1, 5)):
        flown = 1 if n < hop else max(0, moment - 1) / 6
        arrow = path(size, [flight(n, flown * k / 12) for k in range(13)], LETTER_RAMPS[n][0])
        arrow[27:] = 0
        trail.append((arrow, 0, 3))
        if n < min(hop, 4):
            head = recolour(sketch("wwwww .www ..w"), "w", LETTER_RAMPS[n][0])
            trail.append(centred(head, tops[n + 1][0] - 2, 31))
    x, y = flight(hop, max(0, moment - 1) / 6) if hop < 5 else tops[5]
    width, height = (13, 7) if moment == 0 else (11, 11) if moment in (2, 6) and hop < 5 else (11, 9)
    leaper = centred(edged(resized(LEAPER, width, height)), x, y + (3, 2, 0, 0, 0, 0, 0)[moment])
    stars = [centred(TWINKLES[1 + moment % 2], 148, 15)] if hop == 5 and moment > 1 else []
    return compose(size, *trail, *parts, leaper, *stars)


def splash() -> Sprite:
    frames = [_splash(step) for step in range(6 * HOP_FRAMES)]
    return Sprite((80, 32), {"idle": Animation(frames, 2, loop=False)})
