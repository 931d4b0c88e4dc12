"""The flagstones, as courses that scroll at their own speeds.

Each course has a frame for every 32 pixels of the view's travel, sheared as perspective would shear it.
That gives the look of scrolling every line by itself, for one draw a course.
"""

from itertools import pairwise
from random import Random

import numpy as np

from artwork.fighter.canvas import Canvas, Field, axes, blank, box, noise, shade, stamp
from artwork.fighter.sheets import Clip, Sheet

EDGES = (-30, -25, -19, -12, -4, 5, 16, 28)  # the y at which courses meet
HORIZON = -100  # a row's scale, and so its parallax, is 1 - y / HORIZON
WIDTH = 896
SLAB = 58  # wide, where the fighters stand
STONE = "2a1e3e 3a2a4c 483454 583e5c 684862 7c5466 94646c b07870"
BACK = 0.7  # the scale at the balustrade, and so the temple's parallax
# Half the width of what stands there, its x, and the y to which its shadow reaches.
SHADOWS = (
    *((3.5, x, -8) for x in range(-100, 101, 40)),
    *((7, x, 12) for x in (-112, 112)),
    *((200, x, 0) for x in (-332, 340)),
)


def _light(ground: Field, ys: Field) -> Field:
    """The sun lies over the vanishing point, so shadows run straight along the floor in every view."""
    light: Field = 1.7 * np.exp(-((ground / 260) ** 2)) - np.clip((ys - 6) / 16, 0, 2)
    shadow = np.clip((-17 - ys) / 5, 0, 1.6)
    for half, x, end in SHADOWS:
        shadow = np.maximum(shadow, (abs(ground * BACK - x) < half) * np.clip((end - ys) / 9, 0, 1.2))
    return light - shadow


def _litter(picture: Canvas, top: int, dice: Random) -> None:
    """Cracks, and fallen petals, which lie thickest under the tree."""
    for _ in range(5):
        x = dice.randrange(WIDTH)
        for y in range(1, dice.randrange(2, len(picture))):
            x += dice.choice((-1, 0, 1))
            box(picture, x, y, 2, 1, "483454")
    for _ in range(20):
        x = round(WIDTH / 2 + dice.gauss(-250, 120) * (1 - top / HORIZON))
        box(picture, x, dice.randrange(1, len(picture)), 2, 1, dice.choice(("94547c", "b87090")))


def _course(number: int, top: int, bottom: int) -> Clip:
    size, dice, middle = (WIDTH, bottom - top), Random(number), (bottom - top) // 2
    xs, ys = axes(size, (WIDTH / 2, -top))
    ground = xs / (1 - ys / HORIZON)
    slabs = np.floor(ground / SLAB + number % 2 / 2).astype(int)
    surface = np.array([dice.uniform(-0.45, 0.45) for _ in range(40)])[slabs] + _light(ground, ys) + 2.9
    surface += noise(size, (14, 2), number) * 0.8 + noise(size, (2, 1), number + 9) * 0.3
    litter, frames = blank(size), []
    _litter(litter, top, dice)
    for pan in range(-192, 193, 32):
        columns = (np.arange(WIDTH) - np.round(pan * (ys - top - middle) / HORIZON).astype(int)) % WIDTH
        sheared = np.arange(size[1])[:, None], columns
        slab, tones = slabs[sheared], surface[sheared]
        # Joints are found after the shear, which would tear them.
        joint = (slab != np.roll(slab, 1, axis=1)) | (slab != np.vstack([slab[:1], slab[:-1]]))
        tones += 0.9 * ((ys == top + 1) | np.roll(joint, 1, axis=1))
        frames.append(blank(size))
        shade(frames[-1], ys < bottom, np.where(joint | (ys == top), tones * 0.55 - 0.5, tones), STONE)
        stamp(frames[-1], litter[sheared])
    return Clip(frames, 32, (WIDTH // 2, middle), loop=False)


def courses() -> Sheet:
    return {str(number): _course(number, *edges) for number, edges in enumerate(pairwise(EDGES))}
