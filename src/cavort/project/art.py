"""Finding and reading the sprites among all that lies in a game's `art` folder."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from cavort.assets.file_types import PICTURE_SUFFIXES, SPRITE_SUFFIXES
from cavort.assets.level import ImageLayer
from cavort.assets.sprite_sheet import Sheet
from cavort.base.diagnostics import Diagnostic, collecting_errors
from cavort.formats.file_names import as_text
from cavort.formats.frame_folder import visible_folders
from cavort.formats.sprite_files import is_frame_folder, preferred_file, sprite_name
from cavort.formats.sprites import read_sprite
from cavort.model import terms
from cavort.model.contents import leaves
from cavort.model.statechart import Program
from cavort.model.values import Row
from cavort.runtime.library import Assets, GameLevel


def read_art(
    art: Path, assets: Assets, program: Program | None, diagnostics: list[Diagnostic]
) -> dict[str, Sheet]:
    """Sprites by name. `assets` holds the levels already, which tell tilesets from sprites."""
    uses = _Uses(program, assets.game_levels.values())
    namesakes: dict[str, list[Path]] = {}
    folders, stills = {}, dict[str, Path]()
    for folder, names in visible_folders(art):
        prefix = as_text("".join(f"{step}/" for step in folder.relative_to(art).parts))
        if prefix:
            folders[prefix[:-1]] = folder
        for path in (folder / name for name in names if name.lower().endswith(SPRITE_SUFFIXES)):
            namesakes.setdefault(prefix + sprite_name(path), []).append(path)
        for path in (folder / name for name in sorted(names) if name.lower().endswith(PICTURE_SUFFIXES)):
            stills.setdefault(prefix + sprite_name(path), path)
    sheets: dict[str, Sheet] = {}
    taken = set()
    for name, paths in sorted(namesakes.items()):
        with collecting_errors(diagnostics):
            found = preferred_file(paths)
            if found and (found.suffix.lower() == ".toml" or not uses.is_scenery(name, found)):
                taken.add(name)
                sheets[name] = read_sprite(found, assets.ticks_per_second)
    for name, folder in sorted(folders.items()):
        if name not in taken and uses.wants_folder(name, folder):
            with collecting_errors(diagnostics):
                taken.add(name)
                sheets[name] = read_sprite(folder, assets.ticks_per_second)
    for name, path in sorted(stills.items()):
        if name not in taken and uses.wants_still(name, path):
            with collecting_errors(diagnostics):
                sheets[name] = read_sprite(path, assets.ticks_per_second)
    return sheets


def wants_more_stills(art: Path, assets: Assets, program: Program, known: Collection[str]) -> bool:
    """Whether the game now names a lone picture that is not among the `known` sprites."""
    uses = _Uses(program, assets.game_levels.values())
    pictures = (path for path in art.glob("*") if path.suffix.lower() in PICTURE_SUFFIXES)
    return any(uses.wants_still(name, path) for path in pictures if (name := sprite_name(path)) not in known)


def _lists(row: Row) -> Iterator[tuple[object, ...]]:
    return (cell for cell in row.values() if isinstance(cell, tuple))


class _Uses:
    """What a game names and what its levels draw, worked out only if some file raises the question."""

    def __init__(self, program: Program | None, game_levels: Collection[GameLevel]) -> None:
        self._models = program.models if program else {}
        self._tables = program.tables if program else {}
        self._stages = game_levels

    def is_scenery(self, name: str, path: Path) -> bool:
        """Whether levels draw from this file or its exported picture, and nothing asks for the sprite."""
        return path.resolve().with_name(sprite_name(path)) in self._scenery and name not in self._names

    def wants_folder(self, name: str, folder: Path) -> bool:
        # Numbered tiles look just like numbered frames, so only the game's words can tell.
        return name in self._names and is_frame_folder(folder)

    def wants_still(self, name: str, path: Path) -> bool:
        return name in self._names and path.resolve().with_name(sprite_name(path)) not in self._scenery

    @cached_property
    def _scenery(self) -> set[Path]:
        levels = [game_level.level for game_level in self._stages]
        paths = {tile.picture.path for level in levels for tile in level.tiles.values()}
        paths |= {
            each.picture.path for level in levels for each in level.layers if isinstance(each, ImageLayer)
        }
        return {path.resolve().with_name(sprite_name(path)) for path in paths}

    @cached_property
    def _names(self) -> set[str]:
        return {each for values in self._values() for each in leaves(values) if isinstance(each, str)}

    def _values(self) -> Iterator[Iterable[object]]:
        for model in self._models.values():
            yield model.lineage
            yield (variable.default for variable in model.variables.values())
            yield (term.value for term in model.terms if isinstance(term, terms.Const))
        for table in self._tables.values():
            yield from (members for row in table.rows for members in (row.values(), *_lists(row)))
        for game_level in self._stages:
            yield from (spawn_point.values.values() for spawn_point in game_level.spawn_points)
