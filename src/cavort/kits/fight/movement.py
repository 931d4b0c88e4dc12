"""Moving, pushing, binding, and staying in the view."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from cavort.kits.fight.fighter import PLAYER, Fighter
from cavort.kits.fight.hit_detection import meeting

# Sliding and corner push end below this speed.
STANDSTILL = 1.0
_CORNER_DECAY = 0.7
# A push has two rounds, each of which parts two bodies by half their overlap. That keeps it soft.
_PUSH_ROUNDS, _PUSH_SHARE = 2, 0.25


def face(fighter: Fighter, facing: float) -> None:
    """Turn, and go on moving the same way."""
    if (facing < 0.0) != (fighter.v_facing < 0.0):
        fighter.v_facing, fighter.v_vx = -fighter.v_facing, -fighter.v_vx


def corner_shove(attacker: Fighter) -> float:
    """How far a victim with no room to slide moves its attacker on this tick."""
    ring, speed = attacker.ring, attacker.corner_push
    if ring.pauses[0]:
        return 0.0
    slower = speed * _CORNER_DECAY
    attacker.corner_push = slower if abs(slower) >= STANDSTILL else 0.0
    for each in ring.fighters:
        if each.role is PLAYER and each.v_mode == "hurt" and each.impact.attacker == attacker.id:
            ahead = each.v_x + each.v_vx * each.v_facing
            if each.confined and not ring.sides[0] < ahead < ring.sides[1]:
                return speed
    return 0.0


def confine(fighter: Fighter) -> None:
    ring, x = fighter.ring, fighter.v_x
    left, right = ring.arena.walls
    if fighter.confined:
        front, back = fighter.edges
        first, last = ring.sides
        first, last = (first + back, last - front) if fighter.v_facing > 0.0 else (first + front, last - back)
        x = first if x < first else last if x > last else x
    fighter.v_x = left if x < left else right if x > right else x


def follow(fighter: Fighter) -> None:
    """Go to where its binding holds it."""
    assert fighter.binding
    holder, x, y, _, side, turn = fighter.binding
    if not holder.alive:
        fighter.binding = None
        return
    carried = fighter in holder.targets
    if x is not None:
        fighter.v_x = holder.v_x + (side or holder.v_facing) * x
        if carried:
            fighter.v_vx = holder.v_vx * holder.v_facing * fighter.v_facing
    if y is not None:
        fighter.v_y = holder.v_y + y
        if carried:
            fighter.v_vy = holder.v_vy
    if turn:
        face(fighter, turn * holder.v_facing)


def push_apart(fighters: Sequence[Fighter]) -> None:
    for one, other in combinations([each for each in fighters if each.v_solid and each.body], 2):
        if one.v_side != other.v_side:
            for _ in range(_PUSH_ROUNDS):
                if not _push(one, other):
                    break


def _span(fighter: Fighter) -> tuple[float, float, float, float]:
    assert fighter.body
    (back, top, front, bottom), x, y = fighter.body, fighter.v_x, fighter.v_y
    if fighter.v_facing > 0.0:
        return x + back, y + top, x + front, y + bottom
    return x - front, y + top, x - back, y + bottom


def _push(one: Fighter, other: Fighter) -> bool:
    (left, top, right, bottom), (first, high, last, low) = _span(one), _span(other)
    if left >= last or first >= right or top > low or high > bottom:
        return False
    picky = one.driver.needs_hurt_to_push or other.driver.needs_hurt_to_push
    if picky and not meeting(one, one.shape.hurt, other, other.shape.hurt):
        return False
    step = (right - first if _is_left_of(one, other) else left - last) * _PUSH_SHARE
    one.v_x -= step
    other.v_x += step
    confine(one)
    confine(other)
    return True


def _is_left_of(one: Fighter, other: Fighter) -> bool:
    if one.v_x != other.v_x:
        return one.v_x < other.v_x
    # On one spot, as in a corner, the one who is doing the most backs off.
    mine, theirs = ((each.v_mode != "hurt", each.v_mode == "attack", -each.v_y) for each in (one, other))
    if mine != theirs:
        return one.v_facing > 0.0 if mine > theirs else other.v_facing < 0.0
    return one.v_facing > 0.0 if one.v_facing != other.v_facing else one.v_side < other.v_side
