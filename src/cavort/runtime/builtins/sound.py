"""Sound as machines ask for it. Nothing is played here: effects leave the tick as data."""

from __future__ import annotations

from typing import Annotated

from cavort.model.declarations import Role, declare
from cavort.runtime.actor import Actor
from cavort.runtime.simulation import Effect


def loudness(volume: float) -> float:
    """Within 0 and 1. What is not a number is silent."""
    return min(volume, 1.0) if volume > 0.0 else 0.0


def _sound(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """Play a file of `sounds/` once, at a volume from 0 to 1."""
    if name:
        actor.sim.effects.append(Effect("sound", actor, (name, loudness(volume))))


def _music(actor: Actor, name: Annotated[str, "sound"], volume: float = 1) -> None:
    """Loop a file of `sounds/` as the only track; `""` stops. The present track is not restarted."""
    actor.sim.music = (name, loudness(volume) if name else 0.0)


FUNCTIONS = (declare(_sound, Role.ACTION), declare(_music, Role.ACTION))
