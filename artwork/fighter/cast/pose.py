"""Key frames, and the skeleton that one puts a body into."""

from dataclasses import dataclass, replace
from math import asin, cos, degrees, pi, sqrt
from typing import Any

from artwork.fighter.cast.paint import Bone, turn, unit

Pair = tuple[float, float]
Pairs = tuple[float, float, float, float]
Box = tuple[int, int, int, int]
# A limb may stretch this much on its way to a target, which sells an extended blow.
STRETCH = 1.14
ANKLE = 4


@dataclass(frozen=True)
class Pose:
    """x is forward and y is up. Of two limbs the lead one comes first; it is the farther from the viewer."""

    ticks: int
    hip: Pair
    lean: float  # degrees forward
    hands: Pairs  # wrists from their shoulders, for an arm 28 long
    feet: Pairs  # ankles from the origin
    bend: float = 0  # the chest's lean beyond the belly's
    twist: float = 0  # 1 brings the rear shoulder to the front
    nod: float = 0
    face: str = "calm"
    grip: str = "ff"  # f for a fist, o for an open hand, p for a thrust palm
    elbows: Pair = (1, 1)  # less than 1 points a joint at the viewer; less than 0 the other way
    knees: Pair = (1, 0.7)
    toes: tuple[float | None, float | None] = (None, None)
    spin: float = 0  # degrees backward, of the whole body about the hip
    mirror: bool = False
    wind: Pair = (0, 0)
    limb: str = ""  # the one that strikes
    hit: bool | Box = False
    smear: float = 0  # degrees, anticlockwise, through which the limb has just swung
    effect: str = ""  # see flow.effects

    def but(self, ticks: int, **changes: Any) -> "Pose":
        return replace(self, ticks=ticks, **changes)

    def after(self, ticks: int, **changes: Any) -> "Pose":
        """The same pose, with its blow spent."""
        return self.but(ticks, **{"hit": False, "smear": 0, "effect": "", **changes})

    def toward(self, other: "Pose", part: float, ticks: int, **changes: Any) -> "Pose":
        mixed: dict[str, Any] = {}
        for name in ("lean", "bend", "twist", "nod", "spin"):
            mixed[name] = getattr(self, name) * (1 - part) + getattr(other, name) * part
        for name in ("hip", "hands", "feet", "elbows", "knees", "wind"):
            pairs = zip(getattr(self, name), getattr(other, name), strict=True)
            mixed[name] = tuple(a * (1 - part) + b * part for a, b in pairs)
        mixed["face"] = other.face if part >= 0.4 else self.face
        return (self if part < 0.5 else other).after(ticks, **mixed | changes)


Moves = dict[str, list[Pose]]


@dataclass(frozen=True)
class Build:
    thigh: float
    shin: float
    belly: float
    chest: float
    arm: float
    shoulders: float  # from the spine to either shoulder
    hips: float
    girth: float  # half the trunk's thickness
    fist: float
    head: float
    push: int
    crouch: int


@dataclass(frozen=True)
class Limb:
    root: complex
    joint: complex
    end: complex
    way: complex = 1  # where the hand or the foot points


def reach(root: complex, target: complex, upper: float, lower: float, bend: float) -> Limb:
    way, length = unit(target - root), upper + lower
    distance = min(max(abs(target - root), 3), length * STRETCH)
    along = (distance**2 + upper**2 - lower**2) / (2 * distance)
    out = sqrt(max(upper**2 - along**2, 0)) if distance < length else 0
    joint, end = root + way * (along + 1j * out * bend), root + way * distance
    return Limb(root, joint, end, unit(end - joint))


class Skeleton:
    def __init__(self, build: Build, pose: Pose) -> None:
        self.build, self.pose = build, pose
        self.spin = turn(pose.spin)
        self.hip = complex(*pose.hip)
        self.belly = Bone(self.hip, turn(90 - pose.lean + pose.bend / 2) * self.spin, -1)
        self.chest = Bone(self.belly.at(build.belly), turn(90 - pose.lean - pose.bend / 2) * self.spin, -1)
        self.neck = self.chest.at(build.chest, 1)
        self.gaze = turn(-pose.nod) * self.spin
        self.head = self.neck + (self.chest.way * 0.4 + self.gaze * (0.6j + 0.2)) * build.head
        self.open = cos(pose.twist * pi)
        self.arms = (self._arm(0), self._arm(1))
        self.legs = (self._leg(0), self._leg(1))

    def limb(self, name: str) -> Limb:
        side, kind = name.split()
        return (self.arms if kind == "arm" else self.legs)[side == "rear"]

    def _arm(self, rear: int) -> Limb:
        build, pose = self.build, self.pose
        root = self.chest.at(build.chest * 0.74, build.shoulders * self.open * (-1 if rear else 0.9))
        offset = complex(*pose.hands[2 * rear : 2 * rear + 2]) * build.arm / 28 * self.spin
        return reach(root, root + offset, build.arm * 0.52, build.arm * 0.48, -pose.elbows[rear])

    def _leg(self, rear: int) -> Limb:
        build, pose = self.build, self.pose
        root = self.belly.at(0, build.hips * (0.3 + 0.7 * self.open) * (-1 if rear else 1))
        target = self.hip + (complex(*pose.feet[2 * rear : 2 * rear + 2]) - self.hip) * self.spin
        leg = reach(root, target, build.thigh, build.shin, pose.knees[rear])
        knee = build.girth * 0.5
        if leg.joint.imag < knee and leg.root.imag > knee and not pose.spin:
            # A knee that would sink into the floor turns towards the viewer instead.
            leg = replace(leg, joint=complex(leg.joint.real, knee))
        toes = pose.toes[rear]
        if toes is not None:
            return replace(leg, way=turn(toes) * self.spin)
        lift = max(leg.end.imag - ANKLE, 0) / (build.fist + 4)
        if lift < 0.7 and not pose.spin:
            # A heel just off the floor leaves the toes on it.
            return replace(leg, way=turn(-degrees(asin(lift))))
        return replace(leg, way=leg.way * turn(32))
