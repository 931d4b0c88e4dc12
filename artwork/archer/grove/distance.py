"""The evening sky, and the ruins and woods that fade into it."""

from math import tau
from random import Random

import numpy as np

from artwork.archer.grove.trees import birch_trunk, crown
from artwork.pixels import Picture, blank, coloured, grid, oval, paint, stamp, stroke
from artwork.starter.backdrops import Backdrop
from artwork.worlds.haze import hazed
from artwork.worlds.materials import bands
from artwork.worlds.world import VIEW

WIDTH = 512


def _sky() -> Picture:
    steps = zip((0, 22, 48, 76, 106), "MmJjH", strict=True)
    canvas = bands(VIEW, [(top, grid(colour)) for top, colour in steps])
    ys, xs = np.indices(canvas.shape)
    reach = np.hypot(xs - 104, ys - 92)
    for radius, colour in ((46, "H"), (29, "h")):
        paint(canvas, (reach < radius - 4) | ((reach < radius) & ((xs + ys) % 2 == 0)), colour)
    paint(canvas, reach < 17, "w")
    return canvas


def _clouds() -> Picture:
    canvas = blank(WIDTH, 72)
    for x, y, length in ((20, 24, 110), (190, 52, 84), (290, 12, 130), (410, 44, 70)):
        for colour, drop in (("H", 1), ("j", 0)):
            for dx, dy, width in (
                (0, 3, length),
                (length // 5, 0, length // 2),
                (length // 2, 7, length * 2 // 3),
            ):
                stamp(canvas, oval(width, 5, colour), x + dx, y + dy + drop, wrap=True)
    return canvas


def _aqueduct() -> Picture:
    canvas = blank(WIDTH, 150)
    ys, xs = np.indices(canvas.shape)
    arches = np.hypot(xs % 22 - 10.5, np.maximum(50 - ys, 0)) < 7.5
    broken = 34 + np.maximum(np.abs(xs // 4 * 4 - 268) - 62, 0) * 3 // 8 * 4
    stone = (ys > broken) & ~arches & ~((np.abs(xs - 296) < 7 + ys // 3 % 2 * 2) & (ys < 56))
    for x, top, half in ((352, 4, 10), (60, 36, 7), (452, 44, 5)):
        window = (np.abs(xs - x) < 2) & (ys % 22 > 14) & (ys < 60)
        stone |= (np.abs(xs - x) < half) & (ys > top + (xs - x + half) // 4 * 3) & ~window
    paint(canvas, stone, "P")
    paint(canvas, stone & ~np.roll(stone, 2, axis=1), "t")
    paint(canvas, ys > 70 + 7 * np.sin(xs * tau / 256 + 1) + 3 * np.sin(xs * tau * 5 / WIDTH), "P")
    return hazed(canvas, 3)


def _woods(height: int, radius: int, ramp: str, seed: int) -> Picture:
    """A roof of leaves over a floor of its own shadow."""
    canvas, dice = blank(WIDTH, height), Random(seed)
    stamp(canvas, blank(WIDTH, height, ramp[0]), 0, radius * 3)
    for row in range(2):
        for x in range(0, WIDTH, radius * 3 // 2):
            boughs = [
                (radius * 2 + dx * radius // 2, radius * (2 + abs(dx)) // 2, radius - 2) for dx in (-1, 1, 0)
            ]
            tree = crown((radius * 4, radius * 3), boughs, ramp[: len(ramp) - row], x + seed)
            drop = (
                radius * (row + 0.5 + 0.5 * np.sin(x * tau * 3 / WIDTH + seed)) + dice.random() * radius / 2
            )
            stamp(canvas, oval(radius * 2, radius * 3, ramp[0]), x + radius, int(drop) + radius, wrap=True)
            stamp(canvas, tree, x + dice.randrange(5), int(drop), wrap=True)
    shadow = coloured(canvas, ramp[0]) & (np.indices(canvas.shape)[0] > radius * 3)
    for x in range(0, WIDTH - radius, radius):
        left, width = x + dice.randrange(radius - 3), dice.randint(1, radius // 4)
        paint(canvas[:, left : left + width], shadow[:, left : left + width], ramp[1])
    return canvas


def _tall_birches() -> Picture:
    """Their crowns are overhead from the ground, and come into view on a climb."""
    canvas, dice = blank(WIDTH + 128, 320), Random(3)
    for x, top, width in ((-30, 20, 10), (170, 20, 8), (330, 0, 11), (372, 80, 6), (500, 40, 7)):
        tree = blank(112, 320 - top)
        stamp(tree, birch_trunk((112, 300 - top), width, "Ppc", x), 0, 20)
        boughs = []
        for tier, y in enumerate(range(96, 24, -14)):
            end = 56 + (-1) ** tier * dice.randint(8 + y // 8, 12 + y // 5)
            for part in stroke(grid("p\np"), (56, y + 22), (end, y)):
                stamp(tree, *part)
            boughs.append((end, y, dice.randint(14, 19)))
        stamp(tree, crown((112, 120), [*boughs, (56, 18, 15)], "roO", x), 0, 0)
        stamp(canvas, tree, x, top, wrap=True)
    return hazed(canvas, 3)


def backdrops() -> dict[str, Backdrop]:
    return {
        "sky": Backdrop(_sky(), 0, (0, 0)),
        "clouds": Backdrop(_clouds(), 4, (0.03, 0.02)),
        "aqueduct": Backdrop(_aqueduct(), 66, (0.08, 0.04)),
        "far_woods": Backdrop(hazed(_woods(100, 9, "pro", 1), 3), 122, (0.16, 0.08)),
        "birches": Backdrop(_tall_birches(), -92, (0.28, 0.18)),
        "near_woods": Backdrop(hazed(_woods(80, 14, "PpRr", 2), 2), 138, (0.4, 0.2)),
    }
