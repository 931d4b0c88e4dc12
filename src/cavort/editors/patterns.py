"""Spaces, names and words, as regular expressions."""

from __future__ import annotations

from cavort.editors.rules import Part, Role

# Not `\s`: no match may run past the end of its line, and the parser takes two invisible marks for spaces.
SPACE = "[ \\t\\f\\v\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff]"
# All but spaces and ASCII's punctuation, since Python's `\w` lacks the combining marks of Hindi or Thai.
LETTER = "[^\\s!-/:-@\\[-^`{-~\u200b\ufeff]"
NAME = f"(?![0-9]){LETTER}+"
STATE_NAME = f"{LETTER}+"  # it may be a number

GAP: Part = (f"{SPACE}+", Role.PLAIN)
ANY_GAP: Part = (f"{SPACE}*", Role.PLAIN)


def word(*choices: str) -> str:
    """Any of these, but not as the start of a longer name."""
    return f"(?:{'|'.join(choices)})(?!{LETTER})"


def before(pattern: str) -> Part:
    return f"(?={pattern})", Role.PLAIN
