"""The files that a game is made of, which a command's output must never replace."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from cavort.assets.level import ImageLayer, Level
from cavort.assets.sprite_sheet import Sheet
from cavort.project.loading import Game


def game_sources(game: Game) -> Iterator[Path]:
    machines = game.library.machines.values()
    yield from (Path(each.model.span.file) for each in machines)
    # A fighter may come from another game.
    for library in {game.library, *(each.library for each in machines)}:
        for sheet in library.assets.sheets.values():
            yield from sheet_pictures(sheet)
        for game_level in library.assets.game_levels.values():
            yield from level_pictures(game_level.level)
    yield from (each.path for each in game.library.assets.fonts.named.values())
    if game.folder:
        yield game.folder / "icon.png"


def sheet_pictures(sheet: Sheet) -> set[Path]:
    return {frame.picture.path for each in sheet.animations.values() for frame in each.frames}


def level_pictures(level: Level) -> set[Path]:
    layers = (each for each in level.layers if isinstance(each, ImageLayer))
    return {tile.picture.path for tile in level.tiles.values()} | {each.picture.path for each in layers}
