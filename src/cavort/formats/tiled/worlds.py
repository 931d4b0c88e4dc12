"""A `.world` file: several maps, each with a position."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path, PureWindowsPath

from cavort.assets.level import Level
from cavort.formats.tiled.maps import read_tiled
from cavort.formats.tiled.syntax import open_file


def read_world(path: Path) -> dict[str, Level]:
    """The maps by their files' names, each with its position as the properties `world_x` and `world_y`."""
    top = open_file(path, "world")
    if patterns := top.children("patterns"):
        message = "maps chosen by a pattern are not read; list them under `maps`, or open each by itself"
        raise patterns[0].refusal(message, "unsupported")
    levels: dict[str, Level] = {}
    for entry in top.children("maps"):
        file, written = entry.file("fileName"), entry.text("fileName")
        # As it is written, since the letter case of a file that is found depends on the kind of disk.
        stem = PureWindowsPath(written).stem
        name = written if stem in levels else stem
        if name in levels:
            raise entry.refusal(f"the world lists `{name}` more than once")
        level = read_tiled(file)
        position = {"world_x": entry.whole("x", 0), "world_y": entry.whole("y", 0)}
        levels[name] = replace(level, properties={**position, **level.properties})
    if not levels:
        raise top.refusal("this world has no maps")
    return levels
