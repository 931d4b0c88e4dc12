"""Heads, drawn pixel by pixel, and turned with the neck."""

from functools import cache

import numpy as np

from artwork.fighter.cast.colours import BASE, DEEP, LIGHT, LINE, SHADE, Stuff, colour
from artwork.fighter.cast.paint import Bone, Layer, turn
from artwork.pixels import Picture

KEY = {
    ".": 0,
    "k": colour(Stuff.INK, LINE),
    "w": colour(Stuff.INK, LIGHT),
    "m": colour(Stuff.MOUTH, DEEP),
    "M": colour(Stuff.MOUTH, BASE),
    "e": colour(Stuff.TOP, DEEP),
    "r": colour(Stuff.TRIM, SHADE),
    "R": colour(Stuff.TRIM, BASE),
    **{letter: colour(Stuff.SKIN, tone) for tone, letter in enumerate("xdsSL")},
    **{letter: colour(Stuff.HAIR, tone) for tone, letter in enumerate("zghHJ")},
    **{letter: colour(Stuff.TOP, tone) for tone, letter in ((SHADE, "t"), (BASE, "T"))},
}
FACES = ("calm", "shout", "hurt", "out", "glad")
SABLE = """
....hhHHHHh.... ....hhHHHHh.... ....hhHHHHh.... ....hhHHHHh.... ....hhHHHHh....
..ghHHJJJHHHh.. ..ghHHJJJHHHh.. ..ghHHJJJHHHh.. ..ghHHJJJHHHh.. ..ghHHJJJHHHh..
.ghHHJHHHHJJHh. .ghHHJHHHHJJHh. .ghHHJHHHHJJHh. .ghHHJHHHHJJHh. .ghHHJHHHHJJHh.
.ghhHHHhHHhHHHh .ghhHHHhHHhHHHh .ghhHHHhHHhHHHh .ghhHHHhHHhHHHh .ghhHHHhHHhHHHh
gghhhHhhHhsshHh gghhhHhhHhsshHh gghhhHhhHhsshHh gghhhHhhHhsshHh gghhhHhhHhsshHh
gghhhhsshSLLShh gghhhhgshSLLShh gghhhhsshgLLghh gghhhhsshSLLShh gghhhhsshSLLShh
gghhhhggSSLLSgh gghhhhsggSLLggh gghhhhggSSLLSgh gghhhhsSSSLLSSh gghhhhsSSSLLSSh
ggghhhkkkkSSkkh ggghhhkkkkSskkh ggghhhskkSSSSkh ggghhhsSSSSSSSh ggghhhskkSSSkkh
ggdshhswweSSewh ggdshhswweSSewh ggdshhsSSkkSkSh ggdshhkSSkSSkSh ggdshhkSSkSSSSh
.gdShhsSweSLeS. .gdShhsSSSSLSS. .gdShhskkSSLSk. .gdShhskkSSLSk. .gdShhsSSSSLSS.
.ggdshSSSSSLLS. .ggdshSSSSSsLS. .ggdshSSSSSsLS. .ggdshSSSSSLLS. .ggdshSSSSSsLS.
..ggdhsSSSSsSS. ..ggdhsSSmwwmS. ..ggdhsSSSSSSS. ..ggdhsSSSSsSS. ..ggdhsSmSSSSS.
....dhsSSSSSS.. ....dhsSSmmmS.. ....dhsSmwwwS.. ....dhsSSSSSS.. ....dhsSSmwwS..
.....ddsSmMMS.. .....ddsSmMmS.. .....ddsSmmmS.. .....ddsSSmmS.. .....ddsSSMMS..
.......dsSSS... .......dsSSS... .......dsSSS... .......dsSMS... .......dsSSS...
.........sS.... ........dsSS... .........sS.... .........sS.... .........sS....
"""
TOR = """
.....sSSSSSs..... .....sSSSSSs..... .....sSSSSSs..... .....sSSSSSs..... .....sSSSSSs.....
...ssSSLLLLSS.... ...ssSSLLLLSS.... ...ssSSLLLLSS.... ...ssSSLLLLSS.... ...ssSSLLLLSS....
..dsSSSLLwLLSS... ..dsSSSLLwLLSS... ..dsSSSLLwLLSS... ..dsSSSLLwLLSS... ..dsSSSLLwLLSS...
.dssSSSSLLLSSSS.. .dssSSSSLLLSSSS.. .dssSSSSLLLSSSS.. .dssSSSSLLLSSSS.. .dssSSSSLLLSSSS..
.dssSSSSSssssSS.. .dssShHSSSsSsSSH. .dssSSSSSHHSSHS.. .dssSSSSSSSSSSS.. .dssSShHHSSSSHH..
.dsssShHHSSSSSHH. .dsssSghHHSsSHHh. .dsssShHhgSsShHH. .dsssSSHHHSSSHH.. .dssshgSShSSShSh.
.ghsssgghHHsHHhg. .ghssskkghHdHhk.. .ghssggSSSSsSSSg. .ghsshgSSSSSSSSh. .ghsssSSSSSSSSS..
dshhssdkkkgSgkk.. dshhssdwwkgSgkw.. dshhssdkkksSskk.. dshhssSSSSsSsSS.. dshhssSkkksSskk..
sdShhsSwwksLskw.. sdShhsSwwssLssw.. sdShhsSSskkLksS.. sdShhsSkkksLskk.. sdShhskSSSsLsSS..
sdShhsSSssSLLSS.. sdShhsSSSSSLLSS.. sdShhsSkkSSLLSk.. sdShhsSSssSLLSS.. sdShhsSLLSSLLSS..
.dshHhsSSsdSSSdh. .dshHhsSHHdSSSdH. .dshHhsSSsdSSSdh. .dshHhsSSsdSSSdh. .dshHhsSHHdSSSdH.
.RghHHhhHJJddJJH. .RghHHhHJJJJJJJH. .RghHHhhHJJddJJH. .RghHHhhHJJddJJH. .RghHHHJJJJJJJJH.
..ghhHhHJHHHHHHJh ..ghhHHJmwwwwwmJh ..ghhHhHJHHHHHHJh ..ghhHhHJHHHHHHJh ..ghhHhmwwwwwwmHh
..gghhHHhzmmmmhHh ..gghhHhmmmmmmmHh ..gghhHHmwwwwwmHh ..gghhHHhhmmmhhHh ..gghhHhmmmmmmhHh
..gghhHhhHssSHhHh ..gghhHhmmMMMmhHh ..gghhHhmmmmmmhHh ..gghhHhhHmMmHhHh ..gghhHhhmMMmHhHh
...ghhghHHJHHJHh. ...ghhghHmwwwmHh. ...ghhghHHJHHJHh. ...ghhghHHJHHJHh. ...ghhghHHJHHJHh.
...gghghHhJHhJHh. ...gghghHHJHHJHh. ...gghghHhJHhJHh. ...gghghHhJHhJHh. ...gghghHhJHhJHh.
....gghghhHHhHHh. ....gghghhJHhJHh. ....gghghhHHhHHh. ....gghghhHHhHHh. ....gghghhHHhHHh.
.....gghghHhgHh.. .....gghghHhgHHh. .....gghghHhgHh.. .....gghghHhgHh.. .....gghghHhgHh..
.......gghhHhhg.. ......ggghhHhhh.. .......gghhHhhg.. .......gghhHhhg.. .......gghhHhhg..
.........rRRr.... .........rRRr.... .........rRRr.... .........rRRr.... .........rRRr....
.........ghHh.... .........ghHh.... .........ghHh.... .........ghHh.... .........ghHh....
..........gh..... ..........gh..... ..........gh..... ..........gh..... ..........gh.....
"""


def doubled(picture: Picture) -> Picture:
    """Twice the size with the diagonals smoothed (Scale2x), so that lines survive being turned."""
    padded = np.pad(picture, 1)
    result = picture.repeat(2, 0).repeat(2, 1)
    rows, columns = (padded[:-2, 1:-1], padded[2:, 1:-1]), (padded[1:-1, :-2], padded[1:-1, 2:])
    corner = (rows[0] != rows[1]) & (columns[0] != columns[1])
    for y, row in enumerate(rows):
        for x, column in enumerate(columns):
            result[y::2, x::2] = np.where(corner & (row == column), row, picture)
    return result


@cache
def _enlarged(faces: str, face: str) -> Picture:
    rows = [line.split()[FACES.index(face)] for line in faces.strip().splitlines()]
    return doubled(doubled(np.array([[KEY[letter] for letter in row] for row in rows], np.uint8)))


def head(faces: str, face: str, centre: complex, gaze: complex, pivot: tuple[int, int]) -> Layer:
    # A slight turn would only scramble the features, so it snaps to the nearest right angle.
    angle = float(np.degrees(np.angle(gaze)))
    square = round(angle / 90) * 90
    way = turn(square if abs(angle - square) < 14 else angle)
    bone = Bone(complex(round(centre.real), round(centre.imag)), way)
    picture = np.pad(_enlarged(faces, face), 1)
    xs = np.clip(((bone.u + pivot[0]) * 4 + 1.01).astype(int), 0, picture.shape[1] - 1)
    ys = np.clip(((pivot[1] - bone.v) * 4 + 1.01).astype(int), 0, picture.shape[0] - 1)
    layer = Layer()
    layer.paste(picture[ys, xs])
    return layer
