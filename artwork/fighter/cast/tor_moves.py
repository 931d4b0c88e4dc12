"""Tor's stances, normal attacks and throws."""

from artwork.fighter.cast.common_moves import FALLING, RISING, airborne, movement, reactions
from artwork.fighter.cast.pose import Moves, Pose
from artwork.fighter.cast.tor import BUILD

FEET = (18, 4, -20, 4)
WIDE = (26, 4, -24, 6)
STAND = Pose(7, (-2, 44), 8, (11, -5, 10, -13), FEET, bend=10, knees=(1, 0.45))
CROUCH = Pose(8, (-8, 17), 30, (10, -5, 8, -16), (15, 4, -18, 5), bend=26, knees=(1, 0.8))
_, TUCK, FALL = airborne(STAND)
OVERHEAD = Pose(6, (-2, 46), -4, (6, 26, -3, 26), FEET, bend=-8, twist=0.15, grip="oo", face="shout")
OVERHEAD = OVERHEAD.but(6, elbows=(1, -1))
RAISED = OVERHEAD.but(5, lean=-10, bend=-14, hands=(-8, 24, 0, 25), grip="ff", twist=0.3, elbows=(1, 1))
SMASH = Pose(3, (8, 28), 48, (13, -21, 16, -22), WIDE, bend=26, twist=0.6, nod=15, face="shout")


def standing() -> Moves:
    jab = Pose(
        3,
        (-4, 42),
        6,
        (27, -4, 10, -12),
        FEET,
        bend=6,
        twist=0.2,
        limb="lead arm",
        hit=True,
        effect="streaks",
    )
    load = Pose(4, (-5, 41), 4, (12, -2, -10, -14), FEET, bend=10)
    hook = Pose(2, (5, 39), 19, (2, -10, 21, -10), WIDE, twist=0.85, bend=10, face="shout", limb="rear arm")
    hook = hook.but(2, hit=True, smear=70)
    cocked = Pose(5, (-8, 42), -12, (20, 0, -16, 8), (20, 5, -22, 4), bend=-6, elbows=(1, -1), grip="of")
    haymaker = Pose(2, (8, 39), 23, (-8, -12, 27, -2), (28, 4, -24, 8), twist=0.9, bend=10, face="shout")
    haymaker = haymaker.but(2, limb="rear arm", hit=True, smear=-85)
    spent = haymaker.after(8, lean=34, bend=18, hands=(-12, -6, 17, -20), twist=1)
    return {
        "stand_a": [
            STAND.but(3, hands=(7, -4, 10, -12), lean=5),
            STAND.toward(jab, 0.45, 2),
            jab,
            jab.after(4, hands=(22, -5, 10, -11)),
            jab.toward(STAND, 0.6, 5),
        ],
        "stand_b": [
            load,
            load.but(2, lean=0, hands=(14, 0, -14, -12)),
            load.toward(hook, 0.5, 2, hands=(8, -6, 4, -22)),
            hook,
            hook.but(2, hands=(2, -10, 21, -6), smear=40),
            hook.after(6, hands=(2, -10, 16, -2)),
            hook.toward(STAND, 0.45, 5),
            hook.toward(STAND, 0.8, 4),
        ],
        "stand_c": [
            STAND.toward(cocked, 0.55, 4),
            cocked.but(6),
            cocked.toward(haymaker, 0.45, 3, hands=(8, -6, 2, 16), elbows=(1, -0.6)),
            haymaker,
            haymaker.but(2, hands=(-9, -11, 27, -8), smear=-50),
            spent,
            spent.toward(STAND, 0.4, 7),
            spent.toward(STAND, 0.8, 7),
        ],
    }


def crouching() -> Moves:
    jab = CROUCH.but(
        3, lean=20, bend=18, twist=0.2, hands=(25, -3, 8, -15), limb="lead arm", hit=True, effect="streaks"
    )
    load = CROUCH.but(4, lean=36, hands=(10, 0, -6, -16))
    upper = Pose(2, (2, 38), 10, (4, -10, 17, 9), FEET, twist=0.75, face="shout", limb="rear arm")
    upper = upper.but(2, hit=(10, -100, 35, 60), smear=90)
    top = upper.but(3, hip=(5, 48), lean=2, bend=-8, hands=(0, -14, 12, 20), feet=(18, 4, -16, 8), nod=-20)
    top = top.but(3, hit=(8, -115, 37, 65))
    back = CROUCH.but(5, lean=20, hands=(14, -4, -22, 0), elbows=(1, 0.5))
    sweep = Pose(2, (-1, 19), 54, (-14, -6, 24, -13), (24, 4, -28, 6), bend=20, twist=0.9, knees=(1, 0.9))
    sweep = sweep.but(2, limb="rear arm", hit=(12, -22, 64, 22), effect="streaks", face="shout")
    return {
        "crouch_a": [
            CROUCH.but(3, hands=(7, -5, 8, -15)),
            CROUCH.toward(jab, 0.45, 2),
            jab,
            jab.after(4, hands=(22, -4, 8, -15)),
            jab.toward(CROUCH, 0.6, 5),
        ],
        "crouch_b": [
            load.but(5),
            load.toward(upper, 0.45, 3, hands=(6, -6, 12, -16)),
            upper,
            top,
            top.after(7, hands=(0, -14, 8, 24)),
            top.toward(CROUCH, 0.4, 6),
            top.toward(CROUCH, 0.85, 5),
        ],
        "crouch_c": [
            CROUCH.toward(back, 0.55, 4),
            back,
            back.toward(sweep, 0.55, 3, hands=(4, -8, -2, -22)),
            sweep,
            sweep.but(2, hands=(-14, -6, 24, -11)),
            sweep.after(10, hands=(-14, -6, 21, -11)),
            sweep.toward(CROUCH, 0.4, 8),
            sweep.toward(CROUCH, 0.8, 7),
        ],
    }


def jumping() -> Moves:
    elbow = Pose(4, (0, 44), 26, (-12, -12, 5, 5), (6, 22, -20, 22), bend=16, twist=0.85, face="shout")
    elbow = elbow.but(4, limb="rear arm", hit=(6, -76, 42, 48), wind=FALLING)
    drop = Pose(4, (6, 46), -56, (12, -8, -14, -12), (51, 36, 47, 26), bend=30, nod=-10, twist=0.4)
    drop = drop.but(4, limb="rear leg", hit=(6, -48, 54, 34), toes=(65, 55), effect="streaks", face="shout")
    raised = RAISED.but(6, hip=(0, 48), feet=(4, 18, -16, 18), wind=RISING)
    hammer = Pose(2, (-2, 48), 30, (22, -10, 26, -8), (10, 24, -10, 20), bend=24, twist=0.55, face="shout")
    hammer = hammer.but(2, limb="rear arm", hit=(8, -78, 56, 44), smear=-100, wind=FALLING)
    low = hammer.but(3, lean=44, hands=(12, -23, 16, -23), hit=(6, -56, 52, 42), smear=-70, nod=20)
    return {
        "jump_a": [
            TUCK.but(3),
            TUCK.but(2, lean=4, hands=(12, -4, -2, 10)),
            elbow,
            elbow.but(4),
            elbow.toward(FALL, 0.55, 4),
        ],
        "jump_b": [
            TUCK.but(4),
            TUCK.toward(drop, 0.55, 3, feet=(24, 40, 18, 34)),
            drop,
            drop.but(3, effect=""),
            drop.toward(TUCK, 0.5, 3),
            TUCK.toward(FALL, 0.6, 3),
        ],
        "jump_c": [TUCK.toward(raised, 0.55, 4), raised, hammer, low, low.after(4), low.toward(FALL, 0.6, 4)],
    }


def grappling() -> Moves:
    seize = Pose(2, (0, 41), 16, (13, -8, 21, -10), FEET, twist=0.4, grip="oo", hit=(12, -70, 36, 40))
    hold = seize.after(5, hands=(11, -6, 18, -7), grip="ff")
    hurl = Pose(6, (8, 40), 26, (22, 4, 26, 2), WIDE, twist=0.6, bend=12, grip="oo", face="shout")
    wide = Pose(3, (-3, 42), -2, (20, 10, -22, 8), FEET, grip="oo", face="shout", elbows=(1, -1))
    clutch = Pose(3, (6, 39), 22, (18, -2, 24, -12), WIDE, twist=0.4, grip="oo", face="shout")
    clutch = clutch.but(3, hit=(12, -70, 48, 40))
    empty = clutch.after(12, lean=30, hands=(8, -12, 14, -12), twist=0.55, grip="ff")
    leap = OVERHEAD.but(4, hip=(0, 48), feet=(12, 20, -10, 10), wind=RISING)
    return {
        "grab": [
            STAND.but(3, grip="oo", hands=(12, 0, 6, -8)),
            STAND.toward(seize, 0.55, 2),
            seize,
            hold.but(9),
            hold.toward(STAND, 0.4, 7),
            hold.toward(STAND, 0.8, 6),
        ],
        "throw": [
            hold,
            hold.but(5, hip=(-2, 34), lean=22),
            hold.toward(OVERHEAD, 0.35, 7, hands=(14, 6, 20, 6)),
            hold.toward(OVERHEAD, 0.75, 7, hands=(8, 19, 14, 19), elbows=(1, 1)),
            OVERHEAD.but(8, lean=-10),
            hurl,
            hurl.but(5, lean=32, hands=(16, -12, 20, -14)),
            hurl.toward(STAND, 0.7, 5),
        ],
        "anvil": [
            STAND.toward(wide, 0.6, 2),
            wide.but(4),
            clutch,
            empty,
            empty.toward(STAND, 0.35, 9),
            empty.toward(STAND, 0.75, 9),
        ],
        "anvil_lift": [
            hold.but(4, hip=(-2, 32), lean=22),
            hold.toward(OVERHEAD, 0.7, 4, elbows=(1, 1)),
            leap,
        ],
        "anvil_slam": [
            leap.toward(hurl, 0.6, 3, hands=(18, 12, 22, 12)),
            SMASH.but(4, grip="oo", limb="rear arm", smear=-110),
            SMASH.but(9, hip=(8, 26), grip="oo"),
            SMASH.toward(STAND, 0.4, 6),
            SMASH.toward(STAND, 0.8, 6),
        ],
    }


def moves() -> Moves:
    shared = movement(STAND, CROUCH, heavy=True) | reactions(STAND, CROUCH, BUILD)
    return shared | standing() | crouching() | jumping() | grappling()
