"""Tor's special moves, entrance and victory."""

from artwork.fighter.cast.pose import Moves, Pose
from artwork.fighter.cast.tor_moves import FEET, RAISED, SMASH, STAND, WIDE


def specials() -> Moves:
    brace = Pose(6, (-8, 36), 18, (6, -10, -8, -14), (16, 4, -26, 5), bend=16)
    ram = Pose(4, (0, 38), 34, (-12, -12, -8, -12), (20, 4, -34, 10), bend=14, twist=1, nod=22, face="shout")
    ram = ram.but(4, hit=(8, -78, 36, 54), wind=(-4, 1), effect="rush")
    stride = ram.but(3, hip=(0, 40), feet=(2, 14, -12, 4))
    lifted = Pose(7, (-4, 47), -8, (14, -8, -2, 26), FEET, bend=-6, elbows=(1, -1), effect="flare")
    punch = Pose(4, (2, 27), 48, (-14, -4, 6, -21), WIDE, bend=26, twist=0.85, nod=20, face="shout")
    punch = punch.but(4, limb="rear arm", knees=(1, 0.9))
    meteor = SMASH.but(
        3, hip=(3, 24), lean=52, hands=(18, -19, 19, -20), limb="rear arm", hit=(8, -90, 64, 90)
    )
    return {
        "ram": [
            STAND.toward(brace, 0.6, 3),
            brace.but(5),
            brace.toward(ram, 0.55, 2),
            ram,
            stride,
            ram.but(4, feet=(-26, 12, 16, 4)),
            stride.but(3, feet=(-10, 4, 0, 14)),
            ram.after(9, lean=20, feet=(26, 4, -22, 4), wind=(1, 0)),
            ram.toward(STAND, 0.65, 9),
        ],
        "quake": [
            STAND.toward(lifted, 0.55, 5),
            lifted.but(8),
            lifted.toward(punch, 0.5, 3, hands=(4, -8, 20, 6), limb="rear arm", smear=-70),
            punch.but(4, effect="blast"),
            punch.but(5, effect="flare"),
            punch.but(8),
            punch.toward(STAND, 0.4, 7),
            punch.toward(STAND, 0.8, 6),
        ],
        "meteor": [
            RAISED.but(3, effect="flare"),
            RAISED.but(5, hip=(-4, 48), lean=-16, effect="blast"),
            RAISED.toward(meteor, 0.45, 2, hands=(18, 16, 22, 16), limb="rear arm", smear=-70),
            meteor.but(3, smear=-130, effect="blast"),
            meteor.but(3, hip=(3, 23), effect="blast"),
            meteor.after(8, effect="flare"),
            meteor.after(14),
            meteor.toward(STAND, 0.35, 11),
            meteor.toward(STAND, 0.75, 11),
        ],
    }


def ceremony() -> Moves:
    tall = Pose(14, (0, 48), 0, (3, -24, -3, -24), (14, 4, -15, 4), face="out")
    apart = tall.but(8, hands=(14, -14, -12, -16), face="calm", elbows=(-1, 1))
    clash = tall.but(6, hip=(0, 45), hands=(2, -14, 0, -14), face="shout", effect="clash", elbows=(-1, 1))
    flex = Pose(8, (0, 45), -2, (13, 13, -13, 13), FEET, bend=-8, elbows=(1, -1), face="shout")
    cheer = tall.but(8, hands=(2, -17, -4, 27), elbows=(-1, -1), bend=-8, face="glad")
    return {
        "intro": [
            tall,
            apart,
            clash,
            apart.but(7),
            clash,
            clash.after(8),
            flex.but(14),
            flex.toward(STAND, 0.7, 7),
        ],
        "win": [
            STAND.toward(tall, 0.6, 6, face="calm"),
            apart.but(6),
            flex.but(20),
            flex.toward(cheer, 0.55, 5),
            cheer.but(6, effect="flare"),
            cheer,
        ],
    }


def moves() -> Moves:
    return specials() | ceremony()
