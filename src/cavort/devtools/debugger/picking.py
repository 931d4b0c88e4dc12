"""Finding actors for the debugger: the likeliest, and the one that was clicked."""

from __future__ import annotations

from math import atan, atan2, degrees, hypot, radians, tan

from cavort.kits.space.draw_commands import Scene3D
from cavort.runtime.actor import Actor
from cavort.runtime.default_actor import likeliest_first
from cavort.runtime.draw_list import compose
from cavort.runtime.world import World

# Most sprites stand on their `y`, so a click is expected this far above it.
_MIDDLE = 10.0
# The angle across a view in three dimensions, about.
_FIELD = 85.0


def by_id(world: World, number: int) -> Actor | None:
    return next((each for each in world.sim.actor_table.started() if each.id == number), None)


def likeliest(world: World) -> Actor | None:
    return next(iter(likeliest_first(world.actors)), None)


def spot_of(actor: Actor) -> tuple[float, float] | None:
    """In its level."""
    x, y = getattr(actor, "v_x", None), getattr(actor, "v_y", None)
    return (x, y) if type(x) is float and type(y) is float and abs(x) + abs(y) < 1e9 else None


def on_view(actor: Actor) -> tuple[float, float] | None:
    spot, camera = spot_of(actor), actor.scene.room.camera
    in_depth = any(kit.name == "space" for kit in actor.machine.model.kits)
    return (spot[0] - camera.left, spot[1] - camera.top) if spot and not in_depth else None


def clicked(world: World, x: float, y: float) -> Actor | None:
    """The nearest to a point of the view."""
    actors = world.sim.actor_table.visible()
    if vista := next((each for each in compose(world.sim) if isinstance(each, Scene3D)), None):
        eye, across = vista.eye, 2.0 * x / world.sim.assets.view[0] - 1.0
        aim = eye.heading + degrees(atan(across * tan(radians(_FIELD / 2))))
        spots = {each: spot for each in actors if (spot := spot_of(each)) and spot != eye[:2]}
        gaps = {
            a: abs((degrees(atan2(s[1] - eye.y, s[0] - eye.x)) - aim + 180) % 360 - 180)
            for a, s in spots.items()
        }
    else:
        gaps = {each: hypot(at[0] - x, at[1] - _MIDDLE - y) for each in actors if (at := on_view(each))}
    return min(gaps, key=gaps.__getitem__, default=None)


def state_names(actor: Actor) -> list[tuple[str, int]]:
    """With their depths. A M.U.G.E.N character's are its statedefs."""
    if character := getattr(actor, "character", None):
        return [(str(number), 0) for number in sorted(character.statedefs) if number >= 0]
    return [(each.name, sum(1 for _ in each.outward()) - 2) for each in actor.machine.model.states[1:]]


def is_active(actor: Actor, name: str) -> bool:
    return actor.active(name) if name in actor.machine.model.named else actor.state == name
