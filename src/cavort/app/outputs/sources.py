"""The files that a command has read. Earlier output is spared too, once a game has taken it as its own."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from cavort.app.loading import Game
from cavort.world.animation import Sheet
from cavort.world.level import ImageLayer, Level


def game_sources(game: Game) -> Iterator[Path]:
    machines = game.library.machines.values()
    yield from (Path(each.model.place.file) for each in machines)
    # A fighter may come from another game.
    for library in {game.library, *(each.library for each in machines)}:
        for sheet in library.assets.sheets.values():
            yield from sheet_pictures(sheet)
        for stage in library.assets.stages.values():
            yield from level_pictures(stage.level)
    if game.folder:
        yield game.folder / "icon.png"


def sheet_pictures(sheet: Sheet) -> set[Path]:
    return {frame.picture.path for each in sheet.animations.values() for frame in each.frames}


def level_pictures(level: Level) -> set[Path]:
    layers = (each for each in level.layers if isinstance(each, ImageLayer))
    return {tile.picture.path for tile in level.tiles.values()} | {each.picture.path for each in layers}
