"""The title picture: the archer leaps across the setting sun, from one ruined wall to the next."""

from math import sin, tau
from random import Random

import numpy as np

from artwork.archer.title import archer, ruins
from artwork.foliage import leaves
from artwork.pixels import Mask, Part, Picture, blank, compose, oval, paint, shifted, stamp
from artwork.platformer.cast.shapes import TWINKLES, centred, edged, path, rod, sketch
from artwork.sheets import Animation, Sprite

VIEW = (384, 216)
YS, XS = np.indices(VIEW[::-1])
FRAMES = 8
FLIGHT = 112  # the height at which bow, arrow and target line up
ARROW = sketch("""
    rrrr...........................zw
    .rwrrr..........................zwww
    ..eeeeeeeeeeeeeeeeeeeeeeeeeeeeeezzwwww
    .RcRRR..........................SSSS
    RRRR...........................SS
""")
LEAVES = [sketch(text) for text in (".yO yOor .rR", "yOO .orR", ".y Oo or .R", "..Oy Roo")]


def _below(line: int) -> Mask:
    """Everything under a dithered seam."""
    sparse = (YS % 2 == 0) & ((XS + YS) % 4 == 0)
    return np.asarray((line <= YS) | ((line - 4 <= YS) & ((XS + YS) % 2 == 0)) | ((line - 8 <= YS) & sparse))


def _sky() -> Picture:
    sky = blank(*VIEW, "P")
    for line, colour in ((40, "p"), (70, "q"), (92, "o"), (118, "O")):
        paint(sky, _below(line), colour)
    stamp(sky, *centred(oval(104, 104, "O"), 182, 130))
    stamp(sky, *centred(oval(92, 92, "y"), 182, 130))
    stamp(sky, *centred(oval(76, 76, "w"), 182, 130))
    for x, y, length, ramp in (
        (56, 82, 76, "pO"),
        (246, 78, 90, "pO"),
        (236, 126, 64, "oy"),
        (60, 122, 56, "oy"),
    ):
        lobes = [(oval(length // 4, 12, ramp[0]), length * n // 7, (4, 0, 2, 5)[n - 1]) for n in range(1, 5)]
        cloud = compose((length, 11), *lobes, (oval(length, 8, ramp[0]), 0, 7))
        paint(cloud, (cloud > 0) & ~shifted(cloud > 0, 1, -2), ramp[1])
        stamp(sky, cloud, x, y)
    return sky


def _forest() -> Picture:
    land, dice = blank(*VIEW), Random(4)
    paint(land, 164 - np.abs(XS - 182) * 0.13 + 3 * np.sin(XS / 13) < YS, "o")
    # A fallen aqueduct on the far ridge.
    arches = np.hypot(XS % 12 - 5.5, np.minimum(0, YS - 152)) < 4
    paint(
        land,
        (XS > 249) & (XS < 312) & (143 + np.maximum(0, 262 - XS) // 3 * 3 < YS) & (YS < 170) & ~arches,
        "r",
    )
    for base, radius, ramp in ((175, 8, "rroO"), (190, 11, "RRroO"), (207, 14, "ddRr"), (224, 15, "kkdR")):
        boughs = [
            (x, base - abs(x - 182) // 11 + dice.randrange(-3, 4), radius + dice.randrange(-2, 2))
            for x in range(0, 400, radius + 4)
        ]
        dice.shuffle(boughs)
        for x in (84 + base % 23, 118 - base % 17, 250 + base % 19, 296 - base % 13):
            down = YS - (base - abs(x - 182) // 11 - radius - dice.randrange(10, 18))
            fir = (
                (down >= 0)
                & (down < 34)
                & (np.abs(XS - x) <= down * 0.22 + down % 4 * np.minimum(0.6, down / 12))
            )
            paint(land, fir, ramp[0])
        paint(land, base - np.abs(XS - 182) // 11 < YS, ramp[0])
        stamp(land, leaves(VIEW, boughs, ramp, base), 0, 0)
    return land


def _ruins() -> list[Part]:
    left = ruins.wall([20, 36, 50, 54, 66, 62, 70, 72, 70, 73, 71, 72, 68, 74, 78, 76, 86], 112, 3)
    right = ruins.wall([24, 28, 46, 52, 58, 56, 64, 66, 64, 66, 63, 66, 68, 66, 72, 70, 78, 84], 150, 7)
    bush = ruins.maple((120, 50), [(12, 30, 20), (44, 42, 17), (74, 48, 14), (98, 52, 11)], 2)
    return [
        (left, 0, 0),
        (right[:, ::-1], 294, 0),
        (ruins.crown(1), 0, 0),
        (ruins.crown(2)[:, ::-1], 294, 0),
        (bush, -4, 170),
        (bush[:, ::-1], 268, 174),
        centred(ruins.target(), 316, FLIGHT),
    ]


def _frame(backdrop: Picture, step: int) -> Picture:
    phase, dice = tau * step / FRAMES, Random(6)
    drifting = [
        (LEAVES[(n + step // 2) % 4], x + round(2 * sin(phase + n)), dice.randrange(80, 172))
        for n, x in enumerate((84, 96, 108, 232, 262, 284, 40, 350))
    ]
    streaks = [
        (rod(length, "w"), x - (step * 2 + x) % 8, FLIGHT + drop)
        for x, drop, length in ((226, 0, 16), (236, -5, 12), (233, 5, 14))
    ]
    leap = [(76 + n * 4, 170 - n * 3 + n * n / 11) for n in range(16)]
    trail = [(path(VIEW, leap[n : n + 2], "y"), 0, 0) for n in range(step // 2 % 2, 14, 2)]
    return compose(
        VIEW,
        (backdrop, 0, 0),
        *drifting,
        *trail,
        *streaks,
        (archer.leaping(phase), 116, FLIGHT - 34),
        (edged(ARROW, "d"), 244, FLIGHT - 3),
        centred(TWINKLES[(1, 2, 1, 0)[step % 4]], 284, FLIGHT),
    )


def sprite() -> Sprite:
    backdrop = compose(VIEW, (_sky(), 0, 0), (_forest(), 0, 0), *_ruins())
    return Sprite((0, 0), {"idle": Animation([_frame(backdrop, step) for step in range(FRAMES)], 6)})
