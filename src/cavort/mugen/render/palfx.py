"""The colours of a M.U.G.E.N sprite after its palette effects, and as each way of blending needs them."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from cavort.mugen.draw_commands import Tint

# One number a pixel, in the canvas's order of channels.
Colours = NDArray[np.uint32]
# Out of 256: how much of a sprite's colour is drawn, and how much it hides of what is behind it.
Weights = tuple[int, int]

WHOLE = 256
_LEVELS = np.arange(256.0)
_THIRDS = (1 / 3, 1 / 3, 1 / 3, 0)


def coloured(
    pixels: NDArray[np.uint8], palette: bytes, tints: tuple[Tint, ...], weights: Weights | None
) -> Colours:
    """With weights the result is premultiplied. An indexed sprite costs one look-up, whatever the effects."""
    if pixels.ndim == 2:
        return _palette(palette, tints, weights).take(pixels, mode="wrap")
    return _worked(Image.fromarray(pixels), tints, weights)


@lru_cache(maxsize=1024)
def _palette(palette: bytes, tints: tuple[Tint, ...], weights: Weights | None) -> Colours:
    colours = _worked(Image.frombytes("RGBA", (256, 1), palette), tints, weights)[0]
    return colours if weights else np.where(colours >> 24, colours, np.uint32(0))


def _worked(image: Image.Image, tints: tuple[Tint, ...], weights: Weights | None) -> Colours:
    # Steps that treat each channel by itself are joined into one table, so the pixels are read once.
    table = None
    for tint in tints:
        if tint.color < WHOLE:
            image, table = _faded(_looked_up(image, table), max(tint.color, 0) / WHOLE), None
        table = _stepped(np.tile(_LEVELS, (3, 1)) if table is None else table, tint)
    image = _looked_up(image, table)
    if weights:
        image = image.convert("RGBa")
        if weights != (WHOLE, WHOLE):
            shares = np.array([weights[0]] * 3 + [weights[1]])[:, None] / WHOLE
            image = image.point((_LEVELS * shares).astype(np.uint8).ravel().tolist())
    packed = image.tobytes("raw", "BGRa" if weights else "BGRA")
    return np.frombuffer(packed, np.uint32).reshape(image.height, image.width)


def _stepped(table: NDArray[np.float64], tint: Tint) -> NDArray[np.float64]:
    add, mul, then_add = np.array([tint.add, tint.mul, tint.then_add], np.float64)[:, :, None]
    raised = np.maximum((255 - table if tint.invert else table) + add, 0)
    stepped: NDArray[np.float64] = np.clip(raised * mul // WHOLE + then_add, 0, 255)
    return stepped


def _looked_up(image: Image.Image, table: NDArray[np.float64] | None) -> Image.Image:
    return image if table is None else image.point([*table.astype(np.uint8).ravel().tolist(), *range(256)])


def _faded(image: Image.Image, share: float) -> Image.Image:
    grey = image.convert("RGB").convert("L", _THIRDS)
    return ImageChops.blend(Image.merge("RGBA", (grey, grey, grey, image.getchannel("A"))), image, share)
