"""Which files are sprites, and which one counts when several have the same name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from cavort.assets.file_types import ASEPRITE_SUFFIXES, PICTURE_SUFFIXES, SPRITE_SUFFIXES
from cavort.base.diagnostics import Span, load_error
from cavort.formats.animation_frames import Timeline
from cavort.formats.file_names import as_text
from cavort.formats.frame_folder import read_frame_folder, visible_files

_EXPORT_SIGN = re.compile(rb'"frame"\s*:\s*\{\s*"[xywh]"|"app"\s*:\s*"[^"]*(aseprite|libresprite)', re.I)
_NOT_FRAMES = (".toml", ".tsx", ".tsj", ".tmx", ".tmj", ".ldtk")


def is_export(path: Path) -> bool:
    """Whether a JSON file starts as an Aseprite export does. Other JSON is never parsed."""
    try:
        with path.open("rb") as file:
            return bool(_EXPORT_SIGN.search(file.read(8192).replace(b"\0", b"")))  # UTF-16 too
    except OSError:
        return False


def is_frame_folder(path: Path) -> bool:
    """Whether it holds pictures, and no sheet or tileset that would explain them otherwise."""
    files = list(visible_files(path))
    suffixes = {each.suffix.lower() for each in files}
    exports = (is_export(each) for each in files if each.suffix.lower() == ".json")
    return not (suffixes.isdisjoint(PICTURE_SUFFIXES) or suffixes.intersection(_NOT_FRAMES) or any(exports))


def sprite_name(path: Path) -> str:
    """`hero` for `hero.toml`, and for `hero.aseprite.json`."""
    twice = path.name.lower().endswith((".ase.json", ".aseprite.json"))
    return as_text(Path(path.stem).stem if twice else path.stem)


def preferred_file(namesakes: Iterable[Path]) -> Path | None:
    """The file that counts among those of one sprite name."""
    ranks: dict[int, list[Path]] = {}
    for path in sorted(namesakes):
        suffix = path.suffix.lower()
        if suffix != ".json" or is_export(path):
            ranks.setdefault(SPRITE_SUFFIXES.index(suffix.replace(".aseprite", ".ase")), []).append(path)
    if not ranks:
        return None
    first, *rivals = ranks[min(ranks)]
    if rivals:
        message = f"`{sprite_name(first)}` is also the name of {first.name}; rename or remove one of them"
        raise load_error(Span(str(rivals[0])), "duplicate", message)
    return first


def source_beside(sheet: Path) -> Path | None:
    """The Aseprite file, export or folder of frames that has a sheet's name."""
    name = sprite_name(sheet).casefold()
    near = list(sheet.parent.iterdir())
    sources = (each for each in near if each.suffix.lower() in SPRITE_SUFFIXES[1:])
    if found := preferred_file(each for each in sources if sprite_name(each).casefold() == name):
        return found
    folder = sheet.with_suffix("")
    return folder if folder.is_dir() and not sheet.with_suffix(".png").exists() else None


def read_timeline(path: Path) -> Timeline:
    # Imported here, so that games without such files start no slower.
    if path.is_dir():
        return read_frame_folder(path)
    if path.suffix.lower() in ASEPRITE_SUFFIXES:
        from cavort.formats.aseprite.frames import read_aseprite

        return read_aseprite(path)
    if path.suffix.lower() == ".json":
        from cavort.formats.aseprite.export import read_export

        return read_export(path)
    cause = "this is no Aseprite file, JSON export or folder of frames"
    raise load_error(Span(str(path)), "file", cause if path.exists() else "there is no such file or folder")
