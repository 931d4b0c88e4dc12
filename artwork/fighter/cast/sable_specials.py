"""Sable's special moves, entrance and victory."""

from artwork.fighter.cast.common_moves import RISING
from artwork.fighter.cast.pose import Moves, Pose
from artwork.fighter.cast.sable_moves import CHAMBER, CROUCH, FALL, FEET, ROUNDHOUSE, SIDE_KICK, STAND, TUCK


def gale() -> list[Pose]:
    gather = Pose(4, (-7, 41), -6, (-14, -14, -12, -14), (17, 4, -20, 4), grip="oo", wind=(1, 0.6))
    thrust = Pose(4, (2, 37), 16, (20, 1, 24, -5), (22, 4, -26, 5), twist=0.55, grip="pp", face="shout")
    thrust = thrust.but(4, wind=(-3, 1))
    return [
        STAND.toward(gather, 0.6, 3),
        gather.but(6, effect="flare"),
        gather.toward(thrust, 0.55, 3),
        thrust.but(4, effect="flare"),
        thrust.but(6),
        thrust.but(7, wind=(-1.4, 0.4)),
        thrust.toward(STAND, 0.4, 6),
        thrust.toward(STAND, 0.8, 5),
    ]


def heron() -> list[Pose]:
    kick = Pose(4, (4, 52), -18, (10, -16, -16, -14), (42, 80, -2, 10), limb="lead leg", face="shout")
    kick = kick.but(4, hit=(4, -115, 48, 85), smear=85, wind=RISING, bend=-10, nod=-15)
    ball = TUCK.but(5, hip=(0, 58), feet=(14, 42, 4, 38), bend=30, nod=20)
    return [
        CROUCH.but(3, lean=34, hands=(4, -18, -10, -16)),
        kick,
        kick.but(4, hip=(6, 60), feet=(48, 86, -2, 16), spin=28, smear=115),
        kick.but(4, hip=(8, 64), feet=(48, 92, -4, 22), spin=62, smear=130),
        kick.after(5, hip=(4, 66), feet=(40, 86, -6, 28), spin=135, smear=90),
        ball.but(5, spin=215),
        ball.but(5, spin=300),
        FALL.but(5),
    ]


def whirl() -> list[Pose]:
    coil = Pose(4, (-2, 38), 18, (-8, -8, -14, -4), FEET, wind=(1, 0.5))
    out = Pose(3, (2, 54), -12, (10, -4, -18, -2), (48, 56, -2, 28), knees=(1, 1), limb="lead leg")
    out = out.but(3, face="shout", hit=(8, -68, 48, 28), effect="ring", wind=(-4, 1.2))
    half = out.but(3, feet=(22, 52, -2, 28), knees=(0.1, 1), twist=0.5, hands=(14, -2, 14, -4), lean=-4)
    cycle = [out, half, out.but(3, mirror=True), half.but(3, mirror=True)]
    lift = CHAMBER.but(4, hip=(0, 52), feet=(14, 40, -4, 12))
    return [coil, lift, *cycle, *cycle, lift.but(5), FALL.but(4), STAND.toward(CROUCH, 0.4, 5)]


def tempest() -> Moves:
    crane = Pose(
        3,
        (0, 49),
        0,
        (20, 14, -22, 12),
        (10, 36, -2, 4),
        grip="oo",
        elbows=(1, -1),
        wind=(-1.5, 3),
        face="shout",
    )
    box = (10, -80, 56, 62)
    side, back = (kick.but(3, hit=box, effect="ghosts") for kick in (SIDE_KICK, ROUNDHOUSE))
    fold = CHAMBER.but(1, hip=(6, 48), lean=-24, feet=(24, 46, -3, 4), hit=box, face="shout", wind=(-2, 1))
    kicks = [
        side.but(3, hip=(11, 48), feet=(59, 54, 0, 4)),
        back.but(3, feet=(6, 5, 54, 76), smear=50),
        side.but(3, hip=(11, 45), feet=(56, 26, 0, 4), lean=-24, toes=(40, None)),
        back.but(3, feet=(6, 5, 58, 50), smear=-50),
        side.but(3, hip=(11, 49), feet=(54, 74, 0, 4), lean=-44, toes=(100, None)),
    ]
    fold = fold.but(1, effect="ghosts")
    flurry = [pose for n in range(9) for pose in (kicks[n % 5], fold)]
    launch = ROUNDHOUSE.but(2, hip=(15, 51), feet=(10, 7, 60, 76), smear=100, hit=(10, -100, 60, 70))
    top = launch.but(2, feet=(10, 8, 40, 95), lean=-44, smear=110, nod=-20)
    return {
        "tempest": [
            crane.but(3, effect="flare"),
            crane.but(3, hands=(18, 20, -20, 18), effect="flare"),
            *flurry,
        ],
        "tempest_end": [
            STAND.toward(CROUCH, 0.6, 2, hands=(10, 0, -12, -14)),
            CHAMBER.but(2, hip=(10, 46), feet=(10, 4, 18, 26), twist=0.5, knees=(0.6, 1), limb="rear leg"),
            launch,
            top,
            top.after(10, feet=(10, 5, 32, 96)),
            top.toward(STAND, 0.45, 7, feet=(10, 4, 22, 42)),
            top.toward(STAND, 0.85, 6, feet=(13, 4, -8, 10)),
            STAND.but(5, hip=(-1, 42)),
        ],
    }


def ceremony() -> Moves:
    upright = Pose(14, (0, 50), 0, (3, -26, -2, -26), (6, 4, -6, 4), face="out", wind=(-1.2, 0.4))
    salute = upright.but(10, hands=(6, -2, 17, -3), grip="pf")
    bow = salute.but(14, hip=(-3, 49), lean=20, bend=14, nod=25)
    crane = Pose(10, (0, 49), 0, (20, 10, -20, 12), (10, 34, -2, 4), grip="oo", elbows=(1, -1), wind=(-2, 1))
    proud = Pose(
        8,
        (1, 50),
        -4,
        (15, 23, 1, -17),
        (10, 4, -9, 4),
        bend=-8,
        face="glad",
        wind=(-2, 0.6),
        elbows=(0.6, 1),
    )
    return {
        "intro": [
            upright,
            salute,
            bow,
            salute.but(8, face="calm"),
            salute.toward(crane, 0.6, 4),
            crane,
            crane.toward(STAND, 0.6, 5),
            STAND.but(5),
        ],
        "win": [
            STAND.toward(upright, 0.6, 6),
            CHAMBER.but(5),
            SIDE_KICK.after(5, feet=(28, 92, -3, 4), toes=(None, None), smear=90),
            SIDE_KICK.after(10, feet=(24, 94, -3, 4), toes=(None, None)),
            crane.but(6),
            upright.toward(proud, 0.55, 5),
            *[proud] * 3,
        ],
    }


def moves() -> Moves:
    return {"gale": gale(), "heron": heron(), "whirl": whirl()} | tempest() | ceremony()
