"""The logo, banners, the hero's portrait, hit sparks and the food that restores health."""

from pathlib import Path

import numpy as np

from artwork.brawler.figures import Hero
from artwork.fighter.canvas import Canvas, blank, box, fill, outlined, polygon, size_of, sketch, stamp
from artwork.fighter.cast.colours import palette
from artwork.fighter.cast.heads import KEY
from artwork.fighter.display.lettering import GOLD, JADE, RED, cast_in, word
from artwork.fighter.effects.sparks import sparks
from artwork.fighter.sheets import Clip, centred, write_sheet

PINK = "38104c ffffff ffd8f0 ffa0d8 ff60b8 b01880 e03098 ff78c8"
NOODLES = """
    ...............t..t.
    ..............t..t..
    .....yYYyYg..t..t...
    ...yYYyYYgGYtWWt....
    ..yYyYYyYYgYyWoWWy..
    .WWWWWWWWWWWWWWWWWW.
    .rRRRRRRRRRRRRRRRRr.
    .rRRWRWWRWRWWRWRRrr.
    ..rRWWRWRWWRWRWRrr..
    ...rrRRRRRRRRRrrr...
    .....rrrrrrrrrr.....
    ......wwWWWWww......
"""


def logo() -> Canvas:
    picture = blank((250, 92))
    for top, left, colour in ((66, 6, "28d0c0"), (72, 22, "ff58b4")):
        corners = [(left + 2, top), (left + 222, top), (left + 220, top + 2), (left, top + 2)]
        fill(picture, polygon(size_of(picture), corners), colour)
    picture = outlined(picture)
    stamp(picture, cast_in(word("LAST", 28), JADE, 3), 38, 0)
    stamp(picture, cast_in(word("TRAM", 46, width=0.84), PINK, 5), 32, 28)
    return picture


def portrait(face: int) -> Canvas:
    rows = [line.split()[face] for line in Hero.faces.splitlines()]
    indices = np.pad([[KEY[letter] for letter in row] for row in rows], 1)
    colours = np.frombuffer(palette(Hero.colours), np.uint8).reshape(-1, 3)
    picture = blank((25, 23))
    box(picture, 0, 0, 25, 23, "1a0f24")
    box(picture, 1, 1, 23, 21, "fff0d0")
    box(picture, 2, 2, 21, 19, "5c2c78")
    stamp(picture, outlined(np.dstack([colours[indices], (indices > 0) * 255]).astype(np.uint8)), 2, 2)
    return picture


def go() -> Clip:
    picture, arrow = blank((76, 30)), [(0, 5), (9, 5), (9, 0), (19, 9), (9, 18), (9, 13), (0, 13)]
    stamp(picture, cast_in(word("GO", 18), GOLD, 2), 0, 1)
    stamp(picture, cast_in(polygon((20, 19), arrow), GOLD, 2), 42, 0)
    return centred([picture, np.roll(picture, 4, axis=1)], 14, loop=True)


def write(game: Path) -> None:
    folder, flashes = game / "art", sparks()
    banners = {
        "logo": centred([logo()]),
        "won": centred([cast_in(word("ALL ABOARD!", 26), GOLD, 3)]),
        "lost": centred([cast_in(word("GAME OVER", 26), RED, 3)]),
        "paused": centred([cast_in(word("PAUSED", 22), JADE, 3)]),
        "go": go(),
    }
    bowl = sketch(
        NOODLES, t="c89058", y="e8b048", Y="ffe890", g="38883c", G="80d050", W="fff8e8", w="b8a8b0",
        o="ff9830", r="a02038", R="e84040",
    )  # fmt: skip
    write_sheet(banners, folder, "banner")
    write_sheet({"calm": Clip([portrait(0)]), "hurt": Clip([portrait(2)])}, folder, "portrait")
    write_sheet({name: flashes[name] for name in ("light", "medium", "dust")}, folder, "spark")
    write_sheet(
        {"idle": Clip([outlined(np.pad(bowl, ((1, 1), (1, 1), (0, 0))))], origin=(11, 13))}, folder, "noodles"
    )
