"""For coverage: of a fighter's match against itself, only the fighter is measured."""

from __future__ import annotations

from cavort.project.loading import Game
from cavort.runtime.library import Machine


def guest(game: Game) -> Machine | None:
    return game.library.machines.get(str(game.start.get("fighter1", "")))
