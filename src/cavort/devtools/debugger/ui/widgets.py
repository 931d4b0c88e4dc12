"""Text and boxes in the overlay's colours, and the places that answer a click."""

from __future__ import annotations

import zlib
from collections.abc import Callable

from cavort.devtools.debugger.ui.view_state import Command
from cavort.platform.backend import Color, Surface, graphics
from cavort.platform.rect import Rect
from cavort.platform.render2d import font

GROUND, PANEL, RAISED = (16, 18, 28), (27, 31, 46), (48, 55, 80)
TEXT, FAINT, BRIGHT = (198, 207, 224), (120, 131, 158), (255, 255, 255)
YELLOW, RED, GREEN, BLUE = (254, 220, 97), (255, 110, 110), (118, 214, 112), (110, 180, 255)
ROW = font.LINE_HEIGHT + 1
_HUES = (
    (92, 170, 232),
    (112, 200, 120),
    (238, 178, 76),
    (226, 118, 150),
    (160, 138, 236),
    (84, 200, 190),
    (236, 132, 88),
    (186, 200, 90),
)

# Given the point, as shares of the area.
ClickHandler = Callable[[float, float], Command]


def hue_of(name: str) -> Color:
    return _HUES[zlib.crc32(name.encode(errors="replace")) % len(_HUES)]


def width_of(text: str) -> int:
    return font.measure(text)[0]


class Gui:
    """An immediate-mode GUI for one frame: it paints widgets, and notes where each can be clicked."""

    def __init__(self, canvas: Surface) -> None:
        self.canvas = canvas
        self.hotspots: list[tuple[Rect, ClickHandler, bool]] = []  # and whether it can be dragged

    def text(self, text: str, x: int, y: int, color: Color = TEXT, most: int = 4000) -> int:
        """Gives where it ends."""
        picture = font.render(text[:400], color)
        graphics.blit(self.canvas, picture, (x, y), part=Rect(0, 0, max(most, 0), picture.height))
        return x + min(picture.width, most)

    def box(self, area: Rect, color: Color, radius: int = 0) -> None:
        graphics.rectangle(self.canvas, color, area, radius=radius)

    def on_click(self, area: Rect, command: Command) -> None:
        self.hotspots.append((area, lambda _x, _y: command, False))

    def button(self, key: str, label: str, x: int, y: int, command: Command, lit: bool = False) -> int:
        area = Rect(x, y, width_of(key) + width_of(label) + (14 if label else 10), ROW + 3)
        self.box(area, (62, 92, 150) if lit else RAISED, 3)
        self.text(label, self.text(key, x + 5, y + 1, YELLOW) + 4, y + 1)
        self.on_click(area, command)
        return area.right + 4
