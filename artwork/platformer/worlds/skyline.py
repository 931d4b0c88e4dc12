"""The keep's distance: a setting sun behind towers, viaducts and great wheels."""

from random import Random

import numpy as np

from artwork.pixels import Picture, blank, grid, oval, paint, stamp
from artwork.starter.backdrops import Backdrop
from artwork.worlds.haze import hazed
from artwork.worlds.materials import bands, gear


def _sky() -> Picture:
    shades = [
        (0, "P", 1),
        (24, "P", 0),
        (52, "p", 1),
        (78, "p", 0),
        (104, "q", 0),
        (134, "o", 0),
        (158, "O", 0),
    ]
    canvas, dice = bands((384, 216), [(top, hazed(grid(c), depth)) for top, c, depth in shades]), Random(5)
    for number in range(46):
        star = grid(".p.\npwp\n.p.") if number % 9 == 0 else grid(dice.choice("qzm"))
        stamp(canvas, star, dice.randrange(384), int(dice.random() ** 1.6 * 66))
    stamp(canvas, oval(56, 56, "O"), 240, 96)
    stamp(canvas, oval(48, 48, "y"), 244, 100)
    return canvas


def _clouds() -> Picture:
    canvas, dice = blank(600, 90), Random(8)
    for number, x in enumerate(range(0, 600, 75)):
        y = number * 29 % 70 + 4
        body, lining = ("p", "q") if y < 20 else ("P", "q") if y < 50 else ("p", "O")
        puffs = [
            (dice.randrange(30, 70), 5 + dice.randrange(3), x + dice.randrange(44), y + 3 * n)
            for n in range(3)
        ]
        for colour, drop in ((lining, 2), (body, 0)):
            for width, height, left, top in puffs:
                stamp(canvas, oval(width, height, colour), left + drop, top + drop, wrap=True)
    return canvas


def _tower(width: int, height: int, ramp: str, dice: Random) -> Picture:
    """The ramp is wall, sunlit edge and window."""
    canvas, roof = blank(width + 8, height), width * 3 // 2
    ys, xs = np.indices(canvas.shape)
    across = np.abs(xs - (width + 7) / 2)
    mass = (ys >= roof) & (across < width / 2 + 2 * (ys < roof + 7))
    if dice.random() < 0.65:
        mass |= (ys < roof) & (across < 0.6 + (ys / roof) ** 1.6 * (width / 2 + 3))
    else:
        mass |= (ys >= roof - 3) & (across < width / 2 + 2) & ((xs - 2) % 5 < 3)
    paint(canvas, mass, ramp[0])
    paint(canvas, mass & ~np.roll(mass, -1 - width // 20, axis=1), ramp[1])
    paint(canvas, mass & (ys == roof + 6) & (xs % 3 > 0), ramp[1])
    slit = grid(".x.\nxxx\nxxx\nxxx\nxxx".replace("x", ramp[2])) if width > 16 else blank(1, 3, ramp[2])
    for y in range(roof + 12, height, 15):
        if dice.random() < 0.65:
            stamp(canvas, slit, 7 + dice.randrange(width - 8), y)
    return canvas


def _town(width: int, height: int, scale: int, ramp: str, seed: int) -> Picture:
    """Towers and wheels along a viaduct."""
    canvas, dice = blank(width, height), Random(seed)
    ys, xs = np.indices(canvas.shape)
    deck, arch = height - 72, scale * 2
    for x in range(30, width, width // 3):
        size = scale * 2 + dice.randrange(scale)
        wheel = gear(size, 12, dice.random(), ramp[0] * 3, ramp[0])
        stamp(canvas, wheel, x + dice.randrange(60), deck - size * 2 // 3, wrap=True)
    opening = np.hypot(xs % arch - (arch - 1) / 2, np.maximum(deck + 8 + scale - ys, 0)) < scale * 0.72
    paint(canvas, (ys >= deck - 3 * (xs % 8 < 4)) & ~(opening & (ys < deck + 46)), ramp[0])
    for x in range(0, width - scale * 2, scale * 6):
        for side, share in ((scale, 0.55), (0, 1)):
            tall = 72 + int((height - 72) * share * dice.uniform(0.6, 1))
            tower = _tower(int(scale * dice.uniform(0.8, 1.2)), tall, ramp, dice)
            stamp(canvas, tower, x + side * dice.choice((-1, 1)), height - tall, wrap=True)
    return canvas


def backdrops() -> dict[str, Backdrop]:
    return {
        "sky": Backdrop(_sky(), 0, (0, 0)),
        "clouds": Backdrop(_clouds(), 40, (0.05, 0.02)),
        "far": Backdrop(_town(480, 136, 12, "pqO", 3), 80, (0.12, 0.05)),
        "middle": Backdrop(_town(600, 170, 20, "PpO", 4), 54, (0.26, 0.1)),
        "near": Backdrop(hazed(_town(672, 190, 28, "PpO", 9), 2), 60, (0.45, 0.16)),
    }
