"""The starter game: a fox kit, a beetle and a flag in a meadow."""

from pathlib import Path

from artwork.sheets import write_sheet
from artwork.starter import beetle, flag, hero, meadow, sounds


def build(game: Path) -> None:
    for name, sprite in {"hero": hero.sprite(), "beetle": beetle.sprite(), "flag": flag.sprite()}.items():
        write_sheet(sprite, game / "art", name)
    meadow.write(game)
    sounds.write(game)
