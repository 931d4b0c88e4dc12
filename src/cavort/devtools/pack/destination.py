"""Where a pack goes. It replaces only an earlier pack that nobody has changed, and only once it is whole."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cavort.base.diagnostics import CavortError
from cavort.base.messages import first_few
from cavort.devtools.pack.archive import entries_of, is_own_zip

MARKER = ".cavort-pack"
# Inside a game, these are not watched, and are no part of the game. The first is the default.
OUTPUT_FOLDERS = ("dist", "build")
# What appears in a folder that is merely looked at.
_TRACES = (".DS_Store", "Thumbs.db", "desktop.ini")
_MOST_NAMED = 5


class Destination:
    def __init__(self, game: Path, output: Path | None, name: str) -> None:
        self.output = output or game / OUTPUT_FOLDERS[0]
        self.folder, self.archive = self.output / name, self.output / f"{name}.zip"
        inside, home = Path(os.path.realpath(self.output)), game.resolve()
        if inside.is_relative_to(home) and not any(inside.is_relative_to(home / n) for n in OUTPUT_FOLDERS):
            raise CavortError(
                f"{self.output}: error: a pack here would be mixed with the game's own files; "
                f"choose {game / OUTPUT_FOLDERS[0]}, or a folder outside the game"
            )
        if os.path.lexists(self.output) and not self.output.is_dir():
            raise CavortError(f"{self.output}: error: this is not a folder; choose another with --output")
        self._check_replaceable()

    def _check_replaceable(self) -> None:
        advice = "move it away, or choose another --output"
        if os.path.lexists(self.archive) and not is_own_zip(self.archive):
            raise CavortError(f"{self.archive}: error: this is not as `cavort pack` made it; {advice}")
        if not os.path.lexists(self.folder):
            return
        if (made := _read_marker(self.folder)) is None:
            raise CavortError(f"{self.folder}: error: `cavort pack` did not make this; {advice}")
        if changed := [name for name, digest in _digests(self.folder).items() if made.get(name) != digest]:
            raise CavortError(
                f"{self.folder}: error: a new pack would destroy what was added or changed here: "
                f"{first_few(changed, _MOST_NAMED)}; {advice}"
            )

    @contextmanager
    def replacing(self) -> Iterator[tuple[Path, Path]]:
        """Gives where to make the folder and the zip. If the block succeeds, they take their places."""
        is_new = not self.output.exists()
        self.output.mkdir(parents=True, exist_ok=True)
        try:
            # On the same file system, so that taking their places is only renaming.
            with tempfile.TemporaryDirectory(
                prefix=".packing-", dir=self.output.absolute(), ignore_cleanup_errors=True
            ) as scratch:
                made = Path(scratch) / self.folder.name, Path(scratch) / self.archive.name
                yield made
                self._check_replaceable()
                self._swap(*made)
        finally:
            if is_new:
                with suppress(OSError):
                    self.output.rmdir()

    def _swap(self, folder: Path, archive: Path) -> None:
        aside = Path(tempfile.mkdtemp(prefix=".previous-", dir=self.output))
        moves = [(each, aside / each.name) for each in (self.folder, self.archive) if each.exists()]
        moves += [(folder, self.folder), (archive, self.archive)]
        begun: list[tuple[Path, Path]] = []
        try:
            for source, target in moves:
                begun.append((source, target))
                source.rename(target)  # Windows refuses while the old program is running
        except BaseException:
            for source, target in reversed(begun):
                if not source.exists():
                    target.rename(source)
            aside.rmdir()
            raise
        shutil.rmtree(aside, ignore_errors=True)


def mark(folder: Path) -> None:
    """Note what a finished pack holds, so that the next can tell if all of it may go."""
    (folder / MARKER).write_text(json.dumps({"files": _digests(folder)}), encoding="ascii")


def _read_marker(folder: Path) -> dict[str, int] | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        if not folder.is_symlink():
            return dict(json.loads((folder / MARKER).read_bytes())["files"])
    return None


def _digests(folder: Path) -> dict[str, int]:
    files = (each for each in entries_of(folder) if each.is_symlink() or not each.is_dir())
    return {
        path.relative_to(folder).as_posix(): _digest(path)
        for path in files
        if path != folder / MARKER and path.name not in _TRACES
    }


def _digest(path: Path) -> int:
    if path.is_symlink():
        return zlib.crc32(os.fsencode(path.readlink()))
    return zlib.crc32(path.read_bytes()) if path.is_file() else -1
