"""Position, speed and senses. They stay in Box2D until asked for, since asking costs more than the step."""

from __future__ import annotations

import math
from collections.abc import Callable

from cavort.kits.rigid.body import LARGEST, MOTION, POSE, Body
from cavort.kits.rigid.journal import LiveWorld, live_in
from cavort.model.maths import MachineError

# A contact within 45 degrees of upright is a floor or ceiling, and one within 20 of level a wall.
_UPRIGHT, _LEVEL = math.cos(math.radians(46)), math.cos(math.radians(20))
_NO_SENSES: dict[str, object] = {"floor": False, "ceiling": False, "wall": False, "wall_side": 0.0}
_NO_SENSES |= {"floor_actor": None, "joined": False}


def live_for(body: Body) -> LiveWorld | None:
    """The world that holds the body; None before its first step and after its last."""
    if body.made_as is None:
        return None
    live = live_in(body.context, body.scene.room)
    return live if body in live.physics.bodies else None


def pose_of(body: Body, live: LiveWorld) -> tuple[float, float, float]:
    """In pixels and degrees."""
    if (pose := live.poses.get(body)) is None:
        x, y, angle = live.physics.pose(body)
        pose = live.poses[body] = (x * live.scale, y * live.scale, math.degrees(angle))
    return pose


def motion_of(body: Body, live: LiveWorld) -> tuple[float, float, float]:
    """In metres and degrees a second."""
    if (motion := live.motions.get(body)) is None:
        vx, vy, spin = live.physics.motion(body)
        motion = live.motions[body] = (vx, vy, math.degrees(spin))
    return motion


def _senses_of(body: Body, live: LiveWorld) -> dict[str, object]:
    if (senses := live.senses.get(body)) is None:
        senses = live.senses[body] = {**_NO_SENSES, "joined": bool(live.physics.anchors(body))}
        for other, (x, y) in live.physics.supports(body):
            if y < -_UPRIGHT:
                senses |= {"floor": True, "floor_actor": senses["floor_actor"] or other}
            elif y > _UPRIGHT:
                senses["ceiling"] = True
            elif abs(x) > _LEVEL:
                senses |= {"wall": True, "wall_side": -math.copysign(1.0, x)}
    return senses


class _OutOfRangeError(MachineError, ValueError):
    """A fault when a machine sets the value, and a `ValueError` when a program does."""


def _moving(
    name: str, index: int, read: Callable[[Body, LiveWorld], tuple[float, float, float]]
) -> dict[str, property]:
    def settled(body: Body) -> float:
        if live := live_for(body):
            return read(body, live)[index]
        first = body.written.get(name, body.machine.variables[name].default)
        assert isinstance(first, float)
        return first

    def own(body: Body) -> float:
        return body.written[name] if name in body.written else settled(body)

    def write(body: Body, value: float) -> None:
        if not abs(value) <= LARGEST:
            raise _OutOfRangeError(f"`{name}` must be within {LARGEST:,.0f} of 0")
        body.written = {**body.written, name: value}

    return {f"v_{name}": property(own, write), f"o_{name}": property(settled)}


def _sensed(name: str) -> dict[str, property]:
    def read(body: Body) -> object:
        live = live_for(body)
        value = (_senses_of(body, live) if live else _NO_SENSES)[name]
        return value if getattr(value, "alive", True) else None

    # Box2D decides these, so what a script or a program sets is passed over.
    sense = property(read, lambda body, value: None)
    return {f"v_{name}": sense, f"o_{name}": sense}


PROPERTIES = {
    slot: each
    for group in (
        *(_moving(name, index, pose_of) for index, name in enumerate(POSE)),
        *(_moving(name, index, motion_of) for index, name in enumerate(MOTION)),
        *map(_sensed, _NO_SENSES),
    )
    for slot, each in group.items()
}
