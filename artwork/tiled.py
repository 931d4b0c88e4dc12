"""Write tilesets and maps as Tiled 1.10 saves them."""

import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from artwork.pixels import Picture, Point, blank, pack, stamp
from artwork.terrain import TILE, Shape

# Tile numbers as a map stores them: 0 is empty and 1 is the set's first tile.
Cells = NDArray[np.int_]


@dataclass(frozen=True)
class Link:
    """An object property. A map's objects are numbered from 1, as they are added."""

    number: int


Value = bool | int | float | str | Link
# Left, top, width and height.
Box = tuple[int, int, int, int]
Corners = Sequence[tuple[float, float]]

VIEW = (320, 180)


def _add(parent: ET.Element, tag: str, **attributes: object) -> ET.Element:
    return ET.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _points(corners: Corners) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in corners)


def _add_properties(parent: ET.Element, properties: Mapping[str, Value]) -> None:
    group = _add(parent, "properties")
    for name, value in sorted(properties.items()):
        if isinstance(value, str):
            _add(group, "property", name=name, value=value)
        elif isinstance(value, Link):
            _add(group, "property", name=name, type="object", value=value.number)
        else:
            _add(group, "property", name=name, type=type(value).__name__, value=str(value).lower())


def _write(root: ET.Element, path: Path) -> None:
    ET.indent(root, " ")
    path.parent.mkdir(parents=True, exist_ok=True)
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{ET.tostring(root, encoding="unicode")}\n'
    path.write_text(text, encoding="utf-8", newline="\n")


@dataclass
class Tileset:
    """Keeps each piece whole on the sheet, so that a tree can be picked in Tiled with one drag."""

    columns: int = 16
    tiles: dict[int, Picture] = field(default_factory=dict)
    classes: dict[int, str] = field(default_factory=dict)
    boxes: dict[int, Box] = field(default_factory=dict)
    polygons: dict[int, Corners] = field(default_factory=dict)
    # The tiles to show in turn, and the milliseconds that each lasts.
    animations: dict[int, tuple[list[int], int]] = field(default_factory=dict)
    terrain: dict[int, tuple[Shape, float]] = field(default_factory=dict)

    def _cut(self, picture: Picture) -> Cells:
        height, width = picture.shape
        rows, columns = -(-height // TILE), -(-width // TILE)
        padded = blank(columns * TILE, rows * TILE)
        stamp(padded, picture, (columns * TILE - width) // 2, rows * TILE - height)
        cells: Cells = np.arange(rows)[:, None] * self.columns + np.arange(columns) + 1
        while (cells[0, 0] - 1) % self.columns + columns > self.columns or self.tiles.keys() & cells.flat:
            cells += 1
        for y, x in np.ndindex(rows, columns):
            number = int(cells[y, x])
            self.tiles[number] = padded[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE]
        return cells

    def add(self, picture: Picture, *, solid: bool = False) -> Cells:
        """Cut a picture into tiles, standing it in the middle of whole cells."""
        cells = self.add_frames([picture], 0)
        if solid:
            self.classes |= {int(number): "solid" for number in cells.flat if number}
        return cells

    def add_frames(self, frames: list[Picture], milliseconds: int) -> Cells:
        """Like `add`, and animate the tiles that differ from frame to frame."""
        cuts = [self._cut(frame) for frame in frames]
        cells = cuts[0].copy()
        for place in np.ndindex(cells.shape):
            numbers = [int(cut[place]) for cut in cuts]
            if len({self.tiles[number].tobytes() for number in numbers}) > 1:
                self.animations[numbers[0]] = (numbers, milliseconds)
            elif not self.tiles[numbers[0]].any():
                cells[place] = 0
        return cells

    def add_terrain(self, picture: Picture, shape: Shape, chance: float) -> None:
        self.terrain[int(self.add(picture, solid=True)[0, 0])] = (shape, chance)

    def picture(self) -> Picture:
        tiles = [self.tiles.get(n + 1, blank(TILE, TILE)) for n in range(max(self.tiles))]
        return pack(tiles, self.columns)

    def _describe(self, tile: ET.Element, number: int) -> None:
        if number in self.classes:
            tile.set("type", self.classes[number])
        if number in self.terrain and self.terrain[number][1] != 1:
            tile.set("probability", str(self.terrain[number][1]))
        if number in self.boxes or number in self.polygons:
            shapes = _add(tile, "objectgroup", draworder="index", id=2)
            if number in self.boxes:
                x, y, width, height = self.boxes[number]
                _add(shapes, "object", id=1, x=x, y=y, width=width, height=height)
            else:
                _add(_add(shapes, "object", id=1, x=0, y=0), "polygon", points=_points(self.polygons[number]))
        if number in self.animations:
            frames, milliseconds = self.animations[number]
            animation = _add(tile, "animation")
            for frame in frames:
                _add(animation, "frame", tileid=frame - 1, duration=milliseconds)

    def write(self, path: Path, image: str) -> None:
        height, width = self.picture().shape
        root = ET.Element("tileset", version="1.10", name=path.stem)
        root.attrib |= {"tilewidth": str(TILE), "tileheight": str(TILE)}
        root.attrib |= {"tilecount": str(height // TILE * self.columns), "columns": str(self.columns)}
        _add(root, "image", source=image, width=width, height=height)
        for number in sorted(self.classes.keys() | self.animations.keys()):
            self._describe(_add(root, "tile", id=number - 1), number)
        brush = _add(_add(root, "wangsets"), "wangset", name="ground", type="mixed", tile=-1)
        _add(brush, "wangcolor", name="earth", color="#7fc648", tile=-1, probability=1)
        for number, (shape, _) in self.terrain.items():
            if any(shape):
                _add(brush, "wangtile", tileid=number - 1, wangid=",".join(str(int(n)) for n in shape))
        _write(root, path)


class Map:
    """Layers are added back to front."""

    def __init__(self, width: int, height: int, tileset: str | None, origin: Point | None = None) -> None:
        self._root = ET.Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
        sizes = {"width": width, "height": height, "tilewidth": TILE, "tileheight": TILE, "infinite": 0}
        # Parallax layers line up when this point is in the middle of the view (default: top left screen).
        x, y = origin or (VIEW[0] // 2, VIEW[1] // 2)
        sizes |= {"parallaxoriginx": x, "parallaxoriginy": y}
        self._root.attrib |= {name: str(value) for name, value in sizes.items()}
        if tileset:
            _add(self._root, "tileset", firstgid=1, source=tileset)
        self._layers = 0
        self._objects = 0

    def _layer(self, tag: str, name: str, **attributes: object) -> ET.Element:
        self._layers += 1
        return _add(self._root, tag, id=self._layers, name=name, **attributes)

    def set_properties(self, properties: Mapping[str, Value]) -> None:
        """Give the map itself custom properties, which Tiled keeps ahead of the tileset."""
        self._root[:] = [child for child in self._root if child.tag != "properties"]
        _add_properties(self._root, properties)
        self._root[:] = [self._root[-1], *self._root[:-1]]

    def add_backdrop(
        self, name: str, image: str, size: Point, top: int, parallax: tuple[float, float]
    ) -> None:
        x, y = parallax
        layer = self._layer("imagelayer", name, offsetx=0, offsety=top, parallaxx=x, parallaxy=y, repeatx=1)
        _add(layer, "image", source=image, width=size[0], height=size[1])

    def add_image(self, name: str, image: str, size: Point, place: Point) -> None:
        layer = self._layer("imagelayer", name, offsetx=place[0], offsety=place[1])
        _add(layer, "image", source=image, width=size[0], height=size[1])

    def add_tiles(self, name: str, cells: Cells) -> None:
        layer = self._layer("layer", name, width=cells.shape[1], height=cells.shape[0])
        rows = ",\n".join(",".join(map(str, row)) for row in cells)
        _add(layer, "data", encoding="csv").text = f"\n{rows}\n"

    def add_points(self, name: str, points: list[tuple[str, int, int]]) -> None:
        layer = self.add_objects(name)
        for kind, x, y in points:
            self.add_point(layer, kind, (x, y), {})

    def add_objects(self, name: str) -> ET.Element:
        """An empty object layer, for `add_point`, `add_rectangle` and `add_polyline`."""
        return self._layer("objectgroup", name)

    def _object(self, layer: ET.Element, kind: str, x: float, y: float) -> ET.Element:
        self._objects += 1
        return _add(layer, "object", id=self._objects, type=kind, x=x, y=y)

    def add_point(self, layer: ET.Element, kind: str, place: Point, properties: Mapping[str, Value]) -> None:
        thing = self._object(layer, kind, *place)
        if properties:
            _add_properties(thing, properties)
        _add(thing, "point")

    def add_rectangle(self, layer: ET.Element, kind: str, box: Box, properties: Mapping[str, Value]) -> None:
        left, top, width, height = box
        thing = self._object(layer, kind, left, top)
        thing.attrib |= {"width": str(width), "height": str(height)}
        if properties:
            _add_properties(thing, properties)

    def add_polyline(self, layer: ET.Element, kind: str, corners: Corners) -> None:
        left, top = corners[0]
        points = _points([(x - left, y - top) for x, y in corners])
        _add(self._object(layer, kind, left, top), "polyline", points=points)

    def write(self, path: Path) -> None:
        self._root.attrib |= {"nextlayerid": str(self._layers + 1), "nextobjectid": str(self._objects + 1)}
        _write(self._root, path)
