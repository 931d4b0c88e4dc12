"""The sprites of Wall Archer. Bodies turn about their middles, so that is where their origins are."""

from pathlib import Path

from artwork.archer.sprites import archer, gear, goal, props
from artwork.sheets import write_sheet


def write(game: Path) -> None:
    for name, sprite in (archer.sprites() | gear.sprites() | props.sprites()).items():
        write_sheet(sprite, game / "art", name)
    goal.write(game / "art")
