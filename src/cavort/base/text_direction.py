"""Which way a paragraph runs."""

from __future__ import annotations

import unicodedata

LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


def is_right_to_left(paragraph: str, otherwise: bool = False) -> bool:
    """Its first letter decides, and `otherwise` if it has none."""
    if paragraph.isascii() and not otherwise:
        return False
    kinds = map(unicodedata.bidirectional, paragraph)
    return next((each != "L" for each in kinds if each in ("L", "R", "AL")), otherwise)


def directed(paragraph: str, right_to_left: bool) -> str:
    """With an invisible mark in front, if its first letter would send it the other way."""
    if is_right_to_left(paragraph) == right_to_left:
        return paragraph
    return (RIGHT_TO_LEFT_MARK if right_to_left else LEFT_TO_RIGHT_MARK) + paragraph
