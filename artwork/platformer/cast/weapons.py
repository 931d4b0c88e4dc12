"""The turret, and everything that enemies throw."""

from artwork.pixels import Part, Picture, compose, outlined, oval, recolour
from artwork.platformer.cast.shapes import BRASS, ball, bevelled, centred, cog, edged, polygon, puff, sketch
from artwork.sheets import Animation, Sprite

TURRET_CELL = (44, 24)
BARREL = sketch("......yO zzzzzSyO zwwzzSwy SSSSSsOt SSSSSsOt ssssssOt ssssssEE ......Ee")
PEDESTAL = sketch("..zzSSSSSSss .zSySSSSSySss. zSssssssssssss")
EYE, EYE_SHUT, EYE_HOT = (
    sketch(text)
    for text in (
        "kkk kwkkkk kwwwrk kwwrrk .kkkk",
        ". kkk ..kkkk kkk",
        "kkk kykkkk kyywwk koyywk .kkkk",
    )
)
KEYS = [sketch(text) for text in ("yO O.O .OtSS O.t tt", ". yO .OtSS tt", ". . yOOSS", ". tt .tOSS yO")]
FLASH = sketch("...o..o .ooyoo oyywyyo.o ywwwwwyo ywwwwwwyyo ywwwwwyo oyywyyo.o .ooyoo ...o..o")


def _turret(key: int, eye: Picture, recoil: int = 0, squat: int = 0, *extras: Part) -> Picture:
    return compose(
        TURRET_CELL,
        (edged(KEYS[key % 4]), 10, 11 + squat),
        (edged(BARREL), 25 - recoil, 10 + squat),
        (edged(ball(13, 13 - squat, BRASS)), 14, 7 + squat),
        (edged(sketch("or rR")), 19, 5 + squat),
        (eye, 20, 11 + squat),
        (edged(PEDESTAL), 14, 19),
        *extras,
    )


def turret() -> Sprite:
    fire = [
        _turret(0, EYE_HOT, 1),
        _turret(1, EYE_HOT, 2, 1),
        _turret(2, EYE_SHUT, 3, 2),
        _turret(3, EYE_HOT, -1, 0, (FLASH, 34, 10)),
        _turret(0, EYE_SHUT, 4, 0, (puff(8), 32, 10), (puff(5), 38, 12)),
        _turret(1, EYE, 2, 0, (puff(5), 35, 7), (puff(3), 40, 10)),
        _turret(2, EYE, 1, 0, (puff(3), 37, 5)),
    ]
    idle = Animation([_turret(key, EYE) for key in range(4)], 9)
    return Sprite((22, 24), {"idle": idle, "fire": Animation(fire, [4, 4, 4, 3, 3, 3, 3], loop=False)})


def cannonball() -> Sprite:
    shot = compose((10, 10), (edged(ball(8, 8, "ssSz")), 0, 0), (sketch("ww w"), 3, 2))
    tails = [
        "....ro ..rooyy r.oyyww ..rooyy ....ro",
        "...r.o .r.ooyy ..royww ...rooy ..r.ro",
        ".....o ...rooy .rooyyw r..ooyy .....o",
    ]
    frames = [compose((20, 12), (sketch(tail), 1, 4), (shot, 7, 1)) for tail in tails]
    return Sprite((12, 10), {"fly": Animation(frames, 3)})


def gear() -> Sprite:
    frames = []
    for step in range(4):
        wheel = bevelled(cog(16, 6, step / 4, "O", 3), "y", "t")
        hub = edged(sketch(".zz zwSs zSSs .ss"), "e")
        frames.append(edged(compose((16, 16), (wheel, 0, 0), (hub, 5, 5))))
    return Sprite((9, 15), {"spin": Animation(frames, 2)})


def shockwave() -> Sprite:
    size, frames = (28, 20), []
    for step, top in enumerate((4, 2, 3, 5)):
        crest = [(3, 19), (7, 14 + step % 2), (9, 16), (9, top + 5), (13, top + 8), (12, top)]
        wave = polygon(size, [*crest, (18, top + 3), (22, 12), (23, 19)], "o")
        for colour, width, height in (("y", 11, 24 - top), ("w", 6, 17 - top)):
            core = compose(size, centred(oval(width, height, colour), 22 - width // 2, 19))
            wave = compose(size, (wave, 0, 0), (core * (wave > 0), 0, 0))
        sparks = [
            (sketch("y" if n else "wy yo"), 7 - 2 * ((step + n) % 4), 9 + 3 * n - step) for n in range(3)
        ]
        flicker = recolour(wave, "o", "O") if step % 2 else wave
        frames.append(compose(size, (outlined(flicker, "R"), 0, 0), *sparks))
    return Sprite((17, 20), {"roll": Animation(frames, 3)})
