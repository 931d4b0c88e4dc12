"""Bodies that a machine has put, spawned or grown into something solid are moved to the nearest free spot."""

from __future__ import annotations

from cavort.kits.collision.body import Boxed, box_of
from cavort.kits.collision.colliders import Colliders

# Further than this, a jump to a free spot would look like a fault of its own.
MAX_DISTANCE = 64
# Upward first, since most bodies that are stuck have their feet in the ground.
_DIRECTIONS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


def push_out(body: Boxed, colliders: Colliders[Boxed]) -> bool:
    """Gives whether the body is now outside everything solid."""
    if not colliders.blocks(body, box_of(body)):
        return True
    half, height = body.v_width / 2, body.v_height
    for distance in range(1, MAX_DISTANCE + 1):
        for across, down in _DIRECTIONS:
            # Whole pixels, so that a body fits a gap of just its size.
            x = round(body.v_x - half) + half + across * distance if across else body.v_x
            y = float(round(body.v_y) + down * distance) if down else body.v_y
            if not colliders.blocks(body, (x - half, y - height, x + half, y)):
                body.v_x, body.v_y = x, y
                return True
    return False
