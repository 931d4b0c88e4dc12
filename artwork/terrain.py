"""Grass-topped earth: one tile for each of the 47 ways in which a cell can meet its neighbours."""

from itertools import product

import numpy as np

from artwork.pixels import Mask, Picture, blank, grid, grids, grown, oval, paint, recolour, shifted, stamp

TILE = 16
# Clockwise from the top, which is the order of Tiled's terrain sets.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
Shape = tuple[bool, ...]

TURF = grids("""
    LLLLLLLLLLLLLLLL LLLLLLLLLLLLLLLL LLLLLLLLLLLLLLLL
    lLLllLLLllLlLLLl lLlLLLllLLLLllLl llLLLlLLlllLLLll
    llLlllLllllllLll llllLllllLLlllll lllLllllllllLlll
    glllgllllgllllgg gllllllglllllglg gllllgglllglllll
    gglggglgggglgggg gglgllggglgggggg gglggggglggggllg
    GggggGggggGggggG GgggggGGggggGggG GgggGgggggGGgggG
    dGggGdGggGdGggGd dGgggGddGggGdGGd dGgGdGgggGddGgGd
    ddGGdddGGdddGGdd ddGgGddddGGddddd ddGdddGgGddddGdd
    ..dd...dd...dd.. .ddGdd...dd..... ..d...dGd....d..
    ................ ...d............ .......d........
""")
TURF_END = grid("""
    nk..
    LGd.
    llGd
    llgG
    lggG
    ggGd
    GGd.
    dd..
""")
BIG, MIDDLING, SMALL = grids("""
    ..tttE.. .ttE.... .tE.....
    .ttEEEE. tEEEEE.. EEEE....
    tEEEEEEE EEEEEE.. dEEd....
    EEEEEEEE dEEEEd.. .dd.....
    EEEEEEEd .dddd... ........
    dEEEEEd. ........ ........
    .ddddd.. ........ ........
""")
# The same in every tile, so that a clod cut by a tile's edge carries on in the next.
CLODS = [(BIG, 1, 7), (MIDDLING, 10, 9), (BIG, 7, 0), (MIDDLING, 0, 0), (SMALL, 14, 5)]
CLOD_DEPTH = 11
BURIED = grids("""
    .......... .......... .......... .......... ..........
    .EE....... .......... ...SSS.... ..cctt.... ..........
    EEEE...... ......E... ..SzSSs... .cttttt... .c.....c..
    dEEd...... ......d... .SSSSsss.. ctEeeEtt.. ctcccccct.
    .dd....... .......... .sSsssss.. ctettetE.. .tddddddt.
    .......... .dd....... .dssssdd.. ttetEetE.. .d......d.
    .......EE. dddd...... ..dddd.... dtEttttd.. ..........
    .......dd. .EE....... ........E. .dEeEEd... ..........
    .......... .......... ........d. ..dddd.... ..........
""")
GRIT = grid("""
    .........E.
    .........d.
    ...........
    ...........
    ...........
    ...........
    ...........
    dd.........
""")


def shape_of(neighbours: Shape) -> Shape:
    """Drop the corners that make no difference: those beside an open side."""
    return tuple(
        filled and (n % 2 == 0 or (neighbours[n - 1] and neighbours[(n + 1) % 8]))
        for n, filled in enumerate(neighbours)
    )


SHAPES = sorted({shape_of(each) for each in product((False, True), repeat=8)}, reverse=True)


def land_of(shape: Shape) -> Mask:
    """The cell amid its eight neighbours, with outer corners rounded."""
    cells = np.ones((3, 3), bool)
    for n, (x, y) in enumerate(AROUND):
        cells[y + 1, x + 1] = shape[n]
    air = ~cells.repeat(TILE, 0).repeat(TILE, 1)
    core = ~np.logical_or.reduce([shifted(air, x, y) for x, y in product((-3, 0, 3), repeat=2)])
    land: Mask = np.any([shifted(core, x - 3, y - 3) for x, y in np.argwhere(oval(7, 7, "k"))], axis=0)
    return land


def earth(shape: Shape, variant: int = 0) -> Picture:
    land = land_of(shape)
    canvas = blank(3 * TILE, 3 * TILE, "e")
    air = np.argwhere(~land)
    for (clod, x, y), left, top in product(CLODS, (0, TILE), (0, TILE)):
        centre = (top + y + 2, left + x + int(clod.any(axis=0).sum()) // 2)
        if len(air) and np.abs(air - centre).max(axis=1).min() <= CLOD_DEPTH + 2 * (not shape[0]):
            stamp(canvas, clod, left + x, top + y)
    if all(shape) and variant:
        find = [GRIT, *BURIED][variant - 1]
        stamp(canvas, find, TILE + 3, TILE + 3)

    underside = land & ~shifted(land, 0, -4)
    canvas[underside] = recolour(canvas, "tEe", "Eed")[underside]
    rim = land & grown(~land)
    paint(canvas, rim, "k")
    if not shape[0]:
        stamp(canvas, TURF[variant % len(TURF)], TILE, TILE + 1)
        paint(canvas, rim, "k")
        paint(canvas[: TILE + 8], rim[: TILE + 8], "n")
    else:
        # The lawn below a step curls a little way into the step's foot.
        for side, corner, x, flip in ((6, 7, TILE, 1), (2, 1, 2 * TILE - 4, -1)):
            if shape[side] and not shape[corner]:
                stamp(canvas, TURF_END[:, ::flip], x, TILE)
    paint(canvas, ~land, ".")
    return canvas[TILE : 2 * TILE, TILE : 2 * TILE]
