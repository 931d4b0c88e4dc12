"""The world map of a game that uses rooms: from its LDtk projects and Tiled's `.world` files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from cavort.assets.level import Place
from cavort.assets.world_map import Room, WorldMap
from cavort.base.diagnostics import Diagnostic, collecting_errors
from cavort.formats.tiled.worlds import listed_maps
from cavort.runtime.library import Assets, GameLevel


def load_worlds(files: Sequence[tuple[str, Path]], assets: Assets, diagnostics: list[Diagnostic]) -> None:
    """`files` are the `.world` files by name. `assets` holds the levels already."""
    rooms = {
        each.name: Room(each.name, each.level, place._replace(world=each.name.rpartition("/")[0]))
        for each in assets.game_levels.values()
        if (place := each.level.place)
    }
    maps = {each.level.path.resolve(): each for each in assets.game_levels.values() if not each.level.place}
    has_errors = any(each.severity == "error" for each in diagnostics)
    for name, path in files:
        with collecting_errors(diagnostics):
            for room in _tiled_rooms(name, path, maps, rooms, has_errors):
                rooms[room.name] = room
                # As in an LDtk project, the world's name stands for its first room, and leads to the others.
                for alias in (name, f"{name}/{room.name.rpartition('/')[2]}"):
                    assets.game_levels.setdefault(alias, assets.game_levels[room.name])
    assets.world_map = WorldMap(rooms.values())


def _tiled_rooms(
    world: str, path: Path, maps: dict[Path, GameLevel], placed: dict[str, Room], has_errors: bool
) -> Iterator[Room]:
    for listed in listed_maps(path):
        game_level = maps.get(listed.path.resolve())
        if game_level is None:
            if has_errors:  # the map could not be read, and that has been said
                continue
            raise listed.entry.refusal(f"`{listed.written}` is no map of levels/; move it there", "file")
        if earlier := placed.get(game_level.name):
            message = f"`{listed.written}` has a place in the world `{earlier.place.world}` already"
            raise listed.entry.refusal(message, "duplicate")
        x, y = game_level.level.origin
        yield Room(game_level.name, game_level.level, Place(world, listed.x - x, listed.y - y))
