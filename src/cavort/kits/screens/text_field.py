"""What typing does to the string in a text field."""

from __future__ import annotations

import re
from typing import NamedTuple

from cavort.runtime.input_state import BACKSPACE, ENTER, ESCAPE

# Control characters, line breaks, halves of a pair, and marks that would reorder the text around a name.
# They are listed, since what Unicode calls printable differs between versions of Python.
_REFUSED = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2060-\u206f\ud800-\udfff\ufeff\ufffe\uffff]")
# Whatever draws a string fills in its button prompts. An invisible word joiner keeps a name from being one.
_PROMPT, _NO_PROMPT = "{key:", "{\u2060key:"


class Edit(NamedTuple):
    text: str
    ended_by: str = ""  # Enter or Escape


def edited(text: str, typed: str, before: str, length: int, letters: str) -> Edit:
    """Escape brings back the text from `before`. What is typed after it, or after Enter, is dropped."""
    new = old = text.replace(_NO_PROMPT, _PROMPT)
    for character in typed:
        if character == ESCAPE:
            return Edit(before, ESCAPE)
        if character == ENTER:
            break
        if character == BACKSPACE:
            new = new[:-1]
        elif len(new) < length and not _REFUSED.match(character):
            new += _allowed(character, letters)
    return Edit(text if new == old else new.replace(_PROMPT, _NO_PROMPT), ENTER if ENTER in typed else "")


def _allowed(character: str, letters: str) -> str:
    """A field of capitals takes small letters as capitals, and the other way round."""
    cases = character, character.upper(), character.lower()
    return next((each for each in cases if not letters or (len(each) == 1 and each in letters)), "")
