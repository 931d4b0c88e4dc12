"""The spitter, a pitcher plant that swells and blushes before it spits."""

from math import sin, tau

from artwork.adventure.cast.cell import Cell, curl, fighting, marked
from artwork.pixels import Picture
from artwork.platformer.heroes.drawing import Spot, flat, polar, shaded
from artwork.sheets import Animation, Sprite

CELL = Cell((48, 40), (24, 36))
BODY = [-8, -23, 16, 23]


def _draw(
    head: Spot, swell: float = 0, gape: float = 0, aim: float = 0, ramp: str = "Ppq", leaves: float = 0
) -> Picture:
    x, y = head
    radius = 5.6 + swell
    stem = shaded(CELL.limb([(0, -2), (-2, -6), (x - 3, y + 6), head], [2.2, 1.5, 1.5]), "Ggl", 1)
    fronds = [curl((side, -2), 10, -90 + side * (42 + leaves), side * 75) for side in (-1, 1)]
    petals = [
        shaded(CELL.limb([head, polar(radius + 4, aim + angle, head)], [3, 2.6, 0.7]), "glL", 1)
        for angle in (140, 185, 230)
    ]
    lips = polar(radius + 2 + gape / 2, aim, head)
    bulb = shaded(CELL.disc(head, radius) | CELL.limb([head, lips], [4, 2]), ramp, 3)
    for distance, angle in ((0.6, 170), (0.55, 105), (0.7, 225)):
        bulb = marked(bulb, CELL.disc(polar(radius * distance, aim + angle, head), 1.1), "y")
    mouth = marked(
        shaded(CELL.disc(lips, 2 + gape / 3, 3 + gape), "oOy", 1),
        CELL.disc((lips[0] + 0.5, lips[1]), 0.7 + gape / 3, 1 + gape),
        "k",
    )
    eye = polar(radius * 0.45, aim - 55, head)
    bulb = marked(marked(bulb, CELL.disc(eye, 1.9), "w"), CELL.disc((eye[0] + 0.8, eye[1]), 0.8, 1.4), "k")
    bulb = marked(bulb, CELL.line((eye[0] - 2.5, eye[1] - 3), (eye[0] + 1.5, eye[1] - 1.5)), "k")
    return CELL.figure(
        [stem],
        [
            marked(shaded(CELL.limb(frond, [1, 2.3, 2, 0.6]), "Ggl", 1), CELL.line(*frond[1:-1]), "l")
            for frond in fronds
        ],
        [flat(CELL.disc((0, -1), 3, 2) & (CELL.offsets()[1] < -1), "G")],
        petals,
        [bulb],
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
