from math import inf, nan

import numpy as np
import pygame
import pytest

from cavort.mugen.draw_commands import ClearScreen, SffSprite, Tint
from cavort.mugen.files.air import ADD, ADD_TO_HALF, OPAQUE, SUBTRACT
from cavort.mugen.files.paths import file_at
from cavort.mugen.files.sff import costume_remaps, read_sprites
from cavort.mugen.portraits import portrait_sheet
from cavort.mugen.render import sprites as figures
from cavort.platform.render2d.painter import Painter
from cavort.platform.window import Window, opening_size
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import Paint, Panel, Rectangle, SpriteFrame, Text
from cavort.runtime.library import Assets
from tests.mugen.sprite_support import BLACK, BLUE, GREEN, PLAIN, RED, WHITE, Art, write_sff_v2

STILL = Camera()
ARROW, INDEXED, TRUE, HALF, BROKEN = ((0, n) for n in range(5))
RUST, GREY = (200, 100, 30), (100, 100, 100)
LETTERS = {BLACK: ".", RED: "r", GREEN: "g", BLUE: "b", WHITE: "w"}


@pytest.fixture(scope="module")
def sprites(tmp_path_factory):
    arts = [
        Art(ARROW, [[1, 2], [3, 0]], (0, 2)),
        Art(INDEXED, [[5, 0]]),
        Art(TRUE, [[(*RUST, 255), (*WHITE, 0)]], format="png32"),
        Art(HALF, [[(*RUST, 128)]], format="png32"),
        Art(BROKEN, format="png8", packed=b"no picture"),
        Art((9000, 0), [[1] * 96] * 48, (7, 7)),
    ]
    palettes = {(1, 1): [WHITE, *PLAIN[1:], RUST], (1, 2): [BLACK, WHITE]}
    return read_sprites(file_at(write_sff_v2(tmp_path_factory.mktemp("art") / "own.sff", arts, palettes)))


def painted(items, view=(4, 4), zoom=1, ground=BLACK):
    """A figure is made in part at first, then whole, and then only looked up. All must look the same."""
    painter, items = (
        Painter(Assets(view, zoom=zoom)),
        [ClearScreen(ground, STILL), *items] if ground else items,
    )
    first, *later = (pygame.surfarray.array3d(painter.paint(items, 0)).swapaxes(0, 1) for _ in range(3))
    assert all((first == each).all() for each in later)
    return first.astype(int)


def letters(pixels):
    return " ".join("".join(LETTERS[tuple(each)] for each in row) for row in pixels)


def shown(shape):
    return Paint(shape, STILL)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "..rg ..b. .... ...."),
        ({"scale": (-1, 1)}, "gr.. .b.. .... ...."),
        ({"scale": (1, -1)}, ".... .... ..b. ..rg"),
        ({"scale": (2, 2), "x": 0, "y": 4}, "rrgg rrgg bb.. bb.."),
        ({"scale": (-2, 2), "x": 3, "y": 3}, "grr. .bb. .bb. ...."),
        ({"angle": 90}, "g... rb.. .... ...."),
        ({"angle": -180}, ".... .... .b.. gr.."),
        ({"angle": 90, "scale": (-1, 1)}, ".... .... rb.. g..."),
        ({"camera": Camera(1, -1)}, ".... .rg. .b.. ...."),
        ({"remaps": costume_remaps(2)}, "..w. .... .... ...."),
        ({"scale": (5000, 5000), "x": -4998, "y": 5002}, "rrgg rrgg bb.. bb.."),
    ],
)
def test_placing(sprites, changes, expected):
    assert letters(painted([SffSprite(sprites, ARROW, 2, 2, STILL)._replace(**changes)])) == expected


@pytest.mark.parametrize(
    "changes",
    [{"key": BROKEN}, {"key": (7, 7)}, {"x": nan}, {"y": 1e30}, {"angle": inf}, {"scale": (0, 1)}, {"x": 4}],
)
def test_what_draws_nothing(sprites, changes):
    assert not painted([SffSprite(sprites, ARROW, 2, 2, STILL)._replace(**changes)]).any()


@pytest.mark.parametrize("key", [INDEXED, TRUE, HALF])
@pytest.mark.parametrize(
    "blend", [OPAQUE, ADD, ADD_TO_HALF, SUBTRACT, (128, 128), (64, 256), (0, 64), (256, 200)]
)
def test_blends(sprites, key, blend):
    ((shown, beside),) = painted([SffSprite(sprites, key, 0, 0, STILL, blend=blend)], (2, 1), ground=GREY)
    mixed = (np.array(RUST) * blend[0] + np.array(GREY) * blend[1]) / 256
    expected = np.clip((mixed + GREY) / 2 if key == HALF else mixed, 0, 255)
    assert abs(shown - expected).max() <= 2 and tuple(beside) == GREY


@pytest.mark.parametrize("key", [INDEXED, TRUE])
@pytest.mark.parametrize(
    ("tints", "expected"),
    [
        ([Tint(color=0)], (110, 110, 110)),
        ([Tint(color=128)], (155, 105, 70)),
        ([Tint(invert=True, add=(-100, 0, 100))], (0, 155, 255)),
        ([Tint(add=(0, 20, 0), mul=(128, 512, 0), then_add=(1, 2, 3))], (101, 242, 3)),
        ([Tint(add=(100, 0, 0)), Tint(color=0, add=(0, 0, 9))], (128, 128, 137)),
    ],
)
def test_tints(sprites, key, tints, expected):
    pixels = painted([SffSprite(sprites, key, 0, 0, STILL, tints=tuple(tints))], (2, 1))
    assert pixels.tolist() == [[list(expected), [0, 0, 0]]]


def test_unmasked_and_plain_surfaces(sprites):
    assert letters(painted([SffSprite(sprites.unmasked, ARROW, 0, 2, STILL)], (2, 2))) == "rg bw"
    painter = figures.SffSpritePainter(Painter(Assets()).picture)
    assert painter.surface(sprites, HALF, (Tint(invert=True),), ()).get_at((0, 0)) == (55, 155, 225, 128)
    assert painter.surface(sprites, BROKEN, (), ()).size == (0, 0)


def test_caches_are_bounded(sprites, monkeypatch):
    monkeypatch.setattr(figures, "MAX_READY_BYTES", 100_000)
    painter = Painter(Assets())
    for step in range(100):
        painter.paint([SffSprite(sprites, (9000, 0), 9, 9, STILL, tints=(Tint(add=(step, 0, 0)),))] * 2, 0)
    assert 50_000 < painter.renderer(SffSprite).draw.__self__.kept_bytes < 110_000


def test_fine_sprites_keep_their_pixels_even_behind_a_veil(sprites):
    figure = SffSprite(sprites, ARROW, 0.5, 1, STILL, (0.5, 0.5))
    assert letters(painted([figure], (2, 1), zoom=2)) == ".rg. .b.."
    veiled = painted([figure, shown(Rectangle(0, 0, 2, 1, (0, 0, 0, 128)))], (2, 1), zoom=2)
    assert abs(veiled - painted([figure], (2, 1), zoom=2) / 2).max() <= 1


@pytest.mark.parametrize("ground", [None, RUST])
def test_ordinary_items_are_only_enlarged(sprites, ground):
    frame = portrait_sheet(sprites, 1).named("small").frames[0]
    items = [
        shown(Panel(2, 2, 40, 20, (40, 60, 200, 180))),
        shown(Text("Hi", 5, 5, (*WHITE, 255))),
        shown(Rectangle(20, 0, 30, 9, (0, 255, 0, 90))),
        shown(SpriteFrame(frame, 30, 45, False, 1, (), 0.0)),
    ]
    expected = painted(items, (60, 60), ground=ground).repeat(3, 0).repeat(3, 1)
    assert abs(painted(items, (60, 60), 3, ground) - expected).max() <= (3 if ground else 0)


def test_portrait(sprites):
    frame = portrait_sheet(sprites, 2).named("small").frames[0]
    pixels = painted([shown(SpriteFrame(frame, 1, 1, False, 1, (), 0.0))], (30, 30))
    assert (pixels[1:13, 1:25] == 255).all() and pixels.sum() == 24 * 12 * 3 * 255


def test_the_window_of_a_fine_canvas(monkeypatch):
    assert opening_size((320, 180), (1920, 1080), 4) == (1280, 720)
    assert opening_size((320, 180), (1366, 768), 4) == (960, 540)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with Window("fine", (32, 18), scale=3, zoom=4) as window:
        window.show(pygame.Surface((128, 72), depth=32))
        assert window.locate((95, 3)) == (31, 1)
