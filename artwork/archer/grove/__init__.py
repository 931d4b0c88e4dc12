"""The grove: mossy sandstone ruins in a golden autumn forest, at evening."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from artwork import worlds
from artwork.archer.grove.world import world

PHYSICS = {"pixels_per_metre": 24, "gravity": 11}


@cache
def _kit() -> worlds.Kit:
    return worlds.Kit("grove", world())


def write(game: Path) -> None:
    """Write the tileset and backdrops."""
    worlds.write_tiles(game, _kit())


def write_level(game: Path, name: str, plan: str, legend: Mapping[str, worlds.Thing]) -> None:
    """Write levels/NAME.tmx. The map needs the files that `write` makes."""
    worlds.write_level(game, name, _kit(), plan, legend, properties=PHYSICS)
