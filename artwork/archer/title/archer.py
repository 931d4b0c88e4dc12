"""The archer in mid-leap, the moment after the string is loosed."""

from math import sin

from artwork.pixels import Part, Picture, compose, outlined, paint, shifted
from artwork.platformer.cast.shapes import Spot, ball, path, polygon, sketch

SIZE = (112, 88)
HOOD = sketch("""
    ...........oooooo
    ........ooorrrrrrooo
    o....ooorrrrrrrrrrrroo
    rooorrrrrrrrrrrrrrrrrroo
    .RrrrrrrrrrrrrrrRRRRRRrro
    ..RRrrrrrrrrrrRRddddddRRr
    ....RRRrrrrrrRddEEdEEdd
    ......RRrrrrRddEtkkttEk
    .......RrrrrRdEtccckkcc
    .......RrrrrRdEcccwwkcc
    .......RRrrrRdtcccwwkccc
    .......RRrrrRdtccccccccw
    ........RRrrRdttccccccc
    ........RRrrrRdttcceec
    .......RRRRrrrRdttcccc
    ......RRrrRRRrrRRtttt
    .....RrrrrrrRRRrrrrro
    .....RRrrrrrrrrrrrrrro
    ......RRRRrrrrRRrrrRR
    ..........RRRR..RRR
""")


def _lit(shape: Picture, shade: str, light: str) -> Picture:
    mass = shape > 0
    paint(shape, mass & ~shifted(mass, 0, -2), shade)
    paint(shape, mass & ~shifted(mass, -1, 1), light)
    return shape


def _limb(points: list[Spot], width: int, ramp: str) -> Part:
    return outlined(_lit(path(SIZE, points, ramp[1], width), ramp[0], ramp[2])), 0, 0


def _mass(corners: list[Spot], ramp: str) -> Part:
    return outlined(_lit(polygon(SIZE, corners, ramp[1]), ramp[0], ramp[2])), 0, 0


def _cloak(phase: float) -> Picture:
    def fold(start: Spot, end: Spot) -> list[Spot]:
        return [
            (
                start[0] + (end[0] - start[0]) * n / 12,
                start[1] + (end[1] - start[1]) * n / 12 + n / 4 * sin(n * 0.7 - phase),
            )
            for n in range(13)
        ]

    top, middle, hem = fold((58, 29), (8, 27)), fold((56, 33), (10, 40)), fold((56, 42), (20, 52))
    cloth = _lit(polygon(SIZE, [*top, (19, 35), middle[-1], (25, 44), *hem[::-1]], "r"), "R", "o")
    for line, colour, width in (
        (middle, "R", 2),
        (fold((54, 38), (24, 46)), "R", 2),
        (fold((54, 31), (17, 32)), "o", 1),
    ):
        crease = path(SIZE, line, colour, width)
        paint(cloth, (crease > 0) & (cloth > 0), colour)
    return outlined(cloth)


def leaping(phase: float) -> Picture:
    bow: list[Spot] = [
        (80, 6),
        (80, 10),
        (86, 16),
        (90, 24),
        (90, 34),
        (90, 44),
        (86, 52),
        (80, 58),
        (80, 62),
    ]
    return compose(
        SIZE,
        (_cloak(phase), 0, 0),
        _limb([(55, 55), (47, 66), (38, 69)], 7, "nnJ"),
        _limb([(39, 69), (30, 73), (27, 79)], 5, "deE"),
        _limb([(64, 34), (76, 35), (86, 34)], 5, "Ggl"),
        _limb([(79, 34), (85, 34)], 5, "eEt"),
        _limb([(60, 55), (74, 56), (72, 64)], 7, "nJj"),
        _limb([(72, 64), (68, 72), (74, 75)], 5, "eEt"),
        _mass([(55, 30), (67, 30), (68, 39), (64, 49), (68, 56), (59, 58), (48, 58), (53, 48)], "Ggl"),
        (path(SIZE, [(66, 35), (55, 47)], "e", 2), 0, 0),
        (path(SIZE, [(53, 49), (64, 50)], "d", 3), 0, 0),
        (sketch("yyy ydO OOO"), 60, 48),
        (outlined(compose(SIZE, (HOOD, 47, 14))), 0, 0),
        _limb([(57, 36), (43, 34)], 5, "Ggl"),
        _limb([(43, 33), (48, 28)], 4, "eEt"),
        (outlined(compose(SIZE, (sketch("..c.c .cccc ccccww tccc .tt"), 48, 24))), 0, 0),
        (path(SIZE, [(79, 9), (78 + 2 * sin(2 * phase), 34), (79, 59)], "e"), 0, 0),
        _limb(bow, 3, "EEO"),
        (outlined(compose(SIZE, (ball(6, 6, "tcw"), 87, 31))), 0, 0),
    )
