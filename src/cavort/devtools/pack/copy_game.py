"""The copy of a game's files that is packed."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from cavort.base.diagnostics import CavortError
from cavort.base.private_paths import is_home, without_user
from cavort.devtools.pack.file_selection import HOW_TO_INCLUDE, is_hidden
from cavort.devtools.pack.import_trace import ImportTrace, trace_imports


def copy_game_files(folder: Path, found: ImportTrace, files: set[Path], target: Path) -> Path:
    """Gives the game's new folder. Files from outside it keep their places relative to it.

    First another copy is loaded and played, to prove that it reads the same files and none but its own.
    """
    if strays := [each for each in files if each.anchor != folder.anchor]:
        raise _out_of_reach(folder, strays)
    # Only the trial can tell those that the game's Python finds beside the game from the computer's own.
    outside = (Path(each) for each in found.by_python if not Path(each).is_relative_to(folder))
    doubtful = {each for each in outside if each.anchor == folder.anchor and not is_hidden(folder, each)}
    doubtful -= files
    with TemporaryDirectory(prefix="cavort-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        copies = _copy(folder, files | doubtful, scratch)
        try:
            again = trace_imports(copies[folder], tests_of=folder)
        except CavortError as error:
            said = str(error).replace(str(copies[folder]), str(folder))
            raise CavortError(f"{said}\n{HOW_TO_INCLUDE}") from None
    by_engine, by_python = set(map(Path, again.files)), set(map(Path, again.by_python))
    strays = [each for each in map(Path, found.files) if copies[each] not in by_engine]
    strays += (each for each in by_engine if not each.is_relative_to(scratch))
    strays += (each for each in by_python if each.is_relative_to(folder) and not each.is_relative_to(scratch))
    if strays:
        raise _out_of_reach(folder, strays)
    return _copy(folder, files | {each for each in doubtful if copies[each] in by_python}, target)[folder]


def from_outside(copy: Path, target: Path) -> list[str]:
    """What has come along from outside the game's folder."""
    files = (each for each in target.rglob("*") if each.is_file() and not each.is_relative_to(copy))
    return sorted(Path(os.path.relpath(each, copy)).as_posix() for each in files)


def _copy(folder: Path, files: set[Path], target: Path) -> dict[Path, Path]:
    """Gives where the folder and each file have gone."""
    root = Path(os.path.commonpath([folder.parent, *files]))
    # A file far outside the game brings the folders above the game into the pack.
    private = {each for each in folder.parents if is_home(each) or without_user(each.name) != each.name}

    def placed(path: Path) -> Path:
        if path == root:
            return target
        return placed(path.parent) / ("home" if path in private else path.name)

    copies = {each: placed(each) for each in files}
    for path, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return {folder: placed(folder), **copies}


def _out_of_reach(folder: Path, files: Collection[Path]) -> CavortError:
    return CavortError(
        f"{folder}: error: a pack would not find these files, which are reached by an absolute path or "
        "through a link; move them into the game's folder, and name them by relative paths:"
        + "".join(f"\n  {each}" for each in sorted(set(files)))
    )
