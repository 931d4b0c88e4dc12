"""The platformer's three worlds."""

from functools import cache
from pathlib import Path

from artwork.platformer.worlds import hills, keep, mine
from artwork.worlds import Kit, write_tiles

WORLDS = {"hills": hills.world, "mine": mine.world, "keep": keep.world}


@cache
def kit(name: str) -> Kit:
    if name not in WORLDS:
        raise ValueError(f"there is no world {name!r}; choose from {', '.join(WORLDS)}")
    return Kit(name, WORLDS[name]())


def write(game: Path) -> None:
    """Write every world's tileset and backdrops."""
    for name in WORLDS:
        write_tiles(game, kit(name))
