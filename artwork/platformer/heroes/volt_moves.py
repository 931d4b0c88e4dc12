"""Volt's animations. Each one he can fire from has a twin with the cannon out."""

from dataclasses import replace

from artwork.platformer.heroes.drawing import TWINKLES, centred, tumble
from artwork.platformer.heroes.volt import JETS, ORIGIN, Pose, draw, from_behind
from artwork.sheets import Animation, Sprite

Move = tuple[list[Pose], int | list[int]]


def _idle() -> Move:
    stand = Pose()
    bounce = [stand, Pose(drop=1), Pose(drop=1, aerial="ahead"), Pose(aerial="back")]
    crackle = [Pose(glow=(centred(TWINKLES[size], 0.5, -24.5),)) for size in (1, 2, 1)]
    poses = [*bounce, stand, Pose(eyes="shut"), *bounce[1:], *bounce, *crackle, *bounce[1:]]
    return poses, [18, 6, 16, 6, 12, 6, 6, 16, 6, 18, 6, 16, 6, 6, 6, 6, 6, 16, 6]


def _run() -> Move:
    stride = [(4, -4), (1, -3), (-3, -3), (-6, -3), (-7, -5), (-5, -5), (0, -5), (4, -6)]
    hands = [(-8, -10), (-6, -8), (-4, -8), (-2, -8), (0, -9), (-2, -8), (-4, -8), (-7, -9)]
    poses = [
        Pose(
            feet=(stride[n], stride[(n + 4) % 8]),
            hand=hands[n],
            cannon=((5, 4, 3, 2, 1, 2, 3, 5)[n], -9),
            drop=(-1, 0, -1, -2)[n % 4],
            lean=2,
            aerial=("back", "back", "flat", "flat")[n % 4],
        )
        for n in range(8)
    ]
    return poses, 3


def _jump() -> Move:
    launch = Pose(((-4, -3), (0, -3)), (-6, -7), (2, -8), drop=-2, eyes="up", aerial="flat")
    rise = Pose(((-5, -3), (2, -6)), (-8, -9), (6, -17), drop=-1, eyes="up", aerial="back", raised=True)
    poses = [
        replace(launch, glow=((JETS[0], -4, 0), (JETS[0], 1, 0))),
        replace(rise, glow=((JETS[0], -5, 0), (JETS[1], 2, -3))),
        replace(rise, glow=((JETS[1], -5, 0),)),
        replace(rise, feet=((-5, -4), (2, -6)), eyes="open", aerial="up"),
    ]
    return poses, [4, 5, 5, 6]


def _fall() -> Move:
    fall = Pose(((-6, -4), (2, -3)), (-10, -14), (5, -12), drop=-1)
    return [fall, replace(fall, feet=((-6, -5), (2, -4)), hand=(-10, -13), aerial="ahead")], 5


def _slide() -> Move:
    slide = Pose(((4, -3), (7, -5)), (-12, -9), (1, -14), 6, -4, 1, "fierce", "flat", muzzle=-5)
    sparks = [centred(TWINKLES[size], x, y) for size, x, y in ((1, -11, -2), (2, -13, -3), (0, -15, -6))]
    return [replace(slide, glow=(spark,)) for spark in sparks], 3


def _wall_slide() -> Move:
    """Posed with his back to the wall and then mirrored, so that he looks and fires away from it."""
    cling = Pose(((-5, -3), (-3, -6)), (-6, -12), (3, -9), lean=2, looks_back=True)
    sparks = [centred(TWINKLES[size], -4.5, y) for size, y in ((2, -12), (1, -16), (0, -20))]
    aerials = ("up", "ahead", "up")
    return [replace(cling, glow=(s,), aerial=a) for s, a in zip(sparks, aerials, strict=True)], 3


def _cheer() -> Animation:
    crouch = Pose(drop=2, eyes="glad", aerial="ahead")
    leap = Pose(((-6, -4), (3, -5)), (-10, -15), (7, -19), drop=-1, eyes="glad", raised=True)
    poses = [
        crouch,
        replace(leap, feet=crouch.feet, aerial="flat"),
        *(replace(leap, glow=(centred(TWINKLES[size], 9, y),)) for size, y in ((2, -24), (3, -26))),
        replace(leap, aerial="ahead", glow=(centred(TWINKLES[1], 9, -28),)),
        replace(crouch, drop=1, aerial="back"),
        Pose(eyes="glad"),
    ]
    lifts = [(0, -lift) for lift in (0, 5, 8, 8, 5, 0, 0)]
    return Animation([draw(pose) for pose in poses], [7, 4, 5, 6, 4, 5, 8], offsets=lifts)


def sprite() -> Sprite:
    moves = {
        "idle": _idle(),
        "run": _run(),
        "jump": _jump(),
        "fall": _fall(),
        "slide": _slide(),
        "wall_slide": _wall_slide(),
    }
    animations = {}
    for suffix, shooting in (("", False), ("_shoot", True)):
        for name, (poses, ticks) in moves.items():
            frames = [draw(pose, shooting=shooting) for pose in poses]
            animations[name + suffix] = Animation(frames, ticks, loop=name != "jump")
        rungs = [from_behind(reach, shooting=shooting) for reach in (3, 2, -2, -3, -2, 2)]
        animations["climb" + suffix] = Animation(rungs, [6, 3, 3, 6, 3, 3])
        animations["climb_still" + suffix] = Animation([rungs[1]], 6)
    reel = Pose(((-3, -4), (4, -6)), (-10, -11), (5, -13), lean=-2, eyes="ouch", aerial="ahead")
    shocks = [
        replace(reel, nod=-1 - n, glow=tuple(centred(TWINKLES[2 - n], *place) for place in places))
        for n, places in enumerate((((-11, -20), (9, -19)), ((-13, -6), (11, -23))))
    ]
    animations["hurt"] = Animation([draw(pose) for pose in shocks], 5)
    animations["dead"] = Animation(
        tumble(draw(replace(reel, lean=0, hand=(-8, -9))), (ORIGIN[0], ORIGIN[1] - 12)), 4
    )
    animations["cheer"] = _cheer()
    return Sprite(ORIGIN, animations)
