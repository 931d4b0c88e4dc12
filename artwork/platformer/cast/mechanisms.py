"""What stands in a level and is used, ridden, broken or feared."""

from math import cos, sin, tau

import numpy as np

from artwork.pixels import Picture, blank, coloured, compose, oval, paint, recolour, shifted
from artwork.platformer.cast.shapes import (
    TWINKLES,
    ball,
    bevelled,
    centred,
    cog,
    edged,
    mirrored,
    path,
    polygon,
    rod,
    sketch,
    standing,
)
from artwork.sheets import Animation, Sprite
from artwork.starter.props import CRATE

LANTERN = sketch("...O ..yOt .yOOtE yOOttEE .kaaak .Oaaat .Oaaat .Oaaat .Oaaat yOOttEE ..tEE")
FLAMES = [sketch(text) for text in ("OyO yyy ywy www ywy", "yOO ywO ywy www ywy", "OOy Owy yww www ywy")]
FOOTING = sketch(".zzzSSs zzSSSSss zSSsSsss")
SIGN = sketch("""
    .ccccccccccccccc
    cStttttttttttttSE
    ctteeeetedeeettEE
    cttttttttttttttEE
    .tteetedeeetettE
    cttttttttttttttEE
    ctteeedeteeetttEE
    cSttttttttttttESE
    .EEEEEEEEEEEEEEE
    .......eee
    .......tEe
    .......tEe
    .....l.tEe.l
    ....lglgEglgl
""")
FACES = {
    "wait": """
        ............
        .zzzzzzzz...
        .ssssssssz..
        ..ssssssss..
        ..kkkkkkkS.z
        ..kwwwkkwk.z
        ...kkkkkk.zz
        ....zzzz..zz
        .........zzS
        .........sss
        ............
        ............
        ....kkkkkkkk
        ...kszzzzzzz
        ...s........
    """,
    "angry": """
        .zzz........
        .kkkzzz.....
        ..kkkkkzz..s
        ..kyykkkkz.s
        ..kyywrkkk.z
        ..koyrryok.z
        ...kkkkkk.zz
        ....zzzz..zz
        .........zzS
        .........sss
        ...kkkkkkkkk
        ..kwwkwwwkww
        ..kzzkzzzkzz
        ..kRRRRRRRRR
        ..kwwkwwwkww
        ...kkkkkkkkk
    """,
}


def _still(picture: Picture) -> Sprite:
    height, width = picture.shape
    return Sprite((width // 2, height), {"idle": Animation([picture], 60)})


def _lamp(flame: int | None, sway: int = 0, halo: int = 0) -> Picture:
    size = (32, 40)
    lantern = recolour(LANTERN, "ayOtE", "szSSs")
    if flame is not None:
        lantern = compose((7, 11), (recolour(LANTERN, "k", "O"), 0, 0), (FLAMES[flame % 3], 2, 4))
    angles = [tau * n / 10 for n in range(10)] if halo else []
    rays = [
        (
            path(size, [(20 + r * cos(a), 20 + r * sin(a)) for r in (halo, halo + 1 + n % 2)], "yO"[n % 2]),
            0,
            0,
        )
        for n, a in enumerate(angles, flame or 0)
    ]
    post = compose(
        size, (rod(28, "tEe").T, 9, 9), (rod(15, "te"), 7, 9), (path(size, [(12, 14), (15, 11)], "E"), 0, 0)
    )
    return compose(
        size,
        *rays,
        (edged(post), -1, -1),
        (edged(sketch(".y yOt")), 8, 6),
        (edged(FOOTING), 6, 35),
        (edged(lantern), 16 + sway, 12),
    )


def checkpoint() -> Sprite:
    light = [
        _lamp(n, sway, halo) for n, (sway, halo) in enumerate(((1, 5), (2, 7), (0, 9), (-1, 10), (0, 8)))
    ]
    light[0] = recolour(light[0], "Ot", "wy")
    lit = Animation([_lamp(n, 0, 7 + n % 2) for n in range(6)], 7)
    return Sprite(
        (16, 40), {"dark": Animation([_lamp(None)], 60), "light": Animation(light, 4, False), "lit": lit}
    )


def doorway() -> Sprite:
    size = (36, 46)
    ys, xs = np.indices(size[::-1])
    across, up = xs - 17.5, np.maximum(21 - ys, 0)
    radius = np.hypot(across, up)
    course = np.where(ys > 21, (ys - 22) / 6, np.arctan2(up, np.abs(across)) * 2.4)
    arch = blank(*size)
    paint(arch, (radius < 16) & (radius > 10) & (course % 1 > 0.14), "S")
    arch = bevelled(arch, "z", "s")
    paint(arch, (radius < 17) & (radius > 9.2) & (arch == 0), "k")
    keystone = edged(sketch("yyyOOOt yOwAbOt yOAabOE .OabBt .OOtEE ..tEE"))
    ivy = edged(sketch("..lL .lLlg lLg.lg lg .gl .lg ..g"), "n")
    frames = []
    for step in range(6):
        glow = blank(*size)
        depth = np.hypot(across, np.maximum(26 - ys, 0) * 0.8) + 0.8 * np.sin(ys / 2.5 + tau * step / 6)
        for reach, colour in ((20, "B"), (8.5, "b"), (6.5, "a"), (4.5, "A"), (2.6, "w")):
            paint(glow, (radius < 10) & (depth < reach), colour)
        motes = [
            centred(TWINKLES[(step + n) % 2], x, 40 - (step * 4 + 9 * n) % 24)
            for n, x in enumerate((12, 23, 15))
        ]
        parts = [(glow, 0, 0), *motes, (arch, 0, 0), (keystone, 13, 3), (ivy, 1, 9), (ivy[:, ::-1], 28, 27)]
        frames.append(compose(size, *parts, (edged(rod(34, "zS")), 0, 43)))
    return Sprite((18, 46), {"idle": Animation(frames, 6)})


def _spring(height: int) -> Picture:
    size, top = (18, 20), 20 - height
    pad = edged(sketch(".oOwwOoooooor. orrrrrrrrrrrRR"))
    coils = [
        (edged(sketch("zwwzzSSs")), 4 + n % 2, round(y))
        for n, y in enumerate(np.linspace(top + 3, 15, max(2, height // 3 - 1)))
    ]
    return compose(size, *coils, (edged(sketch("yyOOOOOOOOtttE")), 1, 17), (pad, 1, top))


def spring() -> Sprite:
    bounce = Animation([_spring(height) for height in (7, 20, 17, 8, 13, 11)], [2, 3, 3, 2, 2, 2], loop=False)
    return Sprite((9, 20), {"idle": Animation([_spring(11)], 60), "bounce": bounce})


def crate() -> Sprite:
    return _still(CRATE)


def boulder() -> Sprite:
    size = (16, 32)
    facets = [
        ("E", [(3, 1), (11, 1), (14, 4), (14, 29), (13, 30), (2, 30), (1, 28), (1, 4)]),
        ("t", [(3, 1), (10, 1), (12, 5), (10, 12), (11, 25), (7, 28), (1, 26), (1, 4)]),
        ("c", [(3, 1), (9, 1), (6, 4), (3, 5), (1, 10), (1, 4)]),
        ("c", [(1, 17), (5, 15), (4, 18), (1, 22)]),
        ("e", [(14, 9), (14, 29), (13, 30), (3, 30), (11, 27)]),
    ]
    rock = compose(size, *((polygon(size, corners, colour), 0, 0) for colour, corners in facets))
    cracks = [
        [(9, 1), (7, 6), (10, 10), (6, 15), (9, 20), (6, 25), (8, 30)],
        [(6, 15), (3, 12), (1, 13)],
        [(9, 20), (12, 18), (14, 19)],
        [(10, 10), (13, 8)],
        [(6, 25), (3, 23)],
    ]
    split = compose(size, *((path(size, crack, "k"), 0, 0) for crack in cracks)) > 0
    paint(rock, shifted(split, 0, 1) & (rock > 0), "c")
    paint(rock, shifted(split, -1, 0) & (rock > 0), "e")
    paint(rock, split, "k")
    return _still(edged(rock[1:-1, 1:-1]))


def platform() -> Sprite:
    size = (48, 16)

    def deck(bands: str, joint: str, every: int) -> Picture:
        plank = rod(46, bands)
        seams = [(sketch(joint), x, 0) for x in range(every // 2, 44, every)]
        return edged(compose((46, 6), (plank, 0, 0), *seams))

    turf = deck("LlgtEe", "l.L gll.g GgGgG .G.e ..ee", 7)
    beam = deck("cttEEe", "wzS zSs zys zSs zSs Sss", 14)
    girder = deck("ytOOEe", ". .w .Ot..e .tE.e ...e", 8)
    axle = edged(sketch("yO Ot"))
    hills, mine, keep = [], [], []
    for step in range(4):
        blade = edged(sketch(("wwwwwEccccc", "...wwEcc...", ".....E.....", "...ccEww...")[step]))
        hills.append(
            compose(
                size,
                *(
                    (part, x + dx, y)
                    for x in (4, 31)
                    for part, dx, y in ((sketch("kEk kEk"), 5, 8), (blade, 0, 9))
                ),
                (turf, 0, 0),
            )
        )
        roller = compose((9, 9), (edged(ball(7, 7, "sSz")), 0, 0), centred(sketch("k"), 4, 4))
        bolt = centred(sketch("y"), 4 + 2 * cos(tau * step / 4), 4 + 2 * sin(tau * step / 4))
        roller = compose((9, 9), (roller, 0, 0), bolt)
        mine.append(
            compose(size, (edged(rod(28, "Ss")), 9, 7), (beam, 0, 0), (roller, 5, 5), (roller, 34, 5))
        )
        wheel = edged(bevelled(cog(14, 8, step / 4, "S", 1.6), "z", "s"))
        keep.append(
            compose(size, (wheel, 2, 0), (wheel[:, ::-1], 30, 0), (girder, 0, 0), (axle, 8, 6), (axle, 36, 6))
        )
    return Sprite(
        (24, 8), {"hills": Animation(hills, 3), "mine": Animation(mine, 5), "keep": Animation(keep, 5)}
    )


def crusher() -> Sprite:
    block = bevelled(blank(30, 26, "S"), "z", "s")
    block[-3:] = blank(30, 3, "s")
    stud = sketch("yyOt yOtE OtEe tEee")
    teeth = [(edged(sketch("wzzS wzSS .zS")), x, 27) for x in (1, 7, 13, 19, 25)]
    studs = [(stud, x, y) for x in (1, 27) for y in (1, 23)]
    slab = compose(
        (32, 32),
        *teeth,
        (edged(block), 0, 0),
        *studs,
        (sketch("..s .sz s.s"), 19, 1),
        (sketch("ss z.s"), 1, 16),
    )
    wait, angry = (compose((32, 32), (slab, 0, 0), (mirrored(sketch(face)), 4, 6)) for face in FACES.values())
    asleep = wait.copy()
    paint(asleep[11:12], coloured(asleep[11:12], "w"), "s")
    animations = {
        "wait": Animation([wait, asleep], [80, 10]),
        "angry": Animation([angry, recolour(angry, "yR", "Or")], 4),
    }
    return Sprite((16, 32), animations)


def gate() -> Sprite:
    bar = edged(np.vstack([rod(59, "zs").T, sketch("wS wS w")]))
    band = edged(sketch("yyyyyyyyyyyyyO OwtOOOwtOOOwtE EEEEEEEEEEEEEe"))
    boss = compose(
        (12, 12), (edged(ball(10, 10, "EtOy")), 0, 0), (oval(4, 4, "k"), 4, 3), (blank(2, 3, "k"), 5, 6)
    )
    bands = [(band, 0, y) for y in (0, 14, 29, 44, 53)]
    return _still(compose((16, 64), *((bar, x, 0) for x in (1, 6, 11)), *bands, (boss, 2, 25)))


def sign() -> Sprite:
    return _still(standing((20, 16), edged(SIGN, "d")))
