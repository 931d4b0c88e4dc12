"""Sorts the layers behind a level's actors by the depth at which they are shown."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cavort.assets.level import TILE_MASK, ImageLayer, Layer, Level, ObjectLayer, Tile, TileLayer
from cavort.platform.backend import graphics
from cavort.platform.render2d.images import Images
from cavort.platform.render3d.blocks import Blocks, grid_of


class Planes(NamedTuple):
    far: Sequence[Layer]  # their parallax already is the perspective of a distant plane
    wall: Sequence[Layer]  # where the blocks end
    middle: Sequence[Layer]  # standing on the blocks
    face: Sequence[Layer]  # the fronts of the blocks, and what is level with them
    over: Sequence[Layer]  # those that need the finished picture, or move by themselves


def planes_of(level: Level, behind: int, blocks: Blocks, images: Images) -> Planes:
    layers = level.layers[:behind]
    first = blocks.layers[0]
    if not any(_has_art(each) for each in layers[first:]):
        # The ground is marked apart from its pictures, which may then be in any layer.
        first = next((at for at, each in enumerate(layers) if _has_art(each)), 0)
    scenery, rest = ([each for each in part if each.visible] for part in (layers[:first], layers[first:]))
    near = max((at + 1 for at, each in enumerate(scenery) if each.parallax != (1.0, 1.0)), default=0)
    while near < len(scenery) and isinstance(scenery[near], ImageLayer):
        near += 1
    far, scenery = scenery[:near], scenery[near:]
    # A picture just behind the ground, such as a rope, belongs with the actors.
    while scenery and isinstance(scenery[-1], ImageLayer) and _is_plain(scenery[-1]):
        rest.insert(0, scenery.pop())
    # A blended layer needs those under it on its own plane.
    on_wall = max((at + 1 for at, each in enumerate(scenery) if each.blend != "normal"), default=1)
    backing, face = _without_backing(level, list(filter(_is_plain, rest)), blocks, images)
    over = [each for each in rest if not _is_plain(each)]
    if backing:
        return Planes(far, scenery + backing, (), face, over)
    return Planes(far, scenery[:on_wall], scenery[on_wall:], face, over)


def with_guessed_ground(level: Level, behind: int, images: Images) -> Level:
    """For a level that marks none: the opaque tiles of its fullest layer that leaves some cells open."""
    guesses = []
    for at, layer in enumerate(level.layers[:behind]):
        if isinstance(layer, TileLayer) and _has_art(layer):
            opaque = _walls(level, layer, images)
            if 0 < (count := int(opaque.sum())) < opaque.size:
                guesses.append((count, at, replace(_only(layer, opaque, level), kind="solid")))
    if not guesses:
        return level
    _, at, ground = max(guesses, key=itemgetter(0, 1))
    return replace(level, layers=(*level.layers[:at], ground, *level.layers[at + 1 :]))


def _is_plain(layer: Layer) -> bool:
    return layer.parallax == (1.0, 1.0) and layer.blend == "normal"


def _has_art(layer: Layer) -> bool:
    drawn = isinstance(layer, TileLayer) and layer.cells.count(0) < len(layer.cells)
    placed = isinstance(layer, ObjectLayer) and any(each.cell and not each.kind for each in layer.objects)
    return layer.visible and _is_plain(layer) and (drawn or placed)


def _without_backing(
    level: Level, layers: list[Layer], blocks: Blocks, images: Images
) -> tuple[list[Layer], list[Layer]]:
    """Splits off the opaque tiles that are no ground, with what they cover: they would hide the blocks."""
    backing: list[Layer] = []
    face: list[Layer] = []
    covered = np.zeros_like(blocks.filled)
    for layer in reversed(layers):
        if isinstance(layer, TileLayer):
            covered |= _walls(level, layer, images) & ~blocks.filled
            if grid_of(level, layer)[covered].any():
                backing.append(_only(layer, covered, level))
                layer = _only(layer, ~covered, level)
        face.append(layer)
    return backing[::-1], face[::-1]


def _walls(level: Level, layer: TileLayer, images: Images) -> NDArray[np.bool_]:
    """The cells that a tile hides wholly without being ground."""
    grid = grid_of(level, layer)
    tiles = {int(cell): level.tiles[int(cell) & TILE_MASK] for cell in np.unique(grid) if cell}
    return np.isin(grid, [cell for cell, tile in tiles.items() if _is_wall(level, layer, tile, images)])


def _is_wall(level: Level, layer: TileLayer, tile: Tile, images: Images) -> bool:
    if tile.terrain(layer) or (tile.size or tile.picture.area[2:]) != (level.tile_width, level.tile_height):
        return False
    if tile.fill:
        return True
    return not graphics.to_bytes(images.surface(tile.picture), "RGBA")[3::4].strip(b"\xff")


def _only(layer: TileLayer, kept: NDArray[np.bool_], level: Level) -> TileLayer:
    return replace(layer, cells=array("I", (grid_of(level, layer) * kept).tobytes()))
