"""What stops a box in one level on one tick: the terrain, the level's edges, and other boxes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf

from cavort.kits.collision.body import EPSILON, NEARBY, REACH, Box, box_of
from cavort.kits.collision.colliders import Colliders, Obstacle
from cavort.kits.collision.spatial_hash import SpatialHash
from cavort.kits.collision.terrain import OPEN_GROUND, Terrain, terrain_of
from cavort.kits.topdown.body import Walker
from cavort.runtime.actor import Actor
from cavort.runtime.scenes import Scene


class TopdownColliders(Colliders[Walker]):
    def __init__(
        self, room: Scene, present: Sequence[Walker] = (), seams: Mapping[Actor, Terrain] | None = None
    ) -> None:
        level = room.level
        super().__init__(terrain_of(level) if level else OPEN_GROUND, seams=seams)
        self._top, self._bottom = (0.0, float(level.height)) if level else (-inf, inf)
        self._present = [body for body in present if not body.v_ghost]
        self._solids = _index([body for body in self._present if body.v_solid])
        # Only a solid that moves asks for these.
        self._all: SpatialHash[Walker] | None = None

    def note(self, body: Walker) -> None:
        """That it has moved."""
        if body.v_solid:
            self._solids.add(body, *box_of(body))
        if self._all:
            self._all.add(body, *box_of(body))

    def _obstacles_of(self, body: Walker) -> SpatialHash[Walker]:
        if not body.v_solid:
            return self._solids
        self._all = self._all or _index(self._present)
        return self._all

    def blocks(self, body: Walker, box: Box) -> bool:
        """By the level alone. One that an actor has closed in on may walk out."""
        if body in self.seams:
            return self.seams[body].blocks(box)
        return box[1] < self._top - REACH or box[3] > self._bottom + REACH or self.terrain.blocks(box)

    def reach(self, body: Walker, vertical: bool, distance: float) -> tuple[float, Obstacle[Walker]]:
        """The `x` or `y` that the body gets to along one axis, and what stops it there."""
        to, what, _ = self.sweep(body, vertical, distance, one_ways=False)
        start, sign = body.v_y if vertical else body.v_x, 1.0 if distance > 0.0 else -1.0
        if vertical and body not in self.seams:
            limit = max(self._bottom, start) if distance > 0.0 else min(self._top + body.v_height, start)
            if (to - limit) * sign > 0.0:
                to, what = limit, self.terrain
        box, far = box_of(body), abs(distance)
        along, across = (1, 0) if vertical else (0, 1)
        lead, rear = (along + 2, along) if distance > 0.0 else (along, along + 2)
        for other in self._obstacles_of(body).near(box[0] - far, box[1] - far, box[2] + far, box[3] + far):
            if other is body:
                continue
            there = box_of(other)
            if there[across] < box[across + 2] - EPSILON and box[across] + EPSILON < there[across + 2]:
                gap = (there[rear] - box[lead]) * sign
                stop = there[rear] - (box[lead] - start) if gap > 0.0 else start
                # Of those that are equally near, a door counts before the wall that it is set in,
                # and the older of two actors whatever the order of the index.
                comes_first = other.id < what.id if isinstance(what, Actor) else what is not None
                tie = comes_first and abs(stop - to) <= EPSILON
                if gap > -REACH and ((to - stop) * sign > 0.0 or tie):
                    to, what = stop, other
        return to, what


def _index(bodies: list[Walker]) -> SpatialHash[Walker]:
    grid: SpatialHash[Walker] = SpatialHash(NEARBY)
    for body in bodies:
        grid.add(body, *box_of(body))
    return grid
