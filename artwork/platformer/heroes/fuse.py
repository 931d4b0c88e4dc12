"""The mole miner, posed from parts. His helmet and satchel trail the body by a frame."""

from dataclasses import dataclass

import numpy as np

from artwork.pixels import Part, Picture, Point, grid, recolour, stroke
from artwork.platformer.heroes.drawing import assemble, moved, named

SIZE, ORIGIN = (48, 44), (24, 40)

HELMET = grid("""
    ....OyyyO.....
    ..oOywwyOOEw..
    .ooOyyyOOEwwA.
    .ooOOOOOOEwAa.
    roooooOOOOEEOO
""")
EYES = named(
    "open shut glad ouch fierce back up",
    """
    SSSSSS SSSSSS SSSSSS kSSSSk kkSSSk SSSSSS wkSSwk
    wkSSwk SSSSSS SkSSkS SkSSkS wkkSkk kwSkwS kkSSkk
    kkSSkk kkSSkk kSkSSk kSSSSk kkSSkk kkSkkS SSSSSS
    """,
)
MOUTHS = named(
    "teeth grin yawn grit",
    """
    ckwwkc kRwwRk ckRRkc kwwwwk
    ccwwc. cRqqc. cRRRR. cccccc
    ...... ...... .cqqc. ......
    """,
)
FACE = grid("""
    .ssssssssss.....
    .sSSSSSSSSSS....
    sSSSSSSSSSSS....
    sSSSSSSSSSSS....
    sSSqqSccwwwwwc..
    .sSSSccccccc....
    ..ssSSccccc.....
""")
NOSE = grid(".wq.\nqqqq\npqqp")
BODY = grid("""
    ..sSrSSSSr..
    .sSSrooooro.
    sSSrryoooyor
    RRrrroooooor
    RRrrrrooorrr
    .RRrrrrrrrR.
""")
SATCHEL = grid("""
    .c....
    .r.c..
    .rRo..
    ttttt.
    EtytE.
    EEEEe.
    .eee..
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
BOOT, LEG, ARM = grid("EtE.\neEEE"), grid("Rr"), grid("SS\nSs")
PAW = grid("cww\nqcw\nqcc")


@dataclass(frozen=True)
class Pose:
    """Boots are placed from the origin; paws and what they hold are too, but sink with the body."""

    feet: tuple[Point, Point] = ((-5, -3), (1, -3))
    paw: Point = (-4, -7)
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


def _head(pose: Pose) -> list[list[Part]]:
    face = [
        (FACE, -6, -16),
        (EYES[pose.eyes], -1, -15),
        (MOUTHS[pose.mouth], 0, -11),
        (NOSE, 6, -14 - pose.sniff),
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
    arm = _arm((-4 + sway, -8), pose.paw, drop)
    return assemble(
        SIZE,
        ORIGIN,
        moved(pose.behind, 0, drop),
        far_arm + far_leg,
        [(SATCHEL, -10 + sway, -11 + drop + pose.satchel)],
        [*stroke(LEG, (-3, -5 + drop), near), (BODY, -6 + sway, -9 + drop), (BOOT, *near)],
        *_head(pose),
        moved(pose.held, 0, drop),
        arm,
        glow=moved(pose.glow, 0, drop),
    )


def from_behind(reach: int) -> Picture:
    """On a ladder, with the left paw `reach` pixels above level and the right as far below."""
    sway = int(reach / 3)
    return assemble(
        SIZE,
        ORIGIN,
        _arm((-6, -10), (-9, -15 - reach), 0) + _arm((4, -10), (6, -15 + reach), 0),
        [(BOOT, -5, -4 + reach // 2), (np.fliplr(BOOT), 1, -4 + -reach // 2)],
        [(BACK, -7 + sway, -21)],
        [(SATCHEL, -8 + sway, -10 - sway)],
    )
