"""Explosions, smoke and dust, built from puffs that swell, cool and are eaten away."""

from collections.abc import Sequence
from random import Random

from artwork.pixels import Picture, Point, blank, compose, outlined, paint, stamp
from artwork.platformer.heroes.drawing import TWINKLES, Spot, centred, disc, polar, polygon
from artwork.sheets import Animation, Sprite

BLAST, HEART = (80, 80), (40, 42)


def _cloud(size: Point, puffs: Sequence[tuple[Spot, float, str]], eaten: float = 0) -> Picture:
    """Each puff is a centre, a radius and a ramp from dark to light. `eaten` hollows them from below."""
    picture = blank(*size)
    for (x, y), radius, ramp in puffs:
        mask = disc(size, (x, y), radius) & ~disc(size, (x + radius * 0.2, y + radius * 0.6), radius * eaten)
        for n, colour in enumerate(ramp):
            lit = disc(size, (x - n * radius * 0.12, y - n * radius * 0.2), radius * (1 - 0.21 * n))
            paint(picture, mask & lit, colour)
    return picture


def _flash(radius: float, ramp: str) -> Picture:
    picture = blank(*BLAST)
    spikes = (1, 0.5, 0.8, 0.45, 0.95, 0.5, 0.7, 0.45) * 3
    for layer, colour in enumerate(ramp):
        corners = [polar(radius * s * (1 - 0.17 * layer), 15 * n + 8, HEART) for n, s in enumerate(spikes)]
        paint(picture, polygon(BLAST, *corners), colour)
    return picture


def _billow(step: int) -> Picture:
    spread, radius, outer, inner, eaten = (
        (13, 9, "oOyw", "ywww", 0),
        (16, 10, "roOy", "Oyww", 0),
        (18, 10, "RroO", "oOyw", 0),
        (19, 9.5, "dRro", "roOy", 0),
        (20, 9, "dsSS", "RroO", 0.3),
        (21, 8, "sSzz", "dsRr", 0.6),
        (22, 6.5, "sSzz", "sSSz", 0.9),
        (23, 4.2, "Szz", "Szz", 1.05),
    )[step]
    dice = Random(5)
    centre = (HEART[0], HEART[1] - step * step / 7)
    puffs = []
    for count, distance, ramp in ((10, spread, outer), (5, spread * 0.5, inner)):
        for n in range(count):
            angle = 360 * n / count + dice.uniform(-10, 10)
            place = polar(distance * dice.uniform(0.88, 1.05), angle, centre)
            puffs.append((place, radius * dice.uniform(0.75, 1.12), ramp))
    if step < 4:
        puffs.append((centre, radius - step, inner))
    picture = _cloud(BLAST, puffs, eaten)
    if step < 6:
        picture = outlined(picture, "rRRddd"[step])
    if step < 3:
        paint(picture, disc(BLAST, HEART, 27 + 2 * step) & ~disc(BLAST, HEART, 25 + 2.5 * step), "w")
    for n in range(9):
        x, y = polar((23 + 4.5 * step**0.6) * dice.uniform(0.85, 1.05), 40 * n + 12, HEART)
        stamp(picture, *centred(TWINKLES[max(0, 2 - (step + n % 2) // 3)], x, min(y + step**2 / 8, 69)))
    return picture


def explosion() -> Sprite:
    frames = [_flash(18, "yww"), _flash(31, "royww"), *(_billow(step) for step in range(8))]
    return Sprite((40, 70), {"blast": Animation(frames, [1, 2, 2, 2, 3, 3, 3, 3, 3, 2], loop=False)})


def poof() -> Sprite:
    size = (32, 32)
    frames = []
    steps = ((2, 3.5, 0), (5, 5, 0), (7, 4.8, 0), (9, 4, 0.4), (10, 3, 0.7), (11, 1.6, 0))
    for step, (spread, radius, eaten) in enumerate(steps):
        centre = (16, 18 - step / 2)
        puffs = [(polar(spread, 60 * n + 15, centre), radius * (1 - n % 2 / 5), "zww") for n in range(6)]
        cloud = _cloud(size, puffs, eaten)
        star = [centred(TWINKLES[(2, 3, 3, 2, 1, 0)[step]], *centre)]
        frames.append(compose(size, (outlined(cloud, "S") if step < 5 else cloud, 0, 0), *star))
    return Sprite((16, 26), {"puff": Animation(frames, 3, loop=False)})


def dust() -> Sprite:
    frames = []
    steps = ((5, 2.4, 0), (8, 3.4, 0), (10, 3.4, 0.3), (12, 2.8, 0.7), (13, 1.5, 0))
    for step, (spread, radius, eaten) in enumerate(steps):
        puffs = [
            ((18 + side * (spread - back), 12 - (radius + step / 2) * scale), radius * scale, "cww")
            for side in (-1, 1)
            for back, scale in ((4, 0.6), (0, 1))
        ]
        frames.append(_cloud((36, 12), puffs, eaten))
    return Sprite((18, 12), {"land": Animation(frames, [2, 3, 3, 3, 3], loop=False)})
