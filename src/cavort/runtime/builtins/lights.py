"""The words for darkness and lights."""

from __future__ import annotations

from cavort.assets.colors import parse_color
from cavort.model.declarations import CallingState, Role, declare
from cavort.model.drawable import require_drawable
from cavort.runtime.actor import Actor
from cavort.runtime.ambient import Ambient, ambient_of
from cavort.runtime.builtins.draw import Color
from cavort.runtime.draw_commands import MAX_LIGHT_RADIUS, Light

_STRONGEST = 8.0


def _ambient(actor: Actor, state: CallingState, color: Color = "white", ticks: float = 0) -> None:
    """Multiply the level's view by this colour where no [light](effects.md#darkness-and-lights) shines.

    It fades there over so many ticks. "white" ends the darkness.
    """
    require_drawable(ticks)
    sim, (*rgb, alpha) = actor.sim, parse_color(color)
    wanted = tuple(255 - (255 - each) * alpha // 255 for each in rgb)
    scene = sim.scenes.level_of(actor)
    if scene is None:
        scene = sim.scenes.started_by(actor, state) if actor.machine.model.owns_scenes else actor.scene.room
    before, ambient = ambient_of(scene.room, sim.scenes, sim.now), scene.find(Ambient)
    if not (ambient and ambient.after == wanted and ticks > 0):  # a fade that is asked for again goes on
        ambient = scene.state(Ambient)
        ambient.before, ambient.after, ambient.start, ambient.ticks = before, wanted, sim.now, ticks


def _draw_light(
    actor: Actor, x: float, y: float, radius: float, color: Color = "white", strength: float = 1
) -> None:
    """A round light, which is added to the `ambient` colour, and dies away toward its `radius`."""
    require_drawable(x, y, radius, strength)
    *rgb, alpha = parse_color(color)
    if radius >= 1 and strength > 0:
        power = min(strength, _STRONGEST) * alpha / 255
        actor.sim.painting.append(Light(x, y, min(radius, MAX_LIGHT_RADIUS), tuple(rgb), power))


FUNCTIONS = (declare(_ambient, Role.ACTION), declare(_draw_light, Role.PAINT))
