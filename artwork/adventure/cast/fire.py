"""Flames, sparks and the smears that an ember leaves."""

from math import sin, tau

import numpy as np

from artwork.adventure.cast.cell import Cell
from artwork.pixels import Picture, blank, paint
from artwork.platformer.cast.shapes import sketch
from artwork.platformer.heroes.drawing import Spot, polar

SPARKS = [sketch("o"), sketch("y"), sketch(".O OwO .O"), sketch("..O ..y OywyO ..y ..O")]


def flame(
    cell: Cell, base: Spot, radius: float, phase: float, lean: float = 0, ramp: str = "roOyw"
) -> Picture:
    """A teardrop that licks upwards, once for each whole `phase`. The ramp runs from rim to heart."""
    picture = blank(*cell.size)
    height = radius * (2.3 + 0.4 * sin(tau * (phase + 0.2)))
    for layer, colour in enumerate(ramp):
        share = 1 - layer / (len(ramp) + 0.3)
        spine = [
            (
                base[0] + up * share * (lean + 0.45 * radius * sin(tau * (phase - up * 0.7))),
                base[1] + (1 - share) * radius * 0.3 - up * share * height,
            )
            for up in np.linspace(0, 1, 5)
        ]
        paint(picture, cell.limb(spine, [radius * share, radius * share * 0.62, 0.55]), colour)
    return picture


def smear(
    cell: Cell, centre: Spot, reach: Spot, start: float, end: float, thickness: float, ramp: str = "wyOor"
) -> Picture:
    """A crescent swept round an ellipse, fattest near its `end`. The ramp runs inwards from the rim."""
    xs, ys = cell.offsets(centre)
    xs, ys = xs / reach[0], ys / reach[1]
    along = (np.degrees(np.arctan2(ys, xs)) - start) * np.sign(end - start) % 360 / abs(end - start)
    width = thickness / reach[0] * np.sin(np.pi * np.minimum(along, 1) ** 1.9) ** 0.8
    depth = (1 - np.hypot(xs, ys)) / np.maximum(width, 1e-6)
    inside = (along < 1) & (depth >= 0) & (depth < 1)
    # The tail has had longer to cool.
    heat = depth * 0.95 + np.maximum(0, 0.5 - along) * 1.3
    picture = blank(*cell.size)
    for tone, colour in enumerate(ramp):
        paint(picture, inside & (heat >= tone / len(ramp)), colour)
    return picture


def sparks(cell: Cell, centre: Spot, distance: float, angles: range, size: int) -> Picture:
    """A spray, of which every other spark is smaller and lags behind."""
    return cell.merge(
        *(
            cell.centre(SPARKS[max(0, size - n % 2)], *polar(distance * (1 - n % 2 * 0.2), angle, centre))
            for n, angle in enumerate(angles)
        )
    )
