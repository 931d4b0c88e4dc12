"""A map and its layers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields as dataclass_fields
from dataclasses import replace
from pathlib import Path
from typing import Any

from cavort.assets.level import BLEND_MODES, Color, ImageLayer, Layer, Level, ObjectLayer, Point, TileLayer
from cavort.formats.records import MAX_NUMBER, shown
from cavort.formats.tiled.cells import CellReader, grown, joined
from cavort.formats.tiled.classes import with_class_defaults
from cavort.formats.tiled.extent import picture_area
from cavort.formats.tiled.limits import MAX_CELLS, MAX_GRID_SIDE, MAX_NESTING
from cavort.formats.tiled.objects import Catalog
from cavort.formats.tiled.properties import read_properties
from cavort.formats.tiled.records import TiledRecord
from cavort.formats.tiled.shapes import read_opacity
from cavort.formats.tiled.syntax import open_file

_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")
_TILE_ORDERS = ("right-down", "right-up", "left-down", "left-up")
_ORIENTATIONS = {"staggered": "staggered isometric", **{o: o for o in ("isometric", "hexagonal", "oblique")}}


def read_tiled(path: Path) -> Level:
    """The map as a level. Raises `LoadError` if it, or a file that it names, cannot be used."""
    top = open_file(path, "map")
    if (orientation := top.text("orientation", "orthogonal")) != "orthogonal":
        name = _ORIENTATIONS.get(orientation) or f"of orientation {shown(orientation)}"
        raise top.refusal(f"this map is {name}, and only orthogonal maps are supported", "unsupported")
    infinite = top.flag("infinite")
    columns, rows = (top.whole(key, 1 if infinite else None, 1 - infinite) for key in ("width", "height"))
    grid = top.whole("tilewidth", None, 1, MAX_GRID_SIDE), top.whole("tileheight", None, 1, MAX_GRID_SIDE)
    entries = list(_flattened(top, Layer(name=""), 0))
    tile_layers = [entry for entry, _ in entries if entry.text("type") == "tilelayer"]
    _check_size(top, columns, rows, len(tile_layers), grid)

    catalog = Catalog(top, grid)
    reader = CellReader(catalog.tile_ids, columns, rows)
    patches = {
        id(entry): [] if infinite and reader.is_blank(entry) else reader.patches(entry)
        for entry in tile_layers
    }
    box = grown((0, 0, columns or 1, rows or 1), (patch for each in patches.values() for patch in each))
    columns, rows = box[2] - box[0], box[3] - box[1]
    _check_size(top, columns, rows, len(tile_layers), grid)
    shift = (-box[0] * grid[0], -box[1] * grid[1])

    layers: list[Layer] = []
    for entry, settings in entries:
        shared = {each.name: getattr(settings, each.name) for each in dataclass_fields(Layer)}
        if id(entry) in patches:
            layers.append(TileLayer(cells=joined(patches[id(entry)], box), **shared))
        elif entry.text("type") == "objectgroup":
            layers.append(_object_layer(entry, shared, shift, catalog))
        else:
            layers.append(_image_layer(entry, shared, shift))
    level = Level(
        path,
        columns,
        rows,
        *grid,
        tiles=catalog.tiles,
        layers=tuple(layers),
        background=top.color("backgroundcolor"),
        properties=read_properties(top),
        kind=top.text("class"),
        parallax_origin=_sum(top.pair("parallaxorigin"), shift),
        origin=shift,
        tile_order=top.choice("renderorder", _TILE_ORDERS, "right-down"),
        tileset_properties=catalog.tileset_properties,
    )
    area = picture_area(level, [settings.offset for _, settings in entries], shift if infinite else None)
    return with_class_defaults(replace(level, picture_area=area))


def _check_size(top: TiledRecord, columns: int, rows: int, layers: int, grid: tuple[int, int]) -> None:
    size = f"the map spans {columns:,} x {rows:,} cells"
    if columns * rows * max(1, layers) > MAX_CELLS:
        raise top.refusal(f"{size}; the limit is {MAX_CELLS:,} in all tile layers together", "limit")
    if max(columns * grid[0], rows * grid[1]) > MAX_NUMBER:
        raise top.refusal(f"{size}; the limit is {MAX_NUMBER:,} pixels a side", "limit")


def _flattened(parent: TiledRecord, group: Layer, depth: int) -> Iterator[tuple[TiledRecord, Layer]]:
    """Each layer that is not a group, with its settings and those of the groups around it."""
    if depth > MAX_NESTING:
        raise parent.refusal(f"groups are nested more than {MAX_NESTING} deep", "limit")
    for entry in parent.children("layers"):
        parallax = entry.pair("parallax", 1.0)
        settings = Layer(
            name=entry.text("name"),
            kind=entry.text("class") or group.kind,
            visible=entry.flag("visible", True) and group.visible,
            opacity=read_opacity(entry) * group.opacity,
            tint=_both_tints(entry.color("tintcolor"), group.tint),
            offset=_sum(entry.pair("offset"), group.offset),
            parallax=(parallax[0] * group.parallax[0], parallax[1] * group.parallax[1]),
            blend=entry.choice("mode", BLEND_MODES, "normal"),
            properties={**group.properties, **read_properties(entry)},
        )
        if max(map(abs, settings.parallax)) > MAX_NUMBER:
            raise entry.refusal(f"the parallax factor is past the limit of {MAX_NUMBER:,}", "limit")
        if entry.choice("type", _LAYER_TYPES, "") == "group":
            yield from _flattened(entry, settings, depth + 1)
        else:
            yield entry, settings


def _object_layer(entry: TiledRecord, shared: dict[str, Any], shift: Point, catalog: Catalog) -> Layer:
    # The offset goes into the objects, so that their positions are the level's.
    offset = _sum(shared.pop("offset"), shift)
    sort_by_y = entry.choice("draworder", ("topdown", "index"), "topdown") == "topdown"
    objects = tuple(catalog.level_object(each, offset, sort_by_y) for each in entry.children("objects"))
    return ObjectLayer(objects=objects, **shared)


def _image_layer(entry: TiledRecord, shared: dict[str, Any], shift: Point) -> Layer:
    offset = _sum(shared.pop("offset"), shift)
    if "offsetx" not in entry and "offsety" not in entry:
        offset = _sum(offset, entry.pair(""))  # before Tiled 0.15
    picture = entry.picture()
    if picture is None:
        return Layer(offset=offset, **shared)
    repeat = entry.flag("repeatx"), entry.flag("repeaty")
    return ImageLayer(picture=picture, repeat=repeat, offset=offset, **shared)


def _sum(first: Point, second: Point) -> Point:
    return first[0] + second[0], first[1] + second[1]


def _both_tints(first: Color | None, second: Color | None) -> Color | None:
    if first is None or second is None:
        return first or second
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha
