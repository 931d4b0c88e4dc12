"""Sable's stances, normal attacks and throw."""

from artwork.fighter.cast.common_moves import FALLING, airborne, movement, reactions
from artwork.fighter.cast.pose import Moves, Pose
from artwork.fighter.cast.sable import BUILD

FEET = (16, 4, -20, 5)
STAND = Pose(5, (-1, 45), 6, (14, 3, 12, -6), FEET, bend=6, knees=(1, 0.45))
CROUCH = Pose(8, (-5, 19), 26, (13, 1, 11, -9), (13, 4, -14, 6), bend=12, knees=(1, 0.9))
_, TUCK, FALL = airborne(STAND)
CHAMBER = Pose(3, (2, 48), -10, (12, -2, 10, -2), (16, 36, -4, 4), limb="lead leg", knees=(1, 0.5))
SIDE_KICK = Pose(3, (8, 48), -36, (16, -8, 9, -2), (56, 56, -3, 4), bend=14, limb="lead leg", face="shout")
SIDE_KICK = SIDE_KICK.but(3, toes=(80, None), hit=True, effect="streaks", wind=(-1, 0.5))
ROUNDHOUSE = Pose(2, (12, 50), -36, (16, 0, -20, -16), (6, 5, 60, 70), twist=0.7, bend=14, face="shout")
ROUNDHOUSE = ROUNDHOUSE.but(2, limb="rear leg", hit=True, smear=75, knees=(0.5, 1), wind=(-1.5, 1))


def standing() -> Moves:
    jab = Pose(2, (1, 44), 11, (28, -1, 12, -4), (17, 4, -19, 6), limb="lead arm", hit=True, effect="streaks")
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
        2, hip=(-6, 17), lean=8, feet=(39, 8, -14, 5), limb="lead leg", hit=True, toes=(-5, None)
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
    high = Pose(4, (2, 48), -20, (16, -10, -18, -6), (24, 92, -6, 12), limb="lead leg", wind=(-1, 0))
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
    seize = Pose(2, (2, 43), 13, (16, -4, 21, -5), FEET, twist=0.45, grip="oo", hit=(10, -70, 30, 40))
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


def moves() -> Moves:
    shared = movement(STAND, CROUCH, heavy=False) | reactions(STAND, CROUCH, BUILD)
    return shared | standing() | crouching() | jumping() | grappling()
