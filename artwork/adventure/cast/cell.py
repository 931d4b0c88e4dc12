"""A sprite's cell, drawn on in pixels from its origin. Angles run clockwise from the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

import numpy as np

from artwork.pixels import Mask, Picture, Point, compose, figure, paint
from artwork.platformer.cast import shapes
from artwork.platformer.heroes import drawing
from artwork.platformer.heroes.drawing import Spot, polar
from artwork.sheets import Animation, Sprite


@dataclass(frozen=True)
class Cell:
    size: Point
    origin: Point

    def _placed(self, spot: Spot) -> Spot:
        return spot[0] + self.origin[0], spot[1] + self.origin[1]

    def offsets(self, centre: Spot = (0, 0)) -> tuple[drawing.Field, drawing.Field]:
        return drawing.offsets(self.size, self._placed(centre))

    def put(self, picture: Picture, x: float, y: float) -> Picture:
        """The picture with its top left corner here."""
        return compose(self.size, (picture, round(x) + self.origin[0], round(y) + self.origin[1]))

    def centre(self, picture: Picture, x: float, y: float) -> Picture:
        return compose(self.size, drawing.centred(picture, *self._placed((x, y))))

    def disc(self, centre: Spot, radius: float, height: float | None = None, power: float = 2) -> Mask:
        return drawing.disc(self.size, self._placed(centre), radius, height, power)

    def polygon(self, *corners: Spot) -> Mask:
        return drawing.polygon(self.size, *map(self._placed, corners))

    def line(self, *points: Spot) -> Mask:
        return shapes.path(self.size, [self._placed(point) for point in points], "w") > 0

    def limb(self, points: Sequence[Spot], radii: Sequence[float]) -> Mask:
        """A round stroke through the points, which swells and tapers through the radii."""
        steps = 2 + int(1.5 * max(dist(start, end) for start, end in pairwise(points)))
        spine = np.vstack([np.linspace(start, end, steps) for start, end in pairwise(points)])
        widths = np.interp(np.linspace(0, len(radii) - 1, len(spine)), range(len(radii)), radii)
        xs, ys = self.offsets()
        inside = np.hypot(xs[..., None] - spine[:, 0], ys[..., None] - spine[:, 1]) < widths
        return np.asarray(inside.any(axis=2))

    def merge(self, *pictures: Picture) -> Picture:
        return compose(self.size, *((picture, 0, 0) for picture in pictures))

    def figure(self, *groups: Sequence[Picture], glow: Sequence[Picture] = ()) -> Picture:
        """Outlined groups, back to front, then the `glow`, which has no outline."""
        solid = figure(self.size, *([(picture, 0, 0) for picture in group] for group in groups))
        return self.merge(solid, *glow)

    def sprite(self, **animations: Animation) -> Sprite:
        return Sprite(self.origin, animations)


def curl(start: Spot, length: float, angle: float, bend: float, steps: int = 5) -> list[Spot]:
    """Points along a curve that sets out at `angle`, and has turned by `bend` at its end."""
    points = [start]
    for step in range(steps):
        points.append(polar(length / steps, angle + bend * step / (steps - 1), points[-1]))
    return points


def marked(picture: Picture, where: Mask, colour: str) -> Picture:
    """The picture with a marking, which stays inside its shape."""
    result = picture.copy()
    paint(result, where & (picture > 0), colour)
    return result


def fighting(hurt: list[int], hit: dict[int, list[int]] | None = None) -> dict[str, list[int]]:
    """One hurtbox for all frames, and hitboxes by frame."""
    return {"hurt": hurt} | {f"{frame}.hit": box for frame, box in (hit or {}).items()}


def both_sides(picture: Picture) -> Picture:
    """The right half of a cell whose origin is in its middle, and its mirror image."""
    return shapes.mirrored(picture[:, ::-1][:, : picture.shape[1] // 2])
