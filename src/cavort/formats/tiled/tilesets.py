"""One tileset: a sheet cut into tiles, or a collection of images."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from cavort.assets.level import LevelObject, Point, Properties, Tile
from cavort.assets.sprite_sheet import Picture
from cavort.formats.records import Source
from cavort.formats.tiled.limits import MAX_TILES
from cavort.formats.tiled.properties import read_properties
from cavort.formats.tiled.records import TiledRecord

_ANCHORS = {
    "unspecified": (0.0, 1.0),
    **{"topleft": (0.0, 0.0), "top": (0.5, 0.0), "topright": (1.0, 0.0)},
    **{"left": (0.0, 0.5), "center": (0.5, 0.5), "right": (1.0, 0.5)},
    **{"bottomleft": (0.0, 1.0), "bottom": (0.5, 1.0), "bottomright": (1.0, 1.0)},
}


@dataclass(frozen=True, slots=True, eq=False)
class Tileset:
    name: str
    tiles: dict[int, Tile]  # by the id within the tileset, which animations also use
    anchor: Point  # where a tile object's position lies in its box, as fractions of its size
    properties: Properties


def read_tileset(
    fields: TiledRecord, grid: tuple[int, int], room: int, read_shape: Callable[[TiledRecord], LevelObject]
) -> Tileset:
    """`grid` is the size of the map's cells, and `room` how many more tiles the map may have."""
    name = fields.text("name")
    entries = _entries(fields)
    sheet = fields.picture()
    pictures = _cut(fields, sheet, room) if sheet else _collect(entries)
    if len(pictures) > room:
        raise fields.refusal(f"the tilesets hold more than the limit of {MAX_TILES:,} tiles", "limit")
    offset = fields.child("tileoffset").pair("")
    size = grid if fields.choice("tilerendersize", ("tile", "grid"), "tile") == "grid" else None
    keep_aspect = fields.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch"
    tiles = {
        number: Tile(picture, offset=offset, size=size, keep_aspect=keep_aspect)
        for number, picture in pictures.items()
    }
    # Tiled keeps the entries of tiles that a smaller image no longer has. Using such a tile is refused.
    for number in sorted(entries.keys() & tiles.keys()):
        entry, tile = entries[number], tiles[number]
        shapes = map(read_shape, entry.child("objectgroup").children("objects"))
        tiles[number] = replace(
            tile,
            kind=entry.kind(),
            shapes=tuple(each for each in shapes if each.shape not in ("point", "text")),
            animation=tuple(_frame(frame, tiles, name) for frame in entry.children("animation")),
            properties=read_properties(entry),
        )
    anchor = _ANCHORS[fields.choice("objectalignment", _ANCHORS, "unspecified")]
    return Tileset(name, tiles, anchor, read_properties(fields))


def _entries(fields: TiledRecord) -> dict[int, TiledRecord]:
    """What the file says of single tiles."""
    if not isinstance(fields.data.get("tiles", {}), dict):
        return {entry.whole("id", low=0): entry for entry in fields.children("tiles")}
    # JSON from before Tiled 1.2 has three tables, each keyed by the id.
    tiles, values, types = (fields.child(key) for key in ("tiles", "tileproperties", "tilepropertytypes"))
    entries = {}
    for key in {**tiles.data, **values.data}:
        written = tiles.child(key) if key in tiles else values.child(key)
        record = {**tiles.child(key).data, "id": key}
        record.update(properties=values.child(key).data, propertytypes=types.child(key).data)
        entry = TiledRecord(record, _standing_for(written, record))
        entries[entry.whole("id", low=0)] = entry
    return entries


def _standing_for(written: TiledRecord, made: object) -> Source:
    source = written.source
    return Source(source.path, lambda record: source.span_of(written.data if record is made else record))


def _cut(fields: TiledRecord, sheet: Picture, room: int) -> dict[int, Picture]:
    width, height = fields.whole("tilewidth", low=1), fields.whole("tileheight", low=1)
    margin, spacing = fields.whole("margin", 0, 0), fields.whole("spacing", 0, 0)
    # Like Tiled, go by the image: old files state no `columns`, and the image may have changed since.
    lefts = range(margin, sheet.area[2] - width + 1, width + spacing)
    tops = range(margin, sheet.area[3] - height + 1, height + spacing)
    if len(lefts) * len(tops) > room:
        raise fields.refusal(f"the tilesets hold more than the limit of {MAX_TILES:,} tiles", "limit")
    areas = ((left, top, width, height) for top in tops for left in lefts)
    return {number: Picture(sheet.path, area, sheet.color_key) for number, area in enumerate(areas)}


def _collect(entries: dict[int, TiledRecord]) -> dict[int, Picture]:
    pictures = {}
    for number, entry in entries.items():
        if picture := entry.picture():
            _, _, full_width, full_height = picture.area
            x, y = entry.whole("x", 0, 0), entry.whole("y", 0, 0)
            width = entry.whole("width", 0, 0) or full_width
            height = entry.whole("height", 0, 0) or full_height
            if x + width > full_width or y + height > full_height:
                raise entry.refusal(
                    f"tile {number} is {width} x {height} at ({x}, {y}), which lies outside its "
                    f"{full_width} x {full_height} image `{picture.path.name}`",
                    "tile",
                )
            pictures[number] = replace(picture, area=(x, y, width, height))
    return pictures


def _frame(frame: TiledRecord, tiles: dict[int, Tile], name: str) -> tuple[int, int]:
    number = frame.whole("tileid")
    if number not in tiles:
        raise frame.refusal(f"this frame shows tile {number}, but tileset `{name}` has no such tile", "tile")
    return number, frame.whole("duration", low=0)
