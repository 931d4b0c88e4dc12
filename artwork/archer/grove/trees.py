"""Birches, maples, ivy and the leaves that they drop."""

from math import atan2, hypot, sin, tau
from random import Random

import numpy as np

from artwork.foliage import Bough
from artwork.pixels import Picture, Point, blank, compose, grid, grids, oval, paint, recolour, stamp, stroke
from artwork.worlds.haze import hazed

SPRIG = grid("..l..\nlllll\n.lll.\nll.l.")
STRAY = grid("ll\nl.")
TUMBLE = grids("""
    .yO. ..O. .... .O..
    yOOo .Oo. oOOy .oO.
    .or. .r.. .rr. ..r.
""")
LITTER = [
    compose((16, 16), (grid(text), x, 14))
    for text, x in (("....\n.yO.", 2), (".O...\nOor.y", 8), ("l..l\ng.lg", 5), ("..\nOo", 11))
]
FERN = hazed(
    grid("""
        .......oO.......
        ..Oo..or...oOo..
        .o.ro.r..or.r.o.
        ...R.rR.rR.R....
        .oOo.Rr.R..oOo..
        o.r.rrRRrrr.r.o.
        ...R..RRR..R....
    """),
    1,
)


def crown(size: Point, boughs: list[Bough], ramp: str, seed: int) -> Picture:
    """Flat, ragged tiers of small leaves. The ramp runs from shadow to light."""
    canvas, dice = blank(*size), Random(seed)
    sprigs = [recolour(SPRIG, "l", colour) for colour in ramp]
    for x, y, radius in boughs:
        spots = []
        lobes = dice.uniform(0, tau)
        for _ in range(radius * radius):
            across, down = dice.uniform(-1, 1), dice.uniform(-1, 0.9)
            if hypot(across, down) < 0.86 + 0.22 * sin(5 * atan2(down, across) + lobes):
                light = 0.42 - down * 0.55 - across * 0.18 + dice.uniform(-0.16, 0.16)
                tone = min(max(int(light * len(ramp)), 0), len(ramp) - 1)
                spots.append((tone, round(across * radius), round(down * radius * 0.62)))
        for tone, dx, dy in sorted(spots):
            stamp(canvas, sprigs[tone], x + dx - 2, y + dy - 2)
        for _ in range(radius // 2):
            dx, dy = dice.randint(-radius + 1, radius - 2), dice.randint(radius // 4, radius * 2 // 3 + 1)
            stamp(canvas, recolour(STRAY, "l", ramp[1]), x + dx, y + dy)
    return canvas


def birch_trunk(size: Point, width: int, ramp: str, seed: int) -> Picture:
    """The ramp is scar, shade and bark."""
    canvas, dice = blank(*size), Random(seed)
    ys, xs = np.indices(canvas.shape)
    rise = size[1] - ys
    across = xs - size[0] // 2 - np.rint(2 * np.sin(rise / (6 * width) + seed) - 2 * sin(seed))
    half = width / 2 * (1 - 0.45 * rise / size[1]) + np.maximum(5 - rise, 0) / 3
    trunk = np.abs(across + 0.25) < half
    paint(canvas, trunk, ramp[2])
    paint(canvas, trunk & (across + 1.25 >= half * 0.7), ramp[1])
    for y in range(4, size[1], width + 2):
        scar = (ys == y + dice.randrange(4)) & (across * dice.choice((-1, 1)) > -dice.randrange(2))
        paint(canvas, trunk & scar, ramp[0])
    return canvas


def birch(height: int, seed: int) -> Picture:
    size, dice = (48, height), Random(seed)
    canvas = compose(size, (birch_trunk((48, height - 12), 6, "etw", seed), 0, 12))
    boughs = []
    for tier, y in enumerate(range(height * 9 // 16, 14, -8)):
        x = 24 + (-1) ** tier * (dice.randint(9, 11) if y > 24 else 6)
        for part in stroke(grid("e"), (24, y + 11), (x, y)):
            stamp(canvas, *part)
        boughs.append((x, y, dice.randint(8, 10)))
    stamp(canvas, crown(size, [*boughs, (24, 10, 8)], "roOy", seed), 0, 0)
    return hazed(canvas, 1)


def maple() -> Picture:
    size = (80, 96)
    limbs = [
        (7, (37, 92), (38, 66)),
        (5, (38, 68), (29, 48)),
        (5, (40, 68), (46, 34)),
        (3, (43, 64), (63, 50)),
        (3, (32, 56), (14, 48)),
        (4, (38, 88), (33, 94)),
        (4, (40, 88), (45, 94)),
    ]
    wood = compose(
        size,
        *(part for width, start, end in limbs for part in stroke(oval(width, width, "d"), start, end)),
        *(part for width, start, end in limbs for part in stroke(blank(width // 3, 1, "E"), start, end)),
    )
    behind = crown(size, [(28, 40, 16), (54, 38, 16), (40, 26, 18)], "eRR", 2)
    tiers = [(15, 48, 12), (64, 49, 12), (22, 32, 15), (58, 31, 15), (42, 38, 10), (39, 16, 17)]
    return hazed(compose(size, (behind, 0, 0), (wood, 0, 0), (crown(size, tiers, "RroO", 5), 0, 0)), 1)


def ivy(height: int, seed: int) -> Picture:
    canvas, dice = blank(16, height), Random(seed)
    for x, length in ((3, height * 2 // 3), (8, height - 3), (12, height // 3)):
        stamp(canvas, blank(1, length, "G"), x, 0)
        for n, y in enumerate(range(0, length, 3)):
            stamp(canvas, grid(dice.choice(("lg\ngG", "lg\ngG", "Oo\nor"))), x - 2 + n % 2 * 3, y)
    return canvas


def drifting_leaves(phase: int) -> list[Picture]:
    """A leaf that tumbles down the wind. It starts and ends edge-on, so that the loop does not show."""
    steps, frames = 24, []
    for frame in range(steps):
        step = (frame + 5 * phase) % steps
        leaf = TUMBLE[step // 2 % 4] if 1 < step < steps - 2 else grid("..\nOo" if step % 23 else ".\nO")
        frames.append(compose((32, 32), (leaf, round(25 - step + 3 * sin(step / 2 + phase)), step * 5 // 4)))
    return frames
