"""Aseprite's blend modes, in its 8-bit arithmetic. Arrays hold one row for each pixel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
_Array = NDArray[Any]


def scaled(value: Any, level: Any) -> Any:
    """`value * level / 255`, rounded, of numbers or arrays."""
    product = value * level + 128
    return ((product >> 8) + product) >> 8


def blend(under: Pixels, over: Pixels, mode: int, opacity: int) -> Pixels:
    if not mode and opacity == 255 and (over[:, 3] == 255).all():
        return over
    back, front = under.astype(np.int32), over.astype(np.int32)
    back_alpha, alpha = back[:, 3:], scaled(front[:, 3:], opacity)
    total = alpha + back_alpha - scaled(back_alpha, alpha)

    def laid_over(color: _Array) -> _Array:
        change = (color - back[:, :3]) * alpha / np.maximum(total, 1)
        result: _Array = back[:, :3] + change.astype(np.int32)
        return result

    color = laid_over(front[:, :3])
    if mode:
        # The mode counts for as much as there is something underneath to blend with.
        mixed = laid_over(_MODES[mode - 1](back[:, :3], front[:, :3]))
        color += scaled(mixed - color, back_alpha)
        color += scaled(mixed - color, scaled(back_alpha, alpha))
    return np.hstack((np.where(total > 0, color, 0), total)).astype(np.uint8)


def _screen(back: _Array, front: _Array) -> Any:
    return back + front - scaled(back, front)


def _hard_light(back: _Array, front: _Array) -> _Array:
    blended: Pixels = np.where(front < 128, scaled(back, front * 2), _screen(back, front * 2 - 255))
    return blended


def _divide(back: _Array, front: _Array) -> _Array:
    quotient = (back * 255 + front // 2) // np.maximum(front, 1)
    return np.where(back == 0, 0, np.where(back >= front, 255, quotient))


def _soft_light(back: _Array, front: _Array) -> Any:
    b, f = back / 255, front / 255
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    result = np.where(f <= 0.5, b - (1 - 2 * f) * b * (1 - b), b + (2 * f - 1) * (lifted - b))
    return (result * 255 + 0.5).astype(np.int32)


def _luminosity(color: _Array) -> Any:
    return 0.3 * color[:, :1] + 0.59 * color[:, 1:2] + 0.11 * color[:, 2:]


def _compose(hue: _Array, saturation: _Array, luminosity: _Array) -> _Array:
    """The colour that takes each of these qualities from another."""
    tiny = 1e-12
    color = hue / 255
    if saturation is not hue:
        spread = np.maximum(np.ptp(color, axis=1, keepdims=True), tiny)
        color = (color - color.min(1, keepdims=True)) * np.ptp(saturation / 255, 1, keepdims=True) / spread
    light = _luminosity(luminosity / 255)
    color = color + (light - _luminosity(color))
    low, high = color.min(1, keepdims=True), color.max(1, keepdims=True)
    color = np.where(low < 0, light + (color - light) * light / np.maximum(light - low, tiny), color)
    color = np.where(high > 1, light + (color - light) * (1 - light) / np.maximum(high - light, tiny), color)
    result: _Array = np.clip(color * 255, 0, 255).astype(np.int32)
    return result


# In the order of their numbers in a file, from 1.
_MODES: tuple[Callable[[_Array, _Array], _Array], ...] = (
    scaled,  # multiply
    _screen,
    lambda back, front: _hard_light(front, back),  # overlay
    np.minimum,  # darken
    np.maximum,  # lighten
    lambda back, front: _divide(back, 255 - front),  # colour dodge
    lambda back, front: 255 - _divide(255 - back, front),  # colour burn
    _hard_light,
    _soft_light,
    lambda back, front: abs(back - front),  # difference
    lambda back, front: back + front - 2 * scaled(back, front),  # exclusion
    lambda back, front: _compose(front, back, back),  # hue
    lambda back, front: _compose(back, front, back),  # saturation
    lambda back, front: _compose(front, front, back),  # colour
    lambda back, front: _compose(back, back, front),  # luminosity
    lambda back, front: np.minimum(back + front, 255),  # addition
    lambda back, front: np.maximum(back - front, 0),  # subtract
    _divide,
)
