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
    "cavort.kits.hitboxes:KIT",
    "cavort.kits.screens:KIT",
    "cavort.kits.rooms:KIT",
    "cavort.kits.steering:KIT",
    "cavort.kits.space:KIT",
    "cavort.kits.fight:FIGHT",
    "cavort.kits.fight:RING",
    "cavort.kits.fight.pilot:KIT",
    "cavort.kits.fight.roster:KIT",
    "cavort.kits.crowd.kit:KIT",
)
# In the order in which they are asked whether they claim a path.
FRONT_ENDS = (
    "cavort.project.machine_front_ends:FSM",
    "cavort.project.machine_front_ends:TABLES",
    "cavort.mugen.front_end:MUGEN",
)
# Further kinds of `GameRef`, by the key that a recording stores them under.
GAME_REFS = {"match": "cavort.kits.fight.tools.match_ref:MatchRef"}


def builtin_kits() -> dict[str, Kit]:
    return {kit.name: kit for kit in map(resolve_name, KITS)}
