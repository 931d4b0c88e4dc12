"""Loading a game again, with the costly parts that have not changed taken from its last version."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from cavort.assets.file_types import ASEPRITE_SUFFIXES, LDTK_SUFFIXES, MAP_SUFFIXES, SOUND_SUFFIXES
from cavort.base.diagnostics import Diagnostic, LoadError, in_file_order
from cavort.base.gc import without_gc
from cavort.project import loading
from cavort.project.art import wants_more_stills
from cavort.project.game_ref import GameRef
from cavort.project.ldtk_collision import unknown_values
from cavort.project.level_spawns import prepare_level
from cavort.project.loading import Game
from cavort.project.machine_files import MACHINE_SUFFIXES
from cavort.project.settings import FILE_NAME
from cavort.project.text_folder import read_catalog
from cavort.runtime.library import Assets, Library

_CODE = (*MACHINE_SUFFIXES, ".py")
# Whether such a file is a sprite depends on the game's words and levels, as it does for a folder.
_DOUBTFUL_ART = (".json", *ASEPRITE_SUFFIXES)


@without_gc()
def reopen(game_ref: GameRef, last: Game | None, changed: Collection[Path]) -> Game:
    """The same as `game_ref.open()`. `changed` has every file that differs from those of `last`."""
    if last and game_ref.guests:
        return game_ref.reload_guests(last, changed) or game_ref.open()
    if last and last.folder and not (last.lone or game_ref.machine):
        names = [each.name for each in changed]
        if FILE_NAME not in names and all(each.is_relative_to(last.folder.resolve()) for each in changed):
            return _reopen_folder(last.folder, last, changed)
    return game_ref.open()


def _reopen_folder(folder: Path, last: Game, changed: Collection[Path]) -> Game:
    settings, program, art = last.settings, last.library.program, folder / "art"
    code = [each for each in changed if each.suffix.lower() in _CODE]
    if code:
        program = loading.read_machines(folder, (), {})
    diagnostics: list[Diagnostic] = []
    assets = Assets(settings.size, settings.ticks_per_second)
    levels = {each.name: each.level for each in last.library.assets.game_levels.values()}
    if len(code) < len(changed) or any(each.path.suffix.lower() in LDTK_SUFFIXES for each in levels.values()):
        loading.load_levels(folder, assets, settings, program, diagnostics)
    else:
        # The same level objects, so that kits find their indexes of the ground again.
        assets.game_levels |= {
            name: prepare_level(name, each, program.models, diagnostics) for name, each in levels.items()
        }
        diagnostics += unknown_values(settings.ground, list(levels.values()))
        loading.load_world_map(folder, assets, program.models, diagnostics)
    harmless = (*_CODE, *MAP_SUFFIXES, *LDTK_SUFFIXES)
    doubtful = any(each.is_dir() or each.suffix.lower() in _DOUBTFUL_ART for each in art.glob("*"))
    doubtful = doubtful or wants_more_stills(art, assets, program, last.library.assets.sheets)
    warned = any(Path(each.span.file).is_relative_to(art) for each in last.warnings)
    if doubtful or warned or any(each.suffix.lower() not in harmless for each in changed):
        loading.read_sprites(folder, assets, program, diagnostics)
    else:
        assets.sheets |= last.library.assets.sheets
    sounds = dict(loading.by_name(folder, "sounds", SOUND_SUFFIXES, diagnostics))
    assets.sounds = frozenset(sounds)
    assets.catalog = read_catalog(folder, program, diagnostics)
    loading.load_fonts(folder, assets, settings, program, diagnostics)
    if any(each.severity == "error" for each in diagnostics):
        raise LoadError(diagnostics)
    library = Library(program, assets)
    first = loading.first_screen(folder, settings, library)
    return replace(last, library=library, first=first, warnings=in_file_order(diagnostics), sounds=sounds)
