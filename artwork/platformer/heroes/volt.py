"""The little robot, posed from parts. His lightning aerial whips behind the body."""

from dataclasses import dataclass

import numpy as np

from artwork.pixels import Part, Picture, Point, grid, recolour, stroke
from artwork.platformer.heroes.drawing import assemble, moved, named

SIZE, ORIGIN = (32, 36), (16, 32)

HEAD = grid("""
    ...bbuuuub..
    .bbuwwAuuuub
    .bbuAkkkkkkb
    BObbkkkkkkkk
    OyObkkkkkkkk
    oOobkkkkkkkk
    BoBbbkkkkkkb
    .BBBbAwwwwA.
""")
EYES = named(
    "open shut glad ouch fierce up",
    """
    ...... ...... ...... o....o ...... wy..wy
    wy..wy ...... .y..y. .o..o. w....w yy..yy
    yy..yy ...... y.yy.y ..oo.. yy..yy OO..OO
    OO..OO OO..OO ...... oo..oo OO..OO ......
    """,
)
AERIALS = named(
    "up back flat ahead",
    """
    .....wy. ........ ........ .......w
    ....yy.. ..wy.... ........ ......yy
    ...yyyO. ...yy.O. ........ ....yyy.
    .....O.. ...OyyO. wyy.yO.. .....OO.
    ....z... .....z.. ..OyO.z. ....z...
    """,
)
TORSO = grid("""
    BbuAwu
    Bbbyob
    BBbbbB
    .sSSs.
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
    ...bzwwzB...
    ...bSyoSB...
    ...BSSSSB...
    ....sSSs....
""")
BOOT, TIPTOE = grid("buA.\nBbbu"), grid("bu\nbu\nBb")
LIMB, FIST = grid("z"), grid("ww\nzw")
CANNON = grid("""
    .uAAuOy
    buuubOw
    BbbbBoy
    .BBBBoO
""")
JETS = (grid("ywy\noyo\n.o."), grid("ywy\n.o."))


@dataclass(frozen=True)
class Pose:
    """Boots are placed from the origin; hands are too, but sink with the body."""

    feet: tuple[Point, Point] = ((-5, -3), (1, -3))
    hand: Point = (-6, -8)
    cannon: Point = (2, -9)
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
    return [*stroke(grid("Sz"), hip, foot), boot]


def _aimed(muzzle: int) -> list[Part]:
    return [*stroke(grid("z\nS"), (1, muzzle), (4, muzzle - 1)), (CANNON, 4, muzzle - 2)]


def _mirrored(parts: list[Part]) -> list[Part]:
    return [(np.fliplr(part), -x - part.shape[1], y) for part, x, y in parts]


def draw(pose: Pose, *, shooting: bool = False) -> Picture:
    near, far = pose.feet
    drop, sway = pose.drop, int(pose.lean / 2)
    eyes = "fierce" if shooting and pose.eyes != "shut" else pose.eyes
    head = [(HEAD, -6, -19), (EYES[eyes], -1, -17), (AERIALS[pose.aerial], -6, -24)]
    stub = np.delete(CANNON, (2, 3), axis=1)
    resting = [
        *stroke(LIMB, (2 + sway, -9), (pose.cannon[0] + 1, pose.cannon[1] + 2)),
        (np.rot90(stub) if pose.raised else stub, *pose.cannon),
    ]
    picture = assemble(
        SIZE,
        ORIGIN,
        [] if shooting else moved(resting, 0, drop),
        [(recolour(part, "buA", "Bbu"), x, y) for part, x, y in _leg((0, -6 + drop), far)],
        [*_leg((-2, -6 + drop), near), (TORSO, -3 + sway, -10 + drop)],
        moved([*stroke(LIMB, (-3 + sway, -10), pose.hand), (FIST, *pose.hand)], 0, drop),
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
