"""Furniture, things to pick up, and their icons."""

from artwork.dungeon.drawing import grid, grids, padded, paint, shadow, stack
from artwork.fighter.canvas import Canvas, size_of
from artwork.fighter.sheets import Clip, Sheet

KEY = grid("""
    .YYYy.
    Yw..Yy
    Y...Yy
    .YYyy.
    ..Yy..
    ..Yy..
    ..YYYy
    ..Yy..
    ..YYyo
""")
HEART, EMPTY_HEART = grids("""
    .RRR.RRR.  .222.222.
    RwpRRRRRr  211121112
    RpRRRRRRr  211111112
    RRRRRRRRr  211111112
    .RRRRRRr.  .2111112.
    ..RRRRr..  ..21112..
    ...RRr...  ...212...
    ....r....  ....2....
""")
POT = grid("""
    ...ssssNN...
    ..smmmmmmN..
    ..NsmmmmNn..
    ...NNNNnn...
    ..NsNNNNNn..
    .NssNNNNNnn.
    NNsNNNNNNNnn
    nSnSSnSSnsnm
    NNNNNNNNNnnn
    .NNNNNNNnnn.
    ..nNNNnnnn..
    ...nnnnnm...
""")
PILLAR = grid(
    " .555555555554. 55444444444443 54444444444443"
    + " 54444444444443 45555555544432 33333333333222 .222222222211."
    + " ..4543443322.." * 6
    + " ..4543233322.. ..4542443322.."
    + " ..4543443322.." * 5
    + " .455444444332. 45555555444432 44444444333322 33333333332222"
)
BLOCK = grid("""
    55555555555554
    54444444444443
    544444BB444443
    54444B44B44443
    5444B4444B4443
    544B44BB44B443
    5444B4444B4443
    54444B44B44443
    544444BB444443
    54444444444443
    43333333333332
    32222222222221
    33333323333321
    33333323333321
    32222222222221
    33323333332321
    22222222222211
""")


def plate(down: bool) -> Canvas:
    top = 4 if down else 2

    def shade(x: int, y: int) -> str:
        if 3 <= x <= 12 and top <= y < top + 9:
            rune = abs(x - 7.5) + abs(y - top - 4) in (2.5, 3.5)
            return ("Y" if down else "B") if rune else "3" if down else "5" if y == top or x == 3 else "4"
        if 3 <= x <= 12 and top < y < 13:
            return "2"
        return (
            "k" if 2 <= x <= 13 and min(top - 1, 2) <= y <= 13 else "3" if 0 < x < 15 and 0 < y < 15 else "."
        )

    return paint(16, 16, shade)


def floating(thing: Canvas) -> Sheet:
    left = 8 - size_of(thing)[0] // 2
    frames = [stack(16, 20, (shadow(8, 3), 4, 16), (thing, left, 4 - bob)) for bob in (0, 1, 2, 1)]
    return {"idle": Clip(frames, 10, (8, 19))}


def sheets() -> dict[str, Sheet]:
    pot = stack(16, 18, (shadow(16), 0, 13), (padded(POT), 1, 2))
    pillar = stack(20, 30, (shadow(20, 8), 0, 22), (padded(PILLAR), 2, 2))
    block = stack(18, 21, (shadow(18), 0, 16), (padded(BLOCK), 1, 0))
    icons = {"heart": HEART, "no_heart": EMPTY_HEART, "key": KEY}
    return {
        "key": floating(padded(KEY)),
        "heart": floating(padded(HEART)),
        "pot": {"idle": Clip([pot], 1, (8, 16))},
        "pillar": {"idle": Clip([pillar], 1, (10, 27))},
        "block": {"idle": Clip([block], 1, (9, 19))},
        "plate": {"up": Clip([plate(False)], 1, (8, 14)), "down": Clip([plate(True)], 1, (8, 14))},
        "icons": {name: Clip([padded(icon)]) for name, icon in icons.items()},
    }
