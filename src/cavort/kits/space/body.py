"""The kit's variables."""

from __future__ import annotations

from cavort.model.declarations import const, sense, var
from cavort.runtime.kit import KitActor


class Body(KitActor):
    v_x: float = var(0, "Its middle, on the ground.")
    v_y: float = var(0, "Likewise.")
    v_elevation: float = var(0, "Of its lowest point, above the ground.")
    v_vx: float = var(0, "Along `x`, in a tick.")
    v_vy: float = var(0, "Along `y`.")
    v_vz: float = var(0, "Upward. It becomes 0 on a floor or under a ceiling.")
    v_gravity: float = var(0.02, "Taken from `vz` on each tick.")
    v_heading: float = var(0, "In degrees: 0 is along `x`, and 90, to the right of that, along `y`.")
    v_pitch: float = var(0, "In degrees upward, for the view. It is kept within 80.")
    v_size: float = var(6, "A cube's side or a sphere's diameter.")
    v_shape: str = var("sphere", "What is drawn.", choices=("sphere", "cube", "none"))
    v_color: str = var("white", "Of that shape.")
    v_opacity: float = var(1, "From 0 to 1.")
    v_shine: float = var(0, "From 0, matt, to 1.")
    v_label: str = var("", "Shown above it.")
    v_eyes: float = var(0, "If above 0, the room is seen from so high above its `elevation`.")
    v_solid: bool = const(
        False, "A cube that others stop at and stand on. Nothing stops it, not even gravity."
    )
    v_ghost: bool = const(
        False, "It passes through other bodies, though not solid ones, and they through it."
    )
    v_floor: bool = sense(False, "Standing on the ground or a solid.")
    v_wall: bool = sense(False, "It met the side of a solid on the last tick.")

    @property
    def steering_size(self) -> str:
        return "size"

    @property
    def steering_blocks(self) -> bool:
        return not getattr(self, "o_elevation", 0.0) > 0.0
