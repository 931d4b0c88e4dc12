"""The whole Move phase in one pass, for the many bodies that are in open air or on a flat floor.

A test holds this and the general way in step.py to the same results, bit for bit.
"""

from __future__ import annotations

from cavort.kits.collision.body import GENTLE
from cavort.kits.collision.clearings import CELL, LINE_MARGIN, NOWHERE, ROW, cells_near_solids, clearings_of
from cavort.kits.collision.spatial_hash import key_at
from cavort.kits.collision.terrain import Terrain
from cavort.kits.collision.touch import note_fast_bodies
from cavort.kits.platformer.body import LONG_AGO, Body
from cavort.kits.platformer.fast_path import SMALL
from cavort.kits.platformer.jumping import apply_gravity
from cavort.kits.platformer.sleep import sleepers_of
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene


def move_in_the_open(context: KitContext, room: Scene, terrain: Terrain, bodies: list[Body]) -> list[Body]:
    """Gives the others, untouched."""
    clearings, near_solids = (
        clearings_of(terrain),
        cells_near_solids(bodies + context.frozen(Body, room), _was_changed),
    )
    known, sleeping = clearings.known, sleepers_of(context, room).solids.cells
    any_solids, travellers = bool(near_solids or sleeping), set(context.travellers(room))
    others: list[Body] = []
    for body in bodies:
        x, y, height = body.v_x, body.v_y, body.v_height
        middle = y - height * 0.5
        clearing = known.get(x // CELL + middle // CELL * ROW) or clearings.at(x, middle)
        if clearing is NOWHERE:
            others.append(body)
            continue
        left, top, right, bottom, has_floor = clearing
        vx, vy, width = body.v_vx, body.v_vy, body.v_width
        if not body.v_floats:
            vy += body.v_gravity
            if body.jumping or vy > body.v_max_fall:
                vy = apply_gravity(body, body.v_vy, body.jumping)
        across, down = (vx if vx > 0.0 else -vx), (vy if vy > 0.0 else -vy)
        rise = across * GENTLE + 0.02
        wide, high = width * 0.5 + rise, rise + down
        floor = y == bottom and has_floor and vy >= 0.0 and not body.v_ghost
        # Short tests, since CPython 3.11 compares floats quickly only before a short jump.
        if not (
            left < x - wide and x + wide < right and top < y - height - high and (floor or y + high < bottom)
        ):
            others.append(body)
            continue
        size = height if height > width else width
        if not (width >= 0.01 and height >= 0.01 and size * 0.5 + across + down <= SMALL):
            others.append(body)
            continue
        if (
            body.v_solid
            or body.v_attached_to
            or body.v_floor_actor
            or body.knocked
            or body.steer_lock
            or (travellers and body in travellers)
            or (any_solids and ((key := key_at(x, middle)) in near_solids or key in sleeping))
            or body.v_corner_correction >= LINE_MARGIN
        ):
            others.append(body)
            continue
        if across > width or down > height:
            body.v_vy = vy
            note_fast_bodies(context, [body])
        body.last_y = y
        if vx:
            body.v_x = x = x + vx
            if body.v_turns:
                body.v_facing = 1.0 if vx > 0.0 else -1.0
        if floor:
            body.v_vy, body.air_ticks, body.jumping = 0.0, 0.0, False
        else:
            body.v_y = y = y + vy
            body.v_vy = vy
            if vy < 0.0:
                body.air_ticks = LONG_AGO
            elif body.air_ticks < LONG_AGO:
                body.air_ticks += 1.0
        body.rest = (x, y, width, height, body.v_ghost, False)
        body.v_floor, body.v_wall_actor, body.draw_offset_y = floor, None, 0.0
        body.v_ceiling = body.v_wall = body.v_wall_left = body.v_wall_right = body.v_thin_floor = False
        body.on_line = body.v_hazard = body.v_ladder = body.v_ladder_below = False
    return others


def _was_changed(body: Body) -> bool:
    return body.rest != (body.v_x, body.v_y, body.v_width, body.v_height, body.v_ghost, body.v_solid)
