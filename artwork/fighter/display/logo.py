"""The title: two words before a setting sun, cut through by a stroke of light."""

from artwork.fighter.canvas import (
    Canvas,
    axes,
    blank,
    ellipse,
    fill,
    outlined,
    polygon,
    shade,
    size_of,
    stamp,
    tint,
)
from artwork.fighter.display.lettering import GOLD, JADE, cast_in, word
from artwork.fighter.sheets import Sheet, centred

SIZE = (280, 80)


def _emblem() -> Canvas:
    picture, (_, ys) = blank(SIZE), axes(SIZE)
    sun = ellipse(SIZE, (139.5, 39.5), 39, 39)
    shade(picture, sun, ys / 13, "ffc060 ff9040 f45c38 d83440 a82050 701858", 0.6)
    fill(picture, sun & (ys > 56) & (ys % 5 < (ys - 50) / 12), "2c1238")
    picture = outlined(picture)
    stroke = blank(SIZE)
    fill(stroke, polygon(SIZE, [(2, 66), (120, 61), (278, 66), (160, 68)]), "f0482c")
    fill(stroke, polygon(SIZE, [(30, 65), (120, 63), (250, 65), (150, 65)]), "ffe890")
    stamp(picture, outlined(stroke))
    return picture


def logo() -> Sheet:
    words = blank(SIZE)
    dusk, duel = (
        cast_in(word(text, 38, width=0.74), ramp, 4) for text, ramp in (("DUSK", JADE), ("DUEL", GOLD))
    )
    left = (SIZE[0] - size_of(dusk)[0] - size_of(duel)[0] + 6) // 2
    stamp(words, dusk, left, 9)
    stamp(words, duel, left + size_of(dusk)[0] - 6, 15)
    (xs, ys), frames = axes(SIZE), []
    for glint in (-99, *range(30, 310, 35)):
        lit, slope = words.copy(), xs + ys * 0.6 - glint
        streak = (abs(slope) < 6) | (abs(slope + 12) < 1.5)
        tint(lit, streak & (words[..., :3].max(axis=2) > 130), "ffffff", 0.75)
        frames.append(_emblem())
        stamp(frames[-1], lit)
    return {"idle": centred(frames, [120] + [3] * (len(frames) - 1), loop=True)}
