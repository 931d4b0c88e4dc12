"""Sound as machines ask for it. Nothing is played here: effects leave the tick as data."""

from __future__ import annotations

from typing import Annotated

from cavort.compiler import layout
from cavort.model.declarations import Role, declare
from cavort.model.drawable import require_drawable
from cavort.model.portable_math import hypot
from cavort.model.types import clamp01
from cavort.runtime.actor import Actor
from cavort.runtime.builtins.camera import shown_room
from cavort.runtime.simulation import Effect

_X, _Y = map(layout.own, "xy")
# At the view's edge. A sound in one ear alone is unpleasant on headphones.
_WIDEST_PAN = 0.75


def _sound(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """Play a file of `sounds/` once, at a volume from 0 to 1."""
    if name:
        actor.sim.effects.append(Effect("sound", actor, (name, clamp01(volume))))


def _sound_at(actor: Actor, name: Annotated[str, "sound"], x: float, y: float, volume: float = 1) -> None:
    """Play a sound [from a point](sound-and-devices.md#sounds-from-a-place) of the level.

    It is panned by where that is in the view, and fades with its distance outside the view.
    """
    require_drawable(x, y)
    room = shown_room(actor)
    camera, (width, height) = room.camera, actor.sim.assets.view
    if camera.target and not camera.placed:  # it is about to jump
        camera = camera.following((width, height), room.level)
    across, down = camera.to_view(x, y)
    outside = hypot(max(-across, across - width, 0.0), max(-down, down - height, 0.0))
    near = clamp01(1.0 - outside / width)
    pan = (2.0 * clamp01(across / width) - 1.0) * _WIDEST_PAN
    if name and near:
        actor.sim.effects.append(Effect("sound_at", actor, (name, clamp01(volume) * near * near, pan)))


def _sound_here(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """The same from this actor's `x`, `y`. For an actor without them, it is `sound`."""
    x, y = getattr(actor, _X, None), getattr(actor, _Y, None)
    if isinstance(x, float) and isinstance(y, float):
        _sound_at(actor, name, x, y, volume)
    else:
        _sound(actor, name, volume)


def _music(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """Loop a file of `sounds/` as the only track; `""` stops. The present track is not restarted."""
    actor.sim.music = (name, clamp01(volume) if name else 0.0)


FUNCTIONS = tuple(declare(each, Role.ACTION) for each in (_sound, _sound_at, _sound_here, _music))
