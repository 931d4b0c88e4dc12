"""The spike of rock and embers that Tor raises from the floor."""

from math import cos, sin, tau
from random import Random

import numpy as np

from artwork.fighter.canvas import (
    Canvas,
    axes,
    blank,
    box,
    ellipse,
    fill,
    line,
    noise,
    outlined,
    polygon,
    shade,
    solid,
    stamp,
)
from artwork.fighter.sheets import Clip, Sheet
from artwork.pixels import Mask, grown, shifted

SIZE, ORIGIN = (72, 104), (36, 96)
ROCK = "33202e 523440 7a5048 a87a5c dcb080"
LAVA = "a02420 f0601c ffb030 fff0a0"
# Each shard's tip, and the left and right of its foot, back to front.
SHARDS = (
    ((-13, -56), -18, 2),
    ((14, -63), -2, 18),
    ((1, -85), -15, 15),
    ((-20, -26), -19, -3),
    ((20, -32), 4, 19),
)
HIT = [-16, -80, 32, 80]


def _cracks(reach: float, heat: float) -> Canvas:
    picture, dice = blank(SIZE), Random(3)
    fill(picture, ellipse(SIZE, ORIGIN, 28 * reach, 6 * reach), "ff601c40")
    fill(picture, ellipse(SIZE, ORIGIN, 18 * reach, 4 * reach), "ff801c70")
    xs, ys = axes(SIZE, ORIGIN)
    for n in range(9):
        turns = [(tau * n / 9 + dice.uniform(-0.35, 0.35), reach * k / 4) for k in range(5)]
        crack = line(SIZE, [(36 + 27 * far * cos(a), 96 + 6 * far * sin(a)) for a, far in turns])
        fill(picture, shifted(crack, 0, 1) & (picture[..., 3] < 255), "33141e")
        shade(picture, crack, heat * 4.5 - np.hypot(xs, ys * 4) / 9, LAVA)
    return picture


def _flames(height: float, seed: int, width: float = 23) -> Canvas:
    picture = blank(SIZE)
    xs, ys = axes(SIZE, ORIGIN)
    heat = 0.35 + noise(SIZE, (3, 22), seed) * 0.9 + ys / height - (xs / width) ** 2
    heat = np.minimum(heat, (ys + ORIGIN[1]) / 28 - abs(xs) / 30)  # tongues end below the picture's top
    shade(picture, (heat > 0.2) & (ys <= 1), heat * 5 - 0.6, LAVA)
    return picture


def _pieces() -> list[Mask]:
    """The picture, divided into the lumps that the rock breaks into."""
    dice, (xs, ys) = Random(8), axes(SIZE, ORIGIN)
    seeds = [
        (x + dice.uniform(-4, 4), y + dice.uniform(-7, 7)) for y in range(-72, 0, 16) for x in (-11, 0, 11)
    ]
    nearest = np.argmin([np.hypot(xs - x, (ys - y) * 0.8) for x, y in seeds], axis=0)
    return [nearest == n for n in range(len(seeds))]


def _rock(heat: float) -> Canvas:
    picture, (xs, ys) = blank(SIZE), axes(SIZE, ORIGIN)
    grain = noise(SIZE, (4, 11), 2)
    for (x, y), left, right in SHARDS:
        corners = [
            (left, 0),
            (left * 0.75 + x * 0.25, y * 0.7),
            (x, y),
            (right * 0.7 + x * 0.3, y * 0.76),
            (right, 0),
        ]
        mass = polygon(SIZE, [(36 + across, 96 + down) for across, down in corners])
        ridge = (left + right) / 2 + (x - (left + right) / 2) * ys / y + (grain - 0.5) * 4
        shard = blank(SIZE)
        shade(shard, mass, np.where(xs < ridge, 2.1, 0.4) + grain * 1.2 - ys / 110, ROCK)
        fill(shard, mass & ~shifted(mass, 1, 0), "dcb080")
        fill(shard, mass & ~shifted(mass, -1, 0), "d8581c")
        stamp(picture, outlined(shard))
    seams = np.any(
        [piece & ~shifted(piece, 1, 0) | piece & ~shifted(piece, 0, 1) for piece in _pieces()], axis=0
    )
    seams &= ~grown(~solid(picture)) & (noise(SIZE, (9, 12), 5) > 0.75 - heat * 0.4)
    shade(picture, seams, heat * 2.7 + ys / 50, LAVA)
    return picture


def _crumbled(time: int) -> Canvas:
    picture, rock, dice = blank(SIZE), _rock(0.8), Random(2)
    xs, ys = axes(SIZE)
    for piece in _pieces():
        mass = piece & solid(rock)
        if not mass.any():
            continue
        x, y = xs[mass].mean(), ys[mass].mean()
        lump = rock.copy()
        lump[~mass | (abs(xs - x) + abs(ys - y) * 0.8 > 15 - time * 2.1)] = 0
        drop = time * time * dice.uniform(1.3, 2.1)
        stamp(picture, outlined(lump), round((x - 36) * time * 0.24), round(min(drop, 95 - y)))
    picture[99:] = 0
    return picture


def _embers(picture: Canvas, time: float, count: int) -> None:
    dice = Random(6)
    for n in range(count):
        x, y = 36 + dice.uniform(-16, 16) * (1 + time / 10), 94 - dice.uniform(2, 8.5) * time
        side = 2 if n % 3 == 0 and time < 9 else 1
        box(picture, round(x + sin(time + n)), round(y), side, side + 1, LAVA.split()[1 + n % 3])


def pillar() -> Sheet:
    frames = []
    for step in range(5):
        frames.append(_cracks(0.45 + step * 0.14, 0.7 + step * 0.1))
        if step > 1:
            stamp(frames[-1], _flames(step * 5 - 6, step))
        _embers(frames[-1], step * 0.8, step * 3)
    for step in range(3):
        frames.append(_cracks(1.1, 1.2))
        stamp(frames[-1], _flames(150 - step * 40, step, 32 - step))
        stamp(frames[-1], _rock(1.3 - step * 0.12), 0, (1, -2, 0)[step])
        stamp(frames[-1], _flames(13 - step * 3, step + 9))
        _embers(frames[-1], 5 + step, 22)
    for step in range(6):
        frames.append(_cracks(1.1 - step * 0.1, 0.9 - step * 0.15))
        stamp(frames[-1], _crumbled(step + 1))
        _embers(frames[-1], 8 + step * 0.5, 20 - step * 3)
    boxes = {f"{n}.hit": HIT for n in (5, 6, 7)}
    return {"erupt": Clip(frames, [2] * 8 + [3] * 6, ORIGIN, loop=False, boxes=boxes)}
