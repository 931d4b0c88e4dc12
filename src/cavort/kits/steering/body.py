"""An actor's box and its means of moving, whichever kit gives it those."""

from __future__ import annotations

from typing import Any, NamedTuple

from cavort.kits.rigid.ground import setting
from cavort.kits.steering.neighbours import spot_of

Box = tuple[float, float, float, float]  # left, top, right, bottom
Point = tuple[float, float]


class Frame(NamedTuple):
    """A box, by its middle and half its sides."""

    x: float
    y: float
    across: float
    down: float

    def box_at(self, x: float, y: float) -> Box:
        return x - self.across, y - self.down, x + self.across, y + self.down


def mover_of(actor: Any) -> str:
    """The kit that moves it, if any."""
    return next((str(kit.name) for kit in actor.machine.model.kits if kit.move), "")


def own_frame(actor: Any) -> Frame:
    return _frame(actor, "v_", actor.v_x, actor.v_y)


def seen_frame(other: Any) -> Frame:
    return _frame(other, "o_", *spot_of(other))


def _frame(actor: Any, side: str, x: float, y: float) -> Frame:
    def number(name: str) -> float:
        value = getattr(actor, side + name, 0.0)
        return min(abs(value), 1e6) if type(value) is float else 0.0

    mover = mover_of(actor)
    if mover == "space":
        return Frame(x, y, number("size") / 2, number("size") / 2)
    across, down = (number(name) / 2 or number("radius") for name in ("width", "height"))
    return Frame(x, y - down if mover in ("platformer", "topdown", "fight") else y, across, down)


def is_walker(actor: Any) -> bool:
    """Whether `y` is its height, over which gravity rules."""
    mover = mover_of(actor)
    if mover == "rigid":
        game_level = actor.scene.room.game_level
        return bool(actor.v_gravity_scale and setting(game_level.level if game_level else None, "gravity"))
    return not actor.v_floats if mover == "platformer" else mover == "fight"


def speed_unit(actor: Any) -> float:
    """What `vx` is, for a pixel a tick to the right."""
    mover, game_level = mover_of(actor), actor.scene.room.game_level
    if mover == "rigid":
        return float(actor.sim.assets.ticks_per_second) / setting(
            game_level.level if game_level else None, "pixels_per_metre"
        )
    return float(actor.v_facing) if mover == "fight" else 1.0
