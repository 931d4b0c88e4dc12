"""A stand-in for an actor, which the platformer kit's own code moves through a level."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import ceil, copysign, floor
from typing import NamedTuple, cast

from cavort.kits.collision.body import GENTLE, REACH, Box
from cavort.kits.collision.colliders import Colliders
from cavort.kits.collision.segments import Line
from cavort.kits.collision.terrain import ONE_WAY, SOLID, Terrain
from cavort.kits.platformer.body import Body
from cavort.kits.platformer.jumping import apply_gravity, launch_speed
from cavort.kits.platformer.move_and_slide import Mover

# A walker gets over a lip of this height, and `drop_through` sinks it by as much.
LIP = 2.0

Solid = tuple[float, float, float, float, bool]  # an actor's x, y, width and height, and if it is one-way


class Walker(NamedTuple):
    """All that decides where an actor can go. Those that are alike in it share a graph."""

    width: float
    height: float
    gravity: float
    max_fall: float
    apex_gravity: float
    apex_ticks: float
    corner_correction: float
    speed: float
    jump_height: float  # 0 if it does not jump
    climbs: bool


class _Dummy:
    """What the mover reads of a body."""

    v_vx = v_vy = v_push_speed = 0.0
    v_facing = 1.0
    v_solid = v_ghost = v_floor = on_line = False

    def __init__(self, x: float, y: float, width: float, height: float, one_way: bool = False) -> None:
        self.v_x, self.v_y, self.v_width, self.v_height, self.v_one_way = x, y, width, height, one_way


class Probe:
    def __init__(self, terrain: Terrain, solids: tuple[Solid, ...], walker: Walker) -> None:
        self.terrain, self.walker, self.half = terrain, walker, walker.width / 2
        self.colliders = Colliders(terrain, [cast("Body", _Dummy(*each)) for each in solids])
        self._mover = Mover(self.colliders, ())
        self._body = cast("Body", _Dummy(0.0, 0.0, walker.width, walker.height))
        for name in ("gravity", "max_fall", "apex_gravity", "apex_ticks", "corner_correction"):
            setattr(self._body, f"v_{name}", getattr(walker, name))
        self.launch_speed(walker.jump_height)  # so that a jump that cannot be is refused before any search

    def box(self, x: float, y: float) -> Box:
        return x - self.half, y - self.walker.height, x + self.half, y

    def hurts(self, x: float, y: float) -> bool:
        return self.terrain.zone_at("hazard", self.box(x, y)) is not None

    def fits(self, x: float, y: float) -> bool:
        return not (self.colliders.blocks(self._body, self.box(x, y)) or self.hurts(x, y))

    def sweep(self, x: float, y: float, distance: float, one_ways: bool = True) -> tuple[float, bool]:
        """How far the feet get up or down, and whether something stops them."""
        self._body.v_x, self._body.v_y = x, y
        to, what, _ = self.colliders.sweep(self._body, True, distance, one_ways=one_ways)
        return to, what is not None

    def floor(self, x: float, y: float, within: float) -> float | None:
        """The height of the ground that lies at most so far down, unless it is too steep to stand on."""
        self._body.v_x, self._body.v_y = x, y - 0.01
        to, what, slope = self.colliders.sweep(self._body, True, within + 0.02)
        return to if what is not None and abs(slope) <= GENTLE else None

    def is_walled(self, x: float, y: float, distance: float) -> bool:
        self._body.v_x, self._body.v_y = x, y
        return self.colliders.sweep(self._body, False, distance)[1] is not None

    def glide(self, x: float, y: float, to: float) -> float:
        """How far toward `to` it surely walks, and could walk back, on one level line or row of tiles."""
        body, sweep, way = self._body, self.colliders.sweep, copysign(1.0, to - x)
        body.v_x, body.v_y = x, y - 0.01
        level, ground, _ = sweep(body, True, 0.02)
        if isinstance(ground, Line) and ground.top == ground.bottom == y:
            end = ground.right if way > 0.0 else ground.left
        elif ground is self.terrain and level == y:
            end = self._end_of_tiles(x, y, to)
        else:
            return x
        body.v_y = y
        body.v_x = to = sweep(body, False, way * min(way * (to - x), way * (end - x) + self.half - REACH))[0]
        if way * (to - x) <= 0.0 or sweep(body, False, x - to)[1]:
            return x
        passed = min(x, to) - self.half, y - self.walker.height, max(x, to) + self.half, y
        return x if self.terrain.zone_at("hazard", passed) else to

    def _end_of_tiles(self, x: float, y: float, to: float) -> float:
        terrain, way = self.terrain, 1 if to > x else -1
        column, row = floor(x / terrain.tile_width), round(y / terrain.tile_height) * terrain.columns
        while 0 <= column < terrain.columns and terrain.tiles[row + column]:
            if way * (column * terrain.tile_width - to) > terrain.tile_width:
                break
            column += way
        return (column + (way < 0)) * terrain.tile_width

    def stride(self, x: float, y: float, to: float) -> float | None:
        """Its height after walking to `to`, less than a tile off. None if it is stopped, falls or is hurt."""
        terrain, body, far = self.terrain, self._body, abs(to - x) + LIP
        left, top, right, _ = self.box(x, y)
        area = left - far, top - far, right + far, y + far
        if not (terrain.lines.near(*area) or terrain.zones.near(*area) or self.colliders.solids.near(*area)):
            side = right if to > x else left
            if terrain.across(side, to - x, top, y) != side + (to - x):
                return None
            ground = terrain.along(y - 0.01, 0.02, to - self.half, to + self.half, SOLID | ONE_WAY)
            return ground if ground < y + 0.005 else None
        if (reach := self.glide(x, y, to)) != x and abs(reach - to) < 1e-9:
            return y
        parts, start = ceil(abs(to - x) / LIP), x
        for part in range(parts - 1, -1, -1):
            goal = to - (to - start) * part / parts
            body.v_x, body.v_y, body.v_vy, body.v_floor = x, y, 0.0, True
            if self._mover.walk(body, goal - x):
                return None
            found = self.floor(goal, body.v_y, LIP * GENTLE)
            if found is None or self.hurts(goal, found):
                return None
            x, y = goal, found
        return y

    def launch_speed(self, height: float) -> float:
        return -launch_speed(self._body, height) if height else 0.0

    def fall(self, vy: float, jumping: bool) -> float:
        return apply_gravity(self._body, vy, jumping)

    def fly(
        self, xs: tuple[float, ...], y: float, height: float, standing: bool
    ) -> Iterator[tuple[float, float, bool]]:
        """Tick by tick, where it is and whether it stands, as it jumps so high and steers for each x."""
        body, speed = self._body, self.walker.speed
        body.v_x, body.v_y, body.v_floor = xs[0], y, standing
        body.on_line = standing and isinstance(self.colliders.sweep(body, True, REACH)[1], Line)
        body.v_vy = self.launch_speed(height)
        for tick in count(1):
            body.v_vx = max(-speed, min(xs[tick] - body.v_x, speed)) if tick < len(xs) else 0.0
            body.v_vy = self.fall(body.v_vy, bool(height))
            self._mover.advance(body)
            _, ground, slope = self.colliders.sweep(body, True, REACH) if body.v_vy >= 0.0 else (0, None, 0)
            body.v_floor, body.on_line = ground is not None and abs(slope) <= GENTLE, isinstance(ground, Line)
            if body.v_floor:
                body.v_vy = 0.0
            yield body.v_x, body.v_y, body.v_floor
