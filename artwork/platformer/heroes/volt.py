"""The little robot, posed from parts. His lightning aerial whips behind the body."""

from dataclasses import dataclass

import numpy as np

from artwork.pixels import Part, Picture, Point, grid, recolour, stroke
from artwork.platformer.heroes.drawing import assemble, moved, named

SIZE, ORIGIN = (32, 36), (16, 32)

HEAD = grid("""
    ...bbuuuub..
    .bbuwwAuuuub
    .bbuAkkkkkku
    BObbkkkkkkkk
    OyObkkkkkkkk
    oOobkkkkkkkk
    BoBbbkkkkkkb
    .BBBbbuuuub.
""")
EYES = named(
    "open shut glad ouch fierce up",
    """
    ...... ...... ...... ...... ...... wy..wy
    wy..wy ...... yy..yy o....o w....w yy..yy
    yy..yy ...... O....O .O..O. yy..yy OO..OO
    OO..OO OO..OO ...... o....o OO..OO ......
    """,
)
AERIALS = named(
    "up back flat ahead",
    """
    .....wy. ........ ........ .......w
    ....yy.. .wy..... ........ ......yy
    ...yyyyO ..yyyO.. ........ ....yyyy
    .....yO. ....yO.. wyyO.... .....yO.
    ....zO.. .....z.. ..yyOz.. ....zO..
    """,
)
TORSO = grid("""
    BbbuuAAu
    BbbbuyOu
    BBbbbuub
    .BBBbbB.
""")
BACK = grid("""
    ...bbuuub...
    .bbuwwAuubB.
    .bbuAuuubbB.
    ObbbuubbbbBO
    ybbbbbbbbbBO
    obbBBBBBbbBo
    .BbbbbbbbBB.
    ..BBBBBBBB..
    ..bbzwwzbB..
    ..bbSyoSbB..
    ..BbSSSSBB..
    ...BBBBBB...
""")
BOOT, TIPTOE = grid("buA.\nBbbu"), grid("bu\nbu\nBb")
LIMB, FIST = grid("u\nB"), grid("ww\nzw")
CANNON = grid("""
    .uAAuOy
    buuubOw
    BbbbBoy
    .BBBBoO
""")
FIST_SHADOW = grid("BB\nBB")
JETS = (grid("ywy\noyo\n.o."), grid("ywy\n.o."))


@dataclass(frozen=True)
class Pose:
    """Boots are placed from the origin; hands are too, but sink with the body."""

    feet: tuple[Point, Point] = ((-5, -3), (1, -3))
    hand: Point = (-7, -8)
    cannon: Point = (3, -9)
    drop: int = 0
    lean: int = 0
    nod: int = 0
    eyes: str = "open"
    aerial: str = "up"
    raised: bool = False
    looks_back: bool = False
    muzzle: int = -10
    glow: tuple[Part, ...] = ()


def _leg(hip: Point, foot: Point) -> list[Part]:
    x, y = foot
    boot = (TIPTOE, x, y - 1) if x < -5 else (BOOT, x, y)
    return [*stroke(grid("zw"), (hip[0], min(hip[1], -3)), foot), boot]


def _aimed(muzzle: int) -> list[Part]:
    return [*stroke(LIMB, (1, muzzle), (4, muzzle - 1)), (CANNON, 4, muzzle - 2)]


def _mirrored(parts: list[Part]) -> list[Part]:
    return [(np.fliplr(part), -x - part.shape[1], y) for part, x, y in parts]


def draw(pose: Pose, *, shooting: bool = False) -> Picture:
    near, far = pose.feet
    drop, sway = pose.drop, int(pose.lean / 2)
    eyes = "fierce" if shooting and pose.eyes != "shut" else pose.eyes
    head = [(HEAD, -6, -19), (EYES[eyes], -1, -17), (AERIALS[pose.aerial], -6, -24)]
    stub = np.delete(CANNON, (2, 3), axis=1)
    resting = [
        *stroke(LIMB, (2 + sway, -10), (pose.cannon[0] + 1, pose.cannon[1] + 2)),
        (np.rot90(stub) if pose.raised else stub, *pose.cannon),
    ]
    hips = min(-6 + drop, -2)
    arm = [*stroke(LIMB, (-4 + sway, -10), pose.hand), (FIST, *pose.hand)]
    if pose.hand[0] > -7:
        arm.insert(-1, (FIST_SHADOW, pose.hand[0] + 1, pose.hand[1]))
    picture = assemble(
        SIZE,
        ORIGIN,
        [] if shooting else moved(resting, 0, drop),
        [(recolour(part, "buAzw", "BbuSz"), x, y) for part, x, y in _leg((0, hips), far)],
        [*_leg((-2, hips), near), (TORSO, -4 + sway, hips - 4), *moved(arm, 0, drop)],
        moved(head, pose.lean, drop + pose.nod),
        _aimed(pose.muzzle) if shooting else [],
        glow=pose.glow,
    )
    return np.fliplr(picture) if pose.looks_back else picture


def from_behind(reach: int, *, shooting: bool = False) -> Picture:
    """On a ladder, with the left hand `reach` pixels above level and the cannon as far below."""
    hand, cannon = (-8, -16 - reach), (5, -17 + reach)
    right = [*stroke(LIMB, (3, -10), (6, cannon[1] + 4)), (np.rot90(CANNON[:, 2:]), *cannon)]
    aerial = AERIALS["up" if reach > 0 else "ahead"]
    return assemble(
        SIZE,
        ORIGIN,
        [*stroke(LIMB, (-4, -10), (-7, -12)), *stroke(LIMB, (-7, -12), hand), (FIST, *hand)],
        _aimed(-10) if shooting else right,
        _leg((-3, -7), (-5, -4 + reach // 2)) + _mirrored(_leg((-3, -7), (-5, -4 + -reach // 2))),
        [(BACK, -6, -19), (aerial, -5, -24)],
    )
