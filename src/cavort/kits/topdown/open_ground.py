"""The whole Move phase in one pass, for the many bodies that have nothing in their way.

A test holds this and the general way in step.py to the same results, bit for bit.
"""

from __future__ import annotations

from collections.abc import Container
from math import ceil

from cavort.kits.collision.body import NEARBY, box_of
from cavort.kits.collision.clearings import CELL, ROW, cells_near_solids, clearings_of
from cavort.kits.collision.spatial_hash import key_at
from cavort.kits.collision.terrain import OPEN_GROUND, terrain_of
from cavort.kits.collision.touch import note_fast_bodies
from cavort.kits.topdown.body import STRIDE, Walker
from cavort.model.portable_math import hypot
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

_SURELY_ONE_STRIDE = 0.99 * STRIDE * STRIDE


def move_in_the_open(
    context: KitContext, room: Scene, bodies: list[Walker], travellers: Container[object]
) -> list[Walker]:
    """Gives the others, untouched."""
    clearings = clearings_of(terrain_of(room.level) if room.level else OPEN_GROUND)
    known, near_solids = clearings.known, cells_near_solids(bodies + context.frozen(Walker, room), _was_put)
    others: list[Walker] = []
    for body in bodies:
        x, y, vx, vy, half, height = (
            body.v_x,
            body.v_y,
            body.v_vx,
            body.v_vy,
            body.v_width * 0.5,
            body.v_height,
        )
        middle = y - height * 0.5
        left, top, right, bottom, _ = known.get(x // CELL + middle // CELL * ROW) or clearings.at(x, middle)
        across, down = (vx if vx > 0.0 else -vx), (vy if vy > 0.0 else -vy)
        wide, high = half + across + 0.01, down + 0.01
        # Short tests, since CPython 3.11 compares floats quickly only before a short jump.
        if not (left < x - wide and x + wide < right and top < y - height - high and y + high < bottom):
            others.append(body)
            continue
        if not (half >= 0.005 and height >= 0.01 and wide < NEARBY and height * 0.5 + high < NEARBY):
            others.append(body)
            continue
        if (
            body.v_solid
            or not (vx or vy)
            or body in travellers
            or (near_solids and key_at(x, middle) in near_solids)
        ):
            others.append(body)
            continue
        if across > 2.0 * half or down > height:
            note_fast_bodies(context, [body])
        if body.v_ghost or vx * vx + vy * vy < _SURELY_ONE_STRIDE:
            x, y = x + vx, y + vy
        else:
            for _ in range(strides := ceil(hypot(vx, vy) / STRIDE)):
                x, y = x + vx / strides, y + vy / strides
        body.v_x, body.v_y, body.v_wall_actor = x, y, None
        body.v_wall = body.v_hazard = False
        body.in_the_open, body.stood = not body.v_ghost, ((x - half, y - height, x + half, y), False)
    return others


def _was_put(body: Walker) -> bool:
    return not (body.in_the_open and body.stood and body.stood[0] == box_of(body))
