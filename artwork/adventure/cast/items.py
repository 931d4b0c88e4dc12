"""What can be picked up, bought or shown on the HUD."""

from artwork.adventure.cast.cell import Cell, curl, marked
from artwork.pixels import Picture, compose, recolour
from artwork.platformer.cast.shapes import edged, glinting, resized, sketch, standing
from artwork.platformer.heroes.drawing import flat, shaded
from artwork.sheets import Animation, Sprite

ITEM = Cell((16, 16), (8, 16))
HEART = sketch(".rr.rr rwqrrrr rqrrrrR rrrrrrR .rrrrR ..rrR ...R")
COIN = sketch("..yyy .ywOOo ywOyOOo yOOyOOo yOOyOOo .OOOoo ..ooo")
PROMPT = sketch("...w ..www .wwyww wwyyyww ..yyy ..OOO ..OOO")
TEA = sketch("""
    ....z...z
    ...z...z
    ....z...z
    .
    .wwwwwwwww
    wtEEEEEEtww
    wwtttttwwzzzz
    wwwwwwwwzz..z
    bubbubbBBB..z
    .wwwwwwzzzzz
    ..wwwzzzS
    zwwwwwwzzzS
    .SSSSSSSSs
""")
VESSEL = sketch("""
    ..yyy...yyO
    .yrrry.yrrrO
    yrwwqrOrrrrRo
    yrwqrrrrrrrRo
    yrqrrrrrrrrRo
    yrrrrrrrrrRRo
    .OrrrrrrrRRo
    ..OrrrrrRRo
    ...OrrrRRo
    ....OrRRo
    .....ORo
    ......o
""")
WHETSTONE = sketch("""
    ..y
    ..y......zzz
    yywyy..zzwwzz
    ..y..zzwwzzzSS
    ..yzzwwzzzSSSs
    ..zwwzzzSSSsss
    .zzzzzSSSssstE
    .SzzSSSssstEE
    .SSSSssstEEe
    .tSSsstEEe
    .EttEEEe
    ..EEee
""")
OIL = sketch("""
    ....ttE
    ....tEE
    ...AwAAm
    ....A.m
    ...AA.mm
    ..Aw...mm
    .AwyyyyyOm
    AwyyywyyOOm
    AwyOOyyOOom
    AyOOOrOOoom
    AOOOrrrOoom
    .mOOOrooom
    ..mmmmmMM
""")
COMET = sketch("""
    ...rrr..rrr
    ......rroooor
    rrrooooOOyyOor
    ....roOOywwyOr
    .roOOyyywwwwyo
    ...roOOywwwwyo
    ..rrooOOywwyOr
    ......rOOyyOor
    rr.rrrrooooor
    ........rrr
""")
BIG_COIN = sketch("""
    ....yyyy
    ..yywwyyOo
    .ywwOOOOyOo
    .ywOOyOOOyo
    yyOOOyyOOOoo
    yyOOyywyOOoo
    yyOOywwyOOor
    yyOOywwyOOor
    .yOOOyyOOor
    .OyOOOOOoor
    ..oooooorr
    ....rrrr
""")


def _feather() -> Picture:
    spine = curl((-6, -2), 17, -32, -38, 6)
    vane = shaded(ITEM.limb(spine[1:], [1.2, 3.2, 3.2, 2.4, 0.8]), "uAw", 2)
    for x, y in ((1, -5), (4, -8)):
        vane = marked(vane, ITEM.line((x - 1, y - 1), (x + 2, y - 1)), "b")
    return ITEM.figure([vane, flat(ITEM.line(*((x - 0.5, y - 0.5) for x, y in spine[:-1])), "O")])


def items() -> Sprite:
    drawn = {"tea": TEA, "vessel": VESSEL, "whetstone": WHETSTONE, "oil": OIL}
    pictures = {name: ITEM.centre(edged(picture), 0, -8) for name, picture in drawn.items()}
    pictures |= {
        "feather": _feather(),
        "dash": ITEM.centre(edged(COMET), 0, -8),
        "coin": ITEM.centre(edged(BIG_COIN), 0, -8),
    }
    return ITEM.sprite(**{name: Animation([picture], 6) for name, picture in pictures.items()})


def pickup() -> Sprite:
    size = 12, 12
    turns = [COIN, resized(COIN, 5, 7), sketch("yo wo wo yo yo yo Oo"), resized(COIN, 5, 7)[:, ::-1]]
    hearts = [
        standing(size, edged(heart), lift)
        for heart, lift in ((HEART, 0), (HEART, 1), (glinting(HEART, 6), 2), (HEART, 1))
    ]
    return Sprite(
        (6, 12),
        {
            "coin": Animation([standing(size, edged(turn)) for turn in turns], [10, 5, 4, 5]),
            "heart": Animation(hearts, [14, 6, 8, 6]),
        },
    )


def hud() -> Sprite:
    pictures = {"heart": HEART, "heart_empty": recolour(HEART, "rRqw", "sdsS"), "coin": COIN}
    still = {name: Animation([edged(picture)], 6) for name, picture in pictures.items()}
    # The prompt hangs over things in the world, so its origin is its bottom middle.
    prompt = Animation([compose((9, 9), (edged(PROMPT), 0, 0))] * 2, 18, offsets=[(-4, -9), (-4, -11)])
    return Sprite((0, 0), still | {"prompt": prompt})
