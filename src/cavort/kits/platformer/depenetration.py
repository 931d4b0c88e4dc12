"""Bodies that a machine has put, spawned or grown into something solid are moved to the nearest free spot."""

from __future__ import annotations

from cavort.kits.platformer.body import Body, box_of, overlap
from cavort.kits.platformer.colliders import Colliders
from cavort.kits.platformer.move_and_slide import Mover

# Further than this, a jump to a free spot would look like a fault of its own.
MAX_DISTANCE = 64
# Upward first, since most bodies that are stuck have their feet in the ground.
_DIRECTIONS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


def free(body: Body, colliders: Colliders) -> bool:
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


def make_room(body: Body, mover: Mover) -> list[Body]:
    """Free a body that has changed, and if it is solid, those inside it. Gives those that stay stuck."""
    stuck = [] if body.v_ghost or _free_and_tell(body, mover) else [body]
    if body.v_solid and not body.v_one_way:
        box = box_of(body)
        inside = [each for each in mover.loose_near(box) if each is not body and overlap(box, box_of(each))]
        stuck += [each for each in inside if not _free_and_tell(each, mover)]
    return stuck


def _free_and_tell(body: Body, mover: Mover) -> bool:
    before = body.v_x, body.v_y
    is_free = free(body, mover.colliders)
    if (body.v_x, body.v_y) != before:
        mover.moved(body)
        if body.v_solid:
            box = box_of(body)
            for each in mover.loose_near(box):
                if not each.v_solid and overlap(box, box_of(each)):
                    free(each, mover.colliders)
                    mover.moved(each)
    return is_free
