"""Crystal Mine: violet rock under glowing moss, old timbering and lava, in a deep blue cavern."""

from random import Random

import numpy as np

from artwork import terrain
from artwork.pixels import Picture, blank, coloured, compose, grid, grids, outlined, recolour, stamp, stroke
from artwork.platformer.worlds import cavern
from artwork.worlds import materials
from artwork.worlds.haze import hazed
from artwork.worlds.world import Decor, Rock, Span, World

SLAB, CHUNK, CHIP = grids("""
    .zSSSSs.. .zSSs.... .SS......
    zSSSSSss. SSSSss... Ssss.....
    SSSSssssP SssssP... sssP.....
    SssssssPP ssssPP... .PP......
    sssssPPP. .PPPP.... .........
    .PPPPPP.. ......... .........
""")
STONES = [(SLAB, 0, 8), (CHUNK, 9, 10), (SLAB, 6, 1), (CHUNK, 0, 2), (CHIP, 13, 6), (CHIP, 5, 13)]
DEEP = grid("""
    kkkkkkkkkkkkkkkk
    kkkkkkkPPPPPkkkk
    kPPPkkPPPPPPPkkk
    PPPPPkPPPPPPkkkk
    PPPPkkkPPPkkkkkk
    kkkkkkkkkkkkkkkk
    kkkkkkkkkkkkkPPk
    kkkkkkkkkkkkkkkk
    kkPPPPkkkkkkkkkk
    kPPPPPPkkkkkkkkk
    PPPPPPPkkkPPPkkk
    kPPPPkkkkPPPPPkk
    kkkkkkkkkkPPPkkk
    kkkkkkkkkkkkkkkk
    kkkkkkPPkkkkkkkk
    kkkkkkkkkkkkkkkk
""")
ORES = grids("""
    ......... ......... .........
    ..kk..... ....kk... ..kkkk...
    .kOtk.... ...kqpk.. .kubBk...
    .ktEk.kk. ..kqpPk.. .kbBBk...
    ..kk.kOEk ..kpPk... ..kBkkk..
    ..kOk.kk. ...kk.kpk ...kkbBk.
    ...k..... .......k. .....kk..
""")
MOSS = grids("""
    kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk
    hhAhhhhhhhhAAhhh hhhhhAAhhhhhhhhh hhhhhhhhAhhhhAhh
    HhhHHHhhHHHhhHHH HHhHHhhHHHhhHHhH HhhhHHHHhhHHHhHH
    jHHHjjHHHjHHHHjj jHHHjHHHjjHHHjHj jHHHHjjHHHHjjHHj
    JjjjJJjHjJjjjjJJ JjHjJjjjJJjHjJjJ JjjHjJJjjHjJJjjJ
    kJJJkkJjJkJJJJkk kJjJkJJJkkJjJkJk kJJjJkkJJjJkkJJk
    .kkk..kJk.kkkk.. .kjk.kkk..kJk.k. .kkJk..kkjk..kk.
    .......k........ ..k........k.... ...k.....k......
""")
BLOCK = grid("""
    .kkkkkkkkkkkkkk.
    kwzzzzzzzzzzzzSk
    kzzSSSSSSSSSSSsk
    kzSSSSSSSSSzSSsk
    kzSSsssSSSSSSSsk
    kzSsBuBsSSSSSSsk
    kzSsuAbzSSSSSSsk
    kzSSzbzSSSSSSSsk
    kzSSSzSSSSsSSSsk
    kzSSSSSSSsbsSSsk
    kzSSSSSSSSzSSSsk
    kzSSzSSSSSSSSssk
    kSSSSSSSSSSSsssk
    kSssssssssssssPk
    ksPPPPPPPPPPPPPk
    .kkkkkkkkkkkkkk.
""")
RAIL = grid("""
    kkkkkkkkkk
    wzzzzzwzzz
    SSsSSSSSSS
    kkkkkkkkkk
    .kcttEk...
    ektEEekeee
    dkkkkkkddd
""")
BUFFER = grid(".kkkk.\nkOOork\nkwwcck\nkorrRk\nkkkkkk\n" + "ktEEek\n" * 9 + ".kkkk.")
CART = grid("""
    ..........yO................
    .......sSOyOt..zS.qp........
    ....zSSssOOtEsSSsqppP.Ss....
    ...SSssSssttssssspPPsSsss...
    .zzzzzzzzzzzzzzzzzzzzzzzzSS.
    .SSSSSSSSSSSSSSSSSSSSSSSSss.
    ..eeeeeeeeeeeeeeeeeeeeeeee..
    ..tSEttttttttSEtttttttESEe..
    ..tsEEEEEEEEEsEEEEEEEEEsEe..
    ...SEEEeeEEEESEEEEeEEEESe...
    ...sEEkkkEEEEsEEEEkkkEEse...
    ....ekSSskeeeeeeekSSskee....
    .....SSzSs.......SSzSs......
    .....sSSss.......sSSss......
    ......sss.........sss.......
""")
SHROOMS = grid("""
    ....aAAa........
    ..aAAaaaau......
    .aaaauaAauu.....
    .bbuuuuuubb.....
    ...BBzzBB...aA..
    .....zS....aaub.
    .....zS.....zB..
    ....zzS.....z...
    ....zSS.....zS..
""")
PICK = grid("""
    ......zzzS......
    ....zzSSSSSs....
    ...zS..tE..Ss...
    ...S...tE...s...
    .......tE.......
    ......tE........
    ......tE........
    ......tE........
    .....tE....SS...
    .....tE..zSSss..
""")
SPARKLE = [grid("."), grid("...\n.w.\n..."), grid(".w.\nwww\n.w."), grid("w.w\n...\nw.w")]
SPROUTS = grids("""
    ...A............ ..........A.....
    ...H.......h.... ..h.......H.h...
    .h.H.......H.... ..H.......H.H...
""")


def _glinting(picture: Picture, x: int, y: int) -> list[Picture]:
    size = (picture.shape[1], picture.shape[0])
    return [compose(size, (picture, 0, 0), (SPARKLE[step], x, y)) for step in (0, 0, 0, 0, 1, 2, 3, 0)]


def _winding_gear() -> list[Picture]:
    """A pointed frame, since a flat beam would pass for a platform."""
    timber, brace = grid("tEe"), grid("E\ne")
    parts = [
        *stroke(brace, (11, 46), (40, 60)),
        *stroke(brace, (36, 46), (7, 60)),
        *stroke(brace, (16, 32), (35, 46)),
        *stroke(brace, (31, 32), (12, 46)),
        *stroke(timber, (21, 14), (4, 63)),
        *stroke(timber, (24, 14), (41, 63)),
    ]
    frame = outlined(compose((48, 64), *parts))
    hub, cable = grid(".kk.\nkzSk\nkSsk\n.kk."), blank(1, 48, "S")
    wheels = [materials.gear(28, 12, step / 6, "sSz") for step in range(6)]
    return [
        hazed(compose((48, 64), (cable, 36, 16), (wheel, 10, 1), (frame, 0, 0), (hub, 22, 13)), 2)
        for wheel in wheels
    ]


def _stalactites(seed: int, height: int) -> Picture:
    canvas, dice = blank(16, height), Random(seed)
    for x, length in ((3, height // 2), (12, height // 3), (8, height - 3)):
        stamp(canvas, cavern.spire(4 + length // 6, length, "PsS", dice)[::-1], x - 2 - length // 12, 0)
    return hazed(outlined(canvas), 1)


def _drip() -> list[Picture]:
    tip, drop = _stalactites(4, 16), grid("a\nA")
    falls = [-9, -9, -9, 13, 13, 14, 17, 22, 29]
    return [compose((16, 32), (tip, 0, 0), (drop, 8, y)) for y in falls]


def _hanging_lantern() -> list[Picture]:
    chain = grid("S\ns\n" * 9)
    return [compose((16, 32), (chain, 7, 0), (frame, 3, 17)) for frame in materials.lantern()]


def world() -> World:
    pink, blue = "Ppqw", "BbaA"
    geodes = [hazed(cavern.cluster(48, 32, ramp, seed), 1) for ramp, seed in ((pink, 1), (blue, 2))]
    shards = [cavern.cluster(16, 16, ramp, seed) for ramp, seed in ((pink, 3), (blue, 5))]
    return World(
        haze="141838",
        rock=Rock(
            deep=np.where(coloured(DEEP, "P"), hazed(DEEP, 2), DEEP),
            stones=STONES,
            caps=MOSS,
            finds=[*((ore, 0.035) for ore in ORES), (hazed(terrain.BURIED[3], 1), 0.01)],
            shading=("zSs", "SsP"),
        ),
        wall=hazed(materials.rubble("knJj", 5), 3),
        wall_edge=hazed(grid("kjJn\n" * 5 + "kJnk\n" + "kjJn\n" * 7 + "kkJn\n" * 3), 2),
        blocks=[recolour(BLOCK, "BuAb", "sSSS"), BLOCK, recolour(BLOCK, "BuAb", "Pqwp")],
        platform=(materials.PLANK_END, materials.PLANK),
        ladder=materials.LADDER,
        spikes=materials.SPIKES,
        liquid="roOy",
        liquid_glows=True,
        span=Span(RAIL, 0, BUFFER, 6, materials.LOG[:, 2:]),
        decor=[
            Decor(_winding_gear(), "floor", 0.3, 26),
            Decor(_glinting(geodes[0], 22, 6), "floor", 0.4, 14, glow="q"),
            Decor(_glinting(geodes[1], 24, 9), "floor", 0.4, 14, 170, glow="u"),
            Decor([hazed(outlined(CART), 1)], "floor", 0.1, 30),
            Decor(_hanging_lantern(), "ceiling", 0.3, 10, 200, glow="O"),
            Decor(materials.lantern(), "wall", 0.6, 8, 220, glow="O"),
            Decor(_drip(), "ceiling", 0.12, 8, 110),
            Decor([_stalactites(1, 32)], "ceiling", 0.25),
            Decor([_stalactites(2, 16)], "ceiling", 0.35, 2),
            Decor([hazed(shards[1][::-1], 1)], "ceiling", 0.12, 7, glow="u"),
            Decor([SHROOMS, recolour(SHROOMS, "au", "Aa")], "floor", 0.15, 6, 700, glow="u"),
            Decor([hazed(outlined(PICK), 1)], "floor", 0.05, 25),
            Decor([hazed(outlined(compose((16, 7), (SLAB, 1, 2), (CHIP, 11, 4))), 1)], "floor", 0.15),
            *(Decor([hazed(ore, 1)], "wall", 0.07, 5) for ore in ORES),
        ],
        tufts=SPROUTS,
        backdrops=cavern.backdrops(),
    )
