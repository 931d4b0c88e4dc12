"""Draws the shapes of `draw:` blocks and of debug drawing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import repeat
from math import floor
from typing import assert_never

from cavort.assets.level import Color
from cavort.base.text_direction import is_right_to_left
from cavort.model.values import AnyText
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d import ui_panels
from cavort.platform.render2d.sprites import SpritePainter
from cavort.platform.text.fonts import Fonts
from cavort.runtime.draw_commands import Bar, Circle, Line, Paint, Panel, Rectangle, SpriteFrame, Text

# Far outside any view, and inside what a back end's coordinates hold.
_FARTHEST = 1e8


def to_pixel(position: float) -> int:
    """Halves always round up, so that two things a whole distance apart never jitter against each other."""
    return floor(position + 0.5) if -_FARTHEST < position < _FARTHEST else int(_FARTHEST)


class ShapePainter:
    def __init__(self, canvas: Surface, sprites: SpritePainter, fonts: Fonts) -> None:
        self._fonts = fonts
        self.canvas, self._sprites = canvas, sprites
        self._left = self._top = 0

    def draw(self, paint: Paint, show: Callable[[AnyText], str]) -> None:
        shape, camera, _ = paint
        self._left, self._top = to_pixel(camera.left), to_pixel(camera.top)
        if isinstance(shape, Rectangle):
            self._rectangle(self._rect(shape), shape.color)
        elif isinstance(shape, Text):
            self._text(shape, show(shape.text))
        elif isinstance(shape, SpriteFrame):
            frame, x, y, flipped, size, filters, angle = shape
            self._sprites.draw(frame, self._at(x, y), flipped, size, filters, angle)
        elif isinstance(shape, Line):
            self._line(self._at(shape.x1, shape.y1), self._at(shape.x2, shape.y2), shape.color)
        elif isinstance(shape, Circle):
            self._circle(self._at(shape.x, shape.y), to_pixel(shape.radius), shape.color)
        elif isinstance(shape, Panel):
            ui_panels.panel(self.canvas, self._rect(shape), shape.color)
        elif isinstance(shape, Bar):
            ui_panels.bar(self.canvas, self._rect(shape), shape.share, shape.color)
        else:
            assert_never(shape)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return to_pixel(x) - self._left, to_pixel(y) - self._top

    def _rect(self, shape: Rectangle | Panel | Bar) -> Rect:
        return Rect(
            *self._at(shape.x, shape.y), max(to_pixel(shape.width), 0), max(to_pixel(shape.height), 0)
        )

    def on(self, canvas: Surface) -> ShapePainter:
        return ShapePainter(canvas, self._sprites, self._fonts)

    def text_pictures(self, shape: Text, text: str) -> Iterator[tuple[Surface, tuple[int, int]]]:
        """One for each line, with its corner as seen from where the text is placed."""
        chain = self._fonts.chain(shape.font)
        for line, x, y, share, shown in self._lines(shape, text):
            picture, left, top, width = chain.render(line, shape.color, shape.size, shape.outline, shown)
            yield picture, (x - int(width * share) + left, y + top)

    def _text(self, shape: Text, text: str) -> None:
        (left, top), chain = self._at(shape.x, shape.y), self._fonts.chain(shape.font)
        for line, x, y, share, shown in self._lines(shape, text):
            chain.draw(
                self.canvas, line, (left + x, top + y), shape.color, share, shape.size, shape.outline, shown
            )

    def _lines(self, shape: Text, text: str) -> Iterator[tuple[str, int, int, float, int | None]]:
        """Each with its place, its alignment, and how many of its letters show."""
        _, _, _, _, align, size, _, width, font, reveal = shape
        chain, top = self._fonts.chain(font), 0
        lines = chain.wrap(text, int(width), size) if width > 0 else text.split("\n")
        pitch = chain.line_height(size, text) if len(lines) > 1 else 0
        for line, shown in chain.revealed(lines, reveal) if reveal < 1 else zip(lines, repeat(None)):
            # A wrapped paragraph starts at the side from which it is read.
            x, share = (int(width), 1.0) if width > 0 and not align and is_right_to_left(line) else (0, align)
            yield line, x, top, share, shown
            top += pitch

    def _rectangle(self, area: Rect, color: Color) -> None:
        if color[3] == 255:
            graphics.fill(self.canvas, color, area)
        else:
            self._blend(area, lambda layer, _x, _y: graphics.fill(layer, color))

    def _circle(self, center: tuple[int, int], radius: int, color: Color) -> None:
        (x, y), radius = center, min(radius, 4 * sum(self.canvas.size))
        if color[3] == 255:
            graphics.circle(self.canvas, color, center, radius)
        else:
            area = Rect(x, y, 0, 0).grow(radius + 1, radius + 1)
            self._blend(area, lambda layer, dx, dy: graphics.circle(layer, color, (x - dx, y - dy), radius))

    def _line(self, start: tuple[int, int], end: tuple[int, int], color: Color) -> None:
        if color[3] == 255:
            graphics.line(self.canvas, color, start, end)
            return
        (x1, y1), (x2, y2) = start, end
        area = Rect(x1, y1, 1, 1).union(Rect(x2, y2, 1, 1))
        self._blend(area, lambda layer, x, y: graphics.line(layer, color, (x1 - x, y1 - y), (x2 - x, y2 - y)))

    def _blend(self, area: Rect, draw: Callable[[Surface, int, int], object]) -> None:
        """Shapes replace pixels, so a translucent one is drawn on a layer, whose corner `draw` is told."""
        if area := area.clip(area_of(self.canvas)):
            layer = graphics.create(area.size)
            draw(layer, area.x, area.y)
            graphics.blit(self.canvas, layer, area.corner)
