"""Emberwick's sprites: its heroes, creatures, props and lettering."""

from functools import partial
from pathlib import Path

from artwork.adventure.cast import hare, heroes, rat
from artwork.sheets import write_sheet

SPRITES = {
    "hero": partial(heroes.sprite, hare.WICK),
    "hero2": partial(heroes.sprite, hare.TALLOW),
    "rat": rat.sprite,
}


def write(game: Path) -> None:
    for name, sprite in SPRITES.items():
        write_sheet(sprite(), game / "art", name)
