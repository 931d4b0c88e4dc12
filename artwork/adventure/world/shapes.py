"""Shapes and skies that several areas are drawn with."""

from math import tau
from random import Random

import numpy as np

from artwork.pixels import Mask, Picture, blank, compose, grid, oval, paint, stamp
from artwork.platformer.cast.shapes import sketch
from artwork.worlds.haze import hazed
from artwork.worlds.materials import bands, bricks

CHAIN = hazed(np.tile(sketch("..sS .s..S .s..S ..sS ..Ss ..Ss ..Ss ..ss"), (2, 1)), 1)
ROPE = hazed(np.tile(sketch("tE Ee te EE"), (4, 1)), 1)


def box(canvas: Picture, x: int, y: int, width: int, height: int, colour: str) -> None:
    stamp(canvas, blank(width, height, colour), x, y)


def filled(mask: Mask, colour: str) -> Picture:
    canvas = blank(mask.shape[1], mask.shape[0])
    paint(canvas, mask, colour)
    return canvas


def arch(width: int, height: int, inset: int = 0) -> Mask:
    """A round-topped opening."""
    ys, xs = np.indices((height, width))
    mask: Mask = np.hypot(xs - (width - 1) / 2, np.maximum(width / 2 - ys - 0.5, 0)) < width / 2 - inset
    return mask


def rounded(across: np.ndarray, ramp: str) -> Picture:
    """A trunk or a tower, lit from the left. `across` runs from -1 to 1 over it."""
    canvas = blank(across.shape[1], across.shape[0])
    for colour, left, right in zip(ramp, (-1, -0.94, -0.8), (1, 0.5, -0.25), strict=True):
        paint(canvas, (across >= left) & (across <= right), colour)
    return canvas


def wall(ramp: str, seed: int) -> Picture:
    """Brickwork that repeats every four tiles. The ramp is mortar, brick and the odd lighter brick."""
    canvas, dice = bricks(ramp[0] + ramp[1] * 3, 64), Random(seed)
    for _ in range(9):
        row = dice.randrange(8)
        brick = (
            blank(15, 7, ramp[2]) if dice.random() < 0.6 else grid("0...\n.00.\n...0".replace("0", ramp[0]))
        )
        stamp(canvas, brick, dice.randrange(4) * 16 + row % 2 * 8, row * 8, wrap=True)
    return canvas


def sky(height: int, shades: list[tuple[int, str, int]], stars: int) -> Picture:
    """Bands by row, letter and haze, in the middle 224 rows. Stars thin out downward."""
    margin, dice = (height - 224) // 2, Random(stars)
    steps = [(top and top + margin, hazed(grid(colour), depth)) for top, colour, depth in shades]
    canvas = bands((384, height), steps)
    for number in range(stars):
        star = sketch(".a awa .a") if number % 12 == 0 else hazed(grid(dice.choice("wa")), number % 3)
        stamp(canvas, star, dice.randrange(2, 380), margin + int(dice.random() ** 1.5 * 84))
    return canvas


def clouds(canvas: Picture, spots: list[tuple[int, int, str]], seed: int) -> None:
    """Long thin clouds. Each has a colour, and another for its lit underside."""
    dice = Random(seed)
    for x, y, (body, lining) in spots:
        puffs = [
            (dice.randrange(34, 72), dice.randint(4, 7), x + dice.randrange(40), y + 3 * n) for n in range(3)
        ]
        for colour, drop in ((lining, 2), (body, 0)):
            for width, height, left, top in puffs:
                stamp(canvas, oval(width, height, colour), left + drop, top + drop, wrap=True)


def moon(size: int) -> Picture:
    seas = [(0.2, 0.25, 0.25), (0.55, 0.5, 0.2), (0.3, 0.68, 0.13), (0.62, 0.22, 0.1)]
    marks = [
        (oval(int(wide * size), int(wide * size), "c"), int(x * size), int(y * size)) for x, y, wide in seas
    ]
    return compose((size, size), (oval(size, size, "w"), 0, 0), *marks)


def ridge(size: tuple[int, int], level: int, swell: float, seed: int) -> Mask:
    """Land below a rolling line that repeats with the picture."""
    (ys, xs), dice = np.indices(size[::-1]), Random(seed)
    waves = (np.sin(xs * tau * n / size[0] + dice.uniform(0, tau)) * swell / n**0.9 for n in (2, 3, 7, 17))
    land: Mask = ys > level + sum(waves)
    return land


def waterfall(width: int, ramp: str) -> Picture:
    """It repeats every two tiles downward."""
    canvas, dice = blank(width, 32, ramp[0]), Random(width)
    for x in range(width):
        start, length = dice.randrange(32), dice.randint(5, 18)
        paint(canvas[:, x], (np.arange(32) - start) % 32 < length, ramp[1 + (x % 3 == 0)])
    return canvas
