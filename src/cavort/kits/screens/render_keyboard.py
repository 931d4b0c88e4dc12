"""Draws the on-screen keyboard. Its special keys have pictures, which need no translating."""

from __future__ import annotations

from cavort.assets.colors import PANEL_COLOR, parse_color
from cavort.kits.screens import onscreen_keyboard
from cavort.kits.screens.menu import ROW_HEIGHT, Menu
from cavort.platform.rect import Rect
from cavort.platform.render2d.painter import Painter
from cavort.platform.render2d.tile_cache import nearest_pixel
from cavort.platform.render2d.ui_panels import ShapeLayer, darker, lighter, panel
from cavort.runtime.draw_commands import INK
from cavort.runtime.input_state import BACKSPACE, ENTER

_PICTURES = {
    " ": ("", "", "", "#...............#", "#...............#", "#################"),
    BACKSPACE: (
        "...########",
        "..###.###.#",
        ".#####.#.##",
        "#######.###",
        ".#####.#.##",
        "..###.###.#",
        "...########",
    ),
    ENTER: (".......##", "......##.", ".....##..", "##..##...", ".####....", "..##....."),
}


def draw_keyboard(painter: Painter, menu: Menu) -> None:
    canvas, style, keyboard = painter.canvas, menu.style, onscreen_keyboard.layout(menu)
    font, ground = painter.fonts.chain(style.font), (*(style.panel or parse_color(PANEL_COLOR))[:3], 255)
    under_cursor = onscreen_keyboard.key_under_cursor(menu, keyboard)
    panel(canvas, Rect(*map(nearest_pixel, keyboard.frame)), ground)
    for index, (key, box) in enumerate(zip(keyboard.keys, keyboard.boxes, strict=True)):
        cap = Rect(*map(nearest_pixel, (box.x, box.y, box.width - 1, box.height - 1)))
        face, ink = lighter(ground, 0.22 if key.span > 1 else 0.12), style.color
        if index == under_cursor:
            face, ink = style.highlight, INK
        with ShapeLayer(canvas, cap) as layer:
            layer.rounded(darker(face, 0.55), cap)
            layer.rounded(face, cap._replace(height=cap.height - 1))
            picture = _PICTURES.get(key.types, ())
            for y, line in enumerate(picture, cap.y + (cap.height - len(picture)) // 2):
                for x, dot in enumerate(line, cap.x + (cap.width - len(line)) // 2):
                    if dot == "#":
                        layer.fill(ink, Rect(x, y, 1, 1))
        if not picture:
            text = keyboard.next_page[:3] if key.types == onscreen_keyboard.NEXT_PAGE else key.types
            text = text if font.measure(text) < cap.width - 2 else text[0]
            top = cap.y + (cap.height - ROW_HEIGHT) // 2 + font.row_offset
            font.draw(canvas, text, (cap.x + (cap.width - font.measure(text)) // 2, top), ink)
