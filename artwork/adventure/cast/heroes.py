"""The heroes' animations, with their hitboxes and hurtboxes."""

from dataclasses import replace
from functools import partial
from math import cos, sin, tau

from artwork.adventure.cast.cell import fighting
from artwork.adventure.cast.fire import flame, smear, sparks
from artwork.adventure.cast.hare import CELL, Hare, Pose, draw, from_behind, pole
from artwork.pixels import Picture, compose
from artwork.platformer.heroes.drawing import flat, tumble
from artwork.sheets import Animation, Sprite

BODY = [-5, -21, 10, 21]
STAND = Pose()
TRAILING = Pose(hand=(5, -8), pole=-38, grip=14, behind=True)
RISING = replace(TRAILING, near=(-3, -2), far=(4, -5), toes=(70, 35), ears=(-140, -45), cape=118, lean=1)
FALLING = replace(
    TRAILING, near=(-4, -4), far=(3, -2), toes=(50, 25), ears=(-100, 25), cape=205, hand=(8, -12)
)
LUNGE = Pose(near=(-5, -2), far=(5, -2), drop=1, lean=3, ears=(-140, -25), cape=175, face="fierce")
COILED = Pose(near=(-5, -2), far=(3, -2), drop=1, lean=-2, ears=(-85, 25), cape=100, face="fierce")

# One foot through a stride: its ankle, then the angle of its toes.
STRIDE = [
    (5, -3, -25),
    (2, -2, 0),
    (-2, -2, 0),
    (-6, -4, 65),
    (-7, -6, 110),
    (-4, -6, 80),
    (1, -5, 40),
    (5, -6, -10),
]


def _idle(n: int) -> Pose:
    return replace(
        STAND,
        drop=int(n % 8 in (3, 4, 5, 6)),
        phase=n % 4 / 4,
        ears=(-100 - 4 * (n % 8 > 3), -70 if n == 9 else -15 - 14 * (n % 8 > 3)),
        face="shut" if n == 21 else "open",
    )


def _run(n: int) -> Pose:
    near, far = STRIDE[n], STRIDE[(n + 4) % 8]
    drop, beat = (0, 1, -1, -2)[n % 4], tau * n / 4
    return replace(
        TRAILING,
        near=near[:2],
        far=far[:2],
        toes=(near[2], far[2]),
        drop=drop,
        lean=2,
        hand=(8 + cos(beat / 2), drop - 8),
        pole=-40 + 5 * sin(beat),
        grip=12,
        ears=(-138 + 10 * cos(beat), -25 + 30 * cos(beat - 1)),
        cape=168 + 6 * cos(beat),
        phase=n % 4 / 4,
        wind=-4,
    )


def _somersault(hare: Hare) -> list[Picture]:
    tucked = Pose(near=(0, -5), far=(3, -6), toes=(30, 10), drop=3, ears=(-150, -70), cape=130, ember=0)
    turns = tumble(draw(hare, replace(tucked, face="shut")), (CELL.origin[0], CELL.origin[1] - 12))
    return [
        CELL.merge(smear(CELL, (0, -12), (17, 17), 45 * n - 210, 45 * n - 10, 4), turns[-n])
        for n in range(1, 8)
    ]


def _dash(hare: Hare, n: int) -> Picture:
    streaks = [
        flat(CELL.limb([(6, -12), (-length - 3 * (n % 2), -12)], [radius, radius * 0.75, 0.4]), colour)
        for length, radius, colour in ((30, 9, "r"), (26, 7.5, "o"), (21, 5.5, "O"), (17, 3.5, "y"))
    ]
    lines = [
        flat(CELL.line((-10 - (n * 7 + y) % 12, y), (-22 - (n * 7 + y) % 12, y)), "y")
        for y in (-22, -17, -7, -3)
    ]
    pose = Pose(near=(-8, -6), far=(-4, -4), toes=(140, 120), drop=2, lean=5, hand=(10, -8), pole=0, grip=10)
    pose = replace(pose, ears=(-172, -5), cape=185, phase=n / 3, face="fierce", wind=-6, ember=3.4)
    return draw(hare, pose, *streaks, *lines, smear(CELL, (8, -11), (17, 12), -110, 80, 3))


def _attacks(hare: Hare) -> dict[str, Animation]:
    frame, arc = partial(draw, hare), partial(smear, CELL)
    cut, lift, slam = ((2, -13), (29, 17)), ((3, -15), (28, 18)), ((3, -14), (33, 28))
    low = replace(LUNGE, hand=(10, -8), pole=14, grip=16, wind=-2)
    high = replace(LUNGE, drop=-1, lean=2, toes=(40, 0), near=(-4, -3), hand=(10, -15), pole=-52, behind=True)
    struck = replace(LUNGE, drop=3, lean=5, near=(-6, -2), far=(6, -2), hand=(12, -7), pole=10, grip=18)
    raised = replace(COILED, hand=(-5, -17), pole=-140, behind=True)
    flying = replace(LUNGE, near=(-5, -4), far=(3, -5), toes=(80, 30), drop=0, cape=195)
    ground = CELL.offsets()[1] < 1
    one = [
        frame(raised),
        frame(low, arc(*cut, -135, 45, 15)),
        frame(replace(low, pole=22, phase=0.3, ears=(-115, 30)), arc(*cut, -60, 50, 7)),
        frame(
            replace(low, pole=22, phase=0.6, ears=(-95, 40), cape=150),
            sparks(CELL, cut[0], 27, range(-40, 30, 16), 2),
        ),
        frame(replace(STAND, lean=1, drop=1, hand=(9, -8), pole=-30, cape=128, phase=0.8)),
    ]
    two = [
        frame(replace(COILED, drop=2, lean=0, hand=(0, -7), pole=168)),
        frame(high, arc(*lift, 110, -75, 15) * ground),
        frame(replace(high, pole=-68, phase=0.3, ears=(-150, -40)), arc(*lift, 30, -95, 7)),
        frame(replace(high, pole=-78, phase=0.6, cape=145), sparks(CELL, lift[0], 25, range(-70, 0, 16), 2)),
        frame(replace(STAND, lean=1, hand=(10, -11), cape=128, phase=0.8, ears=(-108, 15))),
    ]
    bursts = [
        [
            flame(CELL, (x, -2), size * share, x / 7 + size, (x - 29) * 0.7) * ground
            for x, share in ((22, 0.6), (36, 0.6), (29, 1))
        ]
        for size in (5.5, 4.2)
    ]
    three = [
        frame(replace(raised, drop=2, lean=-3, hand=(-7, -13), pole=-165, ember=3.6)),
        frame(
            replace(
                raised, drop=-2, near=(-3, -3), toes=(50, 0), hand=(-3, -23), pole=-125, ember=4.6, phase=0.3
            )
        ),
        frame(replace(struck, ears=(-160, -10), cape=205), arc(*slam, -140, 48, 21) * ground),
        frame(
            replace(struck, ears=(-110, 45), cape=195, phase=0.3), arc(*slam, -85, 45, 9) * ground, *bursts[0]
        ),
        frame(
            replace(struck, ears=(-80, 60), phase=0.6),
            *bursts[1],
            sparks(CELL, (28, -4), 15, range(-160, -50, 22), 3),
        ),
        frame(
            replace(low, drop=2, cape=140, ears=(-95, 20)),
            sparks(CELL, (28, -6), 19, range(-160, -50, 22), 1),
        ),
        frame(replace(STAND, lean=1, drop=1, hand=(9, -8), pole=-45, cape=122, phase=0.8)),
    ]
    round_cut = (2, -12), (29, 23)
    air = [
        frame(replace(raised, near=(-3, -4), far=(3, -5), toes=(60, 20), drop=0)),
        frame(replace(flying, hand=(9, -8), pole=40), arc(*round_cut, -130, 95, 15)),
        frame(replace(flying, hand=(6, -7), pole=80, grip=14, phase=0.3), arc(*round_cut, -40, 125, 7)),
        frame(
            replace(flying, hand=(2, -7), pole=130, phase=0.6, ears=(-105, 30)),
            sparks(CELL, (2, -12), 25, range(-10, 90, 20), 2),
        ),
        frame(replace(FALLING, pole=-10)),
    ]

    def attack(frames: list[Picture], ticks: list[int], first: int, reach: list[int]) -> Animation:
        return Animation(frames, ticks, loop=False, boxes=fighting(BODY, {first: reach, first + 1: reach}))

    return {
        "attack1": attack(one, [2, 3, 2, 3, 4], 1, [0, -29, 31, 29]),
        "attack2": attack(two, [2, 3, 2, 3, 4], 1, [0, -33, 31, 33]),
        "attack3": attack(three, [2, 2, 3, 3, 5, 5, 4], 2, [0, -40, 37, 40]),
        "air_attack": attack(air, [2, 3, 3, 3, 3], 1, [-2, -33, 33, 43]),
    }


def _down(hare: Hare, reeling: Pose) -> list[Picture]:
    """She sinks to the ground, and the ember of her dropped pole burns low."""
    slumped = Pose(near=(6, -2), far=(9, -2), toes=(-70, -60), drop=5, face="shut", cape=150, ember=0)
    dropped = CELL.figure(pole((20, -2), 0, 11))
    sinking = [(3, (-110, 30)), (6, (-140, -30)), (5, (-150, -70)), (6, (-160, -90))]
    return [draw(hare, reeling)] + [
        draw(
            hare,
            replace(slumped, drop=drop, ears=ears),
            dropped,
            flame(CELL, (32, -2), 2.6 - n * 0.3, n / 3, 0, "roy"),
        )
        for n, (drop, ears) in enumerate(sinking)
    ]


def sprite(hare: Hare) -> Sprite:
    frame, body = partial(draw, hare), fighting(BODY)
    reeling = Pose(near=(0, -3), far=(5, -5), toes=(-20, -50), lean=-3, hand=(6, -12), pole=-55, face="ouch")
    reeling = replace(reeling, ears=(-75, 55), cape=85, behind=True)
    squat = replace(
        STAND, near=(-4, -2), far=(3, -2), drop=3, hand=(9, -7), pole=-60, ears=(-135, -60), cape=155
    )
    glad = replace(STAND, face="glad", hand=(9, -17), pole=-80, ember=3.4, behind=True)
    hop = replace(glad, toes=(55, 40), near=(-3, -3), cape=125)
    cheer = [
        frame(replace(squat, face="glad", drop=2)),
        *(
            compose(CELL.size, (frame(replace(hop, ears=ears, phase=n / 4, cape=cape)), 0, -lift))
            for n, (lift, ears, cape) in enumerate(
                [(3, (-120, -40), 115), (5, (-105, -10), 140), (3, (-95, 30), 185)]
            )
        ),
        *(
            frame(
                replace(glad, phase=n / 4),
                sparks(CELL, (12, -36), 6 + 2 * n, range(-190, 30, 50), 2 - n // 2),
            )
            for n in range(4)
        ),
    ]
    return CELL.sprite(
        idle=Animation([frame(_idle(n)) for n in range(24)], 7, boxes=body),
        run=Animation([frame(_run(n)) for n in range(8)], 4, boxes=body),
        jump=Animation(
            [frame(replace(RISING, drop=-1, phase=n / 2, ears=(-150 + 15 * n, -45))) for n in range(2)],
            6,
            loop=False,
            boxes=body,
        ),
        fall=Animation(
            [frame(replace(FALLING, phase=n / 3, pole=-55, ears=(-102, 20 * n - 15))) for n in range(3)],
            4,
            boxes=body,
        ),
        double_jump=Animation([*_somersault(hare), frame(RISING)], 2, loop=False, boxes=body),
        land=Animation(
            [frame(squat), frame(replace(STAND, drop=1, ears=(-110, -45), cape=130))],
            3,
            loop=False,
            boxes=body,
        ),
        climb=Animation([from_behind(hare, step) for step in range(4)], 6, boxes=body),
        dash=Animation([_dash(hare, n) for n in range(3)], 2, boxes=body),
        **_attacks(hare),
        hurt=Animation(
            [frame(reeling), frame(replace(reeling, lean=-2, ears=(-90, 35), phase=0.5))],
            [5, 9],
            loop=False,
            boxes=body,
        ),
        down=Animation(_down(hare, reeling), [8, 6, 5, 6, 20], loop=False),
        cheer=Animation(cheer, [6, 4, 6, 4, 7, 7, 7, 7]),
    )
