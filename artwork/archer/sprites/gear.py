"""The bow, its arrow, the target, and their icons."""

import numpy as np

from artwork.pixels import Picture, blank, compose, figure, grid, grids, outlined, oval, paint, stroke
from artwork.sheets import Animation, Sprite

BOW_SIZE = (16, 24)
GRIP = (10, 12)
RELAXED, BENT = grids("""
    .y..... .......
    ..O.... y......
    ..Ot... .Ot....
    ...Ot.. ..OOt..
    ....Ot. ....Ot.
    ....Ot. ....Ot.
    .....Ot .....Ot
    .....Ot .....Ot
    .....ee .....ee
    ....cww ....cww
""")
ARROW = grid("""
    ............kk....
    kkkk........kwkk..
    krrrkkkkkkkkkwwwkk
    .kwOOOOOOOOOOzzwww
    kRRRkkkkkkkkkzzSkk
    kkkk........kSkk..
    ............kk....
""")
ARROW_ICON = grid("""
    ............
    ......wwwww.
    ........wwz.
    .......OwzS.
    ......O...S.
    .....O....S.
    ..rrO.......
    .rrOR.......
    .rORR.......
    ...R........
    ............
    ............
""")
GLINT = grid("..w..\n..w..\nwwwww\n..w..\n..w..")


def _bow(limb: Picture, tip: tuple[int, int], pull: int) -> Picture:
    """`pull` is how far behind the grip the arrow's tail is."""
    thread, nock = grid("w"), GRIP[0] - pull
    half = compose(
        BOW_SIZE,
        (figure(BOW_SIZE, [(limb, 5, 2)])[: GRIP[1]], 0, 0),
        *stroke(thread, tip, (nock, GRIP[1] - 1)),
    )
    return np.maximum(half, half[::-1])


def _rings(size: int, *rings: tuple[int, str]) -> Picture:
    """Each ring is a diameter and two colours: lit, and shaded at the lower right."""
    picture = blank(size, size)
    ys, xs = np.indices(picture.shape) - (size - 1) / 2
    shade = np.hypot(xs + size * 0.14, ys + size * 0.14) > size * 0.43
    for diameter, colours in rings:
        lit, dark = colours[0], colours[1]
        inset = (size - diameter) // 2
        disc = compose((size, size), (oval(diameter, diameter, lit), inset, inset)) > 0
        paint(picture, disc, lit)
        paint(picture, disc & shade, dark)
    return picture


def _target(face: str, ring: str, eye: str) -> Picture:
    straw = _rings(22, (20, "yO"))
    ys, xs = np.indices(straw.shape) - 10.5
    twist = (np.arctan2(ys, xs) * 12 / (2 * np.pi) + np.hypot(xs, ys) * 0.2) % 1
    paint(straw, (straw > 0) & (twist < 0.36), "t")
    painted = _rings(22, (16, face[1] * 2), (14, face), (10, ring), (6, face), (2, eye))
    return outlined(compose((22, 22), (straw, 0, 0), (painted, 0, 0)))


def sprites() -> dict[str, Sprite]:
    bows = {"nocked": _bow(RELAXED, (6, 3), 4), "drawn": _bow(BENT, (5, 4), 7)}
    spent = _target("gG", "LL", "ww")
    scored = [_target("ww", "yy", "ww"), compose((22, 22), (spent, 0, 0), (GLINT, 3, 3)), spent]
    target = {"fresh": Animation([_target("rR", "wc", "yy")], 6), "scored": Animation(scored, 5, loop=False)}
    icons = {"arrow": ARROW_ICON, "target": _rings(12, (10, "rR"), (6, "wc"), (2, "rr"))}
    return {
        "bow": Sprite(GRIP, {name: Animation([bow], 6) for name, bow in bows.items()}),
        "arrow": Sprite((9, 3), {"idle": Animation([ARROW], 6)}),
        "target": Sprite((11, 11), target),
        "hud": Sprite((0, 0), {name: Animation([outlined(icon)], 6) for name, icon in icons.items()}),
    }
