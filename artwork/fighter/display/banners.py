"""The announcements that slam onto the screen, and the numerals of the clock."""

import numpy as np
from PIL import Image

from artwork.fighter.canvas import Canvas, axes, blank, fill, outlined, shade, size_of, solid, stamp, tint
from artwork.fighter.display.lettering import GOLD, JADE, RED, STEEL, cast_in, word
from artwork.fighter.sheets import Clip, Sheet, centred
from artwork.pixels import shifted

BANNERS = {
    "round_1": ("ROUND 1", 30, GOLD),
    "round_2": ("ROUND 2", 30, GOLD),
    "round_3": ("ROUND 3", 30, GOLD),
    "final_round": ("FINAL ROUND", 28, GOLD),
    "fight": ("FIGHT!", 46, RED),
    "ko": ("K.O.", 60, RED),
    "double_ko": ("DOUBLE K.O.", 30, RED),
    "time": ("TIME", 42, STEEL),
    "draw": ("DRAW", 42, STEEL),
    "perfect": ("PERFECT", 34, JADE),
    "versus": ("VS", 46, RED),
}
# Each frame's width and height, as shares of the last's, and how white it is.
SLAM = ((1.35, 0.14, 1), (1.2, 1.3, 1), (0.96, 0.92, 0.5), (1, 1, 0))


def _slam(picture: Canvas) -> Clip:
    width, height = size_of(picture)
    size, frames = (round(width * 1.36), round(height * 1.32)), []
    for across, down, white in SLAM:
        scaled = (round(width * across), round(height * down))
        part = np.array(Image.fromarray(picture).resize(scaled, Image.Resampling.NEAREST))
        tint(part, solid(part) & (part[..., :3].max(axis=2) > 130), "ffffff", white)
        frames.append(blank(size))
        stamp(frames[-1], part, size[0] // 2 - scaled[0] // 2, size[1] // 2 - scaled[1] // 2)
    return centred(frames, 2)


def banners() -> Sheet:
    return {
        name: _slam(cast_in(word(text, height), ramp, height // 9))
        for name, (text, height, ramp) in BANNERS.items()
    }


def _digit(digit: str) -> Canvas:
    face = np.pad(word(digit, 14, width=0.72, slant=0, weight=0.22), ((1, 2), (1, 1)))
    picture = blank(size_of(face))
    fill(picture, shifted(face, 0, 1), "7a1428")
    shade(picture, face, axes(size_of(face))[1] / 2.8, "ffffff fff4a8 ffd848 ffac28 f8801c")
    return outlined(picture)


def digits() -> Sheet:
    return {digit: Clip([_digit(digit)]) for digit in "0123456789"}
