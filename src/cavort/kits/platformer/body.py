"""An actor with this kit's variables, for the type checker."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import TypeGuard, TypeVar

from cavort.runtime.actor import Actor
from cavort.runtime.faults import ActorError
from cavort.runtime.scenes import Scene

Box = tuple[float, float, float, float]  # left, top, right, bottom

# Edges this close are touching, not overlapping: rounding must not catch a box on a seam.
EPSILON = 1e-6
# How far a box may already be past a surface that stops it only from one side.
TOLERANCE = 1e-4
# How far a box looks for what it touches.
REACH = 1e-3
# The rise per pixel up to which a slope is a floor: 45 degrees, and a little for lines drawn by hand.
GENTLE = 1.02
# Indexes are filed this far out, which covers most bodies and their step in one look-up.
NEARBY = 24.0
LONG_AGO = 1e9
# Far beyond any game's needs. They bound the work of one body on one tick.
MAX_SPEED = MAX_SIZE = 4096.0
MAX_POSITION = 1e9

SLOTS = {
    "rest": None,
    "last_y": 0.0,
    "air_ticks": LONG_AGO,
    "jumping": False,
    "steer_lock": 0.0,
    "on_line": False,
    "sink": 0.0,
    "take_off": None,
}


class Body(Actor):
    v_x: float
    v_y: float
    v_vx: float
    v_vy: float
    v_facing: float
    v_gravity: float
    v_attached_to: Body | None
    v_attach_x: float
    v_attach_y: float
    v_width: float
    v_height: float
    v_max_fall: float
    v_floats: bool
    v_ghost: bool
    v_solid: bool
    v_one_way: bool
    o_one_way: bool
    v_pushable: bool
    v_push_speed: float
    v_turns: bool
    v_sleeps: bool
    v_tags: str
    v_touches: str
    v_jump_height: float
    v_jump_ticks: float
    v_jump_cut: float
    v_coyote_ticks: float
    v_corner_correction: float
    v_apex_gravity: float
    v_apex_ticks: float
    v_wall_slide_speed: float
    v_wall_jump_speed: float
    v_wall_jump_ticks: float
    v_floor: bool
    v_ceiling: bool
    v_wall: bool
    v_wall_left: bool
    v_wall_right: bool
    v_thin_floor: bool
    v_ladder: bool
    v_ladder_below: bool
    v_hazard: bool
    v_floor_actor: Body | None
    v_wall_actor: Body | None

    # Position, size and nature as the kit left them. If they differ now, the machine has changed them.
    rest: tuple[float, float, float, float, bool, bool] | None
    last_y: float  # before this tick's motion
    air_ticks: float  # since it last stood; long ago once it has jumped
    jumping: bool
    steer_lock: float  # ticks for which `steer` is still ignored
    on_line: bool
    sink: float  # how far the ground under its middle lies below its corner, on a slope
    take_off: tuple[float, float, float, float] | None  # x, y, vx and vy of its last jump


Boxed = TypeVar("Boxed", bound=Body)


def is_body(actor: Actor) -> TypeGuard[Body]:
    return hasattr(actor, "take_off")


def box_of(body: Body) -> Box:
    half = body.v_width * 0.5
    return body.v_x - half, body.v_y - body.v_height, body.v_x + half, body.v_y


def overlap(a: Box, b: Box, slack: float = REACH) -> bool:
    return a[0] < b[2] - slack and b[0] < a[2] - slack and a[1] < b[3] - slack and b[1] < a[3] - slack


def require_sane(body: Body) -> None:
    if not abs(body.v_vx) + abs(body.v_vy) <= MAX_SPEED:
        raise ActorError(body, f"the speed is past the limit of {MAX_SPEED:,.0f} pixels a tick")
    if not (0.01 <= body.v_width <= MAX_SIZE and 0.01 <= body.v_height <= MAX_SIZE):
        raise ActorError(body, f"`width` and `height` must be from 0.01 to {MAX_SIZE:,.0f} pixels")
    if not abs(body.v_x) + abs(body.v_y) <= MAX_POSITION:
        raise ActorError(body, f"the position is past the limit of {MAX_POSITION:,.0f} pixels")


def by_room(bodies: Iterable[Boxed]) -> dict[Scene, list[Boxed]]:
    rooms: dict[Scene, list[Boxed]] = {}
    for scene, run in groupby(bodies, attrgetter("scene")):
        rooms.setdefault(scene.room, []).extend(run)
    return rooms
