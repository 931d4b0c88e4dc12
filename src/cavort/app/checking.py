"""`cavort check`: all that can be found wrong with a file or a game without running it."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from cavort.analysis.checks import STRICT_CODES
from cavort.app.cues import Cues
from cavort.app.linting import warnings_of
from cavort.app.loading import MACHINE_SUFFIXES, Game, files_in, open_game
from cavort.app.settings import FILE_NAME
from cavort.app.testing import subject_of
from cavort.formats.levels import read_levels
from cavort.formats.script import read_script
from cavort.formats.sprite_files import is_export, is_frame_folder
from cavort.formats.sprites import read_sprite
from cavort.machine import terms
from cavort.machine.findings import Finding, Place, noting, refusal
from cavort.world.level import Level
from cavort.world.suffixes import LEVEL_SUFFIXES, MUGEN_SUFFIXES, SOUND_SUFFIXES, SPRITE_SUFFIXES

# Where the `.def` files lie in the folder of a character, of several, and of M.U.G.E.N itself.
_MUGEN_PATTERNS = ("*.[dD][eE][fF]", "*.[zZ][iI][pP]", "*/*.[dD][eE][fF]", "[cC]hars/*/*.[dD][eE][fF]")


def is_mugen(path: Path) -> bool:
    if not path.is_dir():
        return path.suffix.lower() in MUGEN_SUFFIXES and path.exists()
    if (path / FILE_NAME).is_file() or files_in(path, "", MACHINE_SUFFIXES):
        return False
    return any(each for pattern in _MUGEN_PATTERNS for each in path.glob(pattern))


def check(path: Path, strict: bool = False, *, run_python: bool = False) -> list[Finding]:
    """With `run_python`, a game is loaded as for play, which also finds what its source does not tell."""
    if is_mugen(path):
        from cavort.mugen.checks import check_path

        return check_path(path, strict)
    findings: list[Finding] = []
    with noting(findings):
        _check(path, findings, run_python)
    return [each for each in findings if strict or each.code not in STRICT_CODES]


def _check(path: Path, findings: list[Finding], run_python: bool) -> None:
    suffix = path.suffix.lower()
    if not path.exists():
        raise refusal(Place(str(path)), "file", "there is no such file or folder")
    if path.name == FILE_NAME or (path / FILE_NAME).is_file():
        _check_game(path if path.is_dir() else path.parent, findings, run_python)
    elif path.is_dir():
        machines = files_in(path, "", MACHINE_SUFFIXES)
        if not machines and is_frame_folder(path):
            read_sprite(path)
        elif not machines:
            raise refusal(Place(str(path)), "file", f"this folder holds no {FILE_NAME} and no .fsm file")
        scripts = [script for each in machines if (script := each.with_suffix(".inputs")).is_file()]
        for each in (*machines, *scripts):
            findings += check(each, strict=True, run_python=run_python)
    elif suffix in MACHINE_SUFFIXES:
        findings += warnings_of(open_game([path], run_python=run_python), strict=True)
    elif suffix in SPRITE_SUFFIXES and (suffix != ".json" or is_export(path)):
        read_sprite(path)
    elif suffix in (*LEVEL_SUFFIXES, ".ldtkl", ".world", ".json"):
        findings += _damaged_images(read_levels(path).values())
    elif suffix in SOUND_SUFFIXES:
        findings += _damaged_sounds([path])
    elif suffix == ".inputs":
        Cues(read_script(path), open_game([subject_of(path)], run_python=run_python))
    else:
        own = (*MACHINE_SUFFIXES, *LEVEL_SUFFIXES, *SOUND_SUFFIXES, *SPRITE_SUFFIXES, ".inputs")
        kinds = ", ".join((*own, *MUGEN_SUFFIXES))
        raise refusal(Place(str(path)), "file", f"cavort cannot check this kind of file; it knows {kinds}")


def _damaged_sounds(paths: Collection[Path], tracks: Collection[Path] = ()) -> list[Finding]:
    if not paths:
        return []  # without loading pygame
    from cavort.media.audio import damaged_sounds

    return damaged_sounds(paths, tracks)


def _damaged_images(levels: Collection[Level]) -> list[Finding]:
    if not levels:
        return []  # without loading pygame
    from cavort.media.levels import damaged_images

    return damaged_images(levels)


def _tracks(game: Game) -> list[Path]:
    """The files that a `music` call names."""
    everything = (term for model in game.library.program.models.values() for term in model.terms)
    calls = (term for term in everything if isinstance(term, terms.Call) and term.function.name == "music")
    names = {each.value for call in calls for each in terms.walk([call]) if isinstance(each, terms.Const)}
    return [path for name, path in game.sounds.items() if name in names]


def _check_game(folder: Path, findings: list[Finding], run_python: bool) -> None:
    game = open_game([folder], run_python=run_python)
    findings += warnings_of(game, strict=True)
    findings += _damaged_sounds(game.sounds.values(), _tracks(game))
    findings += _damaged_images([stage.level for stage in game.library.assets.stages.values()])
    for script in files_in(folder, "tests", (".inputs",)):
        with noting(findings):
            subject = subject_of(script)
            Cues(
                read_script(script), game if subject.is_dir() else open_game([subject], run_python=run_python)
            )
