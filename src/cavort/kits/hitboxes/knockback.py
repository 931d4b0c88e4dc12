"""Which way a blow throws an actor. Its own kit does the throwing."""

from __future__ import annotations

from typing import Any

from cavort.kits.hitboxes.body import Striker, holder_of, is_topdown, number
from cavort.model.maths import MachineError
from cavort.model.portable_math import hypot
from cavort.runtime.actor import Actor
from cavort.runtime.kit import KitActor


def knock_back(actor: Striker, other: Actor | None, speed: float, lift: float = 2) -> None:
    """Set the speed away from another actor, or from `none` backward, in the units of `vx`. It does not turn.

    One that gravity pulls goes sideways, and up at the speed `lift`. Any other goes straight away.
    """
    source = holder_of(other) if isinstance(other, KitActor) and not is_topdown(actor) else other
    x, y = getattr(source, "o_x", None), getattr(source, "o_y", None)
    dx = dy = 0.0
    if type(x) is float and type(y) is float:
        dx, dy = number(actor, "v_x") - x, number(actor, "v_y") - y
        if not is_topdown(actor):  # from between their feet to between their middles
            dy += _half_height(source, "o_height") - _half_height(actor, "v_height")
    if knock := getattr(actor, "hitbox_knock", None):
        knock(dx, dy, speed, lift)
    elif all(
        (each := actor.machine.variables.get(name)) and each.kind == "var" and type(each.default) is float
        for name in ("vx", "vy")
    ):
        throw(actor, dx, dy, speed)
    else:
        raise MachineError("`knock_back` needs a kit that moves this actor, or numbers `var vx` and `var vy`")


vars(knock_back)["observes"] = ("x", "y", "height")


def throw(actor: Any, dx: float, dy: float, speed: float) -> None:
    """Straight along that way."""
    if not (dx or dy):
        dx = side_of(actor, dx)
    share = speed / hypot(dx, dy)
    actor.v_vx, actor.v_vy = dx * share + 0.0, dy * share + 0.0


def side_of(actor: KitActor, dx: float) -> float:
    """1 or -1. If `dx` does not tell, that is behind the actor."""
    return 1.0 if dx > 0.0 or (dx == 0.0 and number(actor, "v_facing") < 0.0) else -1.0


def _half_height(actor: object, attribute: str) -> float:
    return number(actor, attribute) / 2 if getattr(actor, "steering_stands", False) else 0.0
