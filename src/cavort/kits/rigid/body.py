"""An actor with this kit's variables, and what its body is to be made of."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, TypeGuard

from cavort.base.diagnostics import did_you_mean
from cavort.kits.collision.shapes import area
from cavort.kits.rigid.polygons import LEAST_SIZE, Polygon, convex_pieces, read_outline
from cavort.model.maths import MachineError
from cavort.runtime.actor import Actor

BODY_TYPES = ("static", "kinematic", "dynamic")
SHAPES = ("box", "circle", "polygon")
# Box2D counts in 32-bit floats, which are too coarse beyond this.
LARGEST = 1e6

# The name of a method of `Physics`, and its arguments.
Order = tuple[object, ...]

SLOTS: dict[str, object] = {"written": {}, "orders": (), "made_as": None, "impacts": {}}


class Settings(NamedTuple):
    body: str
    shape: str
    width: float
    height: float
    outline: str
    mass: float
    friction: float
    bounce: float
    sensor: bool
    group: float
    bullet: bool
    upright: bool
    gravity_scale: float
    damping: float
    spin_damping: float


class Body(Actor):
    v_x: float
    v_y: float
    v_angle: float
    v_kind: str
    written: Mapping[str, float]  # motion that the machine has set, and Box2D has yet to hear of
    orders: tuple[Order, ...]  # likewise, impulses and joints
    made_as: Settings | None
    # Where it lay when it last struck each body, as seen from that one, and on which tick.
    impacts: Mapping[Actor | None, tuple[float, float, float, float]]


settings_of = attrgetter(*(f"v_{name}" for name in Settings._fields))


def is_body(actor: Actor | None) -> TypeGuard[Body]:
    return hasattr(actor, "made_as")


class Form(NamedTuple):
    """In metres: a circle of this radius, or else these pieces."""

    radius: float
    pieces: tuple[Polygon, ...]
    area: float


def require_sound(settings: Settings, scale: float) -> None:
    """Box2D aborts on much of what is refused here."""
    for name, value, known in (("body", settings.body, BODY_TYPES), ("shape", settings.shape, SHAPES)):
        if value not in known:
            hint = did_you_mean(value, known) or f"; choose from {', '.join(known)}"
            raise MachineError(f'`{name}` cannot be "{value}"{hint}')
    if not 1e-4 <= settings.mass <= LARGEST:
        raise MachineError(f"`mass` must be from 0.0001 to {LARGEST:,.0f}")
    for name in ("friction", "bounce", "group", "damping", "spin_damping"):
        if not 0.0 <= getattr(settings, name) <= 1000.0:
            raise MachineError(f"`{name}` must be from 0 to 1000")
    if not abs(settings.gravity_scale) <= 1000.0:
        raise MachineError("`gravity_scale` must be from -1000 to 1000")
    form_of(settings.shape, settings.width, settings.height, settings.outline, scale)


@lru_cache(maxsize=1024)
def form_of(shape: str, width: float, height: float, outline: str, scale: float) -> Form:
    if shape == "polygon":
        pieces = tuple(convex_pieces(tuple((x / scale, y / scale) for x, y in read_outline(outline))))
        return Form(0.0, pieces, sum(map(area, pieces)))
    if not (width >= 0.0 <= height and width + height <= 1e5):
        raise MachineError("`width` and `height` must be from 0 to 50,000 pixels")
    # A box that is drawn flat is meant as a thin one.
    x, y = (max(size / scale, LEAST_SIZE) / 2 for size in (width, height))
    if shape == "circle":
        return Form(x, (), math.pi * x * x)
    return Form(0.0, (((-x, -y), (x, -y), (x, y), (-x, y)),), 4 * x * y)
