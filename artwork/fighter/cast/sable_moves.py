"""Sable's key frames."""

from artwork.fighter.cast.common_moves import FALLING, RISING, airborne, movement, reactions
from artwork.fighter.cast.pose import Moves, Pose
from artwork.fighter.cast.sable import BUILD

FEET = (15, 4, -17, 5)
STAND = Pose(5, (-1, 45), 6, (14, 3, 13, -4), FEET, bend=6)
CROUCH = Pose(8, (-5, 19), 26, (13, 1, 13, -3), (13, 4, -14, 6), bend=12, knees=(1, 0.9))
_, TUCK, FALL = airborne(STAND)
CHAMBER = Pose(3, (2, 48), -10, (12, -2, 10, -2), (16, 36, -4, 4), limb="lead leg", knees=(1, 0.5))
SIDE_KICK = Pose(3, (8, 48), -36, (16, -8, 9, -2), (56, 56, -3, 4), bend=14, limb="lead leg", face="shout")
SIDE_KICK = SIDE_KICK.but(3, toes=(80, None), hit=True, effect="streaks", wind=(-1, 0.5))
ROUNDHOUSE = Pose(2, (12, 50), -36, (8, 6, -18, -16), (6, 5, 58, 70), twist=0.7, bend=14, face="shout")
ROUNDHOUSE = ROUNDHOUSE.but(2, limb="rear leg", hit=True, smear=75, knees=(0.5, 1), wind=(-1.5, 1))


def standing() -> Moves:
    jab = Pose(2, (3, 44), 14, (28, -1, 12, -2), (17, 4, -16, 6), limb="lead arm", hit=True, effect="streaks")
    wind_up = Pose(3, (2, 42), 16, (12, 2, 4, -12), FEET, twist=0.1)
    knee = Pose(3, (8, 48), -8, (10, 6, -6, -16), (8, 4, 10, 32), twist=0.55, knees=(0.6, 1), limb="rear leg")
    through = ROUNDHOUSE.after(5, feet=(6, 4, 52, 48), lean=-22, twist=0.9, wind=(0.5, 1))
    return {
        "stand_a": [
            STAND.but(1, hands=(11, 2, 13, -3)),
            STAND.toward(jab, 0.4, 2),
            jab,
            jab.after(3, hands=(25, -1, 12, -2)),
            jab.toward(STAND, 0.65, 4),
        ],
        "stand_b": [
            STAND.toward(CHAMBER, 0.4, 3),
            CHAMBER.but(3, lean=-20, feet=(15, 44, -4, 4)),
            SIDE_KICK,
            SIDE_KICK.after(4, feet=(53, 54, -3, 4)),
            CHAMBER.but(5),
            CHAMBER.toward(STAND, 0.7, 4),
        ],
        "stand_c": [
            wind_up,
            wind_up.toward(knee, 0.55, 3),
            knee,
            ROUNDHOUSE,
            ROUNDHOUSE.but(2, feet=(6, 5, 57, 73), smear=40),
            through,
            knee.but(7, twist=0.7),
            knee.toward(STAND, 0.7, 7),
        ],
    }


def crouching() -> Moves:
    toe = CROUCH.but(
        2, hip=(-4, 17), lean=8, feet=(39, 9, -12, 5), limb="lead leg", hit=True, toes=(-5, None)
    )
    long = Pose(3, (10, 15), -38, (16, 0, -12, -24), (57, 9, -4, 5), bend=26, grip="fo", knees=(1, 1))
    long = long.but(3, limb="lead leg", hit=True, effect="streaks", face="shout", toes=(5, None))
    coil = Pose(3, (-2, 18), 42, (8, -24, 12, -24), (8, 5, -30, 5), twist=0.4, grip="oo", knees=(1, 1))
    behind = Pose(3, (2, 17), -20, (6, -22, -10, -22), (-2, 5, 38, 8), mirror=True, twist=0.6, grip="oo")
    sweep = Pose(3, (12, 15), -32, (14, 2, -14, -24), (2, 5, 59, 8), twist=0.7, bend=26, grip="fo")
    sweep = sweep.but(3, limb="rear leg", hit=True, effect="ring", face="shout", toes=(None, 5), wind=(-2, 1))
    return {
        "crouch_a": [
            CROUCH.but(2, lean=20),
            CROUCH.toward(toe, 0.4, 2),
            toe,
            toe.after(4, feet=(37, 7, -12, 5)),
            toe.toward(CROUCH, 0.6, 4),
        ],
        "crouch_b": [
            CROUCH.toward(long, 0.2, 3),
            CROUCH.toward(long, 0.55, 3, feet=(22, 12, -8, 5)),
            long,
            long.after(5, feet=(55, 6, -4, 5)),
            long.toward(CROUCH, 0.45, 5),
            long.toward(CROUCH, 0.8, 4),
        ],
        "crouch_c": [
            coil,
            behind.but(3, wind=(-2, 1)),
            coil.toward(sweep, 0.6, 2),
            sweep,
            sweep.after(6, feet=(2, 5, 52, 6), twist=0.9),
            behind.but(6, feet=(-2, 5, 28, 6)),
            coil.but(6),
            coil.toward(CROUCH, 0.6, 5),
        ],
    }


def jumping() -> Moves:
    knee = Pose(4, (8, 46), -8, (10, 4, -12, -14), (14, 26, -16, 16), bend=16, limb="lead leg", face="shout")
    knee = knee.but(4, hit=(4, -54, 36, 34), wind=(-1, 1))
    side = Pose(3, (4, 46), -28, (18, -6, 8, -2), (49, 28, 4, 32), bend=22, knees=(1, 1), face="shout")
    side = side.but(3, limb="lead leg", hit=True, effect="streaks", toes=(55, None), wind=(-2, 1.4))
    high = Pose(4, (2, 48), -20, (16, -10, -18, -6), (20, 92, -6, 12), limb="lead leg", wind=(-1, 0))
    axe = Pose(2, (4, 48), 4, (8, -12, -20, 6), (52, 42, -12, 18), bend=20, limb="lead leg", face="shout")
    axe = axe.but(2, hit=(6, -68, 54, 42), smear=-80, toes=(55, None), wind=FALLING)
    down = axe.but(3, feet=(42, 18, -14, 20), lean=14, hit=(6, -48, 48, 40), smear=-70, toes=(25, None))
    return {
        "jump_a": [TUCK.but(2), TUCK.toward(knee, 0.5, 2), knee, knee.but(4), knee.toward(FALL, 0.55, 4)],
        "jump_b": [
            TUCK.but(3),
            TUCK.but(3, lean=-14, feet=(16, 38, 2, 30)),
            side,
            side.but(3, effect=""),
            side.toward(TUCK, 0.5, 3),
            TUCK.toward(FALL, 0.6, 3),
        ],
        "jump_c": [TUCK.toward(high, 0.45, 4), high, axe, down, down.after(4), down.toward(FALL, 0.6, 4)],
    }


def grappling() -> Moves:
    seize = Pose(2, (4, 43), 16, (20, -4, 26, -5), FEET, twist=0.45, grip="oo", hit=(10, -70, 30, 40))
    hold = seize.after(6, hip=(1, 44), lean=10, hands=(19, 0, 22, -1), grip="ff")
    knee = Pose(5, (7, 49), -4, (16, -4, 19, -6), (6, 6, 16, 38), twist=0.55, bend=20, face="shout")
    knee = knee.but(5, knees=(0.5, 1))
    kick = ROUNDHOUSE.after(6, feet=(6, 4, 57, 60), toes=(None, 85), effect="streaks")
    return {
        "grab": [
            STAND.but(2, grip="oo"),
            STAND.toward(seize, 0.55, 2),
            seize,
            seize.after(8, hands=(16, -7, 20, -8), grip="ff"),
            seize.toward(STAND, 0.45, 6),
            seize.toward(STAND, 0.8, 6),
        ],
        "throw": [
            hold,
            hold.but(6, hip=(-2, 42), lean=18, feet=(13, 4, -24, 7)),
            knee,
            knee.but(5, lean=-18, hands=(22, 2, 24, 2), feet=(6, 4, 18, 48)),
            kick,
            knee.but(6, hands=STAND.hands, face="calm"),
            knee.toward(STAND, 0.7, 6),
        ],
    }


def gale() -> list[Pose]:
    gather = Pose(4, (-7, 41), -6, (-12, -14, -6, -14), (17, 4, -20, 4), grip="oo", wind=(1, 0.6))
    thrust = Pose(4, (5, 37), 20, (23, 1, 27, -5), (22, 4, -26, 5), twist=0.55, grip="pp", face="shout")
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
    kick = Pose(4, (4, 52), -18, (10, -16, -16, -14), (48, 70, -2, 8), limb="lead leg", face="shout")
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
    out = Pose(3, (2, 54), -12, (10, -4, -18, -2), (49, 56, -2, 28), knees=(1, 1), limb="lead leg")
    out = out.but(3, face="shout", hit=(8, -68, 48, 28), effect="ring", wind=(-4, 1.2))
    half = out.but(3, feet=(22, 52, -2, 28), knees=(0.1, 1), twist=0.5, hands=(14, -2, 14, -4), lean=-4)
    cycle = [out, half, out.but(3, mirror=True), half.but(3, mirror=True)]
    lift = CHAMBER.but(4, hip=(0, 52), feet=(14, 40, -4, 12))
    return [coil, lift, *cycle, *cycle, lift.but(5), FALL.but(4), STAND.toward(CROUCH, 0.4, 5)]


def tempest() -> Moves:
    crane = Pose(3, (0, 49), 0, (20, 14, -22, 12), (10, 36, -2, 4), grip="oo", wind=(-1.5, 3), face="shout")
    box = (10, -80, 56, 62)
    side, back = SIDE_KICK.but(3, hit=box), ROUNDHOUSE.but(3, hit=box)
    fold = CHAMBER.but(1, hip=(6, 48), lean=-24, feet=(24, 46, -3, 4), hit=box, face="shout", wind=(-2, 1))
    kicks = [
        side.but(3, hip=(11, 48), feet=(59, 54, 0, 4)),
        back.but(3, feet=(6, 5, 54, 76), smear=50),
        side.but(3, hip=(11, 45), feet=(56, 26, 0, 4), lean=-24, toes=(40, None)),
        back.but(3, feet=(6, 5, 58, 50), smear=-50),
        side.but(3, hip=(11, 49), feet=(54, 74, 0, 4), lean=-44, toes=(100, None)),
    ]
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
    crane = Pose(10, (0, 49), 0, (20, 10, -20, 12), (10, 34, -2, 4), grip="oo", wind=(-2, 1))
    proud = Pose(8, (1, 50), -4, (8, 26, 1, -17), (10, 4, -9, 4), bend=-8, face="glad", wind=(-2, 0.6))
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
    shared = movement(STAND, CROUCH, heavy=False) | reactions(STAND, CROUCH, BUILD)
    specials = {"gale": gale(), "heron": heron(), "whirl": whirl()} | tempest()
    return shared | standing() | crouching() | jumping() | grappling() | specials | ceremony()
