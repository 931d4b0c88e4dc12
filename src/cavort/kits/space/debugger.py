"""For the debugger: finding the actor that was clicked in a 3D view."""

from __future__ import annotations

from collections.abc import Mapping
from math import degrees, radians

from cavort.kits.space.draw_commands import Scene3D
from cavort.model.portable_math import atan2, tan
from cavort.runtime.actor import Actor
from cavort.runtime.draw_list import compose
from cavort.runtime.world import World

# About the angle across the view.
_FIELD = 85.0


def is_3d(actor: Actor) -> bool:
    return True


def click_distances(
    world: World, x: float, positions: Mapping[Actor, tuple[float, float]]
) -> dict[Actor, float] | None:
    """In degrees to either side of the click. None if no 3D view is shown."""
    if not (scene := next((each for each in compose(world.sim) if isinstance(each, Scene3D)), None)):
        return None
    eye, across = scene.eye, 2.0 * x / world.sim.assets.view[0] - 1.0
    aim = eye.heading + degrees(atan2(across * tan(radians(_FIELD / 2)), 1.0))
    return {
        actor: abs((degrees(atan2(at[1] - eye.y, at[0] - eye.x)) - aim + 180) % 360 - 180)
        for actor, at in positions.items()
        if at != eye[:2]
    }
