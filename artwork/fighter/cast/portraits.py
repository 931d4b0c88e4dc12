"""Portraits for the character select and the life bars."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from artwork.fighter.cast.colours import LINE, Ramps, Stuff, colour
from artwork.fighter.cast.sheet import write_costumes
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


def write_portrait(strokes: str, face: Point, costumes: dict[str, Ramps], folder: Path) -> None:
    """The small portrait is the large one at half size from `face`, in the top left of its cell."""
    large, small = drawn(strokes, SIZE), drawn(strokes, SMALL, face, 0.5)
    body = ["", "[animations.large]", "frames = [0]", "", "[animations.small]", "frames = [1]"]
    named = {f"portrait_{name}": ramps for name, ramps in costumes.items()}
    write_costumes([large, compose(SIZE, (small, 0, 0))], 2, (0, 0), body, named, folder)
