"""`cavort test`: input scripts played without a window."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cavort.app.loading import MACHINE_SUFFIXES, Game, files_in, folder_of, open_game
from cavort.app.session import Session
from cavort.app.settings import FILE_NAME
from cavort.formats.script import read_script
from cavort.machine.findings import CavortError, Place, refusal
from cavort.world.picture import compose

# How far `--sync` goes back each time: what rollback play over a network needs.
SYNC_TICKS = 8


@dataclass(frozen=True, slots=True)
class Result:
    script: Path
    problems: tuple[str, ...]
    ticks: int = 0
    expectations: int = 0


def run_tests(path: Path, *, sync: bool = False, seed: int | None = None) -> Iterator[Result]:
    """A game that does not load raises its `LoadError`; any other mistake fails only its own test."""
    games: dict[Path, Game] = {}
    for script in _find_scripts(path.parent if path.name == FILE_NAME and path.is_file() else path):
        try:
            subject = subject_of(script)
        except CavortError as error:
            yield Result(script, (str(error),))
            continue
        if subject.is_dir() and subject not in games:
            games[subject] = open_game([subject])
        try:
            yield _run_test(games.get(subject) or open_game([subject]), script, sync, seed)
        except CavortError as error:
            yield Result(script, (str(error),))


def _find_scripts(path: Path) -> list[Path]:
    if not path.exists():
        raise refusal(Place(str(path)), "file", "there is no such file or folder")
    if (path / FILE_NAME).is_file():
        scripts, lacking = files_in(path, "tests", (".inputs",)), "tests/ holds no .inputs file"
    elif path.is_dir():
        scripts, lacking = files_in(path, "", (".inputs",)), "this folder holds no .inputs file"
    else:
        beside = path.with_suffix(".inputs")
        scripts, lacking = [beside] if beside.is_file() else [], f"there is no {beside.name} beside this file"
    if not scripts:
        raise refusal(Place(str(path)), "missing", f"there is nothing to test: {lacking}")
    return scripts


def subject_of(script: Path) -> Path:
    """What a script tests: the machine file of its name beside it, or else its game."""
    beside = (script.with_suffix(suffix) for suffix in MACHINE_SUFFIXES)
    subject = next((each for each in beside if each.is_file()), None) or folder_of(script)
    if subject is None:
        message = f"this script is in no game folder, and has no {script.stem}.fsm beside it"
        raise refusal(Place(str(script)), "missing", message)
    return subject


def _run_test(game: Game, script: Path, sync: bool, seed: int | None) -> Result:
    session = Session(game, read_script(script), seed)
    world, length = session.world, session.cues.length
    problems: list[str] = []
    try:
        while world.tick < length:
            start, checksums = world.snapshot() if sync else None, []
            for _ in range(min(SYNC_TICKS, length - world.tick)):
                session.step(session.next_hold())
                problems += map(str, session.failures())
                if start:
                    checksums.append(world.checksum())
            compose(world.sim)  # so that a fault in a `draw:` block fails a test too
            if start:
                world.restore(start)
                _replay(session, checksums, script)
    except CavortError as error:
        problems.append(str(error))
    return Result(script, tuple(problems), world.tick, sum(map(len, session.cues.checks.values())))


def _replay(session: Session, checksums: list[str], script: Path) -> None:
    for checksum in checksums:
        session.step(session.next_hold())
        if session.world.checksum() != checksum:
            message = (
                f"tick {session.world.tick - 1} came out differently after a rewind; something keeps state "
                "outside the machines, such as a global, a clock or `random` in game.py"
            )
            raise refusal(Place(str(script)), "sync", message)
