"""A filter of the game's own. Machines know it as `filter_invert()`."""

import numpy as np
from numpy.typing import NDArray

import cavort


@cavort.pixel_filter
def invert(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    pixels[..., :3] = 255 - pixels[..., :3]
    return pixels
