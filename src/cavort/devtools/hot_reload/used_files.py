"""The files that a running game has been seen to use, wherever they lie."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cavort.project.file_tracking.opened_files import FileReads
from cavort.project.game_ref import GameRef, fingerprint_of
from cavort.project.loading import Game
from cavort.project.source_files import game_sources

# SQLite does not tell whether it reads or writes.
_DATABASES = (".db", ".sqlite", ".sqlite3")


class UsedFiles:
    """One thread may load while another asks. Those of earlier versions stay, as an edit may be undone."""

    def __init__(self, game_ref: GameRef) -> None:
        self._reads = [FileReads(game_ref.folders)]
        self._pictures: set[Path] = set()

    def add(self, game: Game) -> None:
        with suppress(KeyError):  # it was not opened afresh, so `loading` has seen all that it read
            self._reads.append(fingerprint_of(game).reads)
        # These are not opened until they are drawn.
        self._pictures = self._pictures | {each.resolve() for each in set(game_sources(game))}

    @contextmanager
    def loading(self) -> Iterator[None]:
        with self._reads[-1].loading():
            yield

    def read(self) -> frozenset[str]:
        """Less the system's, such as those in /proc, which share no folder with the game."""
        found = self._pictures.union(*(each.by_engine | each.by_python for each in self._reads))
        tops = {each.parts[:2] for each in self._reads[0].folders}
        own = (each for each in found if each.parts[:2] in tops or each in self._pictures)
        return frozenset(str(each) for each in own if each.suffix.lower() not in _DATABASES)

    def written(self) -> frozenset[str]:
        """What the game's own Python writes is no edit."""
        return frozenset(map(str, set[Path]().union(*(each.written for each in self._reads))))

    def feeds_python(self, paths: Collection[Path]) -> bool:
        """Whether game.py must run again, though no code has changed."""
        data = [each for each in paths if each.suffix != ".py"]
        return any(not each.by_python.isdisjoint(data) for each in self._reads)
