"""Levels from any editor's file."""

from __future__ import annotations

from pathlib import Path

from cavort.assets.file_types import LDTK_SUFFIXES, MAP_SUFFIXES
from cavort.assets.level import Level
from cavort.base.files import read_text
from cavort.formats.documents import MAX_DOCUMENT_BYTES, JsonDocument
from cavort.formats.ldtk import read_ldtk
from cavort.formats.tiled import read_tiled, read_world

_LDTK_KEYS = {"__header__", "jsonVersion", "layerInstances"}


def read_levels(path: Path) -> dict[str, Level]:
    """An LDtk file's levels by their names, or Tiled maps under their files' names. There is at least one."""
    if path.suffix.lower() == ".world":
        return read_world(path)
    return read_ldtk(path) if _is_ldtk(path) else {path.stem: read_tiled(path)}


def _is_ldtk(path: Path) -> bool:
    if path.suffix.lower() in (*LDTK_SUFFIXES, *MAP_SUFFIXES):
        return path.suffix.lower() in LDTK_SUFFIXES
    text = read_text(path, MAX_DOCUMENT_BYTES)
    if not text.lstrip().startswith("{") or not any(f'"{key}"' in text for key in _LDTK_KEYS):
        return False
    return not _LDTK_KEYS.isdisjoint(JsonDocument(path, text).value)
