"""The Move phase: platforms first, then blocks from the lowest up, then everyone else."""

from __future__ import annotations

from itertools import pairwise

from cavort.kits.collision.body import MAX_SPEED, box_of, by_room, check_limits
from cavort.kits.collision.clearings import MANY, clearings_of
from cavort.kits.collision.colliders import Colliders
from cavort.kits.collision.depenetration import push_out
from cavort.kits.collision.seams import seams_in, terrain_around
from cavort.kits.collision.spatial_hash import key_at
from cavort.kits.collision.terrain import Terrain, terrain_in
from cavort.kits.collision.touch import note_fast_bodies, touching
from cavort.kits.platformer import jumping, knockback, open_ground, sleep
from cavort.kits.platformer.body import LONG_AGO, Body, attachment_chain
from cavort.kits.platformer.depenetration import make_room
from cavort.kits.platformer.fast_path import SMALL, move_simply
from cavort.kits.platformer.move_and_slide import Mover
from cavort.kits.platformer.senses import clear_senses, update_senses, update_zone_senses
from cavort.kits.platformer.sleep import sleepers_of
from cavort.runtime.kit import KitContext
from cavort.runtime.scenes import Scene

# How deep the feet may be in another's head and still count as on top: one tick of a fast fall.
_STOMP_DEPTH = 6.0


def start(body: Body) -> None:
    check_limits(body)
    if body.v_jump_ticks:
        jumping.set_gravity(body)
    body.last_y = body.v_y
    own = terrain_in(body.scene)
    left, top, right, bottom = box_of(body)
    if own and clearings_of(own).holds((left - 1.0, top - 1.0, right + 1.0, bottom + 1.0)):
        clear_senses(body)
        body.v_hazard = body.v_ladder = body.v_ladder_below = False
    elif terrain := terrain_around(body.context, body):
        colliders: Colliders[Body] = Colliders(terrain)
        if not (body.v_ghost or body.v_attached_to):
            push_out(body, colliders)
            update_senses(body, colliders)
        update_zone_senses(body, colliders.terrain)


def carry(body: Body, dx: float, dy: float) -> None:
    body.last_y, body.rest = body.last_y + dy, None
    if body.take_off:
        body.take_off = (body.take_off[0] + dx, body.take_off[1] + dy, *body.take_off[2:])


def move(context: KitContext, bodies: list[Body]) -> None:
    if len(bodies) >= MANY:
        bodies = [each for part in by_room(bodies).items() for each in _not_in_the_open(context, *part)]
    changed = {body: None for body in bodies if _accelerate(body)}
    note_fast_bodies(context, (body for body in bodies if not body.v_attached_to))
    for room, members in by_room(bodies).items():
        driven = [] if room.level else [body for body in members if not terrain_in(body.scene)]
        for body in driven:
            _move_by_senses(body)
        free_running = [body for body in members if terrain_in(body.scene)] if driven else members
        if free_running and (terrain := terrain_in(free_running[0].scene)):
            _move_in_level(context, room, terrain, free_running, changed)
    for body in bodies:
        if body.v_attached_to:
            _follow(body)
        else:
            body.rest = (body.v_x, body.v_y, body.v_width, body.v_height, body.v_ghost, body.v_solid)
        if body.v_floor:
            body.air_ticks, body.jumping = 0.0, False
        elif body.v_vy < 0.0:
            body.air_ticks = LONG_AGO
        elif body.air_ticks < LONG_AGO:
            body.air_ticks += 1.0


def _not_in_the_open(context: KitContext, room: Scene, bodies: list[Body]) -> list[Body]:
    terrain = terrain_in(bodies[0].scene)
    if terrain and (room.level or all(body.scene.parent for body in bodies)):
        return open_ground.move_in_the_open(context, room, terrain, bodies)
    return bodies


def _accelerate(body: Body) -> bool:
    """Gives whether the machine has moved or resized the body itself."""
    vx, vy = body.v_vx, body.v_vy
    if not body.v_floats:
        vy += body.v_gravity
        if body.jumping or vy > body.v_max_fall:
            vy = jumping.apply_gravity(body, body.v_vy, body.jumping)
        body.v_vy = vy
    if body.knocked:
        knockback.carry_on(body)
    elif vx and body.v_turns:
        body.v_facing = 1.0 if vx > 0.0 else -1.0
    if body.steer_lock:
        body.steer_lock -= 1.0
    body.last_y = body.v_y
    changed = body.rest != (body.v_x, body.v_y, body.v_width, body.v_height, body.v_ghost, body.v_solid)
    if changed or not abs(vx) + abs(vy) <= MAX_SPEED:
        check_limits(body)
    return changed


def _move_by_senses(body: Body) -> None:
    """Outside any level and screen, whoever drives the world sets the senses, and those stop the body."""
    if (body.v_floor and body.v_vy > 0.0) or (body.v_ceiling and body.v_vy < 0.0):
        body.v_vy = 0.0
    if body.v_wall and not body.steer_lock:
        body.v_vx = 0.0
    body.v_x += body.v_vx
    body.v_y += body.v_vy


def _move_in_level(
    context: KitContext, room: Scene, terrain: Terrain, bodies: list[Body], changed: dict[Body, None]
) -> None:
    bodies = [body for body in bodies if not body.v_attached_to]
    # In a hit pause a body does not move itself, but it is still there, to stand on or to push.
    present = bodies + [each for each in context.frozen(Body, room) if not each.v_attached_to]
    solids = [body for body in present if body.v_solid]
    colliders = Colliders(terrain, solids, sleepers_of(context, room).solids, seams_in(context, room))
    mover = Mover(colliders, [body for body in present if not body.v_ghost] if solids else [])
    stuck = [each for body in bodies if body in changed for each in make_room(body, mover)] if changed else []
    for phase in (
        [b for b in solids if b.v_ghost],
        sorted((b for b in solids if not b.v_ghost), key=_lowest_first),
    ):
        for body in phase:
            if not body.inactive:
                mover.advance(body)
        mover.let_riders_sink()
    others = [body for body in bodies if not body.v_solid]
    travellers = [body for body in others if body in colliders.seams] if colliders.seams else []
    for body in travellers:
        others.remove(body)
        mover.advance(body)
    late = travellers + _move_others(others, mover)
    mover.let_riders_sink()
    for body in (*solids, *late):
        if body.v_ghost:
            clear_senses(body)
        else:
            update_senses(body, colliders)
            if body.v_floor:
                body.v_vy = 0.0
        update_zone_senses(body, colliders.terrain_for(body))
    for body in stuck:
        context.send(body, "crushed")


def _lowest_first(body: Body) -> tuple[float, int]:
    return -body.v_y, body.id


def _move_others(bodies: list[Body], mover: Mover) -> list[Body]:
    """Gives those whose senses must wait until all have moved."""
    colliders, late = mover.colliders, []
    terrain = colliders.terrain
    lines, zones, solids, sleeping = (
        terrain.lines.cells,
        terrain.zones.cells,
        colliders.solids.cells,
        colliders.sleeping.cells,
    )
    for body in bodies:
        height = body.v_height
        size = height if height > body.v_width else body.v_width
        key = key_at(body.v_x, body.v_y - height * 0.5)
        small = size * 0.5 + abs(body.v_vx) + abs(body.v_vy) <= SMALL
        if body.v_ghost:
            body.v_x += body.v_vx
            body.v_y += body.v_vy
            clear_senses(body)
        elif (
            not small
            or key in solids
            or key in sleeping
            or not move_simply(body, terrain, lines.get(key), mover)
        ):
            mover.advance(body)
            late.append(body)
            continue
        if not small or key in zones or body.v_hazard or body.v_ladder or body.v_ladder_below:
            update_zone_senses(body, terrain)
    return late


def _follow(body: Body) -> None:
    """Put an attached body in its place. Its holder may be attached in turn."""
    chain = attachment_chain(body)
    for each, holder in reversed(list(pairwise(chain))):
        each.v_facing = holder.v_facing
        each.v_x, each.v_y = holder.v_x + each.v_attach_x * holder.v_facing, holder.v_y + each.v_attach_y
    clear_senses(body)
    body.v_vx, body.v_vy, body.rest, body.draw_offset_y = 0.0, 0.0, None, chain[-1].draw_offset_y


def settle(context: KitContext, bodies: list[Body]) -> None:
    rooms = by_room(bodies)
    for members in rooms.values():
        _send_touches(context, members)
    for scene in context.scenes:
        if scene.level and not scene.suspended:
            sleep.update(context, scene, rooms.get(scene, []))


def _send_touches(context: KitContext, bodies: list[Body]) -> None:
    for body, other in touching(context, bodies):
        side = "bottom" if _is_on_top(body, other) else "top" if _is_on_top(other, body) else "side"
        context.send(body, "touch", {"other": other, "side": side}, sender=other)


def _is_on_top(upper: Body, lower: Body) -> bool:
    """By where it was or where it is, so that neither a fast fall nor the bounce after it reads as a side."""
    depth = min(upper.last_y - lower.last_y, upper.v_y - lower.v_y) + lower.v_height
    return depth <= min(_STOMP_DEPTH, lower.v_height / 2)
