"""What the heroes throw and fire. Each origin is the bottom centre of the collision box."""

from math import pi, sin

import numpy as np

from artwork.pixels import Picture, blank, compose, grid, outlined, paint, recolour
from artwork.platformer.heroes.drawing import TWINKLES, assemble, centred, disc, flat, offsets, polar, turned
from artwork.platformer.heroes.gear import SPARKS, STICK
from artwork.sheets import Animation, Sprite

BOMB = grid("""
    .......cc...
    ......c.....
    ....yOOo....
    ...ssssss...
    .ssSSSssssd.
    .sSwzSssssd.
    sSzzSSssssdd
    sSSSSsssssdd
    ssSSssssssdd
    sssssssssdPd
    .dssssssdpd.
    .ddddddPPdd.
    ...dddddd...
""")


def dynamite() -> Sprite:
    size = (24, 24)
    stick = compose(size, (np.insert(STICK, (3, 6), STICK[3], axis=0), 11, 6))
    frames = []
    for n in range(8):
        spark = centred(SPARKS[n % 4], *polar(7, 45 * n - 80, (12, 12)))
        ember = centred(grid("O"), *polar(9, 45 * n - 120, (12, 12)))
        frames.append(compose(size, (outlined(turned(stick, 45 * n, (12, 12))), 0, 0), spark, ember))
    return Sprite((12, 16), {"spin": Animation(frames, 3)})


def bomb() -> Sprite:
    def frame(spark: int, swollen: int, ramp: str = "dsSz") -> Picture:
        body = recolour(BOMB, "dsSz", ramp)
        if swollen:
            body = np.insert(np.insert(body, (5, 5), body[:, 5:6], axis=1), 8, 0, axis=0)
            body[8] = body[7]
        height, width = body.shape
        flame = centred(SPARKS[spark], 3.5, -1.5 - height)
        return assemble((24, 24), (12, 24), [(body, -width // 2, -1 - height)], glow=[flame])

    tick = [frame(n % 4, n > 5) for n in range(8)]
    hurry = [frame(0, 0), frame(1, 1, "Rroy"), frame(2, 1, "Oyww"), frame(3, 0, "Rroy")]
    return Sprite((12, 24), {"tick": Animation(tick, 4), "hurry": Animation(hurry, 3)})


def _comet(radius: float, length: float, phase: float, ramp: str, edge: str) -> Picture:
    """A ball at (26, 14) whose tail licks away to the left, hotter towards the middle."""
    size, centre = (40, 28), (26, 14)
    picture = blank(*size)
    for layer, colour in enumerate(ramp):
        scale = 1 - layer / (len(ramp) + 0.4)
        mask = disc(size, (centre[0] + layer * 0.4, centre[1]), radius * scale)
        for side in (-1, 0, 1):
            reach = length * scale * (1 - 0.3 * abs(side) + 0.15 * sin(2 * pi * phase + 2 * side))
            for along in np.linspace(0, 1, 16):
                wave = 1.3 * along * sin(2 * pi * (0.8 * along - phase) + side)
                place = (centre[0] - along * reach, centre[1] + side * radius * 0.5 * scale + wave)
                mask |= disc(size, place, radius * scale * (0.7 - 0.2 * abs(side)) * (1 - along) + 0.4)
        paint(picture, mask, colour)
    return outlined(picture, edge)


def fireball() -> Sprite:
    frames = []
    for n in range(6):
        embers = [(grid("yO"), 15 - 2 * n, 8 - n // 3), (grid("Oo"), 14 - 2 * ((n + 3) % 6), 19)]
        frames.append(compose((40, 28), (_comet(5.2, 16, n / 6, "royw", "R"), 0, 0), *embers))
    return Sprite((26, 19), {"fly": Animation(frames, 3)})


def shot() -> Sprite:
    size, origin = (40, 36), (26, 24)
    small = [compose(size, (_comet(2.8, 7, n / 3, "yww", "B"), 0, 7)) for n in range(3)]
    charged = []
    for n in range(6):
        sparks = [centred(TWINKLES[1 + n % 2], 24 - 4 * n, 17 + side * 9 * sin(n + 1)) for side in (-1, 1)]
        charged.append(compose(size, (_comet(7 + n % 2 * 0.6, 21, n / 6, "baww", "B"), 0, 3), *sparks))
    xs, ys = offsets(size, (26, 21))
    hit = [outlined(flat(abs(xs) ** 0.6 + abs(ys) ** 0.6 < reach, "w"), "O") for reach in (3, 4.2)]
    for radius, twinkle in ((5, 1), (7, 1), (9, 0)):
        ring = flat(disc(size, (26, 21), radius) & ~disc(size, (26, 21), radius - twinkle), "y")
        sparks = [centred(TWINKLES[twinkle], *polar(radius + 2, 45 + 90 * n, (26, 21))) for n in range(4)]
        hit.append(compose(size, (ring, 0, 0), *sparks))
    animations = {
        "small": Animation(small, 3),
        "charged": Animation(charged, 2),
        "hit": Animation(hit, 2, loop=False),
    }
    return Sprite(origin, animations)
