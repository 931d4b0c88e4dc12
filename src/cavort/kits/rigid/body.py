"""The kit's variables, and what its body is to be made of."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from cavort.base.diagnostics import did_you_mean
from cavort.kits.collision.shapes import area
from cavort.kits.hitboxes.knockback import side_of, throw
from cavort.kits.rigid.ground import setting
from cavort.kits.rigid.polygons import LEAST_SIZE, Polygon, convex_pieces, read_outline
from cavort.model.declarations import const, sense, var
from cavort.model.maths import MachineError
from cavort.model.portable_math import direction
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitActor

BODY_TYPES = ("static", "kinematic", "dynamic")
SHAPES = ("box", "circle", "polygon")
# Box2D counts in 32-bit floats, which are too coarse beyond this.
LARGEST = 1e6
POSE, MOTION = ("x", "y", "angle"), ("vx", "vy", "spin")
_CIRCLE = tuple(direction(22.5 * corner) for corner in range(16))

# The name of a method of `Physics`, and its arguments.
Order = tuple[object, ...]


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


class Body(KitActor):
    v_x: float = var(0, "The body's middle, in pixels. Setting it teleports the body.")
    v_y: float = var(0, "Likewise; it grows downward.")
    v_angle: float = var(0, "In degrees, clockwise. It turns the sprite.")
    v_vx: float = var(0, "In metres a second.")
    v_vy: float = var(0, "In metres a second, downward.")
    v_spin: float = var(0, "In degrees a second.")
    v_body: str = var("dynamic", '"dynamic", "static", or "kinematic": moved only by its own velocity.')
    v_shape: str = var("box", '"box", "circle" (of diameter `width`) or "polygon".')
    v_width: float = var(16, "In pixels.")
    v_height: float = var(16, "In pixels.")
    v_outline: str = var("", 'A polygon\'s corners in pixels from the middle, as in "0,-8 8,8 -8,8".')
    v_kind: str = var("", "What others' `contact` events call it. Empty means the machine's name.")
    v_mass: float = var(1, "In kilograms.")
    v_friction: float = const(0.5, "0 is ice, whatever it slides on.")
    v_bounce: float = const(
        0, "The share of its speed that it keeps in a bounce. Of two bodies', the greater holds."
    )
    v_sensor: bool = const(False, "It has contacts, but passes through everything. They have no normal.")
    v_group: float = const(0, "Bodies of the same group above 0 pass through each other, without contacts.")
    v_bullet: bool = const(False, "However fast, it passes through no moving body either.")
    v_upright: bool = const(False, "Nothing turns it.")
    v_gravity_scale: float = const(1, "The share of the level's gravity that acts on it.")
    v_damping: float = const(0, "How quickly its velocity dies down.")
    v_spin_damping: float = const(0, "How quickly its spin dies down.")
    v_floor: bool = sense(False, "Resting on something no steeper than 45 degrees.")
    v_ceiling: bool = sense(False, "Touching something above.")
    v_wall: bool = sense(False, "Touching something upright.")
    v_wall_side: float = sense(0, "Where that is: -1 left, 1 right, else 0.")
    v_floor_actor: Actor | None = sense(None, "The actor that it rests on.")
    v_joined: bool = sense(False, "It has a joint. One goes when the actor at its other end is removed.")

    written: Mapping[str, float] = {}  # motion that the machine has set, and Box2D has yet to hear of
    orders: tuple[Order, ...] = ()  # likewise, impulses and joints
    made_as: Settings | None = None
    # Where it lay when it last struck each body, as seen from that one, and on which tick.
    impacts: Mapping[Actor | None, tuple[float, float, float, float]] = {}
    held: bool = False  # by hitstop, at the pose in `written`

    @property
    def hitbox_skin(self) -> float:
        """Box2D keeps bodies up to two centimetres apart."""
        return 0.03 * self._setting("pixels_per_metre")

    def hitbox_body(self) -> list[Polygon]:
        scale = self._setting("pixels_per_metre")
        made = self.made_as or Settings(*settings_of(self))
        form = form_of(made.shape, made.width, made.height, made.outline, scale)
        size = form.radius * scale if form.radius else scale
        return [tuple((x * size, y * size) for x, y in each) for each in form.pieces or (_CIRCLE,)]

    def hitbox_knock(self, dx: float, dy: float, speed: float, lift: float) -> None:
        if not self.steering_walks:
            throw(self, dx, dy, speed)
            return
        self.v_vx = side_of(self, dx) * speed
        if lift:
            self.v_vy = -lift

    def hitbox_hold(self) -> None:
        """Box2D knows no hitstop. What is written here is given back to the body when that ends."""
        if self.made_as:
            self.written = {name: getattr(self, f"v_{name}") for name in (*POSE, *MOTION)}
            self.held = True

    @property
    def steering_walks(self) -> bool:
        return bool(self.v_gravity_scale and self._setting("gravity"))

    @property
    def steering_unit(self) -> float:
        return self.context.ticks_per_second / self._setting("pixels_per_metre")

    def _setting(self, name: str) -> float:
        return setting(self.scene.room.level, name)


settings_of = attrgetter(*(f"v_{name}" for name in Settings._fields))


class Form(NamedTuple):
    """In metres: a circle of this radius, or else these pieces."""

    radius: float
    pieces: tuple[Polygon, ...]
    area: float


def check_settings(settings: Settings, scale: float) -> None:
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
