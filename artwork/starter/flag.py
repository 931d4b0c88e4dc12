"""The goal: a paw-print banner that waits at half mast."""

from math import cos, sin, tau

from artwork.pixels import Picture, blank, figure, grid, grids, recolour, rippled, stamp
from artwork.sheets import Animation, Sprite

SIZE = (40, 48)
FRAMES = 8

CLOTH = grid("""
    OOOOOOOOOOOOOOOOO
    rrrrrrrrrrrrrrrr.
    rrrrwwrwwrrrrrr..
    rrrrwwrwwrrrrr...
    rrwrrrrrrrwrr....
    rrwrrwwwrrwr.....
    rrrrwwwwwrrrr....
    rrrrwwwwwrrrrr...
    rrrrrrrrrrrrrrr..
    rrrrrrrrrrrrrrrr.
    OOOOOOOOOOOOOOOOO
""")
POLE = grid("wc\n" * 32)
KNOB = grid(".yy.\nywyO\nyyOo\n.Oo.")
PLINTH = grid("""
    ..zzzzzS..
    ..zSSSSs..
    zzzzzzzzSS
    zSSSSsSSSs
    SSsssssSss
""")
SPARKS = grids("""
    ..... ..... ..y.. .....
    ..... ..y.. ..w.. ..w..
    ..w.. .ywy. ywwwy .w.w.
    ..... ..y.. ..w.. ..w..
    ..... ..... ..y.. .....
""")
CONFETTI = [
    (3, 8, "q"),
    (9, 20, "y"),
    (13, 4, "L"),
    (26, 24, "w"),
    (32, 21, "q"),
    (6, 26, "w"),
    (36, 27, "y"),
]


def _cloth(frame: int, gust: float) -> Picture:
    cloth, drops = CLOTH.copy(), []
    for x in range(cloth.shape[1]):
        phase = tau * (x / 15 - frame / FRAMES)
        drops.append(2 + round(gust * min(1, x / 7) * sin(phase)))
        if cos(phase) < -0.75:
            cloth[:, x] = recolour(CLOTH, "rOw", "Roc")[:, x]
    return rippled(cloth, drops)


def _flag(frame: int, top: int, gust: float) -> Picture:
    return figure(
        SIZE, [(_cloth(frame, gust), 22, top)], [(POLE, 19, 10)], [(KNOB, 18, 5)], [(PLINTH, 15, 42)]
    )


def _raised(frame: int) -> Picture:
    picture = _flag(frame, 9, 1.7)
    for n, (x, y, colour) in enumerate(CONFETTI):
        age = (frame + 3 * n) % FRAMES
        size = (1, 1) if age in (0, FRAMES - 1) else ((2, 1), (2, 2), (1, 2))[age % 3]
        stamp(picture, blank(*size, colour), x + round(1.5 * sin(tau * age / FRAMES)), y + 2 * age)
    for x, y, delay in ((11, 1, 0), (27, 1, 3), (8, 13, 5)):
        if (age := (frame + delay) % FRAMES) < len(SPARKS):
            stamp(picture, SPARKS[age], x, y)
    return picture


def sprite() -> Sprite:
    animations = {
        "wave": Animation([_flag(frame, 17, 1.2) for frame in range(FRAMES)], 7),
        "raised": Animation([_raised(frame) for frame in range(FRAMES)], 5),
    }
    return Sprite((20, 48), animations)
