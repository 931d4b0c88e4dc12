"""Rewinding. Box2D's inner state cannot be saved, so a scene keeps every order that its world has had.

A snapshot holds the newest entry. When the world is not at that entry, it is made again from all of them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cavort.kits.rigid.body import Body, Order
from cavort.kits.rigid.ground import edges_of, setting
from cavort.kits.rigid.pages import Entry, after
from cavort.world.scenes import Scene
from cavort.world.simulation import Simulation

if TYPE_CHECKING:
    from cavort.kits.rigid.physics import Triple


class Live:
    """A scene's Box2D world, with what has been read of it since its last step."""

    def __init__(self, sim: Simulation, room: Scene) -> None:
        # Imported here, so that games without rigid bodies never load Box2D.
        from cavort.kits.rigid.physics import Physics

        level = room.stage.level if room.stage else None
        self.stage, self.scale = room.stage, setting(level, "pixels_per_metre")
        edges, seconds = edges_of(level) if level else [], 1 / sim.assets.ticks_per_second
        self.physics = Physics(edges, self.scale, setting(level, "gravity"), seconds)
        self.poses: dict[Body, Triple] = {}
        self.motions: dict[Body, Triple] = {}
        self.senses: dict[Body, dict[str, object]] = {}
        self.at = room.journal
        for steps, orders in room.journal.lines() if isinstance(room.journal, Entry) else ():
            for _ in range(steps):
                self.physics.step()
            self._obey(orders)
        self.physics.take_ended()

    def advance(self, room: Scene, orders: Sequence[Order]) -> None:
        last = room.journal if isinstance(room.journal, Entry) else None
        self.at = room.journal = after(last, tuple(orders))
        self._obey(orders)
        self.physics.step()
        self.poses, self.motions, self.senses = {}, {}, {}

    def _obey(self, orders: Sequence[Order]) -> None:
        for name, *arguments in orders:
            getattr(self.physics, str(name))(*arguments)


def live_in(sim: Simulation, room: Scene) -> Live:
    live = room.live
    if not isinstance(live, Live) or live.at is not room.journal or live.stage is not room.stage:
        live = room.live = Live(sim, room)
    return live
