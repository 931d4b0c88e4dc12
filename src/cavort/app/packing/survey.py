"""What a game reads and imports as it loads, found by watching it do so in a process of its own."""

from __future__ import annotations

import inspect
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cavort.app.game_module import run_game_module
from cavort.app.loading import open_game
from cavort.machine.findings import CavortError

_READERS = ("cavort.formats.", "cavort.media.")
_ADVICE = (
    "A pack holds a copy of the game, and is started from any folder. Keep all that the game reads inside "
    "its own, and in game.py find it through `Path(__file__).parent`."
)


class Survey(NamedTuple):
    files: list[str]  # that its levels and sprites are read from
    kits: list[str]
    modules: list[str]  # all that are loaded with it
    imports: list[str]  # those of them that its game.py brought in


def survey(folder: Path) -> Survey:
    with TemporaryDirectory(prefix="cavort-") as scratch:
        # The answer is a file, since game.py may print.
        answer = Path(scratch) / "survey.json"
        command = [sys.executable, "-B", "-P", "-m", __name__, str(folder), str(answer)]
        # A player's working folder is not the author's, so nothing may be found through it.
        done = subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True)
        if not answer.exists():
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise CavortError(f"{folder}: error: loading the game ended Python. {said}".rstrip())
        found = json.loads(answer.read_text(encoding="ascii"))
    if isinstance(found, str):
        raise CavortError(f"{found}\n{_ADVICE}")
    return Survey(*found)


def _watch_loading(folder: Path) -> Survey:
    files: set[str] = set()

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | Path) and _is_reader_at_work():
            files.add(os.path.abspath(arguments[0]))  # noqa: PTH100, as a link must stay where it is

    before = set(sys.modules)
    if (folder / "game.py").is_file():
        run_game_module(folder / "game.py")
    imports = set(sys.modules) - before
    sys.addaudithook(note)
    game = open_game([folder])
    modules = sorted(sys.modules)
    if levels := [stage.level for stage in game.library.assets.stages.values()]:
        from cavort.media.levels import damaged_images

        damaged_images(levels)  # a map that states a picture's size does not open it
    kits = {kit.name for model in game.library.program.models.values() for kit in model.kits}
    return Survey(sorted(filter(os.path.isfile, list(files))), sorted(kits), modules, sorted(imports))


def _is_reader_at_work() -> bool:
    """Whether a reader of the game's files is opening this one, and not an import on its behalf."""
    frame = inspect.currentframe()
    while frame and not frame.f_code.co_filename.startswith(("<frozen importlib", "<frozen zipimport")):
        if str(frame.f_globals.get("__name__")).startswith(_READERS):
            return True
        frame = frame.f_back
    return False


def _answer(folder: str, answer: str) -> None:
    found: Survey | str
    try:
        found = _watch_loading(Path(folder))
    except CavortError as error:
        found = str(error)
    Path(answer).write_text(json.dumps(found), encoding="ascii")


if __name__ == "__main__":
    _answer(*sys.argv[1:])
