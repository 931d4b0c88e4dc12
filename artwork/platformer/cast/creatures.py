"""The small living enemies: frog, bat and urchin."""

from math import cos, sin, tau

from artwork.pixels import Picture, Point, compose, recolour
from artwork.platformer.cast.shapes import (
    TWINKLES,
    ball,
    centred,
    edged,
    mirrored,
    polygon,
    sketch,
    standing,
)
from artwork.sheets import Animation, Sprite

FROG_CELL = (24, 24)
FROG = sketch("""
    .....oOOo..oOo
    ....oOwwwoowwwo
    ....owwkkoowkkw
    ....owwkkoowkkw
    ...ooowwooooww.
    ..oOOoooooooooor
    .oOoRookooooooor
    .oooooookkkkkkk
    orrrooRocwwwwwc
    rOOorroocwwwwc
    roooorrorccccr
    RrrrrR.or..rR
    .RoooOo.oOo.rro
""")
FROG_LOW = sketch("""
    ......oOOo..oOo
    .....oOkkkookkko
    ...ooowwkkoowkkw
    .ooOOoowwoooowwor
    orrroRookoooooorr
    rOOoroorokkkkkkk
    roooorroocwwwwc
    RrrrrRrorccccrR
    .RoooOo.oOo..rro
""")
FROG_LEAPING = sketch("""
    ......oOOo..oOo
    .....oOwwwoowwwo
    .....owwkkoowkkw
    .....owwkkoowkkw
    .....oowwoooowwo
    ....oOOooRkkkkkor
    ....oOoRooRkqqkr
    ...ooooooocwwwc
    ...oRoooroowwc.rr
    ..orrooccroOo...r
    ..oOorcwwcc
    ..oorRcccrR
    .oor....rR
    .or....rR
    oor...rrR
    Oo....rr
    O.....r
""")
FROG_FLAT = sketch("""
    ......wkw..wkw
    ...oookwkookwko
    .ooOORwkwoowkwor
    orrooooorRRRRRRqq
    OoRrrrrccwwwcrroqq
""")
THROATS = [edged(ball(width, height, "cww"), "R") for width, height in ((5, 3), (7, 5))]

BAT_CELL = (32, 24)
BAT = mirrored(sketch("p.... pq... pqp.. pqppp ppppp pkkpp pyykp pyrkp ppppq Ppkkk .Pwpp ..PPP ...O."))
# Paler than the wings, to stand out in purple caves.
BAT_FUR = ("Ppq", "pqw")
BAT_WINGS = [
    sketch(text)
    for text in (
        "..qq .qppq qpPppq qPPpPpq pPpPPPpq p.pPPpPpq ...PpPPPp ...p.PPPp .......PP",
        ". . . ....qqq ..qqpppqq .qppPpPppq qpPPpPPpPp pP.PpP.PPP p...p...P",
        ". . . . . . ......qqq ....qqppp ...qppPpP ..qpPPpPP ..qPPpP.P ..pP.pP ..pP.p ...p",
        ". . . . . .....qqqq ...qqppppq .qqpPPpPPp qpPPPpPPPP p..Pp..P ....p",
    )
]
BAT_ASLEEP = mirrored(
    sketch("""
    ...O.
    ...qp
    ..qpP
    .qpPP
    qpPPP
    qpPPk
    .pkkq
    .kqwq
    .qqqq
    qkkkq
    qqqqq
    .qwqp
    .qw..
    .q...
""")
)
BAT_FLAT = mirrored(sketch("......pq.... qq....pwkwpp pPqqqqpkwkpp .PPpPPPwkwpq ..P..P.PPPPP"))

URCHIN_FACE = sketch("kk....kk wwkkkkww wwrkkrww .ww..ww. ........ ..kwwk")


def _squashed(size: Point, flat: Picture, lift: int = 0) -> Animation:
    body = standing(size, edged(flat), lift)
    frames = [recolour(body, "RrocOPpq", "wwwwwwww")]
    for step in range(5):
        angles = [tau * (n / 3 + step / 12) for n in range(3)]
        stars = [
            centred(TWINKLES[1], size[0] / 2 + 8 * cos(a), size[1] - lift - 11 + 2 * sin(a)) for a in angles
        ]
        frames.append(compose(size, (body, 0, 0), *stars))
    return Animation(frames, [3, 5, 5, 5, 6, 6], loop=False)


def frog() -> Sprite:
    sit, low = (standing(FROG_CELL, edged(body)) for body in (FROG, FROG_LOW))
    croaks = [compose(FROG_CELL, (sit, 0, 0), (throat, 13, 17)) for throat in THROATS]
    blink = compose(FROG_CELL, (sit, 0, 0), (sketch(".OOOooOOO oooooooooo kkkkookkk .ooooooo."), 9, 11))
    tucked = FROG_LEAPING[[*range(13), 15, 16]]
    leap = [standing(FROG_CELL, edged(FROG_LEAPING)), standing(FROG_CELL, edged(tucked), 2)]
    animations = {
        "sit": Animation([sit, croaks[0], croaks[1], croaks[0], sit, blink], [20, 4, 12, 4, 22, 6]),
        "crouch": Animation([blink, low, low, low], [3, 5, 3, 3], False, [(0, 0), (0, 0), (-1, 0), (0, 0)]),
        "leap": Animation(leap, 8),
        "squashed": _squashed(FROG_CELL, FROG_FLAT),
    }
    return Sprite((12, 24), animations)


def bat() -> Sprite:
    fly, body = [], edged(recolour(BAT, *BAT_FUR))
    for wing, bob in zip(BAT_WINGS, (1, 0, -1, 0), strict=True):
        left = compose((12, 17), (edged(wing), 10 - wing.shape[1], 0))
        fly.append(compose(BAT_CELL, (left, 1, 5), (left[:, ::-1], 19, 5), (body, 10, 6 + bob)))
    asleep = compose(BAT_CELL, (edged(BAT_ASLEEP), 10, 8))
    peeking = compose(BAT_CELL, (asleep, 0, 0), (sketch("yyk..kyy ryy..yyr"), 12, 17))
    hang = Animation([asleep, peeking, asleep, peeking], [40, 30, 6, 20])
    return Sprite(
        (16, 19),
        {
            "hang": hang,
            "fly": Animation(fly, 5),
            "squashed": _squashed(BAT_CELL, recolour(BAT_FLAT, "Pp", "pq"), 5),
        },
    )


def _urchin(turn: float) -> Picture:
    size, spikes = (21, 21), []
    for n in range(8):
        angle = tau * (n + turn) / 8
        left, tip, right, root = (
            (10 + reach * cos(angle + side), 10 + reach * sin(angle + side))
            for reach, side in ((5, -0.33), (9.3, 0), (5, 0.33), (4, 0))
        )
        spikes += [
            (polygon(size, [left, tip, right], "z"), 0, 0),
            (polygon(size, [left, tip, root], "w"), 0, 0),
        ]
    body = compose(size, *spikes, centred(ball(13, 13, "dRRro"), 10, 10), (URCHIN_FACE, 7, 8))
    return edged(body)


def urchin() -> Sprite:
    return Sprite((11, 19), {"roll": Animation([_urchin(step / 4) for step in range(4)], 4)})
