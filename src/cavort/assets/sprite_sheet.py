"""Sprite sheets as plain data: which picture an animation shows after so many ticks."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

Box = tuple[int, int, int, int]  # x, y, width, height


@dataclass(frozen=True, slots=True)
class Picture:
    """A rectangle (x, y, width, height) of an image file. Pixels of the colour key are transparent."""

    path: Path
    area: tuple[int, int, int, int]
    color_key: tuple[int, int, int] | None = None
    frame: int = 0  # of an Aseprite file, from 0


@dataclass(frozen=True, slots=True)
class LayeredPicture(Picture):
    """Rectangles of one image file, blended from the bottom up. `area` gives only the result's size."""

    layers: tuple[tuple[Box, tuple[int, int], int], ...] = ()  # rectangle, corner and Aseprite's blend mode


@dataclass(frozen=True, slots=True)
class GeneratedPicture(Picture):
    """A picture whose pixels a feature makes itself. `area` gives only its size."""

    def bgra(self) -> bytes:
        """Blue, green, red and alpha, row by row."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Frame:
    picture: Picture
    ticks: int
    origin: tuple[int, int]  # the point of the picture that is drawn at the actor's position
    # Named rectangles, measured from the origin, for an actor that faces right.
    boxes: Mapping[str, tuple[Box, ...]] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Animation:
    frames: tuple[Frame, ...]
    loop: bool
    ends: tuple[int, ...] = field(init=False)  # ticks from the start to the end of each frame

    def __post_init__(self) -> None:
        object.__setattr__(self, "ends", tuple(accumulate(frame.ticks for frame in self.frames)))

    def frame_at(self, elapsed: float) -> int:
        """The number of the frame that shows after `elapsed` ticks. One played once rests on its last."""
        if self.loop:
            elapsed %= self.ends[-1]
        return min(bisect_right(self.ends, elapsed), len(self.ends) - 1)

    def finished_at(self, elapsed: float) -> bool:
        return not self.loop and elapsed >= self.ends[-1]


@dataclass(frozen=True, slots=True)
class Sheet:
    """One sprite's animations, drawn facing right. The first shows until the actor plays another."""

    animations: Mapping[str, Animation]

    def named(self, name: str) -> Animation | None:
        return self.animations.get(name) if name else next(iter(self.animations.values()))
