"""A level as plain data, whichever editor it came from. Distances are pixels; y grows downward."""

from __future__ import annotations

import re
import unicodedata
from array import array
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cavort.assets.sprite_sheet import Picture
from cavort.base.diagnostics import Span

Point = tuple[float, float]
Color = tuple[int, int, int, int]
Properties = Mapping[str, object]

# A cell is a key of `Level.tiles` (0 for no tile) with these bits on top. The diagonal flip comes first.
FLIP_X = 0x8000_0000
FLIP_Y = 0x4000_0000
FLIP_DIAGONAL = 0x2000_0000
TILE_MASK = 0x0FFF_FFFF

BLEND_MODES = (
    *("normal", "add", "multiply", "screen", "overlay", "darken", "lighten"),
    *("color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"),
)

# The classes of tiles, layers and objects that are ground of some sort, and not actors.
TERRAIN_KINDS = ("solid", "one_way", "ladder", "hazard")


def terrain_kind(written: str) -> str:
    """The kind of ground that a class names, however it is spelled; else nothing."""
    plain = re.sub(r"[\s_-]", "", written).casefold()
    return next((kind for kind in TERRAIN_KINDS if kind.replace("_", "") == plain), "")


def loosely(name: str) -> str:
    """Editors favour `MovingPlatform` where machines are named `moving_platform`."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name)).casefold()


class Place(NamedTuple):
    """Where a level's top left lies in a world of rooms."""

    world: str
    x: int
    y: int
    depth: int = 0


@dataclass(frozen=True, slots=True)
class ObjectLink:
    """A property that points at another object, by `LevelObject.id`."""

    id: str
    level: str = ""  # the name of the level that holds it, if that is another one of the same file


@dataclass(frozen=True, slots=True)
class TextStyle:
    color: Color = (0, 0, 0, 255)
    size: int = 16  # of a line
    wrap: bool = False
    align: Point = (0.0, 0.0)  # the share of the box's spare room that is left of and above the text


@dataclass(frozen=True, slots=True)
class LevelObject:
    """Something placed freely. `x` and `y` are the top left of its box before rotation."""

    id: str
    name: str
    kind: str  # the editor's class or type
    shape: str  # rectangle, ellipse, capsule, point, polygon, polyline, tile or text
    x: float
    y: float
    width: float
    height: float
    span: Span
    rotation: float = 0.0  # degrees clockwise, about the top left
    points: tuple[Point, ...] = ()  # of a polygon or polyline, from (x, y)
    cell: int = 0  # of a tile object
    visible: bool = True
    properties: Properties = field(default_factory=dict)
    text: str = ""  # of a text object
    opacity: float = 1.0
    depth: float = 0.0  # in its layer, a greater depth is drawn later; equals are drawn as listed
    text_style: TextStyle = TextStyle()
    is_actor: bool = False  # a game has a machine for its class

    @property
    def own_terrain(self) -> str:
        """The kind of ground that its own class names, if any."""
        return terrain_kind(self.kind)

    def terrain(self, layer: Layer, level: Level) -> str:
        """The kind of ground that the object is in this layer, if any."""
        if self.shape in ("point", "text"):
            return ""
        if self.shape == "tile" and not self.is_actor:
            tile = level.tile(self.cell)
            if self.kind == tile.kind and tile.shapes:
                return tile.terrain(layer)
        return terrain_kind(self.kind or layer.kind)


@dataclass(frozen=True, slots=True)
class Tile:
    """In a tile layer, its bottom left corner lies on its cell's, moved by `offset`."""

    picture: Picture
    kind: str = ""
    offset: Point = (0.0, 0.0)
    shapes: tuple[LevelObject, ...] = ()  # collision shapes, in the picture's own pixels
    animation: tuple[tuple[int, int], ...] = ()  # (key of Level.tiles, milliseconds)
    properties: Properties = field(default_factory=dict)
    size: tuple[int, int] | None = None  # in a tile layer, if that is not its picture's size
    keep_aspect: bool = False  # at another size, it is fitted and centred instead of stretched
    fill: Color | None = None  # an IntGrid value is this plain colour, and its picture gives only a size

    def terrain(self, layer: Layer) -> str:
        """The kind of ground that the tile is in this layer, if any."""
        return terrain_kind(self.kind) or terrain_kind(layer.kind) or ("solid" if self.shapes else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Layer:
    """What all layers share. Groups are already folded into these values."""

    name: str
    kind: str = ""
    visible: bool = True
    opacity: float = 1.0
    tint: Color | None = None
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)
    blend: str = "normal"  # one of BLEND_MODES
    properties: Properties = field(default_factory=dict)

    @property
    def collides(self) -> bool:
        return self.parallax == (1.0, 1.0) and self.kind.casefold() != "scenery"


@dataclass(frozen=True, slots=True, kw_only=True)
class TileLayer(Layer):
    """Covers the whole level: `cells` holds `Level.columns` x `Level.rows` values, row by row."""

    cells: array[int]


@dataclass(frozen=True, slots=True, kw_only=True)
class ImageLayer(Layer):
    picture: Picture
    repeat: tuple[bool, bool] = (False, False)


@dataclass(frozen=True, slots=True, kw_only=True)
class ObjectLayer(Layer):
    """Its objects' positions are the level's: only a layer of `scenery` has an offset."""

    objects: tuple[LevelObject, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Level:
    """Its top left corner is (0, 0). Layers are listed from the back to the front."""

    path: Path
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    tiles: Mapping[int, Tile]
    layers: tuple[Layer, ...]
    background: Color | None = None
    properties: Properties = field(default_factory=dict)
    kind: str = ""
    # Parallax moves no layer while this point is in the middle of the view.
    # Without one, it moves none while the view's top left is the level's.
    parallax_origin: Point | None = None
    tile_order: str = "right-down"  # the way tiles are drawn along a row, then from row to row
    tileset_properties: Mapping[str, Properties] = field(default_factory=dict)  # by the tileset's name
    # The x, y, width and height that the editor exports as a picture, if that is not the level's own box.
    picture_area: tuple[int, int, int, int] | None = None
    size: tuple[int, int] | None = None  # if it ends partway through its last column or row
    place: Place | None = None  # in its LDtk project
    span: Span | None = None  # likewise
    trapdoors: bool = False  # whether a ladder that hangs from a solid floor leads through it
    origin: tuple[int, int] = (0, 0)  # where the editor's (0, 0) lies, in a map that has grown past that

    def tile(self, cell: int) -> Tile:
        """The tile in a cell that is not 0, however it is flipped."""
        return self.tiles[cell & TILE_MASK]

    @property
    def width(self) -> int:
        return self.size[0] if self.size else self.columns * self.tile_width

    @property
    def height(self) -> int:
        return self.size[1] if self.size else self.rows * self.tile_height

    @property
    def pictures(self) -> list[Picture]:
        """All that it takes from image files."""
        images = [each.picture for each in self.layers if isinstance(each, ImageLayer)]
        return [tile.picture for tile in self.tiles.values() if not tile.fill] + images

    @property
    def endless(self) -> bool:
        """Whether bodies and the camera may go past its left and right edges."""
        return str(self.properties.get("endless")).strip().lower() == "true"
