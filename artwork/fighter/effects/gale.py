"""Sable's projectile: a whirl of wind behind a crescent."""

from math import tau

import numpy as np

from artwork.fighter.canvas import Canvas, axes, blank, ellipse, fill, shade
from artwork.fighter.sheets import Clip, Sheet, centred

WIND = "148c9c 2fd6c4 a8fbe6 ffffff"
SIZE, CENTRE = (48, 28), (30, 14)


def _flying(phase: float) -> Canvas:
    picture = blank(SIZE)
    xs, ys = axes(SIZE, (CENTRE[0] + 2, CENTRE[1] - 0.5))
    radius, angle = np.hypot(xs, ys), np.arctan2(ys, xs)
    fill(picture, ellipse(SIZE, (29, 13.5), 15, 11), "148c9c90")
    heat = np.full(xs.shape, -1.0)
    for n, (level, length) in enumerate(((-9.5, 22), (-4.5, 29), (0.5, 24), (5.5, 30), (9.5, 20))):
        back = -xs / (length - 5 * ((phase + n * 0.4) % 1))
        wave = level * (1 - back * 0.25) + 1.6 * back * np.sin(xs * 0.35 + tau * phase + n * 2)
        heat = np.maximum(heat, np.where(back > 0, (1 - back - abs(ys - wave) / 2.2) * 0.8, -1))
    whirl = np.cos(2 * angle - radius * 0.55 - tau * phase) * 0.55 + 0.85 - radius / 22
    heat = np.where(radius < 11, whirl, heat)
    crescent = np.minimum((13.2 - radius) / 2.4, (np.hypot(xs + 5, ys) - 13) / 2.5)
    heat = np.maximum(heat, np.maximum(crescent * 1.3, 1.8 - radius / 3))
    shade(picture, heat > 0.02, heat * 4, WIND)
    return picture


def _bursting(step: int) -> Canvas:
    picture = blank((56, 56))
    xs, ys = axes((56, 56), (28, 28))
    radius, angle = np.hypot(xs, ys), np.arctan2(ys, xs)
    arms = np.cos(5 * angle - radius * 0.45 - step * 0.7)
    heat = 0.85 - step * 0.13 + arms * 0.5 - abs(radius - 11 - step * 2.6) / 5.5
    if step < 2:
        heat = np.maximum(heat, 2 - radius / (5 - 2 * step))
    shade(picture, heat > 0.1, heat * 4, WIND)
    return picture


def gale() -> Sheet:
    return {
        "fly": Clip([_flying(n / 6) for n in range(6)], 2, CENTRE, boxes={"hit": [-12, -9, 26, 18]}),
        "burst": centred([_bursting(step) for step in range(6)], 2),
    }
