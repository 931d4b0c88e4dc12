"""Commands that the user is told to type."""

from __future__ import annotations

import re
import shlex
import sys

# Both cmd and PowerShell leave these alone. They act on `&`, `(`, `;` and others even inside a word.
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/-]+")


def command_line(*words: object) -> str:
    """`cavort` and these words, quoted for this platform's shell."""
    quoted = _quoted_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(["cavort", *(quoted(str(word)) for word in words)])


def _quoted_for_windows(word: str) -> str:
    """No file's name there can hold a double quote."""
    word = word.replace("\\", "/")  # Git Bash would drop backslashes
    return word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"'
