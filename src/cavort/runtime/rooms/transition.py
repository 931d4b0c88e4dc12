"""What a slide or a fade shows."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cavort.runtime.actor import Actor
    from cavort.runtime.rooms.journey import Journey, Move
    from cavort.runtime.scenes import Scene
    from cavort.runtime.simulation import Simulation


class Transition(NamedTuple):
    end: float

    def is_over(self, clock: float) -> bool:
        return clock >= self.end


def begin(
    sim: Simulation, scene: Scene, journey: Journey, move: Move, travellers: list[Actor]
) -> Transition | None:
    if move.style.transition == "cut" or not scene.game_level:
        return None
    return Transition(scene.clock(sim.now) + move.style.ticks)
