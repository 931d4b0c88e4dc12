"""Collision boxes, measured from the same joints as the picture."""

from artwork.fighter.cast.pose import Box, Limb, Skeleton

UNTOUCHABLE = {"lying", "bounce", "get_up", "held", "held_flat", "held_upside"}
FLOORED = {"lying", "bounce"}
CROUCHING = {"crouch", "guard_low", "hurt_low", "crouch_a", "crouch_b", "crouch_c"}
AIRBORNE = {"jump", "jump_forward", "jump_back", "jump_a", "jump_b", "jump_c", "guard_air", "hurt_air"}
AIRBORNE |= {"launched", "tossed", "tripped", "heron"}
# A standing blow comes down this far, so that it meets a crouching foe.
CHIN = -52
# A low blow stays under this height.
SHINS = -22


def around(places: list[complex], wide: float, high: float) -> Box:
    xs, ys = [place.real for place in places], [-place.imag for place in places]
    left, top = round(min(xs) - wide), round(min(ys) - high)
    return left, top, round(max(xs) + wide) - left, min(round(max(ys) + high), 0) - top


def under(box: Box, ceiling: int) -> Box:
    x, y, width, height = box
    top = max(y, ceiling)
    return x, top, width, max(y + height - top, 4)


def tip(body: Skeleton, limb: Limb) -> complex:
    return limb.end + limb.way * body.build.fist * 0.6


def hurt(name: str, body: Skeleton) -> list[Box]:
    build, pose = body.build, body.pose
    striker = body.limb(pose.limb) if pose.limb else None
    legs = [place for leg in body.legs if leg is not striker for place in (leg.joint, leg.end)]
    boxes = [
        around([body.head], 8, 8),
        around([body.belly.at(4), body.chest.at(build.chest - 4)], build.girth + 2, 7),
        around([body.hip, *legs], 5, 4),
    ]
    # Only a move that stays down keeps the crouch's height; an uppercut stands up out of it.
    if name in CROUCHING and pose.hip[1] < 30:
        boxes = [under(box, -build.crouch) for box in boxes]
    if striker:
        box = around([(striker.root + striker.joint) / 2, striker.joint, tip(body, striker)], 2, 5)
        boxes.append(under(box, -build.crouch) if name in CROUCHING and pose.hip[1] < 30 else box)
    return [(-x - w, y, w, h) for x, y, w, h in boxes] if pose.mirror else boxes


def hit(name: str, body: Skeleton) -> Box:
    pose = body.pose
    if not isinstance(pose.hit, bool):
        return pose.hit
    limb = body.limb(pose.limb)
    x, y, width, height = around([limb.joint, tip(body, limb)], 6, body.build.fist * 0.5 + 3)
    left, bottom = min(x, 6 if name in AIRBORNE else 12), y + height
    if name.startswith("stand"):
        bottom = max(bottom, CHIN)
    box = (left, y, x + width - left, bottom - y)
    return under(box, SHINS) if name in CROUCHING and pose.limb.endswith("leg") else box


def push(name: str, body: Skeleton) -> Box:
    build = body.build
    top, bottom = 46 + build.belly + build.chest - 4, 0
    if name in FLOORED:
        top = 18
    elif name in AIRBORNE:
        top, bottom = 75, 25
    elif body.hip.imag < 30:
        top = build.crouch - 14
    return -build.push // 2, -round(top), build.push, round(top) - bottom


def boxes(name: str, body: Skeleton) -> dict[str, list[Box]]:
    result = {"push": [push(name, body)]}
    if name not in UNTOUCHABLE:
        result["hurt"] = hurt(name, body)
    if body.pose.hit:
        result["hit"] = [hit(name, body)]
    return result
