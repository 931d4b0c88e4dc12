"""Where an editor shows each tile and object. These transforms place pictures, ground and actors alike."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cavort.assets.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK, Level, LevelObject, Point, Tile
from cavort.model.portable_math import direction


class Transform(NamedTuple):
    """Flips a rectangle of size `source`, stretches it over a box, and turns that about its top left."""

    x: float
    y: float
    width: float
    height: float
    source: Point
    flips: int = 0  # a cell's FLIP_ bits
    rotation: float = 0.0  # degrees clockwise

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.width, self.height

    @property
    def scale(self) -> Point:
        """Along the box's sides."""
        across, down = self.source[::-1] if self.flips & FLIP_DIAGONAL else self.source
        return self.width / across, self.height / down

    def apply(self, points: Iterable[Point]) -> tuple[Point, ...]:
        if self.flips & FLIP_DIAGONAL:
            points = ((y, x) for x, y in points)
        across, down = self.source[::-1] if self.flips & FLIP_DIAGONAL else self.source
        (scale_x, scale_y), (c, s) = self.scale, direction(self.rotation)
        placed = []
        for x, y in points:
            x, y = across - x if self.flips & FLIP_X else x, down - y if self.flips & FLIP_Y else y
            # A scale is rounded, and must not move a far side off the box's.
            x, y = self.width if x == across else x * scale_x, self.height if y == down else y * scale_y
            placed.append((x * c - y * s + self.x, x * s + y * c + self.y))
        return tuple(placed)


def transform_of(placed: int | LevelObject, level: Level | None = None) -> Transform:
    """Of a level's cell or object. Without the level, even a tile object is placed as a plain box."""
    if isinstance(placed, LevelObject):
        return object_transform(placed, level) if level else shape_transform(placed)
    if level is None:
        raise TypeError("a cell's transform needs its level")
    return cell_transform(level.tile(placed), placed, level.tile_height)


def cell_transform(tile: Tile, cell: int, cell_height: int, frame: Tile | None = None) -> Transform:
    """From a tile's picture to its cell's top left, which the layer's offset moves.

    `frame` is the tile that an animated one shows, at the animated one's size.
    """
    return _standing(frame or tile, cell, tile.size or tile.picture.area[2:], cell_height)


def shape_transform(item: LevelObject) -> Transform:
    """From an object's own points, or those of its box, to where it lies."""
    return Transform(item.x, item.y, 1.0, 1.0, (1.0, 1.0), 0, item.rotation)


def object_transform(item: LevelObject, level: Level, frame: Tile | None = None) -> Transform:
    """From a tile object's picture to the level. Any other object is placed as a shape."""
    if item.shape != "tile":
        return shape_transform(item)
    tile = frame or level.tiles[item.cell & TILE_MASK]
    upright = _standing(tile, item.cell, (item.width, item.height), item.height)
    ((x, y),) = shape_transform(item).apply([(upright.x, upright.y)])
    return upright._replace(x=x, y=y, rotation=item.rotation)


def _standing(tile: Tile, cell: int, size: Point, bottom: float) -> Transform:
    """A tile that is drawn at this size, with that size's bottom left corner at (0, `bottom`)."""
    (width, height), source = size, tile.picture.area[2:]
    across, down, scale_x, scale_y = width, height, width / source[0], height / source[1]
    if tile.keep_aspect and scale_x != scale_y:
        scale_x = scale_y = min(scale_x, scale_y)
        across, down = source[0] * scale_x, source[1] * scale_y
    if cell & FLIP_DIAGONAL:
        width, height, across, down = height, width, down, across
    # Tiled scales a tileset's offset with the tile, but does not flip it.
    x = (width - across) / 2 + tile.offset[0] * scale_x
    y = bottom - (height + down) / 2 + tile.offset[1] * scale_y
    return Transform(x, y, across, down, source, cell & ~TILE_MASK)
