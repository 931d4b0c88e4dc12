"""Sound as machines ask for it. Nothing is played here: effects leave the tick as data."""

from __future__ import annotations

from typing import Annotated

from cavort.model.declarations import Role, declare
from cavort.model.types import clamp01
from cavort.runtime.actor import Actor
from cavort.runtime.simulation import Effect


def _sound(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """Play a file of `sounds/` once, at a volume from 0 to 1."""
    if name:
        actor.sim.effects.append(Effect("sound", actor, (name, clamp01(volume))))


def _music(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """Loop a file of `sounds/` as the only track; `""` stops. The present track is not restarted."""
    actor.sim.music = (name, clamp01(volume) if name else 0.0)


FUNCTIONS = (declare(_sound, Role.ACTION), declare(_music, Role.ACTION))
