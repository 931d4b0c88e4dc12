"""Actors that are upright boxes, placed by the middle of their bottom edge."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from cavort.runtime.faults import ActorError
from cavort.runtime.kit import KitActor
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
# Far beyond any game's needs. They bound the work of one body on one tick.
MAX_SPEED = MAX_SIZE = 4096.0
MAX_POSITION = 1e9


class BoxActor(KitActor):
    """What the code in this package reads. Each kit declares these with its own defaults and words."""

    v_x: float
    v_y: float
    v_vx: float
    v_vy: float
    v_width: float
    v_height: float
    v_ghost: bool
    v_solid: bool
    v_one_way: bool  # read only of the solids that `Colliders` is given
    v_tags: str
    v_touches: str
    o_tags: str

    @property
    def steering_stands(self) -> bool:
        return True


Boxed = TypeVar("Boxed", bound=BoxActor)
A = TypeVar("A", bound=KitActor)


def box_of(body: BoxActor) -> Box:
    half = body.v_width * 0.5
    return body.v_x - half, body.v_y - body.v_height, body.v_x + half, body.v_y


def overlap(a: Box, b: Box, slack: float = REACH) -> bool:
    return a[0] < b[2] - slack and b[0] < a[2] - slack and a[1] < b[3] - slack and b[1] < a[3] - slack


def check_limits(body: BoxActor) -> None:
    if not abs(body.v_vx) + abs(body.v_vy) <= MAX_SPEED:
        raise ActorError(body, f"the speed is past the limit of {MAX_SPEED:,.0f} pixels a tick")
    if not (0.01 <= body.v_width <= MAX_SIZE and 0.01 <= body.v_height <= MAX_SIZE):
        raise ActorError(body, f"`width` and `height` must be from 0.01 to {MAX_SIZE:,.0f} pixels")
    if not abs(body.v_x) + abs(body.v_y) <= MAX_POSITION:
        raise ActorError(body, f"the position is past the limit of {MAX_POSITION:,.0f} pixels")


def by_room(bodies: Iterable[A]) -> dict[Scene, list[A]]:
    rooms: dict[Scene, list[A]] = {}
    for scene, run in groupby(bodies, attrgetter("scene")):
        rooms.setdefault(scene.room, []).extend(run)
    return rooms


def level_width(body: BoxActor) -> float:
    """In pixels."""
    return body.context.level_size(body)[0]
