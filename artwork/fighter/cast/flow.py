"""What trails behind a fighter: hair, cloth, and the smears of fast blows."""

from dataclasses import dataclass
from math import sin

import numpy as np

from artwork.fighter.cast.colours import BASE, DEEP, LIGHT, SHADE, Stuff
from artwork.fighter.cast.paint import PLACES, Bone, Layer, turn, unit
from artwork.fighter.cast.pose import Skeleton


@dataclass(frozen=True)
class Air:
    pull: complex  # gravity, wind and the drag of the last movement together
    phase: float
    floor: bool = True


def ribbon(root: complex, way: complex, widths: list[float], step: float, air: Air, stuff: Stuff) -> Layer:
    """A strand that leaves `root` along `way`, and gives in to the air with a ripple."""
    layer = Layer()
    edges: list[list[tuple[float, float]]] = [[], [], []]
    left, right, spine = edges
    for n, width in enumerate(widths):
        for edge, place in ((left, root + way * 1j * width), (right, root - way * 1j * width), (spine, root)):
            edge.append((place.real, place.imag))
        way = unit(way + unit(air.pull) * turn(sin(air.phase - n * 0.95) * (10 + 6 * n)) * 0.85)
        if air.floor and (root + way * step).imag < 2:
            way = complex(-1 if way.real < 0.3 else 1, 0)
        root += way * step
    flat = Bone(0)
    layer.plate(flat.polygon(left + right[::-1]), stuff)
    if stuff is Stuff.HAIR:
        layer.shade(flat.line(*spine[2:]))
    return layer


def smear(body: Skeleton) -> Layer:
    """A crescent along the path of the striking limb, thickest where the limb is now."""
    pose, layer = body.pose, Layer()
    limb = body.limb(pose.limb)
    tip = limb.end + limb.way * body.build.fist - limb.root
    around = (PLACES - limb.root) / unit(tip)
    age = (-np.degrees(np.angle(around)) * np.sign(pose.smear)) % 360 / abs(pose.smear)
    depth = (abs(tip) + 1 - abs(around)) / np.maximum(17 * np.clip(1 - age, 0, 1) ** 1.4, 0.01)
    where = (age < 1) & (depth > 0) & (PLACES.imag > 0)
    for limit, tone in ((1, SHADE), (0.65, BASE), (0.35, LIGHT)):
        layer.fill(where & (depth < limit), Stuff.GLOW, tone)
    layer.fill(where & (age < 0.5) & (abs(abs(tip) - 17 - abs(around)) < 0.5), Stuff.GLOW, SHADE)
    return layer


def streaks(body: Skeleton) -> Layer:
    """Speed lines beside a straight blow."""
    limb, layer = body.limb(body.pose.limb), Layer()
    bone = Bone(limb.end, unit(limb.end - limb.root))
    for v, start, length in ((1, 2, 24), (-1, 0, 20), (1.45, -6, 14), (-1.45, -9, 15)):
        v *= body.build.fist + 1
        shape = [(start, v), (start - 4, v + 1), (start - length, v * 1.15), (start - 4, v - 1)]
        layer.fill(bone.polygon(shape), Stuff.GLOW, BASE)
    return layer


def ring(centre: complex, wide: float, high: float, phase: float) -> Layer:
    """The level circle that a spinning leg sweeps."""
    layer, bone = Layer(), Bone(centre)
    band = bone.oval(0, 0, wide, high) & ~bone.oval(-5 * sin(phase), 2, wide - 5, high - 1.5)
    layer.fill(band, Stuff.GLOW, SHADE)
    layer.fill(band & (abs(bone.u) < wide * 0.9), Stuff.GLOW, BASE)
    layer.fill(band & (abs(bone.u - wide * 0.3) < wide * 0.4), Stuff.GLOW, LIGHT)
    return layer


def burst(centre: complex, size: float, phase: float) -> Layer:
    """A jagged flare, cut off by the floor."""
    layer, bone = Layer(), Bone(centre)
    for scale, tone in ((1, DEEP), (0.82, SHADE), (0.62, BASE), (0.42, LIGHT)):
        radii = [size * scale * (0.5 if n % 2 else 0.85 + 0.2 * sin(n * 2.3 + phase)) for n in range(22)]
        places = [radius * turn(n * 360 / 22 + phase * 9) for n, radius in enumerate(radii)]
        layer.fill(bone.polygon([(p.real, p.imag) for p in places]) & (PLACES.imag > 0), Stuff.GLOW, tone)
    return layer


def ghosts(body: Skeleton) -> Layer:
    """After-images of a leg, fanned about the real one."""
    leg, layer = body.limb(body.pose.limb), Layer()
    shape = [(8, 0), (26, 4), (45, 2.4), (49, 9), (52, 9), (52, -3), (44, -2.4), (33, -4)]
    for n, angle in enumerate((-32, -14, 6, 24, 42)):
        bone = Bone(leg.root, turn(angle + leg.end.imag % 9 - 4) * (0.92 + n % 2 * 0.1))
        where = bone.polygon(shape)
        layer.fill(where & ((bone.u > 34) | (bone.v % 2 < 1)), Stuff.GLOW, SHADE)
        layer.fill(where & (bone.u > 42), Stuff.GLOW, BASE + n % 2)
    return layer


def bow_wave(body: Skeleton, phase: float) -> Layer:
    """The fire that a charge pushes ahead of it, and sheds behind."""
    layer, bone = Layer(), Bone(complex(8, body.chest.root.imag))
    tongues = 7 * np.sin(bone.v * 0.8 + phase * 2)
    for size, tone in ((0, DEEP), (1.5, SHADE), (3, BASE)):
        shell = bone.oval(0, 0, 42 - size, 42 - size) & ~bone.oval(-12 + size, 0, 42, 39)
        layer.fill(shell & (bone.u > tongues + size * 5 - 8) & (PLACES.imag > 12), Stuff.GLOW, tone)
    return layer


def sparks(body: Skeleton, air: Air) -> Layer:
    """What is drawn over the body, where its fists meet."""
    if body.pose.effect != "clash":
        return Layer()
    return burst(sum(arm.end + arm.way * body.build.fist for arm in body.arms) / 2, 13, air.phase)


def effects(body: Skeleton, air: Air) -> list[Layer]:
    """What is drawn behind the body."""
    pose = body.pose
    layers = [smear(body)] if pose.smear else []
    if pose.effect == "streaks":
        layers.append(streaks(body))
    elif pose.effect == "ghosts":
        layers.append(ghosts(body))
    elif pose.effect == "rush":
        layers.append(bow_wave(body, air.phase))
    elif pose.effect == "ring":
        foot = body.limb(pose.limb).end
        layers.append(ring(complex(0, foot.imag + 2), max(abs(foot.real) + 6, 50), 8, air.phase))
    elif pose.effect in ("flare", "blast"):
        arm = body.limb(pose.limb or "rear arm")
        size = body.build.fist * (2.2 if pose.effect == "flare" else 3.4)
        layers.append(burst(arm.end + arm.way * body.build.fist / 2, size, air.phase))
    return layers
