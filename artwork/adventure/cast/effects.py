"""Bullets and puffs, each centred on its origin."""

from artwork.adventure.cast.cell import Cell, marked
from artwork.adventure.cast.fire import flame, sparks
from artwork.pixels import Picture
from artwork.platformer.cast.shapes import ball
from artwork.platformer.heroes.drawing import flat, polar, shaded
from artwork.sheets import Animation, Sprite

SHOT = Cell((16, 16), (8, 8))
PUFF = Cell((40, 40), (20, 20))


def _seed(n: int) -> Picture:
    husk = shaded(SHOT.limb([polar(-1.5, n * 45), polar(4, n * 45)], [3, 2.4, 0.7]), "glL", 1)
    return SHOT.figure([marked(husk, SHOT.disc((-1, -1), 1.1), "w")])


def _orb(n: int, ramp: str, points: int) -> Picture:
    """A bright heart inside a dark outline can be seen against anything."""
    rays = [
        SHOT.limb([(0, 0), polar(5.5, (turn + n / 4) * 360 / points)], [2.4, 0.6]) for turn in range(points)
    ]
    rings = [
        flat(SHOT.disc((0, 0), radius + n % 2 * 0.5), tone)
        for radius, tone in zip((3.6, 2.7, 1.6), ramp, strict=True)
    ]
    return SHOT.figure([*(flat(ray, ramp[0]) for ray in rays), *rings])


def shot() -> Sprite:
    return SHOT.sprite(
        seed=Animation([_seed(n) for n in range(8)], 3),
        dust=Animation([_orb(n, "pqw", 0) for n in range(2)], 6),
        spark=Animation([_orb(n, "oyw", 4) for n in range(4)], 3),
    )


def _star(inner: float, outer: float, width: float, colour: str) -> Picture:
    rays = (
        PUFF.limb([polar(inner, angle), polar(outer * (1 - n % 2 * 0.35), angle)], [width, 0.5])
        for n, angle in enumerate(range(20, 380, 45))
    )
    return PUFF.merge(*(flat(ray, colour) for ray in rays))


def _smoke(n: int) -> Picture:
    sizes = (9, 11, 9, 7, 4, 2)[n], (7, 9, 8, 5, 3, 1)[n]
    return PUFF.merge(
        *(
            PUFF.centre(
                ball(sizes[k % 2], sizes[k % 2], "Szw" if n < 3 else "sSz"),
                *polar((3, 7, 10, 12, 13, 14)[n], k * 51 + 10, (0, -n * 0.7)),
            )
            for k in range(7)
        ),
        flat(PUFF.disc((0, 0), 6 - 3 * n), "w"),
    )


def _dust(n: int) -> Picture:
    return PUFF.merge(
        *(
            PUFF.centre(ball(size, size, "Szw"), side * (3 + n * pace), -2 - n * rise)
            for side in (-1, 1)
            for size, pace, rise in (((4, 6, 5, 3, 2)[n], 2.2, 0.5), ((3, 4, 3, 2, 1)[n], 0.8, 1))
        )
    )


def _burn(n: int) -> Picture:
    size = (3, 5.5, 6, 4.5, 3, 1.5)[n]
    tongues = [
        flame(PUFF, (x, 5 - n * 1.5), size * share, n / 3 + x, x / 2)
        for x, share in ((-5, 0.6), (5, 0.65), (0, 1))
    ]
    return PUFF.merge(*tongues, sparks(PUFF, (0, -n), 7 + n * 1.4, range(-170, 0, 32), 2 - n // 2))


def puff() -> Sprite:
    hit = [
        PUFF.merge(_star(0, 11, 3.4, "y"), _star(0, 8, 2.6, "w")),
        PUFF.merge(_star(4, 16, 2.4, "O"), _star(4, 13, 1.5, "w")),
        _star(10, 17, 1.2, "y"),
        sparks(PUFF, (0, 0), 17, range(20, 380, 45), 1),
    ]
    return PUFF.sprite(
        hit=Animation(hit, 3, loop=False),
        smoke=Animation([_smoke(n) for n in range(6)], 4, loop=False),
        dust=Animation([_dust(n) for n in range(5)], 4, loop=False),
        burn=Animation([_burn(n) for n in range(6)], 4, loop=False),
    )
