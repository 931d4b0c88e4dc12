"""Actors that are far out of view sleep, so a large level costs no more than a small one."""

from __future__ import annotations

from cavort.kits.collision.body import NEARBY, box_of, overlap
from cavort.kits.collision.spatial_hash import SpatialHash
from cavort.kits.platformer.body import Body
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

# In pixels beyond the view. The gap between the two keeps an actor on the border from flickering.
WAKE_WITHIN, SLEEP_BEYOND = 64.0, 96.0


class Sleepers:
    """Those of one level, by place."""

    def __init__(self, context: KitContext, room: Scene) -> None:
        self.everyone: SpatialHash[Body] = SpatialHash()
        self.solids: SpatialHash[Body] = SpatialHash(NEARBY)
        for actor in context.actors(Body):
            if actor.asleep and actor.scene.room is room:
                self.add(actor)

    def add(self, body: Body) -> None:
        self.everyone.add(body, *box_of(body))
        if body.v_solid:
            self.solids.add(body, *box_of(body))

    def discard(self, body: Body) -> None:
        self.everyone.discard(body, *box_of(body))
        self.solids.discard(body, *box_of(body))


def sleepers_of(context: KitContext, room: Scene) -> Sleepers:
    rooms: dict[Scene, Sleepers] = context.cache.setdefault(Sleepers, {})
    if room not in rooms:
        for closed in [each for each in rooms if each.closed]:
            del rooms[closed]
        rooms[room] = Sleepers(context, room)
    return rooms[room]


def update(context: KitContext, room: Scene, awake: list[Body]) -> None:
    camera = room.camera
    if camera.target and not camera.placed:
        return
    sleepers = sleepers_of(context, room)
    left, top, right, bottom = camera.box(context.view)
    keep = (left - SLEEP_BEYOND, top - SLEEP_BEYOND, right + SLEEP_BEYOND, bottom + SLEEP_BEYOND)
    for body in awake:
        if not body.v_sleeps or (keep[0] < body.v_x < keep[2] and keep[1] < body.v_y < keep[3]):
            continue
        if not (overlap(box_of(body), keep) or camera.keeps(body) or body.v_attached_to):
            context.set_asleep(body, True)
            sleepers.add(body)
    view = (left - WAKE_WITHIN, top - WAKE_WITHIN, right + WAKE_WITHIN, bottom + WAKE_WITHIN)
    for body in list(sleepers.everyone.near(*view)):
        if not body.alive or overlap(box_of(body), view):
            sleepers.discard(body)
            if body.alive:
                body.rest = None  # a platform may have come to where it lay
                context.set_asleep(body, False)
