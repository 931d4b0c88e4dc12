"""Where a character's or a stage's files are: a folder or a zip, with names written as on Windows."""

from __future__ import annotations

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cavort.base.diagnostics import Span, load_error
from cavort.base.files import read_bytes

MAX_ZIP_ENTRIES = 20_000
# Sprites and sounds hardly shrink, and text shrinks some 20 times. Far more is a bomb.
MAX_ZIP_RATIO = 1_000
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    OverflowError,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    NotImplementedError,
)
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")

Steps = tuple[str, ...]


@dataclass(frozen=True)
class File:
    tree: Tree
    steps: Steps

    def __str__(self) -> str:
        return os.path.normpath(self.tree.path.joinpath(*self.steps))

    @property
    def stem(self) -> str:
        return Path(self.steps[-1]).stem

    def read(self, limit: int) -> bytes:
        return self.tree.read(self, limit)

    def beside(self, written: str, span: Span) -> File | None:
        """The file that this one names: from its own folder, the game's, or the game's `data`.

        Raises `LoadError` if the name leads out of the game's folders.
        """
        name = written.strip().strip('"').replace("\\", "/")
        routes = [_walk(start, name) for start in (self.steps[:-1], (), ("data",))]
        if _ABSOLUTE.match(name) or routes[0] is None:
            raise load_error(span, "file", f"`{written}` leads out of the game's folders")
        # A character that was moved out of `chars/NAME/` still has its files beside it.
        routes.append((*self.steps[:-1], name.rpartition("/")[2]))
        return next(filter(None, (self.tree.find(route) for route in routes if route)), None)


class Tree:
    """A folder that no name may lead out of."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def names_in(self, steps: Steps) -> list[str]:
        try:
            return sorted(each.name for each in self.path.joinpath(*steps).iterdir())
        except OSError:
            return []

    def is_file(self, steps: Steps) -> bool:
        return self.path.joinpath(*steps).is_file()

    def read(self, file: File, limit: int) -> bytes:
        path = Path(str(file))
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise load_error(Span(str(file)), "file", "this is a link that leads out of the game's folders")
        return read_bytes(path, limit)

    def find(self, route: Steps) -> File | None:
        steps: Steps = ()
        for wanted in route:
            names, spellings = self.names_in(steps), set(_spellings(wanted))
            alike = (name for name in names if not spellings.isdisjoint(_spellings(name)))
            if (found := wanted if wanted in names else next(alike, None)) is None:
                return None
            steps += (found,)
        return File(self, steps) if self.is_file(steps) else None

    def files(self, suffix: str) -> list[File]:
        """Those directly in the folder."""
        names = (name for name in self.names_in(()) if name.lower().endswith(suffix) and name[0] != ".")
        return [File(self, (name,)) for name in names if self.is_file((name,))]


class Zip(Tree):
    @cached_property
    def _entries(self) -> dict[Steps, zipfile.ZipInfo]:
        span = Span(str(self.path))
        try:
            with zipfile.ZipFile(self.path) as archive:
                infos = archive.infolist()
        except _ZIP_ERRORS as error:
            raise load_error(span, "file", f"the zip cannot be read: {error}") from None
        if len(infos) > MAX_ZIP_ENTRIES:
            raise load_error(span, "limit", f"the zip holds more than the limit of {MAX_ZIP_ENTRIES:,} files")
        entries = {}
        for info in infos:
            name = info.filename.replace("\\", "/")
            if _ABSOLUTE.match(name) or (steps := _walk((), name)) is None:
                raise load_error(span, "file", f"the zip's entry `{info.filename}` leads out of it")
            if steps and not name.endswith("/") and steps[0] != "__MACOSX":
                entries[steps] = info
        return entries

    def names_in(self, steps: Steps) -> list[str]:
        depth = len(steps)
        return sorted({each[depth] for each in self._entries if each[:depth] == steps and len(each) > depth})

    def is_file(self, steps: Steps) -> bool:
        return steps in self._entries

    def read(self, file: File, limit: int) -> bytes:
        info, span = self._entries[file.steps], Span(str(file))
        # The other methods are unpacked without a bound, whatever size the entry claims.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise load_error(
                span, "file", "the zip is packed by another method than Deflate; unpack it first"
            )
        if info.file_size > limit:
            raise load_error(span, "limit", f"the file is larger than the limit of {limit:,} bytes")
        if info.file_size > MAX_ZIP_RATIO * max(info.compress_size, 1024):
            raise load_error(span, "limit", f"the file unpacks to more than {MAX_ZIP_RATIO:,} times its size")
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(info) as entry:
                return entry.read(info.file_size + 1)
        except _ZIP_ERRORS as error:
            raise load_error(span, "file", f"the file cannot be unpacked: {error}") from None

    def files(self, suffix: str) -> list[File]:
        """All, the least deep first."""
        found = (each for each in self._entries if each[-1].lower().endswith(suffix) and each[-1][0] != ".")
        return [File(self, steps) for steps in sorted(found, key=lambda steps: (len(steps), steps))]


def file_at(path: Path) -> File:
    """A file on disk. Within `chars` or `stages` it may name any file of the M.U.G.E.N folder."""
    whole = path.resolve()
    homes = (
        depth for depth, each in enumerate(whole.parents[:3]) if each.name.lower() in ("chars", "stages")
    )
    depth = next(homes, -1) + 1
    root = Path(os.path.normpath(path.parent.joinpath(*[os.pardir] * depth)))
    if root.resolve() != whole.parents[depth]:
        root = whole.parents[depth]
    return File(Tree(root), whole.parts[-depth - 1 :])


def _walk(start: Steps, name: str) -> Steps | None:
    """None if it climbs above the top."""
    steps = list(start)
    for step in name.split("/"):
        if step == "..":
            if not steps:
                return None
            steps.pop()
        elif step not in ("", "."):
            steps.append(step)
    return tuple(steps)


def _spellings(name: str) -> Iterator[str]:
    """A name without its case, and what it was if some program took its Shift-JIS for another encoding."""
    yield unicodedata.normalize("NFC", name).casefold()
    if not name.isascii():
        for mistaken in ("cp437", "cp1252", "latin-1", "utf-8"):
            for meant in ("cp932", "cp1252"):
                with suppress(UnicodeError):
                    yield name.encode(mistaken, "surrogateescape").decode(meant).casefold()
