"""Which of a game's files ship. What is not known to be part of the game stays behind."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cavort.assets.file_types import (
    ASEPRITE_SUFFIXES,
    FONT_PART_SUFFIXES,
    LEVEL_PART_SUFFIXES,
    PICTURE_SUFFIXES,
    SOUND_SUFFIXES,
)
from cavort.base.diagnostics import Span, load_error
from cavort.base.messages import first_few
from cavort.base.private_paths import home_folders, relative_name
from cavort.devtools.pack.destination import MARKER, OUTPUT_FOLDERS
from cavort.devtools.pack.game_imports import own_sources
from cavort.devtools.pack.git_ignore import git_ignored
from cavort.devtools.pack.import_trace import ImportTrace
from cavort.formats.sprite_files import is_export
from cavort.project.file_tracking.named_files import mentioned, strings_in
from cavort.project.icons import ICON_NAME
from cavort.project.machine_files import MACHINE_SUFFIXES
from cavort.project.settings import FILE_NAME

HOW_TO_INCLUDE = f'To ship a file, name it in {FILE_NAME}, under [pack], as in include = ["data/*.csv"].'

_SCENERY = (*LEVEL_PART_SUFFIXES, *PICTURE_SUFFIXES, *ASEPRITE_SUFFIXES)
# The standard folders, with the kinds of file that belong in each.
_KINDS = {"machines": MACHINE_SUFFIXES, "levels": _SCENERY, "art": _SCENERY, "sounds": SOUND_SUFFIXES}
_LITTER = re.compile(
    r"[~#].*|\._.*|.*~|__pycache__|__macosx|node_modules|\.git\w*|\.cavort-\w+|\.\w+_cache|\.ds_store|thumbs\.db|desktop\.ini"
    r"|.*\.(bak|orig|rej|swp|tmp|pyc)",
    re.IGNORECASE | re.DOTALL,
)
_FOR_PLAYERS = re.compile(r"(readme|licen[cs]e|copying|credits)(\.(txt|md|html|pdf))?", re.IGNORECASE)
# Borrowed art and sound must keep their terms. A PDF among them is more likely a receipt.
_TERMS = re.compile(r"(.*[-_. ])?(licen[cs]e|copying|credits|attribution)(\.(txt|md))?", re.IGNORECASE)
# Those of fonts go by many names, such as OFL.txt and IPA_Font_License_Agreement_v1.0.txt.
_FONT_TERMS = re.compile(
    r".*(licen[cs]e|copying|copyright|credits|readme|fontlog|eula|(?<![a-z])[ou]fl(?![a-z])).*", re.IGNORECASE
)
_MOST_NAMED = 20


class Selection(NamedTuple):
    files: set[Path]
    for_players: list[Path]  # the author's read-me, licence and credits, which go beside the program
    left_out: list[str]  # a folder of which nothing ships is one entry
    warnings: list[str]


def select_files(folder: Path, found: ImportTrace, include: Iterable[str] = ()) -> Selection:
    """`folder` is resolved. What the game's Python reads outside it is left for `copy_game_files` to try."""
    ignored = git_ignored(folder)

    def is_private(path: Path) -> bool:
        return not ignored.isdisjoint((path, *path.parents)) or not path.resolve().is_relative_to(folder)

    included = {path for pattern in include for path in _matching(folder, pattern)}
    by_python = {Path(each) for each in found.by_python if Path(each).is_relative_to(folder)}
    withheld = {each for each in by_python - included if is_hidden(folder, each)}
    read = {*map(Path, found.files), *(by_python - withheld)}
    modules = {*read, *(each for each in own_sources(folder, found.imports) if not is_private(each))}
    modules = {each for each in modules if each.suffix == ".py"}
    likely = {*_standard(folder), *modules, *_named(folder, found, modules)} - set(map(Path, found.written))
    files = {each for each in likely if not (is_private(each) or is_hidden(folder, each))} | read | included
    files |= {each for each in [folder / ICON_NAME] if each.is_file()}
    tops = (each for each in sorted(folder.iterdir()) if each.is_file() and each not in ignored)
    for_players = [each for each in tops if _FOR_PLAYERS.fullmatch(each.name)]

    inside = (each for each in files if each.is_relative_to(folder))
    doubts = {
        "the game reads these, so they ship, though git ignores them or they are links out of its folder": (
            filter(is_private, set(inside) - included)
        ),
        f"the game's Python reads these, but hidden files ship only if {FILE_NAME} includes them": withheld,
        "these ship with the path of your home folder in them": filter(_names_home, {*files, *for_players}),
    }
    warnings = [
        f"{doubt}: {briefly(names)}"
        for doubt, paths in doubts.items()
        if (names := sorted(relative_name(each, folder) for each in paths))
    ]
    return Selection(files, for_players, _left_out(folder, {*files, *for_players}), warnings)


def briefly(names: list[str]) -> str:
    return first_few(names, _MOST_NAMED)


def _standard(folder: Path) -> Iterator[Path]:
    for part in folder.iterdir():
        if part.name.lower() == "fonts":  # the fonts themselves are read as the game loads
            yield from filter(_is_fonts_licence, _files_in(part))
        elif kinds := _KINDS.get(part.name.lower()):
            for path in _files_in(part):
                is_sprite = kinds is _SCENERY and path.suffix.lower() == ".json" and is_export(path)
                if path.suffix.lower() in kinds or is_sprite or _TERMS.fullmatch(path.name):
                    yield path


def _is_fonts_licence(path: Path) -> bool:
    is_namesake = path.suffix.lower() == ".txt" and any(
        path.with_suffix(each).exists() for each in FONT_PART_SUFFIXES
    )
    return is_namesake or (
        bool(_FONT_TERMS.fullmatch(path.name)) and path.suffix.lower() not in (".pdf", ".zip")
    )


def _named(folder: Path, found: ImportTrace, modules: Collection[Path]) -> Iterator[Path]:
    """What the game's Python may open later than its tests reach."""
    if not modules:
        return
    strings = strings_in(modules)
    # A machine or a level may hand it a file's name.
    named = mentioned(folder, strings) | mentioned(folder, found.strings, map(Path, found.level_folders))
    yield from (each for each in named if each.is_file())
    # In a folder that it names and looks through, it wants the files of the kinds that it opens or asks for.
    for listed in map(Path, found.listed):
        if not named.isdisjoint((listed, *listed.parents)) and listed.is_dir():
            opened = (each for each in found.by_python if Path(each).parent == listed)
            asked = (f"_{each}" for each in strings if re.fullmatch(r"(.*\*.*)?\.\w+", each))
            kinds = {Path(each).suffix.lower() for each in (*opened, *asked)}
            yield from (each for each in listed.iterdir() if each.is_file() and each.suffix.lower() in kinds)


def _matching(folder: Path, pattern: str) -> list[Path]:
    """A folder stands for the files in it."""
    span, written = Span(str(folder / FILE_NAME)), pattern.replace("\\", "/")
    if not written or re.match(r"/|[A-Za-z]:", written):
        message = f"`include` has `{pattern}`; write a path from the game's folder, such as `data/*.csv`"
        raise load_error(span, "file", message)
    names = [written]
    if not os.path.lexists(folder / written):
        found = glob.glob(written, root_dir=folder, recursive=True)  # noqa: PTH207, as it skips hidden files
        names = [each for each in found if not any(map(_is_clutter, _steps(folder, each)))]
    files = [path for each in names for path in _files_in(Path(os.path.normpath(folder / each)))]
    if not files:
        raise load_error(span, "file", f"`include` has `{pattern}`, which matches no file")
    return files


def _steps(folder: Path, name: str) -> Iterator[Path]:
    return (folder / each for each in (Path(name), *Path(name).parents[:-1]))


def _files_in(path: Path) -> Iterator[Path]:
    """Itself, if it is a file. Links to folders inside it are not followed."""
    if path.is_file():
        yield path
    for each in path.iterdir() if path.is_dir() else ():
        if not (each.name.startswith(".") or _is_clutter(each) or (each.is_symlink() and each.is_dir())):
            yield from _files_in(each)


def is_hidden(folder: Path, path: Path) -> bool:
    return any(step.startswith(".") and step != ".." for step in Path(os.path.relpath(path, folder)).parts)


def _is_clutter(path: Path) -> bool:
    """What tools leave about."""
    is_ldtks = path.name == "backups" and Path(f"{path.parent}.ldtk").is_file()
    is_made = any(os.path.lexists(path / sign) for sign in (MARKER, "pyvenv.cfg", "conda-meta"))
    is_pack = path.suffix == ".zip" and (path.with_suffix("") / MARKER).exists()
    return bool(_LITTER.fullmatch(path.name)) or is_ldtks or is_made or is_pack


def _names_home(path: Path) -> bool:
    """Editors write it into exports and projects. In JSON, its backslashes are doubled."""
    spellings = (f"{each}{os.sep}" for each in home_folders())
    needles = {
        form for each in spellings for form in (each, each.replace("\\", "/"), each.replace("\\", "\\\\"))
    }
    data = path.read_bytes()
    return any(os.fsencode(each) in data for each in needles)


def _left_out(folder: Path, shipped: set[Path]) -> list[str]:
    used = {above for each in shipped for above in each.parents}
    names = []
    for parent in (each for each in used if each.is_relative_to(folder)):
        for path in set(parent.iterdir()) - shipped - used:
            if not (_is_clutter(path) or (parent == folder and path.name in OUTPUT_FOLDERS)):
                names.append(path.relative_to(folder).as_posix() + "/" * path.is_dir())
    return sorted(names, key=lambda name: (name.startswith("."), name))
