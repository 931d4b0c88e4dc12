"""Vesper, the Moth Queen, and the small moths of her brood."""

from dataclasses import dataclass, replace
from math import cos, radians, sin, tau

import numpy as np

from artwork.adventure.cast.cell import Cell, both_sides, curl, fighting, marked
from artwork.adventure.cast.fire import flame, sparks
from artwork.pixels import Picture, blank, compose, paint, recolour
from artwork.platformer.cast.shapes import mirrored, sketch
from artwork.platformer.heroes.drawing import TWINKLES, Spot, flat, named, polar, shaded, turned
from artwork.sheets import Animation, Sprite

QUEEN = Cell((96, 88), (48, 76))
MOTH = Cell((40, 36), (20, 26))


@dataclass(frozen=True)
class Wing:
    edge: dict[int, float]  # how far it reaches, by angle
    bands: dict[float, str]  # the colour that starts at each share of the way out
    eye: Spot  # the eyespot's distance and angle
    rings: dict[float, str]  # the eyespot's colours, by radius


FOREWING = Wing(
    {-58: 0, -52: 20, -44: 31, -36: 37, -28: 36, -15: 31, 0: 27, 14: 24, 22: 17, 28: 0},
    {0: "P", 0.4: "B", 0.62: "b", 0.73: "a", 0.83: "P", 0.88: "A", 0.94: "w"},
    (22, -24),
    {5: "P", 4: "o", 3.1: "y", 1.7: "w"},
)
HINDWING = Wing(
    {5: 0, 12: 20, 28: 25, 44: 26, 52: 28, 58: 38, 63: 37, 67: 26, 80: 19, 95: 0},
    {0: "P", 0.4: "p", 0.72: "q", 0.88: "c"},
    (16, 42),
    {3.6: "P", 2.6: "O", 1.4: "w"},
)
SMALL_WING = Wing(
    {-50: 0, -40: 11, -22: 13, 0: 10, 12: 7, 25: 9, 45: 8, 65: 0},
    {0: "p", 0.35: "q", 0.84: "w"},
    (7.5, -20),
    {1.7: "p"},
)

FACES = named(
    "sad shut stern ouch",
    """
    ....zwww ....zwww ....zwww ....zwww
    ..zzwwww ..zzwwww ..zzwwww ..zzwwww
    .zzwwwww .zzwwwww .zzwwwww .zzwwwww
    .zwwwSww .zwwwSww .zkwwwww .zwwwSww
    .zwSSwww .zwSSwww .zkkkwww .zwSSwww
    .zwwkkww .zwwwwww .zkykkww .zkkwwww
    .kkkPkww .zwwwwww .zkOokww .zwwkkww
    .zkwpkww .kkwwkww .zwkkkww .zkkwwww
    ..zkkwww ..zkkwww ..zwwwww ..zwwwww
    ..zqwwww ..zqwwww ..zwwwww ..zwwwwR
    ...zwwwR ...zwwwq ...zwwwR ...zwwwR
    ....zzww ....zzww ....zzww ....zzww
    ......zz ......zz ......zz ......zz
    """,
)
CROWN = mirrored(sketch("....y ....y .y.yO .O.Ob .OyOB .ooOO"))
TEAR = sketch(".w bw bb")


def wing(cell: Cell, shape: Wing, root: Spot, angle: float, spread: float = 1) -> Picture:
    """Turned by `angle`, and narrowed by `spread` as it beats towards the viewer."""
    xs, ys = cell.offsets(root)
    place = (xs / spread + 1j * ys) * np.exp(-1j * radians(angle))
    bearing = np.degrees(np.angle(place))
    reach = np.interp(bearing, list(shape.edge), list(shape.edge.values())) + 1e-6
    large = reach.max() > 20
    scallop = np.abs(np.sin(bearing * np.pi / 13)) * large
    share = np.abs(place) / reach + 0.045 * (1 - scallop) * large
    picture = blank(*cell.size)
    for start, colour in shape.bands.items():
        paint(picture, (share >= start) & (share < 1), colour)
    veins = (scallop * np.abs(place) < 6) & (share > 0.3) & (share < 0.82) & large
    picture = np.where(veins, recolour(picture, "pBbaq", "PPBbp"), picture)
    eye = complex(*polar(*shape.eye))
    for radius, colour in shape.rings.items():
        picture = marked(picture, np.abs(place - eye) < radius, colour)
    return picture


def plume(cell: Cell, root: Spot, length: float, angle: float, bend: float) -> Picture:
    """A feathered antenna."""
    spine = curl(root, length, angle, bend, 6)
    xs, ys = cell.offsets()
    vane = flat(cell.limb(spine, [0.6, 1.2, length / 7, length / 7.5, 0.8]), "O")
    return marked(marked(vane, (np.abs(xs) + ys) // 1 % 3 == 0, "o"), cell.line(*spine), "y")


def ruff(cell: Cell, y: float, width: float) -> Picture:
    """A collar of fur, in pointed tufts that fan out from the neck."""
    neck = 0, y - 3
    tips = [polar(width * (1 - max(0, angle) / 260), angle, neck) for angle in (-22, 4, 30, 58, 90)]
    return both_sides(
        cell.merge(*(shaded(cell.limb([neck, tip], [3, 3.6, 2.6, 0.7]), "tcw", 1) for tip in tips))
    )


@dataclass(frozen=True)
class Pose:
    fore: float = 0
    hind: float = 0
    spread: float = 1
    drop: int = 0
    bow: int = 0
    sway: float = 0
    face: str = "sad"
    hand: Spot = (3, -18)
    plumes: Spot = (-68, 65)
    fire: float = 3.4  # the size of the flame that she holds
    phase: float = 0
    lean: float = 0


def _queen(pose: Pose, *glow: Picture) -> Picture:
    cell, y = QUEEN, pose.drop - 34
    ys = cell.offsets()[1]
    gown = cell.limb([(0, y + 4), (0, y + 16), (pose.sway, min(-2, y + 31))], [4, 6.5, 7, 4.5, 1])
    bands = (ys - y + np.abs(cell.offsets()[0]) * 0.5) % 5
    gown_picture = marked(marked(shaded(gown, "Ppq", 3), bands < 2, "P"), bands < 1, "O")
    hand = pose.hand[0], pose.hand[1] + pose.drop
    arm = [
        flat(cell.limb([(6, y + 5), (8, y + 11), hand], [1.1, 0.9, 0.8]), "z"),
        flat(cell.disc(hand, 1.6), "w"),
    ]
    top = y - 15 + pose.bow
    wings = [
        both_sides(wing(cell, shape, (2, y + down), angle, pose.spread))
        for shape, down, angle in ((HINDWING, 3, pose.hind), (FOREWING, 0, pose.fore))
    ]
    # On the ground, her wings rest on it like a train.
    above = ys < -1 if pose.drop > 10 else True
    body = cell.figure(
        *([each * above] for each in wings),
        [gown_picture * above],
        [both_sides(cell.merge(*arm))],
        [ruff(cell, y + 1, 13)],
    )
    head = cell.figure(
        [both_sides(plume(cell, (4, top + 1), 18, *pose.plumes))],
        [cell.put(mirrored(FACES[pose.face]), -8, top)],
        [cell.put(CROWN, -5, top - 5)],
    )
    # Her head stays upright as she leans, since a face this small does not survive being turned.
    if pose.lean:
        body = turned(body, pose.lean, (cell.origin[0], cell.origin[1] + y - 4))
    held = (
        [flame(cell, polar(18, 90 + pose.lean, (0, y - 4)), pose.fire, pose.phase, -pose.lean / 8)]
        if pose.fire
        else []
    )
    return compose(cell.size, (cell.merge(body, head, *held, *glow), round(pose.lean / 4), 0))


def _hovering(n: int) -> Pose:
    beat = tau * n / 8
    return Pose(
        fore=4 - 14 * cos(beat),
        hind=3 - 9 * cos(beat - 0.9),
        spread=0.86 + 0.12 * sin(beat + 0.4),
        drop=round(1.4 * cos(beat)) - 1,
        sway=sin(beat),
        plumes=(-68, 65 + 14 * sin(beat - 1.5)),
        phase=n / 4,
    )


def queen() -> Sprite:
    cell, body = QUEEN, [-14, -50, 28, 46]
    folded = Pose(fore=76, hind=37, spread=0.72, drop=-3, bow=2, face="shut", plumes=(-45, 130), fire=2.6)
    gathering = Pose(fore=-26, hind=-22, spread=0.55, face="stern", plumes=(-80, 25), hand=(6, -18))
    flung = Pose(
        fore=-8, hind=-14, spread=1.1, drop=-2, face="stern", hand=(17, -27), plumes=(-65, 20), fire=5
    )
    cast = [
        *(
            _queen(
                replace(gathering, spread=0.75 - n * 0.1, fire=4 + n * 0.6, phase=n / 3),
                sparks(cell, (0, -24), 30 - 8 * n, range(n * 15, 360, 45), 3),
            )
            for n in range(3)
        ),
        *(
            _queen(
                replace(flung, fore=-8 + 7 * n, spread=1.1 - 0.05 * n, phase=n / 3),
                sparks(cell, (0, -26), 20 + 7 * n, range(0, 360, 30), 3 - n),
            )
            for n in range(3)
        ),
    ]
    fanning = [_queen(replace(flung, fore=6 * sin(tau * n / 4), spread=1, phase=n / 4)) for n in range(4)]
    diving = Pose(fore=8, hind=12, spread=0.7, face="stern", plumes=(-85, -10), sway=-3, lean=42, drop=2)
    swoop = [
        cell.merge(
            *(
                flat(cell.line((-44 + (n * 5 + y) % 9, y), (-22, y)), "mq"[y % 2])
                for y in (-46, -37, -26, -15)
            ),
            _queen(replace(diving, spread=spread, phase=n / 3)),
        )
        for n, spread in enumerate((0.85, 0.98, 0.75))
    ]
    stung = Pose(
        fore=-18, hind=18, spread=0.7, bow=-1, face="ouch", hand=(13, -33), plumes=(-50, -40), fire=2.4
    )
    winded = Pose(hind=8, bow=2, face="shut", plumes=(-45, 110), fire=2.4)
    panting = [
        _queen(replace(winded, fore=26 + 5 * sag, drop=1 + sag // 2, phase=n / 4))
        for n, sag in enumerate((0, 1, 2, 1))
    ]
    fallen = replace(
        folded, fore=58, hind=-8, spread=0.95, drop=15, bow=3, fire=0, hand=(3, -19), plumes=(-30, 135)
    )
    weeping = [
        _queen(replace(fallen, fore=58 + n // 2 * 2, face="sad"), cell.put(TEAR, 3, -23 + n * 3))
        for n in range(4)
    ]
    return cell.sprite(
        sleep=Animation(
            [
                _queen(replace(folded, spread=0.72 + 0.03 * (n // 4), bow=2 - n // 4, phase=n / 4))
                for n in range(8)
            ],
            12,
        ),
        hover=Animation([_queen(_hovering(n)) for n in range(8)], 5, boxes=fighting(body)),
        cast=Animation(cast + fanning * 5, [8, 8, 8] + [5] * 23, loop=False, boxes=fighting(body)),
        swoop=Animation(swoop, 4, boxes=fighting([-14, -48, 32, 42]) | {"hit": [-10, -40, 26, 30]}),
        hurt=Animation(
            [_queen(stung), _queen(replace(stung, fore=-5, spread=0.85, phase=0.5)), *panting * 3],
            [5, 9] + [9] * 12,
            loop=False,
            boxes=fighting(body),
        ),
        beaten=Animation(weeping, [40, 8, 8, 8]),
    )


MOTH_HEADS = named(
    "calm cross ouch",
    """
    ..cwww.. ..cwww.. ..cwww..
    .cwwwww. .ckwwwk. .cwwwww.
    cwwkwwkw cwwrwwrw cwkwwwkw
    cwwkwwkw cwwrwwrw cwwkwkww
    tcwwwwww tcwwwwww tckwwwkw
    .tcccc.. .tcccc.. .tcccc..
    """,
)


def _moth(angle: float, bob: float, head: str = "calm", tail: float = 140, *glow: Picture) -> Picture:
    cell, y = MOTH, bob - 7
    belly = shaded(cell.limb(curl((-1, y), 7, tail, -30), [2.6, 2.9, 1]), "Etc", 1)
    # Wings are drawn reaching right, and hers trail to the left.
    near, far = (
        wing(cell, SMALL_WING, (x, y - 1), turn)[:, ::-1] for x, turn in ((0, angle), (-2, angle - 32))
    )
    feelers = [flat(cell.line(*curl((x, y - 4), 6, lean, 70)), "O") for x, lean in ((2, -105), (4, -70))]
    return cell.figure(
        [recolour(far, "pqwy", "Ppqp")],
        [marked(belly, cell.offsets()[0] // 1 % 3 == 0, "e")],
        [near],
        [*feelers, cell.put(MOTH_HEADS[head], -1, y - 3)],
        glow=glow,
    )


def moth() -> Sprite:
    cell, body = MOTH, [-8, -15, 16, 15]
    flaps = [(-45, 1), (-20, 1), (20, 0), (50, -1), (20, -1), (-20, 0)]
    warning = [_moth(-55, n - 1, "cross", 100, cell.centre(TWINKLES[2 + n], 10, -12)) for n in range(2)]
    streaks = [
        [flat(cell.line((-18 + n * 2, y - 4), (-12 + n, y)), "q") for y in (-15, -3)] for n in range(2)
    ]
    diving = [_moth(-8 - 10 * n, 0, "cross", 205, *streaks[n]) for n in range(2)]
    return cell.sprite(
        fly=Animation([_moth(*flap) for flap in flaps], 3, boxes=fighting(body)),
        dive=Animation(
            warning * 2 + diving * 5,
            4,
            loop=False,
            boxes=fighting(body, {n: [-4, -11, 11, 9] for n in range(4, 14)}),
        ),
        hurt=Animation(
            [_moth(-60, -1, "ouch", 80), _moth(45, 0, "ouch", 100)], [5, 9], loop=False, boxes=fighting(body)
        ),
    )
