"""From a level's object to the place and shape of its body."""

from __future__ import annotations

import math
from dataclasses import replace

from cavort.kits.outlines import outline_of
from cavort.kits.rigid.body import form_of
from cavort.kits.rigid.ground import setting
from cavort.kits.rigid.polygons import write_outline
from cavort.world.level import Level, LevelObject


def place(item: LevelObject, level: Level) -> dict[str, object]:
    """Raises `MachineError` for a shape that cannot be mended. A point leaves the shape to the machine."""
    points = outline_of(replace(item, x=0.0, y=0.0, rotation=0.0), "").points
    xs, ys = zip(*points, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    cos, sin = math.cos(math.radians(item.rotation)), math.sin(math.radians(item.rotation))
    values: dict[str, object] = {"x": item.x + x * cos - y * sin, "y": item.y + x * sin + y * cos}
    if item.rotation:
        values["angle"] = float(item.rotation)
    width, height = float(max(xs) - min(xs)), float(max(ys) - min(ys))
    if item.points or (item.shape == "ellipse" and abs(item.width - item.height) > 0.5):
        outline = write_outline(tuple((across - x, down - y) for across, down in points))
        form_of("polygon", width, height, outline, setting(level, "pixels_per_metre"))
        return {**values, "shape": "polygon", "outline": outline, "width": width, "height": height}
    if width or height:
        values |= {"width": width, "height": height} | (
            {"shape": "circle"} if item.shape == "ellipse" else {}
        )
    return values
