"""What the kit derives from a body's settings and from the level."""

from __future__ import annotations

from operator import attrgetter
from typing import cast

from cavort.kits.platformer import jumping
from cavort.kits.platformer.body import Body
from cavort.runtime.actor import Actor

_jump = attrgetter("v_jump_height", "v_jump_ticks", "v_apex_gravity", "v_apex_ticks", "v_gravity")


def migrate_actor(old: Actor, new: Actor, new_ground: bool) -> None:
    if not (isinstance(old, Body) and isinstance(new, Body)):
        return
    if _jump(old) != _jump(new) and (old.v_jump_ticks or new.v_jump_ticks):
        before, after = _first_gravity(old), _first_gravity(new)
        # Gravity that the machine has set itself, as for swimming, is left alone.
        new.v_gravity = after if old.v_gravity == before else old.v_gravity
    if new_ground:
        new.rest = None


def _first_gravity(body: Body) -> float:
    if not body.v_jump_ticks:
        return cast("float", body.machine.model.variables["gravity"].default)
    trial = type(body)()
    body.machine.load(trial, body.machine.save(body))
    jumping.set_gravity(trial)
    return trial.v_gravity
