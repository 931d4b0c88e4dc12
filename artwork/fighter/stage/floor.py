"""The flagstones, as courses that scroll at their own speeds.

Each course has a frame for every 32 pixels of the view's travel, sheared as perspective would shear it.
That gives the look of scrolling every line by itself, for one draw a course.
"""

from itertools import pairwise
from random import Random

import numpy as np

from artwork.fighter.canvas import Canvas, axes, blank, box, fill, noise, shade
from artwork.fighter.sheets import Clip, Sheet

EDGES = (-30, -25, -19, -12, -4, 5, 16, 28)  # the y at which courses meet
HORIZON = -100  # a row's scale, and so its parallax, is 1 - y / HORIZON
WIDTH = 896
SLAB = 58  # wide, where the fighters stand
STONE = "2e2240 40304e 4e3a58 5a445e 684e66 785a6c 8c6872 a67c7a"


def _course(number: int, top: int, bottom: int) -> Canvas:
    size, dice = (WIDTH, bottom - top), Random(number)
    picture, (xs, ys) = blank(size), axes(size, (WIDTH / 2, -top))
    ground = xs / (1 - ys / HORIZON)
    slab = np.floor(ground / SLAB + number % 2 / 2).astype(int)
    tones = np.array([dice.uniform(-0.5, 0.5) for _ in range(40)])[slab] + 3.5
    tones += noise(size, (14, 2), number) * 0.9 + noise(size, (2, 1), number + 9) * 0.35 - 0.6
    # The sun lays a path down the middle, and the walls shade the back.
    tones += (
        1.5 * np.exp(-((ground / 150) ** 2)) - np.clip((-14 - ys) / 9, 0, 2) - np.clip((ys - 6) / 18, 0, 2)
    )
    joint = (slab != np.roll(slab, 1, axis=1)) | (slab != np.vstack([slab[:1], slab[:-1]]))
    tones += 0.9 * ((ys == top + 1) | np.roll(joint, 1, axis=1))
    tones = np.where(joint | (ys == top), tones * 0.55 - 0.5, tones)
    shade(picture, ys < 99, tones, STONE, 0.2)
    fill(picture, (ys == top) & (noise(size, (7, 9), number) > 0.8), "3c484c")
    for _ in range(5):
        x = dice.randrange(WIDTH)
        for y in range(1, dice.randrange(2, size[1])):
            x += dice.choice((-2, 1, 2))
            box(picture, x, y, 2, 1, "40304e")
    for _ in range(26):
        x = round(WIDTH / 2 + dice.gauss(-210, 130) * (1 - top / HORIZON))
        box(picture, x, dice.randrange(1, size[1]), 2, 1, dice.choice(("a85c84", "c87c98")))
    return picture


def courses() -> Sheet:
    sheet = {}
    for number, (top, bottom) in enumerate(pairwise(EDGES)):
        picture, middle = _course(number, top, bottom), (bottom - top) // 2
        frames = [
            np.array([np.roll(row, round(pan * (y - middle) / HORIZON), 0) for y, row in enumerate(picture)])
            for pan in range(-192, 193, 32)
        ]
        sheet[str(number)] = Clip(frames, 32, (WIDTH // 2, middle), loop=False)
    return sheet
