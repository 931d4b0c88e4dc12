"""Files' names as text that is the same on every system."""

from __future__ import annotations

import unicodedata
from contextlib import suppress


def as_text(name: str) -> str:
    """Composed, as a machine's strings are, since macOS may keep an accent apart.

    Under an ASCII locale, Python hands over the bytes of other letters as surrogates. They are read as UTF-8.
    """
    with suppress(UnicodeError):
        name = name.encode(errors="surrogateescape").decode()
    return unicodedata.normalize("NFC", name)
