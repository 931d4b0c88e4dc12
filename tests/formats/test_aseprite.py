import random
import zlib

import pygame
import pytest

from cavort.base.diagnostics import LoadError, Span
from cavort.formats.documents import image_size
from cavort.formats.sprites import read_sprite
from cavort.platform.render2d.images import Images
from tests.formats.aseprite_support import (
    BLUE,
    CLEAR,
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    GREEN,
    RED,
    any_cel,
    aseprite,
    cel,
    layer,
    link,
    old_palette,
    pack,
    palette,
    slice_of,
    tags,
    tiles,
    tileset,
)

TILESET = tileset(*[RED] * 4, RED, GREEN, BLUE, CLEAR)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "hero.ASE").write_bytes(data)
        return read_sprite(tmp_path / "hero.ASE").animations

    return read


def pixels(animations):
    """Those of all frames, one after another."""
    images = Images()
    frames = next(iter(animations.values())).frames
    data = b"".join(pygame.image.tobytes(images.surface(each.picture), "RGBA") for each in frames)
    return [tuple(data[at : at + 4]) for at in range(0, len(data), 4)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (aseprite([layer(), cel(RED, GREEN, x=-1, raw=True)], size=(2, 1)), [GREEN, CLEAR]),
        (aseprite([layer(), cel(RED)], [], [link(0)], [cel(RED, y=5)]), [RED, CLEAR, RED, CLEAR]),
        (aseprite([layer(), cel((90, 200))], bits=16), [(90, 90, 90, 200)]),
        (aseprite([layer(opacity=128), cel(RED, opacity=128)]), [(255, 0, 0, 64)]),
        (aseprite([layer(opacity=0), cel(RED)], flags=0), [RED]),
        (aseprite([layer(), layer(), cel(RED), cel(BLUE, on=1, opacity=51)]), [(204, 0, 51, 255)]),
        (aseprite([layer(), layer(), cel(RED, z=1), cel(BLUE, on=1)]), [RED]),
        (aseprite([layer(), layer(), cel(RED), cel(BLUE, on=1, z=-1)]), [RED]),
        (aseprite([layer(0), layer(65), cel(RED), cel(RED, on=1)]), [CLEAR]),
        (aseprite([layer(), layer(0, 1), layer(1, 1, 1), layer(level=2), cel(RED), cel(BLUE, on=3)]), [RED]),
        (aseprite([layer(1, 1, opacity=0), layer(level=1), cel(RED, on=1)]), [RED]),
        (
            aseprite(
                [layer(1, 1, opacity=9), *[layer(level=1)] * 2, cel(RED, on=1), cel(BLUE, on=2)], flags=3
            ),
            [(0, 0, 255, 9)],
        ),
        (aseprite([layer(blend=1), cel(RED)]), [RED]),
    ],
)
def test_layers_and_cels(read, data, expected):
    assert pixels(read(data)) == expected


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([palette(RED, GREEN), old_palette(BLUE, BLUE), layer()], [RED, CLEAR]),
        ([old_palette(RED, GREEN), layer(9)], [RED, GREEN]),
        (
            [old_palette((63, 0, 0), kind=0x11), old_palette((0, 0, 63), kind=0x11, skip=1), layer(9)],
            [RED, BLUE],
        ),
    ],
)
def test_palettes(read, chunks, expected):
    assert pixels(read(aseprite([*chunks, cel([0], [1])], size=(2, 1), bits=8, transparent=1))) == expected


def test_a_palette_can_change_between_frames(read):
    frames = [palette(CLEAR, RED), layer(), cel([1])], [palette(BLUE, first=1), link(0)]
    assert pixels(read(aseprite(*frames, bits=8))) == [RED, BLUE]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (0, [CLEAR] * 4),
        (1, [RED, GREEN, BLUE, CLEAR]),
        (1 | FLIP_X, [GREEN, RED, CLEAR, BLUE]),
        (1 | FLIP_Y, [BLUE, CLEAR, RED, GREEN]),
        (1 | FLIP_DIAGONAL, [RED, BLUE, GREEN, CLEAR]),
    ],
)
def test_tilemaps(read, tmp_path, cell, expected):
    found = pixels(read(aseprite([TILESET, layer(kind=2), tiles(0, cell)], size=(4, 2))))
    assert found == [CLEAR, CLEAR, *expected[:2], CLEAR, CLEAR, *expected[2:]]
    assert image_size(tmp_path / "hero.ASE", Span("")) == (4, 2)


def light(color):
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def screen(b, f):
    return b + f - b * f


def hard(b, f):
    return 2 * b * f if f < 0.5 else screen(b, 2 * f - 1)


FORMULAS = {
    1: lambda b, f: b * f,
    2: screen,
    3: lambda b, f: hard(f, b),
    4: min,
    5: max,
    6: lambda b, f: b / (1 - f),
    7: lambda b, f: 1 - (1 - b) / f,
    8: hard,
    9: lambda b, f: b + (2 * f - 1) * (b * (1 - b) if f <= 0.5 else b**0.5 - b),
    10: lambda b, f: abs(b - f),
    11: lambda b, f: b + f - 2 * b * f,
    16: lambda b, f: b + f,
    17: lambda b, f: b - f,
    18: lambda b, f: b / f,
}
BACK, FRONT = (200, 110, 80), (70, 100, 150)


@pytest.mark.parametrize("mode", range(1, 19))
def test_blend_modes_follow_their_formulas(read, mode):
    [found] = pixels(
        read(aseprite([layer(), layer(blend=mode), cel((*BACK, 255)), cel((*FRONT, 255), on=1)]))
    )
    if mode in FORMULAS:
        expected = [
            min(max(FORMULAS[mode](b / 255, f / 255), 0), 1) * 255 for b, f in zip(BACK, FRONT, strict=True)
        ]
    else:
        # Saturation is the spread of the channels: 120 at the back, 80 in front.
        tone = {12: (0, 45, 120), 13: (80, 20, 0), 14: FRONT, 15: BACK}[mode]
        expected = [level + light(FRONT if mode == 15 else BACK) - light(tone) for level in tone]
    assert found == pytest.approx([*expected, 255], abs=1.01)


@pytest.mark.parametrize(
    ("direction", "repeat", "order"),
    [
        (0, 0, "123"),
        (1, 0, "321"),
        (2, 0, "1232"),
        (3, 0, "3212"),
        (0, 2, "123123"),
        (1, 1, "321"),
        (2, 1, "123"),
        (2, 2, "12321"),
        (3, 3, "3212321"),
    ],
)
def test_tags(read, direction, repeat, order):
    walk = read(aseprite([tags(("walk", 1, 3, direction, repeat))], [], [], []))["walk"]
    assert ("".join(str(each.picture.frame) for each in walk.frames), walk.loop) == (order, not repeat)


def test_tags_of_one_name_are_numbered(read):
    names = ["idle", "idle", "idle 2", "idle"]
    found = read(aseprite([tags(*((name, n, n, 0, 0) for n, name in enumerate(names)))], [], [], []))
    firsts = {name: each.frames[0].picture.frame for name, each in found.items()}
    assert firsts == {"idle": 0, "idle 3": 1, "idle 2": 2, "idle 4": 3}


def test_slices_give_origins_and_boxes_from_key_to_key(read):
    slices = [
        slice_of("body", (0, 2, 2, 4, 6, 2, 6), (2, 3, 2, 4, 6, 2, 6), nine=True),
        slice_of("hit", (1, 6, 3, 2, 1), (2, 0, 0, 0, 0)),
        slice_of("hit", (1, 0, 0, 1, 1), (2, 0, 0, 0, 0)),
        slice_of("Origin", (3, 0, 0, 2, 2)),
    ]
    frames = read(aseprite(slices, [], [], [], size=(9, 9)))["idle"].frames
    body = {"body": ((-2, -6, 4, 6),)}
    assert [(each.origin, each.boxes) for each in frames] == [
        ((4, 8), body),
        ((4, 8), {**body, "hit": ((2, -5, 2, 1), (-4, -8, 1, 1))}),
        ((5, 8), body),
        ((1, 1), {"body": ((2, 1, 4, 6),)}),
    ]


REFUSED = {
    "not an Aseprite file": b"GIF89a",
    "cut short": aseprite([layer(), cel(RED)])[:-3],
    "65,535 x 65,535; the limit": aseprite([], size=(65535, 65535)),
    "3 frames of 8,192": aseprite([], [], [], size=(8192, 8192)),
    "pixels in all": aseprite([layer(), any_cel(2, pack("HH", 65535, 65535))]),
    "frame 1, layer `ink`, at byte .* more than the 4 bytes": aseprite(
        [layer(), any_cel(2, pack("HH", 1, 1) + zlib.compress(bytes(10**6)))]
    ),
    "blend mode 19": aseprite([layer(blend=19)]),
    "linked to frame 8": aseprite([layer(), link(7)]),
    "no tile 2": aseprite([TILESET, layer(kind=2), tiles(2)]),
    "another file": aseprite([tileset(*[RED] * 4, flags=1), layer(kind=2), tiles(0)]),
    "nested more than 64": aseprite([layer(1, 1, level) for level in range(70)]),
    "frames 1 to 5, of 1": aseprite([tags(("a", 0, 4, 0, 0))]),
    "65,536 frames": aseprite([tags(("a", 0, 1, 0, 65535))], []),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals_name_the_file_and_cause(read, words):
    with pytest.raises(LoadError, match=f"(?s)hero.ASE.*{words}"):
        read(REFUSED[words])


def test_a_damaged_file_is_refused_or_can_be_drawn(read):
    first = [palette(RED), old_palette(RED), TILESET, layer(1, 1), layer(level=1, blend=12), layer(kind=2)]
    first += [tags(("a", 0, 1, 2, 2)), slice_of("s", (0, 0, 0, 1, 1, 0, 0)), cel(RED, GREEN, on=1)]
    second = [link(0, on=1), (cells := tiles(1, 0))[:6] + b"\2" + cells[7:]]
    whole, chance, refused = aseprite(first, second, size=(4, 2), flags=3), random.Random(1), 0
    for _ in range(600):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice((0, 1, 2, 3, 8, 128, 255))
        try:
            animations = read(data)
        except LoadError:
            refused += 1
        else:
            for picture in {frame.picture for each in animations.values() for frame in each.frames}:
                Images().surface(picture)
    assert 100 < refused < 500
