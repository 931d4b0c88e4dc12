"""The flashes of blows, blocks and super moves, and the dust of landings."""

from math import cos, pi, sin, tau
from random import Random

import numpy as np

from artwork.fighter.canvas import Canvas, Field, axes, blank, ellipse, fill, shade, solid
from artwork.fighter.sheets import Clip, Sheet, centred

# From the rim to the core.
GOLD = "f0641e ffb02e ffee7a ffffff"
FIRE = "c8281e ff7a1e ffd84a ffffff"
BLOOD = "8c0c34 f01e3c ff8c8c ffffff"
ICE = "2250d8 38a8ff a8ecff ffffff"
AURA = "6a3cf0 48b4ff c0f6ff ffffff"


class Glow:
    """A square of heat, which is 1 in a shape's core and 0 at its rim."""

    def __init__(self, reach: int) -> None:
        self.size = (2 * reach, 2 * reach)
        self.xs, self.ys = axes(self.size, (reach, reach))
        self.heat: Field = np.full(self.xs.shape, -1.0)

    def add(self, heat: Field) -> None:
        self.heat = np.maximum(self.heat, heat)

    def ball(self, radius: float) -> None:
        self.add((1 - np.hypot(self.xs, self.ys) / radius) * 2)

    def ring(self, radius: float, thickness: float, strength: float = 1) -> None:
        self.add((1 - abs(np.hypot(self.xs, self.ys) - radius) / thickness) * strength)

    def ray(self, angle: float, start: float, end: float, width: float, strength: float = 1.3) -> None:
        """A needle that is widest a quarter of the way from `start`."""
        along = (self.xs * cos(angle) + self.ys * sin(angle) - start) / (end - start)
        aside = abs(self.ys * cos(angle) - self.xs * sin(angle))
        self.add((np.minimum(along * 4, (1 - along) * 4 / 3) - aside / width) * strength)

    def picture(self, ramp: str) -> Canvas:
        picture = blank(self.size)
        shade(picture, self.heat > 0.02, self.heat * 4.4, ramp)
        return picture


def _hit(reach: int, rays: int, count: int, ramp: str, seed: int) -> Clip:
    """A star at full size at once, which is eaten away from the middle as its points fly off."""
    dice = Random(seed)
    angles = [tau * (n + dice.uniform(-0.3, 0.3)) / rays + 0.5 for n in range(rays)]
    lengths = [dice.uniform(0.5, 0.7) if n % 2 else dice.uniform(0.85, 1) for n in range(rays)]
    frames = []
    for step in range(count):
        glow, late = Glow(reach + 2), max(0, step - 1) / (count - 1)
        if step < 2:
            glow.ball(reach * (0.44, 0.34)[step])
        elif late < 0.55:
            # A crescent of shock, thick on the side to which the blow drives.
            rim = reach * (0.36 + 0.6 * late) - np.hypot(glow.xs * 1.25, glow.ys)
            hollow = np.hypot(glow.xs * 1.25 + 3, glow.ys) - reach * (0.2 + 0.85 * late)
            glow.add(np.minimum(rim, hollow) / 2.6)
        for angle, length in zip(angles, lengths, strict=True):
            far = reach * min(1, length + 0.3 * late)
            if step == 0:
                glow.ray(angle - 0.3, -far * 0.1, far * 0.88, reach * 0.17, 1.6)
            elif step == 1:
                glow.ray(angle, -far * 0.1, far, reach * 0.13)
            elif length > 0.8 or late < 0.7:
                glow.ray(
                    angle, far, far * (0.1 + 0.75 * late**0.7), 1.2 + reach * 0.05 * (1 - late), 1.4 - late
                )
        frames.append(glow.picture(ramp))
    return centred(frames, 2)


def _block() -> Clip:
    frames = []
    for step in range(6):
        glow = Glow(26)
        for radius, thickness in ((20 + step * 1.3, 5 - step * 0.75), (12 + step * 2, 2.2 - step * 0.5)):
            xs, ys = glow.xs + 17, glow.ys * 0.85
            taper = np.cos(np.minimum(abs(np.arctan2(ys, xs)) * 1.55, pi))
            if thickness > 0:
                glow.add((taper - abs(np.hypot(xs, ys) - radius) / thickness) * (1.6 - step * 0.2))
        for angle in (-1.15, -0.55, 0.1, 0.6, 1.2):
            glow.ray(angle, 3 + step * 4, 17 + step * 1.7, 1.9 - step * 0.15, 1.2 - step * 0.14)
        if step < 2:
            glow.ball(8 - 3 * step)
        frames.append(glow.picture(ICE))
    return centred(frames, 2)


def _dust() -> Clip:
    size, frames = (64, 24), []
    for step in range(6):
        picture, spread = blank(size), 1 - 0.62 ** (step + 1)
        for side in (-1, 1):
            for far, rise, radius in ((24, 8, 5.5), (17, 4, 4.4), (10, 2, 3.2)):
                radius *= (0.7, 1, 1, 0.85, 0.6, 0.35)[step]
                x, y = 32 + side * far * spread, 20 - rise * spread - step * 0.6
                fill(picture, ellipse(size, (x, y), radius * 1.2, radius), "a88c98")
                fill(picture, ellipse(size, (x - 0.6, y - 1.2), radius, radius * 0.75), "e4ccbc")
        picture[solid(picture), 3] = 235 - step * 24
        frames.append(picture[:23])
    return Clip(frames, 3, (32, 22), loop=False)


def _super() -> Clip:
    """Light is drawn in for ten frames, and let go in five."""
    frames, dice = [], Random(4)
    streaks = [(tau * (n + dice.random() * 0.7) / 20, dice.random()) for n in range(20)]
    for step in range(15):
        glow = Glow(76)
        if step < 10:
            for angle, phase in streaks:
                near = 8 + 40 * ((phase - step * 0.17) % 1) * (1 - step / 16)
                glow.ray(angle, near + 14 + near * 0.3, near - 6, 2.4)
            glow.ring(68 - step * 6.6, 1.2 + step * 0.25)
            glow.ball((17 if step == 0 else 7 + step) + step % 2 * 2)
            for n in range(4):
                glow.ray(n * pi / 2 + step * pi / 18, -6, 60 if step == 0 else 22 + step * 3, 3.5, 1.6)
        else:
            late = step - 10
            glow.ring(26 + late * 11, 6 - late * 1.25, 1.3 - late * 0.2)
            for n in range(8):
                far = 52 + late * 4 if n % 2 else 75
                glow.ray(n * pi / 4, late * 13 - 8, far, 7.5 - late * 1.5, 1.7 - late * 0.25)
            if late < 2:
                glow.ball(26 - late * 12)
        frames.append(glow.picture(AURA))
    return centred(frames, 2)


def sparks() -> Sheet:
    return {
        "light": _hit(16, 8, 4, GOLD, 1),
        "medium": _hit(23, 10, 6, GOLD, 2),
        "heavy": _hit(33, 12, 7, FIRE, 3),
        "counter": _hit(35, 14, 7, BLOOD, 5),
        "block": _block(),
        "dust": _dust(),
        "super": _super(),
    }
