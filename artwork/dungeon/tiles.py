"""Floors and walls, 16 pixels square, in the colours of each storey."""

from dataclasses import dataclass
from random import Random

from artwork.dungeon.drawing import grids, paint, stack
from artwork.fighter.canvas import Canvas


@dataclass(frozen=True)
class Stone:
    """Four shades each, from dark to light."""

    floor: tuple[str, str, str, str]
    wall: tuple[str, str, str, str]


CELLAR = Stone(("332b3c", "443a4b", "4b4051", "584b5b"), ("3e2731", "6b4645", "8a5c50", "b58468"))
CRYPT = Stone(("1a2836", "263c4a", "2a4351", "35535e"), ("1f2340", "3a4466", "505e82", "7f92b0"))

LITTER = grids("""
    ..g.....  ........  ......5.  ..43....
    g.gG..g.  .43.....  .....445  .4332...
    fgfg.gf.  .322..3.  ...44...  .2222.43
    .ffgff..  ......22  544.....  ......22
    ...f....  ..32....  .4......  3.......
""")
BANNER = grids("""
    nNNNNNNNNn
    .rRRRRRRr.
    .rRRRyRRr.
    .rRRyyRRr.
    .rRyYYyRr.
    .rRyYYyRr.
    .rRRyyRRr.
    .rRRRRRRr.
    .rRRrrRRr.
    .rRr__rRr.
    .rr_.._rr.
    .r_...._r.
""")[0]


def floor(stone: Stone, variant: int) -> Canvas:
    """Flagstones: 0 to 2 are whole, 3 and 4 are quartered, 5 is cracked, and the rest have litter."""
    dark, plain, pale, light = stone.floor
    random = Random(variant)
    size = 8 if variant in (3, 4) else 16
    specks = {(random.randrange(16), random.randrange(16)) for _ in range(7)}
    crack = {(4, 1), (4, 2), (5, 3), (6, 4), (6, 5), (7, 6), (8, 6), (9, 7), (5, 6), (4, 7), (9, 8)}

    def shade(x: int, y: int) -> str:
        i, j = x % size, y % size
        if (
            size - 1 in (i, j)
            or (i in (0, size - 2) and j in (0, size - 2))
            or (variant == 5 and (x, y) in crack)
        ):
            return dark
        if j == 0 or (i == 0 and j < size // 2):
            return light
        return pale if (variant + x // size + y // size + ((x, y) in specks)) % 2 else plain

    picture = paint(16, 16, shade)
    return stack(16, 16, (picture, 0, 0), (LITTER[variant - 6], 4, 5)) if variant >= 6 else picture


def face(stone: Stone, variant: int) -> Canvas:
    """The front of a wall. Variant 3 bears a banner."""
    mortar, dark, plain, light = stone.wall

    def shade(x: int, y: int) -> str:
        along = x + y // 5 % 2 * 4
        if y % 5 == 0 or along % 8 == 7:
            return mortar
        dim = y > 10 or Random(variant * 100 + y // 5 * 10 + along // 8 % 2).random() < 0.3
        if y % 5 == 1 and along % 8 < 5:
            return plain if dim else light
        return dark if dim else plain

    picture = paint(16, 16, shade)
    return stack(16, 16, (picture, 0, 0), (BANNER, 3, 1)) if variant == 3 else picture


def top(stone: Stone, open_sides: tuple[tuple[int, int], ...]) -> Canvas:
    """The top of a wall, with a coping toward each neighbouring cell that is not one."""
    mortar, dark, plain, light = stone.wall

    def shade(x: int, y: int) -> str:
        gaps = [(max((x, -1, 15 - x)[i + 1], (y, -1, 15 - y)[j + 1]), j) for i, j in open_sides]
        gap, across = min(gaps, default=(16, 0))
        if gap > 6:
            return "k"
        if gap in (0, 6):
            return mortar
        return dark if gap == 5 or (x if across else y) % 8 == 7 else light if gap == 1 else plain

    return paint(16, 16, shade)


def shade_of_walls(above: bool, left: bool) -> Canvas:
    return paint(16, 16, lambda x, y: "_" if (above and y < 4) or (left and x < 3) else ".")
