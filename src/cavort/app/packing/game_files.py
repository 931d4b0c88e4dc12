"""Which of a game's files ship, and the copy of them that is packed."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from cavort.app.icons import ICON_NAME
from cavort.app.packing.destination import MARKER, OUTPUT_FOLDERS
from cavort.app.packing.survey import Survey, survey
from cavort.app.recordings.format import HEADING
from cavort.app.settings import FILE_NAME
from cavort.machine.findings import CavortError

_PARTS = ("machines", "levels", "art", "sounds")
_OF_THE_AUTHOR = (*OUTPUT_FOLDERS, "tests", "screenshots", "recordings", "traces", "node_modules")
_LITTER = re.compile(
    r"[.~#].*|.*~|__pycache__|thumbs\.db|desktop\.ini"
    r"|.*\.(bak|orig|rej|swp|tmp|pyc|recording|inputs|tiled-session|psd|xcf|kra|blend1?)",
    re.IGNORECASE | re.DOTALL,
)
_FOR_PLAYERS = re.compile(r"(readme|licen[cs]e|copying|credits)(\.(txt|md|html|pdf))?", re.IGNORECASE)


def shipped(folder: Path) -> list[Path]:
    """The parts that the engine reads. With a game.py, which may read anything, the other files too."""
    wanted = (FILE_NAME, ICON_NAME, *_PARTS)
    has_python = (folder / "game.py").is_file()
    entries = (
        each
        for each in folder.iterdir()
        if each.name.lower() in wanted or (has_python and each.name.lower() not in _OF_THE_AUTHOR)
    )
    return sorted(_files(entries, (folder.resolve(),)))


def for_players(folder: Path) -> list[Path]:
    """The author's own read-me, licence and credits, which go beside the program."""
    return sorted(each for each in folder.iterdir() if _FOR_PLAYERS.fullmatch(each.name) and each.is_file())


def _files(entries: Iterable[Path], above: tuple[Path, ...]) -> Iterator[Path]:
    """Links are followed, unless they lead back to a folder `above`."""
    for path in (each for each in entries if not _LITTER.fullmatch(each.name)):
        if path.is_file() and not _is_recording(path):
            yield path
        elif path.is_dir() and not _is_made_by_a_tool(path):
            real = path.resolve()
            if not any(each.is_relative_to(real) for each in above):
                yield from _files(path.iterdir(), (*above, real))


def _is_recording(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(HEADING)) == HEADING.encode()


def _is_made_by_a_tool(folder: Path) -> bool:
    is_ldtks = folder.name == "backups" and Path(f"{folder.parent}.ldtk").is_file()
    return is_ldtks or any((folder / sign).exists() for sign in (MARKER, "pyvenv.cfg", "conda-meta"))


def copy_game_files(folder: Path, found: Survey, target: Path) -> Path:
    """Gives the game's new folder. Files from outside it keep their places relative to it.

    The copy is loaded, to prove that it reads the same files and none but its own.
    """
    read = {Path(each) for each in found.files}
    if strays := sorted(each for each in read if each.anchor != folder.anchor):
        raise _out_of_reach(folder, strays)
    root = Path(os.path.commonpath([folder.parent, *read]))
    for path in {*shipped(folder), *read}:
        copy = target / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    home = target / folder.relative_to(root)
    read_again = {Path(each) for each in survey(home).files}
    lost = {each for each in read if target / each.relative_to(root) not in read_again}
    if strays := sorted(lost | {each for each in read_again if not each.is_relative_to(target)}):
        raise _out_of_reach(folder, strays)
    return home


def _out_of_reach(folder: Path, files: list[Path]) -> CavortError:
    return CavortError(
        f"{folder}: error: a pack would not find these files, which are reached by an absolute path or "
        "through a link; move them into the game's folder, and name them by relative paths:"
        + "".join(f"\n  {each}" for each in files)
    )
