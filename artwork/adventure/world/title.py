"""The harbour from the water, for the title and the ending: first dark, and then with its light back."""

from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from artwork.adventure.world import village
from artwork.adventure.world.areas import VILLAGE
from artwork.adventure.world.shapes import box, wall
from artwork.pixels import Picture, blank, coloured, compose, paint, stamp
from artwork.platformer.cast.shapes import ball, edged, polygon, sketch
from artwork.worlds.haze import glow, hazed

SIZE = (384, 216)
LAMP = (334, 62)
FRAMES, TICKS = 4, 14


def _shore(*, lit: bool) -> Picture:
    canvas, dice = blank(*SIZE), Random(2)
    for x, foot, width in ((-14, 128, 56), (30, 142, 48)):
        picture = village.house(width, 1, "MsS", "kMs", x, 2)
        stamp(canvas, hazed(blank(width - 8, 60, "M"), 2), x + 4, foot)
        stamp(canvas, picture, x, foot - len(picture))
    for x, width, plaster, tiles in ((-8, 64, "Etc", "dRr"), (52, 56, "SzA", "JBb")):
        picture = village.house(width, 1, plaster, tiles, 3)
        stamp(canvas, picture, x, 180 - len(picture))
    stamp(canvas, edged(np.tile(wall("kMs", 1), 2)[:18, :120]), -2, 179)
    box(canvas, 0, 180, 119, 2, "S")
    stamp(canvas, village.BOLLARD, 108, 171)
    tower = village.lighthouse(56, 100, 36)
    glass = coloured(tower, "JB") & (np.indices(tower.shape)[0] < 36)
    tower = hazed(tower, 1)
    if lit:
        paint(tower, glass, "y")
        stamp(tower, ball(10, 12, "www"), 23, 17)
    box(tower, 2, 36, 52, 2, "s")
    stamp(canvas, tower, LAMP[0] - 28, LAMP[1] - 24)
    for y, left in ((166, 296), (177, 282), (188, 270)):
        for x in range(left, 384, 17):
            rock = ball(dice.randint(22, 32), dice.randint(17, 24), "kMMsS")
            stamp(canvas, edged(rock), x, y + dice.randrange(6))
    return canvas


def _light(frame: int) -> Picture:
    canvas, spread = blank(*SIZE), (0, 1, 2, 1)[frame]
    for wide, swatch in ((34, glow(16, "y")[8, 1]), (20, glow(16, "y")[8, 8])):
        for end, share in ((0, 1), (384, 0.2)):
            reach = (wide + spread) * share
            corners = [
                (LAMP[0], LAMP[1] - 3),
                (end, LAMP[1] - reach),
                (end, LAMP[1] + reach * 1.6),
                (LAMP[0], LAMP[1] + 3),
            ]
            canvas[polygon(SIZE, corners, "k") > 0] = swatch
    return canvas


def _frame(frame: int, *, lit: bool) -> Image.Image:
    canvas, dice = village.seascape()[: SIZE[1]], Random(5)
    # The water's rows slide, by more the nearer they are.
    for y in range(village.HORIZON + 1, SIZE[1], 2):
        canvas[y] = np.roll(canvas[y], (0, 1, 0, -1)[(frame + y // 2) % FRAMES] * (1 + (y > 170)))
    homing = [(176, 156, 26, "dRc"), (262, 166, 32, "nGc"), (128, 196, 52, "dRc")]
    lost = [(150, 140, 12, "kkk"), (186, 139, 10, "kkk"), (284, 140, 12, "kkk")]
    for n, (x, y, length, hull) in enumerate(homing if lit else lost):
        boat = village.boat(length, hull, "tc") if lit else hazed(village.boat(length, hull, "kk"), 3)
        top = y - length + ((frame + n) % FRAMES > 1)
        stamp(canvas, boat, x, top)
        if lit:
            stamp(canvas, sketch("yO Oo"), x + 1, top + length * 2 // 3)
            box(canvas, x + 3, y, length - 6, 1, "u")
    stamp(canvas, _shore(lit=lit), 0, 0)
    for x, y in ((268, 84), (284, 76)):
        stamp(canvas, hazed(village.GULL[:: 1 - 2 * ((frame + x // 16) % 2)], 1), x, y)
    for y in range(200, 216, 3):
        for x in (14, 36, 74):
            box(canvas, x + dice.randrange(6) + (frame + y) % 2, y, dice.randint(3, 8), 1, "ot"[y > 206])
    image = VILLAGE.image(canvas)
    halo = compose(SIZE, (glow(64, "y", frame % 2 * 4), LAMP[0] - 32, LAMP[1] - 32))
    for light in (_light(frame), _light(frame), halo) if lit else ():
        image.alpha_composite(VILLAGE.image(light))
    return image


def write(folder: Path) -> None:
    sheet = Image.new("RGBA", (SIZE[0] * 2, SIZE[1] * FRAMES))
    lines = ["version = 1", 'image = "title_scene.png"', f"size = {list(SIZE)}", "origin = [0, 0]"]
    for column, name in enumerate(("dark", "lit")):
        for frame in range(FRAMES):
            sheet.paste(_frame(frame, lit=name == "lit"), (column * SIZE[0], frame * SIZE[1]))
        lines += [
            "",
            f"[animations.{name}]",
            f"frames = {list(range(column, 2 * FRAMES, 2))}",
            f"ticks = {TICKS}",
        ]
    folder.mkdir(parents=True, exist_ok=True)
    sheet.save(folder / "title_scene.png", optimize=True)
    (folder / "title_scene.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
