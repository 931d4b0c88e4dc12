"""Loading a game again, with the costly parts that have not changed taken from its last version."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from cavort.app import loading
from cavort.app.art import wants_more_stills
from cavort.app.fighting import HOST, Card
from cavort.app.ground import unknown_values
from cavort.app.loading import MACHINE_SUFFIXES, Game
from cavort.app.origins import Match, Origin
from cavort.app.settings import FILE_NAME
from cavort.app.staging import stage_level
from cavort.machine.findings import Finding, LoadError, in_file_order
from cavort.machine.pausing import without_collection
from cavort.world.library import Assets, Library
from cavort.world.suffixes import ASEPRITE_SUFFIXES, LDTK_SUFFIXES, MAP_SUFFIXES, SOUND_SUFFIXES

_CODE = (*MACHINE_SUFFIXES, ".py")
# Whether such a file is a sprite depends on the game's words and levels, as it does for a folder.
_DOUBTFUL_ART = (".json", *ASEPRITE_SUFFIXES)


@without_collection()
def reopen(origin: Origin, last: Game | None, changed: Collection[Path]) -> Game:
    """The same as `origin.open()`. `changed` has every file that differs from those of `last`."""
    if last and origin.match:
        if not origin.match.home and not any(each.is_relative_to(HOST.resolve()) for each in changed):
            return _rematch(origin.match, last)
    elif last and last.folder and not (last.lone or origin.machine):
        names = [each.name for each in changed]
        if FILE_NAME not in names and all(each.is_relative_to(last.folder.resolve()) for each in changed):
            return _reopen_folder(last.folder, last, changed)
    return origin.open()


def _reopen_folder(folder: Path, last: Game, changed: Collection[Path]) -> Game:
    settings, program, art = last.settings, last.library.program, folder / "art"
    code = [each for each in changed if each.suffix.lower() in _CODE]
    if code:
        program = loading.read_machines(folder, ())
    findings: list[Finding] = []
    assets = Assets(settings.size, settings.ticks_per_second)
    levels = {name: stage.level for name, stage in last.library.assets.stages.items()}
    if len(code) < len(changed) or any(each.path.suffix.lower() in LDTK_SUFFIXES for each in levels.values()):
        loading.read_stages(folder, assets, settings, program, findings)
    else:
        # The same level objects, so that kits find their indexes of the ground again.
        assets.stages |= {
            name: stage_level(name, each, program.models, findings) for name, each in levels.items()
        }
        findings += unknown_values(settings.ground, list(levels.values()))
    harmless = (*_CODE, *MAP_SUFFIXES, *LDTK_SUFFIXES)
    doubtful = any(each.is_dir() or each.suffix.lower() in _DOUBTFUL_ART for each in art.glob("*"))
    doubtful = doubtful or wants_more_stills(art, assets, program, last.library.assets.sheets)
    warned = any(Path(each.place.file).is_relative_to(art) for each in last.warnings)
    if doubtful or warned or any(each.suffix.lower() not in harmless for each in changed):
        loading.read_sprites(folder, assets, program, findings)
    else:
        assets.sheets |= last.library.assets.sheets
    sounds = dict(loading.by_name(folder, "sounds", SOUND_SUFFIXES, findings))
    assets.sounds = frozenset(sounds)
    if any(each.severity == "error" for each in findings):
        raise LoadError(findings)
    library = Library(program, assets)
    first = loading.first_screen(folder, settings, library)
    return replace(last, library=library, first=first, warnings=in_file_order(findings), sounds=sounds)


def _rematch(match: Match, last: Game) -> Game:
    """Only the guests are read again."""
    assets = replace(last.library.assets, sheets=dict(last.library.assets.sheets))
    library = Library(last.library.program, assets)
    host = replace(last, library=library, first=library.machines[last.first.name], sounds=dict(last.sounds))
    card = Card(Path(match.data) if match.data else None, host)
    names = {"fighter1": card.fighter(match.first), "fighter2": card.fighter(match.second)}
    if match.stage is not None:
        names["stage"] = card.stage(match.stage)
    return replace(card.game, start={**last.start, **names})
