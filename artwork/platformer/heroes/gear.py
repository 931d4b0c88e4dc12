"""What Fuse carries in his satchel."""

from artwork.pixels import Part, Point, blank, grid, grids, paint
from artwork.platformer.heroes.drawing import centred, disc, flat, polar, polygon, turned

STICK = grid("""
    ..c
    .c.
    orR
    orR
    wwc
    orR
    orR
    orR
""")
BOMB = grid("""
    .....c...
    ...Oto...
    ..sssss..
    .sSzSssd.
    sSwzSsssd
    sSzSssssd
    ssSsssssd
    sssssssdd
    .dssssdPd
    ..ddddd..
""")
CRYSTAL = grid("""
    ..w..
    .wAa.
    wwAab
    AwAab
    AAabb
    aAabB
    .abB.
    ..B..
""")
PICKAXE = grid("""
    ........zw....
    .........zw...
    ..........zw..
    ..........Szw.
    ..........Szw.
    tttttttttOSzwt
    EEEEEEEEEoSzzE
    ..........Szz.
    ..........Szz.
    ..........Sz..
    .........Sz...
    ........Sz....
""")
SPARKS = grids("""
    ..o.. o...y ..y.. .y...
    ..y.. .ywy. .oyo. ..yyo
    oywyo .www. ywwwy .ywy.
    ..y.. .ywy. .oyo. oyy..
    ..o.. y...o ..y.. ...y.
""")


def pickaxe(grip: Point, degrees: float) -> Part:
    canvas = blank(32, 32)
    canvas[10:22, 15:29] = PICKAXE
    return centred(turned(canvas, degrees, (16, 16)), *grip)


def smear(start: int, end: int) -> Part:
    """The crescent that the pickaxe's head leaves between two angles, thickest at the end."""
    size, centre = (44, 44), (22, 22)
    angles = range(start, end + 1, 5)
    outer = [polar(17.5, angle, centre) for angle in angles]
    inner = [polar(17.5 - 8 * (angle - start) / (end - start), angle, centre) for angle in angles]
    mask = polygon(size, *outer, *reversed(inner))
    picture = flat(mask, "w")
    paint(picture, mask & disc(size, centre, 14.5), "A")
    return centred(picture, 3, -12)
