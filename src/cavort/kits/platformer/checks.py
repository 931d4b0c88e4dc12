"""What `cavort check` asks about a platformer's bodies."""

from __future__ import annotations

from cavort.model.statechart import Model


def floats(model: Model) -> bool:
    return bool(model.variables["floats"].default)
