"""Busts of the heroes for the screen where one is chosen."""

from artwork.pixels import Mask, Part, Picture, compose, figure, grown, paint, shifted
from artwork.platformer.heroes.drawing import TWINKLES, Spot, centred, disc, flat, polygon, shaded
from artwork.platformer.heroes.gear import SPARKS
from artwork.sheets import Animation, Sprite

SIZE = (64, 64)


def _oval(x: float, y: float, across: float, down: float, power: float = 2) -> Mask:
    return disc(SIZE, (x, y), across, down, power)


def _shape(*corners: Spot) -> Mask:
    return polygon(SIZE, *corners)


def _arch(x: float, y: float, across: float, down: float, thickness: int) -> Mask:
    """The top edge of an oval, or the bottom edge if the thickness is negative."""
    oval = _oval(x, y, across, down)
    return oval & ~shifted(oval, 0, thickness)


def _group(*pictures: Picture, drop: int = 0) -> list[Part]:
    return [(picture, 0, drop) for picture in pictures]


def _mole_eye(x: int, mood: str) -> Picture:
    if mood != "open":
        return flat(_arch(x, 33, 4, 4, 2) if mood == "glad" else _arch(x, 30, 4, 3, -2), "k")
    eye = flat(_oval(x, 31, 3.2, 4.4), "k")
    paint(eye, _arch(x, 31, 2.2, 3.4, -2), "P")
    paint(eye, _oval(x - 1, 29, 1.3, 1.5), "w")
    return eye


def _mole_head(mood: str, sniff: int, drop: int) -> list[list[Part]]:
    fur = _oval(30, 35, 19, 15, 2.3) | _shape((13, 33), (7, 39), (12, 39), (9, 44), (20, 46))
    muzzle = _oval(36, 43, 11, 7) | _oval(43, 40 - sniff, 11, 5)
    mouth = (_oval(36, 41, 8, 8) if mood == "glad" else _arch(37, 39, 9, 6, -2)) & ~_oval(37, 37, 10, 6)
    teeth = _shape((35, 44), (39, 44), (39, 46), (35, 46))
    face = _group(
        shaded(fur, "sSS", 3),
        flat(_oval(27, 32, 7, 7) | _oval(39, 32, 7, 7), "z"),
        flat(fur & _oval(30, 21, 24, 6), "s"),
        flat(_oval(21, 39, 3.5, 2), "q"),
        shaded(muzzle, "cww", 2),
        flat(mouth, "k"),
        flat(mouth & _oval(35, 49, 5, 3), "q"),
        flat(grown(teeth), "k"),
        flat(teeth, "w"),
        flat(_shape((37, 44), (37, 46)), "c"),
        _mole_eye(26, mood),
        _mole_eye(40, mood),
        drop=drop,
    )
    nose = _group(
        shaded(_oval(52, 37, 4.6, 3.8), "pqq", 1), flat(_oval(50.5, 35.5, 1.8, 1), "w"), drop=drop - sniff
    )
    return [face, nose]


def _helmet(drop: int) -> list[list[Part]]:
    dome = _oval(29, 22, 19, 17) & ~_oval(31, 32, 34, 10)
    ridge = dome & _oval(37, 20, 10, 18) & ~_oval(42, 21, 10, 17)
    brim = _oval(31, 24, 24, 5) & ~_oval(32, 28, 21, 5)
    shell = (shaded(dome, "oOy", 4), flat(ridge, "y"), flat(_oval(21, 11.5, 3, 1.5), "w"))
    strap = flat(dome & _arch(31, 28, 34, 12, 3), "e")
    lamp = (shaded(_oval(39, 14, 6.5, 6.5), "sSz"), shaded(_oval(40, 14, 4.5, 4.5), "yww"))
    return [_group(*shell, strap, shaded(brim, "rOy", 1), drop=drop), _group(*lamp, drop=drop)]


def _mole(step: int, mood: str = "open", drop: int = 0, helmet: int = 0, sniff: int = 0) -> Picture:
    body = _oval(30, 64, 22, 18) & _oval(30, 48, 40, 15, 12)
    bib = body & (_oval(31, 64, 13, 8, 5) | _oval(21, 54, 2.5, 10, 6) | _oval(40, 54, 2.5, 10, 6))
    buttons = _oval(21.5, 57.5, 1.6, 1.6) | _oval(40.5, 57.5, 1.6, 1.6)
    lift = -2 if mood == "glad" else 0
    stick = _shape((53, 48), (58, 48), (56, 62), (51, 62))
    wick = _shape((56, 47), (57, 44), (58, 43), (57, 44))
    claws = [_group(shaded(_oval(52 - n / 2, 54 + 3 * n, 4.5, 1.8), "qcw", 1), drop=lift) for n in range(3)]
    picture = figure(
        SIZE,
        _group(shaded(body, "sSS", 3), shaded(bib, "Rro", 1), flat(buttons, "y")),
        *_mole_head(mood, sniff, drop),
        *_helmet(drop + helmet),
        _group(flat(_oval(48, 59, 5, 4), "S")),
        _group(shaded(stick, "Rro"), flat(wick, "c"), drop=lift),
        *claws,
    )
    glow = [centred(SPARKS[step % 4], 59.5, 42.5 + lift)]
    if mood == "glad":
        glow += [centred(TWINKLES[2 + step % 2], 45, 9 + helmet), centred(TWINKLES[3 - step % 2], 5, 12)]
    return compose(SIZE, (picture, 0, 0), *glow)


def fuse() -> Sprite:
    idle = [
        _mole(n, "shut" if n == 17 else "open", drop=n // 6 % 2, sniff=int(n in (2, 4))) for n in range(24)
    ]
    hops = ((1, 0), (-1, 0), (-1, -1), (0, -2), (1, -2), (1, 0))
    chosen = [_mole(n, "glad", drop, helmet) for n, (drop, helmet) in enumerate(hops)]
    return Sprite((32, 64), {"idle": Animation(idle, 6), "chosen": Animation(chosen, 5)})


def _robot_eye(x: int, mood: str) -> Picture:
    if mood != "open":
        return flat(_arch(x, 35, 5, 6, 3) if mood == "glad" else _oval(x, 34, 4, 1, 4), "y")
    eye = shaded(_oval(x, 32, 3.6, 5.5, 2.6), "Oyy")
    paint(eye, _oval(x - 1, 29.5, 1.3, 1.8), "w")
    return eye


def _robot_head(mood: str, drop: int, whip: int) -> list[list[Part]]:
    bolt = _shape((31 + whip, 3), (23 + whip, 9), (28, 10), (26, 16), (36 + whip, 7), (30 + whip, 7))
    shell, visor = _oval(30, 31, 20, 16.5, 2.7), _oval(34, 32.5, 14, 10, 3.2)
    smile = _oval(35, 38, 3.4, 3) & ~_oval(35, 36, 9, 2, 8) if mood == "glad" else _arch(35, 38, 3, 2, -1)
    face = _group(
        shaded(shell, "Bbu", 4),
        flat(_oval(19, 20.5, 3, 1.5) | _oval(25, 18.5, 1.5, 1), "w"),
        shaded(_oval(34, 32.5, 15.6, 11.6, 3.2) & shell, "mAw", 1),
        flat(visor, "k"),
        flat(_arch(34, 33.5, 12, 9.5, 2) & visor, "P"),
        _robot_eye(28, mood),
        _robot_eye(41, mood),
        flat(smile, "y"),
        drop=drop,
    )
    ear = _group(shaded(_oval(11, 33, 5, 7), "rOy"), shaded(_oval(10.5, 33, 2, 3.5), "oor", 1), drop=drop)
    far_ear = _group(shaded(_oval(50, 32, 3, 6), "roO"), drop=drop)
    return [_group(shaded(bolt, "Oyw", 1), drop=drop), far_ear, face, ear]


def _robot(step: int, mood: str = "open", drop: int = 0, whip: int = 0) -> Picture:
    crop = _oval(30, 48, 40, 15, 12)
    lift = -3 if mood == "glad" else 0
    cannon = (shaded(_oval(54, 54, 6, 9, 3), "Bbu", 3), flat(_arch(54, 51, 6, 5, -1), "B"))
    muzzle = (shaded(_oval(54, 46, 6.5, 3.5), "oOy", 1), flat(_oval(54, 45.5, 4, 1.6), "w" if lift else "k"))
    picture = figure(
        SIZE,
        _group(shaded(_oval(30, 49, 6, 5), "sSz"), shaded(_oval(44, 59, 9, 3), "sSz", 1)),
        _group(shaded(_oval(30, 62, 13, 12, 2.6) & crop, "Bbu"), shaded(_oval(32, 60, 7, 7) & crop, "aAw")),
        _group(shaded(_oval(32, 58, 3, 3), "oOy" if step % 2 else "Oyw", 1)),
        _group(shaded(_oval(15, 58, 6, 6) & crop, "BbA")),
        *_robot_head(mood, drop, whip),
        _group(*cannon, drop=lift),
        _group(*muzzle, drop=lift),
    )
    stars = [centred(TWINKLES[(step + n) % 3 + 1], *at) for n, at in enumerate(((57, 35), (7, 12), (48, 8)))]
    return compose(SIZE, (picture, 0, 0), *(stars if lift else []))


def volt() -> Sprite:
    bob = [_robot(0), _robot(0, drop=1), _robot(1, drop=1, whip=1), _robot(1, whip=-1)]
    idle = Animation([*bob, bob[0], _robot(0, "shut"), *bob[1:]], [24, 8, 24, 8, 18, 7, 8, 24, 8])
    hops = ((1, 0), (0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1))
    chosen = [_robot(n, "glad", drop, whip) for n, (drop, whip) in enumerate(hops)]
    return Sprite((32, 64), {"idle": idle, "chosen": Animation(chosen, 5)})
