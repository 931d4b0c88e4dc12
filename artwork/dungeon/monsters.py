"""Slimes, skeletons, and the puff that they leave."""

import math

from artwork.dungeon.drawing import grid, grids, outlined, paint, shadow, stack
from artwork.dungeon.figures import DIRECTIONS, FEET, figure, strides
from artwork.fighter.canvas import Canvas
from artwork.fighter.sheets import Clip, Sheet

SKULLS = grids("""
    ...5wwww5...  ...5wwww5...  ...5wwww5...
    ..5wwwwww5..  ..5wwwwww5..  ..5wwwwww5..
    .5wwwwwwww4.  .5wwwww4ww4.  .5wwwwwwww5.
    .5wkkwwkkw4.  .5wwww4www4.  .5wwwwwkkkw.
    .5kRkwwkRk4.  .5wwwww4w54.  .45wwwwkRkw.
    .45kwkkwk54.  .455wwww554.  .455wwwwkwwk
    ..45wwww54..  ..44555544..  ..4455wwwww.
    ...wkwwkw...  ...444444...  .....5kwkwk.
    ...455554...  .....55.....  .....45555..
""")
SKELETON_BODIES = grids("""
    ..55k55k55..  ..55k55k55..  ..55k55k55..
    .5kwwwwwwk5.  .5kwwwwwwk5.  .5kwwwwwwk5.
    .5.kk55kk.5.  .w.kk55kk.5.  .5.kk55kk.w.
    .w.5wwww5.w.  ...5wwww5.5.  .5.5wwww5...
    ...bbBbbb...  ...bbBbbb.w.  .w.bbBbbb...
    ...5.bb.5...  ..ww.bb.5...  ...5.bb.ww..
    ..ww....ww..  ........ww..  ..ww........
""")
BONES = grid("""
    ....5www5.....
    ...5wwwww5....
    ...wkkwkk5..w.
    .w.5wwkww4.5..
    ..5.w4w4w.5...
    w55545.5455w5w
""")


def blob(width: int, height: int, lift: int = 0) -> Canvas:
    def shade(x: int, y: int) -> str:
        u, v = (x - 9.5) / (width / 2), (17.5 - lift - y) / height
        if v < 0 or u**2 + ((v - 0.3) / (0.7 if v > 0.3 else 0.45)) ** 2 > 1:
            return "."
        if x in (7, 12) and 0 <= 17 - lift - height // 3 - y < 2:
            return "k"
        gleam = math.hypot(u + 0.35, (v - 0.75) * 1.8)
        return "w" if gleam < 0.16 else "L" if gleam < 0.42 else "G" if gleam < 1.15 else "g"

    return stack(
        20, 20, (shadow(14 - lift // 2 * 2), 3 + lift // 2, 15), (outlined(paint(20, 20, shade)), 0, 0)
    )


def puff(age: int) -> Canvas:
    reach, radius = 2 + 1.5 * age, (4, 4.5, 3.8, 2.8, 1.6)[age]
    balls = [
        (11.5 + reach * math.cos(i * math.tau / 6), 11.5 + reach * math.sin(i * math.tau / 6))
        for i in range(6)
    ]

    def shade(x: int, y: int) -> str:
        if any(math.hypot(x - i + 0.7, y - j + 0.7) < radius - 0.8 for i, j in balls):
            return "w"
        return "4" if any(math.hypot(x - i, y - j) < radius for i, j in balls) else "."

    return paint(24, 24, shade)


def slime() -> Sheet:
    rest = [blob(14, 10), blob(15, 9), blob(14, 10), blob(13, 11)]
    hop = [blob(16, 8), blob(11, 13, 1), blob(12, 12, 4), blob(13, 11, 5), blob(12, 12, 2), blob(16, 8)]
    body = {"hurt": [-7, -12, 14, 12]}
    return {"idle": Clip(rest, 9, FEET, boxes=body), "hop": Clip(hop, 5, FEET, loop=False, boxes=body)}


def skeleton() -> Sheet:
    heap = [
        stack(20, 20, (shadow(16), 2, 15), (outlined(stack(20, 20, (BONES, x, 12))), 0, 0)) for x in (3, 4, 2)
    ]
    rising = [figure(SKULLS[0], SKELETON_BODIES[0], bob) for bob in (6, 3, -1, 0)]
    sheet = {"idle": Clip(heap[:1], 1, FEET), "rise": Clip([*heap, *heap, *rising], 4, FEET, loop=False)}
    body = {"hurt": [-6, -16, 12, 16]}
    for direction, skull in zip(DIRECTIONS, SKULLS, strict=True):
        sheet[f"walk_{direction}"] = Clip(strides(skull, SKELETON_BODIES), 7, FEET, boxes=body)
    return sheet


def sheets() -> dict[str, Sheet]:
    smoke = Clip([puff(age) for age in range(5)], 4, (12, 19), loop=False)
    return {"slime": slime(), "skeleton": skeleton(), "puff": {"idle": smoke}}
