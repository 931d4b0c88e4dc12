"""For input scripts: `p1` and `p2` are sides of a ring, and not machines."""

from __future__ import annotations

from collections.abc import Iterable

from cavort.model.statechart import Model


def unknown_machine_hint(name: str, models: Iterable[Model]) -> str | None:
    rings = [each for each in models if any(kit.name == "ring" for kit in each.kits)]
    if rings and name in ("p1", "p2"):
        return f"; ask the ring about a side, as in `expect {rings[0].name}: {name}.life > 0`"
    return None
