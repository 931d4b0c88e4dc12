"""Timber, masonry, rubble and ironwork that several worlds are built from."""

from math import tau
from random import Random

import numpy as np

from artwork.pixels import (
    Mask,
    Picture,
    blank,
    compose,
    grid,
    outlined,
    paint,
    recolour,
    shifted,
    stamp,
)

LADDER = np.tile(
    grid("""
        .ktEk......ktEk.
        .ktEkkkkkkkktEk.
        .ktcccccccccctk.
        .ktEttttttttEEk.
        .ktekkkkkkkktek.
        .ktEk......ktEk.
        .kEEk......ktEk.
        .ktEk......kEEk.
    """),
    (2, 1),
)
PLANK_END, PLANK = (
    grid("""
        .kkkkkk
        kcccccc
        kctzttt
        kttsttE
        kEEEEEE
        .kkkkkk
        ..ktEk.
        ..kEek.
        ...kk..
    """),
    grid("""
        kkkkkkkkkkkkkkkk
        cccccccEcccccccc
        ttEEtttettttttEt
        tttttttettEEtttt
        EEEEEEEeEEEEEEEE
        kkkkkkkkkkkkkkkk
    """),
)
SPIKE = grid("""
    ...k....
    ..kwk...
    ..kwk...
    ..kwSk..
    .kwzSk..
    .kwzSk..
    .kwzSsk.
    kwzzSsk.
    kzzSSsk.
    kRrrrRRk
    kkkkkkkk
""")
SPIKES = compose((16, 16), (SPIKE, 0, 5), (SPIKE, 8, 5))
LOG = grid("kkkkkkkkkkkk\nttttttttttzS\nEEeeEEEEEESs\nEEEEEEeeEESs\neeeeeeeeeess\nkkkkkkkkkkkk")
POST = grid(".kkkk.\nkcctEk\nkttEek\n" + "kcwcck\n" + "ktEEek\n" * 16 + ".kkkk.")


def bevelled(mask: Mask, ramp: str) -> Picture:
    """Fill a shape, lit from the upper left. The ramp is shade, face and light."""
    canvas = blank(mask.shape[1], mask.shape[0])
    paint(canvas, mask, ramp[1])
    paint(canvas, mask & ~(shifted(mask, -1, 0) & shifted(mask, 0, -1)), ramp[0])
    paint(canvas, mask & ~(shifted(mask, 1, 0) & shifted(mask, 0, 1)), ramp[2])
    return canvas


def rubble(ramp: str, seed: int) -> Picture:
    """Rough stones that repeat every two tiles. The ramp is crack, shade, face and light."""
    dice = Random(seed)
    ys, xs = np.indices((32, 32))
    centres = [(x + y // 2 + dice.random() * 7, y + dice.random() * 6) for x in (0, 16) for y in (0, 11, 21)]
    gaps = [np.hypot((xs - x + 16) % 32 - 16, ((ys - y + 16) % 32 - 16) * 1.3) for x, y in centres]
    nearest, second = np.sort(gaps, axis=0)[:2]
    return bevelled_tiles(second - nearest > 1.3, ramp)


def bevelled_tiles(faces: Mask, ramp: str) -> Picture:
    height, width = faces.shape
    canvas = blank(width, height, ramp[0])
    stamp(canvas, bevelled(np.tile(faces, (3, 3)), ramp[1:]), -width, -height)
    return canvas


def bricks(ramp: str, size: int = 32) -> Picture:
    ys, xs = np.indices((size, size))
    return bevelled_tiles((ys % 8 != 7) & ((xs + ys // 8 * 8) % 16 != 15), ramp)


def gear(size: int, teeth: int, turn: float, ramp: str, outline: str = "k") -> Picture:
    """A wheel with a spoke to every other tooth, `turn` of the way to looking the same again."""
    ys, xs = np.indices((size, size)) - (size - 1) / 2
    spokes = teeth // 2
    angle, reach, tip = np.arctan2(ys, xs) / tau - turn / spokes, np.hypot(xs, ys), size / 2 - 1
    root = tip - max(3, size / 12)
    wheel = (reach < root) | ((reach < tip) & (np.abs(angle * teeth % 1 - 0.5) > 0.26))
    between = (0.5 - np.abs(angle * spokes % 1 - 0.5)) / spokes * tau * reach > max(1.4, size / 24)
    wheel &= ~(between & (reach > size * 0.15) & (reach < root * 0.74)) & (reach > size * 0.05)
    return outlined(bevelled(wheel, ramp), outline)


def bands(size: tuple[int, int], steps: list[tuple[int, Picture]]) -> Picture:
    """Bands of one-pixel swatches from their rows down, with dithered seams."""
    canvas = blank(*size)
    ys, xs = np.indices(canvas.shape)
    for top, swatch in steps:
        half, sparse = (xs + ys) % 2 == 0, (ys % 2 == 0) & ((xs + ys) % 4 == 0)
        canvas[(ys >= top) | ((ys >= top - 4) & half) | ((ys >= top - 8) & sparse)] = swatch[0, 0]
    return canvas


def lantern() -> list[Picture]:
    lit = grid("""
        ....k....
        ...kSk...
        ...k.k...
        ..kkSkk..
        .kSzSSsk.
        kkkkkkkkk
        .kOyyyOk.
        .kyywyyk.
        .kywwwyk.
        .kOywyOk.
        .koOOOok.
        kkkkkkkkk
        .kSSSssk.
        ..kkkkk..
    """)
    return [lit, lit, recolour(lit, "wy", "yO"), lit, recolour(lit, "w", "y")]
