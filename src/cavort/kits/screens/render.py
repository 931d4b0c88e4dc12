"""Draws the menus of the `screens` kit."""

from __future__ import annotations

from cavort.assets.level import Color
from cavort.base.text_direction import is_right_to_left
from cavort.kits.screens import onscreen_keyboard, scrolling
from cavort.kits.screens.draw_commands import ShownMenu
from cavort.kits.screens.menu import INSET, PADDING, ROW_HEIGHT, Box, Entry, Kind, Menu
from cavort.kits.screens.render_keyboard import draw_keyboard
from cavort.model.types import as_text
from cavort.platform.backend import Surface
from cavort.platform.rect import Rect
from cavort.platform.render2d.painter import CommandRenderer, Painter
from cavort.platform.render2d.tile_cache import nearest_pixel
from cavort.platform.render2d.ui_panels import ShapeLayer, bar, darker, lighter, mixed, panel
from cavort.runtime.draw_commands import INK
from cavort.translation.engine_words import engine_word

_NOD_TICKS = 20  # the cursor moves by a pixel this often
_BLINK_TICKS = 30
_GAP = 4
_SWITCH_WIDTH = 18


def renderers(painter: Painter) -> dict[type, CommandRenderer]:
    return {ShownMenu: CommandRenderer(lambda shown: _draw_menu(painter, shown.menu))}


def _draw_menu(painter: Painter, menu: Menu) -> None:
    if menu.style.panel and (frame := menu.frame):
        panel(painter.canvas, _rect(frame), menu.style.panel)
    for index, box in menu.boxes().items():
        entry, in_view = menu.entries[index], -2 * box.height < box.y < menu.style.view[1] + box.height
        if entry.kind is not Kind.AREA and in_view:
            _Row(painter, menu, entry, box, lit=index == menu.cursor and entry.enabled).draw()
    if menu.scroll:
        _draw_scroll_marks(painter.canvas, menu)
    if onscreen_keyboard.is_open(menu):
        draw_keyboard(painter, menu)


def _rect(box: Box) -> Rect:
    return Rect(*map(nearest_pixel, box))


def _draw_scroll_marks(canvas: Surface, menu: Menu) -> None:
    """An arrow on each edge past which there is more, and a bar that shows how much."""
    assert menu.scroll and menu.frame
    style, frame, nod = menu.style, _rect(menu.frame), int(menu.tick) // _NOD_TICKS % 2
    if area := scrolling.bar(menu):
        top, height = map(nearest_pixel, scrolling.thumb(menu.scroll, area))
        track = _rect(area)._replace(x=frame.right - PADDING + 1, width=2)
        with ShapeLayer(canvas, track) as layer:
            layer.fill(darker(style.panel, 0.5) if style.panel else INK, track)
            layer.fill(style.color, track._replace(y=top, height=height))
    for way in scrolling.arrows(menu):
        start, end = (frame.x, frame.right) if style.row else (frame.y, frame.bottom)
        base, middle = start + 3 - nod if way < 0 else end - 4 + nod, frame.center[1 if style.row else 0]
        lines = [(base + way * step, middle - 3 + step, 7 - 2 * step) for step in range(4)]
        parts = [
            Rect(at, side, 1, size) if style.row else Rect(side, at, size, 1) for at, side, size in lines
        ]
        with ShapeLayer(canvas, parts[0].grow(5, 5)) as layer:
            for part in parts:
                layer.fill(INK, part.grow(1, 1))
            for part in parts:
                layer.fill(style.highlight, part)


def label_width(kind: Kind, row_width: int, value_width: int = 0) -> int:
    """How wide a label may be before it is cut. `value_width` is that of a toggle's word or a key's name."""
    if kind is Kind.BUTTON:
        return row_width - 2 * INSET
    track = _rect(Box(0, 0, row_width, 0).track)
    taken = {
        Kind.TOGGLE: _SWITCH_WIDTH + _GAP + value_width,
        Kind.BINDING: _keycap_width(value_width),
        Kind.TEXT: max(track.width, row_width // 2),
    }
    return track.right - taken.get(kind, track.width) - _GAP - INSET


def option_width(row_width: int) -> int:
    """The same for the value of a choice."""
    return _rect(Box(0, 0, row_width, 0).track).width - 10


def _keycap_width(name_width: int) -> int:
    return max(name_width + 8, 13)


class _Row:
    def __init__(self, painter: Painter, menu: Menu, entry: Entry, box: Box, *, lit: bool) -> None:
        self._painter, self._canvas, self._font = (
            painter,
            painter.canvas,
            painter.fonts.chain(menu.style.font),
        )
        self._menu, self._entry, self._lit = menu, entry, lit
        self._box, self._track = _rect(box), _rect(box.track)
        self._top = self._box.y + (self._box.height - ROW_HEIGHT) // 2  # arrows and knobs keep their size
        style = menu.style
        self._ground = style.panel or INK
        self._color = style.highlight if lit else style.color
        if not entry.enabled:
            self._color = mixed(style.color, self._ground, 0.6)

    def draw(self) -> None:
        box, entry, show = self._box, self._entry, self._painter.show
        label = show(entry.label)
        if self._lit:
            self._band()
        if entry.kind is Kind.BUTTON:
            self._text(self._font.shorten(label, label_width(entry.kind, box.width)), box.center[0], 0.5)
            return
        if entry.kind is Kind.SLIDER:
            assert isinstance(entry.value, float)
            taken = self._slider(entry.value)
        elif entry.kind is Kind.TOGGLE:
            taken = self._switch(bool(entry.value))
        elif entry.kind is Kind.CHOICE:
            taken = self._choice(show(as_text(entry.value)))
        elif entry.kind is Kind.TEXT:
            taken = self._field(str(entry.value), self._font.measure(label))
        else:
            taken = self._keycap(self._painter.binding_label(str(entry.value)))
        if label:
            self._text(self._font.shorten(label, taken - _GAP - box.x - INSET), box.x + INSET, 0.0)

    def _text(self, text: str, x: int, align: float) -> None:
        top, draw = self._top + self._font.row_offset, self._font.draw
        if self._menu.style.panel:
            draw(self._canvas, text, (x, top + 1), darker(self._ground, 0.8), align)
            draw(self._canvas, text, (x, top), self._color, align)
        else:
            draw(self._canvas, text, (x, top), self._color, align, outline=INK)

    def _band(self) -> None:
        with ShapeLayer(self._canvas, self._box) as layer:
            ground = self._ground if self._menu.style.panel else (*INK[:3], 150)
            layer.rounded(lighter(ground, 0.28), self._box)
            layer.rounded(lighter(ground, 0.14), self._box.grow(-1, -1))
        self._arrow(self._box.x + 3 + int(self._menu.tick) // _NOD_TICKS % 2, 1, self._color)

    def _arrow(self, base: int, way: int, color: Color) -> None:
        with ShapeLayer(self._canvas, self._box) as layer:
            for step in range(3):
                layer.fill(color, Rect(base + way * step, self._top + 4 + step, 1, 5 - 2 * step))

    # Each of these draws an item's value, and gives the left edge of the room that it took.

    def _slider(self, share: float) -> int:
        track = self._track
        bar(self._canvas, Rect(track.x, self._top + 4, track.width, 6), share, darker(self._color, 0.15))
        knob = Rect(track.x + round(share * (track.width - 5)), self._top + 2, 5, 10)
        self._knob(knob)
        return track.x

    def _switch(self, on: bool) -> int:
        slot = Rect(self._track.right - _SWITCH_WIDTH, self._top + 3, _SWITCH_WIDTH, 8)
        bar(self._canvas, slot, float(on), darker(self._menu.style.highlight if on else self._color, 0.15))
        self._knob(Rect(slot.right - 8 if on else slot.x, slot.y - 1, 8, 10))
        word = self._painter.show(engine_word("on" if on else "off"))
        self._text(word, slot.x - _GAP, 1.0)
        return slot.x - _GAP - self._font.measure(word)

    def _knob(self, knob: Rect) -> None:
        with ShapeLayer(self._canvas, knob) as layer:
            layer.rounded(INK, knob)
            layer.fill(darker(self._color, 0.3), knob.grow(-1, -1))
            layer.fill(lighter(self._color, 0.7), Rect(knob.x + 1, knob.y + 1, knob.width - 2, 6))

    def _choice(self, value: str) -> int:
        track = self._track
        arrows = self._color if self._lit else mixed(self._color, self._ground, 0.45)
        self._arrow(track.x + 2, -1, arrows)
        self._arrow(track.right - 3, 1, arrows)
        self._text(self._font.shorten(value, option_width(self._box.width)), track.center[0], 0.5)
        return track.x

    def _field(self, text: str, label: int) -> int:
        """It takes all the room that the label leaves. A player's text is shown as it is."""
        box, font = self._box, self._font
        left = box.x + INSET + (max(min(label, label_width(Kind.TEXT, box.width)), 0) + _GAP if label else 0)
        well = Rect(left, box.y + 1, max(self._track.right - left, 3), box.height - 2)
        with ShapeLayer(self._canvas, well) as layer:
            layer.rounded(mixed(self._color, self._ground, 0.3 if self._lit else 0.7), well)
            layer.fill(darker(self._ground, 0.55), well.grow(-1, -1))
        room = well.width - 8
        if self._lit:  # the end, where the next letter goes, stays in view
            text = text[-max(room, 1) :]
            while text and font.measure(text) > room:
                text = text[1:]
        backwards = is_right_to_left(text)
        start = well.right - 3 if backwards else well.x + 3
        at = start, self._top + font.row_offset
        font.draw(self._canvas, font.shorten(text, room), at, self._color, float(backwards))
        if self._lit and (self._menu.gesture.typed or int(self._menu.tick) // _BLINK_TICKS % 2 == 0):
            past = font.measure(text) + bool(text)
            caret = Rect(start - past - 1 if backwards else start + past, well.y + 2, 1, well.height - 4)
            with ShapeLayer(self._canvas, well) as layer:
                layer.fill(lighter(self._color, 0.6), caret)
        return left

    def _keycap(self, name: str) -> int:
        name = self._font.shorten(name, self._box.width // 2)
        name_width = self._font.render(name, INK).width
        width = _keycap_width(name_width)
        cap = Rect(self._track.right - width, self._box.y + 1, width, self._box.height - 2)
        with ShapeLayer(self._canvas, cap) as layer:
            layer.rounded(darker(self._color, 0.5), cap)
            layer.rounded(self._color, cap._replace(height=cap.height - 1))
        at = cap.x + (cap.width - name_width) // 2, self._top + self._font.row_offset
        self._font.draw(self._canvas, name, at, INK)
        return cap.x
