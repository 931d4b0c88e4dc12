"""The kit's variables."""

from __future__ import annotations

from cavort.kits.collision.body import BoxActor
from cavort.kits.platformer import knockback
from cavort.model.declarations import const, sense, var

LONG_AGO = 1e9


class Body(BoxActor):
    v_x: float = var(0, "The middle of the box, in pixels.")
    v_y: float = var(0, "The bottom of the box. It grows downward.")
    v_vx: float = var(0, "Pixels a tick, to the right. It becomes 0 where the box is stopped.")
    v_vy: float = var(0, "Pixels a tick, downward. Likewise.")
    v_facing: float = var(1, "1 for right, -1 for left. It mirrors the sprite.")
    v_gravity: float = var(0.25, "Added to `vy` on each tick.")
    v_width: float = const(12, "Of the box.")
    v_height: float = const(16, "Of the box.")
    v_max_fall: float = const(6, "The greatest `vy` that gravity brings about.")
    v_floats: bool = const(False, "Gravity does not act.")
    v_turns: bool = const(True, "`facing` follows `vx`.")
    v_ghost: bool = const(False, "Nothing stops, pushes or carries it. It still touches.")
    v_solid: bool = const(False, "Others stand on it and stop at it. A solid ghost is a moving platform.")
    v_one_way: bool = const(False, "A solid that holds others only from above.")
    v_pushable: bool = const(False, "A solid that those with a `push_speed` can push.")
    v_push_speed: float = const(0, "How fast it pushes a `pushable` solid by walking into it.")
    v_attached_to: Body | None = const(None, "While set, it moves with that actor and collides with nothing.")
    v_attach_x: float = const(0, "Its place ahead of that actor.")
    v_attach_y: float = const(0, "Its place below that actor's feet.")
    v_sleeps: bool = const(False, "It stands still, and costs nothing, while it is far out of view.")
    v_tags: str = const("", "Words by which others pick it out, with spaces between.")
    v_touches: str = const("", "Tags or machines that it gets `touch` for. Empty means all.")
    v_jump_height: float = const(48, "How high `jump()` rises.")
    v_jump_ticks: float = const(
        0, "If above 0, `gravity` starts so that such a jump takes this long to its apex."
    )
    v_jump_cut: float = const(0.4, "The share of its speed that a jump keeps at `cut_jump()`.")
    v_jump_buffer: float = const(5, "For `pressed(jump, within=jump_buffer)`.")
    v_coyote_ticks: float = const(6, "How long `can_jump` still holds after walking off an edge.")
    v_corner_correction: float = const(
        4, "A rising box that clips a corner by at most this is shifted past it."
    )
    v_apex_gravity: float = const(1, "The share of gravity that acts near the top of a `jump()`.")
    v_apex_ticks: float = const(4, "For how long before and after the top.")
    v_wall_slide_speed: float = const(1, "For `wall_slide()`.")
    v_wall_jump_speed: float = const(2, "For `wall_jump()`.")
    v_wall_jump_ticks: float = const(10, "How long `steer` rests after `wall_jump()`.")
    v_floor: bool = sense(False, "Standing on something.")
    v_ceiling: bool = sense(False, "Touching something solid above.")
    v_wall: bool = sense(False, "Touching something solid on the side that it faces.")
    v_wall_left: bool = sense(False, "The same, on the left.")
    v_wall_right: bool = sense(False, "The same, on the right.")
    v_thin_floor: bool = sense(False, "Standing only on what it can drop through.")
    v_ladder: bool = sense(False, "Its middle is in front of a ladder.")
    v_ladder_below: bool = sense(False, "Standing on the top of a ladder.")
    v_hazard: bool = sense(False, "Reaching into a hazard.")
    v_floor_actor: Body | None = sense(None, "The solid actor that carries it.")
    v_wall_actor: Body | None = sense(None, "The solid actor that it faces and touches.")
    o_one_way: bool

    # Position, size and nature as the kit left them. If they differ now, the machine has changed them.
    rest: tuple[float, float, float, float, bool, bool] | None = None
    last_y: float = 0.0  # before this tick's motion
    air_ticks: float = LONG_AGO  # since it last stood; long ago once it has jumped
    jumping: bool = False
    steer_lock: float = 0.0  # ticks for which `steer` is still ignored
    on_line: bool = False
    draw_offset_y: float = 0.0  # how far the ground under its middle lies below its corner, on a slope
    take_off: tuple[float, float, float, float] | None = None  # x, y, vx and vy of its last jump
    knocked: tuple[float, bool] | None = None  # the `vx` of a knockback, and whether the kit slows it

    hitbox_knock = knockback.start

    @property
    def hitbox_holder(self) -> Body | None:
        return attachment_chain(self)[-1]

    @property
    def steering_walks(self) -> bool:
        return not self.v_floats


def attachment_chain(body: Body) -> list[Body]:
    """The body, the one that it is attached to, and so on."""
    chain = [body]
    while (holder := chain[-1].v_attached_to) and isinstance(holder, Body) and holder not in chain:
        chain.append(holder)
    return chain
