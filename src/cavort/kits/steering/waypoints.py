"""The points of a patrol."""

from __future__ import annotations

import re
from functools import lru_cache

from cavort.assets.level import Level, ObjectLayer
from cavort.base.diagnostics import did_you_mean
from cavort.kits.collision.shapes import outline_of
from cavort.kits.steering.body import Point
from cavort.model.maths import MachineError

_NUMBER = r"\s*([-+]?(?:[0-9]{1,9}\.?[0-9]*|\.[0-9]+))\s*"
_POINT = re.compile(rf"{_NUMBER},{_NUMBER};?")
ROUTE_FORMS = "a shape's name in the level, or points such as [[0, 0], [80, 40]]"


def listed_route(points: object) -> tuple[Point, ...]:
    if not (points and isinstance(points, tuple) and all(len(each) == 2 for each in points)):
        raise MachineError("a route needs at least one point, and each point is `[x, y]`")
    return points


@lru_cache(maxsize=256)
def read_route(written: str, level: Level | None) -> tuple[Point, ...]:
    """A round. An open line of the level is walked there and back."""
    layers = [each for each in level.layers if isinstance(each, ObjectLayer)] if level else []
    named = {item.name: item for layer in reversed(layers) for item in reversed(layer.objects) if item.name}
    if item := named.get(written):
        _, points, closed = outline_of(item, "")
        return points if closed else (*points, *points[-2:0:-1])
    points = tuple((float(x), float(y)) for x, y in _POINT.findall(written))
    if not points or _POINT.sub("", written).strip():
        hint = did_you_mean(written, named) or f"; give {ROUTE_FORMS}"
        raise MachineError(f"`{written[:40]}` is no route{hint}")
    return points
