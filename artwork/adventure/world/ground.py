"""Each area's ground: its tiles, with the rules that say where they go."""

from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random

import numpy as np

from artwork.adventure.world.room import HAZARD, LADDER, ONE_WAY, SOLID
from artwork.adventure.world.rules import EMPTY, Rule
from artwork.pixels import Mask, Picture, blank, compose, grown, outlined, paint, recolour, shifted, stamp
from artwork.platformer.cast.shapes import path, sketch
from artwork.platformer.worlds.cavern import spire
from artwork.terrain import AROUND, SHAPES, TILE, TURF, Shape, earth, land_of
from artwork.worlds import materials

HERE, ABOVE, BELOW, LEFT, RIGHT = (0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)
# Stones further than this from the air are left in the dark.
LIT, DIM = 9, 15

FLAGSTONES = [
    sketch(f"{top} {face} {face} ssssssssssssssss MMMMMMMMMMMMMMMM")
    for top, face in (
        ("czzzzzzSzzcczzzS", "zSSSSSSszSSSSSSs"),
        ("zcczzzzzzzzSczzS", "zSSSSSSSSSSszSSs"),
        ("zzzzSzcczzzzzzzS", "zSSSszSSSSSSSSSs"),
    )
]
MOSS = [
    sketch("LLlLLLllLLLLlLLL llglllgglllgglll gG.GggG.GglgG.Gg .....G....gG ..........G"),
    sketch("LlLLzzzzzzLLLlLL lglgG....Gglglll g.gG......G.GggG ..G..........G"),
    sketch("LLLlLLLLlLLzzzLL lllglllllgG..Ggl GgG.GglggG.....G .....GgG ......g ......G"),
]
BOARDS = [sketch("cccccccccccccccE ttttEEttttttttte tttttttttEEtttte EEEEEEEEEEEEEEEe kkkkkkkkkkkkkkkk")]
BOUGH = sketch("""
    kkkkkkkkkkkkkkkk LLlLLLllLLLlLLLL lgclgccglgcccglg ctttccttcttccttt tttttEEttttEEttt EEeeEEEEEeeEEEEE
    kkkkkkkEekkkkkkk ......kgGk ......kGk .......k
""")
SLAB = sketch("""
    kkkkkkkkkkkkkkkk wzzzzzzzzzwwzzzS zzzSzzzzzzzzzzSs SSSSsSSSSSSSSSSs sSSsssSSssssSSss
    kkkkkkkkkkkkkkkk .kSsk....kSsk ..kk......kk
""")
SHELF = sketch("""
    kkkkkkkkkkkkkkkk LLLlLLLLLLlLLLLL lglllgglllgglllg SGSSgGSSSGSSSgSS ssSSsssSSsssSSss
    kkkssskkkksskkkk ...ksk....kk ....k
""")
TUFTS = [
    sketch("...l ...g..l l..g.g .g.gGg..l .GgGGG.g"),
    sketch(".q qyq...w .q...wyw .g....w .gl..lg lG....G"),
    sketch("....l.l ..l.gl..l l.gl.g.gl .gl.gGlg ..GgGGgG"),
]
WEED = sketch("gG.GgG..gG G...gG..G ....G...g ....g ....G")


def _courses(variant: int) -> list[Mask]:
    """Squared stones, over three tiles by three. Those that a tile's edge cuts are the same in all."""
    stones = []
    for left, top in product(range(-TILE, 3 * TILE, TILE), range(0, 3 * TILE, TILE)):
        split = (0, 9, 6)[variant % 3]
        upper = [(0, split), (split, 16)] if split else [(0, 16)]
        for y, (start, end) in [*((0, each) for each in upper), (8, (8, 24))]:
            stone = np.zeros((3 * TILE, 3 * TILE), bool)
            stone[top + y : top + y + 7, max(left + start, 0) : max(left + end - 1, 0)] = True
            stones.append(stone)
    return stones


def _boulders(variant: int) -> list[Mask]:
    ys, xs = np.indices((3 * TILE, 3 * TILE))
    middles = [(0, 1), (2, 10), *([(9, 6)], [(7, 4), (10, 10)], [(10, 5), (8, 11)])[variant % 3]]
    offsets = product(range(0, 4 * TILE, TILE), repeat=2)
    gaps = np.array([np.hypot(xs - x - dx, (ys - y - dy) * 1.2) for dx, dy in offsets for x, y in middles])
    nearest, second = np.sort(gaps, axis=0)[:2]
    return [(gap == nearest) & (second - nearest > 1.1) for gap in gaps]


def stonework(
    stones: Callable[[int], list[Mask]], ramp: str, caps: list[Picture], shape: Shape, variant: int = 0
) -> Picture:
    """Stones that fade away from the air. The ramp is the dark between them, shade, face and light."""
    land, canvas = land_of(shape), blank(3 * TILE, 3 * TILE, ramp[0])
    air = np.argwhere(~land)
    for stone in stones(variant):
        if not stone[TILE:-TILE, TILE:-TILE].any():
            continue
        middle = np.argwhere(stone).mean(axis=0)
        depth = np.abs(air - middle).max(axis=1).min(initial=99)
        if depth <= LIT:
            stamp(canvas, materials.bevelled(stone, ramp[1] + ramp[2] + ramp[2]), 0, 0)
            paint(canvas, stone & ~shifted(stone, 0, 1) & shifted(stone, -2, 0), ramp[3])
        elif depth <= DIM:
            paint(canvas, stone, ramp[1])
        else:
            paint(canvas, stone, "m")
    underside = land & ~shifted(land, 0, -5)
    canvas[underside] = recolour(canvas, ramp[2:], ramp[1:3])[underside]
    if not shape[0]:
        stamp(canvas, caps[variant % len(caps)], TILE, TILE + 1)
    paint(canvas, land & grown(~land), "k")
    paint(canvas, ~land, ".")
    return canvas[TILE:-TILE, TILE:-TILE]


def _solids(draw: Callable[..., Picture]) -> list[Rule]:
    """Long runs of floor, ceiling and wall, and the deep ground, have tiles that break the pattern."""
    rules = []
    for shape in SHAPES:
        needs = {HERE: SOLID}
        for n, spot in enumerate(AROUND):
            if n % 2 == 0 or (shape[n - 1] and shape[(n + 1) % 8]):
                needs[spot] = SOLID if shape[n] else -SOLID
        variants = []
        if all(shape):
            variants = [(4, (13, 5), (6, 2)), (1, (3, 2), (1, 0)), (2, (4, 2), (3, 1))]
        elif sum(shape) == 5 and shape[2] and shape[6]:
            variants = [(1, (3, 1), (0, 0)), (2, (4, 1), (1, 0))]
        elif sum(shape) == 5 and shape[0] and shape[4]:
            variants = [(1, (1, 3), (0, 0)), (2, (1, 4), (0, 1))]
        rules += [Rule(draw(shape, variant), needs, every, offset) for variant, every, offset in variants]
        rules.append(Rule(draw(shape), needs))
    return rules


def _platforms(strip: Picture) -> list[Rule]:
    middle = compose((TILE, TILE), (strip, 0, 0))
    end = middle.copy()
    end[:, 0] = 0
    paint(end[:, :2], middle[:, :2] > 0, "k")
    last = int(np.flatnonzero(middle[:, 0]).max())
    end[[0, last], 0] = 0
    return [
        Rule(end, {HERE: ONE_WAY, LEFT: EMPTY}),
        Rule(end[:, ::-1], {HERE: ONE_WAY, RIGHT: EMPTY}),
        Rule(middle, {HERE: ONE_WAY}),
    ]


def _thorns(seed: int) -> Picture:
    """Red with pale points in every area, so that a player learns them once."""
    dice, canvas = Random(seed), blank(TILE, TILE)
    stamp(canvas, blank(TILE, 4, "k"), 0, 12)
    for x, top in ((2, dice.randint(2, 5)), (12, dice.randint(2, 5)), (7, 1)):
        lean = dice.choice((-1, 1))
        stem = path((TILE, TILE), [(x, 15), (x + lean, 10), (x, top + 4)], "R", 2)
        stamp(stem, sketch(".w .q rr rR"), x - 1, top)
        stamp(stem, sketch("q .r")[:, ::lean], x - 1 - 2 * lean, top + 6)
        stamp(canvas, outlined(stem), 0, 0)
    stamp(canvas, sketch(".rr....rrr...rr RRRRr.RRRRRrRRRR R..RRRR...RRR..R"), 0, 12)
    return canvas


def _trim(standing: list[Picture], hanging: list[Picture]) -> list[Rule]:
    """Things that grow here and there on floors and ceilings."""
    rules = []
    for pictures, side in ((standing, BELOW), (hanging, ABOVE)):
        for n, picture in enumerate(pictures):
            height, width = picture.shape
            tile = compose((TILE, TILE), (picture, (TILE - width) // 2, (TILE - height) * (side == BELOW)))
            every = (5, 7, 4)[n]
            rules.append(Rule(tile, {HERE: EMPTY, side: SOLID}, (every, 1), (n + 1, 0), outside=None))
    return rules


def rules(area: str) -> dict[str, list[Rule]]:
    """The area's rules, in groups."""
    roots = [sketch(".eE...e .eE...e ..eE..d ..e ..e .e .d"), WEED]
    drips = [outlined(spire(9, tall, "Mss", Random(tall))[::-1]) for tall in (13, 8)]
    draw, platform, standing, hanging = {
        "Village": (partial(stonework, _courses, "MsSz", FLAGSTONES), materials.PLANK, [], []),
        "Shop": (partial(stonework, _courses, "MdeE", BOARDS), materials.PLANK, [], []),
        "Wood": (earth, BOUGH, TUFTS, roots),
        "Ruins": (partial(stonework, _courses, "MsSz", MOSS), SLAB, TUFTS[::2], [WEED]),
        "Hollow": (
            partial(stonework, _boulders, "MsSz", [each[:7] for each in TURF]),
            SHELF,
            TUFTS[:1],
            drips,
        ),
    }[area]
    return {
        "solid": _solids(draw),
        "platforms, ladders and thorns": [
            *_platforms(platform),
            Rule(materials.LADDER, {HERE: LADDER}),
            Rule(_thorns(1), {HERE: HAZARD}, (2, 1)),
            Rule(_thorns(4), {HERE: HAZARD}),
        ],
        "trim": _trim(standing, hanging),
    }
