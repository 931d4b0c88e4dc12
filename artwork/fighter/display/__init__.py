"""What is drawn over the fight: gauges, numerals, input icons, banners and the logo."""

from pathlib import Path

from artwork.fighter.display.banners import banners, digits
from artwork.fighter.display.hud import arrows, hud
from artwork.fighter.display.logo import logo
from artwork.fighter.sheets import write_sheet


def write(game: Path) -> None:
    sheets = {"hud": hud(), "digits": digits(), "arrows": arrows(), "banner": banners(), "logo": logo()}
    for name, sheet in sheets.items():
        write_sheet(sheet, game / "art", name)
