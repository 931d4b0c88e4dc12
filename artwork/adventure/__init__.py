"""Emberwick, the adventure."""

from pathlib import Path

from artwork.adventure import cast, world


def build(game: Path) -> None:
    cast.write(game)
    world.write(game)
