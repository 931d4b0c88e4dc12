"""What a game reads and imports as it loads and plays its tests, watched in a process of its own."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cavort.base.diagnostics import CavortError
from cavort.formats.input_script.parser import read_script
from cavort.model import terms
from cavort.model.contents import leaves
from cavort.model.declarations import Kit
from cavort.project.file_tracking.opened_files import FileReads
from cavort.project.game_module import run_game_module
from cavort.project.loading import Game, files_in, open_game
from cavort.runtime.draw_list import compose
from cavort.session.session import Session

_ADVICE = (
    "A pack holds a copy of the game, and is started from any folder. Keep all that the game reads inside "
    "its own, and in game.py find it through `Path(__file__).parent`."
)


class ImportTrace(NamedTuple):
    files: list[str]  # that the engine loads, and its sounds
    kits: dict[str, list[str]]  # see `kit_modules`
    modules: list[str]  # all that are loaded with it
    imports: list[str]  # those of them that its game.py brought in
    # Of its Python: the files that it reads and writes, and the folders that it looks through.
    by_python: Sequence[str] = ()
    written: Sequence[str] = ()
    listed: Sequence[str] = ()
    strings: Sequence[str] = ()  # of its machines and levels
    level_folders: Sequence[str] = ()


def trace_imports(folder: Path, tests_of: Path | None = None) -> ImportTrace:
    """A copy of a game has no tests, and plays those of the original."""
    with TemporaryDirectory(prefix="cavort-") as scratch:
        # The answer is a file, since game.py may print.
        answer = Path(scratch) / "trace.json"
        command = [
            sys.executable,
            "-B",
            "-P",
            "-m",
            __name__,
            *map(str, (folder, tests_of or folder, answer)),
        ]
        # A player's working folder is not the author's, so nothing may be found through it.
        done = subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True)
        if not answer.exists():
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CavortError(f"{folder}: error: loading the game ended Python. {said}".rstrip())
        found = json.loads(answer.read_text(encoding="ascii"))
    if isinstance(found, str):
        raise CavortError(f"{found}\n{_ADVICE}")
    return ImportTrace(*found)


def kit_modules(kits: Iterable[Kit]) -> dict[str, list[str]]:
    """For each Python package of these kits, the other modules that they use."""
    packages: dict[str, list[str]] = {}
    for kit in kits:
        packages.setdefault(kit.package, []).extend((*(kit.requires or ()), *kit.optional))
    return packages


def _watch(folder: Path, tests_of: Path) -> ImportTrace:
    reads, before, has_python = FileReads([folder]), set(sys.modules), (folder / "game.py").is_file()
    with reads.loading():
        if has_python:
            run_game_module(folder / "game.py")
        imports = set(sys.modules) - before
        game = open_game([folder])
        modules = sorted(sys.modules)
        if levels := [game_level.level for game_level in game.library.assets.game_levels.values()]:
            from cavort.platform.render2d.levels import damaged_images

            damaged_images(levels)  # a map that states a picture's size does not open it
    for script in files_in(tests_of, "tests", (".inputs",)) if has_python else ():
        with suppress(CavortError):  # whether they pass is for `cavort test` to say
            _play(Session(game, read_script(script)))
    return ImportTrace(
        _texts({*reads.by_engine, *game.sounds.values()}),
        kit_modules(game.library.program.kits),
        modules,
        sorted(imports),
        by_python=_texts(reads.by_python),
        written=_texts(reads.written),
        listed=_texts(reads.listed),
        strings=sorted({each for each in leaves(_values(game)) if isinstance(each, str)}),
        level_folders=_texts({level.path.parent for level in levels}),
    )


def _play(session: Session) -> None:
    while session.scripted:
        session.advance(session.next_input())
        compose(session.world.sim)  # `draw:` blocks ask triggers too


def _values(game: Game) -> Iterator[object]:
    program = game.library.program
    yield from (each.default for each in program.game.values())
    for model in program.models.values():
        yield from (each.default for each in model.variables.values())
        yield from (each.value for each in model.terms if isinstance(each, terms.Const))
    for game_level in game.library.assets.game_levels.values():
        yield from (value for each in game_level.spawn_points for value in each.values.values())


def _texts(paths: Iterable[Path]) -> list[str]:
    return sorted(map(str, paths))


def _answer(folder: str, tests_of: str, answer: str) -> None:
    found: ImportTrace | str
    try:
        found = _watch(Path(folder), Path(tests_of))
    except CavortError as error:
        found = str(error)
    Path(answer).write_text(json.dumps(found), encoding="ascii")


if __name__ == "__main__":
    _answer(*sys.argv[1:])
