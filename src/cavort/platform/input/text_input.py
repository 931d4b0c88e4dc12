"""What the player types while a text field has the keyboard."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from cavort.model.limits import MAX_TYPED
from cavort.platform.input.events import Event, FocusLost, KeyDown, KeyUp, TextComposing, TextTyped
from cavort.project.key_names import SCANCODES
from cavort.runtime.input_state import BACKSPACE, ENTER, ESCAPE

_EDITING_KEYS = {
    code: character
    for name, character in (("backspace", BACKSPACE), ("enter", ENTER), ("escape", ESCAPE))
    for code in SCANCODES[name]
}
# One tick's worth. What follows the end of a text may be meant for another field.
_PORTION = re.compile(f"[^{ENTER}{ESCAPE}]*[{ENTER}{ESCAPE}]?")
_MOST_WAITING = 1024
# A held Backspace erases again after this many ticks, and then at this interval.
_REPEAT_DELAY, _REPEAT_INTERVAL = 24, 3


class TextInput:
    def __init__(self) -> None:
        self.active = False
        self._editing = self._composing = False
        self._waiting = ""
        self._held_over: set[int] = set()  # keys that were down before, whose repeats are no typing
        self._erasing: int | None = None  # for how many ticks Backspace has been down

    def start(self, down: Collection[int], *, editing: bool) -> None:
        """Call on every frame. Until the player is `editing`, Escape is left to the game."""
        if not self.active:
            self._held_over = set(down)
        self.active, self._editing = True, editing

    def stop(self) -> None:
        self.active, self._composing, self._waiting, self._erasing = False, False, "", None

    def takes(self, event: Event) -> bool:
        """Take note of an event. Gives whether it is a key press that must do nothing else."""
        if not self.active:
            return False
        if isinstance(event, KeyDown):
            return self._pressed(event.scancode)
        if isinstance(event, TextTyped):
            self._composing = False
            self._add("" if self._held_over else event.text)
        elif isinstance(event, TextComposing):
            self._composing = bool(event.text)
        elif isinstance(event, KeyUp):
            self._held_over.discard(event.scancode)
            if _EDITING_KEYS.get(event.scancode) == BACKSPACE:
                self._erasing = None
        elif isinstance(event, FocusLost):
            self._held_over, self._erasing, self._composing = set(), None, False
        return False

    def sample(self) -> str:
        """What is typed on the next tick."""
        if self._erasing is not None:
            self._erasing += 1
            if self._erasing >= _REPEAT_DELAY and (self._erasing - _REPEAT_DELAY) % _REPEAT_INTERVAL == 0:
                self._add(BACKSPACE)
        if not self._waiting or not (portion := _PORTION.match(self._waiting, 0, MAX_TYPED)):
            return ""
        self._waiting = self._waiting[portion.end() :]
        return portion[0]

    def _pressed(self, scancode: int) -> bool:
        # While an input method composes, these keys are its own.
        character = "" if self._composing else _EDITING_KEYS.get(scancode, "")
        self._held_over, self._erasing = set(), 0 if character == BACKSPACE else None
        if character == ESCAPE and not (self._editing or self._waiting):
            return False
        self._add(character)
        return True

    def _add(self, text: str) -> None:
        self._waiting = unicodedata.normalize("NFC", self._waiting + text)[:_MOST_WAITING]
