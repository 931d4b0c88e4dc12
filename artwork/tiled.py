"""Write tilesets and maps as Tiled 1.10 saves them."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from artwork.pixels import Picture, Point, blank, pack, stamp
from artwork.terrain import TILE, Shape

# Tile numbers as a map stores them: 0 is empty and 1 is the set's first tile.
Cells = NDArray[np.int_]

VIEW = (320, 180)


def _add(parent: ET.Element, tag: str, **attributes: object) -> ET.Element:
    return ET.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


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
    solid: set[int] = field(default_factory=set)
    terrain: dict[int, tuple[Shape, float]] = field(default_factory=dict)

    def add(self, picture: Picture, *, solid: bool = False) -> Cells:
        """Cut a picture into tiles, standing it in the middle of whole cells."""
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
            if not self.tiles[number].any():
                cells[y, x] = 0
            elif solid:
                self.solid.add(number)
        return cells

    def add_terrain(self, picture: Picture, shape: Shape, chance: float) -> None:
        self.terrain[int(self.add(picture, solid=True)[0, 0])] = (shape, chance)

    def picture(self) -> Picture:
        tiles = [self.tiles.get(n + 1, blank(TILE, TILE)) for n in range(max(self.tiles))]
        return pack(tiles, self.columns)

    def write(self, path: Path, image: str) -> None:
        height, width = self.picture().shape
        root = ET.Element("tileset", version="1.10", name=path.stem)
        root.attrib |= {"tilewidth": str(TILE), "tileheight": str(TILE)}
        root.attrib |= {"tilecount": str(height // TILE * self.columns), "columns": str(self.columns)}
        _add(root, "image", source=image, width=width, height=height)
        for number in sorted(self.solid):
            tile = _add(root, "tile", id=number - 1, type="solid")
            if number in self.terrain and self.terrain[number][1] != 1:
                tile.set("probability", str(self.terrain[number][1]))
        brush = _add(_add(root, "wangsets"), "wangset", name="ground", type="mixed", tile=-1)
        _add(brush, "wangcolor", name="earth", color="#7fc648", tile=-1, probability=1)
        for number, (shape, _) in self.terrain.items():
            if any(shape):
                _add(brush, "wangtile", tileid=number - 1, wangid=",".join(str(int(n)) for n in shape))
        _write(root, path)


class Map:
    """Layers are added back to front."""

    def __init__(self, width: int, height: int, tileset: str) -> None:
        self._root = ET.Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
        sizes = {"width": width, "height": height, "tilewidth": TILE, "tileheight": TILE, "infinite": 0}
        # Parallax layers line up when this point is in the middle of the view: at the top left screen.
        sizes |= {"parallaxoriginx": VIEW[0] // 2, "parallaxoriginy": VIEW[1] // 2}
        self._root.attrib |= {name: str(value) for name, value in sizes.items()}
        _add(self._root, "tileset", firstgid=1, source=tileset)
        self._layers = 0
        self._objects = 0

    def _layer(self, tag: str, name: str, **attributes: object) -> ET.Element:
        self._layers += 1
        return _add(self._root, tag, id=self._layers, name=name, **attributes)

    def add_backdrop(
        self, name: str, image: str, size: Point, top: int, parallax: tuple[float, float]
    ) -> None:
        x, y = parallax
        layer = self._layer("imagelayer", name, offsetx=0, offsety=top, parallaxx=x, parallaxy=y, repeatx=1)
        _add(layer, "image", source=image, width=size[0], height=size[1])

    def add_tiles(self, name: str, cells: Cells) -> None:
        layer = self._layer("layer", name, width=cells.shape[1], height=cells.shape[0])
        rows = ",\n".join(",".join(map(str, row)) for row in cells)
        _add(layer, "data", encoding="csv").text = f"\n{rows}\n"

    def add_points(self, name: str, points: list[tuple[str, int, int]]) -> None:
        layer = self._layer("objectgroup", name)
        for kind, x, y in points:
            self._objects += 1
            _add(_add(layer, "object", id=self._objects, type=kind, x=x, y=y), "point")

    def write(self, path: Path) -> None:
        self._root.attrib |= {"nextlayerid": str(self._layers + 1), "nextobjectid": str(self._objects + 1)}
        _write(self._root, path)
