"""One frame of an Aseprite file as RGBA pixels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from cavort.assets.sprite_sheet import LayeredPicture
from cavort.formats.aseprite.blending import Pixels, blend, scaled
from cavort.formats.aseprite.document import Content, Document

# Blending needs many times the memory of its pixels, so large cels go in bands of about this many.
_BAND = 1 << 18


def draw_frame(document: Document, frame: int) -> Pixels:
    """An array of height x width x 4 bytes."""
    layers, cels = document.layers, document.cels[frame]
    members: defaultdict[int | None, set[int]] = defaultdict(set)
    for index in cels:
        while (parent := layers[index].parent) is not None and layers[parent].isolated:
            members[parent].add(index)
            index = parent
        members[None].add(index)

    def order(index: int) -> tuple[int, int]:
        z = cels[index].z if index in cels else 0
        return index + z, z

    def draw(group: int | None) -> Pixels:
        canvas = np.zeros((document.height, document.width, 4), np.uint8)
        for index in sorted(members[group], key=order):
            layer = layers[index]
            if cel := cels.get(index):
                pixels = _pixels(document, frame, cel.content, layer.background)
                _paste(canvas, pixels, cel.x, cel.y, layer.blend, scaled(cel.opacity, layer.opacity))
            else:
                _paste(canvas, draw(index), 0, 0, layer.blend, layer.opacity)
        return canvas

    return draw(None)


def draw_layers(picture: LayeredPicture, layers: Iterable[bytes]) -> Pixels:
    """From each layer's RGBA pixels, in which the editor has applied its opacity already."""
    canvas = np.zeros((picture.area[3], picture.area[2], 4), np.uint8)
    for (area, corner, mode), data in zip(picture.layers, layers, strict=True):
        _paste(canvas, np.frombuffer(data, np.uint8).reshape(area[3], area[2], 4), *corner, mode, 255)
    return canvas


def _paste(canvas: Pixels, pixels: Pixels, x: int, y: int, mode: int, opacity: int) -> None:
    left, right = max(x, 0), min(x + pixels.shape[1], canvas.shape[1])
    end = min(y + pixels.shape[0], canvas.shape[0])
    if left >= right:
        return
    step = _BAND // (right - left)
    for top in range(max(y, 0), end, step):
        bottom = min(top + step, end)
        under, over = canvas[top:bottom, left:right], pixels[top - y : bottom - y, left - x : right - x]
        covered = over[..., 3] > 0
        under[covered] = blend(under[covered], over[covered], mode, opacity)


def _pixels(document: Document, frame: int, content: Content, background: bool) -> Pixels:
    tileset = content.tileset
    if tileset is None:
        return _rgba(document, frame, content.data, background).reshape(content.rows, content.columns, 4)
    tiles = _rgba(document, frame, tileset.pixels or b"", background)
    tiles = tiles.reshape(tileset.count, tileset.height, tileset.width, 4)
    cells = np.frombuffer(content.data, "<u4").reshape(content.rows, content.columns)
    numbers, across, down, diagonal = (cells & mask for mask in content.masks)
    used = numbers != 0 if tileset.empty_first else cells != 0xFFFFFFFF
    placed = np.zeros((*cells.shape, *tiles.shape[1:]), np.uint8)
    placed[used] = tiles[numbers[used]]
    # Of a tile that is not square, only the square part can be mirrored on the diagonal.
    side = min(tileset.width, tileset.height)
    turned = placed[diagonal != 0, :side, :side].swapaxes(1, 2)
    placed[diagonal != 0] = 0
    placed[diagonal != 0, :side, :side] = turned
    placed[across != 0] = placed[across != 0][:, :, ::-1]
    placed[down != 0] = placed[down != 0][:, ::-1]
    width, height = content.size
    return placed.swapaxes(1, 2).reshape(height, width, 4)


def _rgba(document: Document, frame: int, data: bytes, background: bool) -> Pixels:
    values = np.frombuffer(data, np.uint8).reshape(-1, document.depth)
    if document.depth == 4:
        return values
    if document.depth == 2:
        return values[:, [0, 0, 0, 1]]
    palette = np.frombuffer(document.palettes[frame], np.uint8).reshape(256, 4).copy()
    if not background:
        palette[document.transparent] = 0
    return palette[values[:, 0]]
