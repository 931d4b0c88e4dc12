"""Where an actor's hitboxes, hurtboxes and body are in its level, and where two sets of them meet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from cavort.assets.level import Point
from cavort.kits.collision.body import MAX_POSITION, Box, BoxActor, box_of, overlap
from cavort.kits.collision.shapes import area, bounds
from cavort.kits.hitboxes.body import Combatant, Striker, is_topdown, number
from cavort.model.portable_math import direction, hypot

Polygon = tuple[Point, ...]  # convex, and clockwise on the screen
# Its bounds, and its corners unless it is an upright box.
Area = tuple[Box, Polygon]

# A body hurts what lies against it, since solids never overlap.
_SKIN = 0.05
# Polygons that share fewer square pixels only lie against each other.
_LEAST_AREA = 1e-3


def frame_areas(actor: Striker, name: str) -> list[Area]:
    """The shown frame's boxes, placed as its sprite is."""
    boxes = actor.context.frame_boxes(actor, name)
    if not boxes or (is_topdown(actor) and not isinstance(actor, Combatant)):
        return [(box, ()) for box in boxes]
    x, y = number(actor, "v_x"), number(actor, "v_y")
    if across := number(actor, "draw_offset_x"):
        x, boxes = x + across, [(box[0] + across, box[1], box[2] + across, box[3]) for box in boxes]
    if down := number(actor, "draw_offset_y"):
        y, boxes = y + down, [(box[0], box[1] + down, box[2], box[3] + down) for box in boxes]
    if not (angle := number(actor, "v_angle") % 360.0):
        return [(box, ()) for box in boxes]
    return [_placed([(a - x, b - y) for a, b in corners((box, ()))], x, y, angle) for box in boxes]


def hurt_areas(actor: Striker) -> list[Area]:
    return frame_areas(actor, "hurt") or body_areas(actor)


def body_areas(actor: Striker) -> list[Area]:
    if isinstance(actor, BoxActor):
        return [(box_of(actor), ())]
    x, y = number(actor, "v_x") + number(actor, "draw_offset_x"), number(actor, "v_y")
    y += number(actor, "draw_offset_y")
    if outline := getattr(actor, "hitbox_body", None):
        return [_placed(each, x, y, number(actor, "v_angle")) for each in outline()]
    radius = abs(number(actor, "v_radius")) or 0.5
    across, down = (abs(number(actor, name)) / 2 or radius for name in ("v_width", "v_height"))
    y -= down if getattr(actor, "steering_stands", False) else 0.0
    return [((x - across, y - down, x + across, y + down), ())]


def contact_areas(actor: Striker) -> list[Area]:
    """Its body with a skin, and for a fast box all that it has passed through on this tick."""
    skin = getattr(actor, "hitbox_skin", _SKIN)
    areas = [_grown(each, skin) for each in body_areas(actor)]
    if isinstance(actor, BoxActor) and (abs(actor.v_vx) > actor.v_width or abs(actor.v_vy) > actor.v_height):
        return [_swept(areas[0], -actor.v_vx, -actor.v_vy)]
    return areas


def within_limits(areas: Iterable[Area]) -> list[Area]:
    """An actor that no kit moves may be anywhere, even at infinity."""
    return [
        each
        for each in areas
        if abs(each[0][0]) + abs(each[0][3]) + abs(each[0][1]) + abs(each[0][2]) <= 4 * MAX_POSITION
    ]


def corners(shape: Area) -> Polygon:
    (left, top, right, bottom), points = shape
    return points or ((left, top), (right, top), (right, bottom), (left, bottom))


def meeting_point(these: Sequence[Area], those: Sequence[Area]) -> Point | None:
    """The middle of the first overlap, if there is one."""
    for one in these:
        for other in those:
            if not overlap(a := one[0], b := other[0]):
                continue
            if not (one[1] or other[1]):
                return (max(a[0], b[0]) + min(a[2], b[2])) / 2, (max(a[1], b[1]) + min(a[3], b[3])) / 2
            if (shared := _clipped(corners(one), corners(other))) and area(shared) > _LEAST_AREA:
                left, top, right, bottom = bounds(shared)
                return (left + right) / 2, (top + bottom) / 2
    return None


def _placed(points: Sequence[Point], x: float, y: float, angle: float) -> Area:
    cos, sin = direction(angle) if abs(angle) < 1e15 else (1.0, 0.0)
    turned = tuple((x + a * cos - b * sin, y + a * sin + b * cos) for a, b in points)
    return bounds(turned), turned if area(turned) >= 0.0 else turned[::-1]


def _grown(shape: Area, skin: float) -> Area:
    (left, top, right, bottom), points = shape
    if not points:
        return (left - skin, top - skin, right + skin, bottom + skin), ()
    # Each corner goes out along the sum of its two sides' normals.
    edges = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise((points[-1], *points, points[0]))]
    normals = [(y / size, -x / size) for x, y in edges for size in [hypot(x, y) or 1.0]]
    shares = [(a, b, skin / max(1.0 + a[0] * b[0] + a[1] * b[1], 0.5)) for a, b in pairwise(normals)]
    grown = tuple(
        (x + (a[0] + b[0]) * share, y + (a[1] + b[1]) * share)
        for (x, y), (a, b, share) in zip(points, shares, strict=True)
    )
    return bounds(grown), grown


def _swept(box: Area, dx: float, dy: float) -> Area:
    """The hexagon that a box covers as it moves so far."""
    first = (0 if dy >= 0.0 else 3) if dx >= 0.0 else (1 if dy >= 0.0 else 2)  # the corner that trails
    rear, one, front, other = (corners(box) * 2)[first : first + 4]
    points = (other, rear, one, *((x + dx, y + dy) for x, y in (one, front, other)))
    return bounds(points), points


def _clipped(points: Polygon, window: Polygon) -> Polygon:
    """The part that lies inside the window, by Sutherland and Hodgman's method."""
    for (x, y), (to_x, to_y) in pairwise((*window, window[0])):
        depths = [(point, (to_x - x) * (point[1] - y) - (to_y - y) * (point[0] - x)) for point in points]
        kept = []
        for (a, deep), (b, next_deep) in pairwise((*depths, *depths[:1])):
            if deep >= 0.0:
                kept.append(a)
            if deep * next_deep < 0.0:
                share = deep / (deep - next_deep)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        points = tuple(kept)
    return points
