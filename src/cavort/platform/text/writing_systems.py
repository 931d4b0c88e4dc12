"""The scripts that need shaping. SDL_ttf shapes a run only if it is told the script."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

# By the first word of a character's name, since `unicodedata` has no scripts. The tags are ISO 15924's.
_TAGS = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "NKO": "Nkoo",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAANA": "Thaa",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}
PLAIN = "Latn"  # for all others, which need at most kerning
JOINING = ("Arab", "Nkoo", "Syrc")


@lru_cache(maxsize=4096)
def script_of(character: str) -> str:
    return _TAGS.get(unicodedata.name(character, "").partition(" ")[0], PLAIN)
