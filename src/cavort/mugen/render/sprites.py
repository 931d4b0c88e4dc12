"""Draws the sprites of M.U.G.E.N characters and stages. Each is made ready once, and then only blitted."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from functools import lru_cache
from math import floor
from typing import Generic, TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray

from cavort.mugen.draw_commands import Figure, Key, Tint, Wash
from cavort.mugen.files.air import OPAQUE, Blend
from cavort.mugen.files.sff import Remaps, Sprites
from cavort.mugen.render.palfx import WHOLE, Weights, coloured
from cavort.mugen.render.transform import Area, Warp, as_surface

# The least lately used give way. A stage and two characters at 1280 x 720 take about a third of each.
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_READY_BYTES = 256 * 2**20
MAX_SURFACE_BYTES = 64 * 2**20
# Of a picture larger than this, only what is in view is made, anew for each frame.
MAX_READY_PIXELS = 8 * 2**20
# Counted for each beside its pixels, so that tiny ones are bounded too.
_ENTRY_BYTES = 1024
_MOST_ASKED = 2048
# New memory costs more than making a picture in old memory does, so a large one waits for more frames.
_PIXELS_AN_ASKING, _LONGEST_WAIT = 2**16, 15
_FARTHEST = 1e7
_SMALLEST_SCALE, _LARGEST_SCALE = 1e-4, 1e4
_STEPS_A_DEGREE = 4
_COPY = 0

_Layers = list[tuple[pygame.Surface, int]]  # each with the flags to blit it by
_Value = TypeVar("_Value")


class Kept(Generic[_Value]):
    """A cache that is bounded in bytes."""

    def __init__(self, limit: int) -> None:
        self._entries: OrderedDict[Hashable, tuple[_Value, int]] = OrderedDict()
        self._limit, self.bytes = limit, 0

    def get(self, key: Hashable) -> _Value | None:
        if (entry := self._entries.get(key)) is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def put(self, key: Hashable, value: _Value, size: int) -> _Value:
        self.bytes += size + _ENTRY_BYTES - self._entries.pop(key, (None, 0))[1]
        self._entries[key] = value, size + _ENTRY_BYTES
        while self.bytes > self._limit and len(self._entries) > 1:
            self.bytes -= self._entries.popitem(last=False)[1][1]
        return value


class FigurePainter:
    """`canvas` has `zoom` pixels across for each of the ring's. Drawing keeps inside its clip."""

    def __init__(self, canvas: pygame.Surface, zoom: float = 1) -> None:
        self.canvas, self.zoom = canvas, zoom
        self._unpacked = Kept[NDArray[np.uint8]](MAX_UNPACKED_BYTES)
        self._ready = Kept[_Layers](MAX_READY_BYTES)
        self._asked = Kept[int](_MOST_ASKED * _ENTRY_BYTES)
        self._surfaces = Kept[pygame.Surface](MAX_SURFACE_BYTES)

    @property
    def kept_bytes(self) -> int:
        return self._unpacked.bytes + self._ready.bytes + self._surfaces.bytes

    def wash(self, wash: Wash) -> None:
        self.canvas.fill([min(max(int(level), 0), 255) for level in wash.color])

    def surface(
        self, sprites: Sprites, key: Key, tints: tuple[Tint, ...] = (), remaps: Remaps = ()
    ) -> pygame.Surface:
        """At its own size, with plain alpha, or 0 x 0 if it is missing or damaged. It is shared."""
        name = sprites, key, tints, remaps
        if (surface := self._surfaces.get(name)) is None:
            if (pixels := self._pixels(sprites, key)) is None:
                return pygame.Surface((0, 0), pygame.SRCALPHA)
            colours = coloured(pixels, sprites.colours(key, remaps), tints, None)
            surface = self._surfaces.put(name, as_surface(colours).copy(), colours.nbytes)
        return surface

    def draw(self, figure: Figure) -> None:
        sprites, key, x, y, camera, (across, down), angle, blend, tints, remaps = figure
        zoom = self.zoom
        # Written so that a value that is not a number fails too.
        if not (
            key in sprites
            and abs(x) + abs(y) + abs(camera.left) + abs(camera.top) + abs(angle) < _FARTHEST
            and _SMALLEST_SCALE < abs(across) < _LARGEST_SCALE
            and _SMALLEST_SCALE < abs(down) < _LARGEST_SCALE
        ):
            return
        x = floor(x * zoom + 0.5) - floor(camera.left * zoom + 0.5)
        y = floor(y * zoom + 0.5) - floor(camera.top * zoom + 0.5)
        degrees = round(angle * _STEPS_A_DEGREE) / _STEPS_A_DEGREE % 360
        warp = Warp(sprites.size(key), sprites.axis(key), across * zoom, down * zoom, degrees)
        area = left, top, right, bottom = _bounds(warp)
        view = self.canvas.get_clip().move(-x, -y)
        seen = max(left, view.left), max(top, view.top), min(right, view.right), min(bottom, view.bottom)
        if seen[0] >= seen[2] or seen[1] >= seen[3]:
            return
        name = sprites, key, warp, blend, tints, remaps
        if (layers := self._ready.get(name)) is None:
            count = (right - left) * (bottom - top)
            # One that grows, turns or changes colour on every tick would only crowd out the others,
            # so a picture is made whole and kept only when it is asked for again.
            asked = self._asked.get(name) or 0
            if count <= MAX_READY_PIXELS and asked > min(count // _PIXELS_AN_ASKING, _LONGEST_WAIT):
                layers = self._made(figure, warp, area)
                self._ready.put(name, layers, 4 * count * len(layers))
            else:
                self._asked.put(name, asked + 1, 0)
                layers = self._made(figure, warp, area := seen)
        for surface, flags in layers:
            self.canvas.blit(surface, (x + area[0], y + area[1]), special_flags=flags)

    def _pixels(self, sprites: Sprites, key: Key) -> NDArray[np.uint8] | None:
        pixels = self._unpacked.get((sprites, key))
        if pixels is None and (pixels := sprites.pixels(key)) is not None:
            self._unpacked.put((sprites, key), pixels, pixels.nbytes)
        return pixels

    def _made(self, figure: Figure, warp: Warp, area: Area) -> _Layers:
        if (pixels := self._pixels(figure.sprites, figure.key)) is None:
            return []
        palette, passes = figure.sprites.colours(figure.key, figure.remaps), _passes(figure.blend)
        if warp.degrees:
            return [
                (warp.turned(coloured(pixels, palette, figure.tints, weights), area), flags)
                for weights, flags in passes
            ]
        rows, columns = warp.picked(area)
        top, left = rows.min(), columns.min()
        pixels = pixels[top : rows.max() + 1, left : columns.max() + 1]
        layers = []
        for weights, flags in passes:
            colours = coloured(pixels, palette, figure.tints, weights)
            solid = figure.blend == OPAQUE and colours.min() >> 24 == 255
            if (warp.across, warp.down) != (1, 1):
                # Columns first, while there are few rows: repeating a row is only a copy.
                colours = colours.take(columns - left, axis=1, mode="wrap").take(rows - top, axis=0)
            surface = as_surface(colours)
            if solid:
                surface.set_alpha(None)
            layers.append((surface, _COPY if solid else flags))
        return layers


_bounds = lru_cache(maxsize=4096)(Warp.bounds)


@lru_cache(maxsize=1024)
def _passes(blend: Blend) -> tuple[tuple[Weights, int], ...]:
    """The blits that give so much of the sprite and so much of what is behind it."""
    own, hidden = min(abs(blend[0]), WHOLE), WHOLE - min(max(blend[1], 0), WHOLE)
    if blend[0] >= 0 and own <= hidden:
        return (((own, hidden), pygame.BLEND_PREMULTIPLIED),)
    # The sum may pass white, which a premultiplied blit does not allow for.
    light = (own, WHOLE), pygame.BLEND_RGB_SUB if blend[0] < 0 else pygame.BLEND_RGB_ADD
    return (((0, hidden), pygame.BLEND_PREMULTIPLIED), light) if hidden else (light,)
