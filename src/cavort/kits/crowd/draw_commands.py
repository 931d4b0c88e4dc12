"""Very many actors as a thing to draw."""

from __future__ import annotations

from typing import Any, NamedTuple

from cavort.assets.level import Color
from cavort.runtime.camera import Camera


class Dots(NamedTuple):
    xs: Any  # numpy arrays, like the next two; they hold until the next tick
    ys: Any
    kinds: Any  # indexes of `colors`
    colors: tuple[Color, ...]
    camera: Camera
    zoom: int = 1
    glows: bool = False  # whether they are lights, as strong as their colours are opaque
    source: int = 0  # dots from the same source continue the same trails
    clock: float = 0.0  # by which trails fade
