"""Shapes, shading and rotation. Parts are placed from the sprite's origin, and angles run clockwise."""

from collections.abc import Sequence
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from artwork.pixels import Mask, Part, Picture, Point, blank, compose, figure, grids, outlined, paint, shifted

Spot = tuple[float, float]
Field = NDArray[np.float64]


def named(names: str, text: str) -> dict[str, Picture]:
    return dict(zip(names.split(), grids(text), strict=True))


TWINKLES = [
    *grids("w"),
    *grids(".y.\nywy\n.y."),
    *grids("..y..\n..w..\nywwwy\n..w..\n..y.."),
    *grids("...y...\n...y...\n..ywy..\nyywwwyy\n..ywy..\n...y...\n...y..."),
]


def centred(picture: Picture, x: float, y: float) -> Part:
    height, width = picture.shape
    return picture, round(x - width / 2 + 0.01), round(y - height / 2 + 0.01)


def moved(parts: Sequence[Part], x: int, y: int) -> list[Part]:
    return [(picture, left + x, top + y) for picture, left, top in parts]


def assemble(size: Point, origin: Point, *groups: list[Part], glow: Sequence[Part] = ()) -> Picture:
    """Draw outlined groups, back to front, then the `glow`, which has no outline."""
    solid = figure(size, *(moved(group, *origin) for group in groups))
    return compose(size, (solid, 0, 0), *moved(glow, *origin))


def polar(distance: float, degrees: float, centre: Spot = (0, 0)) -> Spot:
    return centre[0] + distance * cos(radians(degrees)), centre[1] + distance * sin(radians(degrees))


def offsets(size: Point, centre: Spot) -> tuple[Field, Field]:
    """How far right of and below the centre each pixel's middle is."""
    ys, xs = np.indices(size[::-1])
    return xs + 0.5 - centre[0], ys + 0.5 - centre[1]


def disc(size: Point, centre: Spot, radius: float, height: float | None = None, power: float = 2) -> Mask:
    """A circle, or an ellipse with half this `height`. A higher `power` makes it squarer."""
    xs, ys = offsets(size, centre)
    if radius <= 0:
        return np.zeros(xs.shape, bool)
    inside: Mask = abs(xs / radius) ** power + abs(ys / (height or radius)) ** power < 1
    return inside


def polygon(size: Point, *corners: Spot) -> Mask:
    image = Image.new("1", size)
    ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in corners], fill=1)
    return np.array(image, bool)


def flat(mask: Mask, colour: str) -> Picture:
    picture = blank(*mask.shape[::-1])
    paint(picture, mask, colour)
    return picture


def shaded(mask: Mask, ramp: str, depth: int = 2) -> Picture:
    """Fill with a shadow, a body colour and a highlight, lit from the upper left."""
    shadow, body, light = list(ramp)
    picture = flat(mask, shadow)
    lit = mask & shifted(mask, -(depth + 1) // 2, -depth)
    paint(picture, lit, body)
    inner = shifted(mask, 1, 1) & shifted(mask, -1, 1) if depth > 2 else mask
    paint(picture, lit & inner & ~shifted(mask, depth // 2, depth), light)
    return picture


def _doubled(picture: Picture) -> Picture:
    """Twice the size, with stairs smoothed into slopes."""
    padded = np.pad(picture, 1)
    result = picture.repeat(2, 0).repeat(2, 1)
    rows, columns = (padded[:-2, 1:-1], padded[2:, 1:-1]), (padded[1:-1, :-2], padded[1:-1, 2:])
    edge = (rows[0] != rows[1]) & (columns[0] != columns[1])
    for y, row in enumerate(rows):
        for x, column in enumerate(columns):
            result[y::2, x::2] = np.where(edge & (row == column), row, picture)
    return result


def turned(picture: Picture, degrees: float, centre: Point) -> Picture:
    large = Image.fromarray(_doubled(_doubled(picture)))
    return np.array(large.rotate(-degrees, center=(4 * centre[0], 4 * centre[1])))[2::4, 2::4]


def tumble(picture: Picture, centre: Point) -> list[Picture]:
    """A backward somersault. The outline is drawn afresh, since turning would break it up."""
    mask = picture > 0
    inner = shifted(mask, 1, 0) & shifted(mask, -1, 0) & shifted(mask, 0, 1) & shifted(mask, 0, -1)
    bare = np.where(inner, picture, 0).astype(np.uint8)
    return [outlined(turned(bare, -45 * n, centre)) for n in range(8)]
