"""The archer's animations, in red and in green."""

from dataclasses import replace

from artwork.archer.sprites.figure import GROUND, ORIGIN, Pose, draw
from artwork.pixels import recolour
from artwork.sheets import Animation, Sprite

# The knee and sole of one leg through a whole stride, from the moment that it lands.
STRIDE = [
    ((16, 22), (18, GROUND)),
    ((15, 23), (14, GROUND)),
    ((12, 23), (10, GROUND)),
    ((10, 22), (6, 25)),
    ((10, 23), (6, 23)),
    ((13, 23), (9, 24)),
    ((16, 22), (13, 25)),
    ((17, 20), (18, 24)),
]
SWING = [(-3, 2), (-1, 3), (2, 2), (4, 1), (4, 1), (2, 3), (-1, 3), (-3, 1)]


def _drawn(poses: list[Pose], ticks: int | list[int], *, loop: bool = True) -> Animation:
    return Animation([draw(pose) for pose in poses], ticks, loop)


def _idle() -> Animation:
    breath = [Pose(), Pose(drop=1), Pose(drop=1, cape="sway"), Pose(cape="sway")]
    return _drawn([*breath, Pose(), Pose(face="shut"), *breath], [22, 12, 22, 12, 8, 7, 7, 12, 22, 12])


def _run() -> Animation:
    poses = [
        Pose(
            STRIDE[n],
            STRIDE[n - 4],
            SWING[n],
            SWING[n - 4],
            drop=(0, 1, 0, -1)[n % 4],
            lean=2,
            tip=("wave", "wave", "out", "out")[n % 4],
            cape=("wave", "wave", "out", "out")[n % 4],
        )
        for n in range(8)
    ]
    return _drawn(poses, 3)


def _jump() -> Animation:
    launch = Pose(((11, 23), (9, GROUND)), ((16, 21), (15, 26)), (-2, 3), (3, 0), drop=-1, lean=1)
    rise = replace(launch, near=((11, 23), (8, 26)), far=((17, 20), (16, 24)), far_hand=(4, -2), cape="sway")
    tuck = replace(rise, near=((13, 22), (9, 24)), hand=(-3, 2), far_hand=(4, 0), tip="out", cape="out")
    return _drawn([launch, rise, tuck], [4, 10, 6], loop=False)


def _fall() -> Animation:
    fall = Pose(((11, 22), (9, 26)), ((16, 22), (16, GROUND)), (-4, 1), (5, -2), -1, tip="up", cape="up")
    return _drawn([fall, replace(fall, hand=(-4, 2), far_hand=(5, -1), tip="wave", cape="wave")], 5)


def _cling() -> Animation:
    grip = Pose(((14, 23), (17, GROUND)), ((16, 20), (17, 23)), (8, 1), (5, -5), lean=-2, braced=True)
    return _drawn([grip, replace(grip, cape="sway")], 18)


def _cheer() -> Animation:
    crouch = Pose(((10, 24), (10, GROUND)), ((16, 24), (15, GROUND)), (1, 2), (3, 1), 2, face="glad")
    leap = Pose(hand=(-4, 1), far_hand=(6, -6), drop=-1, face="glad")
    crest = replace(leap, near=((10, 22), (7, 25)), far=((17, 21), (17, 25)), tip="out", cape="out")
    poses = [crouch, leap, crest, replace(leap, tip="up", cape="up"), crouch, replace(leap, drop=0)]
    lifts = [(0, -lift) for lift in (0, 4, 7, 4, 0, 0)]
    return replace(_drawn(poses, [6, 4, 10, 4, 5, 14]), offsets=lifts)


def sprites() -> dict[str, Sprite]:
    red = {
        "idle": _idle(),
        "run": _run(),
        "jump": _jump(),
        "fall": _fall(),
        "cling": _cling(),
        "cheer": _cheer(),
    }
    green = {
        name: replace(animation, frames=[recolour(frame, "Rro", "Ggl") for frame in animation.frames])
        for name, animation in red.items()
    }
    return {"archer_red": Sprite(ORIGIN, red), "archer_green": Sprite(ORIGIN, green)}
