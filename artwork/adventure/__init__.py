"""Emberwick, the adventure."""

from pathlib import Path

from artwork.adventure import cast


def build(game: Path) -> None:
    cast.write(game)
