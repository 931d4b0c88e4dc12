"""A plan does not outlast the ground that it was made for."""

from __future__ import annotations

from cavort.kits.steering.body import Agent
from cavort.runtime.actor import Actor


def migrate_actor(old: Actor, new: Actor, new_ground: bool) -> None:
    if new_ground and isinstance(new, Agent):
        new.goal = new.plan = new.thinking = new.place = new.flight = None
        new.on_ladder = False
