"""Hue in degrees, and saturation and value from 0 to 255."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cavort.runtime.filter_chain import Step

Pixels = NDArray[np.uint8]
_Plane = NDArray[np.floating[Any]]

NAMES = ("hue", "shift_hue", "saturation", "shift_saturation", "value", "shift_value")
# Pixels worked on at a time, so that the planes stay in the processor's cache however large the image is.
_RUN = 16_384


def rgb_to_hsv(rgb: ArrayLike) -> NDArray[np.uint16]:
    """Whole hue (0-359), saturation and value (0-255) of a colour or array. A fourth channel is kept."""
    colors = _checked(rgb, (255, 255, 255, 255), "red, green and blue are from 0 to 255")
    flat = colors.reshape(-1, colors.shape[-1])
    hue, saturation, value = _split(flat, with_hue=True)
    planes = (np.rint(hue) % 360, np.rint(saturation), np.rint(value), *flat.T[3:])
    return np.stack(planes, axis=-1).astype(np.uint16).reshape(colors.shape)


def hsv_to_rgb(hsv: ArrayLike) -> Pixels:
    """The reverse of `rgb_to_hsv`. Fractions are allowed."""
    colors = _checked(hsv, (360, 255, 255, 255), "hue is from 0 to 360, saturation and value from 0 to 255")
    flat = colors.reshape(-1, colors.shape[-1]).astype(np.float32)
    result = np.empty(flat.shape, np.uint8)
    result[:, 3:] = flat[:, 3:]
    _join(flat[:, 0], flat[:, 1], flat[:, 2], result)
    return result.reshape(colors.shape)


def adjust(pixels: Pixels, steps: Sequence[Step]) -> None:
    """Run neighbouring steps in one trip, so that nothing is rounded between them."""
    flat = pixels.reshape(-1, 4)
    with_hue = all(step.name != "hue" for step in steps)
    for start in range(0, len(flat), _RUN):
        run = flat[start : start + _RUN]
        planes = dict(zip(("hue", "saturation", "value"), _split(run, with_hue=with_hue), strict=True))
        for name, (amount,), _ in steps:
            if name in planes:
                planes[name] = np.full(1, amount, np.float32)
            else:
                name = name.removeprefix("shift_")
                moved = planes[name] + amount
                planes[name] = moved if name == "hue" else moved.clip(0, 255)
        _join(planes["hue"], planes["saturation"], planes["value"], run)


def _checked(colors: ArrayLike, limits: tuple[int, ...], rule: str) -> NDArray[Any]:
    array = np.asarray(colors)
    if array.shape[-1:] not in ((3,), (4,)) or array.dtype.kind not in "uif":
        raise ValueError(f"colours are numbers in 3 or 4 channels, not {array.dtype} of shape {array.shape}")
    if not ((array >= 0) & (array <= np.array(limits[: array.shape[-1]]))).all():
        raise ValueError(rule)
    return array


def _split(colors: NDArray[Any], *, with_hue: bool) -> tuple[_Plane, _Plane, _Plane]:
    red, green, blue = (colors[:, channel].astype(np.float32) for channel in range(3))
    value = np.maximum(np.maximum(red, green), blue)
    chroma = value - np.minimum(np.minimum(red, green), blue)
    hue: _Plane = np.zeros(1, np.float32)
    if with_hue:
        beyond_red = np.where(green == value, blue - red + 2 * chroma, red - green + 4 * chroma)
        hue = 60 * np.where(red == value, green - blue, beyond_red) / np.maximum(chroma, 1e-6)
    return hue, 255 * chroma / np.maximum(value, 1e-6), value


def _join(hue: _Plane, saturation: _Plane, value: _Plane, into: Pixels) -> None:
    chroma, rounded = value * saturation / 255, value + 0.5
    for channel in range(3):
        # A channel is full within 60 degrees of its own hue, and at its lowest from 120 degrees away.
        turns = hue / 360 - channel / 3
        into[:, channel] = rounded - chroma * (6 * np.abs(turns - np.rint(turns)) - 1).clip(0, 1)
