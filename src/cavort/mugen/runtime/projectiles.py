"""The projectiles of the Projectile controller."""

from __future__ import annotations

from typing import NamedTuple

from cavort.kits.fight.members import Fighter
from cavort.mugen.numbers import real
from cavort.mugen.runtime.changing import change_action, show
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
    resting: int = 0
    ending: int | None = None  # which of its endings is to begin
    spent: bool = False
    removed: bool = False


def leave(p: Fighter) -> None:
    """At once, as far as the fight can tell."""
    p.ring.members = tuple(each for each in p.ring.members if each is not p)
    for each in p.ring.members:
        if p in each.targets:
            each.targets = tuple(other for other in each.targets if other is not p)
    p.sim.remove(p)


def fly(p: Player) -> None:
    shot = p.shot
    assert shot
    if p.stopped or p.pause:
        return
    if not shot.removed and (shot.ending is not None or _is_out(p, shot)):
        ending = shot.endings[1 if shot.ending is None else shot.ending]
        if ending not in p.kin.actions:
            leave(p)
            return
        if ending != p.anim:
            change_action(p, ending, p.kin)
        (p.v_vx, p.v_vy), p.hit, p.v_mode = shot.last_speed, None, "idle"
        shot = shot._replace(accel=(0.0, 0.0), drag=(1.0, 1.0), spent=True, removed=True)
    if shot.removed and not (p.action and p.anim_time < p.action.length):
        leave(p)
        return
    p.v_x, p.v_y = p.v_x + p.v_vx * p.v_facing, p.v_y + p.v_vy
    p.v_vx, p.v_vy = (
        real((p.v_vx + shot.accel[0]) * shot.drag[0]),
        real((p.v_vy + shot.accel[1]) * shot.drag[1]),
    )
    if p.v_vx < 0.0 and not shot.removed:
        p.v_facing, p.v_vx, shot = -p.v_facing, -p.v_vx, shot._replace(accel=(-shot.accel[0], shot.accel[1]))
    if not (shot.resting or shot.spent):
        p.met = ()
    if shot.ticks > 0 or shot.resting:
        shot = shot._replace(ticks=shot.ticks - (shot.ticks > 0), resting=max(shot.resting - 1, 0))
    p.shot = shot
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


def connect(p: Player, guarded: bool) -> None:
    shot = p.shot
    assert shot
    p.root.last_shot = shot.label, "block" if guarded else "hit", 0
    if shot.hits > 1:
        p.shot = shot._replace(hits=shot.hits - 1, resting=max(shot.rest, 0))
    else:
        p.shot, p.hit, p.pause = shot._replace(spent=True, ending=None if shot.lingers else 0), None, 0


def clash(p: Player, other: Fighter | None) -> None:
    """The higher priority wears down by one, and the other loses a hit."""
    shot, theirs = p.shot, getattr(other, "shot", None)
    assert shot
    if other and shot.priority > (theirs.priority if theirs else 1):
        p.shot = shot._replace(priority=shot.priority - 1)
    elif other and shot.hits > 1:
        p.shot = shot._replace(hits=shot.hits - 1)
    else:
        p.shot, p.hit, p.v_mode = shot._replace(spent=True, ending=2), None, "idle"
        p.root.last_shot = shot.label, "cancel", 0
