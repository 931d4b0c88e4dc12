"""Setting the hue of a sprite, uncached, beside Pillow's trip to HSV and back."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from PIL import Image

from benchmarks.measuring import Row, fastest
from cavort import filters

SIDE, HUE = 256, 120


def measure() -> Iterator[Row]:
    pixels = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, 4), np.uint8)
    image = Image.fromarray(pixels)

    def ours() -> object:
        return filters.apply(pixels, filters.hue(HUE))

    def shifted() -> object:
        return filters.apply(pixels, filters.shift_hue(HUE))

    def pillow() -> object:
        _, saturation, value = image.convert("RGB").convert("HSV").split()
        hue = Image.new("L", image.size, HUE * 255 // 360)
        result = Image.merge("HSV", (hue, saturation, value)).convert("RGB")
        result.putalpha(image.getchannel("A"))
        return result

    if np.abs(np.asarray(ours(), int) - np.asarray(pillow(), int)).max() > 2:
        raise RuntimeError("the rivals make different pictures")
    setting, shifting, theirs = fastest(lambda: ours, lambda: shifted, lambda: pillow, rounds=30)
    yield Row("filters", f"set the hue of {SIDE}x{SIDE}", setting * 1000, " ms", at_most=2)
    yield Row("filters", "shift its hue", shifting * 1000, " ms")
    yield Row("filters", f"Pillow's round trip ({theirs * 1000:.2f} ms) against setting", theirs / setting)
