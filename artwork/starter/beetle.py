"""The enemy: a cross little rhinoceros beetle."""

from artwork.pixels import Part, Picture, compose, figure, grid, grids, recolour, stamp
from artwork.sheets import Animation, Sprite

SIZE = (24, 16)

SHELL = grid("""
    ...ppppp....
    .ppqwqpppp..
    .pqwqpppPpp.
    ppqqppppPPpp
    ppppPPpppppP
    PpppPPppppPP
    PPppppppPPPP
    .PPPPPPPPPP.
""")
HEAD, HEAD_BLINKING = grids("""
    ......y. ......y.
    .......y .......y
    ......yO ......yO
    .SSSsyO. .SSSsyO.
    Skkssss. Sssssss.
    swwkkss. sssssss.
    swwkwss. skkkkss.
    sswwsss. sssssss.
    .sssss.. .sssss..
""")
FRONT = grid("""
    ......yy......
    ...pppyOppp...
    ..pqwpyOpppp..
    .pqqpkyOkpppP.
    ppqkkSyOSkkpPP
    ppkSkkSSkkskPP
    PpkwwksskwwkPP
    PPkwwksskwwkPP
    .PkswwsswwskP.
    ...ssssssss...
""")
FLAT, FLATTER = grids("""
    ....pppppp........ ..................
    ..pqwqpppPpp.....y ..................
    .pqqppPPppppkSSsyO ...ppqwqpppPpp....
    PpppppPPppPPkwkws. ppqqppPPppppPkSSyy
    .PPPPPPPPPPPksss.. PPPPPPPPPPPPPkwkws
""")
LEGS = grids("""
    .k.. .k.. .k.. .k..
    ..k. .k.. k... .kk.
    ..kk .kk. k... ....
""")
STAR = grid(".y.\nywy\n.y.")


def _legs(step: int, places: tuple[int, ...]) -> list[Part]:
    return [(LEGS[(step + 2 * n) % 4], x, 13) for n, x in enumerate(places)]


def _side(step: int, bob: int, nod: int, head: Picture = HEAD, tuck: int = 0) -> Picture:
    body = figure(SIZE, [(SHELL, 4 + tuck, 4 + bob)], [(head, 14 - tuck, 3 + nod)])
    return compose(SIZE, *_legs(step, (5, 9, 13)), (body, 0, 0))


def _front(bob: int) -> Picture:
    body = figure(SIZE, [(FRONT, 5, 3 + bob)])
    return compose(SIZE, (LEGS[1][:, ::-1], 5, 13), (LEGS[1], 15, 13), (body, 0, 0))


def _squashed(body: Picture, stars: list[tuple[int, int]]) -> Picture:
    picture = figure(SIZE, [(body, 3, 10)])
    for x, y in stars:
        stamp(picture, STAR, x, y)
    return picture


def sprite() -> Sprite:
    walk = [_side(step, (0, 0, 1, 1)[step], (1, 0, 0, 1)[step]) for step in range(4)]
    # Played once the actor faces its new way, so it starts out looking back.
    tucked = _side(1, 1, 1, HEAD_BLINKING, tuck=1)
    turn = [tucked[:, ::-1], _front(0), _front(1), tucked]
    squashed = [
        recolour(_squashed(FLATTER, []), "PpqsS", "qwwzw"),
        _squashed(FLAT, [(5, 6), (16, 5)]),
        _squashed(FLATTER, [(3, 3), (11, 2), (19, 3)]),
        _squashed(FLATTER, [(1, 4), (11, 0), (21, 4)]),
        _squashed(FLATTER, []),
    ]
    animations = {
        "walk": Animation(walk, 6),
        "turn": Animation(turn, 4, loop=False),
        "squashed": Animation(squashed, [3, 5, 6, 6, 10], loop=False),
    }
    return Sprite((12, 16), animations)
