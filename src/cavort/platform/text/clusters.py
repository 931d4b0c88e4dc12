"""What a reader takes for one character: a letter with its marks. Text is never cut inside one."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

JOINER, NON_JOINER = "\u200d", "\u200c"

# These are no marks to Unicode, but belong to what is before them: joiners, skin tones, the tags of flags,
# the vowels and finals of Hangul, half-width voicing marks, and Thai's and Lao's am.
_FOLLOWERS = re.compile(
    "[\u200c\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\u1160-\u11ff\uff9e\uff9f\u0e33\u0eb3]"
)
_FLAG_HALVES = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
# The viramas of Devanagari, Bengali, Gujarati, Oriya, Telugu, Malayalam, Myanmar and Khmer join two letters.
_LINKERS = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2"
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode's limit for text that can be streamed. A longer heap of marks is cut into several.
_MOST_MARKS = 30


def tidied(text: str) -> str:
    """A letter and its accent are one character where Unicode has one, however they were typed."""
    return unicodedata.normalize("NFC", text.replace("\t", "    "))


def clusters(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    found: list[str] = []
    for character in text:
        if found and len(found[-1]) <= _MOST_MARKS and _continues(found[-1], character):
            found[-1] += character
        else:
            found.append(character)
    return found


def _continues(cluster: str, character: str) -> bool:
    if _follows(character):
        return True
    if cluster[-1] in _LINKERS or cluster[-1] == JOINER:
        return unicodedata.category(character) == ("So" if cluster[-1] == JOINER else "Lo")
    return character > "\U0001f1e5" and bool(_FLAG_HALVES.fullmatch(cluster + character))


@lru_cache(maxsize=4096)
def _follows(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or bool(_FOLLOWERS.match(character))


@lru_cache(maxsize=4096)
def visible(cluster: str) -> str:
    """The characters of it that need a glyph."""
    shown = (each for each in cluster if unicodedata.category(each) not in ("Cc", "Cf"))
    return _SELECTORS.sub("", "".join(shown))
