"""The boss: an owl with a moustache, under the glass dome of a brass walker."""

from dataclasses import dataclass, replace
from math import cos, sin, tau

import numpy as np

from artwork.pixels import (
    Part,
    Picture,
    Point,
    compose,
    grown,
    outlined,
    oval,
    paint,
    recolour,
    shifted,
)
from artwork.platformer.cast import owl
from artwork.platformer.cast.shapes import (
    BRASS,
    STAR,
    ball,
    bevelled,
    centred,
    cog,
    edged,
    path,
    polygon,
    puff,
    rod,
    sketch,
)
from artwork.sheets import Animation, Sprite

CELL = (88, 72)
GRIN = sketch("kkkkkkkkkkkkk kokookookookk kykyykyykyyk .kkwwkwwkyyk ..kyykyykkk ...kkkkkk")
FOOT = sketch("...yyOOt ..yOOOOOtt.. .yOOtttttEzzw yOtEEEEEEeSSzw tEeeeeeeeesssSz")
CHIMNEY = sketch(
    "yyOOOtE OOtttEe .zwSSs .zwSSs .zzSSs .OyOtE .zzSSs .zzSSs .zzSSs .zzSSs .zzSSss .zSSSSss ..Sssss"
)
KEY = sketch(".yyO yO.Ot y...t yO.Ot .yOOt ..OOzzzz ..OtSSss .yOOt yO.Ot y...t Ot.tE .ttE")


@dataclass(frozen=True)
class Pose:
    """Places are relative to the walker at rest."""

    body: Point = (0, 0)
    near_foot: Point = (0, 0)
    far_foot: Point = (0, 0)
    gun: Point = (0, 0)
    owl: Point = (0, 0)
    hat: Point = (0, 0)
    eyes: str = "glare"
    shouting: bool = False
    dome_open: bool = False
    hot: bool = False
    phase: int = 0
    extras: tuple[Part, ...] = ()


def _leg(hip: Point, foot: Point) -> Picture:
    ankle = (foot[0] - 1, foot[1] - 5)
    bend = max(1.0, 110 - (ankle[1] - hip[1]) ** 2 / 2.2) ** 0.5 * 0.8
    knee = ((hip[0] + ankle[0]) / 2 - bend, (hip[1] + ankle[1]) / 2)
    bones = outlined(bevelled(path(CELL, [hip, knee, ankle], "S", 4), "z", "s"))
    return compose(
        CELL,
        (bones, 0, 0),
        (edged(FOOT), foot[0] - 8, foot[1] - 7),
        centred(edged(ball(5, 5, "EtOy")), *knee),
    )


def _dome() -> Picture:
    glass = oval(34, 46, "a")[:23]
    mass = np.pad(glass > 0, ((1, 1), (1, 1)), mode="constant")
    mass[-1] = mass[-2]
    rim = (mass & grown(~mass))[1:-1, 1:-1]
    ys, xs = np.indices(glass.shape)
    paint(glass, glass > 0, "B")
    paint(glass, (glass > 0) & ~shifted(glass > 0, -3, 0), "b")
    paint(glass, rim, "a")
    paint(glass, rim & (xs + ys < 26), "w")
    paint(glass, shifted(rim & (xs < 11) & (ys > 2) & (ys < 10), 2, 1), "A")
    return edged(glass)


def _open_dome() -> Picture:
    """Thrown back on its hinge, so that we see into it."""
    glass = np.rot90(_dome())[:, [*range(12), *range(12, 25, 2)]]
    mouth = compose((8, 36), (oval(8, 36, "O"), 0, 0), (oval(4, 32, "n"), 2, 2))
    return compose(
        (24, 38),
        (glass, 0, 1),
        (path((24, 38), [(6, 16), (8, 11), (11, 8)], "a"), 0, 0),
        (edged(mouth), 13, 0),
    )


def _hull(pose: Pose) -> Picture:
    hull = ball(40, 32, BRASS)[10:].copy()
    ys, xs = np.indices(hull.shape)
    seam = (hull > 0) & (ys == 18 - (xs - 20) ** 2 // 70)
    paint(hull, seam, "e")
    paint(hull, shifted(seam, 0, -2) & (xs % 5 == 1), "y")
    collar = rod(40, "yOEk")
    paint(collar[1:2], np.arange(40)[None] % 5 == 2, "w")
    fire = recolour(GRIN, "oyw", "roy") if pose.phase % 2 else GRIN
    if pose.dome_open:
        fire = recolour(GRIN, "oyw", "ddR")
    return edged(compose((40, 22), (hull, 0, 0), (collar, 0, 0), (fire, 24, 5)))


def _gun(pose: Pose) -> Picture:
    wheel = bevelled(cog(15, 6, pose.phase / 4, "S"), "z", "s")
    return compose(
        (42, 19),
        (edged(rod(22, "zwzSSs")), 12, 7),
        (edged(rod(3, "ywyOOtEe")), 20, 6),
        (edged(rod(4, "OywyOOttEe")), 32, 5),
        (edged(wheel), 0, 0),
        centred(edged(ball(7, 7, "Rroy" if not pose.dome_open else "dRRr")), 8, 8),
    )


def draw(pose: Pose) -> Picture:
    x, y = 44 + pose.body[0], 37 + pose.body[1]
    key = KEY[[range(12), [0, 2, 4, 5, 6, 7, 9, 11], [4, 5, 6, 7], [0, 2, 4, 5, 6, 7, 9, 11]][pose.phase % 4]]
    far = _leg((x + 8, y + 17), (54 + pose.far_foot[0], 72 + pose.far_foot[1]))
    near = _leg((x - 6, y + 17), (37 + pose.near_foot[0], 72 + pose.near_foot[1]))
    dome: Part = (_dome(), x - 18, y - 23)
    if pose.dome_open:
        dome = (_open_dome(), x - 37, y - 35)
    seat = (x - 16 + pose.owl[0], y - 29 + pose.owl[1])
    machine = compose(
        CELL,
        (recolour(far, "yOtEzSw", "OtEeSsz"), 0, 0),
        centred(edged(key), x - 24, y + 11),
        (edged(CHIMNEY), x - 25, y - 12 + pose.phase % 2),
        dome,
        (owl.head(pose.eyes, pose.hat, pose.hot), *seat),
        (near, 0, 0),
        (_hull(pose), x - 21, y - 1),
        (owl.moustache(pose.eyes, pose.shouting), *seat),
    )
    gun = compose(CELL, (_gun(pose), x - 14 + pose.gun[0], y + 4 + pose.gun[1]))
    machine = compose(CELL, (machine, 0, 0), (gun, 0, 0))
    if pose.hot:
        machine[y:] = recolour(machine[y:], "eEtO", "Rroo")
    smoke = [
        centred(puff(size, "sSz"), x - 21 - drift, y - 15 - rise)
        for size, drift, rise in [((3, 0, 0), (5, 1, 3), (6, 3, 7), (3, 5, 12))[pose.phase % 4]]
    ]
    return compose(CELL, *smoke, (machine, 0, 0), *pose.extras)


def _clouds(*places: tuple[int, int, int], ramp: str = "Szww") -> tuple[Part, ...]:
    return tuple(centred(puff(size, ramp), x, y) for x, y, size in places)


def _stride(step: int, reach: int, lift: int) -> Pose:
    def foot(angle: float) -> Point:
        return round(-reach * cos(angle)), -round(lift * max(0, sin(angle)))

    angle = tau * step / 8
    bob, lag = (1, 0, -2, -1)[step % 4], (1, 1, 0, 0)[step % 4]
    near, far = foot(angle), foot(angle + tau / 2)
    return Pose((0, bob), (near[0] + 2, near[1]), (far[0] - 3, far[1]), (0, lag), (0, lag), phase=step)


def _charge(step: int) -> Pose:
    dust = _clouds((24 - step % 4 * 5, 68 - step % 4, (5, 8, 6, 3)[step % 4]))
    jet = sketch("....rroo .rrooyyyy rooyywwww .rrooyyyy ....rroo")[:, step % 2 * 3 :]
    pose = _stride(step, 10, 6)
    return replace(
        pose,
        body=(5, pose.body[1] + 3),
        owl=(2, 1),
        hat=(-2, 0),
        eyes="fury",
        shouting=True,
        extras=(*dust, (np.rot90(jet, -1), 26, 28 + pose.body[1] - jet.shape[1])),
    )


def _stunned(step: int) -> Pose:
    angles = [tau * (n / 3 + step / 18) for n in range(3)]
    stars = tuple(centred(edged(STAR), 45 + 15 * cos(a), 15 + 3 * sin(a)) for a in angles)
    sway = (-1, 0, 1, 1, 0, -1)[step]
    return Pose(
        (0, 5), (-3, 0), (3, 0), (-1, 3), (sway, -1), (2 * sway, 0), "dizzy", True, True, extras=stars
    )


def _rage(step: int) -> Pose:
    jets = [
        (44 + side * (20 + 5 * n + step % 2 * 2), 30 - 5 * n - step % 2 * 2, 4 + 2 * n + (step + n) % 2)
        for side in (-1, 1)
        for n in (3, 2, 1, 0)
    ]
    shake = 1 if step % 2 else -1
    return Pose(
        (shake, -3),
        gun=(0, -shake),
        hat=(0, -(step % 2)),
        eyes="fury",
        shouting=True,
        hot=step % 4 < 2,
        phase=step,
        extras=_clouds(*jets),
    )


def _defeated(step: int) -> Pose:
    smoke = [
        (66 + (n + step) % 2 + n, 46 - 9 * n - 2 * step, (5, 8, 6)[n] - (step if n == 2 else 0))
        for n in range(3)
    ]
    spark = centred(STAR, *((30, 56), (58, 52), (44, 64), (26, 48))[step])
    fallen = centred(edged(bevelled(cog(9, 5, 0, "O"), "y", "E")), 14, 67)
    extras = (*_clouds(*smoke, ramp="ssSz"), spark, fallen)
    return Pose((0, 13), (-9, 0), (14, 0), (1, 1), (1, step // 2), (5, 1), "out", True, True, extras=extras)


def _shoot() -> list[Pose]:
    burst = [(10 + r * cos(tau * n / 14), 10 + r * sin(tau * n / 14)) for n, r in enumerate([10, 5] * 7)]
    flash = compose((21, 21), (polygon((21, 21), burst, "O"), 0, 0), centred(ball(11, 11, "yww"), 10, 10))
    return [
        Pose((-1, 1), gun=(-2, 0), phase=1),
        Pose((-2, 2), gun=(-4, -1), eyes="fury", phase=2, extras=_clouds((67, 53, 4), ramp="oyw")),
        Pose((-2, 2), gun=(-5, -1), eyes="fury", phase=3, extras=_clouds((67, 53, 8), ramp="oyw")),
        Pose((1, 0), gun=(1, 0), eyes="fury", shouting=True, extras=(centred(flash, 77, 52),)),
        Pose(
            (-4, 0),
            gun=(-4, -1),
            owl=(2, 0),
            hat=(1, -1),
            shouting=True,
            extras=_clouds((70, 50, 10), (78, 52, 6)),
        ),
        Pose((-2, 1), gun=(-1, 0), phase=2, extras=_clouds((75, 45, 6), (81, 48, 3))),
    ]


def _play(poses: list[Pose], ticks: int | list[int], loop: bool = True) -> Animation:
    return Animation([draw(pose) for pose in poses], ticks, loop)


def sprite() -> Sprite:
    idle = [
        Pose((0, (0, 1, 1, 0)[n % 4]), gun=(0, n % 4 // 2), eyes="blink" if n == 7 else "glare", phase=n)
        for n in range(8)
    ]
    crouch = [
        Pose((x, y), gun=(0, -1), owl=(0, 1), eyes="fury", phase=n)
        for n, (x, y) in enumerate(((0, 2), (0, 5), (0, 8), (-1, 9), (1, 9), (0, 9)))
    ]
    leap = [Pose((0, -6), (1, -n), (-3, -3 + n), (0, 2), (0, 2), shouting=True, phase=n) for n in (0, 1)]
    slam = [
        Pose(
            (0, drop),
            (-4, 0),
            (4, 0),
            (0, 1),
            (0, 2 - n if n < 3 else 0),
            (0, -(n in (1, 2))),
            "blink" if n == 0 else "glare",
            phase=n,
            extras=_clouds(
                *(
                    (44 + s * (20 + 4 * n + 5 * k), 68 - n + 2 * k, size - 3 * k)
                    for s in (-1, 1)
                    for k in (0, 1)
                )
            ),
        )
        for n, (drop, size) in enumerate(((11, 8), (9, 11), (5, 9), (-1, 6), (0, 4)))
    ]
    animations = {
        "idle": _play(idle, 8),
        "walk": _play([_stride(step, 6, 5) for step in range(8)], 5),
        "crouch": _play(crouch, 4, loop=False),
        "leap": _play(leap, 5),
        "slam": _play(slam, [5, 5, 5, 5, 4], loop=False),
        "shoot": _play(_shoot(), [6, 5, 5, 4, 5, 5], loop=False),
        "charge": _play([_charge(step) for step in range(8)], 3),
        "stunned": _play([_stunned(step) for step in range(6)], 6),
        "rage": _play([*crouch[:2], *(_rage(step % 4) for step in range(12)), idle[1]], 4, loop=False),
        "defeated": _play([_defeated(step) for step in range(4)], 8),
    }
    return Sprite((44, 72), animations)
