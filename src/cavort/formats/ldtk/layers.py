"""An LDtk layer as the layers of a level: its IntGrid values, its tiles, or its entities."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cavort.formats.ldtk.definitions import Canvas, Definitions, part_of
from cavort.formats.ldtk.entities import read_entities
from cavort.formats.ldtk.limits import MAX_GRID_SIDE
from cavort.formats.ldtk.records import Record
from cavort.formats.tiled.fields import shown
from cavort.world.animation import Picture
from cavort.world.level import FLIP_X, FLIP_Y, Layer, LevelObject, ObjectLayer, Tile, TileLayer

_FLIPS = (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y)
_GREY = (128, 128, 128, 255)


def grid_side(instance: Record) -> int:
    return instance.whole("__gridSize", low=1, high=MAX_GRID_SIDE)


def read_layer(instance: Record, level: Record, canvas: Canvas, definitions: Definitions) -> Iterator[Layer]:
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
    if kind == "Entities":
        objects = read_entities(instance, level, grid_side(instance), offset, canvas, definitions)
        yield ObjectLayer(objects=objects, **shared)
        return
    placed = instance.children("autoLayerTiles") + instance.children("gridTiles")
    if kind == "IntGrid":
        values = TileLayer(cells=_values(instance, definition, canvas, definitions), offset=offset, **shared)
        # As in the editor, the values' colours show only where no tileset stands for them.
        yield replace(values, visible=False) if placed or "__tilesetDefUid" in instance else values
    if placed:
        scale = max(0.01, 1 - lag_x) if definition.flag("parallaxScaling", True) else 1.0
        # A scaled layer shrinks toward the level's middle, which is where parallax lines layers up.
        x, y = offset[0] + canvas.width * (1 - scale) / 2, offset[1] + canvas.height * (1 - scale) / 2
        shared |= {"kind": "scenery", "offset": (x, y)}
        cells, loose = _tiles(instance, placed, scale, canvas, definitions)
        yield TileLayer(cells=cells, **shared)
        if loose:
            yield ObjectLayer(objects=tuple(loose), **shared)


def _blank(instance: Record, canvas: Canvas, definitions: Definitions) -> array[int]:
    definitions.cells.take(canvas.columns * canvas.rows, instance)
    return array("I", [0]) * (canvas.columns * canvas.rows)


def _values(instance: Record, definition: Record, canvas: Canvas, definitions: Definitions) -> array[int]:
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
    square = Picture(instance.document.path, (0, 0, canvas.side, canvas.side))
    keys = {0: 0}
    for value, each in known.items():
        properties = {"layer": name, "value": value}
        fill = each.color("color") or _GREY
        keys[value] = canvas.add(Tile(square, each.text("identifier", ""), properties=properties, fill=fill))
    for index, value in enumerate(values):
        if type(value) not in (int, float) or value not in keys:
            where = f"column {index % columns}, row {index // columns}"
            message = f"layer `{name}` has {shown(value)} at {where}, which is none of its IntGrid values"
            raise instance.refusal(message, "tile")

    cells, times = _blank(instance, canvas, definitions), grid_side(instance) // canvas.side
    across = range(min(canvas.columns, columns * times))
    for row in range(min(canvas.rows, rows * times)):
        first, start = row // times * columns, row * canvas.columns
        cells[start : start + len(across)] = array("I", [keys[values[first + x // times]] for x in across])
    return cells


def _tileset(instance: Record, definitions: Definitions) -> tuple[Picture, int]:
    """The image, and the side of its tiles."""
    tileset = definitions.find("tilesets", instance, "__tilesetDefUid")
    if "embedAtlas" in tileset:
        message = "this layer is painted with LDtk's built-in icons, which only the editor has"
        raise instance.refusal(message, "unsupported")
    owner, key = (tileset, "relPath") if "relPath" in tileset else (instance, "__tilesetRelPath")
    return definitions.image(owner, key), tileset.whole("tileGridSize", grid_side(instance), 1, MAX_GRID_SIDE)


def _tiles(
    instance: Record, placed: list[Record], scale: float, canvas: Canvas, definitions: Definitions
) -> tuple[array[int], list[LevelObject]]:
    """Tiles that lie on the grid with nothing under them become cells. The rest go on top, in their order."""
    image, size = _tileset(instance, definitions)
    side, columns, place = canvas.side, canvas.columns, instance.place
    cells = _blank(instance, canvas, definitions)
    covered = bytearray(len(cells))
    loose: list[LevelObject] = []
    for tile in placed:
        x, y = map(round, tile.numbers("px", 2))
        from_x, from_y = map(round, tile.numbers("src", 2))
        picture = part_of(image, (from_x, from_y, size, size), tile)
        flip, opacity = _FLIPS[tile.whole("f", 0, 0, 3)], tile.number("a", 1, 0, 1)
        _, _, width, height = picture.area
        x += size - width if flip & FLIP_X else 0
        y += size - height if flip & FLIP_Y else 0

        first, end = max(x // side, 0), min(-(-(x + width) // side), columns)
        rows = range(max(y // side, 0), min(-(-(y + height) // side), canvas.rows)) if first < end else ()
        spans = [slice(row * columns + first, row * columns + end) for row in rows]
        fits = spans and scale == opacity == 1 and min(x, y) >= 0 and not (x % side or y % side)
        if fits and not any(1 in covered[span] for span in spans):
            cells[spans[0].start] = canvas.key(picture, height - side) | flip
        else:
            left, top = round(x * scale), round(y * scale)
            box = left, top, round((x + width) * scale) - left, round((y + height) * scale) - top
            cell = canvas.key(picture) | flip
            loose.append(LevelObject("", "", "", "tile", *box, place, cell=cell, opacity=opacity))
        for span in spans:
            covered[span] = b"\1" * (end - first)
    return cells, loose
