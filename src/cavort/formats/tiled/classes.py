"""The default values of custom classes, which Tiled keeps in a project file and leaves out of maps."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from cavort.assets.level import Layer, Level, LevelObject, ObjectLayer, Properties, Tile
from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.formats.documents import read_json
from cavort.formats.records import Source
from cavort.formats.tiled.limits import MAX_MEMBERS, MAX_NESTING
from cavort.formats.tiled.properties import Members, read_properties
from cavort.formats.tiled.records import TiledRecord
from cavort.formats.tiled.syntax import open_file

_Classed = TypeVar("_Classed", Level, Layer, LevelObject, Tile)
_OBJECT_TYPES = ("objecttypes.xml", "objecttypes.json")
# What lies above a folder with one of these is another project's, unless it lists the map's folder.
_ROOT_SIGNS = ("game.toml", ".git")


def with_class_defaults(level: Level) -> Level:
    written = _definitions(level.path)
    if not written:
        return level
    classes = _Classes(written)
    layers = [
        replace(layer, objects=tuple(map(classes.applied, layer.objects)))
        if isinstance(layer, ObjectLayer)
        else layer
        for layer in level.layers
    ]
    tiles = {key: classes.applied(tile) for key, tile in level.tiles.items()}
    return classes.applied(replace(level, layers=tuple(map(classes.applied, layers)), tiles=tiles))


def _definitions(map_path: Path) -> list[TiledRecord]:
    """The classes in the nearest folder, from the map's upward, that has a project or object types."""
    map_path, outside = map_path.resolve(), False
    for folder in map_path.parents:
        # macOS leaves `._` files beside others on foreign disks.
        paths = [each for each in sorted(folder.glob("*.tiled-project")) if not each.name.startswith("._")]
        if outside:
            paths = [each for each in paths if _lists(each, map_path)]
        else:
            paths = [folder / name for name in _OBJECT_TYPES if (folder / name).is_file()] + paths
        if found := [each for path in paths for each in _classes_in(path)]:
            return found
        outside = outside or any((folder / sign).exists() for sign in _ROOT_SIGNS)
    return []


def _classes_in(path: Path) -> list[TiledRecord]:
    if path.name in _OBJECT_TYPES:
        return _object_types(path)
    top = _project(path)
    found = [each for each in top.children("propertyTypes") if each.text("type") == "class"]
    # Before Tiled 1.9, a project kept its classes in another file.
    return _object_types(top.file("objectTypesFile")) + found if top.text("objectTypesFile") else found


def _project(path: Path) -> TiledRecord:
    document = read_json(path)
    if not isinstance(document.value, dict):
        raise load_error(Span(str(path)), "tiled", "this is not a Tiled project")
    return TiledRecord(document.value, Source(path, document.span_of))


def _lists(project: Path, map_path: Path) -> bool:
    """Whether the map lies in one of the project's folders. A damaged project may be anyone's."""
    try:
        folders = _project(project).data.get("folders")
    except LoadError:
        return False
    written = [each for each in folders if isinstance(each, str)] if isinstance(folders, list) else []
    return any(map_path.is_relative_to(os.path.normpath(project.parent / each)) for each in written)


def _object_types(path: Path) -> list[TiledRecord]:
    return open_file(path, "objecttypes").children("propertyTypes")


class _Classes:
    def __init__(self, written: list[TiledRecord]) -> None:
        self._written = {each.text("name"): each for each in written}
        self._defaults: dict[str, dict[str, object]] = {}
        self._open: list[str] = []

    def applied(self, owner: _Classed) -> _Classed:
        if not owner.properties and owner.kind not in self._written:
            return owner
        return replace(owner, properties=self._over(self._defaults_of(owner.kind), owner.properties))

    def _defaults_of(self, kind: str) -> Properties:
        if kind in self._written and kind not in self._defaults:
            entry = self._written[kind]
            if kind in self._open or len(self._open) > MAX_NESTING:
                message = f"the class `{kind}` contains itself, or is nested more than {MAX_NESTING} deep"
                raise entry.refusal(message, "limit")
            self._open.append(kind)
            listed = entry.children("members") or entry.children("properties")  # object types in JSON
            members = TiledRecord({"properties": [each.data for each in listed]}, entry.source)
            self._defaults[kind] = self._over({}, read_properties(members))
            self._open.pop()
            if _exceeds(self._defaults[kind], MAX_MEMBERS):
                message = f"the class `{kind}` has more than the limit of {MAX_MEMBERS:,} members in all"
                raise entry.refusal(message, "limit")
        return self._defaults.get(kind, {})

    def _over(self, defaults: Properties, own: Properties) -> dict[str, object]:
        return {**defaults, **{name: self._filled(value, defaults.get(name)) for name, value in own.items()}}

    def _filled(self, value: object, default: object) -> object:
        if isinstance(value, tuple):
            return tuple(self._filled(item, None) for item in value)
        if isinstance(value, Members):
            return self._over(default if isinstance(default, dict) else self._defaults_of(value.kind), value)
        return value


def _exceeds(members: dict[str, object], limit: int) -> bool:
    waiting: list[object] = [members]
    while waiting and limit >= 0:
        value = waiting.pop()
        if isinstance(value, dict | tuple):
            limit -= len(value)
            waiting.extend(value.values() if isinstance(value, dict) else value)
    return limit < 0
