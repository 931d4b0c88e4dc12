"""A room's Box2D world, made again from its bodies' present poses, speeds and joints."""

from __future__ import annotations

import math
from collections.abc import Iterator

from cavort.devtools.hot_reload.object_map import ObjectMap
from cavort.kits.rigid.body import Body, Order, Settings, check_settings, settings_of
from cavort.kits.rigid.ground import edges_of, setting
from cavort.kits.rigid.journal import Journal, LiveWorld, entry_of, live_in
from cavort.kits.rigid.journal_storage import after
from cavort.kits.rigid.senses import motion_of, pose_of
from cavort.model.maths import MachineError
from cavort.runtime.faults import ActorError
from cavort.runtime.scenes import Scene


def migrate_world(object_map: ObjectMap) -> None:
    for old, new in object_map.scenes:
        if not old.closed:
            _migrate_room(old, new, object_map)


def _migrate_room(old: Scene, new: Scene, object_map: ObjectMap) -> None:
    """The new journal starts with one entry that builds everything."""
    if not entry_of(old):
        return
    live = live_in(object_map.old.context, old)
    scale = setting(new.level, "pixels_per_metre")
    bodies = {each: object_map(each) for each in live.physics.bodies if each.alive}
    bodies = {was: body for was, body in bodies.items() if body.alive and isinstance(body, Body)}
    if not bodies:
        return
    undisturbed = len(bodies) == len(live.physics.bodies) and _ground(old) == _ground(new)
    orders: list[Order] = []
    for was, body in bodies.items():
        if object_map.new.context.is_traveller(body) and object_map.new.context.neighbours(new):
            orders.append(("admit", body))
        orders += _building(was, body, live, scale)
        undisturbed &= body.made_as == was.made_as and body.written == was.written
    for kind, was, other, (x, y) in live.physics.joints():
        if was in bodies and (other is None or other in bodies):
            anchor = x * live.scale / scale, y * live.scale / scale
            orders.append((kind, object_map(was), object_map(other), anchor if kind == "hinge" else None))
    pairs = (pair for pair in live.physics.touching() if all(each is None or each in bodies for each in pair))
    asleep = (body for was, body in bodies.items() if undisturbed and live.physics.sleeps(was))
    orders.append(("resume", object_map(tuple(pairs)), tuple(asleep)))
    new.state(Journal).entry = after(None, tuple(orders), steps=0)


def _ground(room: Scene) -> object:
    level = room.level
    return level and edges_of(level), setting(level, "gravity"), setting(level, "pixels_per_metre")


def _building(was: Body, body: Body, live: LiveWorld, scale: float) -> Iterator[Order]:
    body.made_as = settings = Settings(*settings_of(body))
    try:
        check_settings(settings, scale)
    except MachineError as error:
        raise ActorError(body, f"its body cannot be made: {error}") from None
    (x, y, angle), (vx, vy, spin) = pose_of(was, live), motion_of(was, live)
    yield "build", body, settings, not body.machine.handled_events.isdisjoint(("contact", "parted"))
    yield "place", body, x / scale, y / scale, math.radians(angle)
    yield "propel", body, vx, vy, math.radians(spin)
