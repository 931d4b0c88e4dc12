"""Clockwork Keep: grey masonry shod in brass, with turning gears, torches and vats of acid, at dusk."""

import numpy as np

from artwork.pixels import (
    Picture,
    blank,
    compose,
    grid,
    grids,
    outlined,
    oval,
    paint,
    recolour,
    rippled,
    stamp,
    stroke,
)
from artwork.platformer.worlds import skyline
from artwork.worlds import materials
from artwork.worlds.haze import hazed
from artwork.worlds.materials import gear
from artwork.worlds.world import Decor, Rock, Span, World

ASHLAR = grid("""
    zzzzzzzzzzzzzzSk
    zSSSSSSSSSSSSSsk
    zSSzSSSSSSSSSSsk
    zSSSSSSSSSsSSSsk
    zSSSSSSSSSSSSSsk
    SSSSSsSSSSSSSssk
    sssssssssssssssk
    kkkkkkkkkkkkkkkk
""")
BRASS = grids("""
    kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk
    yyyyyyyyyyyyyyyO yywwwyyyyyyyyyyO
    OOOwOOOOOOOwOOOt OOOwOOOOOOOwOOOt
    OOOEtOOOOOOEtOOt OOOEtOOOtOOEtOOt
    tttttttttttttttE tttttttttttttttE
    EEEEEEEEEEEEEEEe EEEEEEEEEEEEEEEe
    kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk
""")
BLOCK = grid("""
    .kkkkkkkkkkkkkk.
    kwyyyyyyyyyyyyOk
    kywOOOOOOOOOwOEk
    kyOEOOOOOOOOOEEk
    kyOOEEEEEEEEOOEk
    kyOOEttttttyOOEk
    kyOOEteeeetyOOEk
    kyOOEtOOOOtyOOEk
    kyOOEteeeetyOOEk
    kyOOEtOOOOtyOOEk
    kyOOEttttttyOOEk
    kyOOyyyyyyyyOOEk
    kywOOOOOOOOOwOEk
    kyOEOOOOOOOOOEEk
    kOEEEEEEEEEEEEek
    .kkkkkkkkkkkkkk.
""")
GIRDER = grid("""
    kkkkkkkkkkkkkkkk
    yyyyyyyyyyyyyyyy
    tOtttttttOtttttt
    kEtkkktEkEtkkktE
    .kEtktEk.kEtktEk
    kkkEtEkkkkkEtEkk
    EEEEEEEEEEEEEEEE
    kkkkkkkkkkkkkkkk
""")
JOINT = grid(".kkkk\nkwyyO\nkyOOE\nkOwOE\nkOOeE\nkOOOE\nktEEe\n.kkkk")
FLAMES = grids("""
    ...r... ....r.. ....... ..r....
    ...or.. ...r... ..r.r.. ...r...
    ..roo.. ..ror.. ..or... ..oor..
    .roOor. .rooor. .roOor. .roOo..
    .oOyOo. .oOyOor roOyOo. .oOyOr.
    .oywyo. .oywyo. .oywyo. .oywyo.
    ..OwO.. ..OwO.. ..OwO.. ..OwO..
""")
SCONCE = grid("kkkkkkk\nkyOOtEk\n.kOtEk.\n..ktk..\n..kEk..\n.kStsk.\n..kkk..")
CRACKS = grids("""
    ....k..... .......... ...EtE....
    ....k..... .kk....... .EtttEE...
    ...k...... ...k...... .ttkkEe...
    ..k....... ...k...... EttkkEee..
    .......... .......... .EEEEee...
    .......... .......... ...eee....
""")
CHAIN = grid(".s.\nS.s\nS.s\n.s.\n.S.\n.s.")
PIPE = grid("kEOtEek")
GAUGE = grid("..kkkkk..\n.kOOOttk.\nkOwwwrctk\nkOwwrwctk\nkOwkwwcEk\nktcwwccEk\n.kttEEEk.\n..kkkkk..")
TURNS = [step / 8 for step in range(8)]


def _gears() -> list[Picture]:
    return [
        compose(
            (64, 48),
            (hazed(gear(30, 8, 0.25 - turn, "sSz"), 2), 34, 18),
            (hazed(gear(42, 12, turn, "EtO"), 2), 0, 0),
        )
        for turn in TURNS
    ]


def _window() -> Picture:
    canvas = blank(32, 48)
    ys, xs = np.indices(canvas.shape)
    across = np.abs(xs - 15.5)
    frame, glass = (np.hypot(across + 9, np.maximum(22 - ys, 0)) < radius for radius in (22, 19))
    stamp(canvas, hazed(outlined(materials.bevelled(frame & (ys < 46), "sSz")), 2), 0, 0)
    dusk = materials.bands(
        (32, 48), [(top, grid(c)) for top, c in ((0, "P"), (17, "p"), (29, "q"), (40, "O"))]
    )
    glass &= ys < 42
    canvas[glass] = hazed(dusk, 1)[glass]
    paint(canvas, glass & ((across < 1) | (ys == 20) | (ys == 31)), "k")
    return canvas


def _banner() -> list[Picture]:
    cloth = blank(32, 48)
    ys, xs = np.indices(cloth.shape)
    across = np.abs(xs - 15.5)
    for colour, inset in (("R", 0), ("O", 1), ("r", 2)):
        paint(cloth, (ys > 3) & (across < 10 - inset) & (ys < 45 - inset * 1.3 - across * 0.8), colour)
    paint(cloth, (across < 8) & (ys > 3) & (ys < 7), "R")
    stamp(cloth, gear(14, 6, 0, "tOy", "R"), 9, 13)
    stamp(cloth, grid("y" + "O" * 24 + "y\nt" + "E" * 24 + "t"), 3, 2)
    return [hazed(outlined(cloth), 1)]


def _clock() -> list[Picture]:
    face = compose((32, 32), (oval(28, 28, "t"), 2, 2), (oval(24, 24, "e"), 4, 4), (oval(22, 22, "c"), 5, 5))
    hours = [(np.sin(hour * np.pi / 6), -np.cos(hour * np.pi / 6)) for hour in range(12)]
    ticks = [(grid("e"), int(16 + 9 * x), int(16 + 9 * y)) for x, y in hours]
    dial = compose((32, 32), (outlined(face), 0, 0), *ticks, *stroke(grid("k"), (15, 15), (12, 12)))
    hands = [stroke(grid("R"), (15, 15), (int(16 + 7 * x), int(16 + 7 * y))) for x, y in hours]
    return [hazed(compose((32, 32), (dial, 0, 0), *hand), 1) for hand in hands]


def _steam_pipe() -> list[Picture]:
    flange = grid("kkkkkkkkk\nktyOttEek\nkkkkkkkkk")
    pipe = compose(
        (16, 48), (np.tile(PIPE, (28, 1)), 4, 20), (flange, 3, 19), (flange, 3, 45), (GAUGE, 3, 29)
    )
    puffs = [(4, 6, 16), (5, 5, 12), (7, 5, 8), (8, 5, 4), (7, 7, 2), (5, 9, 0)]
    return [
        compose((16, 48), (hazed(oval(size, size, "z"), n // 2), x, y), (hazed(pipe, 1), 0, 0))
        for n, (size, x, y) in enumerate(puffs)
    ]


def _pennant() -> list[Picture]:
    cloth = blank(22, 9)
    ys, xs = np.indices(cloth.shape)
    flag = np.abs(ys - 4) < 4.6 - xs / 5
    paint(cloth, flag, "r")
    paint(cloth, flag & (ys > 4), "R")
    paint(cloth, flag & (xs > 2) & (xs < 6), "O")
    pole = grid("yO\nOt\n" + "Ss\n" * 44)
    waves = [
        [round(2 + min(x / 6, 1.6) * np.sin(x / 3 - step * np.pi / 3)) for x in range(22)]
        for step in range(6)
    ]
    return [
        hazed(outlined(compose((32, 48), (rippled(cloth, wave), 8, 3), (pole, 6, 2))), 1) for wave in waves
    ]


def _railing() -> Picture:
    bar = grid(".S.\nSSs\n" + ".s.\n" * 10)
    rails = [(blank(44, 1, "s"), 2, y) for y in (8, 13)]
    return hazed(compose((48, 16), *rails, *((bar, x, 4) for x in range(2, 46, 5))), 2)


def _chain(height: int) -> Picture:
    hook = grid(".S...\n.S...\n..Ss.\nS..s.\n.Ss..")
    return hazed(
        compose((16, height), (np.tile(CHAIN, (height // 6 - 1, 1)), 6, 0), (hook, 6, height // 6 * 6 - 6)), 1
    )


def world() -> World:
    torch = [compose((16, 16), (SCONCE, 4, 9), (flame, 4, 2)) for flame in FLAMES]
    wall = materials.bricks("kdeE")
    stamp(wall, materials.bricks("kddd")[8:15, 8:23], 8, 8)
    return World(
        haze="2a1840",
        rock=Rock(
            deep=hazed(materials.bricks("ksss", 16), 2),
            stones=[(ASHLAR, 0, 0), (ASHLAR, -8, 8)],
            caps=[BRASS[0], *BRASS],
            finds=[(hazed(crack, 2), chance) for crack, chance in zip(CRACKS, (0.1, 0.1, 0.03), strict=True)],
            shading=("zS", "Ss"),
            reach=13,
        ),
        wall=hazed(wall, 2),
        wall_edge=hazed(
            grid("kzSSsk\n" + "kSSssk\n" * 6 + "kkkkkk\n" + "kzSsk.\n" + "kSssk.\n" * 6 + "kkkkk."), 2
        ),
        blocks=[BLOCK],
        platform=(JOINT, GIRDER),
        ladder=recolour(materials.LADDER, "ctEe", "yzSs"),
        spikes=materials.SPIKES,
        liquid="glLw",
        liquid_glows=True,
        span=Span(GIRDER, 0, np.hstack([JOINT[:, :4], JOINT[:, 3::-1]]), 0, ASHLAR[[7, 0, 2, 5, 6, 7]]),
        decor=[
            Decor(_gears(), "wall", 0.08, 15, 110),
            Decor([_window()], "wall", 0.2, 9),
            Decor(_banner(), "wall", 0.1, 11),
            Decor(_clock(), "wall", 0.04, 24, 500),
            Decor(torch, "wall", 0.8, 6, 110, glow="O"),
            Decor(_pennant(), "floor", 0.3, 14, 120, outdoors=True),
            Decor(_steam_pipe(), "floor", 0.12, 14),
            Decor([_railing()], "floor", 0.3, 5, outdoors=True),
            Decor([_chain(48)], "ceiling", 0.12, 5),
            Decor([_chain(32)], "ceiling", 0.15, 4),
        ],
        tufts=[],
        backdrops=skyline.backdrops(),
    )
