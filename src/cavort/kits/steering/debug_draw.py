"""The debug overlay: headings, and the ways that have been found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import radians
from typing import Any

from cavort.kits.steering.body import own_bounds
from cavort.model.portable_math import cos, sin
from cavort.runtime.draw_commands import Line, Shape

_HEADING, _WAY = (255, 255, 255, 255), (255, 200, 60, 255)


def debug_shapes(actors: Sequence[Any]) -> Iterator[Shape]:
    # Lines in the level's pixels would mean nothing over a 3D view.
    for actor in (each for each in actors if all(kit.name != "space" for kit in each.machine.model.kits)):
        x, y, across, _ = own_bounds(actor)
        angle, length = radians(actor.v_heading), across + 4.0
        yield Line(x, y, x + length * cos(angle), y + length * sin(angle), _HEADING)
        for start, end in pairwise(((x, y), *(actor.path.corners if actor.path and actor.stepped else ()))):
            yield Line(start[0], start[1], end[0], end[1], _WAY)
