"""Portraits for the character select and the life bars."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from artwork.fighter.cast.colours import LINE, Ramps, Stuff, colour
from artwork.fighter.cast.sheet import header, save
from artwork.pixels import Picture, Point, compose, grown

SIZE, SMALL = (72, 80), (24, 24)


def drawn(strokes: str, size: Point, corner: Point = (0, 0), scale: float = 1) -> Picture:
    picture = compose(size)
    part = picture > 0
    for stroke in strokes.strip().replace("\n ", " ").splitlines():
        kind, stuff, tone, *pairs = stroke.split()
        if kind == "fine" and scale < 1:
            continue
        places = np.array([pair.split(",") for pair in pairs], int)
        points = ((places - corner) * scale).astype(int).ravel().tolist()
        image = Image.new("1", size)
        pen = ImageDraw.Draw(image)
        (pen.polygon if kind in ("part", "patch") else pen.line)(points, 1)
        where = np.array(image)
        if kind == "part":
            part = where
            # Inner outlines would crowd a small face, but brows and a moustache need theirs.
            if scale == 1 or (stuff, tone) == ("HAIR", "3"):
                picture[grown(part) & (picture > 0)] = colour(Stuff[stuff], LINE)
        picture[where & part if kind == "patch" else where] = colour(Stuff[stuff], int(tone))
    picture[grown(picture > 0) & (picture == 0)] = colour(Stuff.INK, LINE)
    return picture


def write_portrait(name: str, strokes: str, face: Point, ramps: Ramps, folder: Path) -> None:
    """The small portrait is the large one at half size from `face`, in the top left of its cell."""
    large, small = drawn(strokes, SIZE), drawn(strokes, SMALL, face, 0.5)
    save([large, compose(SIZE, (small, 0, 0))], 2, ramps, folder / f"{name}.png")
    lines = header(name, large, (0, 0))
    for number, title in enumerate(("large", "small")):
        lines += ["", f"[animations.{title}]", f"frames = [{number}]"]
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
