"""Things to collect, and the icons and bar that count them."""

from artwork.pixels import Picture, blank, compose
from artwork.platformer.cast.shapes import (
    TWINKLES,
    bevelled,
    centred,
    cog,
    edged,
    glinting,
    resized,
    rod,
    sketch,
)
from artwork.sheets import Animation, Sprite

GEM = sketch("""
    ....wy
    ...wwyO
    ..wwyyOO
    .wwywwOOo
    wwywyyyOoo
    yyywyyyooo
    OOOyyyOrrr
    .OOOyOrrr
    ..OOorrr
    ...Oorr
    ....or
""")
HEART = sketch("""
    .qqr...rrr
    qwwqr.rrrrR
    qwqrrrrrrrR
    qqrrrrrrrrR
    rrrrrrrrrRR
    .rrrrrrrRR
    ..rrrrrRR
    ...rrrRR
    ....rRR
    .....R
""")
CRYSTAL = sketch("""
    ......wA
    .....wwAa
    ....wwAAab
    ...wwAAAabb
    ..wwAAAAabbB
    ..AAwwwwwbBB
    ..AawAAaabBB
    ..AawAaaubBB
    w.AawAaaubBB
    AaBawaauubBp.A
    AabBAaauubBBAb
    AabBAauuubBAab
    .abBAuuubbBabp
    .abBauubbqBbp
    ..bBaubbqqpBp
    ...Bbbqqqpp
    .....bqqp
    ......qp
""")
ICONS = {
    "heart": ".qr...rr qwqr.rrrR qqrrrrrrR rrrrrrrrR .rrrrrrR ..rrrrR ...rrR ....R",
    "gem": "....y ...wyO ..wwyOO .wwyyyOo wyywyyooo .OOyyOrr ..OOorr ...Oor ....r",
    "crystal": "...w ..wAa .wAAab wwAAabB AAwaubB AawaubB AaAuubp .aubqp ..bqp ...p",
    "clock": "..yyOOO .ywwwwwO ywwwkwwwt ywwwkwwwt OwwwkrrwE OwwwwwwcE OwwwwwccE .twccccE ..tEEEE",
    "spell_fire": "....o ...oo ...ooo.r .r.oyoor .ooyyyor rooywyoor royywwyor royywwyor .roywyor ..rrrrr",
    "spell_frost": "....w .a.AwA.a ..A.w.A .A.AwA.A wwwwwwwww .A.AwA.A ..A.w.A .a.AwA.a ....w",
    "mana": "...q ..qqp ..qqp .qqppp qwqpppP qwqpppP qqpppPP .ppPPP ..PPP",
}


def gem() -> Sprite:
    def turned(width: int, flip: bool) -> Picture:
        face = resized(GEM, width, 11)
        return compose((16, 16), centred(edged(face[:, ::-1] if flip else face, "d"), 8, 9))

    front = turned(10, False)
    flashes = [
        compose((16, 16), (glinting(front, 13 + 4 * n, 2, "d"), 0, 0), centred(TWINKLES[n + 1], 11, 5))
        for n in (0, 1)
    ]
    frames = [
        front,
        *flashes,
        turned(8, False),
        turned(4, False),
        turned(2, False),
        turned(4, True),
        turned(8, True),
    ]
    return Sprite((8, 16), {"spin": Animation(frames, [12, 4, 4, 5, 4, 3, 4, 5])})


def heart() -> Sprite:
    beats = [(11, 10, 0), (13, 11, 1), (11, 10, 2), (13, 11, 2), (11, 10, 1), (11, 10, 0)]
    frames = [compose((17, 18), centred(edged(resized(HEART, w, h)), 8, 11 - rise)) for w, h, rise in beats]
    return Sprite((8, 18), {"float": Animation(frames, [12, 6, 6, 6, 12, 12])})


def crystal() -> Sprite:
    frames = []
    for step in range(12):
        stone = glinting(edged(CRYSTAL), 5 * step - 4, 3)
        sparks = [
            centred(TWINKLES[age], x, y)
            for n, (x, y) in enumerate(((5, 8), (24, 19), (22, 5), (4, 22)))
            if (age := (step - 3 * n) % 12) < len(TWINKLES)
        ]
        frames.append(compose((28, 28), (stone, 6, 8 - (0, 1, 2, 1)[step // 3]), *sparks))
    return Sprite((14, 28), {"shine": Animation(frames, 5)})


def hud() -> Sprite:
    icons = {name: sketch(text) for name, text in ICONS.items()}
    for name in ("heart", "crystal", "mana"):
        icons[f"{name}_empty"] = bevelled((icons[name] > 0) * blank(1, 1, "s"), "S", "S")
    cells = {name: compose((12, 12), (edged(icon), 0, 0)) for name, icon in icons.items()}
    return Sprite((0, 0), {name: Animation([cell], 60) for name, cell in cells.items()})


def boss_bar() -> Sprite:
    """The window is clear, 112 by 4 at (8, 3), so the game can fill it before or after."""
    rail = edged(rod(118, "yEkkkkOE"))
    cap = compose(
        (10, 10), (edged(bevelled(cog(8, 4, 0.5, "O", 1), "y", "E")), 0, 0), (sketch("or rR"), 4, 4)
    )
    frame = compose((128, 10), (rail, 4, 0), (cap, -1, 0), (cap, 119, 0))
    frame[3:7, 8:120] = 0
    return Sprite((0, 0), {"frame": Animation([frame], 60)})
