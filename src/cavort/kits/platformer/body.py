"""An actor with this kit's variables, for the type checker."""

from __future__ import annotations

from cavort.world.actor import Actor


class Body(Actor):
    v_x: float
    v_y: float
    v_vx: float
    v_vy: float
    v_facing: float
    v_gravity: float
    v_width: float
    v_height: float
    v_max_fall: float
    v_floor: bool
    v_ceiling: bool
    v_wall: bool
