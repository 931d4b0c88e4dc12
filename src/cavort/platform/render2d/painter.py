"""Draws the world's list of things onto a canvas."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from math import floor
from pathlib import Path
from typing import Any, cast

import pygame

from cavort.assets.level import Color
from cavort.assets.sprite_sheet import Frame
from cavort.base.diagnostics import CavortError
from cavort.kits.crowd.draw_commands import Dots
from cavort.kits.crowd.render import DotPainter
from cavort.kits.screens.menu import ShownMenu
from cavort.kits.screens.render import draw_menu
from cavort.kits.space.draw_commands import Scene3D
from cavort.kits.space.render.scene import Scene3DPainter
from cavort.mugen.draw_commands import Figure, Wash
from cavort.mugen.render.backgrounds import StripPainter
from cavort.mugen.render.sprites import FigurePainter
from cavort.mugen.stage.draw_commands import Glaze, Strip
from cavort.platform.render2d import font, ui_panels
from cavort.platform.render2d.images import Images
from cavort.platform.render2d.level_layers import LevelLayerPainter
from cavort.platform.render2d.sprites import SpritePainter
from cavort.platform.render2d.text_layout import with_keys, wrapped
from cavort.platform.render2d.toast import Toasts
from cavort.platform.render2d.upscale import Upscaler
from cavort.runtime.draw_commands import (
    Bar,
    Circle,
    DrawCommand,
    Filtered,
    LevelLayers,
    Line,
    Paint,
    Panel,
    Particles,
    Rectangle,
    Sprite,
    SpriteFrame,
    Text,
)
from cavort.runtime.filter_chain import Chain
from cavort.runtime.library import Assets

Canvas = pygame.Surface

_EMPTY = (24, 20, 37)
_CAPTION = (192, 203, 220)
_MARGIN = 4
# Far outside any view, and inside what SDL's coordinates hold.
_FARTHEST = 1e8


class Painter:
    def __init__(self, assets: Assets, earlier: Painter | None = None) -> None:
        """`earlier` painted another version of the game."""
        self._canvas = pygame.Surface(assets.view, depth=32)
        # Ordinary items are drawn in the view's pixels, and foreign ones straight onto the picture.
        self._picture, self._enlarger = self._canvas, None
        if assets.zoom > 1:
            self._picture = pygame.Surface([side * assets.zoom for side in assets.view], depth=32)
            self._enlarger = Upscaler(self._canvas, self._picture)
        self.figures = FigurePainter(self._picture, assets.zoom)
        self._notices = Toasts(assets.ticks_per_second)
        # What draws each of the kits' own kinds of item, on `figures.canvas`.
        self.foreign: dict[type, Callable[[Any], None]] = {
            Figure: self.figures.draw,
            Wash: self.figures.wash,
            Scene3D: Scene3DPainter(self._picture, self._notices.fall_back).draw,
            Dots: DotPainter(self._picture).draw,
            **dict.fromkeys((Strip, Glaze), StripPainter(self.figures).draw),
        }
        self._rate = assets.ticks_per_second
        self._images: Images = earlier._images.unchanged() if earlier else Images()
        self.backdrops = LevelLayerPainter(self._canvas, self._images, self._notices.fall_back)
        self._items: Sequence[DrawCommand] = ()
        self._sprites = SpritePainter(self._canvas, self._images)
        # What to call the key or button that an input is bound to.
        self.binding_label: Callable[[str], str] = str
        self._left = self._top = 0
        self._shapes: dict[type, Callable[..., None]] = {
            Text: self._text,
            Rectangle: self._box,
            Circle: self._circle,
            Line: self._line,
            SpriteFrame: self._sprite,
            Panel: self._panel,
            Bar: self._bar,
        }

    def paint(self, items: Sequence[DrawCommand], tick: int) -> Canvas:
        self._items = items
        if self._enlarger:
            self._paint_enlarged(self._enlarger, items, tick)
        else:
            self._canvas.fill(_EMPTY)
            self._draw(items, tick)
        self._notices.draw(self._picture, tick)
        return self._picture

    def _paint_enlarged(self, enlarger: Upscaler, items: Sequence[DrawCommand], tick: int) -> None:
        # What lies behind every foreign item is opaque, so it needs no blending.
        first = next((at for at, item in enumerate(items) if type(item) in self.foreign), len(items))
        if first:
            self._canvas.fill(_EMPTY)
            self._draw(items[:first], tick)
            enlarger.replace()
        elif not (items and isinstance(items[0], Wash)):
            self._picture.fill(_EMPTY)
        for foreign, run in groupby(items[first:], lambda item: type(item) in self.foreign):
            if foreign:
                self._draw(run, tick)
            else:
                enlarger.overlay(partial(self._draw, list(run), tick))

    def _draw(self, items: Iterable[DrawCommand], tick: int) -> None:
        for kind, run in groupby(items, type):
            if draw := self.foreign.get(kind):
                for item in run:
                    draw(item)
                continue
            if kind is Sprite:
                self._sprites.draw_all(cast("Iterable[Sprite]", run))
                continue
            for item in run:
                self._left, self._top = _pixel(item.camera.left), _pixel(item.camera.top)
                if isinstance(item, LevelLayers):
                    milliseconds = (tick - item.stood) * 1000 // self._rate
                    self.backdrops.draw(item, self._left, self._top, milliseconds, self._items)
                elif isinstance(item, Filtered):
                    self._sprites.draw_filtered(item.sprite, item.chain, item.angle)
                elif isinstance(item, Particles):
                    self._sprites.draw_specks(item)
                elif isinstance(item, Paint):
                    self._shapes[type(item.shape)](*item.shape)
                elif isinstance(item, ShownMenu):
                    draw_menu(self._canvas, item.menu, self.binding_label)

    def caption(self, left: str, right: str) -> None:
        """Small text in the two upper corners."""
        if self._enlarger:
            self._enlarger.overlay(partial(self._caption, left, right))
        else:
            self._caption(left, right)

    def _caption(self, left: str, right: str) -> None:
        self._canvas.blit(font.render(left, _CAPTION, outline=_EMPTY), (_MARGIN, 0))
        picture = font.render(right, _CAPTION, outline=_EMPTY)
        self._canvas.blit(picture, (self._canvas.width - picture.width - _MARGIN, 0))

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return _pixel(x) - self._left, _pixel(y) - self._top

    def _sprite(
        self, frame: Frame, x: float, y: float, flipped: bool, size: int, chain: Chain, angle: float
    ) -> None:
        self._sprites.draw(frame, self._at(x, y), flipped, size, chain, angle)

    def _rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        return pygame.Rect(self._at(x, y), (max(_pixel(width), 0), max(_pixel(height), 0)))

    def _panel(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        ui_panels.panel(self._canvas, self._rect(x, y, width, height), color)

    def _bar(self, x: float, y: float, width: float, height: float, share: float, color: Color) -> None:
        ui_panels.bar(self._canvas, self._rect(x, y, width, height), share, color)

    def _text(
        self,
        text: str,
        x: float,
        y: float,
        color: Color,
        align: float = 0.0,
        size: int = 1,
        edge: Color | None = ui_panels.INK,
        width: float = 0.0,
    ) -> None:
        left, top = self._at(x, y)
        rim = size if edge else 0
        text = with_keys(text, self.binding_label)
        for line in wrapped(text, int(width) // size) if width > 0 else text.split("\n"):
            picture = font.render(line, color, size, edge)
            self._canvas.blit(picture, (left - int((picture.width - 2 * rim) * align) - rim, top - rim))
            top += font.LINE_HEIGHT * size

    def _blend(
        self, color: Color, area: pygame.Rect, draw: Callable[[Canvas, pygame.Vector2], object]
    ) -> None:
        """pygame's shapes replace pixels, so a translucent one is drawn aside and laid over."""
        area = area.clip(self._canvas.get_rect())
        if color[3] == 255:
            draw(self._canvas, pygame.Vector2())
        elif area:
            film = pygame.Surface(area.size, pygame.SRCALPHA)
            draw(film, -pygame.Vector2(area.topleft))
            self._canvas.blit(film, area)

    def _box(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        area = self._rect(x, y, width, height).clip(self._canvas.get_rect())
        self._blend(color, area, lambda target, shift: target.fill(color, area.move(shift)))

    def _circle(self, x: float, y: float, radius: float, color: Color) -> None:
        centre, reach = self._at(x, y), min(_pixel(radius), 4 * sum(self._canvas.size))
        area = pygame.Rect(centre, (0, 0)).inflate(2 * reach + 2, 2 * reach + 2)
        self._blend(
            color, area, lambda target, shift: pygame.draw.circle(target, color, centre + shift, reach)
        )

    def _line(self, x1: float, y1: float, x2: float, y2: float, color: Color) -> None:
        if ends := self._canvas.get_rect().clipline(self._at(x1, y1), self._at(x2, y2)):
            start, end = ends
            area = pygame.Rect(start, (1, 1)).union(end, (1, 1))
            self._blend(
                color, area, lambda target, shift: pygame.draw.line(target, color, start + shift, end + shift)
            )


def _pixel(position: float) -> int:
    """Halves always round up, so that two things a whole distance apart never jitter against each other."""
    return floor(position + 0.5) if -_FARTHEST < position < _FARTHEST else int(_FARTHEST)


def rgb_bytes(canvas: Canvas) -> bytes:
    return pygame.image.tobytes(canvas, "RGB")


def save_picture(canvas: Canvas, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(canvas, file, "png")
    except OSError as error:
        raise CavortError(f"{path}: the picture cannot be written: {error.strerror}") from None
