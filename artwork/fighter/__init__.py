"""The art and sound of the fighting demo. The music needs sox."""

from pathlib import Path

from artwork.fighter import cast, display, effects, sound, stage


def build(game: Path) -> None:
    for part in (cast, stage, effects, display, sound):
        part.write(game)
