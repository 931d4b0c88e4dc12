"""The sky, clouds and mountains. Rows are those of the view at rest, plus `ABOVE`."""

from random import Random

import numpy as np

from artwork.fighter.canvas import Canvas, axes, blank, box, ellipse, fill, noise, polygon, shade, solid
from artwork.fighter.sheets import Clip, Sheet
from artwork.pixels import Mask, shifted

ABOVE, ROWS = 24, 216
FEET = 196  # the row of the view at rest on which the fighters stand
SKY = "221848 30205a 44286a 5e2f74 7e3878 a24478 c45472 e06c68 f28c60 fcb068 ffd080"
SUN = (-8, 76)
CLOUD_PERIOD = 512
HIGH, MIDDLE, LOW = (
    "2c1c50 50286c 94407c d86470",
    "542868 803470 d45c6c ffa870",
    "a0406c c85468 f08860 ffd890",
)
# Each bank's x, y, half width, height and colours.
BANKS = (
    (70, 8, 85, 14, HIGH),
    (340, 16, 100, 15, HIGH),
    (215, 38, 66, 12, MIDDLE),
    (470, 44, 75, 13, MIDDLE),
    (70, 52, 50, 8, MIDDLE),
    (320, 62, 52, 6, LOW),
    (160, 82, 60, 4, LOW),
    (430, 78, 46, 4, LOW),
)


def _sky() -> Canvas:
    size = (416, ROWS)
    picture, (xs, ys) = blank(size), axes(size, (208, ABOVE))
    away = np.hypot((xs - SUN[0]) * 0.55, ys - SUN[1])
    tones = np.minimum(ys + 14, 112) / 14.5 + 4.2 * np.exp(-away / 42)
    shade(picture, ys > -99, tones, SKY, 0.55)
    radius = np.hypot(xs - SUN[0], ys - SUN[1])
    fill(picture, radius < 25, "ffd080")
    shade(picture, radius < 22.5, (ys - SUN[1] + 22) / 15, "fffbe0 fff4c4 ffecac", 0.5)
    dice = Random(5)
    for _ in range(46):
        x, y = dice.randrange(416), dice.randrange(64)
        if tones[y, x] < 3.4:
            box(picture, x, y, 1, 1, dice.choice(("8870b0", "8870b0", "e0c8e8")))
    return picture


def _clouds() -> Canvas:
    """Long banks that are lit from below. The picture repeats, so that it can drift for ever."""
    size, dice = (CLOUD_PERIOD, ROWS), Random(11)
    picture, (xs, ys) = blank(size), axes(size, (0, ABOVE))
    for x, y, reach, height, ramp in BANKS:
        across = (xs - x + CLOUD_PERIOD / 2) % CLOUD_PERIOD - CLOUD_PERIOD / 2
        ragged = noise(size, (7, 3), x) * 0.5 + noise(size, (22, 1.5), y) * 0.6 - 0.55
        # Shelves, from the top down, so that each one's lit underside lies over the next one's shade.
        for level, share in ((0.3, 0.8), (0, 1), (-0.45, 0.55)):
            middle, base, wide = dice.uniform(-0.35, 0.35) * reach, y + level * height, reach * share
            mass = ((across - middle) / wide) ** 2 + ((ys - base) / (1.2 + height / 7)) ** 2 < 1 + ragged
            for _ in range(9):
                at = dice.uniform(-0.7, 0.7)
                tall = height * share * (1 - abs(at)) * dice.uniform(0.35, 0.7) + 1
                puff = np.hypot((across - middle - at * wide) / 2.4, ys - base + tall * 0.7) / tall
                mass |= puff < 1 + ragged * 0.4
            shade(picture, mass, (ys - base) / (height * 0.22 + 0.5) + 2.3 + ragged * 1.8, ramp, 0.2)
    return np.tile(picture, (1, 2, 1))[:, : CLOUD_PERIOD + 400]


def _mountains(picture: Canvas, peaks: list[tuple[int, int]], ramp: str, rim: str, mist: int) -> None:
    """The ramp runs from the shade, through the faces that catch the sun, to the mist at row `mist`."""
    size = (picture.shape[1], ROWS)
    xs, ys = axes(size, (size[0] / 2, ABOVE))
    for x, top in peaks:
        seed = abs(x) + top
        jagged = (noise(size, (17, 999), seed) - 0.5) * 11 + (noise(size, (5, 999), seed + 1) - 0.5) * 4
        fall = abs(xs - x)
        mass = ys > top + fall**0.88 * 1.3 + jagged * np.minimum(1, fall / 12)
        spine = (xs - x) * (1 if x < 0 else -1) + (noise(size, (999, 6), seed) - 0.5) * np.minimum(
            ys - top, 16
        )
        fan = np.arctan2(xs - x, ys - top + 8) * 9 + noise(size, (7, 6), seed) * 3.5
        lit = (spine > 0) ^ ((np.sin(fan) > 0.62) & (ys > top + 7))
        haze = np.clip((ys - mist + 30) / 10, 0, 9)
        shade(picture, mass, np.maximum(lit * 1.5 + 0.2, haze), ramp, 0.4)
        fill(picture, mass & ~shifted(mass, 0, 1) & (spine > -2) & (haze < 2), rim)


def _peaks() -> Canvas:
    picture = blank((456, ROWS))
    far = [(-175, 66), (-62, 78), (40, 84), (125, 62), (205, 72), (-15, 95)]
    _mountains(picture, far, "96487c b05878 b8607c c46c7c", "f8a878", 118)
    near = [(-112, 60), (-215, 76), (168, 74), (78, 90), (-48, 102), (15, 110)]
    _mountains(picture, near, "5e3670 7c4276 82487a 925480", "e88870", 132)
    return picture


def _pine(size: tuple[int, int], x: float, y: float, height: float) -> Mask:
    xs, ys = axes(size, (round(x), round(y - height)))
    tiers: Mask = abs(xs) <= 0.4 + ys * (0.42 - (ys % 3 == 0) * 0.14)
    return tiers & (ys >= 0) & (ys < height + 4)


def _pagoda(picture: Canvas, x: int, y: int) -> None:
    size = (picture.shape[1], ROWS)
    for storey in range(5):
        half, top = 9 - storey, y - storey * 9 - 7
        box(picture, x - half, top, 2 * half + 1, 9, "3c2858")
        box(picture, x - half, top, 1, 9, "8c4868")
        for window in (-3, 2) if storey < 3 else (0,):
            box(picture, x + window, top + 3, 2 if storey < 3 else 1, 2, "ffb060")
        half += 7
        side = [(half, -3), (half - 2, 0)]
        corners = [(0, -6), (half - 6, -2), *side, *((-a, b) for a, b in side[::-1]), (6 - half, -2)]
        roof = polygon(size, [(x + a, top + b) for a, b in corners])
        fill(picture, roof, "2e2050")
        fill(picture, roof & ~shifted(roof, 0, 1) & (axes(size)[0] < x - half + 7), "c86868")
    box(picture, x, y - 60, 1, 13, "2e2050")
    for ring in range(3):
        box(picture, x - 1, y - 56 + ring * 2, 3, 1, "2e2050")


def _ridges() -> Canvas:
    size, dice = (544, ROWS), Random(2)
    picture, (xs, ys) = blank(size), axes(size, (272, ABOVE))
    _pagoda(picture, 272 + 62, ABOVE + 108)
    ridges = (
        (((62, 108, 44), (-140, 106, 60), (220, 100, 60)), 142, "402a5e 4c3066 5c3a70 6e4478", 8),
        (((-75, 132, 50), (150, 126, 60), (-240, 118, 60)), 158, "30224c 382854 44305e 523868", 11),
    )
    for hills, valley, ramp, tall in ridges:
        crest = valley - np.max(
            [(valley - top) * np.exp(-(((xs - x) / wide) ** 2)) for x, top, wide in hills], axis=0
        )
        mass = ys >= crest
        for x in range(0, 544, 4):
            if abs(x - 334) > 12 and dice.random() < 0.8:
                mass |= _pine(
                    size, x + dice.random() * 3, crest[0, x] + ABOVE + 1, dice.uniform(0.5, 1.1) * tall
                )
        woods = noise(size, (4, 5), tall) * 0.7 + noise(size, (50, 3), tall) * 0.8
        shade(picture, mass, (ys - valley + 28) / 10 + woods - 0.7, ramp, 0.4)
    for x, y in ((-58, 48), (-47, 53), (-68, 56)):
        wings = ellipse(size, (272 + x, ABOVE + y), 3, 2) & (abs(xs - x) // 1.5 == y - ys)
        fill(picture, wings & ~solid(picture), "44286a")
    return picture


def layers() -> Sheet:
    pictures = {"sky": _sky(), "clouds": _clouds(), "peaks": _peaks(), "ridges": _ridges()}
    return {name: Clip([each], origin=(each.shape[1] // 2, ABOVE + FEET)) for name, each in pictures.items()}
