"""Triggers and actions that ask about the level around a body."""

from __future__ import annotations

from cavort.kits.collision.body import GENTLE, Box, box_of, overlap
from cavort.kits.collision.clearings import CELL, ROW, Clearings, clearings_of
from cavort.kits.collision.colliders import Colliders
from cavort.kits.collision.seams import terrain_around
from cavort.kits.collision.terrain import ONE_WAY, OPEN_GROUND, SOLID, terrain_in
from cavort.kits.platformer.body import LONG_AGO, Body
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

# Enough to stay under a one-way line that slopes down beside the feet.
_DROP = 2.0


class _Surroundings:
    """What can be asked about at one moment. Solid actors are as the last tick left them."""

    def __init__(self, context: KitContext) -> None:
        self.now, self.revision = context.now, context.revision
        self.solids = [
            (each, (r[0] - r[2] / 2, r[1] - r[3], r[0] + r[2] / 2, r[1]))
            for each in context.present(Body)
            if (r := each.rest) and r[5]
        ]
        self.clearings: dict[Scene, Clearings] = {}

    def enter(self, scene: Scene) -> Clearings:
        found = self.clearings[scene] = clearings_of(terrain_in(scene) or OPEN_GROUND)
        return found


def _surroundings(body: Body) -> _Surroundings:
    context = body.context
    found: _Surroundings | None = context.cache.get(_Surroundings)
    if not (found and found.now == context.now and found.revision == context.revision):
        found = context.cache[_Surroundings] = _Surroundings(context)
    return found


def _is_blocked(body: Body, box: Box, kinds: int) -> bool:
    terrain, room = terrain_around(body.context, body), body.scene.room
    if terrain is None or not all(abs(edge) < 1e9 for edge in box):
        return False
    return terrain.blocks(box, kinds) or any(
        overlap(box, there) and solid is not body and solid.scene.room is room
        for solid, there in _surroundings(body).solids
        if kinds & ONE_WAY or not solid.o_one_way
    )


def solid_at(body: Body, x: float, y: float) -> bool:
    """Whether a point is inside something solid."""
    # Bullets ask this in their thousands, and mostly in the open.
    around = _surroundings(body)
    clearings = around.clearings.get(body.scene) or around.enter(body.scene)
    left, top, right, bottom, _ = clearings.known.get(x // CELL + y // CELL * ROW) or clearings.at(x, y)
    if left < x - 0.01 and x + 0.01 < right and top < y - 0.01 and y + 0.01 < bottom:
        for _, (left, top, right, bottom) in around.solids:
            if left - 1.0 < x < right + 1.0 and top - 1.0 < y < bottom + 1.0:
                break
        else:
            return False
    return _is_blocked(body, (x - 0.01, y - 0.01, x + 0.01, y + 0.01), SOLID)


def room_for(body: Body, height: float) -> bool:
    """Whether the box would fit here if it were this high: for standing up after a slide."""
    left, _, right, bottom = box_of(body)
    return not _is_blocked(body, (left, bottom - min(height, 4096.0), right, bottom), SOLID)


def ledge(body: Body) -> bool:
    """Standing, with no ground just ahead."""
    x, depth = body.v_x + body.v_facing * (body.v_width / 2 + 1.0), (body.v_width + 2.0) * GENTLE
    ahead = (x - 0.5, body.v_y - 2.0, x + 0.5, body.v_y + (depth if body.on_line else 3.0))
    return (
        body.v_floor and terrain_in(body.scene) is not None and not _is_blocked(body, ahead, SOLID | ONE_WAY)
    )


def ladder_x(body: Body) -> float:
    """The middle of the ladder that the body is at or stands on; else its own `x`."""
    terrain, x = terrain_around(body.context, body), body.v_x
    ladder = terrain.zone_at("ladder", (x, body.v_y - body.v_height, x, body.v_y + 1.0)) if terrain else None
    return (ladder[0] + ladder[2]) / 2 if ladder else x


def drop_through(body: Body) -> None:
    """Fall through a `thin_floor`, or start down a ladder from its top."""
    if body.v_thin_floor and (terrain := terrain_around(body.context, body)):
        colliders: Colliders[Body] = Colliders(terrain)
        body.v_y = colliders.sweep(body, True, _DROP, one_ways=False)[0]
        body.v_floor, body.v_floor_actor, body.air_ticks = False, None, LONG_AGO


def level_height(body: Body) -> float:
    """In pixels. An actor whose `y` is well past it has fallen out."""
    return body.context.level_size(body)[1]
