"""A kit for beat-'em-ups: `x` runs along the street, `y` is the lane, and `elevation` is the height."""

from collections.abc import Iterator
from math import sqrt

import cavort
from cavort import const, sense, var

Box = tuple[float, float, float, float]  # left, top, right, bottom

SHADOW = (10, 4, 24, 150)
DEBUG_COLORS = {"hit": (255, 70, 70, 110), "hurt": (90, 130, 255, 110), "lane": (90, 255, 130, 110)}


class Body(cavort.KitActor):
    v_x: float = var(0, "Along the street.")
    v_y: float = var(0, "The lane: where its shadow is. A greater `y` is nearer, and is drawn in front.")
    v_elevation: float = var(0, "How high its feet are above the ground.")
    v_vx: float = var(0, "Pixels a tick, to the right.")
    v_vy: float = var(0, "Pixels a tick, toward the viewer.")
    v_vz: float = var(0, "Pixels a tick, upward.")
    v_facing: float = var(1, "1 for right, -1 for left.")
    v_team: str = const("", "Blows pass through those of the same team.")
    v_width: float = const(44, "Of its shadow.")
    v_reach: float = const(9, "Its blows land on those whose `y` differs from its own by at most this.")
    v_gravity: float = const(0.3, "Taken from `vz` on each tick in the air.")
    v_friction: float = const(0.75, "Multiplies its speed on each tick on the ground.")
    v_far_lane: float = const(158, "The least `y`.")
    v_near_lane: float = const(218, "The greatest `y`.")
    v_floor: bool = sense(True, "It is on the ground.")
    o_y: float

    # Machines cannot see these, but snapshots hold them.
    draw_offset_y: float = 0.0
    blow: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # the arguments of `attack`
    victims: tuple[int, ...] = ()  # the ids of those whom this attack has hit


def walk(body: Body, dx: float, dy: float, speed: float) -> None:
    """Move that way on this tick. Diagonals are no faster, and changing lanes is slower."""
    scale = speed / max(sqrt(dx * dx + dy * dy), 1.0)
    body.v_vx, body.v_vy = dx * scale, dy * scale * 0.7


def attack(body: Body, damage: float, knockback: float = 1, launch: float = 0, hitstop: float = 4) -> None:
    """Start an attack. It hits each victim once, with the `hit` boxes of the animation."""
    body.blow, body.victims = (damage, knockback, launch, hitstop), ()


def in_lane(body: Body, other: cavort.Actor | None) -> bool:
    """Whether the other's lane is within `reach`."""
    return isinstance(other, Body) and abs(other.o_y - body.v_y) <= body.v_reach


def move(context: cavort.KitContext, bodies: list[Body]) -> None:
    for body in bodies:
        body.v_x += body.v_vx
        body.v_y = min(max(body.v_y + body.v_vy, body.v_far_lane), body.v_near_lane)
        body.v_elevation = max(body.v_elevation + body.v_vz, 0.0)
        body.v_floor = body.v_elevation == 0.0
        body.draw_offset_y = -body.v_elevation
        if body.v_floor:
            body.v_vx *= body.v_friction
            body.v_vy *= body.v_friction
            body.v_vz = 0.0
        else:
            body.v_vz -= body.v_gravity


def boxes(body: Body, name: str) -> list[Box]:
    """The frame's boxes with the ground at 0, so that heights compare between lanes."""
    rise = body.v_y + body.v_elevation
    found = body.context.frame_boxes(body, name)
    return [(left, top - rise, right, bottom - rise) for left, top, right, bottom in found]


def contact(attacker: Body, victim: Body) -> tuple[float, float] | None:
    """The `x` and the elevation at which a hitbox meets a hurtbox, if one does."""
    if abs(attacker.v_y - victim.v_y) > attacker.v_reach:
        return None
    for hit in boxes(attacker, "hit"):
        for hurt in boxes(victim, "hurt"):
            left, right = max(hit[0], hurt[0]), min(hit[2], hurt[2])
            top, bottom = max(hit[1], hurt[1]), min(hit[3], hurt[3])
            if left < right and top < bottom:
                return (left + right) / 2, -(top + bottom) / 2
    return None


def resolve_hits(context: cavort.KitContext, attackers: list[Body]) -> None:
    # All hits are found before any is applied, so that two who punch together trade blows.
    hits = [
        (attacker, victim, attacker.v_facing, point)
        for attacker in attackers
        for victim in context.actors(Body)
        if victim.v_team != attacker.v_team and victim.id not in attacker.victims
        if (point := contact(attacker, victim))
    ]
    for attacker, victim, direction, (x, elevation) in hits:
        damage, knockback, launch, hitstop = attacker.blow
        attacker.victims += (victim.id,)
        victim.v_vx, victim.v_vy, victim.v_vz = knockback * direction, 0.0, launch
        victim.v_facing = -direction
        victim.v_floor = victim.v_floor and launch <= 0
        context.freeze(attacker, hitstop)
        context.freeze(victim, hitstop)
        context.send_now(victim, "struck", {"damage": damage, "at_x": x, "at_y": victim.v_y - elevation})
        context.send_now(attacker, "connected")
    # Victims react now, and so are already flinching during the hitstop.
    context.handle_events([body for hit in hits for body in hit[:2]])


def draw(body: Body, camera: object) -> Iterator[tuple[float, cavort.Rectangle | Body]]:
    """An oval shadow, which shrinks as the body rises, lies under everyone."""
    radius = body.v_width / 2 / (1 + body.v_elevation / 120)
    for row in range(-3, 4):
        half = round(radius * sqrt(1 - row * row / 13))
        yield -1, cavort.Rectangle(body.v_x - half, body.v_y + row - 1, 2 * half, 1, SHADOW)
    yield 0, body


def debug_draw(bodies: list[Body]) -> Iterator[cavort.Rectangle]:
    for body in bodies:
        left, top = body.v_x - body.v_width / 2, body.v_y - body.v_reach
        yield cavort.Rectangle(left, top, body.v_width, 2 * body.v_reach, DEBUG_COLORS["lane"])
        for name in ("hurt", "hit"):
            for left, top, right, bottom in boxes(body, name):
                yield cavort.Rectangle(left, body.v_y + top, right - left, bottom - top, DEBUG_COLORS[name])


LANES = cavort.Kit(
    "lanes",
    actor=Body,
    events=(
        cavort.event("struck", "A blow has hit it, at that point of the picture.", damage=0, at_x=0, at_y=0),
        cavort.event("connected", "Its attack has hit someone."),
    ),
    actions=(walk, attack),
    triggers=(in_lane,),
    move=move,
    settle=resolve_hits,
    draw=draw,
    debug_draw=debug_draw,
    sorts_by_y=True,
)
