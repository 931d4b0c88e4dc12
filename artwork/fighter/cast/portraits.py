"""Portraits for the character select and the life bars."""

from pathlib import Path

from artwork.fighter.cast.colours import Ramps
from artwork.fighter.cast.sheet import header, save
from artwork.pixels import Picture, compose

SIZE = (72, 80)


def write_portrait(name: str, large: Picture, small: Picture, ramps: Ramps, folder: Path) -> None:
    cells = [large, compose(SIZE, (small, 0, 0))]
    save(cells, 2, ramps, folder / f"{name}.png")
    lines = header(name, large, (0, 0))
    for number, title in enumerate(("large", "small")):
        lines += ["", f"[animations.{title}]", f"frames = [{number}]"]
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
