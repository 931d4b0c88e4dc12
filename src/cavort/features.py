"""The one list of built-in features. They are given by name, so that the core imports none of them."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cavort.model.declarations import Kit

KITS = (
    "cavort.kits.platformer:KIT",
    "cavort.kits.topdown:KIT",
    "cavort.kits.rigid:KIT",
    "cavort.kits.screens:KIT",
    "cavort.kits.steering:KIT",
    "cavort.kits.space:KIT",
    "cavort.kits.fight:FIGHT",
    "cavort.kits.fight:RING",
    "cavort.kits.fight.pilot:KIT",
    "cavort.kits.fight.roster:KIT",
    "cavort.kits.crowd.kit:KIT",
)


def builtin_kits() -> dict[str, Kit]:
    return {kit.name: kit for kit in map(resolve_name, KITS)}
