"""Hit sparks, projectiles and shadows."""

from pathlib import Path

from artwork.fighter.canvas import blank, ellipse, fill
from artwork.fighter.effects.gale import gale
from artwork.fighter.effects.pillar import pillar
from artwork.fighter.effects.sparks import sparks
from artwork.fighter.sheets import Clip, centred, write_sheet


def _shadow(width: int, height: int) -> Clip:
    size, centre = (width, height), (width / 2 - 0.5, height / 2 - 0.5)
    picture = blank(size)
    fill(picture, ellipse(size, centre, width / 2, height / 2), "120a2058")
    fill(picture, ellipse(size, centre, width / 2 - 4, height / 2 - 1), "120a2088")
    return centred([picture], loop=True)


def write(game: Path) -> None:
    shadows = {"large": _shadow(48, 10), "medium": _shadow(36, 8), "small": _shadow(24, 6)}
    for name, sheet in {"spark": sparks(), "gale": gale(), "pillar": pillar(), "shadow": shadows}.items():
        write_sheet(sheet, game / "art", name)
