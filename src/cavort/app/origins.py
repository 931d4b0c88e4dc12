"""Where a game came from, as plain data: enough to open it again, and to tell if its files have changed."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cavort.app.loading import MACHINE_SUFFIXES, Game, folder_of, open_game
from cavort.app.templates import GAMES
from cavort.formats.file_names import as_text
from cavort.world.suffixes import LEVEL_PART_SUFFIXES, MUGEN_TEXT_SUFFIXES, SPRITE_SUFFIXES

# Pictures and sounds cannot change the course of a run.
_DECIDING = (*MACHINE_SUFFIXES, *LEVEL_PART_SUFFIXES, *SPRITE_SUFFIXES, ".py")
_OF_MUGEN = (*MUGEN_TEXT_SUFFIXES, ".zip")
_OF_A_GAME = ("machines", "levels", "art")


@dataclass(frozen=True, slots=True)
class Match:
    first: str
    second: str
    stage: str | None = None
    levels: tuple[int, int] = (0, 0)
    skip_intro: bool = False
    data: str | None = None
    home: str | None = None  # the folder of the game whose fighters and rules come first


@dataclass(frozen=True, slots=True)
class Origin:
    """One of `path`, `demo` and `match` is given."""

    path: str | None = None
    machine: str | None = None
    demo: str | None = None
    match: Match | None = None

    def open(self) -> Game:
        if match := self.match:
            from cavort.app.fighting import open_match

            data, home = (Path(each) if each else None for each in (match.data, match.home))
            return open_match(
                match.first, match.second, match.stage, match.levels, match.skip_intro, data, home
            )
        return open_game([GAMES / self.demo if self.demo else Path(self.path or "")], self.machine)

    def with_paths(self, change: Callable[[str], str]) -> Origin:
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
        """A digest of each file that can change the course of a run. The kind of line ends does not count."""
        machines = {Path(each.model.place.file).resolve() for each in game.library.machines.values()}
        digests: dict[str, str] = {}
        for folder in self.folders:
            for file in sorted(set(self._deciding(folder.resolve(), machines))):
                name = file.relative_to(folder.resolve()).as_posix()
                content = file.read_bytes().replace(b"\r\n", b"\n")
                digest = hashlib.blake2b(content, digest_size=6).hexdigest()
                digests[as_text(f"{folder.resolve().name}/{name}" if self.match else name)] = digest
        return digests

    def _deciding(self, folder: Path, machines: set[Path]) -> Iterator[Path]:
        yield from (each for each in machines if each.is_relative_to(folder) and each.is_file())
        if (folder / "game.toml").is_file():
            files = [
                *folder.glob("game.*"),
                *(each for part in _OF_A_GAME for each in (folder / part).rglob("*")),
            ]
            yield from (each for each in files if each.suffix.lower() in _DECIDING and _is_plain(each))
        elif self.match:
            yield from (
                each for each in folder.glob("*") if each.suffix.lower() in _OF_MUGEN and _is_plain(each)
            )


def _home(path: Path) -> Path:
    return folder_of(path) or (path if path.is_dir() else path.parent)


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.name.startswith(".")
