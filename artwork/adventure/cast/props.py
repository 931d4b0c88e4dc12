"""Props of wood, clay, iron and thorn."""

from math import tau

import numpy as np

from artwork.adventure.cast.cell import Cell, marked
from artwork.adventure.cast.fire import flame, sparks
from artwork.pixels import Picture, blank, compose, outlined, paint, recolour
from artwork.platformer.cast.shapes import bevelled, glinting, sketch
from artwork.platformer.heroes.drawing import flat, polar, shaded
from artwork.sheets import Animation, Sprite

LID = sketch("""
    ..yOttttttttttyO
    .tyOttttttttttOtE
    tEOtEEEEEEEEEEOtEe
    EEOtEEEEEEEEEEOtee
    yOOOOOOyyyOOOOOttt
""")
RAISED_LID = sketch("""
    .yOOOOOOyyOOOOOtt
    .OeeeeeeeeeeeeeeE
    .OeddddddddddddeE
    .OeddddddddddddeE
    ..tddddddddddddE
    ..tddddddddddddE
""")
COFFER = sketch("""
    OtttttOyyyOtttttEE
    EEOtEEEykOEEEEOtee
    EEOtEEEOktEEEEOtee
    eeOteeeeOeeeeeOtdd
    EEOtEEEEEEEEEEOtee
    yOOtttttttttttOOtE
""")
POT = sketch("""
    ..cccctttE
    ...eddeee
    ...ttEEEe
    ..tcttttEe
    .tccttttEEe
    tcwctttttEEe
    jHhHjHjjJjJn
    HjHjHjjJjJJn
    ttcttttttEEe
    .tttttttEEe
    .EttttEEEee
    ..EEEEEeee
""")
SIGN = sketch("""
    .......tE
    ccttcccttttcttE
    ttttttttttttttEe
    tteeeteeteeeetEe
    EttttttttttttEEe
    tteeteeeeteettEe
    .tttttttttttttEe
    EEEEEEEEEEEEEee
    .......ed
    .......Ee
    .......tE
    .......tE
    ....l..tE.l
    ....gl.tElg
    .....glgEg
""")
# Its canes meet those of the pieces on every side.
BRAMBLE = sketch("""
    .k..kpPk..k...k.
    kwk.kpPkkkwk.kwk
    kcqkkqpqqqcqkkck
    .kpqqpPPPPppqqpk
    kqppPkkkkkkPPppq
    qpPkkdRRrrRkkkPp
    PPkkdRkkkkRRkwkP
    kkwcRkkwkddkRck.
    .kkRkdkcqkdkkRk.
    kqkRkddkpqkkqqkk
    qpqkkkkkPpqqpPcw
    PPpqqkwkkPppPkkk
    kkPppqckkkPPkRk.
    kwckPppqkdkkRRck
    .kk.kPpPkRRRkkwk
    ....kpPk.kkk..k.
""")
PEDESTAL = sketch("""
    yOOOOOOOOOOOOtttEE
    zwzzzzzzzzzSSSSSss
    .SSSSSSSSSSsssssd
    ....zSSSSSSSss
    ....zSSSaSSSss
    ....zSSaAaSSss
    ....zSSSaSSSss
    ....zSSSSSSSsg
    ..lLzzzzzSSSSlgs
    zlgzgzzzzzzSSSSSss
    SSSSSSsSSSSSSsssss
""")


def _still(picture: Picture) -> Animation:
    return Animation([picture], 6)


def chest() -> Sprite:
    cell = Cell((32, 36), (16, 36))
    coffer = [cell.put(COFFER, -9, -7)]

    def shut(lid: Picture, lift: int, *glow: Picture) -> Picture:
        return cell.figure(coffer, [cell.put(lid, -9, -13 - lift)], glow=glow)

    def wide(lift: int, ramp: str, *glow: Picture) -> Picture:
        return cell.figure([cell.put(recolour(RAISED_LID, "ed", ramp), -9, -14 - lift)], coffer, glow=glow)

    opening = [
        shut(LID, -1),
        shut(LID, 2, cell.put(blank(16, 2, "y"), -8, -9)),
        *(
            wide(n == 0, ramp, sparks(cell, (0, -10), 9 + 4 * n, range(-130, -40, 20), 3 - n))
            for n, ramp in enumerate(("yw", "Oy", "Et"))
        ),
        wide(0, "ed"),
    ]
    closed = [shut(LID, 0), *(shut(glinting(LID, place), 0) for place in (4, 10, 16))]
    return cell.sprite(
        closed=Animation(closed, [100, 3, 3, 3]),
        opening=Animation(opening, 5, loop=False),
        open=_still(opening[-1]),
    )


def pot() -> Sprite:
    cell = Cell((40, 32), (20, 32))
    ys, xs = np.indices(POT.shape)
    shard_of = (np.arctan2(ys - 6.2, xs - 5.5) / tau * 6 + 3.3).astype(int) % 6

    def burst(n: int) -> Picture:
        shards = []
        for k in range(6):
            x, y = polar(1.5 + n * 2.4, k * 60 - 168)
            piece = POT * (shard_of == k) * (np.hypot(ys - 6, xs - 5.5) > n * 1.1)
            shards.append(
                [cell.put(piece, x - 6, min(-13 + y * 0.6 - n * 4 + n * n * 1.1, -12 if k > 2 else -6))]
            )
        return cell.figure(*shards)

    whole = Animation([cell.figure([cell.put(POT, -6, -13)])], 6, boxes={"hurt": [-7, -14, 14, 14]})
    return Sprite(
        cell.origin, {"idle": whole, "break": Animation([burst(n) for n in range(5)], 4, loop=False)}
    )


def bramble() -> Sprite:
    cell, tangle = Cell((16, 16), (8, 16)), BRAMBLE
    grain = np.random.default_rng(3).random((8, 8)).repeat(2, 0).repeat(2, 1)
    glowing = recolour(tangle, "dPpqR", "RroyR")
    burning = [
        cell.merge(
            (glowing if n < 3 else recolour(tangle, "PpqRwc", "ddrdoo")) * (grain > (n - 1) / 4.5),
            *(flame(cell, (x, y - n * 0.6), size, n / 3 + x / 5) for x, y in ((-3, -3), (3, -2)) if size),
        )
        for n, size in enumerate((0, 2.6, 4, 3.6, 2.4, 1.2))
    ]
    return cell.sprite(idle=_still(tangle), burn=Animation(burning, 4, loop=False))


def lever() -> Sprite:
    cell = Cell((32, 24), (16, 24))
    base = shaded(cell.disc((0, -1), 7, 6) & (cell.offsets()[1] < -1), "sSz")

    def draw(angle: float, ramp: str) -> Picture:
        knob = polar(13, angle, (0, -3))
        return cell.figure(
            [shaded(cell.limb([(0, -3), knob], [1.1, 1.1]), "EtO", 1)],
            [shaded(cell.disc(knob, 2.9), ramp, 1)],
            [marked(base, cell.disc((0, -3), 1.6), "O")],
        )

    body = {"hurt": [-8, -18, 16, 18]}
    thrown = [draw(-95, "Rro"), draw(-42, "glL"), draw(-52, "glL")]
    return cell.sprite(off=Animation([draw(-128, "Rro")], 6, boxes=body), on=Animation(thrown, 3, loop=False))


def gate() -> Sprite:
    size = 16, 48
    bar = np.vstack([np.tile(sketch("zs"), (43, 1)), sketch("zS zS z.")])
    brace = sketch("OyOOOOyOOOOyOt tetttteEEEEeEE EEEEEEEeeeeeee")
    bars = outlined(compose(size, *((bar, x, 1) for x in (2, 7, 12))))
    grille = compose(
        size, (bars, 0, 0), *((outlined(compose(size, (brace, 1, y))), 0, 0) for y in (11, 23, 35))
    )
    lintel = outlined(compose(size, (bevelled(blank(14, 4, "S"), "z", "s"), 1, 0)))
    frames = [
        compose(size, (grille, 0, -lift), (lintel, 0, 0)) for lift in (0, 2, 1, 5, 11, 18, 26, 33, 39, 41)
    ]
    return Sprite(
        (8, 48),
        {
            "closed": _still(frames[0]),
            "opening": Animation(frames[1:], 4, loop=False),
            "open": _still(frames[-1]),
        },
    )


def door() -> Sprite:
    cell = Cell((28, 36), (14, 36))
    xs, ys = cell.offsets((0, -22))
    radius = np.hypot(xs, np.minimum(ys, 0))
    arch = shaded(radius < 12.5, "sSz", 1)
    joints = np.where(ys < 0, np.degrees(np.arctan2(ys, xs)) % 30 < 6, ys % 6 < 1)
    planks = flat(radius < 8.5, "E")
    for where, colour in (
        (xs % 4 < 1, "e"),
        (xs % 4 > 3, "t"),
        (radius > 7.4, "e"),
        ((ys > 4) & (ys % 11 // 2 == 3), "s"),
    ):
        paint(planks, where & (planks > 0), colour)
    pane = marked(
        shaded(cell.disc((0, -23), 3.6), "oOy", 1), (np.abs(xs - 0.5) < 0.5) | (np.abs(ys + 0.5) < 0.5), "e"
    )
    handle = cell.put(sketch("yO Ot"), 4, -13)
    return cell.sprite(idle=_still(cell.figure([marked(arch, joints, "s")], [planks], [pane], [handle])))


def sign() -> Sprite:
    cell = Cell((20, 18), (10, 18))
    return cell.sprite(idle=_still(cell.figure([cell.put(SIGN, -8, -15)])))


def relic() -> Sprite:
    cell = Cell((20, 14), (10, 14))
    runes = [recolour(PEDESTAL, "aA", ramp) for ramp in ("ba", "aA", "Aw", "aA")]
    return cell.sprite(idle=Animation([cell.figure([cell.put(each, -9, -12)]) for each in runes], 12))
