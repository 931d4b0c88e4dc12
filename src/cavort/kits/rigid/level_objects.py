"""From a level's object to the place and shape of its body."""

from __future__ import annotations

from contextlib import suppress
from math import fmod

from cavort.assets.level import Level, LevelObject, Point
from cavort.assets.transforms import Transform, transform_of
from cavort.kits.collision.shapes import area, bounds, collision_outlines, own_points
from cavort.kits.rigid.body import LARGEST, MOTION, POSE, form_of
from cavort.kits.rigid.ground import setting
from cavort.kits.rigid.polygons import convex_hull, write_outline
from cavort.model.maths import MachineError

# In a quarter of a curve. Box2D gets a body's outline as about as many triangles as it has corners.
_MOST_SIDES = 12
# How far two lengths may differ, in pixels, and still make a circle or share a centre.
_ALIKE = 0.5


def spawn_values(item: LevelObject, level: Level) -> dict[str, object]:
    """Raises `MachineError` for a shape that cannot be mended. A point leaves the shape to the machine."""
    transform = transform_of(item, level)
    upright = transform._replace(x=0.0, y=0.0, rotation=0.0)
    points = upright.apply(own_points(item, level, _MOST_SIDES))
    middle = _middle(points)
    ((x, y),) = Transform(transform.x, transform.y, 1.0, 1.0, (1.0, 1.0), 0, transform.rotation).apply(
        [middle]
    )
    values: dict[str, object] = {"x": x, "y": y}
    if item.rotation:
        values["angle"] = fmod(item.rotation, 360.0)
    _require_within_reach([*values.items(), *item.properties.items()])
    shape = "polygon" if item.points else item.shape
    if item.shape == "tile":
        shape, points = _collision_shape(item, level, upright) or (shape, points)
    left, top, right, bottom = bounds(points)
    width, height = right - left, bottom - top
    if not (width or height or item.points):
        return values
    scale = setting(level, "pixels_per_metre")
    form_of("box", width, height, "", scale)
    values |= {"width": width, "height": height}
    is_round = shape in ("ellipse", "capsule") and bool(width and height)
    centred = all(abs(a - b) <= _ALIKE for a, b in zip(_middle(points), middle, strict=True))
    if is_round and centred and abs(width - height) <= _ALIKE:
        return values | {"shape": "circle"}
    if is_round or shape == "polygon" or not centred:
        outline = write_outline(tuple((across - middle[0], down - middle[1]) for across, down in points))
        form_of("polygon", width, height, outline, scale)
        return values | {"shape": "polygon", "outline": outline}
    return values


def _require_within_reach(values: list[tuple[str, object]]) -> None:
    for name, value in values:
        with suppress(ValueError):  # what is no number is refused with the other properties
            if name.strip().casefold() in (*POSE, *MOTION) and abs(float(str(value))) > LARGEST:
                raise MachineError(f"`{name}` must be within {LARGEST:,.0f} of 0")


def _collision_shape(
    item: LevelObject, level: Level, upright: Transform
) -> tuple[str, tuple[Point, ...]] | None:
    """That of a tile object's tile. A body has one outline, which goes around them if there are several."""
    tile = level.tile(item.cell)
    outlines = collision_outlines(tile, "", upright, _MOST_SIDES) if tile.shapes else []
    if len(outlines) == 1 and outlines[0].closed and area(outlines[0].points):
        (shape,) = tile.shapes
        is_plain = not (shape.points or shape.rotation % 90.0)
        return shape.shape if is_plain else "polygon", outlines[0].points
    hull = convex_hull(point for each in outlines for point in each.points)
    return ("polygon", hull) if len(hull) > 2 else None


def _middle(points: tuple[Point, ...]) -> Point:
    left, top, right, bottom = bounds(points)
    return (left + right) / 2, (top + bottom) / 2
