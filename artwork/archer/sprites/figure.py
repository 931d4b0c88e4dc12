"""The archer, posed from parts. His cloth is drawn in R, r and o, which nothing else on him uses."""

from dataclasses import dataclass

from artwork.pixels import Part, Picture, Point, figure, grid, grids, recolour, stroke

SIZE = (28, 32)
ORIGIN = (14, 18)
GROUND = 27


def _named(names: str, text: str) -> dict[str, Picture]:
    return dict(zip(names.split(), grids(text), strict=True))


HOOD = grid("""
    ...rroor...
    .rrrrrroor.
    rrrrrrrrrro
    RrrrRRRRRRr
    RrrR.......
    RrrR.......
    RRrR.......
    .RRrR......
    ..RRRR.....
""")
FACES = _named(
    "open shut glad",
    """
    OyyOcyO OyyOcyO OyyOcyO
    Ockwwkc Ocwwwwc Okkwkkc
    cwkwwkw cwkkwkw cwwwwww
    .qwwwwc .qwwwwc .qwddwc
    ..ccc.. ..ccc.. ..cqc..
    """,
)
TIPS = _named(
    "rest out wave up",
    """
    ..... ..... ..... .o...
    ..... ..... or... .ro..
    ...rr orrrr .rrrr .Rrrr
    ..rrr .RRrr ..Rrr ..Rrr
    .rrRR ...RR ...RR ...RR
    .rR.. ..... ..... .....
    """,
)
CAPES = _named(
    "rest sway out wave up",
    """
    ......... ......... ......... ......... .r.......
    ......... ......... ......... ......... .rr......
    ......rrr ......rrr .....rrrr or...rrrr .orr..rrr
    .....rrRR .....rrRR ..orrrrRR .rrrrrrRR ..rrrrrRR
    .....rRRR ....rrRRR orrrRRRRR ..rrRRRRR .rrRRRRRR
    ....rrRRR ...rrRRRR ..RRRRRRR .RRRRRRRR ...RRRRRR
    ....rRRRR ...rRRRRR .RRR.RRR. ....RRR.. .....RRR.
    ....rRRRR ..rrRRRR. ......... ......... .........
    ...rrRRR. ..r.RRR.. ......... ......... .........
    ...r.RR.. ......... ......... ......... .........
    """,
)
QUIVER = grid("""
    ..w...
    w.wz..
    wz.t..
    .ttOO.
    .OOtE.
    ..ttEe
    ..ttEe
    ...tEe
    ...eee
""")
BODY = grid("""
    Rrrrror
    RRrrrer
    RRrrerr
    RRrerrr
    ddddyyd
    RrrrRrr
""")
LEG, SLEEVE, HAND = grid("Sz\nSS"), grid("wc\ncc"), grid("Ot\ntE")
BOOT, TIPTOE, BRACED = grids("""
    tt. tt. ..t
    EE. EE. tEt
    eEt .E. eEE
""")


@dataclass(frozen=True)
class Pose:
    """A leg is its knee and its sole, placed in the cell; hands are placed from their shoulders."""

    near: tuple[Point, Point] = ((11, 23), (10, GROUND))
    far: tuple[Point, Point] = ((15, 23), (15, GROUND))
    hand: Point = (-1, 3)
    far_hand: Point = (1, 3)
    drop: int = 0
    lean: int = 0
    face: str = "open"
    tip: str = "rest"
    cape: str = "rest"
    braced: bool = False


def _leg(hip: Point, knee: Point, sole: Point, braced: bool) -> list[Part]:
    boot = BRACED if braced else TIPTOE if sole[0] < knee[0] - 1 else BOOT
    ankle = (sole[0], sole[1] - 2)
    return [*stroke(LEG, hip, knee), *stroke(LEG, knee, ankle), (boot, *ankle)]


def _arm(x: int, y: int, hand: Point) -> list[Part]:
    end = (x + hand[0], y + hand[1])
    return [*stroke(SLEEVE, (x, y), end), (HAND, *end)]


def draw(pose: Pose) -> Picture:
    neck, back = 16 + pose.drop, 11 + min(pose.lean, 1)
    left, top = 9 + pose.lean, neck - len(HOOD)
    behind = _leg((14, neck + 5), *pose.far, pose.braced) + _arm(back + 5, neck + 1, pose.far_hand)
    return figure(
        SIZE,
        [(CAPES[pose.cape], back - 9, neck - 1)],
        [(QUIVER, back - 6, neck - 4)],
        [(recolour(part, "wczSOtE", "ctSstEe"), x, y) for part, x, y in behind],
        [
            *_leg((12, neck + 5), *pose.near, pose.braced),
            (BODY, back, neck),
            (TIPS[pose.tip], left - 3, top - 1),
            (HOOD, left, top),
            (FACES[pose.face], left + 4, top + 4),
            *_arm(back + 1, neck + 1, pose.hand),
        ],
    )
