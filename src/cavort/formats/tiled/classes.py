"""The default values of custom classes, which Tiled keeps in a project file and leaves out of maps."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from cavort.formats.files import read_json
from cavort.formats.tiled.fields import Fields, Source
from cavort.formats.tiled.limits import MAX_MEMBERS, MAX_NESTING
from cavort.formats.tiled.properties import Members, read_properties
from cavort.formats.tiled.syntax import open_file
from cavort.machine.findings import Place, refusal
from cavort.world.level import Layer, Level, LevelObject, ObjectLayer, Properties, Tile

_Classed = TypeVar("_Classed", Level, Layer, LevelObject, Tile)
# What lies above a folder with one of these is another project's.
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


def _definitions(map_path: Path) -> list[Fields]:
    """The classes in the nearest folder, from the map's upward, that has a project or `objecttypes.xml`."""
    for folder in map_path.resolve().parents:
        found = [each for path in sorted(folder.glob("*.tiled-project")) for each in _of_project(path)]
        if (older := folder / "objecttypes.xml").is_file():
            found = open_file(older, "objecttypes").children("propertyTypes") + found
        if found or any((folder / sign).exists() for sign in _ROOT_SIGNS):
            return found
    return []


def _of_project(path: Path) -> list[Fields]:
    if path.name.startswith("._"):  # macOS leaves these beside files on foreign disks
        return []
    document = read_json(path)
    if not isinstance(document.value, dict):
        raise refusal(Place(str(path)), "tiled", "this is not a Tiled project")
    top = Fields(document.value, Source(path, document.place_of))
    found = [each for each in top.children("propertyTypes") if each.text("type") == "class"]
    if top.text("objectTypesFile"):  # before Tiled 1.9
        return open_file(top.file("objectTypesFile"), "objecttypes").children("propertyTypes") + found
    return found


class _Classes:
    def __init__(self, written: list[Fields]) -> None:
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
            members = Fields(
                {"properties": [each.record for each in entry.children("members")]}, entry.source
            )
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
