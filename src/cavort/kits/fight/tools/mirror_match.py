"""A M.U.G.E.N character, or any lone fighter, is tested in a match against itself."""

from __future__ import annotations

import os
from pathlib import Path

from cavort.kits.fight.tools.home_game import home_of
from cavort.project.game_ref import GameRef, MatchRef
from cavort.project.loading import Game
from cavort.project.settings import FILE_NAME


def is_character(path: Path) -> bool:
    if path.is_dir():
        return not (path / FILE_NAME).is_file() and any(e.suffix.lower() == ".def" for e in path.iterdir())
    return path.suffix.lower() in (".def", ".zip")


def as_fighter(path: Path) -> str:
    """For `cavort fight`, to which a folder's bare name might mean a bundled fighter."""
    return f"{os.curdir}{os.sep}{path}" if path.is_dir() and len(path.parts) == 1 else str(path)


def open_mirror_match(path: Path) -> Game:
    fighter = as_fighter(path)
    home = home_of(fighter)
    return GameRef(match=MatchRef(fighter, fighter, skip_intro=True, home=str(home) if home else None)).open()
