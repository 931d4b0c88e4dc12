"""A `.world` file: several maps, each with a position."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from cavort.assets.file_types import MAP_SUFFIXES
from cavort.assets.level import Level
from cavort.base.file_system import file_system
from cavort.formats.records import MAX_NUMBER
from cavort.formats.tiled.maps import read_tiled
from cavort.formats.tiled.records import TiledRecord
from cavort.formats.tiled.syntax import open_file


class ListedMap(NamedTuple):
    path: Path
    written: str
    x: int
    y: int
    entry: TiledRecord


def listed_maps(path: Path) -> list[ListedMap]:
    """Those under `maps`, then the other files of its folder that one of its `patterns` matches."""
    top = open_file(path, "world")
    listed = [
        ListedMap(each.file("fileName"), each.text("fileName"), each.whole("x", 0), each.whole("y", 0), each)
        for each in top.children("maps")
    ]
    for pattern in top.children("patterns"):
        known = {each.path.resolve() for each in listed}
        listed += (each for each in _matching(pattern, path.parent) if each.path.resolve() not in known)
    if not listed:
        cause = ": no map in its folder matches its patterns" if top.children("patterns") else ""
        raise top.refusal(f"this world has no maps{cause}")
    return listed


def _matching(pattern: TiledRecord, folder: Path) -> Iterator[ListedMap]:
    try:
        # Tiled names a group as Perl does.
        expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern.text("regexp")))
    except (re.error, OverflowError, RecursionError) as error:
        raise pattern.refusal(f"`regexp` is not a regular expression: {error}") from None
    if expression.groups != 2:
        raise pattern.refusal(r"`regexp` needs two groups, for x and y, as in `map_(\d+)_(\d+)\.tmx`")
    files = (each for each in file_system().files_under(folder) if each.parent == folder)
    for path in sorted(files, key=Path.as_posix):
        is_map = path.suffix.lower() in MAP_SUFFIXES and path.name[0] not in ".~"
        if is_map and (match := expression.search(path.name)):
            x, y = (_coordinate(pattern, axis, match[n], path) for n, axis in enumerate("XY", 1))
            yield ListedMap(path, path.name, x, y, pattern)


def _coordinate(pattern: TiledRecord, axis: str, matched: str | None, path: Path) -> int:
    if not re.fullmatch(r"[-+]?[0-9]+", matched or ""):
        raise pattern.refusal(f"in `{path.name}`, the group for {axis.lower()} matches no whole number")
    at = int(matched or 0) * pattern.whole(f"multiplier{axis}", 1) + pattern.whole(f"offset{axis}", 0)
    if abs(at) > MAX_NUMBER:
        raise pattern.refusal(f"`{path.name}` would lie past the limit of {MAX_NUMBER:,} pixels", "limit")
    return at


def read_world(path: Path) -> dict[str, Level]:
    """The maps by their files' names, each with its position as the properties `world_x` and `world_y`."""
    levels: dict[str, Level] = {}
    for each in listed_maps(path):
        # As it is written, since the letter case of a file that is found depends on the kind of disk.
        stem = PureWindowsPath(each.written).stem
        name = each.written if stem in levels else stem
        if name in levels:
            raise each.entry.refusal(f"the world lists `{name}` more than once")
        level = read_tiled(each.path)
        levels[name] = replace(level, properties={"world_x": each.x, "world_y": each.y, **level.properties})
    return levels
