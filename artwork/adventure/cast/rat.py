"""The rat, which rears up with a glint in its eye before it bites."""

from math import cos, sin, tau

from artwork.adventure.cast.cell import Cell, curl, fighting, marked
from artwork.adventure.cast.fire import smear
from artwork.pixels import Picture
from artwork.platformer.heroes.drawing import TWINKLES, Spot, flat, named, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((56, 32), (28, 28))
BODY = [-9, -13, 20, 13]
HEADS = named(
    "calm gaping ouch",
    """
    .zzz........ .zzz........ ............
    zqqqz....... zqqqz....qq. zzzz........
    zqqpzzz..... zqqpzzzzzzq. qqqpzzz.....
    .zpSkSSzz... .zpSkkSSSS.. .zpSkSSzz...
    .SSSykkSSzqq .SSSyrSkwkw. .SSSSkkSSzqq
    SSSSyrSSSSqq SSSSSSRRw... SSSSkSSSSSqq
    sSSSSSSzzz.. sSSSSRRR.... sSSSSSRRzz..
    .sSSzzkkw... .sSSzRqqw... .sSSzzRqw...
    ..sszzz.w... ..sszzzzz... ..sszzzz....
    """,
)


def _draw(
    rump: Spot = (-4, -6.5),
    chest: Spot = (2, -6),
    paws: Spot = (-4, 3),
    lift: Spot = (0, 0),
    tail: Spot = (190, 80),
    head: str = "calm",
    glow: tuple[Picture, ...] = (),
) -> Picture:
    """`paws` and `lift` say where the hind paws are, then the front ones."""

    def legs(shift: int, fur: str, skin: str) -> list[Picture]:
        feet = [(x + shift, -1.5 - up) for x, up in zip(paws, lift, strict=True)]
        return [
            part
            for top, (x, y), radius in zip((rump, chest), feet, (3, 1.8), strict=True)
            for part in (
                flat(CELL.limb([(top[0] + shift / 2, top[1] + 2), (x, y - 1)], [radius, 1]), fur),
                flat(CELL.limb([(x - 0.5, y), (x + 1.5, y)], [0.8, 0.8]), skin),
            )
        ]

    x, y = rump
    bristles = [
        CELL.polygon((x + n - 3, y - 6 + abs(n) / 3), (x + n + 1, y - 4), (x + n - 2, y - 2)) for n in (-1, 3)
    ]
    fur = shaded(CELL.limb([rump, chest], [5, 3.6]) | bristles[0] | bristles[1], "sSz", 3)
    fur = marked(fur, CELL.line((x - 1, y - 1), (x + 1, y), (x + 2, y + 2)), "s")
    return CELL.figure(
        [flat(CELL.limb(curl((x - 4, y + 2), 13, *tail), [1.1, 0.7, 0.6]), "q")],
        legs(3, "s", "p"),
        [*legs(0, "s", "q"), fur, CELL.put(HEADS[head], chest[0] - 1, chest[1] - 6)],
        glow=glow,
    )


def _gallop(n: int) -> Picture:
    turn = tau * n / 6
    stretch, rise = cos(turn), sin(turn)
    return _draw(
        (-4 - stretch * 1.5, -7.5 - rise * 1.2 - stretch),
        (2 + stretch, -7 + rise - stretch),
        (-5 - 5 * stretch, 3 + 5 * stretch),
        (max(0, 3 * rise + stretch), max(0, -3 * rise + stretch)),
        (198 + 12 * rise, 10 - 45 * cos(turn + 1)),
    )


def sprite() -> Sprite:
    body, jaws = fighting(BODY), [6, -12, 13, 11]
    rearing = [
        _draw(
            (-6, -6),
            (-2, -11),
            (-6, 3),
            (0, 5),
            (215, 70 * side),
            "gaping",
            (CELL.centre(TWINKLES[size], 2.5, -13.5),),
        )
        for side, size in ((1, 1), (-1, 3), (1, 2))
    ]
    snap = smear(CELL, (10, -7), (10, 8), -100, 70, 3, "wz")
    bite = [
        _draw((-6, -6), (-1, -5), tail=(205, 40)),
        *rearing,
        _draw((-1, -8), (7, -7), (-8, 9), (1, 2), (180, -20), "gaping"),
        _draw((0, -7), (7, -5), (-5, 8), (0, 0), (195, -50), glow=(snap,)),
        _draw((-2, -6.5), (4, -5), (-4, 6), tail=(200, 30)),
    ]
    sniffs = [(-6, 80), (-6, 60), (-7, 30), (-6, 10), (-7, 30), (-6, 60)]
    leaps = [
        ((-5, -7), (2, -11), (-9, 7), (0, 7), (160, 30)),
        ((-5, -10), (2, -8), (-9, 7), (5, 1), (205, 40)),
    ]
    return CELL.sprite(
        idle=Animation(
            [_draw(chest=(2, y), tail=(190, bend)) for y, bend in sniffs], [14, 8, 5, 5, 5, 8], boxes=body
        ),
        run=Animation([_gallop(n) for n in range(6)], 3, boxes=body),
        jump=Animation([_draw(*leap) for leap in leaps], 14, loop=False, boxes=body),
        bite=Animation(bite, [4, 5, 5, 4, 3, 4, 11], loop=False, boxes=fighting(BODY, {4: jaws, 5: jaws})),
        hurt=Animation(
            [_draw((-5, -6 - up), (-1, -9 - up), (-4, 5), (up, 5), (225, -70), "ouch") for up in (2, 0)],
            [5, 9],
            loop=False,
            boxes=body,
        ),
    )
