"""Shaded solids and other shapes that the cast is built from. Light comes from the upper left."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from artwork.palette import INDEX
from artwork.pixels import Picture, Point, blank, compose, grid, outlined, oval, paint, shifted

Spot = tuple[float, float]

BRASS = "eEtOy"


def sketch(text: str) -> Picture:
    """A grid whose rows are separated by any space, and may leave out their trailing dots."""
    rows = text.split()
    return grid("\n".join(row.ljust(max(map(len, rows)), ".") for row in rows))


def mirrored(half: Picture) -> Picture:
    return np.hstack([half, half[:, ::-1]])


def edged(picture: Picture, colour: str = "k") -> Picture:
    """Outline a picture, making it a pixel larger on every side."""
    return outlined(np.pad(picture, 1), colour)


def centred(part: Picture, x: float, y: float) -> tuple[Picture, int, int]:
    return part, round(x) - part.shape[1] // 2, round(y) - part.shape[0] // 2


def standing(size: Point, part: Picture, lift: int = 0) -> Picture:
    return compose(size, (part, (size[0] - part.shape[1]) // 2, size[1] - part.shape[0] - lift))


def resized(picture: Picture, width: int, height: int) -> Picture:
    return np.array(Image.fromarray(picture).resize((width, height), Image.Resampling.NEAREST))


def polygon(size: Point, corners: Sequence[Spot], colour: str) -> Picture:
    image = Image.new("L", size)
    ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in corners], INDEX[colour])
    return np.array(image)


def path(size: Point, points: Sequence[Spot], colour: str, width: int = 1) -> Picture:
    """A line through the points, drawn with a round brush."""
    image = Image.new("L", size)
    ImageDraw.Draw(image).line([(round(x), round(y)) for x, y in points], INDEX[colour])
    brush = oval(width, width, colour)
    return compose(size, *(centred(brush, int(x), int(y)) for y, x in np.argwhere(np.array(image))))


def ball(width: int, height: int, ramp: str) -> Picture:
    """The ramp runs from shadow to light."""
    picture = oval(width, height, ramp[0])
    ys, xs = np.indices(picture.shape)
    distance = np.hypot((2 * xs + 1) / width - 0.72, (2 * ys + 1) / height - 0.55)
    for tone, colour in enumerate(ramp[1:], 1):
        paint(picture, (picture > 0) & (distance < 1.5 * (1 - tone / len(ramp)) ** 1.05 + 0.05), colour)
    return picture


def rod(length: int, bands: str) -> Picture:
    """A lying cylinder, with a colour for each row."""
    return np.vstack([blank(length, 1, colour) for colour in bands])


def bevelled(picture: Picture, light: str, shade: str) -> Picture:
    result, mass = picture.copy(), picture > 0
    paint(result, mass & ~(shifted(mass, -1, 0) & shifted(mass, 0, -1)), shade)
    paint(result, mass & ~(shifted(mass, 1, 0) & shifted(mass, 0, 1)), light)
    return result


def cog(size: int, teeth: int, turn: float, colour: str, depth: float = 2) -> Picture:
    """`turn` counts teeth, clockwise."""
    picture = blank(size, size)
    ys, xs = np.indices(picture.shape) - (size - 1) / 2
    radius = np.hypot(xs, ys)
    # Measured along the rim, so that teeth have parallel sides however far they have turned.
    aside = np.abs((np.arctan2(ys, xs) * teeth / (2 * np.pi) - turn + 0.5) % 1 - 0.5) * radius
    tooth = aside < (size / 2 - depth) * 0.29
    paint(picture, radius < size / 2 - depth * ~tooth, colour)
    return picture


def glinting(picture: Picture, place: int, width: int = 2, spare: str = "k") -> Picture:
    """Lay a slanting white band across everything but the spared colours."""
    result = picture.copy()
    ys, xs = np.indices(picture.shape)
    along = xs + ys - place
    lit = ~np.isin(picture, [0, *(INDEX[letter] for letter in spare)])
    paint(result, lit & (((along >= 0) & (along < width)) | (along == -width)), "w")
    return result


def puff(size: int, ramp: str = "Szw") -> Picture:
    return ball(size, size, ramp)


STAR = sketch("..y .yyy yywyO .yyO .O.O")
TWINKLES = [
    sketch("w"),
    sketch(".y ywy .y"),
    sketch("...y ...w ..www ywwwwwy ..www ...w ...y"),
    sketch(".w w.w .w"),
]
