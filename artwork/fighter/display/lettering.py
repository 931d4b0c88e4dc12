"""Bold, slanted capitals of any size, drawn with a broad square pen."""

from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from artwork.fighter.canvas import INK, Canvas, axes, blank, fill, outlined, shade, size_of, solid
from artwork.pixels import Mask, grown, shifted

# The pen's strokes. Each point is two digits: x, from 0 to 6 in most letters, and y from 0 to 8.
STROKES = {
    "A": "08 02 20 40 62 68, 05 65",
    "B": "08 00 50 61 63 54 65 67 58 08, 04 54",
    "C": "61 50 10 01 07 18 58 67",
    "D": "00 40 62 66 48 08 00",
    "E": "60 00 08 68, 04 44",
    "F": "60 00 08, 04 44",
    "G": "60 10 01 07 18 68 64 44",
    "H": "00 08, 60 68, 04 64",
    "I": "00 08",
    "K": "00 08, 60 24 04, 24 68",
    "L": "00 08 58",
    "M": "08 00 10 44 54 80 90 98",
    "N": "08 00 01 67, 60 68",
    "O": "10 50 61 67 58 18 07 01 10",
    "P": "08 00 50 61 64 55 05",
    "R": "08 00 50 61 63 54 04, 34 67 68",
    "S": "60 10 01 03 14 54 65 67 58 08",
    "T": "00 60, 30 38",
    "U": "00 07 18 58 67 60",
    "V": "00 02 38 62 60",
    "W": "00 08 18 44 54 88 98 90",
    "0": "10 50 61 67 58 18 07 01 10",
    "1": "11 20 30 38, 08 68",
    "2": "01 10 50 61 63 06 08 68",
    "3": "00 50 61 63 54 65 67 58 08, 24 54",
    "4": "00 05 65, 60 68",
    "5": "60 00 04 54 65 67 58 08",
    "6": "50 10 01 07 18 58 67 65 54 04",
    "7": "00 60 62 26 28",
    "8": "10 50 61 63 54 14 05 07 18 58 67 65 54, 14 03 01 10",
    "9": "18 58 67 61 50 10 01 03 14 64",
    "!": "00 04, 08 08",
    ".": "08 08",
}
FINE = 4  # letters are drawn this many times larger, then reduced

# The side, then the face from top to bottom. The sudden dark band reads as polished metal.
GOLD = "7a1428 fffbd8 ffee80 ffd040 ffb028 e8601c f88420 ffb028"
RED = "4c0c2c fff0b0 ffc048 ff8428 f8501c b81428 dc2828 f8501c"
STEEL = "28286c ffffff e0f4ff b0dcff 80b4f8 4864d0 6890f0 a0d0ff"
JADE = "0c4458 ffffff d8fff0 98f4d8 50dcc0 14909c 24b8b0 68e8c8"


def word(text: str, height: int, *, width: float = 0.8, slant: float = 0.22, weight: float = 0.26) -> Mask:
    """`width`, of a usual letter, and `weight`, of an upright stroke, are shares of the height."""
    across, down = round(height * weight) * FINE, round(height * weight * 0.72) * FINE
    step_x, step_y = (round(height * width) * FINE - across) / 6, (height * FINE - down) / 8
    image = Image.new("L", (FINE * height * 2 * len(text), FINE * height))
    pen, left = ImageDraw.Draw(image), 0
    for letter in text:
        if letter == " ":
            left += height // 3 * FINE
            continue
        strokes = [
            [(int(x), int(y)) for x, y in map(tuple, each.split())] for each in STROKES[letter].split(",")
        ]
        for stroke in strokes:
            for start, end in pairwise(stroke):
                for x, y in np.linspace(start, end, height * FINE) * (step_x, step_y):
                    x, y = round(x + left), round(y)
                    pen.rectangle((x, y, x + across - 1, y + down - 1), 255)
        widest = max(x for stroke in strokes for x, _ in stroke)
        left += round((widest * step_x + across) / FINE + max(2, height / 12)) * FINE
    image = image.transform(image.size, Image.Transform.AFFINE, (1, slant, -slant * image.height, 0, 1, 0))
    mask = np.asarray(image.reduce(FINE)) > 127
    return mask[:, : np.flatnonzero(mask.any(axis=0))[-1] + 1]


def cast_in(face: Mask, ramp: str, depth: int) -> Canvas:
    """Metal letters with a lit edge, sides `depth` pixels deep, and an outline."""
    height, margin = face.shape[0], depth + 2
    face = np.pad(face, margin)
    picture, (side, *colours) = blank(size_of(face)), ramp.split()
    for step in range(1, depth + 1):
        fill(picture, shifted(face, (step + 1) // 2, step), side)
    fill(picture, grown(face) & solid(picture), INK)
    _, ys = axes(size_of(face), (0, margin))
    shade(picture, face, ys / height * len(colours), " ".join(colours), 0.5 if height > 20 else 0)
    fill(picture, face & ~shifted(face, 0, -1), colours[4])
    fill(picture, face & ~shifted(face, 1, 0), colours[1])
    fill(picture, face & ~shifted(face, 0, 1), "ffffff")
    return outlined(outlined(picture))
