"""The far side of the courtyard: a wall with a moon gate, a balustrade over the valley, and the hall.

Positions are in the picture, whose middle column is the stage's centre.
"""

import numpy as np

from artwork.fighter.canvas import (
    Canvas,
    axes,
    blank,
    box,
    ellipse,
    fill,
    noise,
    outlined,
    polygon,
    shade,
    sketch,
    solid,
    stamp,
    tint,
)
from artwork.fighter.stage.tree import tree
from artwork.pixels import shifted

SIZE = (672, 200)
ORIGIN = (336, 228)
GROUND = 198  # the row where the floor begins
DARK = "1e1630"
STONE = "2c2240 3c3050 4c3c5c 604a68 946874"
LACQUER = "34162c 541c34 6c2438 983c40"
GILT = "b07c48"
XS, YS = axes(SIZE)


def _masonry(picture: Canvas, left: int, right: int, top: int, bottom: int) -> None:
    course = (YS - top) // 6
    along = XS + course * 11
    joints = ((YS - top) % 6 == 5) | (along % 22 == 0)
    tones = 1.3 + (along // 22 * 7 + course * 3) % 5 * 0.2 + noise(SIZE, (5, 2), 3) * 0.5 + (top == YS) * 1.4
    shade(
        picture, (left <= XS) & (right > XS) & (top <= YS) & (bottom > YS), np.where(joints, 0, tones), STONE
    )


def _roof(picture: Canvas, centre: int, top: int, half: int, height: int, flare: int) -> None:
    """Tiles that sweep out by `flare` from a ridge to eaves `half` wide, and turn up at the corners."""
    part, aside = blank(SIZE), abs(XS - centre)
    lift = np.clip((aside - half + flare * 1.3) / (flare * 1.3), 0, 1) ** 2.2 * height * 0.42
    down = (YS + lift - top) / height
    reach = half - flare + flare * np.clip(down * 1.1, 0, 1) ** 1.9
    tiles = (down >= 0) & (down < 1) & (aside <= reach)
    rib = np.floor((XS - centre) / (1 + down.clip(0, 1) * 0.1)) % 5
    tones = (
        np.choose(rib.astype(int), [2.4, 1.7, 1.2, 0.2, 0.9]) + (1 - down) * 0.9 - ((YS + lift) % 5 < 1) * 0.7
    )
    shade(part, tiles, tones, "1e1c3c 2c2c50 3c3c64 58507c")
    under = (down >= 1) & (down < 1 + 4 / height) & (aside < half - (down - 1) * height * 2)
    shade(part, under, XS % 5 / 2, "6c2c38 24142c 24142c")
    eave = tiles & ~shifted(tiles, 0, -2)
    shade(part, eave, XS % 5 / 2, "8c6c78 3c3458 3c3458")
    fill(part, tiles & ~shifted(tiles, 2, 1) & (centre > XS), "d07c6c")
    ridge = half - flare + 2
    box(part, centre - ridge, top - 3, 2 * ridge + 1, 4, "34305a")
    box(part, centre - ridge, top - 3, 2 * ridge + 1, 1, "b06c70")
    stamp(picture, outlined(part, DARK))


def _wall(picture: Canvas) -> None:
    part = blank(SIZE)
    stains = noise(SIZE, (4, 26), 1) * 0.5 + noise(SIZE, (22, 12), 2) * 0.6
    plaster = np.minimum((YS - 132) / 6, 2.5 - (YS - 150) / 34) + stains - 0.3
    shade(part, (XS < 208) & (YS >= 130) & (YS < GROUND), plaster, "34243e 483250 563c5a 604460", 0.4)
    _masonry(part, 0, 208, 182, GROUND)
    for x in (4, 104, 202):
        shade(part, (x <= XS) & (x + 6 > XS) & (YS >= 130) & (YS < 182), (XS - x) / 2, LACQUER)
    radius, angle = np.hypot(XS - 60, YS - 169), np.arctan2(YS - 169, XS - 60)
    ring = (radius < 32) & (YS < GROUND)
    shade(part, ring, np.where((angle * 3.5 % 1 < 0.11) | (radius > 31), 0, 3), STONE)
    fill(part, ring & (radius < 27.5), "2c2240")
    part[(np.hypot(XS - 61, YS - 169) < 25) & (YS < 192)] = 0
    _roof(part, 60, 122, 156, 11, 10)
    stamp(picture, part)


def _balustrade(picture: Canvas) -> None:
    part = blank(SIZE)
    for x in range(208, 478, 8):
        box(part, x, 174, 3, 12, "3c3050")
    for y, height in ((170, 4), (184, 4)):
        box(part, 208, y, 272, height, "463858")
        box(part, 208, y + height - 1, 272, 1, "2c2240")
    box(part, 208, 170, 272, 1, "946874")
    post = sketch(
        "..ll... .lbbbd. .lbbbd. ..bdd.. llllbbd" + " lbbbbdd" * 23, l="805c70", b="4c3c5c", d="342848"
    )
    for x in range(233, 470, 40):
        stamp(part, post, x, 161)
    _masonry(part, 208, 470, 188, GROUND)
    stamp(picture, part)


def _hall(picture: Canvas) -> None:
    part, left = blank(SIZE), 478
    box(part, left, 92, 200, 96, "24162c")
    for bay in range(3):
        x = left + 8 + bay * 60
        paper = (x + 3 <= XS) & (x + 49 > XS) & (YS >= 116) & (YS < 164)
        glow = 3.4 - np.hypot(XS - x - 26, (YS - 122) * 0.9) / 13
        shade(part, paper, glow, "482838 5c3038 78403c 985440", 0.6)
        fill(part, paper & (((XS - x) % 6 == 2) | (YS % 8 == 3) | (abs(XS - x - 26) < 2)), "2c182c")
        for door in (3, 28):
            box(part, x + door, 167, 21, 14, "402034")
            box(part, x + door + 2, 169, 17, 10, "301a30")
    for y in (96, 107):
        shade(part, (left - 7 <= XS) & (y <= YS) & (y + 6 > YS), (y + 5 - YS) / 2, LACQUER)
    fill(part, (left <= XS) & (YS >= 102) & (YS < 107) & (XS % 12 < 8), "204850")
    fill(part, (left <= XS) & (YS == 104) & (abs(XS % 12 - 3.5) < 1), GILT)
    for x in range(left, SIZE[0], 60):
        column = (x <= XS) & (x + 9 > XS) & (YS >= 92) & (YS < 184)
        shade(part, column, np.minimum(3.9 - (XS - x) * 0.45, (YS - 92) / 5), LACQUER)
        for y in (114, 176):
            box(part, x, y, 9, 2, "6c483c")
            box(part, x, y, 3, 2, GILT)
        box(part, x - 2, 181, 13, 3, "604a68")
    _masonry(part, left - 12, SIZE[0], 184, GROUND)
    for step in range(4):
        box(part, 542 - step * 3, 184 + step * 4, 62 + step * 6, 4, "3c3050")
        box(part, 542 - step * 3, 184 + step * 4, 62 + step * 6, 1, "705470")
    _roof(part, 572, 66, 128, 26, 46)
    box(part, 512, 44, 121, 19, "2c182c")
    for x in range(512, 633, 24):
        shade(part, (x + 6 <= XS) & (x + 22 > XS) & (YS >= 52) & (YS < 60), XS % 3, "2c182c c07448 c07448")
        box(part, x, 44, 4, 19, "6c2438")
        box(part, x, 44, 1, 19, "b85048")
    _roof(part, 572, 18, 96, 26, 44)
    fish = sketch("gg.... .gg... .ggg.. gGg... gGg.gg gGGggg .gGGg.", g=GILT, G="f0b868")
    stamp(part, fish, 518, 8)
    stamp(part, fish[:, ::-1], 621, 8)
    stamp(picture, part)


def _stone_lantern(picture: Canvas, x: int) -> None:
    """Its window is left dark, for the flame in `props`."""
    part = blank(SIZE)
    for half, top, height in ((9, 194, 6), (6, 191, 3), (3, 172, 19), (8, 168, 4), (6, 157, 11)):
        block = (abs(XS - x) <= half) & (top <= YS) & (top + height > YS)
        shade(part, block, 2.5 + (XS - x) / half * (1 if x < 336 else -1) + (top == YS), STONE)
    cap = polygon(
        SIZE,
        [(x - 12, 154), (x - 6, 153), (x, 148), (x + 6, 153), (x + 12, 154), (x + 10, 157), (x - 10, 157)],
    )
    cap |= ellipse(SIZE, (x, 146), 2.4, 3)
    fill(part, cap, "463858")
    fill(part, cap & ~shifted(cap, 0, 1), "a87078")
    box(part, x - 3, 159, 7, 7, DARK)
    stamp(picture, outlined(part, DARK))


def _pole(picture: Canvas, x: int) -> None:
    box(picture, x, 72, 2, 126, "2c1c34")
    box(picture, x - 3, 193, 8, 7, DARK)
    box(picture, x - 2, 194, 6, 5, "604a68")
    box(picture, x, 72, 1, 98, "6c3c48")
    box(picture, x - 1, 77, 19, 1, "2c1c34")
    box(picture, x - 1, 69, 4, 3, GILT)
    box(picture, x, 66, 2, 3, "f0b868")


def temple() -> Canvas:
    picture = blank(SIZE)
    _balustrade(picture)
    _wall(picture)
    _hall(picture)
    tint(picture, solid(picture) & (YS >= GROUND - 2), DARK, 0.45)
    stamp(picture, tree(), 63, 30)
    for x in (250, 420):
        _pole(picture, x)
    for x in (224, 448):
        _stone_lantern(picture, x)
    return picture
