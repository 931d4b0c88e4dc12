"""The kit's triggers and actions. Actions only leave orders, which the Move phase carries out."""

from __future__ import annotations

import math

from cavort.kits.rigid.body import LARGEST, Body, Order
from cavort.kits.rigid.journal import live_in
from cavort.kits.rigid.step import scale_of
from cavort.model.maths import MachineError
from cavort.runtime.actor import Actor


def _order(body: Body, order: Order, *numbers: float) -> None:
    _require_modest(*numbers)
    body.orders = (*body.orders, order)


def _require_modest(*numbers: float) -> None:
    if not all(abs(each) <= LARGEST for each in numbers):
        raise MachineError(f"a rigid body takes only numbers within {LARGEST:,.0f} of 0")


def _partner(body: Body, other: Actor | None) -> Actor | None:
    if other is body or not (other is None or isinstance(other, Body)):
        raise MachineError(
            f"a joint leads to another actor with a rigid body, or to the level; not to `{other}`"
        )
    return other


def _push(body: Body, lasting: bool, x: float, y: float, ahead: float, below: float, turn: float) -> None:
    if x or y or turn:
        at = ahead / scale_of(body), below / scale_of(body)
        _order(body, ("push", body, lasting, (x, y), at, turn), x, y, ahead, below, turn)


def impulse(body: Body, x: float, y: float, ahead: float = 0, below: float = 0, turn: float = 0) -> None:
    """A blow, in kg m/s: `mass` times the change of velocity. `turn` is an angular one.

    It lands `ahead` of and `below` the centre of mass, in pixels that turn with the body.
    """
    _push(body, False, x, y, ahead, below, turn)


def force(body: Body, x: float, y: float, ahead: float = 0, below: float = 0, turn: float = 0) -> None:
    """The same as a force in newtons, which acts for this tick."""
    _push(body, True, x, y, ahead, below, turn)


def weld(body: Body, other: Actor | None, depth: float = 0) -> None:
    """Fix this body to another, or with `none` to the level, in place of any earlier `weld`.

    In answer to a `contact`, it goes back to where it struck, and `depth` pixels further along its `angle`.
    """
    pose, impact = None, body.impacts.get(other)
    if impact and impact[3] == body.context.now - 1.0:
        x, y, angle, _ = impact
        ahead = depth / scale_of(body)
        pose = x + ahead * math.cos(angle), y + ahead * math.sin(angle), angle
    _order(body, ("weld", body, _partner(body, other), pose), depth)


def hinge(body: Body, other: Actor | None, x: float, y: float) -> None:
    """Pin this body to another, or with `none` to the level, so that it can turn about that point.

    It replaces an earlier hinge between the two.
    """
    _order(body, ("hinge", body, _partner(body, other), (x / scale_of(body), y / scale_of(body))), x, y)


def unjoin(body: Body) -> None:
    """Undo all of this body's joints."""
    _order(body, ("unjoin", body))


def _cast(body: Body, direction: float, reach: float) -> tuple[float, Actor | None]:
    _require_modest(direction, reach)
    live, turn = live_in(body.context, body.scene.room), math.radians(direction)
    x, y, far = body.v_x / live.scale, body.v_y / live.scale, reach / live.scale
    return live.physics.cast(body, (x, y), (x + far * math.cos(turn), y + far * math.sin(turn)))


def ray_distance(body: Body, direction: float, reach: float) -> float:
    """How many pixels a ray from `x`, `y` goes before it meets a body or the level; at most `reach`."""
    return _cast(body, direction, reach)[0] * reach


def ray_actor(body: Body, direction: float, reach: float) -> Actor | None:
    """The actor that such a ray meets first; `none` if it meets the level, or nothing."""
    return _cast(body, direction, reach)[1]


def pixels_per_metre(body: Body) -> float:
    """The level's property of that name, or 32."""
    return scale_of(body)
