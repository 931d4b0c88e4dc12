"""What the kit derives from the level."""

from __future__ import annotations

from cavort.kits.topdown.body import Walker
from cavort.runtime.actor import Actor


def migrate_actor(old: Actor, new: Actor, new_ground: bool) -> None:
    if new_ground and isinstance(new, Walker):
        new.stood = None  # so the kit looks again, and frees it from a new wall
