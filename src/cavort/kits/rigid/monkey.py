"""For random play, which looks for bodies that have fallen out of the level."""

from __future__ import annotations

from cavort.runtime.actor import Actor


def is_falling(actor: Actor) -> bool:
    return bool(actor["vy"] > 0)
