"""Movement and reactions, which both fighters make in the same way from their own stances."""

from math import cos, sin, tau

from artwork.fighter.cast.pose import ANKLE, Build, Moves, Pose

RISING, FALLING = (0, -1), (-0.9, 1.7)


def breathing(pose: Pose, depth: float, ticks: int, count: int) -> list[Pose]:
    frames = []
    for n in range(count):
        # The hands lag behind the hips.
        dip, lag = (1 - cos(n * tau / count)) / 2, sin(n * tau / count)
        a, b, c, d = pose.hands
        hip = (pose.hip[0], pose.hip[1] - round(dip * depth))
        frames.append(pose.but(ticks, hip=hip, hands=(a + dip, b + lag, c + dip, d + lag * 0.8)))
    return frames


def walking(stand: Pose, way: int, ticks: int) -> list[Pose]:
    """A fighter's shuffle: the feet never cross."""
    frames = []
    for n in range(8):
        swing, lift = -cos(n * tau / 8), sin(n * tau / 8) * way
        a, b, c, d = stand.hands
        feet = (14 + 8 * swing, ANKLE + max(lift, 0) * 4, -16 - 8 * swing, ANKLE + max(-lift, 0) * 4)
        hip = (way, stand.hip[1] + round(0.5 - 1.5 * swing))
        hands = (a - swing, b, c + swing * 1.5, d)
        lean = stand.lean + 3 * way
        frames.append(stand.but(ticks, hip=hip, lean=lean, feet=feet, hands=hands, wind=(-0.5 * way, 0)))
    return frames


def airborne(stand: Pose) -> tuple[Pose, Pose, Pose]:
    rise = Pose(8, (0, 52), 2, (12, 6, 4, -18), (8, 16, -6, 7), toes=(-60, -70), wind=RISING)
    tuck = Pose(10, (-2, 48), 18, stand.hands, (12, 30, 0, 26), bend=16, knees=(1, 1), wind=(-0.6, 0.9))
    fall = Pose(8, (0, 49), 6, (18, 4, -14, -14), (12, 12, -10, 8), toes=(-40, -55), wind=FALLING)
    return rise, tuck, fall


def movement(stand: Pose, crouch: Pose, heavy: bool) -> Moves:
    rise, tuck, fall = airborne(stand)
    squat = stand.toward(crouch, 0.55, 2)
    jump = [rise, rise.toward(tuck, 0.6, 6), tuck.but(12), tuck.toward(fall, 0.5, 6), fall]
    ball = Pose(4, (-6, 48), 38, (12, -14, 16, -14), (8, 36, 4, 34), bend=40, nod=50, knees=(1, 1))

    def leap(way: int) -> list[Pose]:
        if heavy:
            return [
                pose.but(pose.ticks, spin=-way * tilt)
                for pose, tilt in zip(jump, (8, 14, 18, 10, 3), strict=True)
            ]
        turns = []
        for n in range(1, 7):
            # She turns about her middle, which is ahead of her hips and above them.
            angle = -way * n * tau / 7
            hip = (-9 * cos(angle) + 5 * sin(angle), 56 - 9 * sin(angle) - 5 * cos(angle))
            dx, dy = hip[0] + 6, hip[1] - 48
            feet = (8 + dx, 36 + dy, 4 + dx, 34 + dy)
            wind = (-2 * way * cos(angle), 1 - 2 * way * sin(angle))
            turns.append(ball.but(4, hip=hip, feet=feet, spin=-way * n * 360 / 7, wind=wind))
        return [rise.but(7, spin=-10 * way), *turns, tuck.toward(fall, 0.5, 4), fall.but(5)]

    lunge = Pose(5, (4, 38), 36, (12, 0, -12, -12), (24, 10, -30, 9), wind=(-3, 0.8))
    glide = lunge.but(5, hip=(5, 39), lean=30, feet=(24, 5, -22, 13))
    brake = stand.but(3, hip=(1, 39), lean=2, feet=(24, 4, -12, 4), wind=(0.6, 0.4))
    hop = Pose(6, (-6, 48), 14, stand.hands, (18, 14, -16, 12), bend=12, wind=(2.4, 0.8))
    skid = stand.but(4, hip=(-5, 37), lean=22, feet=(18, 4, -24, 4), wind=(1, 0))
    extra = int(heavy)
    return {
        "stand": breathing(stand, 2 if heavy else 3, 7 if heavy else 5, 8),
        "walk": walking(stand, 1, 5 if heavy else 4),
        "walk_back": walking(stand, -1, 6 if heavy else 5),
        "crouch": breathing(crouch, 1, 10, 4),
        "jump_start": [stand.toward(crouch, 0.3, 1 + extra), squat],
        "jump": jump,
        "jump_forward": leap(1),
        "jump_back": leap(-1),
        "land": [squat.but(2, wind=FALLING), stand.toward(crouch, 0.3, 1)],
        "dash": [
            stand.toward(lunge, 0.45, 2),
            lunge.but(5 + extra),
            glide.but(4 + extra),
            brake.but(3 + extra),
            brake.toward(stand, 0.6, 2 + extra),
        ],
        "backdash": [squat, hop, hop.toward(skid, 0.4, 5), skid, skid.toward(stand, 0.6, 3)],
    }


def reactions(stand: Pose, crouch: Pose, build: Build) -> Moves:
    _, tuck, fall = airborne(stand)
    cover = {
        "hands": (7, 1, 14, -3) if build.fist > 8 else (9, 8, 18, 2),
        "bend": 22,
        "nod": 12,
        "twist": 0.25,
    }
    guard = stand.but(6, hip=(-4, 42), lean=0, **cover)
    guard_low = crouch.but(6, hip=(-7, crouch.hip[1]), lean=crouch.lean - 8, **cover)
    high = Pose(5, (-2, 44), -14, (18, -8, -8, -18), stand.feet, bend=-24, nod=-38, face="hurt", grip="oo")
    high = high.but(5, wind=(1.6, 1.2))
    gut = Pose(5, (-10, 42), 30, (2, -20, 10, -16), (12, 4, -18, 6), bend=44, nod=30, face="hurt")
    gut = gut.but(5, wind=(-0.4, 1.5))
    low = crouch.but(5, lean=0, bend=-16, nod=-32, hands=(18, -6, -6, -16), face="hurt", grip="oo")
    air = high.but(5, hip=(0, 48), feet=(22, 18, 4, 10))
    arched = air.but(5, lean=-28, hands=(22, 4, 8, -22), feet=(14, 10, -2, 8), nod=-55)
    flying = air.but(6, hip=(4, 44), lean=-62, hands=(16, 18, 14, -16), feet=(42, 32, 34, 18), nod=-80)
    flat = flying.but(
        7, hip=(6, 32), lean=-92, bend=-10, hands=(14, 22, 24, 6), feet=(46, 44, 46, 30), nod=-90
    )
    back = build.girth - 2
    lying = Pose(
        1, (6, back), -90, (24, -2, 24, -2), (40, 5, 51, 5), nod=-90, face="out", grip="oo", twist=0.4
    )
    lying = lying.but(1, toes=(10, 65), elbows=(0.3, 0.3), knees=(1, 0.6), wind=(-1, 0))
    thud = lying.but(3, hands=(10, 20, 22, 12), feet=(38, 36, 44, 24), toes=(None, None), face="hurt")
    rebound = thud.but(4, hip=(6, back + 8), lean=-98, bend=-14, feet=(46, 22, 49, 14), wind=(0, 2))
    sit = Pose(
        5, (0, back), -35, (18, -8, -12, -17), (26, 4, 34, 4), bend=30, nod=-10, face="hurt", grip="fo"
    )
    kneel = Pose(5, (-4, 19), 42, (10, -14, 6, -16), (14, 4, -22, 7), bend=14, knees=(1, 1), grip="fo")
    swept = Pose(4, (0, 40), -15, (20, 12, -16, 6), (32, 14, 18, 8), face="hurt", grip="oo", wind=FALLING)
    held = Pose(8, (-2, 48), -6, (12, -6, 10, -12), (6, 8, -8, 7), bend=-12, nod=-22, face="hurt", grip="oo")
    carried = Pose(8, (8, 14), -96, (8, 16, 18, -8), (46, 2, 42, -6), bend=-18, nod=-110, face="hurt")
    drop = build.belly + build.chest + build.head + 8
    upside = Pose(8, (0, drop), 0, (20, 2, -20, 2), (14, drop - 38, -12, drop - 42), spin=180, face="hurt")
    slump = Pose(10, (-2, 44), 16, (2, -26, 0, -26), stand.feet, bend=26, nod=30, face="out", grip="oo")
    beaten = slump.but(
        10,
        hip=(-8, 19),
        lean=22,
        feet=(-20, 5, -28, 5),
        knees=(1, 1),
        hands=(4, -18, 4, -21),
        toes=(-165, -165),
        nod=40,
    )
    return {
        "guard": [guard.but(3, hip=(-6, 42), lean=-5, wind=(1, 0.5)), guard],
        "guard_low": [guard_low.but(3, lean=guard_low.lean - 5, wind=(1, 0.5)), guard_low],
        "guard_air": [tuck.but(3, lean=0, **cover), tuck.but(6, lean=6, **cover)],
        "hurt_high": [
            high,
            high.but(5, hip=(-5, 42), bend=-10, nod=-22, wind=(0, 0)),
            high.toward(stand, 0.65, 4),
        ],
        "hurt_gut": [
            gut,
            gut.but(5, hip=(-11, 40), lean=26, bend=34, wind=(0, 0)),
            gut.toward(stand, 0.6, 4),
        ],
        "hurt_low": [low, low.toward(crouch, 0.25, 5), low.toward(crouch, 0.7, 4)],
        "hurt_air": [air, air.toward(tuck, 0.35, 5), air.toward(fall, 0.7, 4)],
        "launched": [
            arched,
            arched.toward(flying, 0.5, 4),
            flying.but(5),
            flying.toward(flat, 0.5, 5),
            flat.but(5),
        ],
        "tossed": [flying.but(3), flying.toward(flat, 0.5, 5), flat.but(5)],
        "tripped": [swept, swept.toward(flat, 0.4, 4), swept.toward(flat, 0.75, 4), flat.but(6, hip=(6, 26))],
        "bounce": [thud, rebound, rebound.toward(lying, 0.7, 3)],
        "lying": [lying],
        "get_up": [lying.toward(sit, 0.5, 4), sit, kneel, crouch.but(4), crouch.toward(stand, 0.6, 4)],
        "held": [held, held.but(8, feet=(10, 12, -10, 6))],
        "held_flat": [carried.but(8, grip="oo", wind=(-1.2, 0.2))],
        "held_upside": [upside.but(8, grip="oo")],
        "lose": [
            stand.toward(slump, 0.55, 8),
            slump.but(16),
            slump.toward(beaten, 0.45, 6, feet=(4, 4, -22, 6)),
            beaten,
        ],
    }
