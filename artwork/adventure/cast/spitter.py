"""The spitter, a pitcher plant that swells and blushes before it spits."""

from math import sin, tau

from artwork.adventure.cast.cell import Cell, curl, fighting, marked
from artwork.pixels import Picture
from artwork.platformer.cast.shapes import sketch
from artwork.platformer.heroes.drawing import Spot, polar, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((48, 40), (24, 36))
BODY = [-8, -23, 16, 23]
EYE = sketch("kk wwkk wwkw wwkw .ww")


def _draw(
    head: Spot, swell: float = 0, gape: float = 0, aim: float = 0, ramp: str = "Ppq", leaves: float = 0
) -> Picture:
    x, y = head
    radius = 6 + swell
    stem = shaded(CELL.limb([(0, -2), (-2, -6), (x - 3, y + 6), head], [2.2, 1.5, 1.5]), "Ggl", 1)
    fronds = [curl((side, -2), 11, -90 + side * (32 + leaves), side * 75) for side in (-1, 1)]
    petals = [
        shaded(CELL.limb([head, polar(radius + 4, aim + angle, head)], [3, 2.6, 0.7]), "glL", 1)
        for angle in (140, 185, 230)
    ]
    lips = polar(radius + 2 + gape / 2, aim, head)
    bulb = shaded(CELL.disc(head, radius) | CELL.limb([head, lips], [4, 2]), ramp, 2)
    for distance, angle in ((0.6, 185), (0.6, 120)):
        bulb = marked(bulb, CELL.disc(polar(radius * distance, aim + angle, head), 1.1), "y")
    mouth = marked(
        shaded(CELL.disc(lips, 2 + gape / 3, 3 + gape), "oOy", 1),
        CELL.disc((lips[0] + 0.5, lips[1]), 0.7 + gape / 3, 1 + gape),
        "k",
    )
    eye = CELL.centre(EYE, *polar(radius * 0.42, aim - 60, head))
    return CELL.figure(
        [stem],
        [
            marked(shaded(CELL.limb(frond, [1, 2.3, 2, 0.6]), "Ggl", 1), CELL.line(*frond[1:-1]), "l")
            for frond in fronds
        ],
        petals,
        [bulb, eye],
        [mouth],
    )


def sprite() -> Sprite:
    body = fighting(BODY)
    idle = [
        _draw(
            (sin(tau * n / 6), -16 + n % 3 // 2),
            0,
            n % 6 // 4,
            6 * sin(tau * n / 6 - 1),
            leaves=5 * sin(tau * n / 6),
        )
        for n in range(6)
    ]
    spit = [
        _draw((-2, -16), 0.6, aim=-10, leaves=-6),
        _draw((-4, -15), 1.4, aim=-18, ramp="Rqw", leaves=-14),
        _draw((-5, -14), 2.2, aim=-22, ramp="roy", leaves=-22),
        _draw((5, -16), -0.8, 3, leaves=14),
        _draw((3, -16), -0.4, 2, 6, leaves=8),
        _draw((1, -16), 0, 1),
    ]
    hurt = [_draw((-5, -14), -0.5, 2.5, -50, leaves=-20), _draw((2, -13), 0, 1, 30, leaves=14)]
    return CELL.sprite(
        idle=Animation(idle, 9, boxes=body),
        spit=Animation(spit, [8, 8, 8, 4, 5, 7], loop=False, boxes=body),
        hurt=Animation(hurt, [5, 9], loop=False, boxes=body),
    )
