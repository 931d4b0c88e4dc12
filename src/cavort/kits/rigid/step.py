"""The Move phase: what machines asked for goes to Box2D, it steps, and its contacts become events."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cavort.kits.rigid.body import MOTION, POSE, Body, Order, Settings, check_settings, settings_of
from cavort.kits.rigid.ground import setting
from cavort.kits.rigid.journal import LiveWorld, entry_of, live_in
from cavort.kits.rigid.senses import motion_of, pose_of
from cavort.model.maths import MachineError
from cavort.runtime.actor import Actor
from cavort.runtime.faults import ActorError
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

if TYPE_CHECKING:
    from cavort.kits.rigid.box2d_binding import Triple


def scale_of(body: Body) -> float:
    return setting(body.scene.room.level, "pixels_per_metre")


def start(body: Body) -> None:
    try:
        live_in(body.context, body.scene.room)
    except MachineError as error:
        raise ActorError(body, str(error)) from None


def carry(body: Body, dx: float, dy: float) -> None:
    """Each room has a Box2D world of its own, so the body is made again, with its pose and its motion."""
    body.written = {name: getattr(body, f"v_{name}") for name in (*POSE, *MOTION)}
    body.made_as, body.impacts = None, {}


def move(context: KitContext, bodies: list[Body]) -> None:
    asking: dict[Scene, list[Body]] = {}
    for body in bodies:
        if body.written or body.orders or body.made_as != settings_of(body):
            asking.setdefault(body.scene.room, []).append(body)
    for room in context.scenes:
        if (room in asking or entry_of(room)) and not room.suspended:
            live = live_in(context, room)
            if live.physics.bodies and room not in asking and all(map(_is_suspended, live.physics.bodies)):
                continue
            live.advance(room, _orders(live, asking.get(room, [])))
            if torn := live.physics.torn():
                raise ActorError(torn, "Box2D cannot hold its joints; keep the masses of joined bodies alike")
            _report(context, live)


def _is_suspended(body: Body) -> bool:
    return body.alive and body.suspended


def _orders(live: LiveWorld, bodies: list[Body]) -> list[Order]:
    orders: list[Order] = []
    for body, member in live.physics.bodies.items():
        if not body.inactive and not member.paused:
            continue
        if not body.alive:
            last = (*pose_of(body, live), *motion_of(body, live))
            body.written = dict(zip((*POSE, *MOTION), last, strict=True))
            orders.append(("destroy", body))
        elif _is_suspended(body) != member.paused:
            orders.append(("pause", body, not member.paused))
        elif body.held and not member.paused:
            x, y, angle = (body.written[name] for name in POSE)
            orders.append(("place", body, x / live.scale, y / live.scale, math.radians(angle)))
            orders.append(("propel", body, 0.0, 0.0, 0.0))
    for body in bodies:
        orders += _shaping(live, body)
    present = set(bodies)
    for body in bodies:
        for order in body.orders:
            # The other end of a joint may have gone, or be in another level.
            other = order[2] if order[0] in ("weld", "hinge") else None
            if not isinstance(other, Actor) or (
                other.alive and (other in present or other in live.physics.bodies)
            ):
                orders.append(order)
        body.orders, body.written, body.held = (), {}, False
    return orders


def _shaping(live: LiveWorld, body: Body) -> Iterator[Order]:
    new, settings = body.made_as is None, Settings(*settings_of(body))
    x, y, angle, vx, vy, spin = (
        getattr(body, f"v_{name}") if new or not body.written.keys().isdisjoint(names) else 0.0
        for names in (POSE, MOTION)
        for name in names
    )
    if settings != body.made_as:
        try:
            check_settings(settings, live.scale)
        except MachineError as error:
            raise ActorError(body, f"its body cannot be made: {error}") from None
        body.made_as = settings
        if new and body.context.is_traveller(body) and body.context.neighbours(body.scene.room):
            yield "admit", body
        yield "build", body, settings, not body.machine.handled_events.isdisjoint(("contact", "parted"))
    if new or not body.written.keys().isdisjoint(POSE):
        yield "place", body, x / live.scale, y / live.scale, math.radians(angle)
    if new or not body.written.keys().isdisjoint(MOTION):
        yield "propel", body, vx, vy, math.radians(spin)


def _report(context: KitContext, live: LiveWorld) -> None:
    """One event for each pair of bodies, however many of their parts met, and the hardest blow first."""
    told = set()
    for touch in sorted(live.physics.begun(), key=lambda each: -each.impulse):
        for side, sign in ((0, -1.0), (1, 1.0)):
            body, other = touch.bodies[side], touch.bodies[1 - side]
            if body and (body, other) not in told and "contact" in body.machine.handled_events:
                told.add((body, other))
                recent = {key: each for key, each in body.impacts.items() if each[3] == context.now}
                body.impacts = {
                    **recent,
                    other: (*_seen_from(touch.poses[1 - side], touch.poses[side]), context.now),
                }
                kind = (other.v_kind or other.machine.name) if other else touch.ground
                normal = {"normal_x": sign * touch.normal[0], "normal_y": sign * touch.normal[1]}
                context.send(
                    body, "contact", {"other": other, "kind": kind, **normal, "impulse": touch.impulse}
                )
    for a, b in live.physics.parted():
        if all(each is None or each.alive for each in (a, b)):
            for body, other in ((a, b), (b, a)):
                if body and "parted" in body.machine.handled_events:
                    context.send(body, "parted", {"other": other})


def _seen_from(frame: Triple, pose: Triple) -> Triple:
    x, y, cos, sin = pose[0] - frame[0], pose[1] - frame[1], math.cos(frame[2]), math.sin(frame[2])
    return x * cos + y * sin, y * cos - x * sin, pose[2] - frame[2]
