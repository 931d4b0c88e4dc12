"""The old cherry tree."""

from itertools import pairwise
from random import Random

import numpy as np

from artwork.fighter.canvas import Canvas, axes, blank, box, ellipse, fill, noise, shade
from artwork.pixels import shifted

SIZE = (210, 170)
BLOSSOM = "542a5c 7c3868 a84c7c d06c90 ee98a4 ffc8b8"
# Each limb's points, as x, y and thickness.
LIMBS = (
    ((84, 172, 13), (88, 156, 8), (84, 134, 7), (92, 112, 7), (104, 94, 6), (102, 70, 4), (112, 42, 2)),
    ((92, 112, 5), (72, 92, 4), (56, 78, 3), (28, 66, 1.5)),
    ((104, 94, 4), (128, 80, 3), (152, 74, 2), (186, 60, 1)),
    ((72, 92, 3), (74, 64, 2), (62, 40, 1)),
    ((128, 80, 2), (140, 54, 1.5)),
)
BEHIND = ((60, 58, 26), (104, 48, 30), (146, 52, 22), (30, 70, 16), (84, 30, 22))
BEFORE = (
    *((74, 24, 20), (112, 22, 22), (44, 42, 20), (146, 36, 19), (94, 44, 18), (176, 52, 17)),
    *((22, 62, 15), (128, 56, 16), (58, 64, 14), (158, 68, 11), (192, 68, 9), (36, 80, 10)),
    *((72, 58, 11), (104, 66, 12), (140, 60, 9)),
)


def _bough(picture: Canvas, x: int, y: int, radius: int, light: float, dice: Random) -> None:
    """A flat cloud of small sprays, the brightest on top."""
    colours, sprays = BLOSSOM.split(), []
    for _ in range(radius * radius):
        angle, far = dice.uniform(0, 6.283), dice.random() ** 0.5 * dice.choice((1, 1, 1, 1.2))
        across, down = far * np.cos(angle), far * np.sin(angle)
        tone = light - down * 1.7 + across * 0.8 + dice.uniform(-0.6, 0.6)
        sprays.append((tone, round(x + across * radius), round(y + down * radius * 0.62)))
    for tone, left, top in sorted(sprays):
        colour = colours[int(np.clip(tone, 0, 5))]
        box(picture, left - 1, top, 3, 2 if tone < 4 else 1, colour)
        box(picture, left, top - 1, 1 if tone > 3 else 2, 3, colour)


def tree() -> Canvas:
    picture, dice = blank(SIZE), Random(4)
    for bough in BEHIND:
        _bough(picture, *bough, 1.1, dice)
    wood = np.zeros(picture.shape[:2], bool)
    for limb in LIMBS:
        for start, end in pairwise(limb):
            for x, y, radius in np.linspace(start, end, 24):
                wood |= ellipse(SIZE, (x, y), radius, radius)
    bark = noise(SIZE, (2, 9), 1) * 1.5 + ~shifted(wood, -4, 0)
    shade(picture, wood, bark, "1e1428 2e1c34 44283e")
    fill(picture, wood & ~shifted(wood, -1, 0), "844450")
    rope = wood & (abs(axes(SIZE)[1] - 136 - (axes(SIZE)[0] - 84) * 0.15) < 1.6)
    shade(picture, rope, np.add(*axes(SIZE)) % 3, "5c4448 907060 907060")
    for bough in BEFORE:
        _bough(picture, *bough, 3.2, dice)
    return picture
