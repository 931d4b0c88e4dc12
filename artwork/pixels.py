"""Pictures as arrays of palette indices, indexed [y, x], and ways to draw and combine them."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from artwork.palette import INDEX, RGB

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Point = tuple[int, int]
Part = tuple[Picture, int, int]


def blank(width: int, height: int, colour: str = ".") -> Picture:
    return np.full((height, width), INDEX[colour], np.uint8)


def grids(text: str) -> list[Picture]:
    """Read pictures written side by side in palette letters, with spaces between them."""
    rows = [line.split() for line in text.strip().splitlines()]
    for row in rows:
        if [len(word) for word in row] != [len(word) for word in rows[0]]:
            raise ValueError(f"the row {' '.join(row)!r} does not line up with the grid's first row")
    return [
        np.array([[INDEX[letter] for letter in word] for word in words], np.uint8)
        for words in zip(*rows, strict=True)
    ]


def grid(text: str) -> Picture:
    (picture,) = grids(text)
    return picture


def stamp(canvas: Picture, part: Picture, x: int, y: int, *, wrap: bool = False) -> None:
    """Draw the part's opaque pixels. `wrap` joins the sides, for pictures that repeat."""
    height, width = canvas.shape
    rows, columns = np.nonzero(part)
    ys, xs = rows + y, (columns + x) % width if wrap else columns + x
    inside = (ys >= 0) & (ys < height) & (xs >= 0) & (xs < width)
    canvas[ys[inside], xs[inside]] = part[rows[inside], columns[inside]]


def compose(size: Point, *parts: Part) -> Picture:
    """Draw parts, back to front, on a new picture."""
    canvas = blank(*size)
    for part in parts:
        stamp(canvas, *part)
    return canvas


def paint(canvas: Picture, where: Mask, colour: str) -> None:
    canvas[where] = INDEX[colour]


def coloured(picture: Picture, colours: str) -> Mask:
    return np.isin(picture, [INDEX[letter] for letter in colours])


def recolour(picture: Picture, old: str, new: str) -> Picture:
    result = picture.copy()
    for before, after in zip(old, new, strict=True):
        paint(result, coloured(picture, before), after)
    return result


def shifted(mask: Mask, x: int, y: int) -> Mask:
    height, width = mask.shape
    margin = max(abs(x), abs(y))
    return np.pad(mask, margin)[margin - y : margin - y + height, margin - x : margin - x + width]


def grown(mask: Mask) -> Mask:
    return mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)


def outlined(picture: Picture, colour: str = "k") -> Picture:
    """Add a one-pixel outline, within the picture's present size."""
    result = picture.copy()
    paint(result, grown(picture > 0) & (picture == 0), colour)
    return result


def figure(size: Point, *groups: list[Part], outline: str = "k") -> Picture:
    """Draw groups of parts, back to front, with one outline around each group."""
    return compose(size, *((outlined(compose(size, *group), outline), 0, 0) for group in groups))


def oval(width: int, height: int, colour: str) -> Picture:
    ys, xs = np.indices((height, width))
    picture = blank(width, height)
    paint(picture, ((2 * xs + 1) / width - 1) ** 2 + ((2 * ys + 1) / height - 1) ** 2 < 0.98, colour)
    return picture


def stroke(brush: Picture, start: Point, end: Point) -> list[Part]:
    """The parts that drag a brush along a straight line."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    return [(brush, int(x + 0.5), int(y + 0.5)) for x, y in np.linspace(start, end, steps)]


def rippled(picture: Picture, drops: list[int]) -> Picture:
    """Move each column down by its own amount, as cloth moves in the wind."""
    height, width = picture.shape
    columns = ((picture[:, x : x + 1], x, drop) for x, drop in enumerate(drops))
    return compose((width, height + max(drops)), *columns)


def pack(cells: list[Picture], columns: int) -> Picture:
    """Lay equal cells out left to right, then down."""
    height, width = cells[0].shape
    rows = -(-len(cells) // columns)
    parts = ((cell, n % columns * width, n // columns * height) for n, cell in enumerate(cells))
    return compose((columns * width, rows * height), *parts)


def _indexed(picture: Picture) -> Image.Image:
    image = Image.fromarray(picture)
    image.putpalette(RGB)
    image.info["transparency"] = 0
    return image


def to_image(picture: Picture) -> Image.Image:
    return _indexed(picture).convert("RGBA")


def save(picture: Picture, path: Path, *, indexed: bool = False) -> None:
    """An `indexed` file is about half the size."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (_indexed if indexed else to_image)(picture).save(path, optimize=True)
