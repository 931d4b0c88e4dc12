"""Wick and Tallow, posed from parts. Their ears and cloaks are curves, so that they can trail."""

from dataclasses import dataclass
from math import sin, tau

from artwork.adventure.cast.cell import Cell, curl, marked
from artwork.adventure.cast.fire import flame
from artwork.pixels import Picture, grid, recolour
from artwork.platformer.heroes.drawing import Spot, flat, named, polar, shaded

CELL = Cell((80, 72), (36, 56))

HOOD = grid("""
    ....rrooor....
    ..rrroooooor..
    .rrrrrrrrrroo.
    .rrrrRRRRRRRro
    rrrrRRRRRRRRR.
    rrrRRRRRRRRRR.
    RrrRRRRRRRRRR.
    RrrRRRRRRRRRR.
    RRrrRRRRRRRR..
    .RRrrRRRRRR...
    ..RRRrrrrr....
""")
FACES = named(
    "open shut fierce glad ouch",
    """
    .ccwwwwcc. .ccwwwwcc. .ckkwwwck. .ccwwwwcc. .ckwwwwck.
    ccwkwwwkw. ccwwwwwww. ccwkkwwkw. ccwkwwwkw. ccwkkwwkw.
    cwwkwwwkww cwwkkwwkkw cwwkwwwkww cwkwkwkwkw cwkwwwwwkw
    cqqwwwqwww cqqwwwqwww cwwwwwqwww cqqwwwwwww cwwwwwwwww
    .cwwwwwwwc .cwwwwwwwc .cwwwwwwwc .cwwwRRwwc .cwwwRRwwc
    ..cccccc.. ..cccccc.. ..cccccc.. ..cccqcc.. ..cccccc..
    """,
)
PAW = grid("ww\ncc")
CLASP = grid("yO")


@dataclass(frozen=True)
class Hare:
    cloak: str  # from shadow to light
    fur: str
    lop: bool = False


WICK = Hare("Rro", "tcw")
TALLOW = Hare("JHh", "Etc", lop=True)


@dataclass(frozen=True)
class Pose:
    """Ankles and the hand are placed from the origin. An ear is its angle and its bend."""

    near: Spot = (-3, -2)
    far: Spot = (2, -2)
    toes: Spot = (0, 0)  # the angles of the near foot and the far one
    drop: int = 0
    lean: int = 0
    hand: Spot = (9, -9)
    pole: float = -82
    grip: float = 15  # how much of the pole is beyond the hand
    ears: Spot = (-100, -15)
    cape: float = 112
    phase: float = 0  # of the ripple in the cloak, and of the flame
    face: str = "open"
    wind: float = 0  # how far the flame leans
    ember: float = 2.6
    behind: bool = False  # whether the pole is behind the body


def _ear(hare: Hare, root: Spot, angle: float, bend: float, *, near: bool) -> list[Picture]:
    shadow, body, light = hare.fur
    spine = curl(root, 10, angle, bend)
    if hare.lop and near:
        spine = curl((root[0] - 1, root[1] - 1), 12, -165, -115 + min(75, abs(angle + 100) + abs(bend) / 2))
    ear = flat(CELL.limb(spine, [1.1, 1.9, 2.0, 1.0]), light if near else body)
    if near:
        ear = marked(ear, CELL.limb(spine[1:-1], [0.6, 0.8, 0.6]), body if hare.lop else "q")
    return [marked(ear, CELL.disc(spine[-1], 1.8), shadow)]


def _leg(hip: Spot, ankle: Spot, toes: float, trousers: str, fur: str) -> list[Picture]:
    ankle = ankle[0], ankle[1] - 0.01
    foot = CELL.limb([ankle, polar(2.6, toes, ankle)], [1.25, 1.2])
    return [flat(CELL.limb([hip, ankle], [1.7, 1.1]), trousers), flat(foot, fur)]


def _cape(hare: Hare, neck: Spot, pose: Pose) -> Picture:
    spine = [neck]
    ripple = min(30, 6 + abs(pose.cape - 105) * 0.45)
    for step in range(6):
        turn = ripple * sin(tau * (pose.phase - step / 6)) * (0.4 + step / 6)
        spine.append(polar(1.5 + min(0.9, abs(pose.cape - 105) / 70), pose.cape + turn, spine[-1]))
    upper = [polar(1 + n * 0.4, pose.cape + 90, spot) for n, spot in enumerate(spine)]
    lower = [polar(2 + n * 0.3, pose.cape - 90, spot) for n, spot in enumerate(spine)]
    notch = polar(-1.5, pose.cape, spine[-1])
    cloth = CELL.polygon(*upper, notch, *lower[::-1]) & (CELL.offsets()[1] < -1)
    return marked(shaded(cloth, hare.cloak), CELL.line(*spine[3:]), hare.cloak[0])


def pole(hand: Spot, angle: float, grip: float) -> list[Picture]:
    tip = polar(grip, angle, hand)
    shaft = flat(CELL.line(polar(max(grip - 22, -7), angle, hand), tip), "t")
    return [marked(shaft, CELL.disc((tip[0] + 0.5, tip[1] + 0.5), 4), "y")]


def draw(hare: Hare, pose: Pose, *effects: Picture) -> Picture:
    """The effects go behind the figure, so that a smear never hides who made it."""
    x, y = pose.lean, pose.drop - 12
    hip = x / 3, min(y + 7, -3)
    _, body, light = hare.fur
    hem = min(y + 6, -2)
    coat = CELL.polygon((x - 3, y), (x + 2, y), (hip[0] + 4, hem), (hip[0] - 5, hem))
    coat_picture = marked(shaded(coat, hare.cloak, 1), CELL.line((x + 1, y), (hip[0] + 2, hem)), "O")
    hand = round(pose.hand[0]), round(pose.hand[1])
    arm = [
        shaded(CELL.limb([(x + 1, y + 2), (hand[0], hand[1] + 0.5)], [1.6, 1.2]), hare.cloak, 1),
        CELL.put(recolour(PAW, "cw", body + light), hand[0] - 1, hand[1]),
    ]
    held = [*pole(hand, pose.pole, pose.grip), *arm] if pose.ember else []
    angle, bend = pose.ears
    tip = polar(pose.grip + 1, pose.pole, (hand[0] + 0.5, hand[1] + 0.5))
    face = recolour(FACES[pose.face], "cw", body + light)
    ear = _ear(hare, (x - 1.5, y - 10), angle, bend, near=True)
    drawn = CELL.figure(
        held if pose.behind else [],
        _ear(hare, (x + 2.5, y - 10), angle + 20, bend, near=False),
        [_cape(hare, (x - 3, y), pose)],
        _leg((hip[0] + 1.5, hip[1]), pose.far, pose.toes[1], "s", body),
        _leg((hip[0] - 1.5, hip[1]), pose.near, pose.toes[0], "S", light),
        [] if hare.lop else ear,
        [
            coat_picture,
            CELL.put(recolour(HOOD, "Rro", hare.cloak), x - 7, y - 11),
            CELL.put(face, x - 3, y - 7),
            CELL.put(CLASP, x, y),
        ],
        ear if hare.lop else [],
        [] if pose.behind else held,
        glow=[flame(CELL, tip, pose.ember, pose.phase, pose.wind, "royw")] if pose.ember else [],
    )
    return CELL.merge(*effects, drawn)


def from_behind(hare: Hare, step: int) -> Picture:
    """On a ladder, with the pole tucked under an arm. Four steps make a cycle."""
    shadow, _, light = hare.fur
    reach, sway = (2, 0, -2, 0)[step], (1, 0, -1, 0)[step]
    sides = (-1, 1)
    limbs = [
        part
        for side in sides
        for part in (
            flat(CELL.limb([(side * 2, -7), (side * 3, -3 - side * reach)], [1.6, 1.3]), "S"),
            flat(CELL.disc((side * 3, -3 - side * reach), 1.7, 2), light),
            flat(CELL.limb([(side * 3, -11), (side * 7, -15 + side * reach)], [1.6, 1.3]), hare.cloak[1]),
            flat(CELL.disc((side * 7.5, -17 + side * reach), 1.6), light),
        )
    ]
    cloak = shaded(CELL.polygon((-3, -13), (2, -13), (4 + sway, -6), (-5 + sway, -6)), hare.cloak)
    hood = marked(
        shaded(CELL.disc((0, -17.5), 6, 5.5), hare.cloak, 2), CELL.line((0, -17), (0, -13)), hare.cloak[0]
    )
    ears = [curl((side * 2.5, -21), 10, -90 + side * 10, sway * 25) for side in sides]
    if hare.lop:
        ears[0] = curl((-2.5, -21), 13, -105, -190)
    return CELL.figure(
        pole((1, -11), -55, 13),
        limbs,
        [cloak],
        [flat(CELL.disc((sway, -6), 2.1), "w")],
        [hood],
        [
            marked(flat(CELL.limb(ear, [1.1, 1.9, 2, 1]), light), CELL.disc(ear[-1], 1.8), shadow)
            for ear in ears
        ],
        glow=[flame(CELL, (9, -22), 2.6, step / 4, 0, "royw")],
    )
