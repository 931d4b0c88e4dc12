"""Cel-shaded shapes, described along bones. Places are complex numbers: x forward, y up, from the origin."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from artwork.fighter.cast.colours import BASE, DEEP, LIGHT, LINE, SHADE, TONES, Stuff, colour
from artwork.pixels import Mask, Picture, grown, shifted

WIDTH, HEIGHT = 200, 200
ORIGIN = (92, 168)
_ROWS, _COLUMNS = np.indices((HEIGHT, WIDTH))
PLACES = ((_COLUMNS + 0.5 - ORIGIN[0]) + 1j * (ORIGIN[1] - _ROWS - 0.5)).astype(np.complex64)
# The light is above, a little ahead, and on the viewer's side.
SUN, SUN_DEPTH = 0.45 + 0.68j, 0.58
STEPS = (-0.12, 0.46, 0.88)

Field = NDArray[np.floating[Any]]
Outline = Sequence[tuple[float, float]]
Profile = Sequence[tuple[float, float, float]]


def turn(degrees: float) -> complex:
    return complex(np.exp(1j * np.radians(degrees)))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


@dataclass(frozen=True)
class Bone:
    """Axes for drawing: u runs along `way`, and v to its left, or to its right if `side` is -1."""

    root: complex
    way: complex = 1
    side: int = 1

    @classmethod
    def between(cls, root: complex, tip: complex, length: float) -> "Bone":
        """A bone on which `tip` is at u = `length`, however it is stretched or foreshortened."""
        return cls(root, (tip - root) / length)

    def at(self, u: float, v: float = 0) -> complex:
        return self.root + u * self.way + v * self.side * 1j * unit(self.way)

    @cached_property
    def _local(self) -> NDArray[np.complex64]:
        return np.asarray((PLACES - self.root) * unit(self.way).conjugate(), np.complex64)

    @cached_property
    def u(self) -> Field:
        return np.asarray(self._local.real / abs(self.way), np.float32)

    @cached_property
    def v(self) -> Field:
        return np.asarray(self._local.imag * self.side, np.float32)

    def span(self, start: float, end: float, slant: float = 0) -> Mask:
        along = self.u + slant * self.v
        return (along >= start) & (along < end)

    def oval(self, u: float, v: float, long: float, wide: float) -> Mask:
        return np.asarray(((self.u - u) / long) ** 2 + ((self.v - v) / wide) ** 2 < 1)

    def polygon(self, corners: Outline) -> Mask:
        us, vs = zip(*corners, strict=True)
        inside: Mask = (self.u > min(us)) & (self.u < max(us)) & (self.v > min(vs)) & (self.v < max(vs))
        u, v = self.u[inside], self.v[inside]
        odd = np.zeros(u.shape, bool)
        for (u0, v0), (u1, v1) in zip(corners, [*corners[1:], corners[0]], strict=True):
            if v0 != v1:
                odd ^= ((v0 > v) != (v1 > v)) & (u < u0 + (v - v0) * (u1 - u0) / (v1 - v0))
        inside[inside.copy()] = odd
        return inside

    def line(self, *points: tuple[float, float]) -> Mask:
        image = Image.new("1", (WIDTH, HEIGHT))
        places = [self.at(*point) for point in points]
        ImageDraw.Draw(image).line([(int(ORIGIN[0] + p.real), int(ORIGIN[1] - p.imag)) for p in places], 1)
        return np.array(image)

    def lit(self, along: Field, across: Field) -> NDArray[np.intp]:
        """The tone of a surface that slopes so much along and across the bone."""
        sun = SUN / unit(self.way)
        depth = np.sqrt(np.clip(1 - along**2 - across**2, 0, 1))
        light = along * sun.real + across * sun.imag * self.side + depth * SUN_DEPTH
        return np.asarray(DEEP + np.digitize(light, STEPS))


class Layer:
    """One part of a figure, which gets an outline of its own."""

    def __init__(self) -> None:
        self.stuff = np.zeros((HEIGHT, WIDTH), np.uint8)
        self.tone = np.zeros((HEIGHT, WIDTH), np.int8)

    @property
    def mask(self) -> Mask:
        return self.stuff > 0

    def tube(self, bone: Bone, profile: Profile, stuff: Stuff) -> Mask:
        """A rounded form. Each row of the profile is u, then the extent towards +v and towards -v."""
        us, fronts, backs = np.array(profile).T
        where: Mask = bone.span(us[0], us[-1]) & (abs(bone.v) < max(*fronts, *backs))
        u, v = bone.u[where], bone.v[where]
        front, back = np.interp(u, us, fronts), np.interp(u, us, backs)
        across = (2 * v - front + back) / np.maximum(front + back, 0.1)
        slope = (np.interp(u - 1.5, us, fronts + backs) - np.interp(u + 1.5, us, fronts + backs)) / 6
        along = np.clip(slope, -0.8, 0.8) * np.sqrt(np.clip(1 - across**2, 0, 1)) * 0.8
        inside = abs(across) < 1
        where[where.copy()] = inside
        self.stuff[where] = stuff
        self.tone[where] = bone.lit(along, across)[inside]
        return where

    def muscle(self, bone: Bone, u: float, v: float, long: float, wide: float, stuff: Stuff) -> Mask:
        where = bone.oval(u, v, long, wide)
        self.stuff[where] = stuff
        self.tone[where] = bone.lit((bone.u[where] - u) / long * 0.9, (bone.v[where] - v) / wide * 0.9)
        return where

    def plate(self, where: Mask, stuff: Stuff, depth: int = 2) -> Mask:
        """A flat form, with a lit upper edge and a shaded lower one."""
        self.fill(where, stuff, BASE)
        self.tone[where & ~shifted(where, depth // 2, -depth)] = SHADE
        self.tone[where & ~shifted(where, 0, 1)] = LIGHT
        return where

    def fill(self, where: Mask, stuff: Stuff, tone: int) -> None:
        self.stuff[where] = stuff
        self.tone[where] = tone

    def dye(self, where: Mask, stuff: Stuff, tone: int | None = None) -> None:
        """Change the material of what is already drawn. It keeps its shading unless given a tone."""
        where = where & self.mask
        self.stuff[where] = stuff
        if tone is not None:
            self.tone[where] = tone

    def shade(self, where: Mask, steps: int = 1) -> None:
        self.tone[where] = np.clip(self.tone[where] - steps, DEEP, LIGHT)

    def recede(self) -> "Layer":
        """Dim a limb on the far side: it loses its highlights, and its shadow spreads."""
        dark = self.mask & (self.tone <= SHADE)
        spread = (self.tone == BASE) & grown(dark)
        self.shade(((self.tone == LIGHT) | spread) & (self.stuff != Stuff.GLOW))
        return self

    def colours(self) -> Picture:
        return np.where(self.mask, self.stuff * TONES + self.tone, 0).astype(np.uint8)

    def paste(self, picture: Picture) -> None:
        where = picture > 0
        self.stuff[where], self.tone[where] = np.divmod(picture[where], TONES)


class Figure(Layer):
    """Layers, stacked back to front."""

    def add(self, layer: Layer, joint: Mask | None = None, shadow: int = 2) -> None:
        """Within `joint` the layer grows out of what is behind it, so it has no edge there."""
        mask = layer.mask
        behind = self.mask & ~mask if joint is None else self.mask & ~mask & ~joint
        edge = grown(mask) & behind
        self.shade(shifted(mask, -1, shadow + 1) & behind & (self.tone > SHADE))
        self.tone[edge] = LINE
        self.stuff[mask], self.tone[mask] = layer.stuff[mask], layer.tone[mask]

    def picture(self) -> Picture:
        mask = self.mask
        result = self.colours()
        result[grown(mask) & ~mask] = colour(Stuff.INK, LINE)
        return result
