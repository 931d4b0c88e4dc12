"""Boxes of a level that hold no ground at all. One look-up tells that a body inside one meets nothing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from cavort.kits.collision.body import MAX_POSITION, NEARBY, Box, Boxed, box_of, check_limits
from cavort.kits.collision.depenetration import MAX_DISTANCE
from cavort.kits.collision.spatial_hash import SpatialHash
from cavort.kits.collision.terrain import ONE_WAY, OPEN_GROUND, SOLID, Terrain

# The key of a place is `x // CELL + y // CELL * ROW`. Hot loops write that out, to save a call.
CELL, ROW = 16.0, 1_000_003.0
# Sweeps look this far to the side for a line, and lines and zones are kept so far from a clearing.
LINE_MARGIN = 5.0
# A clearing grows by tiles until it is this far from its place on each side.
_REACH = 24.0
_MOST_KEPT = 100_000
# With fewer bodies than this, finding out where the solids are costs more than clearings save.
MANY = 24

# A box, and whether whole solid tiles lie under all of it. A plain tuple unpacks faster than a named one.
Clearing = tuple[float, float, float, float, bool]
NOWHERE: Clearing = (0.0, 0.0, 0.0, 0.0, False)
_FAR = MAX_POSITION / 4
_EVERYWHERE: Clearing = (-_FAR, -_FAR, _FAR, _FAR, False)


class Clearings:
    """Those of one terrain, each found when it is first asked for. None reaches past the level's edge."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.known: dict[float, Clearing] = {}

    def at(self, x: float, y: float) -> Clearing:
        """A clearing near the point. It need not hold the point, and may be `NOWHERE`."""
        key = x // CELL + y // CELL * ROW
        if key not in self.known:
            if len(self.known) > _MOST_KEPT:
                self.known.clear()
            self.known[key] = self._around((x // CELL + 0.5) * CELL, (y // CELL + 0.5) * CELL)
        return self.known[key]

    def holds(self, box: Box) -> bool:
        """Whether the box is surely clear of all ground."""
        left, top, right, bottom, _ = self.at((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
        return left < box[0] and top < box[1] and box[2] < right and box[3] < bottom

    def _around(self, x: float, y: float) -> Clearing:
        terrain = self._terrain
        if terrain is OPEN_GROUND:
            return _EVERYWHERE
        if not (0.0 < x < terrain.width and 0.0 < y < terrain.height):
            return NOWHERE
        wide, high = terrain.tile_width, terrain.tile_height
        box = [x // wide * wide, y // high * high, (x // wide + 1.0) * wide, (y // high + 1.0) * high]
        if terrain.is_solid_at(x, y) or not self._is_clear(*box):
            return NOWHERE
        for side, step, start in ((0, -wide, x), (2, wide, x), (1, -high, y), (3, high, y)):
            while abs(box[side] - start) < _REACH:
                box[side] += step
                if not self._is_clear(*box):
                    box[side] -= step
                    break
        left, top, right, bottom = box
        first = int(bottom / high) * terrain.columns
        under = terrain.tiles[first + int(left / wide) : first + int(right / wide)]
        has_floor = bool(under) and all(cell & SOLID for cell in under)
        return left, top, right, bottom, has_floor and self._has_no_shapes(left, top, right, bottom + NEARBY)

    def _is_clear(self, left: float, top: float, right: float, bottom: float) -> bool:
        terrain, box = self._terrain, (left, top, right, bottom)
        inside = left >= 0.0 and top >= 0.0 and right <= terrain.width and bottom <= terrain.height
        return inside and not terrain.tiles_block(box, SOLID | ONE_WAY) and self._has_no_shapes(*box)

    def _has_no_shapes(self, left: float, top: float, right: float, bottom: float) -> bool:
        box = left - LINE_MARGIN, top - LINE_MARGIN, right + LINE_MARGIN, bottom + LINE_MARGIN
        shapes = [(e.left, e.top, e.right, e.bottom) for e in self._terrain.lines.near(*box)]
        shapes += [each.box for each in self._terrain.zones.near(*box)]
        return not any(
            e[0] <= box[2] and box[0] <= e[2] and e[1] <= box[3] and box[1] <= e[3] for e in shapes
        )


@lru_cache(maxsize=16)
def clearings_of(terrain: Terrain) -> Clearings:
    return Clearings(terrain)


def cells_near_solids(bodies: Iterable[Boxed], was_changed: Callable[[Boxed], bool]) -> Collection[int]:
    """The hash cells that a solid may come near on this tick, also if it is pushed, carried or freed."""
    grid: SpatialHash[Boxed] = SpatialHash()
    for body in [each for each in bodies if each.v_solid]:
        check_limits(body)
        left, top, right, bottom = box_of(body)
        far = 2.0 * (NEARBY + abs(body.v_vx) + abs(body.v_vy)) + MAX_DISTANCE * was_changed(body)
        grid.add(body, left - far, top - far, right + far, bottom + far)
    return grid.cells
