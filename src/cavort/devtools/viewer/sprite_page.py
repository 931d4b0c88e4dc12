"""A sprite's animations: all playing at once, or frame by frame on a contact sheet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from cavort.assets.file_types import MAX_IMAGE_PIXELS
from cavort.assets.level import Point
from cavort.assets.sprite_sheet import Animation, Frame, Sheet
from cavort.base.diagnostics import Span, load_error
from cavort.base.messages import counted
from cavort.devtools.viewer.pan_zoom import (
    ACCENT,
    DIM,
    INK,
    PANEL,
    SIZE,
    PanZoom,
    draw_checkerboard,
    label_row,
    mark_origin,
)
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d import font
from cavort.platform.render2d.images import Images

_GAP = 8
_ROW = font.LINE_HEIGHT
# Small sprites are enlarged toward this many pixels, so that marks and labels do not hide them.
_COMFORTABLE_SIDE = 100
_SHEET_WIDTH = 1200
_TICKS_A_SECOND = 60
# An animation that plays once rests this many ticks before it is shown again.
_REST = 40
_BOX_COLORS = ((92, 225, 255), (255, 79, 109), (125, 255, 122), (255, 140, 245), (255, 163, 77))


class _Cards:
    """Draws frames in boxes of one size, with the origin at the same point of each."""

    def __init__(self, sheet: Sheet) -> None:
        self._images = Images()
        frames = [frame for each in sheet.animations.values() for frame in each.frames]
        bounds = [area_of(self._images.surface(f.picture)).move(-f.origin[0], -f.origin[1]) for f in frames]
        bounds += [Rect(*map(int, box)) for each in frames for boxes in each.boxes.values() for box in boxes]
        self._bounds = reduce(Rect.union, bounds, Rect(0, 0, 0, 0)).grow(1, 1)
        self._scale = max(1, _COMFORTABLE_SIDE // max(self._bounds.size))
        self.width, self.height = (side * self._scale for side in self._bounds.size)
        names = dict.fromkeys(name for frame in frames for name in frame.boxes)
        self._colors = {name: _BOX_COLORS[n % len(_BOX_COLORS)] for n, name in enumerate(names)}
        self._span = Span(str(frames[0].picture.path))

    def check_size(self, width: int, height: int) -> None:
        if width * height > MAX_IMAGE_PIXELS:
            size = f"the frames side by side take {width:,} x {height:,} pixels"
            raise load_error(
                self._span, "limit", f"{size}; the limit for one picture is {MAX_IMAGE_PIXELS:,}"
            )

    def legend(self) -> Surface:
        labels = [font.render(name, color) for name, color in {"+ origin": ACCENT, **self._colors}.items()]
        return label_row(labels, _GAP)

    def draw(self, target: Surface, frame: Frame, left: int, top: int, marks: bool = True) -> None:
        card, scale = Rect(left, top, self.width, self.height), self._scale
        if not card.clip(area_of(target)):
            return
        draw_checkerboard(target, card)
        x, y = left - self._bounds.x * scale, top - self._bounds.y * scale
        image = self._images.surface(frame.picture)
        image = graphics.scale(image, (image.width * scale, image.height * scale))
        graphics.blit(target, image, (x - frame.origin[0] * scale, y - frame.origin[1] * scale))
        if marks:
            for name, boxes in frame.boxes.items():
                for box in boxes:
                    area = Rect(*(int(each * scale) for each in box)).move(x, y)
                    graphics.rectangle(target, self._colors[name], area, filled=False)
            mark_origin(target, x, y)


class SpritePage:
    hints = "Space: pause    , .: step    O: origins and boxes"

    def __init__(self, sheet: Sheet) -> None:
        self._cards = cards = _Cards(sheet)
        self._animations = sheet.animations
        self._legend = cards.legend()
        names = max(font.measure(name[:24])[0] for name in sheet.animations)
        self._cell = max(cards.width, names, 64) + _GAP, cards.height + 2 * _ROW + _GAP + 4
        count = len(sheet.animations)
        self._columns = min(count, max(1, (SIZE[0] - _GAP) // self._cell[0]))
        size = self._columns * self._cell[0] + _GAP, -(-count // self._columns) * self._cell[1] + _GAP + _ROW
        cards.check_size(cards.width, cards.height)
        self.pan_zoom = PanZoom(*size)
        self.pan_zoom.read_from_top()
        self._marks, self._paused = True, False
        self._ticks, self._drawn_at = 0.0, 0

    def press(self, key: str) -> None:
        self._marks ^= key == "o"
        self._paused ^= key == "space"
        if step := (key == "period") - (key == "comma"):
            self._paused, self._ticks = True, self._ticks + step

    def click(self, point: Point) -> None:
        """A sprite has nothing to click."""

    def draw(self, canvas: Surface, milliseconds: int) -> None:
        if not self._paused:
            self._ticks += (milliseconds - self._drawn_at) * _TICKS_A_SECOND / 1000
        self._drawn_at = milliseconds
        area = self.pan_zoom.area
        scene = graphics.create(area.size, opaque=True)
        graphics.fill(scene, PANEL)
        if self._marks:
            graphics.blit(scene, self._legend, (_GAP - area.x, _GAP // 2 - area.y))
        for number, (name, animation) in enumerate(self._animations.items()):
            row, column = divmod(number, self._columns)
            left, top = _GAP + column * self._cell[0] - area.x, _GAP + _ROW + row * self._cell[1] - area.y
            shown = animation.frame_at(self._ticks % (animation.ends[-1] + _REST * (not animation.loop)))
            self._cards.draw(scene, animation.frames[shown], left, top + _ROW + 1, self._marks)
            graphics.blit(scene, font.render(name[:24], INK), (left, top))
            count = f"{shown + 1}/{len(animation.frames)}{'' if animation.loop else '  once'}"
            graphics.blit(scene, font.render(count, DIM), (left, top + _ROW + self._cards.height + 3))
        self.pan_zoom.project(scene, canvas)


def contact_sheet(sheet: Sheet) -> Surface:
    """Each animation under its name, and each frame over its number and ticks."""
    cards = _Cards(sheet)
    legend = cards.legend()
    across, down = max(cards.width, 56) + _GAP // 2, cards.height + _ROW + _GAP
    columns = min(max(len(each.frames) for each in sheet.animations.values()), max(1, _SHEET_WIDTH // across))
    headings = [font.render(_heading(name, each), INK) for name, each in sheet.animations.items()]
    rows = [_rows(each.frames, columns) for each in sheet.animations.values()]
    width = max(columns * across, legend.width, *(each.width for each in headings)) + 2 * _GAP
    height = sum(_ROW + 2 + len(each) * down for each in rows) + _ROW + 2 * _GAP
    cards.check_size(width, height)
    picture = graphics.create((width, height), opaque=True)
    graphics.fill(picture, PANEL)
    graphics.blit(picture, legend, (_GAP, _GAP))
    top = _GAP + legend.height + _GAP // 2
    for heading, lines in zip(headings, rows, strict=True):
        graphics.blit(picture, heading, (_GAP, top))
        top += heading.height + 2
        for row, frames in enumerate(lines):
            for column, frame in enumerate(frames):
                cards.draw(picture, frame, _GAP + column * across, top)
                label = font.render(f"{row * columns + column}: {counted(frame.ticks, 'tick')}", DIM)
                graphics.blit(picture, label, (_GAP + column * across, top + cards.height + 2))
            top += down
    return picture


def _rows(frames: Sequence[Frame], columns: int) -> list[Sequence[Frame]]:
    return [frames[start : start + columns] for start in range(0, len(frames), columns)]


def _heading(name: str, animation: Animation) -> str:
    return f"{name[:80]}  ({counted(animation.ends[-1], 'tick')}, {'loops' if animation.loop else 'once'})"
