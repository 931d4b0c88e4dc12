"""Old Brine, the walrus who keeps the chandlery."""

from artwork.adventure.cast.cell import Cell, marked
from artwork.adventure.cast.fire import flame
from artwork.pixels import Picture
from artwork.platformer.cast.shapes import sketch
from artwork.platformer.heroes.drawing import Spot, flat, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((56, 48), (28, 46))
CAP = sketch("""
    .....wwwwwwwwz
    ..wwwwwwwwwwwwwz
    .zwwwwwwwwyywwwzz
    .Szzzzzzzyoyzzzz
    ..BBBbbBBByBBBB
    ..nnnnnsssssssssSS
""")
EYES = {
    True: sketch("www....www . .kw....kw .kk....kk"),
    False: sketch(". www....www . .kk....kk"),
}
TUSK = sketch("wc wc wc wc wc wc wc .c")


def head(cell: Cell, centre: Spot, *, jaw: int = 0, awake: bool = True) -> list[list[Picture]]:
    x, y = centre
    skull = shaded(cell.disc((x, y + 1), 10, 9, 2.4), "eEt", 3)
    skull = marked(skull, cell.disc((x + 3, y - 2), 7, 4), "t")
    whiskers = cell.merge(
        *(shaded(cell.disc((x + side, y + 4.5 - jaw / 2), 5, 3.4), "tcw", 2) for side in (-1, 7))
    )
    for along, down in ((-3, 3), (-1, 5), (-4, 5), (7, 5), (9, 3), (10, 5)):
        whiskers = marked(whiskers, cell.disc((x + along + 0.5, y + down + 0.5 - jaw // 2), 0.6), "t")
    return [
        [skull, cell.put(EYES[awake], x - 2, y - 5), flat(cell.disc((x + 3, y + 7), 3, 1.5 + jaw), "R")],
        [cell.put(TUSK, x + side, y + 7 - jaw // 2) for side in (-2, 6)],
        [whiskers, cell.put(sketch("desd .dd"), x + 1, y + 1 - jaw // 2)],
        [cell.put(CAP, x - 9, y - 12)],
    ]


def jersey(cell: Cell, centre: Spot, width: float, height: float) -> Picture:
    xs, ys = cell.offsets(centre)
    wool = shaded(cell.disc(centre, width, height, 2.5), "nBb", 3)
    return marked(wool, ((ys - xs**2 / -70) % 5 < 1.4) & (wool > 0) & (xs < width - 3), "A")


def _draw(n: int, breath: int, jaw: int = 0, wave: float = 0, *, awake: bool = True) -> Picture:
    hand = 18, -14 - wave
    belly = jersey(CELL, (0, -12), 14 + breath / 2, 11 + breath / 2)
    return CELL.figure(
        [shaded(CELL.limb([(-8, -4), (-16, -3), (-20, -6 - breath)], [3, 2, 2.6]), "eEt")],
        [shaded(CELL.limb([(10, -16), hand], [3, 2.2]), "eEt")],
        [CELL.put(sketch(".wc .wc .wc .wc yOOt"), hand[0] - 1, hand[1] - 7)],
        [belly],
        [shaded(CELL.disc((x, -2.5), 5, 2), "eEt", 1) for x in (-5, 8)],
        [shaded(CELL.limb([(-10, -17), (-12, -12), (-7, -8)], [2.8, 3, 1.6]), "eEt")],
        *head(CELL, (1, -27 - breath), jaw=jaw, awake=awake),
        glow=[flame(CELL, (hand[0] + 1, hand[1] - 9), 1.9, n / 4, 0, "oyw")],
    )


def sprite() -> Sprite:
    return CELL.sprite(
        idle=Animation([_draw(n % 4, n // 4 % 2, awake=n != 13) for n in range(16)], 9),
        talk=Animation([_draw(n, n // 2, jaw, n % 3) for n, jaw in enumerate((0, 2, 1, 2))], 7),
    )
