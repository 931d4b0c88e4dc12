"""The three characters' animations, with their hitboxes and hurtboxes."""

from dataclasses import replace
from math import cos, sin, tau
from pathlib import Path

from artwork.brawler.figures import Bruiser, Hero, Person, Punk
from artwork.fighter.cast.common_moves import airborne, breathing, reactions
from artwork.fighter.cast.pose import ANKLE, Moves, Pose
from artwork.fighter.cast.sheet import render, write_sheets

CROUCH = Pose(8, (-5, 21), 26, (13, 1, 11, -9), (13, 4, -14, 6), bend=12, knees=(1, 0.9))
STANCE = (13, 4, -15, 4)
LUNGE = (20, 4, -18, 7)


def walk(stand: Pose, ticks: int, stride: float) -> list[Pose]:
    frames = []
    for n in range(8):
        swing, lift = cos(n * tau / 8), -sin(n * tau / 8)
        a, b, c, d = stand.hands
        feet = (stride * swing, ANKLE + max(lift, 0) * 7, -stride * swing, ANKLE + max(-lift, 0) * 7)
        hands = (a - 3 * swing, b, c + 4 * swing, d + swing)
        hip = (0, 48 - round(2.4 * abs(swing)))
        frames.append(stand.but(ticks, hip=hip, feet=feet, hands=hands, knees=(1, 1), wind=(-0.8, 0)))
    return frames


def common(person: Person, stand: Pose, stride: list[Pose]) -> Moves:
    shared = reactions(stand, CROUCH, person.build)
    return {
        "stand": breathing(stand, 2, 8, 6),
        "walk": stride,
        "hurt": shared["hurt_high"],
        "fall": shared["launched"],
        "lie": shared["bounce"] + shared["lying"],
        "get_up": shared["get_up"],
    }


def hero() -> Moves:
    stand = Pose(5, (-1, 46), 6, (14, 2, 12, -7), STANCE, bend=6, knees=(1, 0.6))
    jab = Pose(3, (3, 45), 12, (29, 0, 12, -4), STANCE, limb="lead arm", effect="streaks")
    jab = jab.but(3, hit=(10, -76, 42, 22))
    cross = Pose(3, (8, 43), 18, (4, -10, 29, 1), LUNGE, twist=0.9, limb="rear arm", effect="streaks")
    cross = cross.but(3, hit=(10, -76, 46, 22), face="shout")
    dip = Pose(4, (4, 35), 30, (10, 0, 4, -20), LUNGE, twist=0.3, bend=14)
    uppercut = Pose(3, (14, 48), 6, (-4, -14, 21, 12), (20, 4, -8, 9), twist=0.9, bend=-10, nod=-12)
    uppercut = uppercut.but(3, face="shout", limb="rear arm", smear=95, hit=(10, -92, 50, 50))
    high = uppercut.after(9, hip=(14, 50), hands=(-6, -16, 13, 26), wind=(0, -1))
    rise, tuck, fall = airborne(stand)
    kick = Pose(4, (4, 38), -30, (18, -6, 8, -2), (50, 20, 6, 24), bend=22, knees=(1, 1), face="shout")
    kick = kick.but(4, limb="lead leg", hit=(8, -44, 50, 40), effect="streaks", toes=(55, None))
    cheer = stand.but(9, hip=(0, 48), lean=-2, hands=(8, 27, 6, -16), face="glad", wind=(-1.2, 0.4))
    return common(Hero(), stand, walk(stand, 4, 15)) | {
        "jab": [stand.toward(jab, 0.4, 3), jab, jab.after(3), jab.toward(stand, 0.6, 4)],
        "cross": [stand.toward(cross, 0.4, 4), cross, cross.after(4), cross.toward(stand, 0.6, 5)],
        "uppercut": [dip, dip.toward(uppercut, 0.4, 2), uppercut, high, high.toward(stand, 0.6, 6)],
        "jump": [rise, rise.toward(tuck, 0.6, 6), tuck.but(12), tuck.toward(fall, 0.5, 6), fall],
        "kick": [tuck.but(3, lean=-10), kick.but(4, wind=(-2, 1)), kick.but(4, wind=(-2, 2), effect="")],
        "land": [stand.toward(CROUCH, 0.55, 3), stand.toward(CROUCH, 0.25, 2)],
        "cheer": [stand.toward(CROUCH, 0.3, 7), stand.toward(cheer, 0.6, 4), cheer],
    }


def punk() -> Moves:
    stand = Pose(5, (-3, 45), 14, (12, -12, 8, -17), STANCE, bend=22, knees=(1, 0.6))
    back = Pose(14, (-7, 44), -8, (18, -2, -17, 3), STANCE, elbows=(1, -1), grip="of", face="glad")
    punch = Pose(4, (8, 43), 22, (-6, -14, 29, 2), LUNGE, twist=0.9, bend=10, face="shout")
    punch = punch.but(4, limb="rear arm", smear=-60, hit=(10, -72, 42, 18))
    return common(Punk(), stand, walk(stand, 5, 13)) | {
        "attack": [stand.toward(back, 0.6, 5), back, punch, punch.after(10), punch.toward(stand, 0.6, 8)],
    }


def bruiser() -> Moves:
    stand = Pose(7, (-2, 45), 4, (10, -17, 5, -21), (16, 4, -17, 4), bend=12, knees=(1, 0.5))
    raised = Pose(18, (-5, 46), -10, (-4, 25, -6, 24), stand.feet, bend=-14, twist=0.3, face="shout")
    smash = Pose(4, (9, 36), 34, (21, -14, 23, -14), (26, 4, -22, 6), bend=20, twist=0.6, face="shout")
    smash = smash.but(4, limb="rear arm", smear=-110, hit=(10, -70, 56, 50))
    brace = Pose(8, (-8, 36), 30, (12, -8, -8, -14), (14, 4, -26, 6), bend=16, face="shout")
    rush = [
        pose.but(3, lean=32, hands=(14, -2, 8, -14), face="shout", hit=(4, -50, 34, 44), hip=(0, 41))
        for pose in walk(stand, 3, 20)
    ]
    return common(Bruiser(), stand, walk(stand, 7, 13)) | {
        "attack": [stand.toward(raised, 0.5, 7), raised, smash, smash.after(16), smash.toward(stand, 0.6, 9)],
        "brace": [stand.toward(brace, 0.5, 6), *[brace, brace.but(6, feet=(14, 4, -18, 9))] * 2],
        "charge": rush * 3,
    }


def write(game: Path) -> None:
    folder = game / "art"
    folder.mkdir(parents=True, exist_ok=True)
    cast = (("hero", Hero(), hero()), ("punk", Punk(), punk()), ("bruiser", Bruiser(), bruiser()))
    for name, person, moves in cast:
        animations = render(person.draw, person.build, moves)
        # One hurtbox for the whole body is easier to read in a crowd than one for each limb.
        width = person.build.push
        for title, frames in animations.items():
            box = (
                (-width // 2, -76, width, 56) if title in ("jump", "kick") else (-width // 2, -82, width, 82)
            )
            hurt = [] if title in ("fall", "lie", "get_up") else [box]
            frames[:] = [replace(f, boxes={"hurt": hurt, "hit": f.boxes.get("hit", [])}) for f in frames]
        write_sheets(animations, {name: person.colours}, folder)
