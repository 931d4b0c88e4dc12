"""The gauges' frames, the clock's plate, the round markers and the icons of keys."""

import numpy as np

from artwork.fighter.canvas import (
    INK,
    Canvas,
    axes,
    blank,
    box,
    ellipse,
    fill,
    outlined,
    polygon,
    shade,
    sketch,
    stamp,
)
from artwork.fighter.sheets import Clip, Sheet, centred
from artwork.pixels import grown, shifted

GOLD = "fff4c0 f4c450 c8862c 8a4c24"
SILVER = "f0f8ff a8c0e0 7080b8 484880"
MARKER = "..kkkk.. .kllmmk. klabbcdk klbbccdk kmbccedk kmcceedk .kddddk. ..kkkk.."
STRAIGHT = "......... ....w.... ....ww... .wwwwww.. .wwwwwww. .wwwwww.. ....ww... ....w.... ........."
DIAGONAL = "......... ..wwwwww. ...wwwww. ...wwwww. ..wwwwww. .wwwww.w. ..www.... ...w..... ........."
DOT = "......... ......... ......... ...www... ...www... ...www... ......... ......... ........."
# For move lists: an hourglass, an arrow that goes right round, and what joins a chord.
SIGNS = {
    "charge": "......... ..wwwww.. ..wyyyw.. ...wyw... ....y.... ...w.w... ..wyyyw.. ..wwwww.. .........",
    "circle": "......... ...ww.y.. ..w..yy.. .w..yyy.. .w....... .w.....w. ..w...w.. ...www... .........",
    "plus": "......... ......... ....w.... ....w.... ..wwwww.. ....w.... ....w.... ......... .........",
}
# Each button's letter, and its colour in light and in shade.
BUTTONS = {
    "a": (".w. w.w www w.w w.w", "e83c3c a81c38"),
    "b": ("ww. w.w ww. w.w ww.", "e08818 a85414"),
    "c": (".ww w.. w.. w.. .ww", "30a844 18703c"),
    "x": ("w.w w.w .w. w.w w.w", "3880f0 2448b0"),
    "y": ("w.w w.w .w. .w. .w.", "a850e0 6c2ca8"),
    "z": ("www ..w .w. w.. www", "18a4b0 106880"),
    "s": (".ww w.. .w. ..w ww.", "80849c 50506c"),
}


def _frame(width: int, height: int, metal: str, jewel: str) -> Canvas:
    """The clear inside is `width` by `height`, at (3, 3). A scroll hangs under the outer end."""
    light, body, dull, dark = metal.split()
    picture = blank((width + 6, height + 10))
    box(picture, 1, 1, width + 4, height + 4, body)
    box(picture, 1, height + 4, width + 4, 1, dull)
    for x in range(6, width, 26):
        box(picture, x, 1, 12, 1, light)
    box(picture, 2, 2, width + 2, height + 2, dark)
    scroll = """
        bllllbbbbbbbbbbbbbbbbbbbbbbbdddddd
        bdjjdb..dbbd..dbbd..dbdd..........
        bjJjjb...dd....dd.................
        .djjd.............................
        ..dd..............................
    """
    stamp(picture, sketch(scroll, l=light, b=body, d=dull, j=jewel, J="ffffff"), 1, height + 4)
    picture = outlined(picture)
    box(picture, 3, 2, width, 1, INK)
    box(picture, 3, 3, width, height, "00000000")
    return picture


def _clock() -> Canvas:
    size = (32, 26)
    picture, (_, ys) = blank(size), axes(size)
    plate = polygon(size, [(3, 1), (28, 1), (30, 3), (30, 19), (25, 24), (6, 24), (1, 19), (1, 3)])
    shade(picture, plate, ys / 8 + 0.6, GOLD)
    inside = ~grown(~plate)
    shade(picture, inside, ys / 6, "241430 341840 4c1c48 6c2048", 0.6)
    fill(picture, inside & ~shifted(inside, 0, 1), INK)
    return outlined(picture)


def hud() -> Sheet:
    empty = sketch(MARKER, k=INK, l="b0a8c8", m="8078a0", d="585078", a=INK, b=INK, c="30243c", e="403454")
    won = sketch(
        MARKER, k=INK, l="fff4c0", m="f4c450", d="c8862c", a="ffffff", b="ffd060", c="ff6830", e="d82830"
    )
    return {
        "life_frame": Clip([_frame(130, 8, GOLD, "e8303c")]),
        "power_frame": Clip([_frame(72, 5, SILVER, "28c0e8")]),
        "clock": Clip([_clock()], origin=(16, 0)),
        "win_empty": centred([empty], loop=True),
        "win": centred([won], loop=True),
    }


def _button(letter: str, colours: str) -> Canvas:
    picture = blank((9, 9))
    shade(picture, ellipse((9, 9), (4, 4), 3.9, 3.9), axes((9, 9))[1] / 5, colours)
    stamp(picture, sketch(letter, w="ffffff"), 3, 2)
    return outlined(picture)


def arrows() -> Sheet:
    icons = {"5": outlined(sketch(DOT, w="a8a4c0"))}
    for shape, keys in ((STRAIGHT, "6842"), (DIAGONAL, "9713")):
        for turns, key in enumerate(keys):
            icons[key] = outlined(np.rot90(sketch(shape, w="fff8e8"), turns))
    icons = dict(sorted(icons.items())) | {name: _button(*look) for name, look in BUTTONS.items()}
    icons |= {name: outlined(sketch(shape, w="fff8e8", y="ffd060")) for name, shape in SIGNS.items()}
    return {name: Clip([icon]) for name, icon in icons.items()}
