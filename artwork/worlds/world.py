"""The pictures that make up a world."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from artwork.pixels import Part, Picture
from artwork.starter.backdrops import Backdrop

VIEW = (384, 216)


@dataclass(frozen=True)
class Rock:
    """What the ground is made of."""

    # One tile of the ground far from any air.
    deep: Picture
    # They show near the air, and lie alike in every tile so that one cut by an edge carries on.
    stones: list[Part]
    # Strips that cover a floor, from its outline down.
    caps: list[Picture]
    # Things buried in deep ground, and how often each turns up.
    finds: list[tuple[Picture, float]]
    # Colours, and what they become on an underside.
    shading: tuple[str, str]
    reach: int = 11
    # Patches for a cliff that faces left, mirrored for the other way, and how often each turns up.
    weathering: Sequence[tuple[Picture, float]] = ()


@dataclass(frozen=True)
class Decor:
    frames: list[Picture]
    place: Literal["floor", "ceiling", "wall", "air"]
    # The chance that it is put at a spot where it fits.
    chance: float
    # The fewest columns between two of them.
    apart: int = 3
    milliseconds: int = 140
    glow: str = ""
    outdoors: bool = False


@dataclass(frozen=True)
class Span:
    """How a rope is painted."""

    # Repeats along the line. Its row `surface` is the one that is walked on.
    strip: Picture
    surface: int
    # Stands at each end, with its own row `post_surface` on the line.
    post: Picture
    post_surface: int
    # Runs under a solid rope, to show that nobody can jump up through it.
    beam: Picture


@dataclass(frozen=True)
class World:
    haze: str
    rock: Rock
    # Two tiles square.
    wall: Picture
    # Runs down the wall's left edge, and is turned for the others.
    wall_edge: Picture
    blocks: list[Picture]
    # The left end and the middle of a one-way platform.
    platform: tuple[Picture, Picture]
    ladder: Picture
    spikes: Picture
    # From the depths to the foam.
    liquid: str
    liquid_glows: bool
    span: Span
    # Largest first, since each takes the room it needs in turn.
    decor: list[Decor]
    # Drawn over the feet of whoever walks by.
    tufts: list[Picture]
    # Placed as they look from the level's bottom screen.
    backdrops: dict[str, Backdrop]
    # Palette letters that stand for other colours in this world.
    colours: Mapping[str, str] = field(default_factory=dict)
