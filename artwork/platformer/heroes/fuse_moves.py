"""Fuse's animations."""

from dataclasses import replace

from artwork.pixels import Part, Picture, grid, recolour
from artwork.platformer.heroes.drawing import TWINKLES, centred, tumble
from artwork.platformer.heroes.fuse import ORIGIN, Pose, draw, from_behind
from artwork.platformer.heroes.gear import BOMB, CRYSTAL, SPARKS, STICK, pickaxe, smear
from artwork.sheets import Animation, Sprite

STRIDE = [(3, -4), (1, -3), (-2, -3), (-5, -3), (-7, -4), (-5, -5), (-1, -5), (2, -5)]
BOB = (0, 0, -1, -1)
STAND = Pose()
BRACED = Pose(((-7, -3), (2, -3)), eyes="fierce", mouth="grit")
CARRY = Pose(paw=(-10, -19), far_paw=(7, -19), nod=2)
SWEAT = grid(".A\nAw\naA")
SNORE = grid("wwww\n..w.\n.w..\nwwww")


def _loop(poses: list[Pose], ticks: int | list[int]) -> Animation:
    return Animation([draw(pose) for pose in poses], ticks)


def _once(*steps: tuple[Pose, int]) -> Animation:
    return Animation([draw(pose) for pose, _ in steps], [ticks for _, ticks in steps], loop=False)


def _stepping(pose: Pose, n: int) -> Pose:
    return replace(pose, feet=(STRIDE[n], STRIDE[(n + 4) % 8]), satchel=(-1, 0, 1, 0)[n % 4])


def _idle() -> Animation:
    breath = [STAND, Pose(nod=1), Pose(nod=1, satchel=1), Pose(satchel=1)]
    blink = [STAND, Pose(eyes="shut"), STAND]
    sniff = [Pose(sniff=1), STAND, Pose(sniff=1), STAND]
    return _loop(
        [*breath, *blink, *breath[1:], *sniff, *breath[1:]],
        [22, 8, 22, 8, 8, 7, 7, 8, 22, 8, 5, 5, 5, 7, 8, 22, 8],
    )


def _bored() -> Animation:
    yawn = Pose(paw=(-10, -15), far_paw=(8, -19), drop=-1, lean=-1, sniff=1, eyes="shut", mouth="yawn")
    doze = Pose(drop=1, nod=1, helmet=1, lean=1, eyes="shut")
    steps = [
        (Pose(eyes="back"), 14),
        (Pose(looks_back=True), 36),
        (Pose(looks_back=True, eyes="shut"), 6),
        (Pose(looks_back=True), 14),
        (Pose(eyes="up"), 30),
        (Pose(drop=1, eyes="shut"), 10),
        (replace(yawn, paw=(-9, -11), far_paw=(7, -10), drop=0), 8),
        (yawn, 22),
        (replace(yawn, paw=(-11, -17), far_paw=(8, -21), helmet=-1), 22),
        (Pose(eyes="shut"), 16),
        *((replace(doze, nod=n % 2, glow=((SNORE, 10 + n, -21 - 3 * n),)), 22) for n in range(4)),
        (Pose(drop=-1, helmet=-3, mouth="yawn", paw=(-8, -10)), 8),
        (Pose(helmet=-1), 4),
        (Pose(nod=1, eyes="shut"), 5),
        (STAND, 40),
    ]
    return _loop([pose for pose, _ in steps], [ticks for _, ticks in steps])


def _walk() -> Animation:
    swing = [(-8, -8), (-6, -7), (-4, -7), (-2, -7), (0, -8), (-2, -7), (-4, -7), (-6, -7)]
    poses = [
        Pose(paw=paw, far_paw=(6, -8) if n in (0, 1, 7) else None, drop=BOB[n % 4], lean=1)
        for n, paw in enumerate(swing)
    ]
    return _loop([_stepping(pose, n) for n, pose in enumerate(poses)], 4)


def _push() -> Animation:
    feet = [((-9, -3), (-1, -3)), ((-8, -5), (-3, -3)), ((-3, -3), (-8, -3)), ((-5, -3), (-7, -5))]
    shove = replace(BRACED, paw=(2, -8), lean=-2, eyes="ouch")
    drops = [(SWEAT, -11 - 2 * n, y) for n, y in enumerate((-20, -22, -21, -18))]
    poses = [
        replace(shove, feet=feet[n], nod=1 - n % 2, sniff=1, lean=-3 + n % 2, glow=(drops[n],))
        for n in range(4)
    ]
    return _loop(poses, 8)


def _swing() -> Animation:
    def holding(pose: Pose, x: int, y: int, degrees: int) -> Pose:
        tool = (pickaxe((x + 1, y + 1), degrees),)
        return replace(pose, paw=(x, y), behind=tool) if x < 0 else replace(pose, paw=(x, y), held=tool)

    lunge = replace(BRACED, lean=3, drop=1, satchel=-2)
    return _once(
        (holding(replace(BRACED, lean=-1), -8, -14, -110), 2),
        (holding(replace(BRACED, lean=-2, drop=1), -9, -14, -150), 4),
        (holding(replace(lunge, drop=0, helmet=-1, trail=(smear(-115, -10),)), 6, -9, 0), 2),
        (holding(replace(lunge, helmet=-2, trail=(smear(-45, 20),)), 6, -9, 0), 2),
        (holding(replace(lunge, glow=(centred(TWINKLES[3], 18, -4),)), 6, -9, 0), 3),
        (holding(replace(BRACED, lean=1), 3, -8, -20), 4),
        (holding(STAND, -6, -9, -135), 3),
    )


def _dynamite() -> Animation:
    def holding(pose: Pose, x: int, y: int, spark: int | None = None) -> Pose:
        glow = () if spark is None else (centred(SPARKS[spark], x + 3.5, y - 8.5),)
        return replace(pose, paw=(x, y), held=((STICK, x + 1, y - 8),), glow=glow)

    return _once(
        (Pose(paw=(-8, -9), eyes="back", nod=1), 4),
        (holding(STAND, 6, -7), 3),
        (holding(Pose(eyes="up"), 10, -10), 3),
        (replace(holding(Pose(eyes="shut"), 10, -11), glow=(centred(TWINKLES[3], 13.5, -19.5),)), 3),
        (holding(Pose(mouth="grin"), 10, -10, 0), 4),
        (holding(replace(BRACED, lean=-1, far_paw=(6, -9)), -11, -14, 1), 3),
        (holding(replace(BRACED, lean=-2, drop=1, far_paw=(6, -10)), -13, -14, 2), 4),
        (replace(BRACED, paw=(9, -10), lean=2, helmet=-1, satchel=-2, mouth="grin"), 4),
    )


def _bomb() -> Animation:
    stoop = replace(BRACED, drop=2, lean=2, satchel=-2, eyes="open", mouth="teeth")
    return _once(
        (Pose(paw=(-8, -9), eyes="back", nod=1), 5),
        (Pose(paw=(0, -7), held=((BOMB, 2, -12),), lean=-1, mouth="grin"), 5),
        (replace(stoop, drop=1, lean=1, paw=(0, -7), held=((BOMB, 1, -12),)), 4),
        (replace(stoop, paw=(-2, -9), held=((BOMB, -1, -13),), helmet=1), 5),
        (replace(stoop, paw=(-4, -9), held=((BOMB, -4, -13),), glow=((SPARKS[1], -1, -16),), eyes="glad"), 5),
    )


def _cast() -> Animation:
    def raised(size: int, spread: int) -> Pose:
        places = ((-1, -0.6), (1, -0.4), (0.1, -1), (0.8, 0.7))
        star = recolour(TWINKLES[size], "y", "A")
        glow: list[Part] = [centred(star, 10.5 + x * spread, -25 + y * spread) for x, y in places]
        crystal = recolour(CRYSTAL, "AabB", "wwAa") if size == 2 else CRYSTAL
        pose = replace(BRACED, drop=-1, lean=-1, eyes="up", mouth="grin", paw=(-8, -8), far_paw=(9, -20))
        return replace(pose, held=((crystal, 8, -28),), glow=tuple(glow))

    gather = Pose(paw=(1, -7), drop=1, nod=1, eyes="shut", held=((CRYSTAL, 3, -12),))
    return _once(
        (Pose(paw=(-8, -9), eyes="back"), 3),
        (gather, 5),
        *((raised(size, spread), 4) for size, spread in ((1, 5), (2, 7), (1, 9), (0, 10))),
    )


def _cheer() -> Animation:
    crouch = Pose(drop=1, nod=1, eyes="glad", mouth="grin")
    leap = Pose(((-6, -4), (3, -5)), (-11, -16), (8, -19), drop=-1, eyes="glad", mouth="grin")
    poses = [
        crouch,
        replace(leap, feet=STAND.feet, satchel=2),
        replace(leap, helmet=-3),
        replace(leap, helmet=-6, satchel=-2),
        replace(crouch, helmet=-4),
        replace(crouch, helmet=1, eyes="shut"),
        Pose(eyes="glad", mouth="grin"),
    ]
    lifts = [(0, -lift) for lift in (0, 4, 7, 4, 0, 0, 0)]
    return Animation([draw(pose) for pose in poses], [7, 4, 10, 4, 4, 5, 8], offsets=lifts)


def _climbing() -> list[Picture]:
    return [from_behind(reach) for reach in (3, 2, -2, -3, -2, 2)]


def sprite() -> Sprite:
    launch = Pose(((-4, -3), (0, -3)), (-6, -6), drop=-2, satchel=2, eyes="up", sniff=1)
    rise = Pose(((-6, -3), (3, -6)), (-8, -8), (8, -18), drop=-1, satchel=2, eyes="up", mouth="grin")
    fall = Pose(((-6, -5), (2, -3)), (-11, -14), (9, -11), drop=-1, helmet=-1, satchel=-1, mouth="yawn")
    flap = replace(fall, feet=((-5, -4), (2, -4)), paw=(-11, -12), far_paw=(9, -9), helmet=-2)
    grab = replace(BRACED, paw=(4, -7), far_paw=(7, -8), drop=2, lean=2, satchel=-1)
    heave = replace(BRACED, paw=(3, -11), far_paw=(8, -16), drop=1, lean=-1, eyes="ouch")
    hurl = replace(BRACED, paw=(8, -9), far_paw=(11, -16), lean=3, helmet=-1, satchel=-2, mouth="yawn")
    cling = Pose(((0, -3), (2, -6)), (3, -10), (4, -19), lean=-3, looks_back=True, mouth="grit", satchel=-1)
    reel = Pose(((-3, -4), (4, -6)), (-11, -12), (8, -9), lean=-2, helmet=-3, eyes="ouch", mouth="yawn")
    stars = [tuple(centred(TWINKLES[2 - n], x, -20 - 3 * n) for x in (-12 - n, 10 + n)) for n in (0, 1)]
    animations = {
        "idle": _idle(),
        "bored": _bored(),
        "walk": _walk(),
        "jump": _once((launch, 5), (rise, 10), (replace(rise, helmet=-1, satchel=0, eyes="open"), 5)),
        "fall": _loop([fall, flap], 5),
        "climb": Animation(_climbing(), [7, 4, 4, 7, 4, 4]),
        "climb_still": Animation([from_behind(2)], 6),
        "push": _push(),
        "lift": _once((grab, 4), (heave, 4), (replace(CARRY, drop=1, eyes="ouch"), 2), (CARRY, 2)),
        "carry_idle": _loop([CARRY, replace(CARRY, satchel=1, mouth="grit", sniff=1)], 24),
        "carry_walk": _loop([_stepping(replace(CARRY, nod=2 - n % 4 // 2), n) for n in range(8)], 5),
        "carry_jump": _loop([replace(CARRY, feet=((-7, -3), (3, -5)), satchel=-1, mouth="grit")], 6),
        "throw": _once(
            (replace(CARRY, lean=-2, paw=(-11, -19), far_paw=(3, -21), mouth="grit"), 3),
            (hurl, 4),
            (replace(hurl, paw=(5, -7), far_paw=(9, -9), drop=1, helmet=0, lean=2), 4),
            (Pose(paw=(-1, -7), lean=1), 3),
        ),
        "swing": _swing(),
        "dynamite": _dynamite(),
        "bomb": _bomb(),
        "cast": _cast(),
        "wall_slide": _loop(
            [replace(cling, helmet=-n, glow=(centred(TWINKLES[1 - n], 4, -22 - 3 * n),)) for n in (0, 1)], 4
        ),
        "hurt": _loop([replace(reel, helmet=-3 - n, glow=stars[n]) for n in (0, 1)], 6),
        "dead": Animation(tumble(draw(replace(reel, helmet=0, lean=0)), (ORIGIN[0], ORIGIN[1] - 12)), 4),
        "cheer": _cheer(),
    }
    return Sprite(ORIGIN, animations)
