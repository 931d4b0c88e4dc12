"""The tiles and templates that one map draws on, and the objects made from them."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cavort.assets.level import TILE_MASK, LevelObject, Point, Properties, Tile
from cavort.assets.transforms import shape_transform
from cavort.formats.tiled.cells import HEXAGONAL_TURN
from cavort.formats.tiled.limits import MAX_TILES
from cavort.formats.tiled.records import TiledRecord
from cavort.formats.tiled.shapes import read_shape
from cavort.formats.tiled.syntax import open_file
from cavort.formats.tiled.tilesets import Tileset, read_tileset


class Catalog:
    """A tile's key is its id in the map. Tiles that the map has no id for get keys above all of those."""

    def __init__(self, top: TiledRecord, grid: tuple[int, int]) -> None:
        self.tiles: dict[int, Tile] = {}
        self.tileset_properties: dict[str, Properties] = {}
        self._grid = grid
        self._room = MAX_TILES
        self._files: dict[Path, Tileset] = {}
        self._templates: dict[tuple[Path, str], TiledRecord] = {}
        self._prototypes: dict[int, LevelObject] = {}
        self._keys: dict[Tileset, dict[int, int]] = {}
        self._anchors: dict[int, Point] = {}
        self._unnumbered = 0

        listed = [(entry.whole("firstgid", None, 1, TILE_MASK), entry) for entry in top.children("tilesets")]
        listed.sort(key=lambda pair: pair[0])
        ends = [first for first, _ in listed[1:]] + [TILE_MASK + 1]
        numbered = []
        for (first, entry), end in zip(listed, ends, strict=False):
            tileset = self._tileset(entry)
            self._room -= len(tileset.tiles)
            if self._room < 0:
                raise entry.refusal(f"the tilesets hold more than the limit of {MAX_TILES:,} tiles", "limit")
            # A tileset that grew after the map was saved must not take over the next one's ids.
            numbered.append((entry, tileset, {n: first + n for n in tileset.tiles if first + n < end}))
        self.tile_ids = frozenset(key for _, _, keys in numbered for key in keys.values())
        self._last_key = max(self.tile_ids, default=0)
        for entry, tileset, keys in numbered:
            self._register(entry, tileset, keys)

    def _tileset(self, entry: TiledRecord) -> Tileset:
        if "source" not in entry:
            return read_tileset(entry, self._grid, self._room, self._collision_shape)
        path = entry.file("source")
        real = path.resolve()
        if real not in self._files:
            fields = open_file(path, "tileset")
            self._files[real] = read_tileset(fields, self._grid, self._room, self._collision_shape)
        return self._files[real]

    def _register(self, entry: TiledRecord, tileset: Tileset, keys: dict[int, int]) -> None:
        for number in tileset.tiles:
            if number not in keys:
                keys[number] = self._last_key = self._last_key + 1
        if self._last_key > TILE_MASK:
            raise entry.refusal(f"tile ids go past the limit of {TILE_MASK:,}", "limit")
        for number, tile in tileset.tiles.items():
            frames = tuple((keys[shown], time) for shown, time in tile.animation) if tile.animation else ()
            self.tiles[keys[number]] = replace(tile, animation=frames) if frames else tile
        self._anchors.update(dict.fromkeys(keys.values(), tileset.anchor))
        self._keys.setdefault(tileset, keys)
        if tileset.properties:
            self.tileset_properties[tileset.name] = tileset.properties

    def _template(self, user: TiledRecord) -> TiledRecord:
        key = (user.source.path, user.text("template"))
        if key not in self._templates:
            self._templates[key] = top = open_file(user.file("template"), "template")
            if "object" not in top:
                raise top.refusal("this template has no object")
        return self._templates[key]

    def _collision_shape(self, fields: TiledRecord) -> LevelObject:
        template = read_shape(self._template(fields).child("object")) if "template" in fields else None
        return read_shape(fields, template)

    def _prototype(self, user: TiledRecord) -> LevelObject:
        top = self._template(user)
        if id(top) not in self._prototypes:
            fields = top.child("object")
            gid = _gid(fields)
            cell = self._template_key(top, gid & TILE_MASK) | gid & ~TILE_MASK if gid else 0
            self._prototypes[id(top)] = replace(read_shape(fields), cell=cell)
        return self._prototypes[id(top)]

    def _template_key(self, top: TiledRecord, tile_id: int) -> int:
        """A template counts tiles by a tileset of its own, which the map need not list."""
        if "tileset" not in top:
            raise top.refusal("this template shows a tile, but names no tileset", "tile")
        entry = top.child("tileset")
        tileset = self._tileset(entry)
        if tileset not in self._keys:
            self._room -= len(tileset.tiles)
            self._register(entry, tileset, {})
        key = self._keys[tileset].get(tile_id - entry.whole("firstgid", 1))
        if key is None:
            message = f"the object has tile id {tile_id}, but tileset `{tileset.name}` has no such tile"
            raise top.child("object").refusal(message, "tile")
        return key

    def level_object(self, fields: TiledRecord, offset: Point, sort_by_y: bool) -> LevelObject:
        """An object of the map, with all that it inherits, moved by its layer's `offset`."""
        found = read_shape(fields, self._prototype(fields) if "template" in fields else None)
        gid = _gid(fields)
        if gid and gid & TILE_MASK not in self.tile_ids:
            message = f"the object has tile id {gid & TILE_MASK}, but no tileset has that tile"
            raise fields.refusal(message, "tile")
        if not found.id:  # before Tiled 0.11
            self._unnumbered += 1
        found = replace(
            found,
            id=found.id or f"unnumbered-{self._unnumbered}",
            x=found.x + offset[0],
            y=found.y + offset[1],
            cell=gid or found.cell,
            depth=found.y if sort_by_y else 0.0,
        )
        return self._tile_object(found) if found.cell else found

    def _tile_object(self, found: LevelObject) -> LevelObject:
        key = found.cell & TILE_MASK
        tile = self.tiles[key]
        width, height = (
            found.width or float(tile.picture.area[2]),
            found.height or float(tile.picture.area[3]),
        )
        # Tiled turns the object about its anchor; a level turns it about its top left.
        across, down = self._anchors[key][0] * width, self._anchors[key][1] * height
        ((x, y),) = shape_transform(found).apply([(-across, -down)])
        return replace(
            found,
            shape="tile",
            kind=found.kind or tile.kind,
            x=x,
            y=y,
            width=width,
            height=height,
            properties={**tile.properties, **found.properties},
        )


def _gid(fields: TiledRecord) -> int:
    gid = fields.whole("gid", 0, 0, 0xFFFF_FFFF)
    return gid & ~HEXAGONAL_TURN if gid & TILE_MASK else 0
