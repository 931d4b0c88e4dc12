"""Colours as machines and settings write them."""

from __future__ import annotations

import re
from functools import lru_cache

from cavort.assets.level import Color
from cavort.base.diagnostics import did_you_mean
from cavort.model.maths import MachineError

PANEL_COLOR = "#262b44"  # of menus and `draw_panel`, unless they are given another
NAMES = {
    "black": "#000000",
    "white": "#ffffff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#e43b44",
    "orange": "#f77622",
    "yellow": "#fee761",
    "green": "#63c74d",
    "cyan": "#2ce8f5",
    "blue": "#0099db",
    "purple": "#8a4fc7",
    "magenta": "#e040c0",
    "pink": "#f6a0b4",
    "brown": "#8f563b",
}


@lru_cache(maxsize=1024)
def parse_color(text: str) -> Color:
    """A name, or `#rgb`, `#rrggbb` or `#rrggbbaa`."""
    written = NAMES.get(text.strip().lower(), text.strip())
    if not re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", written):
        hint = did_you_mean(text, NAMES) or '; write a name, "#rrggbb" or "#rrggbbaa"'
        raise MachineError(f"`{text}` is not a colour{hint}")
    digits = "".join(digit * 2 for digit in written[1:]) if len(written) == 4 else written[1:]
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return red, green, blue, alpha
