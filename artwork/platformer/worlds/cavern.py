"""Dripstone and crystal, and the depths of the mine that are built from them."""

from math import tau
from random import Random

import numpy as np

from artwork.pixels import Picture, blank, grid, outlined, paint, stamp
from artwork.starter.backdrops import Backdrop
from artwork.worlds.haze import hazed
from artwork.worlds.materials import bands


def spire(width: int, height: int, ramp: str, dice: Random) -> Picture:
    """A stalagmite. The ramp is shade, face and light."""
    canvas = blank(width, height)
    ys, xs = np.indices(canvas.shape)
    bulges = np.repeat([dice.uniform(0.85, 1) for _ in range(height)], 4)[:height, None]
    share = (ys + 1) / height
    across = (xs - (width - 1) / 2) / (0.6 + (share + share**3) * bulges * width / 4)
    for colour, limit in zip(ramp, (1, 0.35, -0.45), strict=True):
        paint(canvas, (across >= -1) & (across <= limit), colour)
    return canvas


def cluster(width: int, height: int, ramp: str, seed: int, outline: str = "k") -> Picture:
    """Crystals fanning out of the floor. The ramp is shade, face, light and glint."""
    canvas, dice = blank(width, height), Random(seed)
    ys, xs = np.indices(canvas.shape)
    for lean, share in ((-0.46, 0.74), (0.46, 0.8), (0, 1), (-0.8, 0.48), (0.8, 0.42)):
        length, half = (height - 2) * share * dice.uniform(0.88, 1), 1.4 + height * share / 9
        dx, dy = xs - width / 2 - lean * width * 0.14, height - ys
        along, across = dx * np.sin(lean) + dy * np.cos(lean), dx * np.cos(lean) - dy * np.sin(lean)
        body = (np.abs(across) < half) & (along < length - np.abs(across) * 1.2) & (along > -half)
        shard = blank(width, height)
        paint(shard, body, ramp[1])
        paint(shard, body & (across > half * 0.3), ramp[0])
        paint(shard, body & (across < -half * 0.35), ramp[2])
        point = along > length - half * 2 + np.abs(across) * 0.4
        paint(shard, body & point, ramp[2])
        paint(shard, body & point & (across < 0), ramp[3])
        stamp(canvas, outlined(shard, outline), 0, 0)
    return canvas


def gallery(width: int, height: int, floor: int, scale: int, ramp: str, seed: int) -> Picture:
    """A roof and a floor of dripstone, joined here and there in columns."""
    canvas, dice = blank(width, height), Random(seed)
    ys, xs = np.indices(canvas.shape)
    for x in range(0, width - 60, width // 3):
        x += dice.randrange(50)
        for view in (canvas, canvas[::-1]):
            column = spire(scale * 4, height * 3 // 4, ramp, dice)
            stamp(view, column, x, height - len(column), wrap=True)
    for view, depth, longest in ((canvas, floor, 2.6), (canvas[::-1], floor // 2, 3.6)):
        for x in range(0, width, scale):
            length = int(scale * dice.uniform(0.8, longest))
            cone = spire(scale + length // 4, length + 8, ramp, dice)
            stamp(view, cone, x + dice.randrange(scale), height - depth - length, wrap=True)
        swell = 3 * np.sin(xs * tau * 5 / width) + 2 * np.sin(xs * tau * 13 / width)
        paint(view, ys > height - depth + swell, ramp[1])
        paint(view, ys > height - depth + 7 + swell + 2 * np.sin(xs * tau * 31 / width), ramp[0])
    return canvas


def studded(rock: Picture, floor: int, size: int, depth: int, seed: int) -> Picture:
    height, width = rock.shape
    dice = Random(seed)
    for number, x in enumerate(range(20, width - 40, width // 4)):
        ramp, tall = ("Bbua", "Ppqq")[number % 2], int(size * dice.uniform(0.7, 1.2))
        crystals = hazed(cluster(tall * 3 // 2, tall, ramp, number, ramp[0]), depth)
        stamp(rock, crystals, x + dice.randrange(40), height - floor - tall + 10, wrap=True)
    return rock


def _depths() -> Picture:
    shades = [(0, "B", 4), (26, "B", 3), (56, "B", 2), (88, "B", 1), (116, "b", 2), (138, "b", 1)]
    canvas, dice = bands((384, 216), [(top, hazed(grid(c), depth)) for top, c, depth in shades]), Random(2)
    for _ in range(60):
        stamp(canvas, hazed(grid("a"), dice.choice((1, 2, 2))), dice.randrange(384), dice.randrange(200))
    return canvas


def backdrops() -> dict[str, Backdrop]:
    far = studded(hazed(gallery(448, 236, 72, 13, "BBb", 1), 2), 72, 30, 2, 1)
    middle = studded(hazed(gallery(528, 256, 56, 18, "BBb", 2), 3), 56, 46, 2, 2)
    near = hazed(gallery(640, 286, 14, 20, "kBB", 6), 4)
    return {
        "depths": Backdrop(_depths(), 0, (0, 0)),
        "far": Backdrop(far, -20, (0.12, 0.039)),
        "middle": Backdrop(middle, -40, (0.28, 0.079)),
        "near": Backdrop(near, -70, (0.5, 0.138)),
    }
