"""An LDtk layer as the layers of a level: its IntGrid values, its tiles, or its entities."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, product
from math import floor
from typing import Any

from cavort.assets.level import FLIP_X, FLIP_Y, Layer, LevelObject, ObjectLayer, Point, Tile, TileLayer
from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import Span
from cavort.formats.ldtk.definitions import Definitions, LevelGrid, part_of
from cavort.formats.ldtk.entities import read_entities
from cavort.formats.ldtk.limits import MAX_GRID_SIDE
from cavort.formats.ldtk.records import LdtkRecord
from cavort.formats.records import shown

_FLIPS = (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y)
_GREY = (128, 128, 128, 255)


def grid_side(instance: LdtkRecord) -> int:
    return instance.whole("__gridSize", low=1, high=MAX_GRID_SIDE)


def read_layer(
    instance: LdtkRecord, level: LdtkRecord, level_grid: LevelGrid, definitions: Definitions
) -> Iterator[Layer]:
    kind = instance.choice("__type", ("IntGrid", "Entities", "Tiles", "AutoLayer"))
    definition = definitions.find("layers", instance, "layerDefUid")
    lag_x, lag_y = (definition.number(f"parallaxFactor{axis}", 0, -1, 1) for axis in "XY")
    offset = instance.whole("__pxTotalOffsetX", 0), instance.whole("__pxTotalOffsetY", 0)
    shared: dict[str, Any] = {
        "name": instance.text("__identifier"),
        "visible": instance.flag("visible", True),
        "opacity": instance.number("__opacity", 1, 0, 1),
        "parallax": (1 - lag_x, 1 - lag_y),
    }
    scale, corner = 1.0, (0.0, 0.0)
    if definition.flag("parallaxScaling", True):
        # It shrinks toward the level's middle, which is where parallax lines layers up.
        scale, corner = max(0.01, 1 - lag_x), (level_grid.width * lag_x / 2, level_grid.height * lag_y / 2)
    if kind == "Entities":
        objects = read_entities(instance, level, grid_side(instance), offset, level_grid, definitions)
        yield ObjectLayer(objects=tuple(_scaled(each, scale, corner) for each in objects), **shared)
        return
    shared["offset"] = corner[0] + offset[0] * scale, corner[1] + offset[1] * scale
    placed = instance.children("autoLayerTiles") + instance.children("gridTiles")
    if kind == "IntGrid":
        # As in the editor, the values' colours show only where no tileset stands for them.
        coloured = shared["visible"] and not (placed or "__tilesetDefUid" in instance)
        settings: dict[str, Any] = {**shared, "visible": coloured}
        values = _values(instance, definition, level_grid)
        if scale == 1:
            yield from _value_layers(instance, values, settings, level_grid, definitions)
        else:
            yield ObjectLayer(objects=_value_runs(instance, values, scale), kind="scenery", **settings)
    if placed:
        shared["kind"] = "scenery"
        cells, loose = _tiles(instance, definition, placed, scale, level_grid, definitions)
        yield TileLayer(cells=cells, **shared)
        if loose:
            yield ObjectLayer(objects=tuple(loose), **shared)


def _scaled(item: LevelObject, scale: float, corner: Point) -> LevelObject:
    x, y = corner[0] + item.x * scale, corner[1] + item.y * scale
    return replace(item, x=x, y=y, width=item.width * scale, height=item.height * scale)


def _loose(box: tuple[int, int, int, int], scale: float, cell: int, span: Span) -> LevelObject:
    """A tile off the grid. Its sides are rounded, so that scaled neighbours still meet."""
    x, y, width, height = box
    left, top = round(x * scale), round(y * scale)
    size = round((x + width) * scale) - left, round((y + height) * scale) - top
    return LevelObject("", "", "", "tile", left, top, *size, span, cell=cell)


def _blank(instance: LdtkRecord, level_grid: LevelGrid, definitions: Definitions) -> array[int]:
    definitions.cells.take(level_grid.columns * level_grid.rows, instance)
    return array("I", [0]) * (level_grid.columns * level_grid.rows)


def _values(instance: LdtkRecord, definition: LdtkRecord, level_grid: LevelGrid) -> list[list[int]]:
    """The key of each value's tile, row by row."""
    name, values = instance.text("__identifier"), instance.items("intGridCsv")
    columns, rows = instance.whole("__cWid", low=1), instance.whole("__cHei", low=1)
    if "intGridCsv" not in instance and "intGrid" in instance:
        message = "this IntGrid is from before LDtk 0.8; open the project in a newer LDtk and save it"
        raise instance.refusal(message, "unsupported")
    if len(values) != columns * rows:
        raise instance.refusal(f"layer `{name}` is {columns} x {rows} cells, but has {len(values):,} values")
    known = {each.whole("value"): each for each in definition.children("intGridValues")}
    if "uid" not in definition:
        known = {value: definition for value in values if type(value) is int and value > 0}
    square = Picture(instance.source.path, (0, 0, level_grid.side, level_grid.side))
    keys = {0: 0}
    for value, each in known.items():
        properties = {"layer": name, "value": value}
        fill = each.color("color") or _GREY
        keys[value] = level_grid.add(
            Tile(square, each.text("identifier", ""), properties=properties, fill=fill)
        )
    for index, value in enumerate(values):
        if type(value) not in (int, float) or value not in keys:
            where = f"column {index % columns}, row {index // columns}"
            message = f"layer `{name}` has {shown(value)} at {where}, which is none of its IntGrid values"
            raise instance.refusal(message, "tile")
    return [[keys[value] for value in values[at : at + columns]] for at in range(0, len(values), columns)]


def _value_layers(
    instance: LdtkRecord,
    values: list[list[int]],
    shared: dict[str, Any],
    level_grid: LevelGrid,
    definitions: Definitions,
) -> Iterator[Layer]:
    """A layer that is moved up or left has more cells than the level. Those go into further layers."""
    times, (x, y) = grid_side(instance) // level_grid.side, shared["offset"]
    width, height = level_grid.columns * level_grid.side, level_grid.rows * level_grid.side
    pages = product(*({int(-at // size), int(-(at // size))} for at, size in ((x, width), (y, height))))
    for across, down in sorted({(0, 0), *(page for page in pages if min(page) >= 0)}):
        first, first_row = across * level_grid.columns, down * level_grid.rows
        columns = range(first, min(first + level_grid.columns, len(values[0]) * times))
        rows = range(first_row, min(first_row + level_grid.rows, len(values) * times))
        if not (columns and rows):
            continue
        cells = _blank(instance, level_grid, definitions)
        for row in rows:
            start, keys = (row - first_row) * level_grid.columns, values[row // times]
            cells[start : start + len(columns)] = array("I", [keys[each // times] for each in columns])
        if not (across or down) or any(cells):
            yield replace(TileLayer(cells=cells, **shared), offset=(x + across * width, y + down * height))


def _value_runs(instance: LdtkRecord, values: list[list[int]], scale: float) -> tuple[LevelObject, ...]:
    """The colours of a layer that parallax has scaled off the grid."""
    side, span, runs = grid_side(instance), instance.span, []
    for row, keys in enumerate(values):
        left = 0
        for key, run in groupby(keys):
            width = len(list(run)) * side
            runs += [_loose((left, row * side, width, side), scale, key, span)] if key else []
            left += width
    return tuple(runs)


def _tileset(instance: LdtkRecord, definitions: Definitions) -> tuple[Picture, int]:
    """The image, and the side of its tiles."""
    tileset = definitions.find("tilesets", instance, "__tilesetDefUid")
    if "embedAtlas" in tileset:
        message = "this layer is painted with LDtk's built-in icons, which only the editor has"
        raise instance.refusal(message, "unsupported")
    owner, key = (tileset, "relPath") if "relPath" in tileset else (instance, "__tilesetRelPath")
    return definitions.image(owner, key), tileset.whole("tileGridSize", grid_side(instance), 1, MAX_GRID_SIDE)


def _tiles(
    instance: LdtkRecord,
    definition: LdtkRecord,
    placed: list[LdtkRecord],
    scale: float,
    level_grid: LevelGrid,
    definitions: Definitions,
) -> tuple[array[int], list[LevelObject]]:
    """Tiles that lie on the grid with nothing under them become cells. The rest go on top, in their order."""
    image, size = _tileset(instance, definitions)
    side, columns, span = level_grid.side, level_grid.columns, instance.span
    grid, pivot = grid_side(instance), [definition.number(f"tilePivot{axis}", 0, 0, 1) for axis in "XY"]
    cells = _blank(instance, level_grid, definitions)
    covered = bytearray(len(cells))
    loose: list[LevelObject] = []
    for tile in placed:
        x, y = map(round, tile.numbers("px", 2))
        from_x, from_y = map(round, tile.numbers("src", 2))
        picture = part_of(image, (from_x, from_y, size, size), tile)
        flip, opacity = _FLIPS[tile.whole("f", 0, 0, 3)], tile.number("a", 1, 0, 1)
        _, _, width, height = picture.area
        x += _shift(grid, size, width, pivot[0], bool(flip & FLIP_X))
        y += _shift(grid, size, height, pivot[1], bool(flip & FLIP_Y))

        first, end = max(x // side, 0), min(-(-(x + width) // side), columns)
        rows = range(max(y // side, 0), min(-(-(y + height) // side), level_grid.rows)) if first < end else ()
        cell_ranges = [slice(row * columns + first, row * columns + end) for row in rows]
        fits = cell_ranges and scale == opacity == 1 and min(x, y) >= 0 and not (x % side or y % side)
        if fits and not any(1 in covered[cell_range] for cell_range in cell_ranges):
            cells[cell_ranges[0].start] = level_grid.key(picture, height - side) | flip
        else:
            item = _loose((x, y, width, height), scale, level_grid.key(picture) | flip, span)
            loose.append(replace(item, opacity=opacity))
        for cell_range in cell_ranges:
            covered[cell_range] = b"\1" * (end - first)
    return cells, loose


def _shift(grid: int, size: int, length: int, pivot: float, flipped: bool) -> int:
    """From a cell's near side to that of its picture, which is the first `length` pixels of a tile.

    The tile's pivot lies on the cell's. The editor mirrors a tile about it, then moves it on by a cell.
    """
    return floor((pivot * (grid + size) + grid - length if flipped else pivot * (grid - size)) + 0.5)
