"""Small pieces of English and of layout that messages share."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def enumeration(words: Sequence[str], last: str = "and") -> str:
    """As in `a, b and c`."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def first_few(names: Sequence[str], most: int) -> str:
    """As in `a, b and 3 more`, or `a, b` if that is all."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def columns(text: str) -> int:
    """How many of a terminal's columns the text fills."""
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )
