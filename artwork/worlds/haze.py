"""Distance and light, as further bands of the palette: colours sunk into a world's haze, or see-through."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image

from artwork.palette import INDEX, RGB
from artwork.pixels import Picture, Point, blank, oval, stamp
from artwork.worlds.world import World

# How much haze lies over each band, from the foreground back.
HAZES = (0, 0.28, 0.5, 0.68, 0.83)
# The opacity of a glow's outer and inner ring.
GLOWS = (16, 36)


def _banded(picture: Picture, band: int) -> Picture:
    return np.where(picture > 0, picture % len(INDEX) + band * len(INDEX), 0).astype(np.uint8)


def hazed(picture: Picture, depth: int) -> Picture:
    """Sink a picture into the haze, by 0 to 4 steps. Do this last: it can no longer be recoloured."""
    return _banded(picture, depth)


def glow(size: int, colour: str, shrink: int = 0) -> Picture:
    canvas = blank(size, size)
    for ring, width in enumerate((size - shrink, size * 5 // 16 * 2 - shrink)):
        corner = (size - width) // 2
        stamp(canvas, _banded(oval(width, width, colour), len(HAZES) + ring), corner, corner)
    return canvas


def sheen(size: Point, colour: str) -> Picture:
    """Light that rises from a pool."""
    canvas = blank(*size)
    for ring, top in enumerate((size[1] // 4, size[1] * 7 // 16)):
        canvas[top:] = _banded(blank(1, 1, colour), len(HAZES) + ring)
    return canvas


def rendered(picture: Picture, own_colours: Mapping[str, str], haze: str) -> Image.Image:
    """The picture in a world's colours, where those differ from the palette's."""
    colours = np.frombuffer(RGB, np.uint8).reshape(-1, 3).copy()
    for letter, rgb in own_colours.items():
        colours[INDEX[letter]] = list(bytes.fromhex(rgb))
    mist = np.frombuffer(bytes.fromhex(haze), np.uint8)
    bands = [(amount, 255) for amount in HAZES] + [(0, alpha) for alpha in GLOWS]
    table = np.vstack(
        [np.insert(colours * (1.0 - amount) + mist * amount, 3, alpha, axis=1) for amount, alpha in bands]
    )
    if len(table) > 256:
        raise ValueError(f"the palette's {len(INDEX)} colours are too many for {len(bands)} bands")
    table[0] = 0
    return Image.fromarray(table.round().astype(np.uint8)[picture])


def save(picture: Picture, world: World, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    rendered(picture, world.colours, world.haze).save(path, optimize=True)
