"""What moves in the courtyard: banners, lanterns, flames and petals."""

from math import sin, tau
from random import Random

import numpy as np

from artwork.fighter.canvas import Canvas, axes, blank, box, ellipse, fill, outlined, shade, sketch, stamp
from artwork.fighter.sheets import Clip, Sheet, centred

WIND = "..www.. .w...w. w..w..w w.w.w.w w.w...w w..www. .w..... ..wwww."
FLAME = "...w... ..ww... ..www.w w.wwwww wwww.ww ww...ww ww...ww .wwwww."
PETALS = ("ab. .bb", ".a. .b.", ".ab bb.", "... abb")


def _banner(phase: float, ramp: str, emblem: str) -> Canvas:
    size = (15, 48)
    cloth, (xs, ys) = blank(size), axes(size)
    wave = ys * 0.2 + xs * 0.22 - tau * phase
    shade(cloth, ys < 42 + abs(xs - 7) * 0.85, 1.5 + np.cos(wave) * np.minimum(1.1, ys / 12), ramp)
    fill(cloth, (ys == 2) | (ys == 36), "b88858")
    stamp(cloth, sketch(emblem, w="e0b888"), 4, 8)
    for y in (21, 25, 29):
        box(cloth, 6, y, 3, 2, "b88858")
    picture = blank((24, 48))
    for y, row in enumerate(cloth):
        x = round(1 + y / 48 * (3 + 2.6 * sin(y * 0.2 - tau * phase)))
        picture[y, x : x + 15] = row
    return picture


def _halo(size: int, strength: float) -> Canvas:
    picture, (xs, ys) = blank((size, size)), axes((size, size), (size // 2, size // 2))
    light = (1 - np.hypot(xs, ys) / (size / 2 * strength)) * 4
    shade(picture, light > 0, light, "ff90400c ff90401c ff984830")
    return picture


def _lantern(step: int) -> Canvas:
    size, flicker = (41, 41), (1, 0.92, 0.97, 0.88, 1, 0.95, 0.9, 0.96)[step]
    x = 20 + round(sin(tau * step / 8) * 0.8)
    paper, (xs, ys) = blank(size), axes(size, (x, 20))
    light = (4.6 - np.hypot(xs, ys * 0.8) * 0.55) * flicker - (ys % 3 == 0) * 0.7
    shade(paper, ellipse(size, (x, 20), 6.5, 8), light, "a02830 d84430 f87838 ffb858 ffe8a0")
    for y in (12, 28):
        box(paper, x - 3, y, 7, 1, "b07c48")
    paper = outlined(paper, "34162c")
    box(paper, 20, 2, 1, 9, "1e1630")
    box(paper, 2 * x - 20, 30, 1, 5, "c83c34")
    picture = _halo(41, flicker)
    stamp(picture, paper)
    return picture


def _flame(step: int) -> Canvas:
    picture = _halo(27, (1, 0.85, 0.95, 0.8)[step])
    box(picture, 10, 10, 7, 7, "a04c34")
    xs, ys = axes((27, 27), (13, 15))
    heat = 3.2 - np.hypot(xs + ys * (0, 0.25, 0, -0.25)[step], ys * (0.5, 0.65)[step % 2]) * 1.2
    shade(picture, (heat > 0) & (ys < 2) & (ys > -6), heat, "e88038 ffc060 fff0b0")
    return picture


def _petals(step: int) -> Canvas:
    """A loose flurry, each petal tumbling round a small loop of its own."""
    picture, dice = blank((150, 90)), Random(9)
    for n in range(8):
        turn = tau * (step / 12 + dice.random())
        x, y = 6 + n * 18 + 3 * sin(turn), dice.uniform(4, 84) + 1.5 * sin(turn + 1.5)
        stamp(picture, sketch(PETALS[(step + n) % 4], a="ffd0c8", b="ee90a8"), round(x), round(y))
    return picture


def props() -> Sheet:
    return {
        "wind_banner": Clip([_banner(n / 8, "1c3c50 245460 347074", WIND) for n in range(8)], 7),
        "fire_banner": Clip([_banner(n / 8, "581c34 782838 9c3c3c", FLAME) for n in range(8)], 7),
        "lantern": centred([_lantern(step) for step in range(8)], 11, loop=True),
        "flame": centred([_flame(step) for step in range(4)], 6, loop=True),
        "petals": Clip([_petals(step) for step in range(12)], 7),
    }
