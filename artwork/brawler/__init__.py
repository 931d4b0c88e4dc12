"""Last Tram, the brawler example: a courier fights her way along a street at night."""

from pathlib import Path

from artwork.brawler import cast, hud, sounds, street


def build(game: Path) -> None:
    for module in (cast, hud, street, sounds):
        module.write(game)
