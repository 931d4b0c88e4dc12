"""What the keys mean on the user's keyboard layout. A game's bindings still go by position."""

from __future__ import annotations

from string import ascii_lowercase, digits

from cavort.platform.backend import NativeWindow
from cavort.platform.input.events import (
    KeyDown,
)
from cavort.project.key_names import SCANCODES

_PUNCTUATION = {
    "-": "minus",
    "=": "equals",
    "[": "left_bracket",
    "]": "right_bracket",
    "\\": "backslash",
    ";": "semicolon",
    "'": "apostrophe",
    "`": "backquote",
    ",": "comma",
    ".": "period",
    "/": "slash",
}
# The key of a US keyboard that has each character.
_US_KEYS = {each: each for each in ascii_lowercase + digits} | _PUNCTUATION
_SHORTCUTS = _US_KEYS | {"+": "equals", "\t": "tab", "\x1b": "escape"}
# Of two names for one key, the one that means fewer keys.
KEY_OF = {
    code: name for name in sorted(SCANCODES, key=lambda n: -len(SCANCODES[n])) for code in SCANCODES[name]
}
_TYPING_KEYS = {SCANCODES[name][0]: name for name in _US_KEYS.values()}
# Keyboards for other scripts are marked with the US letters as well.
_LATIN = [each for each in map(chr, range(0x21, 0x180)) if each.isprintable() and each == each.lower()]


def shortcut(press: KeyDown) -> str:
    """For a key that is meant by its letter or symbol: the name of the key that has this on a US keyboard.

    A digit needs no Shift on AZERTY, and a key of another script counts by its position.
    """
    # Only text input tells what Shift makes of a key, and that AZERTY's 6 is a minus without it.
    if meant := _SHORTCUTS.get(press.text.lower()) or _SHORTCUTS.get(press.symbol):
        return meant
    name = KEY_OF.get(press.scancode, "")
    is_another_symbol = press.symbol and press.scancode in _TYPING_KEYS and not name.isdigit()
    return "" if is_another_symbol else name


def key_caps(window: NativeWindow) -> dict[str, str]:
    """What each key is marked with, where a US keyboard has something else."""
    found = window.key_symbols(_LATIN).items()
    caps = {_TYPING_KEYS.get(scancode): _US_KEYS.get(each, each) for each, scancode in found}
    return {name: cap for name, cap in caps.items() if name and name != cap}
