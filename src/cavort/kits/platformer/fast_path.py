"""What the mover and `update_senses` would do, in a fifth of the time, for a body on plain ground.

Plain means whole tiles, and gentle slopes under its feet. A test holds both ways to the same results.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import inf

from cavort.kits.collision.body import EPSILON, GENTLE, NEARBY, REACH, TOLERANCE
from cavort.kits.collision.segments import Line
from cavort.kits.collision.terrain import ONE_WAY, SOLID, Terrain
from cavort.kits.platformer.body import Body
from cavort.kits.platformer.move_and_slide import STRIDE, Mover
from cavort.kits.platformer.senses import slope_offset

_GROUND = SOLID | ONE_WAY
# The most that half a body's size and its step may come to. It leaves room, within one cell of an index,
# for rounding a corner and for a block that is pushed its way.
SMALL = NEARBY - 6.0


def move_simply(body: Body, terrain: Terrain, lines: Iterable[Line] | None, mover: Mover) -> bool:
    """Gives False, having changed nothing, if the ground is not plain after all."""
    x, y, vx, vy, half, height = body.v_x, body.v_y, body.v_vx, body.v_vy, body.v_width * 0.5, body.v_height
    across, along = terrain.across, terrain.along
    slopes, ground, rise = [], inf, (vx if vx > 0.0 else -vx) * GENTLE + 0.01
    if lines:
        wide, high = (
            (half + rise + body.v_corner_correction, rise - vy) if vy < 0.0 else (half + rise, rise + vy)
        )
        left, top, right, bottom = x - wide, y - height - high, x + wide, y + high
        for line in lines:  # a comprehension would make these four slow closure variables
            if line.left < right and line.right > left and line.top < bottom and line.bottom > top:
                slopes.append(line)
    if slopes:
        for line in slopes:
            if line.one_way or not line.gentle or line.highest(x - half, x + half) < y - TOLERANCE:
                return False
            if (ahead := line.highest(x + vx - half, x + vx + half)) < ground:
                ground = ahead
        if ground < y - rise or not -STRIDE <= vx <= STRIDE:
            return False
        if ground < y:
            if along(y - height, -STRIDE - 1.0, x - half - rise, x + half + rise) != y - height + (
                -STRIDE - 1.0
            ):
                return False
            y = ground
    if vx:
        side = half if vx > 0.0 else -half
        reached = across(x + side, vx, y - height, y)
        if reached == x + side + vx:
            x += vx
        elif slopes:
            return False
        else:
            body.v_vx = 0.0 if abs(x + side + vx - reached) > EPSILON else vx
            x = reached - side
    left, right, floor = x - half, x + half, False
    if vy >= 0.0:
        hugs = slopes and vx and body.v_floor
        reach = rise if hugs and rise > vy else vy
        tile = along(y, reach + REACH, left, right, _GROUND)
        landing = tile if tile < ground else ground
        if hugs and landing < y + reach and (ground < tile or body.on_line):
            y, floor = landing, True
        else:
            floor = landing < y + vy + REACH and (landing == ground or tile != y + (reach + REACH))
            y = landing if landing < y + vy else y + vy
        body.on_line = floor and ground < tile
    else:
        reached, goal = along(y - height, vy, left, right), y + vy
        if reached == y - height + vy:
            y = goal
        elif slopes:
            return False
        else:
            body.v_x, body.v_y = x, reached + height
            if not mover.round_corner(body, goal):
                body.v_vy = 0.0
                floor = along(body.v_y, REACH, left, right, _GROUND) != body.v_y + REACH
            x, y = body.v_x, body.v_y
            left, right = x - half, x + half
        body.on_line = False
    body.v_x, body.v_y, body.v_floor = x, y, floor
    if floor:
        body.v_vy = 0.0
    body.draw_offset_y = slope_offset(body, terrain, slopes) if body.on_line and slopes else 0.0
    thin = floor and terrain.has_one_ways and ground > y + REACH
    body.v_thin_floor = thin and along(y, REACH, left, right) == y + REACH
    # Only an edge that lies on a line of the grid can touch a tile.
    wide, high, top, near = terrain.tile_width, terrain.tile_height, y - height, 2.0 * REACH
    body.v_ceiling = (top + REACH) % high < near and along(top, -REACH, left, right) != top - REACH
    body.v_wall_left = at_left = (left + REACH) % wide < near and across(left, -REACH, top, y) != left - REACH
    body.v_wall_right = at_right = (right + REACH) % wide < near and across(
        right, REACH, top, y
    ) != right + REACH
    body.v_wall = at_left if body.v_facing < 0.0 else at_right
    body.v_floor_actor = body.v_wall_actor = None
    return True
