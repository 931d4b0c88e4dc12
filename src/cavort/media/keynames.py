"""The names of keys, as plain data, so that bindings can be checked without pygame.

A name stands for a position, and is what a US keyboard shows there: `w` is the key marked Z on AZERTY.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from string import ascii_lowercase


def _run(first: int, names: Iterable[str]) -> dict[str, tuple[int, ...]]:
    return {name: (code,) for code, name in enumerate(names, first)}


# The numbers are USB keyboard usages, which SDL calls scancodes. F11 is left out: it belongs to the window.
SCANCODES: Mapping[str, tuple[int, ...]] = {
    **_run(4, ascii_lowercase),
    **_run(30, "1234567890"),
    "enter": (40, 88),
    **_run(41, ["escape", "backspace", "tab", "space", "minus", "equals", "left_bracket", "right_bracket"]),
    "backslash": (49, 50),
    **_run(51, ["semicolon", "apostrophe", "backquote", "comma", "period", "slash", "caps_lock"]),
    **_run(58, (f"f{number}" for number in range(1, 11))),
    "f12": (69,),
    **_run(72, ["pause", "insert", "home", "page_up", "delete", "end", "page_down"]),
    **_run(79, ["right", "left", "down", "up"]),
    **_run(84, (f"keypad_{name}" for name in ["divide", "multiply", "minus", "plus", "enter"])),
    **_run(89, (f"keypad_{name}" for name in [*"1234567890", "period"])),
    **_run(224, ["left_ctrl", "left_shift", "left_alt"]),
    **_run(228, ["right_ctrl", "right_shift", "right_alt"]),
    "ctrl": (224, 228),
    "shift": (225, 229),
    "alt": (226, 230),
}

KEY_NAMES: frozenset[str] = frozenset(SCANCODES)
