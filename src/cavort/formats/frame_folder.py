"""A folder with one picture for each frame: `walk/1.png`, or `walk_01.png`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from cavort.assets.file_types import PICTURE_SUFFIXES
from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import Span, load_error
from cavort.formats.animation_frames import (
    DEFAULT_MILLISECONDS,
    MAX_FRAMES,
    UNNAMED,
    SourceFrame,
    Tag,
    Timeline,
)
from cavort.formats.documents import image_size
from cavort.formats.file_names import as_text

_NUMBERED = re.compile(r"(.*?)[ _.-]*\(?([0-9]+)\)?")


def visible_folders(folder: Path) -> Iterator[tuple[Path, list[str]]]:
    """This and all inside it, with their files' names, less the hidden ones that programs leave about."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] not in ".~" and name != "__MACOSX"]
        yield Path(parent), [name for name in names if name[0] not in ".~"]


def visible_files(folder: Path) -> Iterator[Path]:
    return (parent / name for parent, names in visible_folders(folder) for name in names)


def read_frame_folder(folder: Path) -> Timeline:
    span = Span(str(folder))
    files = [path for path in visible_files(folder) if path.suffix.lower() in PICTURE_SUFFIXES]
    if not files:
        raise load_error(span, "file", "this folder holds no pictures, such as `walk/1.png` or `walk_1.png`")
    if len(files) > MAX_FRAMES:
        raise load_error(span, "limit", f"this folder has {len(files):,} frames; the limit is {MAX_FRAMES:,}")
    runs: dict[str, dict[tuple[str | int, ...], Path]] = {}
    for path in sorted(files):
        run = runs.setdefault(_animation(path.relative_to(folder)), {})
        if (other := run.setdefault(_natural(path.stem), path)) != path:
            message = f"this is the same frame as `{other.relative_to(folder)}`; rename or remove one of them"
            raise load_error(Span(str(path)), "duplicate", message)
    stills: list[SourceFrame] = []
    tags = []
    for name in sorted(runs, key=lambda name: (name.lower() != UNNAMED, _natural(name))):
        tags.append(Tag(name, len(stills), len(stills) + len(runs[name]) - 1, "forward", 0, span))
        for _, path in sorted(runs[name].items()):
            size = image_size(path, Span(str(path)))
            stills.append(SourceFrame(Picture(path, (0, 0, *size)), DEFAULT_MILLISECONDS, size))
    return Timeline(span, stills, tags)


def _animation(path: Path) -> str:
    numbered = _NUMBERED.fullmatch(path.stem)
    name = path.parent.as_posix() if path.parent.name else numbered[1] if numbered else path.stem
    return as_text(name) or UNNAMED


def _natural(name: str) -> tuple[str | int, ...]:
    """Orders 2 before 10."""
    parts = re.split(r"[ _.(-]*([0-9]+)\)?", name.casefold())
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))
