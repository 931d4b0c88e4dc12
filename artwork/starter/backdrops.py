"""The distance: each layer repeats sideways, and is paler and bluer than the one before it."""

from dataclasses import dataclass
from math import sin, tau
from random import Random

import numpy as np

from artwork.pixels import Picture, blank, coloured, compose, grid, grown, oval, paint, recolour, stamp

WINDMILL = grid("""
    .jj...........jj.
    jwwj.........jwwj
    jwwwj.......jwwwj
    .jwwwj..j..jwwwj.
    ..jwwj.jjj.jwwj..
    ...jjjjjjjjjjj...
    .....jjjJjjj.....
    .....jjJjJjj.....
    ...jjjJhhHJjjj...
    ..jwwjwhhHHjwwj..
    .jwwwjwhhHHjwwwj.
    jwwwjjwhhHHjjwwwj
    jwwj.jwhhHHj.jwwj
    .jj.jwwhhHHHj.jj.
    ....jwhhhhHHj....
    ....jwhhjjHHj....
    ....jwhhjjHHj....
    ....jwhhjjHHj....
    ....jwhhjjHHj....
    ....jwhhjjHHj....
""")
GLINT = grid(".ll.\nl.ll")
# The top, light and shade of each row of trees. The low rows are dark so that pits look deep.
FOREST_ROWS = [(42, "H", "j"), (60, "j", "J"), (78, "j", "J"), (94, "J", "n")]


@dataclass(frozen=True)
class Backdrop:
    picture: Picture
    top: int
    parallax: tuple[float, float]


def _fade(canvas: Picture, top: int, colour: str, over: str) -> None:
    """From `top` down, turn the colours `over` into `colour`, with a dithered seam."""
    ys, xs = np.indices(canvas.shape)
    sparse = (ys % 2 == 0) & ((xs + ys) % 4 == 0)
    where = (ys >= top) | ((ys >= top - 3) & ((xs + ys) % 2 == 0)) | ((ys >= top - 6) & sparse)
    paint(canvas, where & coloured(canvas, over), colour)


def _sky() -> Picture:
    canvas = blank(320, 240, "b")
    for top, colour, over in ((20, "u", "b"), (52, "a", "u"), (88, "A", "a")):
        _fade(canvas, top, colour, over)
    return canvas


def _cloud(puffs: list[tuple[int, int, int]]) -> Picture:
    """Each puff is a centre, a height above the flat base and a radius."""
    canvas = blank(128, 40)
    for x, rise, radius in puffs:
        width, height = 2 * radius + 4, 2 * radius
        puff = oval(width, height, "A")
        light = compose((width, height), (oval(width, height, "w"), -2, -2))
        paint(puff, (puff > 0) & (light > 0), "w")
        stamp(canvas, puff, x - radius - 2, 40 - rise - radius)
    ys, xs = np.indices(canvas.shape)
    paint(canvas, (ys >= 34) & (xs > min(puffs)[0]) & (xs < max(puffs)[0]) & (canvas == 0), "A")
    belly = 34 + 3 * np.abs(np.sin(xs / 5.5))
    paint(canvas, (canvas > 0) & (ys >= belly), "A")
    return canvas


def _clouds() -> Picture:
    large = _cloud([(77, 3, 8), (62, 10, 11), (44, 17, 13), (52, 3, 9), (27, 8, 10), (12, 2, 6), (88, 1, 4)])
    middling = _cloud([(53, 1, 4), (42, 5, 7), (28, 10, 10), (14, 4, 7)])
    small = _cloud([(17, 4, 6), (8, 0, 4), (27, 1, 4)])
    canvas = blank(560, 90)
    places = [(large, 30, 2), (small, 150, -18), (middling, 204, -2), (small, 300, 12), (large, 380, -4)]
    for cloud, x, y in [*places, (small, 506, -12)]:
        stamp(canvas, cloud, x, y, wrap=True)
    return canvas


def _wander(dice: Random, length: int, slope: float, play: float) -> list[float]:
    """A line from zero that changes its slope every few steps."""
    values = [0.0]
    while len(values) < length:
        step = slope + (dice.random() * 2 - 1) * play
        for _ in range(3 + int(dice.random() * 5)):
            values.append(values[-1] + step)
    return values[:length]


def _peak(dice: Random, height: int, snow: int) -> Picture:
    canvas = blank(260, height)
    ys, xs = np.indices(canvas.shape)
    left, right, ridge = (
        130 + np.array(_wander(dice, height, slope, play))[:, None]
        for slope, play in ((-1.25, 0.7), (1.25, 0.7), (0.1, 1.1))
    )
    rock = (xs >= left - 1) & (xs <= right + 1)
    capped = ys < snow + np.abs(xs % 10 - 5) + np.abs(xs % 14 - 7) * 0.6 - 4
    paint(canvas, rock, "M")
    paint(canvas, rock & (xs < ridge), "m")
    for top in range(snow + 6, height, 13):
        start = 130 - top * (0.25 + dice.random() * 0.6)
        gully = (ys >= top) & (xs > start - (ys - top) * 0.9) & (xs < start - (ys - top) * 0.45)
        paint(canvas, rock & gully & (ys < top + 12 + (xs - start) * -0.5), "M")
    if snow:
        paint(canvas, rock & capped, "A")
        paint(canvas, rock & capped & (xs < ridge), "w")
    return canvas


def _mountains() -> Picture:
    canvas, dice = blank(480, 196), Random(4)
    for x, top, snow in ((170, 2, 17), (395, 8, 14), (60, 22, 9), (232, 20, 9), (318, 34, 0), (455, 32, 0)):
        stamp(canvas, _peak(dice, 90, snow), x - 130, top, wrap=True)
    paint(canvas[70:], canvas[70:] == 0, "m")
    _fade(canvas, 76, "m", "M")
    return canvas


def _fir(height: int, light: str, shade: str) -> Picture:
    canvas = blank(height + 1, height)
    ys, xs = np.indices(canvas.shape)
    across = xs - height // 2
    tree = np.abs(across) <= ys * 0.22 + (ys % 5) * 0.5 * np.minimum(1, ys / 8)
    paint(canvas, tree, shade)
    paint(canvas, tree & (across < ys % 5 - 3), light)
    return canvas


def _hills() -> Picture:
    width = 512
    canvas, dice = blank(width, 160), Random(7)
    ys = np.indices(canvas.shape)[0]
    far = np.array(
        [round(26 + 7 * sin(tau * 3 * x / width) + 4 * sin(tau * 5 * x / width + 1)) for x in range(width)]
    )
    near = np.roll(far, 96) + 13
    stamp(canvas, WINDMILL, 142, int(far[150]) - 18)
    paint(canvas, ys >= far, "h")
    for crest, count, size in ((far, 26, 7), (near, 44, 10)):
        if crest is near:
            paint(canvas, ys >= near, "h")
            paint(canvas, ys >= near + 1, "H")
        for _ in range(count):
            x, height = int(dice.random() * width), size + int(dice.random() * 4)
            if abs(x - 150) > 14:
                stamp(canvas, _fir(height, "H", "H"), x - height // 2, int(crest[x]) - height + 3, wrap=True)
    return canvas


def _crown(dice: Random, light: str, shade: str) -> Picture:
    """A broad tree top: a heap of leafy lobes, each catching the light on its upper left."""
    lobes = [(13, 0, 17), (5, 6, 14), (23, 6, 14), (0, 13, 13), (29, 13, 13)]
    parts = [
        (oval(size, size, shade), x + int(dice.random() * 3), y + int(dice.random() * 3))
        for x, y, size in lobes
    ]
    crown = compose((46, 34), (oval(38, 26, shade), 3, 8), *parts)
    mass = crown > 0
    ys, xs = np.indices(crown.shape)
    depth = np.cumsum(mass, axis=0)
    fringe = np.array([0, 1, 2, 1])[xs % 4]
    paint(crown, mass & ~grown(~mass) & (depth > 1) & (depth <= 7 - xs // 9 + fringe) & (ys < 20), light)
    for x, y in ((13, 13), (22, 11), (19, 18)):
        stamp(crown, recolour(GLINT, "l", light), x + int(dice.random() * 4), y + int(dice.random() * 3))
    return crown


def _forest() -> Picture:
    width = 448
    canvas, dice = blank(width, 144), Random(3)
    for x, height in ((20, 40), (36, 52), (54, 36), (188, 44), (204, 34), (300, 38), (318, 50), (334, 42)):
        stamp(canvas, _fir(height, "j", "J"), x - height // 2, 54 - height, wrap=True)
    paint(canvas[52:], canvas[52:] == 0, "J")
    for row, (y, light, shade) in enumerate(FOREST_ROWS):
        paint(canvas[y + 14 :], canvas[y + 14 :] > 0, shade)
        for x in range(row * 11, width + row * 11, 28):
            crown = _crown(dice, light, shade)
            stamp(canvas, crown, x + int(dice.random() * 8), y - 12 + int(dice.random() * 10), wrap=True)
    return canvas


def backdrops() -> dict[str, Backdrop]:
    return {
        "sky": Backdrop(_sky(), 0, (0, 0)),
        "clouds": Backdrop(_clouds(), 4, (0.06, 0.05)),
        "mountains": Backdrop(_mountains(), 44, (0.12, 0.1)),
        "hills": Backdrop(_hills(), 80, (0.25, 0.2)),
        "forest": Backdrop(_forest(), 96, (0.5, 0.4)),
    }
