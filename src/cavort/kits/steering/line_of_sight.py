"""What hides one actor from another, and stands in its way: solid ground, and solid actors."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor
from typing import Any

from cavort.kits.collision.segments import Line, sweeps
from cavort.kits.collision.terrain import SOLID, Terrain, terrain_of
from cavort.kits.steering.body import Box, Point, seen_bounds
from cavort.kits.steering.neighbours import memo, present

# Boxes that only touch do not overlap.
_GAP = 1e-6


class Obstacles:
    def __init__(self, terrain: Terrain | None, boxes: tuple[Box, ...]) -> None:
        self.terrain, self.boxes = terrain, boxes
        self.known: dict[object, Any] = {}  # for what others have worked out from these alone

    def blocks(self, box: Box, own: Box | None = None) -> bool:
        """Outside a level, everything is blocked."""
        left, top, right, bottom = box
        for each in self.boxes:
            across = left < each[2] - _GAP and each[0] + _GAP < right
            if across and top < each[3] - _GAP and each[1] + _GAP < bottom and each != own:
                return True
        if not (terrain := self.terrain):
            return False
        return not (top >= -_GAP and bottom <= terrain.height + _GAP) or terrain.blocks(box)

    def clear(self, start: Point, end: Point, across: float = 0.0, down: float = 0.0) -> bool:
        """Whether a box with these half sides can slide from one point to the other.

        A solid actor around either point does not count: it is the one who looks, or who is looked for.
        """
        for box in self.boxes:
            if _crosses(start, end, box, across, down) and not (_holds(box, start) or _holds(box, end)):
                return False
        return not (self.terrain and _meets_ground(self.terrain, start, end, across, down))


def obstacles_of(actor: Any) -> Obstacles:
    context, room = actor.context, actor.scene.room
    if (found := memo(context).get((Obstacles, room))) is None:
        terrain = terrain_of(room.level) if room.level else None
        frames = (seen_bounds(each) for each in present(context, room) if _is_obstacle(each))
        boxes = tuple(each.box_at(each.x, each.y) for each in frames if each.across and each.down)
        found = context.cache.get(Obstacles)
        if not (found and found.terrain is terrain and found.boxes == boxes):
            found = context.cache[Obstacles] = Obstacles(terrain, boxes)
        memo(context)[Obstacles, room] = found
    assert isinstance(found, Obstacles)
    return found


def _is_obstacle(each: Any) -> bool:
    if getattr(each, "o_solid", False) is not True or getattr(each, "o_one_way", False) is True:
        return False
    placed = type(getattr(each, "o_x", None)) is float and type(getattr(each, "o_y", None)) is float
    return placed and getattr(each, "steering_blocks", True)


def _holds(box: Box, point: Point) -> bool:
    return box[0] < point[0] < box[2] and box[1] < point[1] < box[3]


def _crosses(start: Point, end: Point, box: Box, across: float, down: float) -> bool:
    """A thin ray is stopped even where it only grazes, so that it cannot slip between two tiles."""
    first, last, gap = 0.0, 1.0, _GAP if across or down else -_GAP
    for at, to, low, high in (
        (start[0], end[0], box[0] - across + gap, box[2] + across - gap),
        (start[1], end[1], box[1] - down + gap, box[3] + down - gap),
    ):
        if (at <= low and to <= low) or (at >= high and to >= high):
            return False
        if at != to:
            one, other = (low - at) / (to - at), (high - at) / (to - at)
            first, last = max(first, min(one, other)), min(last, max(one, other))
    return first < last


def _meets_ground(terrain: Terrain, start: Point, end: Point, across: float, down: float) -> bool:
    width, height = terrain.tile_width, terrain.tile_height
    for left, top, right, bottom in _stretches(terrain, start, end, across + _GAP, down + _GAP):
        for row in range(max(floor(top / height), 0), min(ceil(bottom / height), terrain.rows)):
            for column in range(max(floor(left / width), 0), min(ceil(right / width), terrain.columns)):
                if terrain.tiles[row * terrain.columns + column] & SOLID:
                    tile = column * width, row * height, (column + 1) * width, (row + 1) * height
                    if _crosses(start, end, tile, across, down):
                        return True
        for line in terrain.lines.near(left, top, right, bottom):
            if not line.one_way and _meets_line(line, start, end, across, down):
                return True
    return False


def _meets_line(line: Line, start: Point, end: Point, across: float, down: float) -> bool:
    first, last = line.ends[:2], line.ends[2:]
    return sweeps(start, end, across, down, first, last) if across or down else _cuts(start, end, first, last)


def _stretches(terrain: Terrain, start: Point, end: Point, across: float, down: float) -> Iterator[Box]:
    """Boxes, about two tiles long, that cover the way. A way far longer than the level gets longer ones."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    tiles = max(abs(dx) / terrain.tile_width, abs(dy) / terrain.tile_height)
    count = ceil(min(tiles / 2, terrain.columns + terrain.rows)) or 1
    for n in range(count):
        xs, ys = (
            (at + path * n / count, at + path * (n + 1) / count)
            for at, path in zip(start, (dx, dy), strict=True)
        )
        yield min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def _cuts(a: Point, b: Point, c: Point, d: Point) -> bool:
    def side(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) <= 0.0 and side(c, d, a) * side(c, d, b) < -_GAP
