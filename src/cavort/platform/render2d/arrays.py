"""Surfaces as numpy arrays, with one number for each pixel: alpha, red, green and blue, from the top."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from cavort.platform.backend import Surface, graphics, pixel_ops


def as_surface(pixels: NDArray[np.uint32], *, opaque: bool = False) -> Surface:
    """It may share their memory."""
    height, width = pixels.shape
    return graphics.from_bytes(np.ascontiguousarray(pixels).data, (width, height), opaque=opaque)


def pixels_of(surface: Surface) -> NDArray[np.uint32]:
    """By row, in the surface's own memory. Let go of them before the surface is next blitted."""
    return np.frombuffer(pixel_ops.memory(surface), np.uint32).reshape(surface.height, surface.width)
