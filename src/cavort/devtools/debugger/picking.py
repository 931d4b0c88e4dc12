"""Finding actors for the debugger: the default one, and the one that was clicked."""

from __future__ import annotations

from math import hypot

from cavort.model.kit_hooks import ask_kits
from cavort.runtime.actor import Actor
from cavort.runtime.default_actor import likeliest_first
from cavort.runtime.world import World

# Most sprites stand on their `y`, so a click is expected this far above it.
_MIDDLE = 10.0


def by_id(world: World, number: int) -> Actor | None:
    return next((each for each in world.sim.actor_table.started() if each.id == number), None)


def default_actor(world: World) -> Actor | None:
    return next(iter(likeliest_first(world.actors)), None)


def position_of(actor: Actor) -> tuple[float, float] | None:
    """In its level."""
    x, y = getattr(actor, "v_x", None), getattr(actor, "v_y", None)
    return (x, y) if type(x) is float and type(y) is float and abs(x) + abs(y) < 1e9 else None


def screen_position(actor: Actor) -> tuple[float, float] | None:
    position, camera = position_of(actor), actor.scene.room.camera
    is_3d = any(ask_kits(actor.machine.model.kits, "debugger", "is_3d", actor))
    return camera.to_view(*position) if position and not is_3d else None


def clicked(world: World, x: float, y: float) -> Actor | None:
    """The nearest to a point of the view."""
    actors = world.sim.actor_table.visible()
    kits = (kit for machine in world.sim.actor_table.groups for kit in machine.model.kits)
    positions = {each: at for each in actors if (at := position_of(each))}
    if answers := ask_kits(kits, "debugger", "click_distances", world, x, positions):
        gaps: dict[Actor, float] = answers[0]
    else:
        gaps = {
            each: hypot(at[0] - x, at[1] - _MIDDLE * each.scene.room.camera.zoom - y)
            for each in actors
            if (at := screen_position(each))
        }
    return min(gaps, key=gaps.__getitem__, default=None)


def state_names(actor: Actor) -> list[tuple[str, int]]:
    """With their depths."""
    if answers := ask_kits(actor.machine.model.kits, "debugger", "state_names", actor):
        return list(answers[0])
    return [(each.name, sum(1 for _ in each.outward()) - 2) for each in actor.machine.model.states[1:]]


def is_active(actor: Actor, name: str) -> bool:
    return actor.active(name) if name in actor.machine.model.named else actor.state == name
