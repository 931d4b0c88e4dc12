"""A room in three dimensions, as a thing to draw. The ground is the plane of `x` and `y`."""

from __future__ import annotations

from typing import NamedTuple

from cavort.assets.level import Color
from cavort.runtime.camera import Camera


class Eye(NamedTuple):
    x: float
    y: float
    elevation: float
    heading: float  # in degrees: 0 is along x, and it grows to the right, so that 90 is along y
    pitch: float  # in degrees, upward


class Solid(NamedTuple):
    shape: str  # "cube", whose sides lie along the axes, or "sphere"
    x: float
    y: float
    elevation: float  # of its lowest point
    size: float  # a side, or the diameter
    heading: float
    color: Color  # its alpha fades it
    shine: float  # from 0, matt, to 1
    label: str  # shown above it


class Scene3D(NamedTuple):
    """It fills the whole view."""

    eye: Eye
    solids: tuple[Solid, ...]
    camera: Camera
