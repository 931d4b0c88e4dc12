"""The hero and her sword."""

import math

import numpy as np

from artwork.dungeon.drawing import grids, outlined, paint, stack
from artwork.dungeon.figures import DIRECTIONS, FEET, figure, strides
from artwork.fighter.canvas import Canvas
from artwork.fighter.sheets import Clip, Sheet

HEADS = grids("""
    ....RRRR....  ....RRRR....  ...RRRRR....
    ..RRppRRRR..  ..RRppRRRR..  .RRRppRRRR..
    .RRpRRRRRRr.  .RRpRRRRRRr.  RRRpRRRRRRR.
    .RRrrrrrrRr.  .RRRRRRRRRr.  rRRRRRrrrrr.
    RRryYYyYyrrr  RRRRRRRRRRrr  .rRRRryYYYy.
    RryysssyyyRr  RRRRRRRRRRrr  .rRRRryyssy.
    RrysksskSyrr  rRRRRRRRRrrr  .rRRRrysks..
    RrssksskssRr  rrRRRRRRrrrr  .rrRRrsskss.
    .rrpssssprr.  .rrrRRrrrrr.  ..rrRrpsss..
    ..rrrrrrrr..  ..rrrRrrrr..  ...rrrrrr...
""")
# For each direction: at rest, the two strides, and striking.
BODIES = grids("""
    .RRBByyBBRr.  .RRBByyBBRr.  .RRBByyBBRr.  .RRBByyBBRr.
    .RbBBBBBBbr.  .ssBBBBBBbr.  .RbBBBBBBss.  sRbBBBBbssr.
    .ssnnYYnnss.  .ssnnYYnnbr.  .RbnnYYnnss.  s.bnnYYnss..
    ..rbBBBBbr..  ..rbBBBBbss.  .ssbBBBBbr..  ..bBBBBBBb..
    ...nn..nn...  ...NN..nn...  ...nn..NN...  ..nn....nn..
    ...NN..NN...  .......NN...  ...NN.......  ..NN....NN..
"""), grids("""
    .RRRRrrRRRr.  .RRRRrrRRRr.  .RRRRrrRRRr.  .RRRRrrRRRss
    .RRpRRRRRrr.  sRRpRRRRRrr.  .RRpRRRRRrrs  .RRpRRRRRrr.
    sRRRRRRRRrrs  .RRRRRRRRrrs  sRRRRRRRRrr.  sRRRRRRRRrr.
    .rrRrrRrrrr.  .rRrrRrrrr..  ..rrRrrRrrr.  .rrRrrRrrrr.
    ...nn..nn...  ...NN..nn...  ...nn..NN...  ..nn....nn..
    ...NN..NN...  .......NN...  ...NN.......  ..NN....NN..
"""), grids("""
    ..RRRRBBy...  .RRRRRBBy...  .RRRRRBBy...  RRRRRRBBBss.
    ..RRrbBBB...  RRRrbbBBss..  RRRrbBBBB...  RRrrbBBBbss.
    .RRrnssnY...  rRrrnnnnss..  rRrssnnnY...  rr..nnnnY...
    .rrrbssBb...  .r..bBBBb...  .r.ssBBBb...  ...bbBBBBb..
    .....nn.....  ..Nnn..nnN..  ..nnn..nNN..  ..nn....nn..
    .....NNN....  ..N.....NN..  ..n.....N...  ..NN....NNN.
""")  # fmt: skip

# For each direction: the quarter turns of the swing, and what its arc covers, measured from her feet.
SWINGS = {"down": (-1, [-17, -6, 34, 20]), "up": (1, [-17, -30, 34, 22]), "side": (0, [0, -25, 22, 34])}


def swing(blade: float, trail: float) -> Canvas:
    """A sword that points `blade` degrees below the right, with an arc of `trail` degrees behind it."""

    def polar(x: int, y: int) -> tuple[float, float]:
        return math.hypot(x - 23.5, y - 23.5), math.degrees(math.atan2(y - 23.5, x - 23.5))

    def sword(x: int, y: int) -> str:
        radius, angle = polar(x, y)
        along = radius * math.cos(math.radians(angle - blade))
        across = radius * math.sin(math.radians(angle - blade))
        if 6.5 <= along < 8.5 and abs(across) < 3:
            return "y"
        if 8.5 <= along < 20 and abs(across) < min(1.4, (21 - along) / 2.5):
            return "w" if across > 0 else "4"
        return "."

    def arc(x: int, y: int) -> str:
        radius, angle = polar(x, y)
        behind = (blade - angle) / trail
        if 0 < behind < 1 and 12 + 9 * behind < radius < 22:
            return "w" if radius > 19.5 else "9fe4ffb0"
        return "."

    return stack(48, 48, (paint(48, 48, arc), 0, 0), (outlined(paint(48, 48, sword)), 0, 0))


def strike(direction: str, pose: Canvas) -> Clip:
    turns, reach = SWINGS[direction]
    frames = []
    for blade, trail in ((-45, 25), (0, 70), (45, 115), (62, 70), (66, 15)):
        parts = [(np.rot90(swing(blade, trail), turns), 0, 0), (pose, 14, 13)]
        frames.append(stack(48, 48, *(parts if direction == "up" else parts[::-1])))
    boxes = {f"{frame}.hit": reach for frame in range(3)}
    return Clip(frames, [2, 2, 2, 3, 4], (FEET[0] + 14, FEET[1] + 13), loop=False, boxes=boxes)


def sheets() -> dict[str, Sheet]:
    hero = {}
    for direction, head, bodies in zip(DIRECTIONS, HEADS, BODIES, strict=True):
        hero[f"idle_{direction}"] = Clip([figure(head, bodies[0], bob) for bob in (0, 1)], 32, FEET)
        hero[f"walk_{direction}"] = Clip(strides(head, bodies), 7, FEET)
        hero[f"strike_{direction}"] = strike(direction, figure(head, bodies[3], 1, int(direction == "side")))
    spin = [hero[f"idle_{direction}"].frames[0] for direction in ("down", "side", "up")]
    spin.append(np.fliplr(spin[1]))
    lying = np.rot90(outlined(stack(20, 20, (BODIES[1][0], 4, 12), (HEADS[1], 4, 2))))
    hero["fall"] = Clip([*spin, *spin, stack(20, 20, (lying, 0, 3))], 5, FEET, loop=False)
    return {"hero": hero}
