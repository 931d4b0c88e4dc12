"""Emberwick, the adventure."""

from pathlib import Path

from artwork.adventure import cast, sound, world


def build(game: Path) -> None:
    cast.write(game)
    sound.write(game)
    world.write(game)
