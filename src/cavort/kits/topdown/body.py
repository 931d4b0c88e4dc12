"""The kit's variables."""

from __future__ import annotations

from math import copysign

from cavort.kits.collision.body import Box, BoxActor
from cavort.kits.hitboxes.knockback import throw
from cavort.model.declarations import const, sense, var

# A look is kept until the way is this much nearer to another, so that it does not flicker on a diagonal.
_LOYALTY = 0.8

# A longer step is cut into strides, so that it goes slantwise and not round the two sides of a box.
STRIDE = 4.0


class Walker(BoxActor):
    v_x: float = var(0, "The middle of the box, which is the patch of floor that it stands on.")
    v_y: float = var(0, "The bottom of the box. Of actors with the same `z`, the lower is drawn in front.")
    v_vx: float = var(0, "Pixels a tick, to the right. It becomes 0 where the box is stopped.")
    v_vy: float = var(0, "Pixels a tick, downward. Likewise.")
    v_direction: str = var(
        "down", 'Which way it looks: "down", "up", or to the "side".', choices=("down", "up", "side")
    )
    v_facing: float = var(1, "-1 while it looks to the left, and else 1. It mirrors the sprite.")
    v_width: float = const(12, "Of the box.")
    v_height: float = const(8, "Of the box.")
    v_ghost: bool = const(False, "Nothing stops it, and it stops nothing. It still touches.")
    v_solid: bool = const(False, "Others stop at it, and it stops at them.")
    v_pushable: bool = const(False, "A solid that those with a `push_speed` can push.")
    v_push_speed: float = const(0, "How fast it pushes a `pushable` solid by walking into it.")
    v_corner_correction: float = const(5, "It slips round a corner that it clips by at most this.")
    v_tags: str = const("", "Words by which others pick it out, with spaces between.")
    v_touches: str = const("", "Tags or machines that it gets `touch` for. Empty means all.")
    v_wall: bool = sense(False, "Something solid stopped it on the last tick, along `x` or `y`.")
    v_wall_actor: Walker | None = sense(None, "The actor that did, or that it pushes.")
    v_hazard: bool = sense(False, "Reaching into a hazard.")
    o_x: float
    o_y: float

    # Its box, and whether that is solid, as the kit left them. If it differs, the machine has changed it.
    stood: tuple[Box, bool] | None = None
    in_the_open: bool = False  # it has been freed from any wall since it was last put somewhere

    def steering_look(self, dx: float, dy: float) -> None:
        look(self, dx, dy)

    def hitbox_knock(self, dx: float, dy: float, speed: float, lift: float) -> None:
        throw(self, *((dx, dy) if dx or dy else (-ahead_x(self), -ahead_y(self))), speed)


def ahead_x(body: Walker) -> float:
    """-1, 0 or 1: the way that it looks, along `x`."""
    return copysign(1.0, body.v_facing) if body.v_direction == "side" else 0.0


def ahead_y(body: Walker) -> float:
    """The same along `y`."""
    return {"side": 0.0, "up": -1.0}.get(body.v_direction, 1.0)


def look(body: Walker, dx: float, dy: float) -> None:
    farthest = max(abs(dx), abs(dy))
    if not farthest or dx * ahead_x(body) + dy * ahead_y(body) >= _LOYALTY * farthest:
        return
    body.v_direction = "side" if abs(dx) >= abs(dy) else "down" if dy > 0.0 else "up"
    body.v_facing = -1.0 if body.v_direction == "side" and dx < 0.0 else 1.0
