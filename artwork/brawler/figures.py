"""How the hero, the punk and the bruiser look, on the fighter's skeleton."""

from artwork.brawler import heads
from artwork.fighter.cast.colours import BASE, COMMON, DEEP, LIGHT, SHADE, Ramps, Stuff
from artwork.fighter.cast.flow import Air, ribbon
from artwork.fighter.cast.heads import head
from artwork.fighter.cast.paint import Bone, Figure, Layer, Profile, turn
from artwork.fighter.cast.pose import Build, Limb, Skeleton

UPPER_ARM = [(-3, 1, 1), (0, 3.5, 3.5), (5, 3.1, 3.3), (9, 3.3, 3), (14, 2.5, 2.5), (16, 1, 1)]
FOREARM = [(-2, 1, 1), (0, 2.5, 2.5), (4, 3.1, 2.9), (10, 2.3, 2.3), (14, 2.1, 2.1)]
THIGH = [(-5, 2, 2), (-2, 5, 5.5), (3, 5.8, 6.2), (11, 5.4, 5.2), (19, 4.2, 4), (24, 3.6, 3.6), (26, 2, 2)]
CALF = [(-3, 2, 2), (0, 3.7, 3.7), (6, 3.6, 4.6), (13, 3, 3.4), (20, 3, 3)]
SHOE = [(-3.6, 4), (2.6, 4), (4.5, 1.2), (9.5, 0.4), (11.4, -1.4), (11.4, -3.9), (-4, -3.9)]
FIST = [(-0.5, 2.4), (2, 3.7), (5.6, 3.5), (7, 1.8), (6.8, -2.4), (5.2, -3.3), (1.5, -3.1), (-0.5, -2.2)]
HAND = [(-1, 2), (1.5, 3), (4, 5), (5, 4.2), (3.8, 2), (8.6, 1.4), (9, -0.6), (7, -2.2), (2, -2.6), (-1, -2)]
RIBS = [(-1, 6, 6), (4, 7, 7), (10, 8, 8.4), (13.5, 7.2, 7.8), (16, 3.8, 4.6), (17.5, 2.6, 3.4)]
WAIST = [(-6, 2, 3), (-2, 7, 7.6), (3, 7, 7.2), (9, 6, 5.8), (14, 6, 6)]


def widened(profile: Profile, by: float) -> Profile:
    return [(u, front * by, back * by) for u, front, back in profile]


class Person:
    """A body in trousers and boots. Each character adds a top, sleeves and a head."""

    build: Build
    colours: Ramps
    faces: str
    neck: tuple[int, int]  # the pixel of the head that it turns about
    arm_width = leg_width = 1.0
    boots = Stuff.LEATHER

    def dress_arm(self, layer: Layer, upper: Bone, lower: Bone, hand: Bone) -> None:
        raise NotImplementedError

    def trunk(self, body: Skeleton) -> Layer:
        raise NotImplementedError

    def behind(self, body: Skeleton, air: Air) -> list[Layer]:
        return []

    def arm(self, limb: Limb, grip: str) -> Layer:
        layer, width = Layer(), self.arm_width
        upper, lower = Bone.between(limb.root, limb.joint, 14.5), Bone.between(limb.joint, limb.end, 13.5)
        layer.tube(upper, widened(UPPER_ARM, width), Stuff.SKIN)
        layer.muscle(upper, 1.5, 0, 4.8, 3.9 * width, Stuff.SKIN)
        layer.tube(lower, widened(FOREARM, width), Stuff.SKIN)
        hand, size = Bone(limb.end, limb.way), self.build.fist / 6
        outline = [(u * size, v * size) for u, v in (FIST if grip == "f" else HAND)]
        shape = layer.plate(hand.polygon(outline), Stuff.SKIN, 1)
        for v in (-1, 1) if grip == "f" else ():
            layer.shade(shape & hand.line((4.5 * size, v * size), (7 * size, v * size)))
        self.dress_arm(layer, upper, lower, hand)
        return layer

    def leg(self, limb: Limb) -> Layer:
        layer, boot, width = Figure(), Layer(), self.leg_width
        upper, lower = Bone.between(limb.root, limb.joint, 23), Bone.between(limb.joint, limb.end, 23)
        layer.tube(lower, widened(CALF, width), Stuff.TROUSERS)
        layer.tube(upper, widened(THIGH, width), Stuff.TROUSERS)
        for u, v in ((11, 6 * width), (16, -5 * width)):
            layer.shade(upper.polygon([(u, v), (u + 7, v * 0.1), (u + 3, v)]))
        layer.shade(lower.line((2, 0), (7, 2)) | lower.line((9, -3), (13, 0)))
        foot = Bone(limb.end, limb.way)
        shape = boot.plate(foot.polygon(SHOE), self.boots)
        shaft = boot.tube(lower, widened([(16, 3.8, 4), (18, 3.6, 3.6), (23, 3.2, 3.2)], width), self.boots)
        boot.dye(shaft & lower.span(16, 17.8), Stuff.TRIM)
        boot.dye(shape & (foot.v < -2.4), Stuff.TRIM, SHADE)
        layer.add(boot, shadow=0)
        return layer

    def bare_trunk(self, body: Skeleton, shirt: Stuff) -> Layer:
        layer, belly = Layer(), body.belly
        throat = Bone.between(body.chest.at(13, 0.5), body.head, 9)
        layer.tube(belly, WAIST, shirt)
        layer.tube(body.chest, RIBS, shirt)
        layer.tube(throat, [(1, 3, 4), (4, 2.6, 2.8), (9, 2.4, 2.4)], Stuff.SKIN)
        layer.dye(belly.span(-7, 4) & (abs(belly.v) < 9), Stuff.TROUSERS)
        layer.dye(belly.span(4, 6.4) & (abs(belly.v) < 9), Stuff.LEATHER)
        layer.dye(belly.oval(5.2, 3.5, 1.6, 2), Stuff.IRON, LIGHT)
        return layer

    def draw(self, body: Skeleton, air: Air) -> Figure:
        figure, pose = Figure(), body.pose
        for layer in self.behind(body, air):
            figure.add(layer)
        far_arm, far_leg = self.arm(body.arms[0], pose.grip[0]), self.leg(body.legs[0])
        figure.add(far_arm if pose.limb == "lead arm" else far_arm.recede())
        figure.add(far_leg if pose.limb == "lead leg" else far_leg.recede())
        pelvis = body.belly.oval(0, 0, 6, self.build.girth + 2)
        figure.add(self.trunk(body), pelvis)
        figure.add(self.leg(body.legs[1]), pelvis)
        face = head(self.faces, pose.face, body.head + body.gaze, body.gaze, self.neck)
        figure.add(face, shadow=1)
        near_arm = self.arm(body.arms[1], pose.grip[1])
        # The chin stays in front of the shoulder.
        near_arm.stuff[face.mask & Bone(body.arms[1].root).oval(0, 0, 12, 12)] = Stuff.NONE
        figure.add(near_arm, shadow=1)
        return figure


class Hero(Person):
    """A courier in a red bomber jacket, jeans and white trainers."""

    build = Build(
        thigh=23, shin=23, belly=12, chest=16, arm=28, shoulders=7, hips=3.5,
        girth=9, fist=6, head=7, push=28, crouch=60,
    )  # fmt: skip
    colours = COMMON | {
        Stuff.SKIN: "48202c 8c4840 c07850 e8a870 ffd49c",
        Stuff.HAIR: "48240c 8c5418 d09428 f8d050 fff8b0",
        Stuff.TOP: "380c24 781430 bc2438 f04840 ff9470",
        Stuff.TROUSERS: "101838 203468 3058a0 4c88d0 90c4f4",
        Stuff.TRIM: "082c38 0c5864 109098 28d0c0 a0f8e0",
        Stuff.GLOW: "c86820 f8a838 ffdc70 fff4c0 ffffff",
    }
    faces, neck, boots = heads.HERO, (10, 9), Stuff.WRAP

    def dress_arm(self, layer: Layer, upper: Bone, lower: Bone, hand: Bone) -> None:
        layer.dye(hand.oval(1.5, 0, 3, 4.5), Stuff.IRON, SHADE)
        sleeve = layer.tube(upper, widened(UPPER_ARM, 1.35), Stuff.TOP)
        layer.tube(lower, [(-3, 2, 2), (0, 3.8, 3.8), (4, 4.1, 4), (6, 3.4, 3.4)], Stuff.TOP)
        layer.tube(lower, [(6, 3.3, 3.3), (8, 3.1, 3.1)], Stuff.WRAP)
        layer.dye(sleeve & upper.span(4, 6), Stuff.WRAP)

    def trunk(self, body: Skeleton) -> Layer:
        layer, jacket, chest = Figure(), Layer(), body.chest
        layer.add(self.bare_trunk(body, Stuff.WRAP))
        middle = 5 - 2 * body.open
        jacket.tube(chest, [(-3, 7, 7.4), (0, 8, 9), (9, 9.2, 10), (14, 8, 9), (18.5, 4, 7)], Stuff.TOP)
        jacket.dye(chest.span(-3, -1) | chest.span(16, 19), Stuff.WRAP)
        jacket.shade(chest.line((2, -7), (6, -2)))
        jacket.stuff[abs(chest.v - middle) < 2.4] = Stuff.NONE
        layer.add(jacket, shadow=0)
        return layer

    def behind(self, body: Skeleton, air: Air) -> list[Layer]:
        """The ends of her headband."""
        knot = body.head + body.gaze * (-6 + 3j)
        breezes = (Air(air.pull - 0.9, air.phase), Air(air.pull - 0.3, air.phase + 2))
        return [
            ribbon(knot, body.gaze * turn(170), [1, 1.4, 1.6, 1.6, 0.4], 4.2, breeze, Stuff.TRIM)
            for breeze in breezes
        ]


class Punk(Person):
    """A mohawk, a studded waistcoat and tight trousers."""

    build = Hero.build
    colours = COMMON | {
        Stuff.SKIN: "402430 845058 bc8478 e4b49c ffe0c4",
        Stuff.HAIR: "400c40 84186c c82890 ff58b4 ffb0dc",
        Stuff.TOP: "120c20 241c3c 3c3060 5c4c8c 8c7cc0",
        Stuff.TROUSERS: "102418 204828 387830 68ac3c b0e060",
        Stuff.TRIM: "3c240c 7c5018 b88428 e8b840 fff0a0",
        Stuff.LEATHER: "100c18 201c2c 343044 504c64 807c98",
        Stuff.GLOW: "84186c c82890 ff80c8 ffd0ec ffffff",
    }
    faces, neck, leg_width = heads.PUNK, (10, 12), 0.88

    def dress_arm(self, layer: Layer, upper: Bone, lower: Bone, hand: Bone) -> None:
        layer.dye(upper.span(5, 6, 0.6) & (abs(upper.v) < 4), Stuff.TOP, BASE)
        layer.tube(lower, [(8, 3.2, 3.2), (12.5, 3, 3)], Stuff.LEATHER)
        layer.fill(lower.oval(10, 1.6, 0.9, 0.9) | lower.oval(10, -1.6, 0.9, 0.9), Stuff.IRON, LIGHT)

    def trunk(self, body: Skeleton) -> Layer:
        layer, vest, chest = Figure(), Layer(), body.chest
        skin, middle = self.bare_trunk(body, Stuff.SKIN), 5 - 2 * body.open
        skin.shade(chest.line((7, middle - 3), (7, middle + 3)) | chest.line((-3, middle), (12, middle)))
        layer.add(skin)
        vest.tube(chest, [(-5, 7, 7.4), (4, 7.8, 8), (11, 8.8, 9.4), (15, 8, 9), (20, 5, 8)], Stuff.TOP)
        for u in (-2, 2, 6, 10, 14):
            vest.dye(chest.oval(u, middle - 5.5, 0.8, 0.8), Stuff.IRON, LIGHT)
        vest.stuff[abs(chest.v - middle) < 3.6] = Stuff.NONE
        layer.add(vest, shadow=0)
        return layer


class Bruiser(Person):
    """A docker in a wool cap, a striped vest and braces."""

    build = Build(
        thigh=23, shin=22, belly=15, chest=22, arm=35, shoulders=11.5, hips=6,
        girth=15, fist=9, head=7, push=36, crouch=66,
    )  # fmt: skip
    colours = COMMON | {
        Stuff.SKIN: "301820 603430 94543c c08054 e8b07c",
        Stuff.HAIR: "100c14 201824 342c38 504858 807888",
        Stuff.TOP: "101838 1c3060 284c90 3c70bc 70a4e4",
        Stuff.TROUSERS: "201c18 403828 685c38 94844c c4b474",
        Stuff.TRIM: "40140c 842c10 c85014 f88024 ffbc60",
        Stuff.GLOW: "901c10 d84410 ff8818 ffc840 fff8c8",
    }
    faces, neck, arm_width, leg_width = heads.BRUISER, (10, 11), 1.75, 1.45

    def dress_arm(self, layer: Layer, upper: Bone, lower: Bone, hand: Bone) -> None:
        anchor = (
            upper.line((1, 0), (8, 0)) | upper.line((6, -3), (8, 0), (6, 3)) | upper.line((3, -2), (3, 2))
        )
        layer.dye(anchor, Stuff.TOP, DEEP)
        layer.tube(lower, [(9.5, 4.6, 4.6), (13.5, 4.2, 4.2)], Stuff.WRAP)

    def trunk(self, body: Skeleton) -> Layer:
        layer, belly, chest = Layer(), body.belly, body.chest
        middle = 7.5 - 3.5 * body.open
        layer.tube(chest, [(-3, 14, 11), (4, 15, 13), (12, 14.5, 15), (18, 12, 14), (25, 4, 7)], Stuff.WRAP)
        layer.tube(belly, [(-7, 4, 5), (-2, 11, 11), (5, 16, 12), (11, 17.5, 12), (19, 14.5, 11)], Stuff.WRAP)
        layer.dye((chest.u + (chest.v - middle) ** 2 / 90) % 6 < 2.6, Stuff.TOP)
        layer.dye(chest.oval(24, middle - 2, 9, 9), Stuff.SKIN)
        for v in (middle - 9, middle + 7):
            layer.dye(chest.polygon([(-12, v - 1), (-12, v + 2), (24, v - 1), (24, v - 4)]), Stuff.TRIM)
        layer.dye(belly.span(-8, 4), Stuff.TROUSERS)
        layer.dye(belly.span(3, 6), Stuff.LEATHER)
        return layer
