"""The fox kit, posed from parts. Ears, tail and scarf trail the body by a frame."""

from dataclasses import dataclass, replace

import numpy as np

from artwork.pixels import Part, Picture, Point, compose, figure, grid, grids, recolour, stamp, stroke
from artwork.sheets import Animation, Sprite

SIZE = (24, 24)


def _named(names: str, text: str) -> dict[str, Picture]:
    return dict(zip(names.split(), grids(text), strict=True))


EARS = _named(
    "up back flat flick",
    """
    ...R........R.. ............... ............... ............R..
    ...RR......RR.. .RR.......RR... ............... ...........RR..
    ...oco....orr.. .Roco.....orr.. RRoo.....RRr... RRoo......orr..
    ...occo..oorr.. ..occoo..oorr.. .Rccoo....rrr.. .rccoo...oorr..
    ...occ......r.. ...occ......r.. ..rccc......r.. ..rccc......r..
    """,
)
FACES = _named(
    "open shut glad ouch",
    """
    ..rooOOOOOOo... ..rooOOOOOOo... ..rooOOOOOOo... ..rooOOOOOOo...
    .roooOOOOOOOo.. .roooOOOOOOOo.. .roooOOOOOOOo.. .roooOOOOOOOo..
    .rooowkooowko.. .rooooooooooo.. .rooooooooooo.. .roookoooooko..
    rroookkoookko.. rrooooooooooo.. rrooookoookoo.. rrooookkookoo..
    .roookkoookkook .roookkoookkook .roookokokokook .roookoooookook
    wwwwooowwwwwwww wwwwooowwwwwwww wwwqqoowwwwwwww wwwwooowwwwwwww
    .cwwwwwwwwwwww. .cwwwwwwwwwwww. .cwwwwwwkRRwww. .cwwwwwwwRRwww.
    ...ccwwwwwww... ...ccwwwwwww... ...ccwwwwqqw... ...ccwwwwRRw...
    """,
)
TAILS = _named(
    "up sway out low",
    """
    .w....... ......... ......... .........
    .ww...... w........ ......... .........
    wwww..... www...... ......... .........
    wwwO..... wwww..... ......... .........
    cOwOo.... wwOwo.... w..OOo... .........
    roOoo.... cooOOo... wwwOOoo.. ....Ooooo
    rooooo... roooooo.. wwwwooooo ..wOOoorr
    .rroooooo .rroooooo .cwoooorr .wwwoorr.
    ...rrrrr. ...rrrrr. ..crrrr.. wwwcrrr..
    ......... ......... ......... wwcc.....
    """,
)
SCARF_ENDS = _named(
    "rest wave1 wave2 wave3 down up",
    """
    ........ ........ ........ ........ ........ ....u...
    ........ ........ ........ ........ ........ ...ub...
    ........ ..ub.... ........ ...ub... ........ ....bb..
    ........ ...bbb.. ....ubb. ..ubbb.. ........ ....Bbb.
    ......bb ....Bbbb ..ubBBbb ....Bbbb .....bbb .....Bbb
    .....bbB ......BB ......BB ......BB ...ubbBB ......BB
    .....uB. ........ ........ ........ ...bB... ........
    """,
)
COLLAR = grid("""
    bbuuubbb
    BBbbbbB.
""")
BODY = grid("""
    rooowww
    rooowww
    rooowww
    rooowwc
    .rrocc.
""")
LEG, PAW, ARM, HAND = grid("ro"), grid("RRR"), grid("oo"), grid("RR\nRR")
STAR = grid(".y.\nywy\n.y.")


@dataclass(frozen=True)
class Pose:
    """Feet are placed in the cell; hands are placed from the shoulder; all else rides on the body."""

    feet: tuple[Point, Point] = ((9, 22), (13, 22))
    hand: Point = (0, 1)
    drop: int = 0
    lean: int = 0
    squash: int = 0
    face: str = "open"
    ears: str = "up"
    tail: str = "up"
    scarf: str = "rest"
    far_hand: Point | None = None


def _leg(hip: Point, foot: Point) -> list[Part]:
    return [*stroke(LEG, hip, (foot[0], foot[1] - 1)), (PAW, *foot)]


def _arm(x: int, y: int, hand: Point) -> list[Part]:
    end = (x + hand[0], y + hand[1])
    return [*stroke(ARM, (x, y), end), (HAND, *end)]


def draw(pose: Pose) -> Picture:
    neck = 14 + pose.drop
    face = FACES[pose.face]
    if pose.squash > 0:
        face = np.insert(face[1:], 3, face[1:, 3], axis=1)
    elif pose.squash < 0:
        face = np.delete(np.insert(face, 1, face[1], axis=0), 3, axis=1)
    left, top = 6 + pose.lean, neck - len(face)
    near, far = pose.feet
    behind = _leg((13, neck + 5), far) + (_arm(15, neck + 2, pose.far_hand) if pose.far_hand else [])
    picture = figure(
        SIZE,
        [(SCARF_ENDS[pose.scarf], 1, neck - 4)],
        [(TAILS[pose.tail], 1, min(neck - 2, 13))],
        [(recolour(part, "or", "rr"), x, y) for part, x, y in behind],
        [(COLLAR, 9, neck), (BODY, 9, neck + 1), *_leg((10, neck + 5), near), *_arm(10, neck + 2, pose.hand)],
        [(face, left - pose.squash, top), (EARS[pose.ears], left - 1, top - 4)],
    )
    stamp(picture, SCARF_ENDS[pose.scarf], 1, neck - 4)
    stamp(picture, COLLAR, 9, neck)
    return picture


def _idle() -> Animation:
    stand = Pose()
    breath = [stand, Pose(drop=1), Pose(drop=1, tail="sway"), Pose(tail="sway")]
    blink = [stand, Pose(face="shut"), stand, *breath[1:]]
    twitch = [Pose(ears="flick"), stand, Pose(ears="flick"), *breath[1:]]
    ticks = [20, 10, 20, 10, 8, 7, 5, 10, 20, 10, 20, 10, 20, 10, 6, 6, 8, 10, 20, 10]
    return Animation([draw(pose) for pose in (*breath, *blink, *breath, *twitch)], ticks)


def _walk() -> Animation:
    stride = [(15, 21), (13, 22), (10, 22), (7, 21), (6, 20), (8, 20), (12, 20), (15, 20)]
    swing = [(-2, 0), (-1, 1), (0, 1), (2, 0), (3, 0), (2, 1), (0, 1), (-2, 0)]
    poses = [
        Pose(
            feet=(stride[n], stride[(n + 4) % 8]),
            hand=swing[n],
            drop=(0, 1, 0, -1)[n % 4],
            lean=1,
            ears=("up", "up", "back", "back")[n % 4],
            tail=("out", "out", "out", "low")[n % 4],
            scarf=("wave1", "wave3", "wave2", "wave2")[n % 4],
        )
        for n in range(8)
    ]
    return Animation([draw(pose) for pose in poses], 4)


def _hurt() -> Animation:
    reel = Pose(((11, 21), (16, 19)), (-3, 0), lean=-1, face="ouch", ears="flat", tail="low", scarf="up")
    poses = [replace(reel, squash=1, far_hand=(3, 0)), replace(reel, ears="back", far_hand=(3, 1))]
    stars = [((3, 2), (19, 4)), ((0, 4), (20, 1))]
    frames = [
        compose(SIZE, (draw(pose), 0, 0), *((STAR, x, y) for x, y in places))
        for pose, places in zip(poses, stars, strict=True)
    ]
    return Animation(frames, 6)


def _cheer() -> Animation:
    crouch = Pose(drop=2, squash=1, face="glad", tail="sway", hand=(0, 0))
    leap = Pose(((8, 21), (15, 21)), (-4, 0), drop=-1, face="glad", tail="low", far_hand=(5, -2))
    poses = [
        crouch,
        replace(leap, feet=((9, 22), (13, 22)), squash=-1, ears="flat", scarf="down"),
        replace(leap, feet=((7, 20), (16, 20)), tail="out", scarf="wave2"),
        replace(leap, tail="up", scarf="up"),
        replace(crouch, drop=1, ears="back", tail="up"),
        Pose(face="glad"),
    ]
    lifts = [(0, -lift) for lift in (0, 4, 7, 4, 0, 0)]
    return Animation([draw(pose) for pose in poses], [7, 4, 10, 4, 5, 8], offsets=lifts)


def sprite() -> Sprite:
    launch = Pose(((9, 22), (12, 22)), (-1, 2), drop=-1, squash=-1, ears="flat", tail="low", scarf="down")
    rise = Pose(((8, 22), (15, 20)), (-2, 1), -1, ears="back", tail="low", scarf="down", far_hand=(3, 0))
    crest = replace(rise, feet=((8, 21), (15, 20)), ears="up", tail="out", scarf="wave2")
    fall = Pose(((9, 21), (15, 22)), (-3, 0), -1, tail="up", scarf="up", far_hand=(4, -1))
    flutter = replace(fall, feet=((9, 22), (15, 21)), tail="sway", scarf="wave1", far_hand=(4, 0))
    landing = [
        Pose(((8, 22), (14, 22)), (0, 0), 2, squash=1, ears="back", tail="out"),
        Pose(drop=1, ears="back"),
    ]
    animations = {
        "idle": _idle(),
        "walk": _walk(),
        "jump": Animation([draw(launch), draw(rise), draw(crest)], [5, 10, 5], loop=False),
        "fall": Animation([draw(fall), draw(flutter)], 5),
        "land": Animation([draw(pose) for pose in landing], 4, loop=False),
        "hurt": _hurt(),
        "cheer": _cheer(),
    }
    return Sprite((12, 24), animations)
