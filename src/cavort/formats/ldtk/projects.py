"""Projects, their worlds and their levels."""

from __future__ import annotations

import math
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cavort.assets.level import ImageLayer, Layer, Level, LevelObject, ObjectLayer, Place
from cavort.formats.documents import find_file
from cavort.formats.ldtk.definitions import Definitions, LevelGrid, part_of
from cavort.formats.ldtk.fields import read_fields
from cavort.formats.ldtk.layers import grid_side, read_layer
from cavort.formats.ldtk.records import LdtkRecord, read_record

_DEFAULT_GRID = 16


def read_ldtk(path: str | os.PathLike[str]) -> dict[str, Level]:
    """The levels of a project, or the one of a level file, in the editor's order.

    A key is the level's name, or `world/level` when there are several worlds. Raises `LoadError`.
    """
    path = Path(path)
    top = read_record(path)
    if "layerInstances" in top:
        return {_name(top): _level(top, _definitions_beside(path))}
    if "defs" not in top:
        raise top.refusal("this is not an LDtk project or level: it has neither `defs` nor `layerInstances`")
    definitions = Definitions(top, path.parent)
    listed = _listed_levels(top, definitions)
    if not listed:
        raise top.refusal("the project has no levels")
    levels = {name: _level(_with_layers(each, definitions), definitions) for name, each in listed.items()}
    return {
        name: replace(level, place=place, span=listed[name].span)
        for (name, level), place in zip(levels.items(), _places(top), strict=True)
    }


def _places(project: LdtkRecord) -> Iterator[Place]:
    """A linear layout stores no positions. Its levels follow each other, with their edges in line."""
    for world in (project, *project.children("worlds")):
        layout, x, y = world.text("worldLayout", ""), 0, 0
        for level in world.children("levels"):
            depth = level.whole("worldDepth", 0)
            if layout in ("LinearHorizontal", "LinearVertical"):
                yield Place("", x, y, depth)
                x += level.whole("pxWid", 0) * (layout == "LinearHorizontal")
                y += level.whole("pxHei", 0) * (layout == "LinearVertical")
            else:
                yield Place("", level.whole("worldX", 0), level.whole("worldY", 0), depth)


def _name(record: LdtkRecord) -> str:
    return unicodedata.normalize("NFC", record.text("identifier"))


def _definitions_beside(level_file: Path) -> Definitions:
    """LDtk keeps the levels of `world.ldtk` in the folder `world`."""
    folder = level_file.resolve().parent
    for suffix in (".ldtk", ".json"):
        if (path := folder.parent / (folder.name + suffix)).is_file():
            project = read_record(path)
            if "defs" in project:
                definitions = Definitions(project, folder.parent)
                _listed_levels(project, definitions)
                return definitions
    return Definitions(None, folder.parent)


def _listed_levels(project: LdtkRecord, definitions: Definitions) -> dict[str, LdtkRecord]:
    worlds = project.children("worlds")
    listed: dict[str, LdtkRecord] = {}
    for owner in (project, *worlds):
        prefix = f"{_name(owner)}/" if len(worlds) > 1 and owner is not project else ""
        for level in owner.children("levels"):
            name = prefix + _name(level)
            if listed.setdefault(name, level) is not level:
                raise level.refusal(f"two levels are named `{name}`", "duplicate")
            definitions.level_names[level.text("iid", "")] = name
    return listed


def _with_layers(level: LdtkRecord, definitions: Definitions) -> LdtkRecord:
    if "layerInstances" not in level and "externalRelPath" in level:
        level = read_record(find_file(definitions.folder, level.text("externalRelPath"), level.span))
    if "layerInstances" not in level:
        raise level.wrong("layerInstances", "a list")
    return level


def _level(level: LdtkRecord, definitions: Definitions) -> Level:
    instances = level.children("layerInstances")
    # Ground must lie on the level's grid. Pictures can be anywhere.
    gridded = [each for each in instances if each.text("__type") == "IntGrid"]
    sides = [grid_side(each) for each in gridded or instances] or [_DEFAULT_GRID]
    side = math.gcd(*sides) if gridded else min(sides)
    level_grid = LevelGrid(level.whole("pxWid", low=1), level.whole("pxHei", low=1), side)
    definitions.cells.take(level_grid.columns * level_grid.rows, level)
    layers = list(_background(level, level_grid, definitions))
    for instance in reversed(instances):
        layers += read_layer(instance, level, level_grid, definitions)
    return Level(
        level.source.path,
        level_grid.columns,
        level_grid.rows,
        side,
        side,
        level_grid.tiles,
        tuple(layers),
        background=level.color("__bgColor"),
        properties=read_fields(level, level, side, (0, 0), definitions),
        parallax_origin=(level_grid.width / 2, level_grid.height / 2),
        size=(level_grid.width, level_grid.height),
    )


def _background(level: LdtkRecord, level_grid: LevelGrid, definitions: Definitions) -> Iterator[Layer]:
    if not level.text("bgRelPath", ""):
        return
    image, position = definitions.image(level, "bgRelPath"), level.child("__bgPos")
    crop = position.numbers("cropRect", 4, list(image.area))
    left, top = position.numbers("topLeftPx", 2, [0, 0])
    scale_x, scale_y = position.numbers("scale", 2, [1, 1])
    if level.text("bgPos", "") == "Repeat":
        pivot_x, pivot_y = level.number("bgPivotX", 0.0, 0, 1), level.number("bgPivotY", 0.0, 0, 1)
        offset = (level_grid.width - image.area[2]) * pivot_x, (level_grid.height - image.area[3]) * pivot_y
        yield ImageLayer(name="background", picture=image, repeat=(True, True), offset=offset)
        return
    area = round(crop[0]), round(crop[1]), max(1, round(crop[2])), max(1, round(crop[3]))
    cell = level_grid.key(part_of(image, area, position))
    size = crop[2] * scale_x, crop[3] * scale_y
    if not all(0 < each <= 2 * max(level_grid.width, level_grid.height, *image.area) for each in size):
        raise position.refusal("`cropRect` and `scale` give the background image an impossible size")
    picture = LevelObject("", "", "", "tile", left, top, *size, level.span, cell=cell)
    yield ObjectLayer(name="background", kind="scenery", objects=(picture,))
