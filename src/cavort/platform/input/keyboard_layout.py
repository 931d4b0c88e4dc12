"""What the keys mean on the user's keyboard layout. A game's bindings still go by position."""

from __future__ import annotations

from string import ascii_lowercase, digits

import pygame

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
_SHORTCUTS = {character: SCANCODES[name][0] for character, name in _US_KEYS.items()}
_SHORTCUTS["+"] = pygame.KSCAN_EQUALS
_DIGIT_ROW = {_SHORTCUTS[each] for each in digits}
_TYPING_KEYS = {SCANCODES[name][0]: name for name in _US_KEYS.values()}
# Keyboards for other scripts are marked with the US letters as well.
_LATIN = [each for each in map(chr, range(0x21, 0x180)) if each.isprintable() and each == each.lower()]


def shortcut(press: pygame.Event) -> int:
    """For a key that is meant by its letter or symbol: the scancode that has this on a US keyboard.

    A digit needs no Shift on AZERTY, and a key of another script counts by its position.
    """
    scancode: int = press.scancode
    key = getattr(press, "key", 0)
    # Only text input tells what Shift makes of a key, and that AZERTY's 6 is a minus without it.
    typed, plain = getattr(press, "unicode", "").lower(), chr(key) if 0 < key < 128 else ""
    if meant := _SHORTCUTS.get(typed) or _SHORTCUTS.get(plain):
        return meant
    is_another_symbol = plain and scancode in _TYPING_KEYS and scancode not in _DIGIT_ROW
    return pygame.KSCAN_UNKNOWN if is_another_symbol else scancode


def key_caps() -> dict[str, str]:
    """What each key is marked with, where a US keyboard has something else. It needs the display."""
    # pygame shows the layout only here: this looks a character up by its key's scancode.
    scancodes = pygame.key.ScancodeWrapper(range(len(pygame.key.get_pressed())))  # type: ignore[arg-type]
    caps = {_TYPING_KEYS.get(scancodes[ord(each)]): _US_KEYS.get(each, each) for each in _LATIN}
    return {name: cap for name, cap in caps.items() if name and name != cap}
