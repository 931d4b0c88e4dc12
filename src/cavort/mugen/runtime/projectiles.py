"""The projectiles of the Projectile controller."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.fight.fighter import Fighter
from cavort.mugen.numbers import single
from cavort.mugen.runtime.change_state import change_action, show
from cavort.mugen.runtime.player import Pair, Player


class Shot(NamedTuple):
    label: int
    hits: int
    priority: int
    ticks: int  # until it is removed; -1 for never, and -2 when its action ends
    rest: int  # between two hits
    endings: tuple[int, int, int]  # its action after its last hit, at its bounds, and when cancelled
    lingers: bool  # after its last hit
    accel: Pair
    drag: Pair
    last_speed: Pair
    bounds: tuple[float, float, float, float]  # beyond the view and the stage; its highest and lowest
    shadow: bool
    side: float  # its maker's facing, in which `last_speed` is meant
    moves: tuple[int, int]  # the ages up to which it goes on in a super pause, and in a plain one
    resting: int = 0  # ticks until it can hit again, its hit pause among them
    ending: int | None = None  # which of its endings is to begin
    spent: bool = False  # `NumProj` leaves it out
    removed: bool = False


def leave(p: Fighter) -> None:
    """At once, as far as the fight can tell."""
    p.ring.fighters = tuple(each for each in p.ring.fighters if each is not p)
    for each in p.ring.fighters:
        if p in each.targets:
            each.targets = tuple(other for other in each.targets if other is not p)
    p.context.remove(p)


def fly(p: Player) -> None:
    shot = p.shot
    assert shot
    if p.stopped:
        return
    if shot.resting:
        p.shot = shot = shot._replace(resting=shot.resting - 1)
    if not shot.resting:
        p.already_hit = ()
    if p.pause:
        return
    if not shot.removed and (shot.ending is not None or _is_out(p, shot)):
        ending = shot.endings[1 if shot.ending is None else shot.ending]
        if ending not in p.character.actions:
            leave(p)
            return
        if ending != p.anim:
            change_action(p, ending, p.character)
        # One that has run out of time or room can still hit, if its last action has boxes.
        p.v_vx, p.v_vy = shot.last_speed[0] * shot.side * p.v_facing, shot.last_speed[1]
        shot = shot._replace(accel=(0.0, 0.0), drag=(1.0, 1.0), spent=True, removed=True)
    elif shot.hits < 0 and not shot.spent:
        shot = shot._replace(spent=True)
    if shot.removed and not (p.action and p.anim_time < p.action.length):
        leave(p)
        return
    p.v_x, p.v_y = single(p.v_x + p.v_vx * p.v_facing), single(p.v_y + p.v_vy)
    if shot.accel != (0.0, 0.0) or shot.drag != (1.0, 1.0):
        p.v_vx = single(single(p.v_vx + shot.accel[0]) * shot.drag[0])
        p.v_vy = single(single(p.v_vy + shot.accel[1]) * shot.drag[1])
    if p.v_vx < 0.0 and not shot.removed:
        p.v_facing, p.v_vx, shot = -p.v_facing, -p.v_vx, shot._replace(accel=(-shot.accel[0], shot.accel[1]))
    if p.moves != (0, 0):
        p.moves = max(shot.moves[0] - p.time, 0), max(shot.moves[1] - p.time, 0)
    p.shot, p.time = shot._replace(ticks=shot.ticks - 1) if shot.ticks > 0 else shot, p.time + 1
    show(p)


def _is_out(p: Player, shot: Shot) -> bool:
    if shot.ticks == 0 or (shot.ticks < -1 and not (p.action and p.anim_time < p.action.length)):
        return True
    arena, (beyond_view, beyond_stage, highest, lowest) = p.ring.arena, shot.bounds
    half = arena.width / 2
    stage_end = arena.right if p.v_facing > 0.0 else -arena.left
    return (
        abs(p.v_x - p.ring.view[0]) > half + beyond_view
        or (p.v_vx > 0.0 and p.v_x * p.v_facing > stage_end + half + beyond_stage)
        or (p.v_vy > 0.0 and p.v_y > lowest)
        or (p.v_vy < 0.0 and p.v_y < highest)
    )


def land_hit(p: Player, guarded: bool) -> None:
    shot = p.shot
    assert shot
    p.root.last_shot, p.juggle_cost = (shot.label, "block" if guarded else "hit", 0), 0.0
    if shot.hits > 1:
        p.shot = shot._replace(hits=shot.hits - 1, resting=p.pause + max(shot.rest, 0))
    else:
        p.shot = shot._replace(hits=-1) if shot.lingers else shot._replace(hits=-1, spent=True, ending=0)
        p.hit, p.pause, p.v_mode = None, 0, "idle"


def clash(p: Player, other: Fighter | None) -> None:
    """Each in turn wears down by one if its priority is the higher, and else loses a hit."""
    shot, theirs = p.shot, getattr(other, "shot", None)
    assert shot
    if other and (shot.removed or (theirs and theirs.removed)):
        return
    if other and shot.priority > (theirs.priority if theirs else 1):
        shot = shot._replace(priority=shot.priority - 1)
    else:
        shot = shot._replace(hits=shot.hits - 1 if other else 0)
    if shot.hits > 0:
        # The ring counts this tick toward the pause.
        p.pause = p.hit.pause[0] + 1 if p.hit and p.hit.pause[0] else 0
        p.shot = shot
        return
    p.shot, p.hit, p.v_mode, p.pause = shot._replace(hits=-1, spent=True, ending=2), None, "idle", 0
    if other is None:
        p.root.last_shot = shot.label, "cancel", 0
