"""An actor with this kit's variables, for the type checker."""

from __future__ import annotations

from typing import TypeGuard

from cavort.kits.platformer.body import Body, Box
from cavort.runtime.actor import FROZEN, Actor
from cavort.runtime.scenes import Scene
from cavort.runtime.simulation import Simulation


class Walker(Body):
    """Its box is placed as a platformer's, so the two share their sweeps. Most variables it lacks."""

    v_direction: str
    # Its box, and whether that is solid, as the kit left them. If it differs, the machine has changed it.
    stood: tuple[Box, bool] | None
    in_the_open: bool  # it has been freed from any wall since it was last put somewhere
    victims: tuple[int, ...]  # the ids of those that its present swing has struck


def is_walker(actor: Actor) -> TypeGuard[Walker]:
    return hasattr(actor, "victims")


def with_frozen(sim: Simulation, room: Scene, awake: list[Walker]) -> list[Walker]:
    """In a hit pause an actor does not move, but it is still there."""
    frozen = filter(is_walker, sim.frozen)
    return awake + [each for each in frozen if each.holds == FROZEN and each.scene.room is room]
