"""The street: a sky, two skylines, a row of shops, the tram stop, and the map that places them."""

from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from artwork.fighter.canvas import (
    Canvas,
    axes,
    blank,
    box,
    ellipse,
    fill,
    line,
    noise,
    outlined,
    polygon,
    shade,
    size_of,
    solid,
    stamp,
    tint,
)
from artwork.fighter.display.lettering import word
from artwork.pixels import Mask, grown
from artwork.terrain import TILE
from artwork.tiled import Map

VIEW = (384, 224)
SIZE = WIDTH, HEIGHT = (1536, 224)
WALL_FOOT, KERB = 146, 172
PINK, CYAN, AMBER, GREEN = "ff58b4", "40e8e0", "ffc060", "90f070"
BRICKS = {
    "red": "2c1830 48243c 5c2c44 70384c",
    "blue": "181c38 242c50 303c64 3c4c74",
    "plum": "221838 382450 463060 543c70",
}
# Each shop's left side, width, bricks, sign and the colour of its light.
SHOPS = (
    (0, 150, "red", "NOODLES", AMBER),
    (250, 140, "blue", "ARCADE", PINK),
    (390, 120, "plum", "", ""),
    (620, 150, "red", "RECORDS", CYAN),
    (770, 130, "blue", "", ""),
    (900, 140, "plum", "HOTEL", GREEN),
)
LAMPS = (200, 565, 1090, 1490)
# Where the hero sets off each wave, and who comes.
WAVES = ((200, 2, 0), (570, 3, 0), (950, 1, 1), (1330, 3, 2))


def sky() -> Canvas:
    size, dice = (VIEW[0], WALL_FOOT), Random(1)
    picture, (_, ys) = blank(size), axes(size)
    shade(picture, ys >= 0, ys / 17, "100c2c 181040 241450 381c64 542474 7c307c a84480 d86480", 0.9)
    for _ in range(60):
        box(picture, dice.randrange(size[0]), dice.randrange(70), 1, 1, dice.choice(("8078c0", "e0d8ff")))
    for radius in (30, 23):
        tint(picture, ellipse(size, (205, 38), radius, radius), "c0a0ff", 0.1)
    moon = ellipse(size, (205, 38), 16, 16)
    shade(picture, moon, noise(size, (7, 6), 3) * 3.6, "d0c0e0 f0e4ec fff8ec fff8ec")
    clouds = noise(size, (70, 6), 5) - abs(ys - 58) / 90
    tint(picture, clouds > 0.56, "6c3c90", 0.7)
    return picture


def skyline(seed: int, tops: tuple[int, int], wall: str, edge: str, lights: str) -> Canvas:
    picture, dice, left = blank((512, WALL_FOOT)), Random(seed), 0
    while left < 500:
        width, top = min(dice.randrange(20, 44), 512 - left), dice.randrange(*tops)
        box(picture, left, top, width, WALL_FOOT, wall)
        box(picture, left + 4, top - 4, width // 2, 4, wall)
        box(picture, left, top, 1, WALL_FOOT, edge)
        if dice.random() < 0.4:
            box(picture, left + 7, top - 15, 1, 12, wall)
            box(picture, left + 7, top - 16, 1, 1, "ff5060")
        for y in range(top + 4, WALL_FOOT, 6):
            for x in range(left + 4, left + width - 3, 4):
                if dice.random() < 0.3:
                    box(picture, x, y, 2, 2, dice.choice(lights.split()))
        left += width + dice.randrange(4)
    return picture


def area(x: int, y: int, width: int, height: int) -> Mask:
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask[max(y, 0) : y + height, max(x, 0) : x + width] = True
    return mask


def framed(
    picture: Canvas, x: int, y: int, width: int, height: int, colour: str, frame: str = "140c20"
) -> None:
    box(picture, x - 1, y - 1, width + 2, height + 2, frame)
    box(picture, x, y, width, height, colour)


def glow(picture: Canvas, x: float, y: float, across: float, down: float, colour: str) -> None:
    for share in (1, 0.78, 0.55):
        tint(picture, ellipse(SIZE, (x, y), across * share, down * share), colour, 0.075)


def lettering(text: str, height: int, centre: int, top: int, slant: float = 0) -> Mask:
    letters, mask = word(text, height, slant=slant, weight=0.18), area(0, 0, 0, 0)
    left = centre - letters.shape[1] // 2
    mask[top : top + height, left : left + letters.shape[1]] = letters
    return mask


def neon(picture: Canvas, text: str, centre: int, top: int, colour: str) -> None:
    letters = lettering(text, 13, centre, top, 0.15)
    tint(picture, grown(grown(grown(letters))), colour, 0.2)
    tint(picture, grown(letters), colour, 0.65)
    fill(picture, letters, "fff8f0")


def bricks(picture: Canvas, where: Mask, ramp: str) -> None:
    xs, ys = (each.astype(int) for each in axes(SIZE))
    along = xs + ys // 5 % 2 * 6
    tones = np.random.default_rng(2).choice([1, 2, 2, 2, 3], (HEIGHT, WIDTH))[ys // 5, along // 12]
    shade(picture, where, np.where((ys % 5 == 0) | (along % 12 == 0), 0.0, tones), ramp)


def display(picture: Canvas, sign: str, left: int, width: int, dice: Random) -> None:
    """What stands in a shop's window, dark against its light."""
    dark = "301c3c"
    for x in range(left + 5, left + width - 16, 21):
        if sign == "ARCADE":
            box(picture, x, 98, 16, 34, dark)
            box(picture, x + 2, 100, 12, 3, AMBER)
            box(picture, x + 2, 105, 12, 10, dice.choice((CYAN, GREEN, "6080ff")))
            box(picture, x + 4 + dice.randrange(6), 108, 3, 3, "ffffff")
            box(picture, x + 1, 118, 14, 2, "70508c")
        elif sign == "RECORDS":
            for y in (99, 118):
                fill(picture, ellipse(SIZE, (x + 8, y), 7.4, 7.4), dark)
                fill(picture, ellipse(SIZE, (x + 8, y), 2.4, 2.4), dice.choice((PINK, AMBER, "ffffff")))
        else:
            box(picture, x + 8, 86, 1, 7, dark)
            fill(picture, ellipse(SIZE, (x + 8, 97), 4.5, 5), "e84040" if sign == "NOODLES" else "fff8d0")
            if dice.random() < 0.7:
                fill(picture, ellipse(SIZE, (x + 8, 113), 4, 4.5), dark)
                fill(picture, ellipse(SIZE, (x + 8, 129), 8, 12) & area(x, 86, 18, 46), dark)


def shop(picture: Canvas, left: int, width: int, walls: str, sign: str, light: str) -> None:
    dice, (_, ys), middle = Random(left), axes(SIZE), left + width // 2
    top = 0 if sign else 36
    bricks(picture, area(left, top, width, WALL_FOOT - top), BRICKS[walls])
    for y in (top - 1 if top else 48, WALL_FOOT - 8):
        framed(picture, left, y, width, 4 if y < 100 else 8, "484068")
        box(picture, left, y, width, 1, "70648c")
    for x in (left, left + width - 1):
        box(picture, x, top, 1, WALL_FOOT - top, "140c20")
    if not sign:
        framed(picture, left + 14, 72, width - 28, 74, "404468")
        shutter = area(left + 14, 72, width - 28, 74)
        shade(picture, shutter, ys % 4, "242440 585c84 484c74 404468")
        framed(picture, left + 11, 66, width - 22, 6, "343454")
        tag = lettering("RATS" if left < 500 else "KEEP OUT", 22 if left < 500 else 13, middle, 98, 0.35)
        tint(picture, grown(grown(tag)), "140c20", 0.7)
        tint(picture, grown(tag), PINK if left < 500 else GREEN, 0.6)
        return
    for x in range(left + 14, left + width - 24, 34):
        framed(picture, x, 10, 20, 28, dice.choice(("e8a858", "1c1c3c", "28305c", "c87850")))
        tint(picture, area(x, 10, 20, dice.randrange(5, 16)), "401c38", 0.5)
        box(picture, x + 9, 10, 2, 28, "140c20")
        box(picture, x, 23, 20, 1, "140c20")
        framed(picture, x - 2, 39, 24, 2, "70648c")
    wide = width - 56
    for x, across, down in ((left + 10, wide, 46), (left + width - 36, 26, 58)):
        framed(picture, x - 2, 84, across + 4, down + 4, "584468")
        framed(picture, x, 86, across, down, light)
        for y in (86, 104, 118):
            tint(picture, area(x, y, across, 86 + down - y), "48245c", 0.25)
    display(picture, sign, left + 10, wide, dice)
    framed(picture, left + width - 36, 122, 26, 23, "382848")
    box(picture, left + width - 34, 115, 2, 5, "fff0d0")
    xs, _ = axes(SIZE)
    tint(picture, area(left + 10, 86, wide, 46) & ((xs + ys * 0.7) % 52 < 7), "ffffff", 0.14)
    framed(picture, left + 12, 56, width - 24, 21, "1c1430", "70648c")
    glow(picture, middle, 66, width * 0.56, 32, light)
    neon(picture, sign, middle, 60, light)
    awning = area(left + 5, 79, width - 10, 8) | area(left + 5, 87, width - 10, 2) & ((xs - left) % 8 > 1.5)
    fill(picture, grown(awning), "140c20")
    shade(picture, awning, (xs - left) // 8 % 2, f"d8c8d0 {'c83848' if walls == 'red' else '286c88'}")
    tint(picture, awning & (ys > 84), "140c20", 0.3)
    glow(picture, middle - 8, WALL_FOOT + 8, width * 0.52, 17, light)


def ground(picture: Canvas) -> None:
    xs, ys = axes(SIZE)
    grain = noise(SIZE, (26, 5), 4) * 0.7 + noise(SIZE, (2, 1), 6) * 0.6
    shade(picture, ys >= WALL_FOOT, grain * 2.4, "484068 504870 585078")
    joints = ((xs + (ys - WALL_FOOT) * 1.2) % 36 < 1) | (ys == 157)
    fill(picture, (ys >= WALL_FOOT) & joints, "383054")
    tint(picture, area(0, WALL_FOOT, WIDTH, 3), "140c20", 0.45)
    shade(picture, ys >= KERB, grain * 2.4, "2c2848 322e50 383458")
    for y, down, colour in ((KERB - 3, 1, "383054"), (KERB - 2, 2, "8078a0"), (KERB, 3, "484068")):
        box(picture, 0, y, WIDTH, down, colour)
    box(picture, 0, KERB + 3, WIDTH, 1, "1c1830")
    tint(picture, (abs(ys - 200.5) < 1) & ((xs + ys * 1.2) % 72 < 36) & (grain > 0.4), "e8d8a0", 0.55)
    for x in (120, 690, 1180):
        fill(picture, ellipse(SIZE, (x, 188), 17, 5), "1c1830")
        shade(picture, ellipse(SIZE, (x, 187.5), 15, 4), (xs + ys) % 4 / 2, "2c2848 504870")
    # The wet road reflects each sign in streaks.
    ripples = noise(SIZE, (14, 1), 8)
    for left, width, _, sign, light in SHOPS:
        strength = ripples - abs(xs - left - width / 2) / width * 1.1 - abs(ys - 190) / 90
        for threshold in (0.22, 0.45) if sign else ():
            tint(picture, (ys > KERB + 4) & (strength > threshold), light, 0.15)


def railings(picture: Canvas) -> None:
    xs, ys = axes(SIZE)
    bricks(picture, area(0, 128, WIDTH, WALL_FOOT - 128), BRICKS["plum"])
    fill(picture, (ys > 102) & (ys < 126) & ((xs % 7 < 1) | (ys == 107) | (ys == 121)), "140c20")
    framed(picture, 0, 125, WIDTH, 3, "70648c")


def lamp(picture: Canvas, x: int) -> None:
    framed(picture, x - 1, 50, 3, 100, "38405c")
    framed(picture, x - 3, 132, 7, 19, "38405c")
    box(picture, x - 1, 52, 1, 98, "7880a0")
    fill(picture, polygon(SIZE, [(x, 30), (x + 9, 37), (x + 5, 51), (x - 5, 51), (x - 9, 37)]), "140c20")
    fill(picture, polygon(SIZE, [(x + 6, 38), (x + 3, 49), (x - 3, 49), (x - 6, 38)]), "fff0b8")
    glow(picture, x, 44, 24, 24, "ffe8a0")
    glow(picture, x, 166, 62, 20, "ffe8a0")


def bins(picture: Canvas, x: int) -> None:
    part = blank((44, 32))
    xs, ys = axes(size_of(part))
    shade(
        part,
        (abs(xs - 12) < 10) & (ys > 5) & (ys < 31),
        (xs - 2) / 7 + (xs % 4 < 1),
        "7880a0 585c84 404468 2c2c4c",
    )
    framed(part, 2, 4, 21, 2, "9098b8")
    box(part, 9, 1, 7, 2, "585c84")
    for centre, colour, radius in (((32, 23), "1c2c38", 9), ((30, 20), "34505c", 4), ((33, 13), "34505c", 2)):
        fill(part, ellipse(size_of(part), centre, radius, radius * 0.9), colour)
    stamp(picture, outlined(part), x, WALL_FOOT - 26)


def tram(picture: Canvas, left: int) -> None:
    width, (_, ys) = 270, axes(SIZE)
    box(picture, 1040, 17, WIDTH, 1, "140c20")
    fill(picture, line(SIZE, [(left + 120, 50), (left + 146, 33), (left + 126, 18)], 2), "140c20")
    framed(picture, left + 30, 47, width - 60, 6, "484068")
    box(picture, left + 14, 136, width - 28, 9, "201830")
    for x in (36, 66, 204, 234):
        fill(picture, ellipse(SIZE, (left + x, 138), 11, 11), "140c20")
        fill(picture, ellipse(SIZE, (left + x, 138), 7, 7), "70648c")
    right = left + width
    body = polygon(
        SIZE, [(left + 12, 53), (right - 12, 53), (right - 3, 62), (right, 136), (left, 136), (left + 3, 62)]
    )
    fill(picture, grown(body), "140c20")
    ramp = "f8ecd0 d8c8b0 d8c8b0 d8c8b0 d8c8b0 d8c8b0 b8a498 30a8a0 208888 186870 144858"
    shade(picture, body, (ys - 53) / 7.6, ramp)
    fill(picture, body & (abs(ys - 107.5) < 1), AMBER)
    for x in (*range(left + 12, left + 110, 26), *range(left + 160, right - 20, 26)):
        framed(picture, x, 72, 21, 29, "ffd888")
        box(picture, x, 78, 21, 1, "906048")
        box(picture, x + 2, 93, 17, 8, "c87850")
    framed(picture, left + 119, 70, 33, 66, "ffe8b0")
    box(picture, left + 135, 70, 1, 58, "906048")
    box(picture, left + 119, 128, 33, 8, "906048")
    framed(picture, left + 108, 56, 55, 11, "1c1430")
    fill(picture, lettering("HOME", 9, left + 136, 57), AMBER)
    glow(picture, left + 135, 158, 120, 16, AMBER)


def street() -> Canvas:
    picture = blank(SIZE)
    railings(picture)
    ground(picture)
    for each in SHOPS:
        shop(picture, *each)
    tram(picture, 1190)
    for x in LAMPS:
        lamp(picture, x)
    for x in (152, 498, 870, 1110):
        bins(picture, x)
    picture[~solid(picture)] = 0
    return picture


def write(game: Path) -> None:
    level = Map(WIDTH // TILE, HEIGHT // TILE, None, (VIEW[0] // 2, VIEW[1] // 2))
    layers = {
        "sky": (sky(), 0.0),
        "far_towers": (skyline(2, (58, 100), "482870", "583480", "8c5498 b87098"), 0.2),
        "near_towers": (skyline(7, (76, 118), "281c4c", "3c2c68", "f0b060 58b8d0 a06070"), 0.5),
        "street": (street(), 1.0),
    }
    for name, (picture, parallax) in layers.items():
        Image.fromarray(picture).save(game / "art" / f"{name}.png", optimize=True)
        level.add_backdrop(name, f"../art/{name}.png", size_of(picture), 0, (parallax, 1))
    actors = level.add_objects("actors")
    for x, punks, bruisers in WAVES:
        level.add_point(actors, "wave", (x, 186), {"punks": punks, "bruisers": bruisers})
    for x in (790, 1150):
        level.add_point(actors, "noodles", (x, 166), {})
    level.write(game / "levels" / "street.tmx")
