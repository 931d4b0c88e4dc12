"""The crab, which wears a fallen bell as armour and holds its claw high before it snaps."""

from math import cos, sin, tau

from artwork.adventure.cast.cell import Cell, curl, fighting, marked
from artwork.adventure.cast.fire import smear
from artwork.pixels import Picture
from artwork.platformer.cast.shapes import sketch
from artwork.platformer.heroes.drawing import TWINKLES, Spot, flat, named, polar, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((72, 48), (32, 44))
BODY = [-12, -21, 26, 21]
BELL = sketch("""
    ........tOOt
    ........t..E
    ......jHHHjjjJ
    ....jHhhHHjjjjJJ
    ...jHhwhHjjjjjJJJ
    ...jHhhHHjjjkjJJJ
    ...OyyOOOtttktEEE
    ...jHhHHjjjkjjJJn
    ...jHhHjjjjjkjJJn
    ..jjHhHjjjjjjjJJnn
    ..jHhHHjjjjjjjJJJn
    .jjHHHjjjjjjjjjJJnn
    OyywyyOOOOOttttEEEEe
    tOOOOOttttttEEEEEeee
""")
EYES = named(
    "calm cross ouch",
    """
    wwww.www kwww.wwk wwww.www
    wwkw.wkw ykky.kky wkww.wkw
    wwkw.wkw yyry.ryy wwkw.kww
    zwwz.zww Oyyy.yyO wkww.wkw
    .ro...o. .ro...o. .ro...o.
    .rr...r. .rr...r. .rr...r.
    .rr...r. .rr...r. .rr...r.
    .rr...r. .rr...r. .rr...r.
    """,
)


def _claw(wrist: Spot, angle: float, gape: float, ramp: str) -> list[Picture]:
    palm = polar(2, angle, wrist)
    upper = CELL.limb(curl(polar(2, angle - 70, palm), 10, angle - gape - 15, 60), [3, 2.4, 0.7])
    lower = CELL.limb(curl(polar(2.5, angle + 70, palm), 8, angle + gape + 20, -55), [2, 1.5, 0.7])
    claw = shaded(CELL.disc(palm, 4.2) | upper | lower, ramp, 2)
    seam = CELL.line(polar(2.5, angle, palm), polar(9, angle, palm))
    return [marked(marked(claw, ~CELL.disc(palm, 7.5), "w"), seam, "k")]


def _draw(
    wrist: Spot = (10, -7),
    angle: float = -15,
    gape: float = 10,
    shift: Spot = (0, 0),
    step: float | None = None,
    eyes: str = "calm",
    ramp: str = "roO",
    glow: tuple[Picture, ...] = (),
) -> Picture:
    x, y = shift
    legs = []
    for n, (hip, foot) in enumerate(((-6, -12), (-3, -6), (2, 1))):
        turn = None if step is None else tau * (step + n / 3)
        along, up = (0, 0) if turn is None else (2 * cos(turn), max(0, -2.4 * sin(turn)))
        points = [
            (hip + x, y - 7),
            (foot + along / 2 + x / 2, y / 2 - 5.5 - up),
            (foot + along - 0.5, -1.5 - up),
        ]
        legs.append([shaded(CELL.limb(points, [1.5, 1.4, 0.7]), "roO", 1)])
    return CELL.figure(
        [CELL.put(EYES[eyes], x + 4, y - 20), shaded(CELL.disc((x + 2, y - 8), 9, 4.6), "Rro", 2)],
        *legs,
        [CELL.put(BELL, x - 14, y - 22)],
        [flat(CELL.limb([(x + 6, y - 7), (x + 11, y - 7), wrist], [1.7, 1.7]), "r")],
        _claw(wrist, angle, gape, ramp),
        glow=glow,
    )


def sprite() -> Sprite:
    body, reach = fighting(BODY), [10, -18, 21, 18]
    windup = [
        _draw((13, -11), -35, 20, (-1, 0), eyes="cross"),
        _draw((15, -19), -70, 35, (-2, 1), eyes="cross"),
        *(
            _draw(
                (14 + n, -22), -90, 42, (-3, 1), None, "cross", ramp, (CELL.centre(TWINKLES[3 - n], 15, -35),)
            )
            for n, ramp in enumerate(("Oyw", "roO"))
        ),
    ]
    snap = [
        CELL.merge(
            smear(CELL, (10, -13), (22, 22), -95, 30, 9, "wyO"), _draw((18, -9), 0, 30, (3, 0), eyes="cross")
        ),
        _draw((19, -7), 5, -8, (4, 1), eyes="cross", glow=(CELL.centre(TWINKLES[3], 31, -6),)),
        _draw((18, -6), 5, -5, (3, 2)),
        _draw((14, -7), -5, 4, (1, 1)),
    ]
    return CELL.sprite(
        idle=Animation(
            [_draw(gape=gape, shift=(0, y)) for gape, y in ((10, 0), (22, 0), (0, 1), (10, 1))],
            [18, 8, 6, 14],
            boxes=body,
        ),
        walk=Animation(
            [_draw((10, -7 - n // 3), shift=(0, -(n % 3 == 1)), step=n / 6) for n in range(6)], 5, boxes=body
        ),
        windup=Animation(windup + windup[2:], [5, 5, 5, 5, 5, 5], loop=False, boxes=body),
        snap=Animation(snap, [3, 4, 15, 8], loop=False, boxes=fighting(BODY, {0: reach, 1: reach})),
        hurt=Animation(
            [_draw((12, -9), -35, 35, (-2, y), eyes="ouch") for y in (-2, 2)], [5, 9], loop=False, boxes=body
        ),
    )
