"""Wall Archer's title picture and logo."""

from pathlib import Path

from artwork.archer.title import logo, scene
from artwork.sheets import write_sheet


def write(game: Path) -> None:
    write_sheet(scene.sprite(), game / "art", "title")
    write_sheet(logo.sprite(), game / "art", "logo")
