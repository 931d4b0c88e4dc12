"""Being thrown by a blow: the body flies without turning round, and skids to a stop where it lands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cavort.kits.hitboxes.knockback import side_of, throw

if TYPE_CHECKING:
    from cavort.kits.platformer.body import Body

# The share of its speed that it keeps on each tick: on the ground, and if it floats.
_SKID, _DRIFT = 0.75, 0.88
_AT_REST = 0.1
# So that a held button does not cancel the blow at once.
_STEER_LOCK = 10.0


def start(body: Body, dx: float, dy: float, speed: float, lift: float) -> None:
    if _floats(body):
        throw(body, dx, dy, speed)
    else:
        body.v_vx = side_of(body, dx) * speed + 0.0
        if lift:
            body.v_vy, body.jumping = -lift, False
            body.v_floor = body.v_floor and lift < 0.0
    body.knocked, body.steer_lock = (body.v_vx, True), _STEER_LOCK


def carry_on(body: Body) -> None:
    """Once the machine sets `vx` the skid is over, and only braking keeps the body from turning."""
    assert body.knocked
    (last, skids), vx = body.knocked, body.v_vx
    if skids and vx == last:
        if _floats(body):
            vx, body.v_vy = vx * _DRIFT, body.v_vy * _DRIFT
        elif body.v_floor:
            vx *= _SKID
        if abs(vx) + (abs(body.v_vy) if _floats(body) else 0.0) < _AT_REST:
            body.v_vx, body.knocked = 0.0, None
            body.v_vy = 0.0 if _floats(body) else body.v_vy
        else:
            body.v_vx, body.knocked = vx, (vx, True)
    elif vx * last > 0.0 and abs(vx) < abs(last):
        body.knocked = vx, False
    else:
        body.knocked = None
        if vx and body.v_turns:
            body.v_facing = 1.0 if vx > 0.0 else -1.0


def _floats(body: Body) -> bool:
    return body.v_floats or not body.v_gravity
