"""Where a game came from, as plain data: enough to open it again, and to tell if its files have changed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

from cavort.project.file_tracking.fingerprint import Fingerprint
from cavort.project.file_tracking.opened_files import FileReads
from cavort.project.loading import Game, folder_of, open_game
from cavort.project.templates import GAMES
from cavort.runtime.library import Library

_FINGERPRINTS: WeakKeyDictionary[Library, Fingerprint] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class MatchRef:
    first: str
    second: str
    stage: str | None = None
    levels: tuple[int, int] = (0, 0)
    skip_intro: bool = False
    data: str | None = None
    home: str | None = None  # the folder of the game whose fighters and rules come first


@dataclass(frozen=True, slots=True)
class GameRef:
    """One of `path`, `demo` and `match` is given."""

    path: str | None = None
    machine: str | None = None
    demo: str | None = None
    match: MatchRef | None = None
    packed: bool = False  # `path` is on a player's computer, and means nothing to the author

    def open(self) -> Game:
        reads = FileReads(self.folders)
        with reads.loading():
            game = self._load()
        _FINGERPRINTS[game.library] = Fingerprint(reads, is_match=self.match is not None)
        return game

    def _load(self) -> Game:
        if match := self.match:
            from cavort.kits.fight.tools.match_setup import open_match

            data, home = (Path(each) if each else None for each in (match.data, match.home))
            return open_match(
                match.first, match.second, match.stage, match.levels, match.skip_intro, data, home
            )
        return open_game([GAMES / self.demo if self.demo else Path(self.path or "")], self.machine)

    def with_paths(self, change: Callable[[str], str]) -> GameRef:
        def changed(path: str | None) -> str | None:
            return change(path) if path else path

        if match := self.match:
            match = replace(
                match, first=change(match.first), second=change(match.second), home=changed(match.home)
            )
            return replace(self, match=replace(match, stage=changed(match.stage), data=changed(match.data)))
        return replace(self, path=changed(self.path))

    @property
    def folders(self) -> list[Path]:
        """Those that hold its files."""
        if not (match := self.match):
            return [GAMES / self.demo if self.demo else _home(Path(self.path or ""))]
        guests = (
            Path(each) for each in (match.first, match.second, match.stage, match.data, match.home) if each
        )
        return list(dict.fromkeys([GAMES / "fighter", *(_home(each) for each in guests if each.exists())]))

    def fingerprint(self, game: Game) -> dict[str, str]:
        """A digest of each file that can change the course of a run. `game` is from `open`."""
        return fingerprint_of(game).digests()


def fingerprint_of(game: Game) -> Fingerprint:
    """It grows as the game's Python reads more files."""
    return _FINGERPRINTS[game.library]


def _home(path: Path) -> Path:
    return folder_of(path) or (path if path.is_dir() else path.parent)
