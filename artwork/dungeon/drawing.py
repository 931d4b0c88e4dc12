"""The dungeon's colours, a letter each. It needs full colour, for translucent shadows and firelight."""

from collections.abc import Callable

import numpy as np

from artwork.fighter import canvas
from artwork.fighter.canvas import Canvas, blank, rgba, size_of, sketch, stamp

COLOURS = {
    ".": "00000000", "_": "0c081860", "k": "181425",
    "1": "262b44", "2": "3a4466", "3": "5a6988", "4": "8b9bb4", "5": "c0cbdc", "w": "ffffff",
    "m": "3e2731", "n": "733e39", "N": "b86f50", "s": "e8b796", "S": "ead4aa",
    "r": "a22633", "R": "e43b44", "p": "f6757a", "o": "f77622", "y": "feae34", "Y": "fee761",
    "f": "265c42", "g": "3e8948", "G": "63c74d", "L": "b4f080", "b": "124e89", "B": "0099db",
}  # fmt: skip


def paint(width: int, height: int, shade: Callable[[int, int], str]) -> Canvas:
    """A picture whose every pixel is `shade(x, y)`: a letter, or a colour."""
    rows = ([shade(x, y) for x in range(width)] for y in range(height))
    return np.array([[rgba(COLOURS.get(colour, colour)) for colour in row] for row in rows])


def grid(text: str) -> Canvas:
    return sketch(text, **COLOURS)


def grids(text: str) -> list[Canvas]:
    """Several grids, written side by side."""
    rows = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(column)) for column in zip(*rows, strict=True)]


def stack(width: int, height: int, *parts: tuple[Canvas, int, int]) -> Canvas:
    """Parts laid over each other, each with the place of its top left corner."""
    picture = blank((width, height))
    for part in parts:
        stamp(picture, *part)
    return picture


def outlined(picture: Canvas) -> Canvas:
    return canvas.outlined(picture, COLOURS["k"])


def padded(picture: Canvas) -> Canvas:
    """With an outline, and so a pixel larger on each side."""
    width, height = size_of(picture)
    return outlined(stack(width + 2, height + 2, (picture, 1, 1)))


def shadow(width: int, height: int = 5) -> Canvas:
    size = width, height
    picture = blank(size)
    oval = canvas.ellipse(size, ((width - 1) / 2, (height - 1) / 2), width / 2, height / 2)
    canvas.fill(picture, oval, COLOURS["_"])
    return picture
