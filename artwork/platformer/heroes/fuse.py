"""The mole miner, posed from parts. His helmet and satchel trail the body by a frame."""

from dataclasses import dataclass

import numpy as np

from artwork.pixels import Part, Picture, Point, compose, grid, recolour, stroke
from artwork.platformer.heroes.drawing import assemble, moved, named

SIZE, ORIGIN = (48, 44), (24, 40)

HELMET = grid("""
    ....OyyyO.....
    ..oOywwyOOeww.
    .ooOyyyOOewwwA
    .ooOOOOOOeAwA.
    roooooOOOOeeOO
""")
EYES = named(
    "open shut glad ouch fierce back up",
    """
    .wk..wk ....... ....... .k....k .k....k .kw.kw. .wk..wk
    .kk..kk ....... .k...k. ..k..k. .kk..kk .kk.kk. .kk..kk
    .kk..kk .kk..kk k.k.k.k .k....k .kk..kk .kk.kk. .......
    """,
)
MOUTHS = named(
    "teeth grin yawn grit",
    """
    ...... ...... ...... ......
    .e.... .RRwwR ..RRR. .ewwe.
    ..eww. ..Rqq. ..RqR. ..ee..
    """,
)
FACE = grid("""
    ...sSSSSs.......
    .ssSzzSSSSs.....
    .sSSSSSSSSSS....
    sSSSSzzzzzzz....
    sSSSzzzzzzzz....
    sSSSzzzzzzzzww..
    sSSqqzwwwwwwwww.
    .sSSSSwwwwwwcc..
    ..ssSSSccc......
""")
NOSE = grid(".wq\nqqq\npqp")
BODY = grid("""
    ..sSrSSSSr..
    .sSSrrooorS.
    .RRryroooyrr
    RRrrrrooorrr
    RRrrrrrrrrrR
    .RRRrrrrrRR.
""")
SATCHEL = grid("""
    w.....
    r.w...
    r.o...
    rRr...
    tttt..
    EtyE..
    eEEe..
""")
BACK = grid("""
    ....OyyyO.....
    ..oOywwyOOoo..
    .ooOyyyyOOOor.
    .ooOOOOOOOoor.
    rooooooooooorr
    .ssssssssssss.
    .sSSSSSSSSSss.
    .sSSzSSSSSSss.
    .sSSSSSSSSSss.
    ..sSSSSSSSss..
    ..ssrssssrss..
    .sSSorSSorSss.
    .sSSSororSSss.
    .RrroooorrrRR.
    .RrroooorrrRR.
    .RrrrrqqrrrRR.
    ..RRrrpqrRRR..
""")
BOOT, LEG, ARM = grid("Ett.\neEEt"), grid("Rr"), grid("SS\nSs")
PAW = grid("Sww\nSww\nscc")


@dataclass(frozen=True)
class Pose:
    """Boots are placed from the origin; paws and what they hold are too, but sink with the body."""

    feet: tuple[Point, Point] = ((-5, -3), (1, -3))
    paw: Point = (-5, -7)
    far_paw: Point | None = None
    drop: int = 0
    lean: int = 0
    nod: int = 0
    helmet: int = 0
    satchel: int = 0
    sniff: int = 0
    eyes: str = "open"
    mouth: str = "teeth"
    looks_back: bool = False
    held: tuple[Part, ...] = ()
    behind: tuple[Part, ...] = ()
    glow: tuple[Part, ...] = ()
    trail: tuple[Part, ...] = ()


def _head(pose: Pose) -> list[list[Part]]:
    face = [
        (FACE, -6, -18),
        (EYES[pose.eyes], -2, -15),
        (MOUTHS[pose.mouth], 0, -12),
        (NOSE, 7, -14 - pose.sniff),
    ]
    helmet = [(HELMET, -7, -21 + pose.helmet)]
    groups = [face, helmet] if pose.helmet < 0 else [face + helmet]
    if pose.looks_back:
        groups = [[(np.fliplr(part), -x - part.shape[1], y) for part, x, y in group] for group in groups]
    return [moved(group, pose.lean, pose.drop + pose.nod) for group in groups]


def _arm(shoulder: Point, paw: Point, drop: int) -> list[Part]:
    return moved([*stroke(ARM, shoulder, paw), (PAW, *paw)], 0, drop)


def draw(pose: Pose) -> Picture:
    near, far = pose.feet
    sway, drop = int(pose.lean / 2), pose.drop
    far_arm = _arm((3 + sway, -9), pose.far_paw, drop) if pose.far_paw else []
    far_leg = [*stroke(LEG, (1, -5 + drop), far), (recolour(BOOT, "tE", "Ee"), *far)]
    outstretched = pose.paw[0] < -6 and pose.paw[1] < -8
    arm = _arm((-6 + sway, -9) if outstretched else (-4 + sway, -8), pose.paw, drop)
    body = [*stroke(LEG, (-3, -5 + drop), near), (BODY, -6 + sway, -9 + drop), (BOOT, *near)]
    # An outline around the whole arm would hide most of so small a body.
    shadow = [(recolour(part, "Sszwc", "RRRRR"), x + 1, y) for part, x, y in arm if -7 < x < 2 and y < -5]
    picture = assemble(
        SIZE,
        ORIGIN,
        moved(pose.behind, 0, drop),
        far_arm + far_leg,
        [(SATCHEL, -10 + sway, -11 + drop + pose.satchel)],
        body + shadow + arm,
        *_head(pose),
        moved(pose.held, 0, drop),
        arm[-1:] if pose.held or pose.paw[0] > 1 else [],
        glow=moved(pose.glow, 0, drop),
    )
    return compose(SIZE, *moved(pose.trail, *ORIGIN), (picture, 0, 0))


def from_behind(reach: int) -> Picture:
    """On a ladder, with the left paw `reach` pixels above level and the right as far below."""
    sway = int(reach / 3)
    return assemble(
        SIZE,
        ORIGIN,
        _arm((-6, -10), (-10, -15 - reach), 0) + _arm((4, -10), (7, -15 + reach), 0),
        [(BOOT, -5, -4 + reach // 2), (np.fliplr(BOOT), 1, -4 + -reach // 2)],
        [(BACK, -7 + sway, -21)],
        [(SATCHEL, -8 + sway, -11 - sway)],
    )
