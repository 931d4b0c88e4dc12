"""What an Aseprite file holds, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field

from cavort.formats.animation_frames import Slice, Tag


@dataclass(frozen=True, slots=True)
class Layer:
    name: str
    parent: int | None
    shown: bool  # false if it, or a group around it, is hidden or for reference
    background: bool
    isolated: bool  # a group that is drawn apart, then blended as one picture
    blend: int
    opacity: int
    tileset: int | None


@dataclass(frozen=True, slots=True)
class Tileset:
    width: int
    height: int
    count: int
    pixels: bytes | None  # None if they lie in another file
    empty_first: bool  # before version 1.3 was final, all bits set meant no tile


@dataclass(frozen=True, slots=True)
class Content:
    """Pixels, or with a tileset, 32-bit tiles. `masks` picks a tile's number and its x, y, diagonal flips."""

    columns: int
    rows: int
    data: bytes
    tileset: Tileset | None = None
    masks: tuple[int, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        across, down = (self.tileset.width, self.tileset.height) if self.tileset else (1, 1)
        return self.columns * across, self.rows * down


@dataclass(frozen=True, slots=True)
class Cel:
    x: int
    y: int
    opacity: int
    z: int
    content: Content


@dataclass(slots=True)
class Document:
    width: int
    height: int
    depth: int  # bytes in a pixel: 4 for RGBA, 2 for grey, 1 for indexed
    transparent: int
    layers: list[Layer] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    slices: list[Slice] = field(default_factory=list)
    # One for each frame:
    milliseconds: list[int] = field(default_factory=list)
    cels: list[dict[int, Cel]] = field(default_factory=list)  # by layer
    palettes: list[bytes] = field(default_factory=list)  # 256 RGBA colours
