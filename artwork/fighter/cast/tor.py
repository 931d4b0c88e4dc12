"""How Tor looks."""

from artwork.fighter.cast import heads
from artwork.fighter.cast.colours import BASE, DEEP, LIGHT, LINE, SHADE, Stuff
from artwork.fighter.cast.flow import Air, ribbon
from artwork.fighter.cast.paint import PLACES, Bone, Figure, Layer, turn, unit
from artwork.fighter.cast.pose import Build, Limb, Skeleton
from artwork.pixels import grown

BUILD = Build(
    thigh=23, shin=22, belly=14, chest=25, arm=36, shoulders=12.5, hips=6,
    girth=15, fist=10, head=7, push=36, crouch=66,
)  # fmt: skip
UPPER_ARM = [(-3, 3, 3), (2, 6, 6), (10, 5.5, 7), (16, 4.6, 5), (20, 4, 4), (22.5, 2, 2)]
FOREARM = [(-3, 2, 2), (0, 4.6, 4.6), (4, 5.8, 5.6), (8, 5, 5)]
GAUNTLET = [(5, 6.8, 6.8), (8, 6.6, 6.6), (8.2, 5.8, 5.8), (17.5, 4.6, 4.6)]
THIGH = [(-6, 3, 3), (-2, 7.5, 8), (4, 8.6, 9), (13, 8.4, 8), (21, 6.6, 6.4), (26, 4.6, 4.6), (28, 2, 2)]
CALF = [(-4, 3, 3), (0, 6, 6), (5, 6.2, 7.6), (9, 5, 6)]
BOOT = [(8, 6, 6.8), (12, 5.8, 6.4), (12.2, 4.8, 5.6), (19, 4, 4.2), (23, 4.4, 4.4)]
FOOT = [(-4.6, 3), (4, 3), (7, 1.8), (11, 1.6), (13.4, -0.4), (13.6, -3.9), (-5.2, -3.9)]
FIST = [(-1, 4), (2, 6.2), (8.5, 6), (10.8, 4), (11, -3.6), (9, -5.6), (2.5, -5.6), (-1, -4)]
HAND = [
    (-1, 4), (2, 6), (6, 9.5), (8.4, 8), (6.4, 4.4), (13, 4.6), (14.6, 1), (13.6, -3), (11, -5.6),
    (3, -5.4), (-1, -4),
]  # fmt: skip


def arm(limb: Limb, grip: str) -> Layer:
    layer = Figure()
    upper, lower = Bone.between(limb.root, limb.joint, 19), Bone.between(limb.joint, limb.end, 17)
    layer.tube(upper, UPPER_ARM, Stuff.SKIN)
    layer.muscle(upper, 11.5, 2.4, 6.6, 4.8, Stuff.SKIN)
    layer.shade(upper.line((8, -2), (13, -2.6), (17, -1)))
    shoulder = layer.muscle(upper, 1, 0, 8, 7.6, Stuff.SKIN)
    layer.shade(grown(shoulder) & ~shoulder)
    layer.tube(lower, FOREARM, Stuff.SKIN)
    iron = Layer()
    cuff = iron.tube(lower, GAUNTLET, Stuff.IRON)
    iron.dye(lower.span(8, 9.2), Stuff.IRON, LINE)
    iron.dye(cuff & lower.span(11.5, 13.5), Stuff.GLOW)
    layer.add(iron, shadow=0)
    hand, glove = Bone(limb.end, limb.way * turn(50 if grip == "p" else 0)), Layer()
    shape = glove.plate(hand.polygon(FIST if grip == "f" else HAND), Stuff.IRON, 3)
    glove.shade(shape & hand.span(4.4, 5.8), -1)
    for v in (-2.6, 0.2, 3):
        glove.dye(hand.line((7, v), (14, v)), Stuff.IRON, DEEP)
    if grip == "f":
        glove.dye(hand.line((2, 3), (6, 3)), Stuff.IRON, DEEP)
    layer.add(glove, shadow=0)
    return layer


def leg(limb: Limb) -> Layer:
    layer, boot = Figure(), Layer()
    upper, lower = Bone.between(limb.root, limb.joint, 23), Bone.between(limb.joint, limb.end, 22)
    layer.tube(lower, CALF, Stuff.TROUSERS)
    layer.tube(upper, THIGH, Stuff.TROUSERS)
    for u, v in ((9, 9), (15, -8), (17, 7)):
        layer.shade(upper.polygon([(u, v), (u + 7, v * 0.05), (u + 3, v)]))
    layer.shade(lower.line((2, 1), (8, 3)) | lower.line((2, -3), (8, -2)))
    foot = Bone(limb.end, limb.way)
    shape = boot.plate(foot.polygon(FOOT), Stuff.LEATHER)
    boot.dye(shape & (foot.u > 7.5), Stuff.IRON)
    boot.dye(shape & (foot.v < -2.6), Stuff.LEATHER, DEEP)
    shaft = boot.tube(lower, BOOT, Stuff.LEATHER)
    boot.shade(shaft & lower.span(12, 13.4), 2)
    boot.dye(shaft & lower.span(17, 18.8), Stuff.IRON)
    layer.add(boot, shadow=0)
    return layer


def trunk(body: Skeleton) -> Layer:
    layer, belly, chest = Figure(), body.belly, body.chest
    middle = 7.5 - 3.5 * body.open
    layer.tube(belly, [(-7, 4, 5), (-2, 11, 12), (4, 13, 12), (10, 13.6, 11.6), (18, 12, 11)], Stuff.TOP)
    layer.dye(belly.span(-8, 5), Stuff.TROUSERS)
    ribs = [(-3, 12, 10), (4, 14, 13), (13, 16, 16), (20, 14, 15.5), (25, 8, 10), (29, 3, 5)]
    layer.tube(chest, ribs, Stuff.TOP)
    layer.shade(chest.line((2, -11), (7, -5)) | belly.line((9, -10), (12, -4)))
    layer.dye(chest.oval(27, middle - 2, 11, 9.5), Stuff.SKIN)
    apron = Layer()
    left, right = middle - 9.5, min(middle + 10, 16)
    corners = [chest.at(16, left + 1), chest.at(16, right - 1), chest.at(5, 15), belly.at(11, 14.4)]
    corners += [belly.at(4, 13.6), belly.at(4, left - 3), chest.at(3, left - 1)]
    bib = apron.plate(Bone(0).polygon([(p.real, p.imag) for p in corners]), Stuff.LEATHER, 4)
    apron.shade(
        bib & (chest.line((15, left + 2), (15, right - 2)) | chest.line((-2, right - 3), (4, right - 2))), -1
    )
    apron.shade(bib & (chest.v < left + 3) & (chest.u < 13))
    for v, top in ((left + 2.5, left + 1), (right - 3, right - 6)):
        apron.plate(
            chest.polygon([(15, v - 1.6), (15, v + 1.6), (26, top + 1.6), (26, top - 1.6)]), Stuff.LEATHER, 1
        )
        apron.fill(chest.oval(14, v, 1.4, 1.4), Stuff.TRIM, LIGHT)
    # His mark: an anvil, branded into the bib.
    anvil = [(9, -5), (9, 6), (6.5, 3), (5, 1.5), (2.5, 3.5), (2.5, -3.5), (5, -1.5), (6.5, -4)]
    apron.dye(bib & chest.polygon([(u - 1, v + middle) for u, v in anvil]), Stuff.GLOW, SHADE)
    layer.add(apron, shadow=0)
    return layer


def skirt(body: Skeleton, air: Air) -> Layer:
    """The apron below the belt, which rides on both thighs."""
    layer, belly = Figure(), body.belly
    thighs = sum(unit(leg.joint - leg.root) for leg in body.legs)
    way = unit(thighs - belly.way * 0.6 + unit(air.pull) * 0.5)
    cloth = Bone(belly.at(5, 5 - 2.5 * body.open), way)
    hem = [(22, 10), (25, 6), (24, 0), (25, -5), (22, -9)]
    shape = layer.plate(
        cloth.polygon([(0, -10), (0, 10), (12, 11), *hem, (12, -10)]) & (PLACES.imag > 1), Stuff.LEATHER, 3
    )
    layer.shade(
        shape & (cloth.polygon([(8, -5), (28, -7), (28, -3)]) | cloth.polygon([(17, 4), (28, 3), (28, 6)]))
    )
    layer.dye(cloth.line((7, 0), (15, 0), (15, 7), (7, 7)), Stuff.LEATHER, DEEP)
    layer.dye(cloth.line((7, 0), (7, 7)), Stuff.LEATHER, LIGHT)
    belt = Layer()
    belt.shade(belt.tube(belly, [(2.5, 13.6, 12.8), (8, 14.4, 12.4)], Stuff.LEATHER))
    middle = 7.5 - 3.5 * body.open
    belt.plate(belly.span(2, 8.6) & (abs(belly.v - middle) < 4), Stuff.TRIM, 1)
    belt.fill(belly.span(4, 6.6) & (abs(belly.v - middle) < 2), Stuff.LEATHER, DEEP)
    belt.fill(belly.oval(5.2, -4, 1, 1) | belly.oval(5.2, -9, 1, 1), Stuff.IRON, BASE)
    layer.add(belt, shadow=1)
    return layer


def draw(body: Skeleton, air: Air) -> Figure:
    figure, pose = Figure(), body.pose
    knot, back = body.belly.at(6, -12), body.belly.way * 1j
    figure.add(ribbon(knot, back, [1, 1.4, 1.6, 1.6, 0.6], 4.4, air, Stuff.LEATHER))
    far_arm, far_leg = arm(body.arms[0], pose.grip[0]), leg(body.legs[0])
    figure.add(far_leg if pose.limb == "lead leg" else far_leg.recede())
    figure.add(far_arm if pose.limb == "lead arm" else far_arm.recede())
    pelvis = body.belly.oval(1, 0, 8, 16)
    figure.add(trunk(body), pelvis)
    figure.add(leg(body.legs[1]), pelvis)
    figure.add(skirt(body, air), shadow=1)
    if pose.elbows[0] < 0:
        # With the elbow out, the far forearm comes round in front of the belly.
        forearm = Bone.between(body.arms[0].joint, body.arms[0].end, 17)
        far_arm.stuff[forearm.u < 5] = Stuff.NONE
        figure.add(far_arm, shadow=1)
    face = heads.head(heads.TOR, pose.face, body.head + body.gaze * 2, body.gaze, (8, 9))
    near_arm = arm(body.arms[1], pose.grip[1])
    # A raised or outflung arm passes behind the head, or its bulk would hide the face.
    raised = ((body.arms[1].joint - body.arms[1].root) / body.spin).imag > 5
    raised = raised or (pose.twist > 0.5 and abs(body.arms[1].end - body.head) > 20)
    for layer in (near_arm, face) if raised else (face, near_arm):
        figure.add(layer, shadow=1)
    return figure
