"""Light that surrounds a hero and shares his origin."""

import numpy as np

from artwork.pixels import Picture, compose, grid, outlined, paint, recolour
from artwork.platformer.heroes.drawing import TWINKLES, centred, disc, flat, offsets, polar, polygon
from artwork.sheets import Animation, Sprite

SIZE, ORIGIN, CENTRE = (48, 48), (24, 35), (24, 24)
SHARD = outlined(np.pad(grid(".w.\nwAa\nwAb\nAab\n.b."), 1), "B")
FLAKE = grid("A.w.A\n.www.\nww.ww\n.www.\nA.w.A")


def _frost(step: int, *, thin: bool = False) -> Picture:
    xs, ys = offsets(SIZE, CENTRE)
    angles = np.degrees(np.arctan2(ys, xs))
    ring = disc(SIZE, CENTRE, 17) & ~disc(SIZE, CENTRE, 16 if thin else 15)
    if thin:
        ring &= (angles - 15 * step) % 40 < 20
    picture = flat(ring, "A")
    paint(picture, ring & ((angles - 15 * step) % 120 < 45), "w")
    if not thin:
        paint(picture, disc(SIZE, CENTRE, 18) & ~disc(SIZE, CENTRE, 17), "B")
        paint(picture, disc(SIZE, CENTRE, 14) & ~disc(SIZE, CENTRE, 13) & (abs(angles + 135) < 22), "w")
    shards = [centred(SHARD, *polar(16.5, 15 * step + 120 * n + 50, CENTRE)) for n in range(3)]
    flakes = [centred(FLAKE, *polar(19, 15 * step + 120 * n - 10, CENTRE)) for n in range(3)]
    return compose(SIZE, (picture, 0, 0), *(flakes if thin else shards + flakes))


def shield() -> Sprite:
    hold = Animation([_frost(step) for step in range(8)], 4)
    fade = Animation([_frost(step, thin=step % 2 == 1) for step in range(8)], 4)
    return Sprite(ORIGIN, {"hold": hold, "fade": fade})


def _gathering(step: int, count: int, colour: str) -> Picture:
    """Motes that spiral in and grow."""
    motes = []
    for n in range(count):
        age = (step + 3 * n) % 8
        mote = recolour(TWINKLES[(0, 0, 1, 1, 1, 2, 1, 0)[age]], "y", colour)
        motes.append(centred(mote, *polar(21 - 1.6 * age, 360 * n / count + 5 * age, CENTRE)))
    return compose(SIZE, *motes)


def _crackling(step: int) -> Picture:
    bolts = np.zeros(SIZE, bool)
    for arc in range(3):
        start = 120 * arc + 75 * step
        path = [polar(14 + (n + step) % 2 * 3.5, start + 14 * n, CENTRE) for n in range(6)]
        bolts |= polygon(SIZE, *path, *reversed(path))
    lightning = outlined(flat(bolts, "w"), "Ob"[step % 2])
    return compose(SIZE, (_gathering(step, 5, "y"), 0, 0), (lightning, 0, 0))


def charge() -> Sprite:
    low = Animation([_gathering(step, 7, "y") for step in range(8)], 3)
    return Sprite(ORIGIN, {"low": low, "full": Animation([_crackling(step) for step in range(8)], 3)})
