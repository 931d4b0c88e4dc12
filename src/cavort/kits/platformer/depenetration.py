"""Freeing a body that its machine has changed, and those that it has closed in on."""

from __future__ import annotations

from cavort.kits.collision.body import box_of, overlap
from cavort.kits.collision.depenetration import push_out
from cavort.kits.platformer.body import Body
from cavort.kits.platformer.move_and_slide import Mover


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
    is_free = push_out(body, mover.colliders)
    if (body.v_x, body.v_y) != before:
        mover.moved(body)
        if body.v_solid:
            box = box_of(body)
            for each in mover.loose_near(box):
                if not each.v_solid and overlap(box, box_of(each)):
                    push_out(each, mover.colliders)
                    mover.moved(each)
    return is_free
