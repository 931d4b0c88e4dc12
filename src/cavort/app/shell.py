"""Commands that the user is told to type."""

from __future__ import annotations

import os
import shlex
import subprocess


def command_line(*words: object) -> str:
    """`cavort` and these words, quoted for this platform's shell."""
    texts = ["cavort", *map(str, words)]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
