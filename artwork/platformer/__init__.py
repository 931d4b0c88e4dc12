"""The art, levels and sound of the platformer demo. The music needs sox."""

from pathlib import Path

from artwork.platformer import cast, heroes, levels, sound, worlds


def build(game: Path) -> None:
    for part in (heroes, cast, worlds, levels, sound):
        part.write(game)
