"""A black doorway in a ruined arch. Light creeps round its edge, and motes rise in it."""

from pathlib import Path

import numpy as np
from PIL import Image

from artwork.palette import RAMPS
from artwork.pixels import Picture, coloured, compose, grid, grown, outlined, paint, recolour, stamp
from artwork.sheets import Animation, Sprite, write_sheet

SIZE = (26, 40)
FRAMES = 8
# The shared palette has no true black, so this colour stands in for it until the sheet is saved.
VOID = "n"
CROWN = grid("""
    ..........wz
    ........zswz
    ......zzzszq
    ....szzSSsSp
    ...zzsSSSssS
    ..zzSSskkkkk
    ..zSSskkkkkk
    .sssskkkkkkk
    .zzzSkkkkkkk
    zzSSskkkkkkk
    zSSSskkkkkkk
""")
COURSE = grid("""
    .sssskkkkkkk
    .zzzSkkkkkkk
    .zSSSkkkkkkk
    .zSSskkkkkkk
    .SSSskkkkkkk
    .sssskkkkkkk
    .zzsSkkkkkkk
    .zSsSkkkkkkk
    .SSsSkkkkkkk
""")
IVY = grid("""
    ....Oo.
    ..Ooorr
    .oorR..
    ..R....
    OoR....
    orr....
    .R.....
    .Roo...
    ..rr...
    .R.....
    or.....
""")
# Each mote's column, and the row from which it rises.
MOTES = ((9, 36), (15, 31), (12, 24), (17, 37), (8, 23), (14, 18))


def _arch() -> Picture:
    left = np.vstack([CROWN, COURSE, COURSE, COURSE, COURSE[1:2]])
    left[-2:, 0] = left[-2:, 1]
    return np.hstack([left, recolour(left[:, ::-1], "wz", "zS")])


def _frame(step: int) -> Picture:
    picture = compose(SIZE, (_arch(), 1, 1))
    opening = coloured(picture, "k")
    edge = opening & grown(~opening)
    ys, xs = np.indices(picture.shape)
    wave = (ys + step * 2 + (xs > SIZE[0] // 2) * 8) % (FRAMES * 2)
    paint(picture, edge, "P")
    paint(picture, edge & (wave < 7), "p")
    paint(picture, edge & (wave > 1) & (wave < 4), "q")
    for number, (x, y) in enumerate(MOTES):
        age = (step + number * 3) % FRAMES
        stamp(picture, grid("PpqwqpPP"[age]), x, y - age)
    stamp(picture, IVY, 1, 3)
    stamp(picture, IVY[:7, ::-1], 18, 32)
    return outlined(recolour(picture, "k", VOID))


def write(folder: Path) -> None:
    # The threshold is level with the foot of the 32-pixel box.
    origin = (SIZE[0] // 2, SIZE[1] - 16)
    shimmer = Animation([_frame(step) for step in range(FRAMES)], 6)
    write_sheet(Sprite(origin, {"idle": shimmer}), folder, "goal")
    with Image.open(folder / "goal.png") as sheet:
        pixels = np.array(sheet)
    pixels[(pixels[..., :3] == list(bytes.fromhex(RAMPS["leaf"][VOID]))).all(axis=2), :3] = 0
    Image.fromarray(pixels).save(folder / "goal.png", optimize=True)
