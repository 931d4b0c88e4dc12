"""The art, levels and sound of the archer demo. The music needs sox."""

from pathlib import Path

from artwork.archer import grove, levels, sound, sprites, title


def build(game: Path) -> None:
    for part in (sprites, title, grove, levels, sound):
        part.write(game)
