"""A note of each file that cavort has written, by which it knows the file again as long as nobody edits it.

A picture or a table has no room for a mark, so the notes lie in the user's cache. Each is an empty file,
named by a digest of the output's path and one of its kind, name and content. Commands that run side by side
thus need no lock, and a folder may move. Losing the notes can cost a refusal, but never a file.
"""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

MAX_NOTES = 10_000


def note(path: Path, kind: str) -> None:
    forget(path)
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / f"{_path_digest(path)}-{_content_digest(path, kind)}").touch()
        if len(notes := _notes()) > MAX_NOTES:
            for old in sorted(notes, key=lambda each: each.stat().st_mtime_ns)[: -MAX_NOTES // 2]:
                old.unlink()


def forget(path: Path) -> None:
    with suppress(OSError):
        for each in _notes_at(path):
            each.unlink()


def has_written(path: Path) -> bool:
    """Whether an output was ever put at this path, whatever is there now."""
    return bool(_notes_at(path))


def is_unchanged_output(path: Path, kind: str) -> bool:
    digest = _content_digest(path, kind)
    return any(each.name.endswith(digest) for each in _notes())


def _folder() -> Path:
    return Path(os.environ.get("CAVORT_CACHE") or user_cache_path("cavort", appauthor=False)) / "outputs"


def _notes() -> list[Path]:
    try:
        return list(_folder().iterdir())
    except OSError:
        return []


def _notes_at(path: Path) -> list[Path]:
    digest = _path_digest(path)
    return [each for each in _notes() if each.name.startswith(digest)]


def _path_digest(path: Path) -> str:
    return hashlib.blake2b(os.fsencode(os.path.normcase(path)), digest_size=12).hexdigest()


def _content_digest(path: Path, kind: str) -> str:
    """With the name, since whoever renames or copies an output means to keep it."""
    start = hashlib.blake2b(os.fsencode(f"{kind}/{path.name}/"), digest_size=16)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest()
