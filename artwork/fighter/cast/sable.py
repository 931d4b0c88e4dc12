"""How Sable looks."""

from artwork.fighter.cast import heads
from artwork.fighter.cast.colours import BASE, DEEP, LIGHT, Stuff
from artwork.fighter.cast.flow import Air, ribbon
from artwork.fighter.cast.paint import Bone, Figure, Layer, turn
from artwork.fighter.cast.pose import Build, Limb, Skeleton

BUILD = Build(
    thigh=23, shin=23, belly=12, chest=16, arm=28, shoulders=6.5, hips=3.5,
    girth=9, fist=6, head=7, push=28, crouch=60,
)  # fmt: skip
UPPER_ARM = [(-3, 1, 1), (0, 3.3, 3.3), (5, 2.8, 3.1), (9, 3.1, 2.8), (14, 2.2, 2.2), (16, 1, 1)]
FOREARM = [(-2, 1, 1), (0, 2.3, 2.3), (4, 3, 2.8), (10, 2.1, 2.1), (14, 2, 2)]
THIGH = [(-5, 2, 2), (-2, 5, 5.5), (3, 6.2, 6.8), (11, 6.4, 6), (19, 5.2, 5), (24, 4.4, 4.4), (27, 2, 2)]
CUFF = [(-3, 2, 2), (0, 4.5, 4.6), (4, 4.6, 5.8), (7, 4.2, 5.2), (8.5, 2.6, 3.4)]
SHIN = [(5, 3, 4), (10, 2.8, 4), (16, 2.3, 2.6), (21, 2, 2), (24, 2.2, 2.2)]
FOOT = [(-2.5, 1.5), (2, 1.8), (4.5, -0.3), (9.5, -1.6), (10.5, -3.8), (-3, -3.8), (-3.6, -2)]
FIST = [(-0.5, 2.2), (2, 3.4), (5.4, 3.2), (6.6, 1.6), (6.4, -2.2), (5, -3), (1.5, -2.8), (-0.5, -2)]
HAND = [(-1, 2), (1.5, 3), (4, 5), (5, 4.2), (3.8, 2), (8.6, 1.4), (9, -0.6), (7, -2.2), (2, -2.6), (-1, -2)]


def arm(limb: Limb, grip: str) -> Layer:
    layer = Layer()
    upper, lower = Bone.between(limb.root, limb.joint, 14.5), Bone.between(limb.joint, limb.end, 13.5)
    layer.tube(upper, UPPER_ARM, Stuff.SKIN)
    layer.muscle(upper, 1.5, 0, 4.8, 3.7, Stuff.SKIN)
    layer.dye(upper.span(6.5, 8.5), Stuff.TRIM)
    forearm = layer.tube(lower, FOREARM, Stuff.SKIN)
    layer.dye(forearm & lower.span(7, 15), Stuff.WRAP)
    layer.shade(forearm & (lower.span(9, 10, 0.4) | lower.span(12, 13, 0.4)))
    hand = Bone(limb.end, limb.way * turn(65 if grip == "p" else 0))
    shape = layer.plate(hand.polygon(FIST if grip == "f" else HAND), Stuff.SKIN, 1)
    layer.dye(shape & (hand.u < 3.6), Stuff.TOP)
    if grip == "f":
        layer.shade(shape & hand.line((4.5, 0.3), (6, 0.3)))
    return layer


def leg(limb: Limb) -> Layer:
    layer = Layer()
    upper, lower = Bone.between(limb.root, limb.joint, 23), Bone.between(limb.joint, limb.end, 23)
    foot = Bone(limb.end, limb.way)
    shape = layer.plate(foot.polygon(FOOT), Stuff.SKIN, 1)
    layer.dye(shape & foot.span(-0.5, 5, -0.4), Stuff.WRAP)
    shin = layer.tube(lower, SHIN, Stuff.WRAP)
    for u in (12, 15.5, 19):
        layer.shade(shin & lower.span(u, u + 1, 0.5))
    layer.dye(shin & lower.span(7, 10.6), Stuff.TOP)
    cloth = layer.tube(lower, CUFF, Stuff.TROUSERS)
    thigh = layer.tube(upper, THIGH, Stuff.TROUSERS)
    layer.dye(thigh & upper.polygon([(-2, -3), (-2, 0.4), (23, -0.2), (23, -1.8)]), Stuff.TOP)
    folds = upper.polygon([(12, 6), (19, 1), (15, 6)]) | upper.polygon([(16, -6), (22, -2), (19, -6)])
    layer.shade((cloth | thigh) & (folds | lower.line((2, 0), (7, 2)) | lower.line((2, -3), (7, -2))))
    return layer


def trunk(body: Skeleton) -> Layer:
    layer, belly, chest = Layer(), body.belly, body.chest
    middle = 4.5 - 2 * body.open
    layer.tube(
        Bone.between(chest.at(13, 0.5), body.head, 9), [(0, 3, 4), (4, 2.2, 2.4), (9, 2, 2)], Stuff.SKIN
    )
    layer.tube(belly, [(-6, 2, 3), (-2, 7, 8), (3, 7, 7.6), (9, 5.4, 5.2), (14, 5.6, 5.6)], Stuff.SKIN)
    layer.dye(belly.span(-7, 6), Stuff.TROUSERS)
    layer.shade(belly.line((8, middle - 1), (13, middle - 1)))
    ribs = [(-1, 5.4, 5.2), (4, 6.6, 6.6), (10, 7.6, 8), (13.5, 6.8, 7.4), (16, 3.4, 4.2), (17.5, 2.6, 3.4)]
    layer.dye(layer.tube(chest, ribs, Stuff.TOP) & (chest.u < 1), Stuff.SKIN)
    layer.muscle(chest, 7.5, 5, 3.8, 4.2, Stuff.TOP)
    layer.muscle(chest, 7.5, middle - 2, 3.8, 4, Stuff.TOP)
    layer.dye(chest.span(1, 2.6) & (abs(chest.v) < 7), Stuff.TROUSERS)
    layer.dye(chest.polygon([(18, -4), (8.5, middle), (18, 6)]), Stuff.TROUSERS, LIGHT)
    layer.dye(chest.polygon([(18, -2), (11.5, middle - 0.3), (18, 4)]), Stuff.SKIN, BASE)
    return layer


def sash(body: Skeleton) -> Layer:
    layer = Layer()
    band = layer.tube(body.belly, [(3, 7.6, 8.2), (5, 7.4, 7.8), (8, 6.2, 6.2)], Stuff.TRIM)
    layer.shade(band & body.belly.line((6, -6), (4.5, 3)))
    layer.muscle(body.belly, 5.5, -7, 2.6, 2.6, Stuff.TRIM)
    return layer


def draw(body: Skeleton, air: Air) -> Figure:
    figure, pose = Figure(), body.pose
    tie = body.head + body.gaze * (-5.5 + 6j)
    widths = [1.5, 2.8, 3.6, 3.7, 3.3, 2.8, 2.2, 1.4, 0.2]
    tail = ribbon(tie, body.gaze * turn(115), widths, 4.8, air, Stuff.HAIR)
    loose = Air(air.pull * turn(-14), air.phase + 1.3, air.floor)
    figure.add(
        ribbon(tie, body.gaze * turn(105), [1, 2, 2.4, 2.2, 1.8, 1.2, 0.2], 5, loose, Stuff.HAIR).recede()
    )
    tail.muscle(Bone(tie), -0.5, 1, 2.3, 2.3, Stuff.TRIM)
    figure.add(tail, Bone(tie).oval(0, 0, 12, 12), shadow=0)
    knot, back = body.belly.at(5.5, -7), body.belly.way * 1j
    later = Air(air.pull * turn(-22), air.phase + 2, air.floor)
    figure.add(ribbon(knot, back, [1, 1.6, 2, 2.2, 2, 0.4], 4.4, later, Stuff.TRIM).recede())
    figure.add(ribbon(knot, back * turn(20), [1, 1.6, 2, 2.3, 2.4, 2.2, 0.4], 4.6, air, Stuff.TRIM))
    far_arm, far_leg = arm(body.arms[0], pose.grip[0]), leg(body.legs[0])
    figure.add(far_arm if pose.limb == "lead arm" else far_arm.recede())
    figure.add(far_leg if pose.limb == "lead leg" else far_leg.recede())
    pelvis = body.belly.oval(1, 0, 7, 11)
    figure.add(trunk(body), pelvis)
    figure.add(leg(body.legs[1]), pelvis)
    figure.add(sash(body), body.belly.span(6, 12), shadow=1)
    face = heads.head(heads.SABLE, pose.face, body.head, body.gaze, (8, 8))
    figure.shade(Bone(body.head, body.gaze).oval(0, -7, 4, 3) & (figure.tone > DEEP + 1))
    near = body.arms[1]
    figure.add(face, Bone(body.neck).oval(0, 0, 3, 3), shadow=0)
    near_arm = arm(near, pose.grip[1])
    # Her chin stays in front of her shoulder.
    near_arm.stuff[face.mask & Bone(near.root).oval(0, 0, 9, 9)] = Stuff.NONE
    figure.add(near_arm, shadow=1)
    return figure
