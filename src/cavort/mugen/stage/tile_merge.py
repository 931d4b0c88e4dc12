"""Pictures of a stage's sprites. Some stages are cut into thousands of tiles, which are joined again."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from cavort.mugen.draw_commands import Key
from cavort.mugen.files.air import OPAQUE
from cavort.mugen.files.sff import Sprites
from cavort.mugen.stage.draw_commands import Picture, Piece
from cavort.mugen.stage.layers import Layer

MAX_MOSAIC_PIXELS = 6_000_000
# Fewer are quicker apart, as each then covers only its own part of the view.
_LEAST_PIECES = 8
_PATTERN = 32  # pixels each way, up to which a small tile is repeated ahead


def picture_of(sprites: Sprites, key: Key, masked: bool) -> Picture | None:
    if key not in sprites or not all(sprites.size(key)):
        return None
    piece = Piece(sprites if masked else sprites.unmasked, key, 0, 0)
    return Picture(sprites.size(key), sprites.axis(key), (piece,))


def patterned(layer: Layer, sprites: Sprites) -> Picture | None:
    """Several tiles as one, if the layer repeats a small sprite without end."""
    if (
        layer.animated
        or layer.parallax
        or not layer.action
        or any(gap < 0 or gap % 1 for gap in layer.spacing)
    ):
        return None
    if all(layer.tiles) or not (one := picture_of(sprites, layer.action.elements[0].sprite, layer.masked)):
        return None
    across, down = (
        range(0, 1 if count else _PATTERN, size + int(gap))
        for count, size, gap in zip(layer.tiles, one.size, layer.spacing, strict=True)
    )
    pieces = tuple(one.pieces[0]._replace(left=left, top=top) for top in down for left in across)
    return Picture((across[-1] + one.size[0], down[-1] + one.size[1]), one.axis, pieces)


def joined(
    layers: Sequence[Layer], sprites: Sprites, controlled: Container[int]
) -> Iterator[tuple[int, Picture | None]]:
    """The index of each layer to draw, with the picture of those after it if it stands for them too."""

    def kinship(index: int) -> object:
        layer = layers[index]
        moves = layer.animated or index in controlled or layer.leader is not None
        if moves or layer.parallax or layer.tiles != (1, 1) or layer.blend not in (None, OPAQUE):
            return index
        if layer.scale != (1, 1) or any(layer.scale_delta):
            return index
        fraction = layer.start[0] % 1, layer.start[1] % 1
        return layer._replace(action=None, id=0, masked=False, start=fraction, spacing=(0, 0))

    for _, group in groupby((index for index, each in enumerate(layers) if each.action), kinship):
        yield from _joined(list(group), layers, sprites)


def _joined(
    run: list[int], layers: Sequence[Layer], sprites: Sprites
) -> Iterator[tuple[int, Picture | None]]:
    if len(run) < _LEAST_PIECES:
        yield from ((index, None) for index in run)
        return
    pieces, (x, y) = [], layers[run[0]].start
    for layer in (layers[index] for index in run):
        if layer.action and (key := layer.action.elements[0].sprite) in sprites:
            across, down = sprites.axis(key)
            corner = round(layer.start[0] - x) - across, round(layer.start[1] - y) - down
            pieces.append(Piece(sprites if layer.masked else sprites.unmasked, key, *corner))
    if not pieces:
        return
    left, top = min(each.left for each in pieces), min(each.top for each in pieces)
    width = max(each.left + sprites.size(each.key)[0] for each in pieces) - left
    height = max(each.top + sprites.size(each.key)[1] for each in pieces) - top
    if width * height > MAX_MOSAIC_PIXELS:
        yield from _joined(run[: len(run) // 2], layers, sprites)
        yield from _joined(run[len(run) // 2 :], layers, sprites)
    elif width and height:
        moved = tuple(Piece(each.sprites, each.key, each.left - left, each.top - top) for each in pieces)
        yield run[0], Picture((width, height), (-left, -top), moved)
