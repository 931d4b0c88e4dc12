"""What random play is aimed at, and where the scripts that it finds are kept."""

from __future__ import annotations

import sysconfig
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from cavort.base.diagnostics import CavortError, Span, load_error
from cavort.base.shell import command_line
from cavort.devtools.testing.input_sequence import Plan, plan_of
from cavort.devtools.testing.script_tests import FINDS, host_game, scripts_at, subject_of
from cavort.formats.input_script.parser import read_script
from cavort.kits.fight.tools.match_ref import as_fighter, mirror_match
from cavort.project.loading import Game, folder_of, open_game
from cavort.project.machine_files import MACHINE_SUFFIXES
from cavort.project.settings import FILE_NAME
from cavort.project.templates import GAMES
from cavort.session.script_player import ScriptPlayer


@dataclass(frozen=True, slots=True)
class FuzzTarget:
    path: Path
    game: Game
    in_match: bool = False  # it is a fighter, and plays against itself

    def tests(self) -> list[Plan]:
        """Those of its scripts that can be played. The others fail as tests."""
        plans = []
        for path in scripts_at(self.path):
            with suppress(CavortError):
                if self.in_match or subject_of(path).resolve() == self.path.resolve():
                    ScriptPlayer(script := read_script(path), self.game)
                    plans.append(plan_of(script))
        return plans

    def command(self, script: Path, *, drawn: bool) -> str:
        """The command line that plays a script."""
        path = as_fighter(self.path) if self.in_match else str(self.path)
        words = ["fight", path, path, "--skip-intro"] if self.in_match else ["run", path]
        words = [*words, "--inputs", str(script)]
        if drawn:  # a run may skip pictures, but not this one
            words += ["--screenshot", str(script.with_suffix(".png"))]
        return command_line(*words)

    def save(self, name: str, text: str) -> Path:
        """In a new file, unless one holds this very text."""
        own = folder_of(self.path) or self.path.parent
        installed = [GAMES.parent.resolve(), Path(sysconfig.get_path("purelib")).resolve()]
        for home in (Path(),) if host_game(self.path) else (own, Path()):
            if not any(map(home.resolve().is_relative_to, installed)):
                with suppress(OSError):
                    return _save_in(home / FINDS, name, text)
        return _save_in(Path(tempfile.mkdtemp(prefix="cavort-")), name, text)


def open_subject(path: Path) -> FuzzTarget:
    if not path.exists():
        raise load_error(Span(str(path)), "file", "there is no such file or folder")
    if host := host_game(path):
        return FuzzTarget(path, host.open(), True)
    path = path.parent if path.name == FILE_NAME else path
    if not ((path / FILE_NAME).is_file() or path.suffix.lower() in MACHINE_SUFFIXES):
        message = "`--monkey` plays one game folder, one machine's file, or one M.U.G.E.N character"
        raise load_error(Span(str(path)), "file", message)
    game = open_game([path])
    if game.lone and game.first.model.commands:  # a fighter cannot run without a ring
        return FuzzTarget(path, mirror_match(path).open(), True)
    return FuzzTarget(path, game)


def _save_in(folder: Path, name: str, text: str) -> Path:
    folder.mkdir(exist_ok=True)
    content = text.encode()
    for number in count(1):
        path = folder / f"{name}{f'-{number}' if number > 1 else ''}.inputs"
        try:
            with path.open("xb") as file:
                file.write(content)
            break
        except FileExistsError:
            if path.is_file() and path.read_bytes() == content:
                break
    return path
