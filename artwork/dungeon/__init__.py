"""Emberdeep, the dungeon example: a hooded hero on two floors of stone."""

from pathlib import Path

from artwork.dungeon import doorways, fires, hero, levels, monsters, props, sounds
from artwork.fighter.sheets import write_sheet


def build(game: Path) -> None:
    for module in (hero, monsters, doorways, fires, props):
        for name, sheet in module.sheets().items():
            write_sheet(sheet, game / "art", name)
    levels.write(game)
    sounds.write(game)
