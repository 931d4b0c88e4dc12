"""Any outline as pieces that Box2D accepts: convex, with few corners, and not too small."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from itertools import combinations, pairwise

from cavort.assets.level import Point
from cavort.kits.collision.shapes import area
from cavort.model.maths import MachineError
from cavort.model.portable_math import dist

Polygon = tuple[Point, ...]

# Box2D welds corners that are closer than 5 mm, and aborts on what is left if that has no area.
LEAST_SIZE = 0.02
# Cutting an outline up takes time that grows with the cube of this.
MAX_CORNERS = 200
_MOST_IN_A_PIECE = 8


def write_outline(points: Polygon) -> str:
    return " ".join(f"{round(x, 3)},{round(y, 3)}" for x, y in points)


def read_outline(text: str) -> Polygon:
    try:
        numbers = [float(word) for word in re.findall(r"[^\s,]+", text)]
    except ValueError:
        numbers = [math.nan]
    if len(numbers) % 2 or not all(abs(each) < 1e5 for each in numbers):
        raise MachineError('an outline is pairs of numbers, as in "0,0 16,0 0,16"')
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def convex_hull(points: Iterable[Point]) -> Polygon:
    ordered, hull = sorted(set(points)), list[Point]()
    for half in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in half:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return tuple(hull)


def convex_pieces(outline: Polygon) -> list[Polygon]:
    """In metres. Doubled and straight corners are dropped, and a concave outline is cut into triangles."""
    if len(outline) > MAX_CORNERS:
        raise MachineError(f"its outline has more than the limit of {MAX_CORNERS} corners")
    points = _tidied(outline)
    if len(points) < 3:
        raise MachineError("its outline encloses nothing")
    sides = list(pairwise((*points, *points[:1])))
    if any(_cross(*first, *second) for first, second in combinations(sides, 2)):
        raise MachineError("its outline crosses itself")
    if area(tuple(points)) < 0:
        points.reverse()
    convex = all(_turn(points[n - 2], points[n - 1], points[n]) > 0 for n in range(len(points)))
    pieces = [tuple(points)] if convex and len(points) <= _MOST_IN_A_PIECE else _triangles(points)
    if not (pieces := [piece for piece in pieces if _thickness(piece) >= LEAST_SIZE / 2]):
        raise MachineError("its outline encloses next to nothing")
    return pieces


def _tidied(outline: Polygon) -> list[Point]:
    points = list(outline)
    while len(points) >= 3:
        for n in range(len(points)):
            a, b, c = points[n - 2], points[n - 1], points[n]
            if dist(b, c) < LEAST_SIZE or abs(_turn(a, b, c)) < 1e-7:
                del points[n - 1]
                break
        else:
            break
    return points


def _triangles(points: list[Point]) -> list[Polygon]:
    """Clips one ear after another, the fattest first."""
    triangles: list[Polygon] = []
    while len(points) >= 3:
        corners = {n: (points[n - 2], points[n - 1], points[n]) for n in range(len(points))}
        fattest = sorted(corners, key=lambda n: -_thickness(corners[n]))
        ear = next((n for n in fattest if _is_ear(corners[n], points)), None)
        if ear is None:
            break
        triangles.append(corners[ear])
        del points[ear - 1]
    return triangles


def _is_ear(corner: Polygon, points: list[Point]) -> bool:
    a, b, c = corner
    inside = (
        p for p in points if p not in corner and min(_turn(a, b, p), _turn(b, c, p), _turn(c, a, p)) >= 0
    )
    return _turn(a, b, c) > 0 and not any(inside)


def _thickness(piece: Polygon) -> float:
    return 2 * abs(area(piece)) / (max(dist(a, b) for a, b in combinations(piece, 2)) or 1.0)


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
