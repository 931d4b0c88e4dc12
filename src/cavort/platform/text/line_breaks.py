"""Where a paragraph is broken into lines."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence

from cavort.platform.text.clusters import clusters

# The rules of Japanese and Chinese typesetting (kinsoku), besides brackets and quotes, which Unicode tells.
_STARTS_NO_LINE = frozenset(
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿｧｨｩｪｫｬｭｮｯ"
    "ーｰ々〻ゝゞヽヾ゛゜、。，．｡､・･：；？！‼⁇⁈⁉〜～゠‐–—…‥％℃°,.:;?!%"
)
_ENDS_NO_LINE = frozenset("¥￥$＄£￡€#＃")
_ZERO_WIDTH_SPACE = "\u200b"
_GLUE = "\u00a0\u202f\u2060"  # no-break spaces, and the word joiner


def broken(paragraph: str, width: int, measure: Callable[[str], int]) -> Iterator[str]:
    """Lines no wider than `width`. A word that is wider than that is cut."""
    rest = clusters(paragraph)
    while (end := fitting(rest, width, measure)) < len(rest):
        end = next((at for at in range(end, 0, -1) if _may_break(rest[at - 1][0], rest[at][0])), end)
        yield "".join(rest[:end]).rstrip(" ")
        while end < len(rest) and rest[end] == " ":
            end += 1
        if not (rest := rest[end:]):
            return
    yield "".join(rest)


def fitting(letters: Sequence[str], width: int, measure: Callable[[str], int]) -> int:
    """How many clusters fit; at least one, so that wrapping always gets on."""
    low, high = 1, min(len(letters), max(width, 1))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure("".join(letters[:middle])) <= width else (low, middle - 1)
    return low


def _may_break(before: str, after: str) -> bool:
    if after == " " or before == _ZERO_WIDTH_SPACE:
        return True
    if not (_is_unspaced(before) or _is_unspaced(after)) or before in _GLUE or after in _GLUE:
        return False
    closes = after in _STARTS_NO_LINE or after == "\u3000" or unicodedata.category(after) in ("Pe", "Pf")
    opens = before in _ENDS_NO_LINE or unicodedata.category(before) in ("Ps", "Pi")
    return not (closes or opens)


def _is_unspaced(character: str) -> bool:
    """Whether it is of Japanese or Chinese. Korean's letters are as wide, but its words have spaces."""
    is_wide = unicodedata.east_asian_width(character) in ("W", "F", "H")
    return is_wide and "HANGUL" not in unicodedata.name(character, "")
