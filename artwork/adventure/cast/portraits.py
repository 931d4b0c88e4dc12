"""The faces that are shown beside dialogue."""

from artwork.adventure.cast import chandler, moths
from artwork.adventure.cast.cell import Cell, both_sides, curl, marked
from artwork.adventure.cast.hare import TALLOW, WICK, Hare
from artwork.pixels import Picture
from artwork.platformer.cast.shapes import mirrored, sketch
from artwork.platformer.heroes.drawing import flat, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((32, 32), (16, 32))
EYE = sketch(".kk kwkk kkkk kdek .kk")
MUZZLE = sketch("..qqq ...q .E.E.E ..E.E")
QUEEN = mirrored(
    sketch("""
    .....zzww
    ...zzwwww
    ..zzwwwww
    .zzwwwSww
    .zwwSSwww
    .zwwwwwww
    .zwwkkkww
    .kkkPPkww
    .zkwPPkww
    .zkPppkww
    .zzkqkwww
    ..zwwwwww
    ..zqqwwwz
    ...zwwwww
    ....zwwwR
    .....zzwq
    .......zz
""")
)


def _hare(hare: Hare) -> Picture:
    _, body, light = hare.fur
    spines = [curl((4, -19), 12, -80, 25), curl((-3, -19), 12, -98, -22)]
    if hare.lop:
        spines[1] = curl((-3, -22), 17, -178, -105)
    far, near = (
        marked(
            shaded(CELL.limb(spine, [2, 3, 3.2, 1.6]), hare.fur, 1),
            CELL.limb(spine[1:-1], [0.7, 1.3, 0.7]),
            "q",
        )
        for spine in spines
    )
    hood = marked(
        shaded(CELL.disc((0, -13), 12, 10.5), hare.cloak, 3), CELL.disc((2, -12), 9.5, 8), hare.cloak[0]
    )
    face = flat(CELL.disc((2.5, -10.5), 8.5, 7), body)
    face = marked(face, CELL.disc((3.5, -10), 7.8, 5.6), light)
    cheeks = [flat(CELL.disc((x, -8), 1.6, 0.9), "q") for x in (-3.5, 9.5)]
    return CELL.figure(
        [far],
        [] if hare.lop else [near],
        [shaded(CELL.disc((0, 2), 13, 7), hare.cloak, 2)],
        [
            hood,
            face,
            *cheeks,
            *(CELL.put(EYE, x, -14) for x in (-3, 5)),
            CELL.put(MUZZLE, 0, -9),
        ],
        [near] if hare.lop else [],
        [CELL.put(sketch("yyO OOo"), 1, -2)],
    )


def _queen() -> Picture:
    return CELL.figure(
        [both_sides(moths.wing(CELL, moths.FOREWING, (-2, -2), -5, 0.7))],
        [moths.ruff(CELL, -1, 15)],
        [both_sides(moths.plume(CELL, (5, -21), 13, -65, 70))],
        [CELL.put(QUEEN, -9, -23)],
        [CELL.put(moths.CROWN, -5, -28)],
        glow=[CELL.put(moths.TEAR, 3, -12)],
    )


def sprite() -> Sprite:
    faces = {
        "hero": _hare(WICK),
        "hero2": _hare(TALLOW),
        "chandler": CELL.figure([chandler.jersey(CELL, (0, 4), 15, 17)], *chandler.head(CELL, (-1, -18))),
        "queen": _queen(),
    }
    return CELL.sprite(**{name: Animation([face], 6) for name, face in faces.items()})
