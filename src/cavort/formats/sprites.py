"""Reading a sprite in any of its forms."""

from __future__ import annotations

from pathlib import Path

from cavort.assets.file_types import PICTURE_SUFFIXES
from cavort.assets.sprite_sheet import Picture, Sheet
from cavort.base.diagnostics import Span
from cavort.formats.animation_frames import DEFAULT_MILLISECONDS, SourceFrame, Timeline
from cavort.formats.documents import image_size
from cavort.formats.sheet import read_sheet
from cavort.formats.sprite_files import read_timeline


def read_sprite(path: Path, ticks_per_second: int = 60) -> Sheet:
    """A `.toml` sheet, an Aseprite file, its JSON export, a folder of frames or a lone picture.

    Raises `LoadError`.
    """
    suffix = "" if path.is_dir() else path.suffix.lower()
    if suffix == ".toml":
        return read_sheet(path, ticks_per_second)
    if suffix in PICTURE_SUFFIXES:
        size = image_size(path, span := Span(str(path)))
        still = SourceFrame(Picture(path, (0, 0, *size)), DEFAULT_MILLISECONDS, size)
        return Timeline(span, [still]).sheet(ticks_per_second)
    return read_timeline(path).sheet(ticks_per_second)
