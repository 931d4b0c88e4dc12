"""The kit's variables, and an actor's box and means of moving, whichever kit gives it those.

A kit that moves actors describes them by the optional `steering_` members of its actor class.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from cavort.kits.steering.neighbours import position_of
from cavort.model.declarations import const, sense, var
from cavort.runtime.kit import KitActor

Box = tuple[float, float, float, float]  # left, top, right, bottom
Point = tuple[float, float]


class Agent(KitActor):
    v_x: float = var(0, "Where it is.")
    v_y: float = var(0, "Likewise; it grows downward.")
    v_heading: float = var(0, "In degrees: 0 is along `x`, and 90 along `y`.")
    v_waypoint: float = var(0, "The point of its route that `patrol` is going to, from 0.")
    v_radius: float = const(6, "Half the side of its box, if it has no `width` and `height`.")
    v_tags: str = const("", "Words by which others pick it out, with spaces between.")
    v_stuck: bool = sense(False, "Its step of the last tick got less than a quarter of the way.")
    # What it reads of any other actor that has them.
    o_x: float
    o_y: float
    o_tags: str
    o_solid: bool
    o_one_way: bool
    o_width: float
    o_height: float
    o_radius: float
    o_size: float
    o_elevation: float

    stepped: tuple[float, float, float, float] | None = None  # from where, and how far, on this tick
    steps: float = 0.0  # for how many ticks in a row it has stepped, before this one
    is_exact: bool = False  # whether this tick's step may not be added to
    path: Any = None  # the path that it is following
    # For one that finds its way across platforms. Their types are in that package.
    goal: Any = None
    plan: Any = None
    thinking: Any = None
    place: Any = None  # where it last stood or hung
    graph: Any = None  # the key of the one that this place is in
    flight: Any = None
    on_ladder: bool = False
    leaps: bool | None = None  # in the air: whether its own machine has made it leave the ground


class Bounds(NamedTuple):
    """A box, by its middle and half its sides."""

    x: float
    y: float
    across: float
    down: float

    def box_at(self, x: float, y: float) -> Box:
        return x - self.across, y - self.down, x + self.across, y + self.down


def own_bounds(actor: Agent) -> Bounds:
    return _bounds(actor, "v_", actor.v_x, actor.v_y)


def seen_bounds(other: Any) -> Bounds:
    return _bounds(other, "o_", *position_of(other))


def _bounds(actor: Any, side: str, x: float, y: float) -> Bounds:
    def number(name: str) -> float:
        value = getattr(actor, side + name, 0.0)
        return min(abs(value), 1e6) if type(value) is float else 0.0

    if size := getattr(actor, "steering_size", ""):
        across = down = number(size) / 2
    else:
        across, down = (number(name) / 2 or number("radius") for name in ("width", "height"))
    return Bounds(x, y - down if getattr(actor, "steering_stands", False) else y, across, down)


def is_walker(actor: Agent) -> bool:
    """Whether `y` is its height, over which gravity rules."""
    return getattr(actor, "steering_walks", False)
