"""Sandstone: the ground, the shaded wall behind it, and what is left of the columns."""

import numpy as np

from artwork.pixels import Picture, blank, compose, grid, grids, outlined, paint, recolour, rippled, stamp
from artwork.worlds.haze import hazed
from artwork.worlds.materials import bevelled
from artwork.worlds.world import Rock

THICK = grid("""
    Ecccccccccccctte
    cttttttttttttttd
    cttttttttttttttd
    ttttttttttEEtttd
    tttttttttttttttd
    ttEEEttttttttttd
    tttttttttttttEEd
    EtttttttEEEEEEEd
    eEEEEEEEEEEEEEed
    dddddddddddddddd
""")
THIN = grid("""
    Etcccccttttttted
    ttttttttttttEEEd
    tttEEEEEEEEEEEEd
    tEEEEEEEEEEEEEEd
    eEEEEEEEEEEEeeed
    dddddddddddddddd
""")
MOSS = grids("""
    nnnnnnnnnnnnnnnn nnnnnnnnnnnnnnnn nnnnnnnnnnnnnnnn nnnnnnnnnnnnnnnn
    LLLLLLLLLLLLLLLL LLLyyOLLLLLLLLLL LLLLLLLLLLyyLLLL LLLLwwwwwwwwLLLL
    llLLlllllLLLllll llOOOoolllyOllll lLLllllllOOOolll llllcccccccclLll
    glllggllllllgllg gllroorgllorgllg glllllggllrrgllg gllgGttttctGgllg
    GgggGGgllggGGggG GggGRRGGggGGGggG GgllgggGGggGGggG GggGE......EGggG
    EGGGEEGggGGEEGGE EGGE..EEGGE.EGGE EGglgGGEEGGEEGGE EGGE........EGGE
    .EEE..EGGEE..EE. .EE.....EE...EE. .EGggGE..EE..EE. .EE..........EE.
    .......EE....... ................ ..EGgGE......... ................
    ................ ................ ...EGE.......... ................
""")
WEATHERING = grids("""
    lLllg......... .............. .............. .............. .............. ....G.........
    llgggG........ .............. .......e...... ..EEEEEEEEE... .............. ..yOG.........
    lggG.......... .............. .......eE..... ..EcccccccE... .............. .OOorG.yO.....
    ggG........... .............. ......ec...... ..EcEEEEEcE... .............. ..or.GOOor....
    gG............ .............. .....ec....... ..EcEcccccE... .............. .....G.or.....
    gG............ .............. .....eE....... ..EcEEEEEEE... .............. ....G.........
    G............. Ll............ ......ee...... ..Ecccccccc... .............. .yO.G.........
    .............. llg....lL..... .......ec..... .............. .............. OOorG.........
    .............. lggg.lllgg.... .......d...... .............. .............. .or..G........
    .............. gggGgggGGGG... .............. .............. .............. .....G.Oo.....
    .............. lLlllgG.gG.... .............. .............. kkkkkkk....... ....G.Oorr....
    .............. llggG...G..... .............. .............. ddddddd....... ....G..rR.....
    .............. lggG.......... .............. .............. deeeeed....... .Oo.G.........
    .............. ggG........... .............. .............. deeelLd....... Oorr..........
    .............. gG............ .............. .............. eelgggd....... .rR...........
    .............. G............. .............. .............. .............. ..............
""")
BURIED = grids("""
    .......... ....d..... ..........
    .EEEE..... ....d..... ..........
    .......... ...d...... ..........
    .......... ...d...... ......Gg..
    ......dd.. ....dd.... ..GgGGggG.
    .......... .....d.... .GGggGGGGG
    .......... .......... ...GG..G..
""")
BLOCK = grid("""
    .kkkkkkkkkkkkkk.
    kwccccccccccccEk
    kcttttttttttttEk
    kctEEEEEEEEEEtEk
    kctEccccccccttEk
    kctEctttttttttEk
    kctEctEEEEEEttEk
    kctEctEccccEctEk
    kctEctEEEttEctEk
    kctEcttccttEctEk
    kctEcttttttEctEk
    kctEEEEEEEEEctEk
    kcttcccccccccgGk
    kcttttttttlllgGk
    kEEEEEEEEgggGGGk
    .kkkkkkkkkkkkkk.
""")
WALL_EDGE = hazed(grid("szzs\n" + "szSs\n" * 8 + "ssss\n" + "szS.\n" * 5 + "sss."), 1)
CUSHION = grid("...LLLl.....\n.lLLlllLLl..\nlllgglllggl.\ngggGGggGGGgg\n.GG..gG...G.\n.....G......")
CAPITAL = grid("cccccccccccccccctt\nctttttttttttttttEE\n.eEEEEEEEEEEEEEee.\n..cccctttttttEEE..")
# One row across a column, lit from the left.
FLUTES = grid("cwctcctEttEeEe")


def rock() -> Rock:
    stones = [(THICK, 0, 0), (THIN, -8, 10)]
    courses = compose((16, 16), *stones, (THIN, 8, 10))
    return Rock(
        deep=recolour(courses, "ctEe", "eeed"),
        stones=stones,
        caps=[MOSS[0], *MOSS],
        finds=list(zip(BURIED, (0.15, 0.1, 0.06), strict=True)),
        shading=("ctE", "EEe"),
        reach=14,
        weathering=list(zip(WEATHERING, (0.4, 0.4, 0.25, 0.1, 0.08, 0.14), strict=True)),
    )


def back_wall() -> Picture:
    """Cool and flat, so that nobody takes it for a wall to cling to."""
    canvas = blank(32, 32, "S")
    for x, y, width, height in (
        (0, 0, 20, 11),
        (20, 0, 12, 11),
        (9, 11, 32, 9),
        (4, 20, 13, 12),
        (17, 20, 19, 12),
    ):
        stone = blank(width, height, "S")
        stamp(stone, blank(width // 2, 1, "z"), 1, 0)
        stamp(stone, blank(width - 2, 1, "s"), 1, height - 1)
        stamp(stone, blank(1, height - 2, "s"), width - 1, 1)
        stamp(canvas, stone, x, y, wrap=True)
    return hazed(canvas, 1)


def relief() -> Picture:
    """A carved sun: round, since an arch would pass for the goal's door."""
    canvas = blank(32, 32)
    ys, xs = np.indices(canvas.shape) - 15.5
    reach = np.hypot(xs, ys)
    rays = (reach > 6) & (reach < 8.5 + 3 * np.cos(8 * np.arctan2(ys, xs)))
    paint(canvas, reach < 15.5, "s")
    stamp(canvas, bevelled(((reach < 14.5) & (reach > 12)) | rays | (reach < 4.5), "Szz"), 0, 0)
    return hazed(canvas, 1)


def bare_bricks() -> Picture:
    """Smaller masonry that shows where facing stones have dropped, with ivy rooted in it."""
    canvas = blank(32, 32)
    for x, y in ((9, 6), (17, 6), (5, 10), (13, 10), (21, 10), (9, 14), (17, 14), (13, 18)):
        stamp(canvas, grid("sssssssss\nszzzzzSSs\nsSSSSSSSs\nsSSSSSSSs\nsssssssss"), x, y)
    for x, y in ((8, 12), (11, 15), (6, 16), (9, 19), (13, 20), (7, 22), (9, 26)):
        stamp(canvas, grid("gg.\ngGG\n.G."), x, y)
    return hazed(canvas, 1)


def _shaft(length: int) -> Picture:
    """Upright, with a broken top."""
    shaft = np.tile(FLUTES, (length, 1))
    shaft[12::13] = recolour(FLUTES, "wctE", "tEEe")
    for x, lost in enumerate((2, 1, 0, 0, 1, 3, 3, 2, 4, 5, 5, 7, 6, 7)):
        shaft[:lost, x] = 0
    return shaft


def _in_shade(stone: Picture) -> Picture:
    """Greyer than the ground, and darker than the woods."""
    return hazed(outlined(recolour(stone, "wctEe", "cmzSs"), "s"), 1)


def standing_column() -> Picture:
    return _in_shade(compose((32, 48), (_shaft(38), 9, 6), (CAPITAL[::-1], 7, 44), (CUSHION, 6, 42)))


def fallen_column() -> Picture:
    """Half sunk, so that it does not look like a step."""
    long = compose((64, 16), (_shaft(36).T[:, ::-1], 7, 6), (CAPITAL.T, 3, 2), (CUSHION, 14, 4))
    drum = rippled(_shaft(15).T, [x // 4 for x in range(15)])
    return compose((64, 16), (_in_shade(long), 0, 0), (_in_shade(compose((64, 16), (drum, 46, 7))), 0, 0))
