"""Pictures in full colour and alpha, indexed [y, x]. A dusk sky outgrows the shared palette."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from artwork.pixels import Mask, Point, grown

Canvas = NDArray[np.uint8]
Field = NDArray[np.float64]
Spot = tuple[float, float]

INK = "1a0f24"
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32


def rgba(colour: str) -> Canvas:
    """From "rrggbb" or "rrggbbaa"."""
    return np.frombuffer(bytes.fromhex(colour.ljust(8, "f")), np.uint8)


def blank(size: Point) -> Canvas:
    return np.zeros((size[1], size[0], 4), np.uint8)


def size_of(picture: Canvas | Mask | Field) -> Point:
    return picture.shape[1], picture.shape[0]


def solid(picture: Canvas) -> Mask:
    return picture[..., 3] > 0


def axes(size: Point, origin: Spot = (0, 0)) -> tuple[Field, Field]:
    """The x and y of every pixel, measured from `origin`."""
    ys, xs = np.indices((size[1], size[0]), np.float64)
    return xs - origin[0], ys - origin[1]


def fill(canvas: Canvas, where: Mask, colour: str) -> None:
    canvas[where] = rgba(colour)


def box(canvas: Canvas, x: int, y: int, width: int, height: int, colour: str) -> None:
    canvas[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = rgba(colour)


def shade(canvas: Canvas, where: Mask, tones: Field, ramp: str, dither: float = 0) -> None:
    """Paint with a ramp's colours, which `tones` counts from 0. `dither` is how much of each band blends."""
    colours = np.array([rgba(colour) for colour in ramp.split()])
    ys, xs = np.indices(where.shape)
    steps = np.clip(np.floor(tones + dither * BAYER[ys % 4, xs % 4]), 0, len(colours) - 1).astype(int)
    canvas[where] = colours[steps[where]]


def tint(canvas: Canvas, where: Mask, colour: str, share: float) -> None:
    """Mix a colour into what is already painted."""
    where = where & solid(canvas)
    canvas[where, :3] = np.round(canvas[where, :3] * (1 - share) + rgba(colour)[:3] * share)


def stamp(canvas: Canvas, part: Canvas, x: int = 0, y: int = 0) -> None:
    image = Image.fromarray(canvas)
    layer = Image.new("RGBA", image.size)
    layer.paste(Image.fromarray(part), (x, y))
    canvas[:] = np.asarray(Image.alpha_composite(image, layer))


def outlined(picture: Canvas, colour: str = INK) -> Canvas:
    result = picture.copy()
    fill(result, grown(solid(picture)) & ~solid(picture), colour)
    return result


def polygon(size: Point, corners: Sequence[Spot]) -> Mask:
    image = Image.new("L", size)
    ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in corners], 1)
    return np.asarray(image) > 0


def line(size: Point, points: Sequence[Spot], width: int = 1) -> Mask:
    image = Image.new("L", size)
    ImageDraw.Draw(image).line([(round(x), round(y)) for x, y in points], 1, width, "curve")
    return np.asarray(image) > 0


def ellipse(size: Point, centre: Spot, across: float, down: float) -> Mask:
    xs, ys = axes(size, centre)
    return (xs / across) ** 2 + (ys / down) ** 2 <= 1


def noise(size: Point, grain: Spot, seed: int) -> Field:
    """Smooth noise from 0 to 1, with features about `grain` in size. Its left and right sides join."""
    columns = max(1, round(size[0] / grain[0]))
    knots = np.random.default_rng(seed).random((int(size[1] / grain[1]) + 2, columns))
    xs, ys = axes(size)
    (u, left), (v, top) = np.modf(xs * columns / size[0]), np.modf(ys / grain[1])
    u, v, i, j = u * u * (3 - 2 * u), v * v * (3 - 2 * v), top.astype(int), left.astype(int)
    upper, lower = (knots[row, j] * (1 - u) + knots[row, (j + 1) % columns] * u for row in (i, i + 1))
    smooth: Field = upper * (1 - v) + lower * v
    return smooth


def sketch(text: str, **colours: str) -> Canvas:
    """A picture written in letters, a word to a row. Dots are clear."""
    letters = np.array([list(row) for row in text.split()])
    picture = blank((letters.shape[1], letters.shape[0]))
    for letter, colour in colours.items():
        fill(picture, letters == letter, colour)
    return picture
