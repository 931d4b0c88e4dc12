"""Draws the menus of the `screens` kit."""

from __future__ import annotations

from collections.abc import Callable

from cavort.assets.level import Color
from cavort.kits.screens.draw_commands import ShownMenu
from cavort.kits.screens.menu import INSET, Box, Entry, Kind, Menu
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect
from cavort.platform.render2d import font
from cavort.platform.render2d.painter import CommandRenderer, Painter
from cavort.platform.render2d.text_layout import shortened, with_keys
from cavort.platform.render2d.tile_cache import nearest_pixel
from cavort.platform.render2d.ui_panels import ShapeLayer, bar, darker, lighter, mixed, panel
from cavort.runtime.draw_commands import INK

_NOD_TICKS = 20  # the cursor moves by a pixel this often
_GAP = 4


def renderers(painter: Painter) -> dict[type, CommandRenderer]:
    def draw(shown: ShownMenu) -> None:
        _draw_menu(painter.canvas, shown.menu, painter.binding_label)

    return {ShownMenu: CommandRenderer(draw)}


def _draw_menu(canvas: Surface, menu: Menu, binding_label: Callable[[str], str]) -> None:
    if menu.style.panel and (frame := menu.frame):
        panel(canvas, _rect(frame), menu.style.panel)
    for index, (entry, box) in enumerate(zip(menu.entries, menu.boxes(), strict=True)):
        if entry.kind is not Kind.AREA:
            _Row(canvas, menu, entry, box, lit=index == menu.cursor and entry.enabled).draw(binding_label)


def _rect(box: Box) -> Rect:
    return Rect(*map(nearest_pixel, box))


class _Row:
    def __init__(self, canvas: Surface, menu: Menu, entry: Entry, box: Box, *, lit: bool) -> None:
        self._canvas, self._menu, self._entry, self._lit = canvas, menu, entry, lit
        self._box, self._track = _rect(box), _rect(box.track)
        style = menu.style
        self._ground = style.panel or INK
        self._color = style.highlight if lit else style.color
        if not entry.enabled:
            self._color = mixed(style.color, self._ground, 0.6)

    def draw(self, binding_label: Callable[[str], str]) -> None:
        box, entry = self._box, self._entry
        label = with_keys(entry.label, binding_label)
        if self._lit:
            self._band()
        if entry.kind is Kind.BUTTON:
            self._text(shortened(label, box.width - 2 * INSET), box.center[0], 0.5)
            return
        if entry.kind is Kind.SLIDER:
            taken = self._slider(float(entry.value))
        elif entry.kind is Kind.TOGGLE:
            taken = self._switch(bool(entry.value))
        elif entry.kind is Kind.CHOICE:
            taken = self._choice(with_keys(str(entry.value), binding_label))
        else:
            taken = self._keycap(binding_label(str(entry.value)))
        self._text(shortened(label, taken - _GAP - box.x - INSET), box.x + INSET, 0.0)

    def _text(self, text: str, x: int, align: float) -> None:
        top = self._box.y
        if self._menu.style.panel:
            shadow = font.render(text, darker(self._ground, 0.8))
            left = x - int(shadow.width * align)
            graphics.blit(self._canvas, shadow, (left, top + 1))
            graphics.blit(self._canvas, font.render(text, self._color), (left, top))
        else:
            picture = font.render(text, self._color, outline=INK)
            graphics.blit(self._canvas, picture, (x - int((picture.width - 2) * align) - 1, top - 1))

    def _band(self) -> None:
        with ShapeLayer(self._canvas, self._box) as layer:
            ground = self._ground if self._menu.style.panel else (*INK[:3], 150)
            layer.rounded(lighter(ground, 0.28), self._box)
            layer.rounded(lighter(ground, 0.14), self._box.grow(-1, -1))
        self._arrow(self._box.x + 3 + int(self._menu.tick) // _NOD_TICKS % 2, 1, self._color)

    def _arrow(self, base: int, way: int, color: Color) -> None:
        with ShapeLayer(self._canvas, self._box) as layer:
            for step in range(3):
                layer.fill(color, Rect(base + way * step, self._box.y + 4 + step, 1, 5 - 2 * step))

    # Each of these draws an item's value, and gives the left edge of the room that it took.

    def _slider(self, share: float) -> int:
        track = self._track
        bar(self._canvas, Rect(track.x, track.y + 4, track.width, 6), share, darker(self._color, 0.15))
        knob = Rect(track.x + round(share * (track.width - 5)), track.y + 2, 5, 10)
        self._knob(knob)
        return track.x

    def _switch(self, on: bool) -> int:
        slot = Rect(self._track.right - 18, self._box.y + 3, 18, 8)
        bar(self._canvas, slot, float(on), darker(self._menu.style.highlight if on else self._color, 0.15))
        self._knob(Rect(slot.right - 8 if on else slot.x, slot.y - 1, 8, 10))
        word = "On" if on else "Off"
        self._text(word, slot.x - _GAP, 1.0)
        return slot.x - _GAP - font.measure(word)[0]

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
        self._text(shortened(value, track.width - 10), track.center[0], 0.5)
        return track.x

    def _keycap(self, name: str) -> int:
        picture = font.render(shortened(name, self._box.width // 2), INK)
        width = max(picture.width + 8, 13)
        cap = Rect(self._track.right - width, self._box.y + 1, width, 12)
        with ShapeLayer(self._canvas, cap) as layer:
            layer.rounded(darker(self._color, 0.5), cap)
            layer.rounded(self._color, cap._replace(height=cap.height - 1))
        graphics.blit(self._canvas, picture, (cap.x + (cap.width - picture.width) // 2, cap.y - 1))
        return cap.x
