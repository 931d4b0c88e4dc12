"""`cavort.filters` against colorsys and against each filter's definition."""

import colorsys
import itertools

import numpy as np
import pytest
from PIL import Image

from cavort import CavortError
from cavort import filters as f

NOISE = np.random.default_rng(1).integers(0, 256, (151, 133, 4), np.uint8)
EDGES = np.array(
    [[(*rgb, 77) for rgb in itertools.product((0, 1, 2, 127, 128, 254, 255), repeat=3)]], np.uint8
)
COLORS = np.hstack((EDGES, NOISE[:5].reshape(1, -1, 4)))


def assert_like_colorsys(pixels, chain, change):
    hsv = (colorsys.rgb_to_hsv(*rgb) for rgb in (pixels[..., :3].reshape(-1, 3) / 255).tolist())
    expected = 255 * np.array([colorsys.hsv_to_rgb(*change(*each)) for each in hsv])
    assert np.abs(f.apply(pixels, chain)[..., :3].reshape(-1, 3) - expected).max() < 0.51


def test_every_hue_and_saturation_agrees_with_colorsys():
    for n in range(360):
        assert_like_colorsys(COLORS, f.hue(n), lambda h, s, v, n=n: (n / 360, s, v))
    for n in range(256):
        assert_like_colorsys(COLORS, f.saturation(n), lambda h, s, v, n=n: (h, n / 255, v))


@pytest.mark.parametrize(
    ("chain", "change"),
    [
        (f.shift_hue(-100), lambda h, s, v: ((h - 100 / 360) % 1, s, v)),
        (f.shift_saturation(51), lambda h, s, v: (h, min(s + 0.2, 1), v)),
        (f.value(51), lambda h, s, v: (h, s, 0.2)),
        (f.shift_value(-51), lambda h, s, v: (h, s, max(v - 0.2, 0))),
        (f.hue(400) | f.saturation(999), lambda h, s, v: (40 / 360, 1, v)),
        (f.shift_hue(9) | f.hue(10) | f.shift_hue(20), lambda h, s, v: (30 / 360, s, v)),
    ],
)
def test_shifts_and_chains_agree_with_colorsys_and_keep_alpha(chain, change):
    assert_like_colorsys(NOISE, chain, change)
    assert (f.apply(NOISE, chain)[..., 3] == NOISE[..., 3]).all()


def test_hsv_and_back():
    assert f.rgb_to_hsv([(0, 0, 255), (255, 0, 1), (9, 9, 9)]).tolist() == [
        [240, 255, 255],
        [0, 255, 255],
        [0, 0, 9],
    ]
    # Half a degree of hue is up to 2.1 levels.
    assert np.abs(f.hsv_to_rgb(f.rgb_to_hsv(NOISE)).astype(int) - NOISE).max() <= 2
    assert (f.apply(NOISE, f.shift_hue(0)) == NOISE).all()


@pytest.mark.parametrize(
    ("chain", "after"),
    [
        (f.gray(), [100, 100, 100, 200]),
        (f.tint((0, 0, 200), 0.25), [150, 75, 51, 200]),
        (f.flash(), [255, 255, 255, 200]),
        (f.opacity(0.5), [200, 100, 1, 100]),
        (f.swap({(200, 100, 1): "#010203", "#010203": "black"}), [1, 2, 3, 200]),
        (f.swap({(200, 100, 1): "#01020380"}), [1, 2, 3, 100]),
        (f.swap({(200, 100, 2): "black"}), [200, 100, 1, 200]),
        (f.custom(lambda pixels, by: pixels // by, 2) | f.gray(), [50, 50, 50, 100]),
    ],
)
def test_one_pixel(chain, after):
    pixel = np.array([[[200, 100, 1, 200]]], np.uint8)
    assert f.apply(pixel, chain).tolist() == [[after]]
    assert list(f.apply(Image.fromarray(pixel), chain).getpixel((0, 0))) == after
    assert pixel.tolist() == [[[200, 100, 1, 200]]]


@pytest.mark.parametrize("width", [0, 1, 2, 7, 8])
def test_checker_and_fade_at_any_width(width):
    pixels = NOISE[:, :width]
    y, x = np.indices(pixels.shape[:2])
    assert (f.apply(pixels, f.checker())[..., 3] == pixels[..., 3] * ((x + y) % 2)).all()
    assert (f.apply(pixels, f.fade())[..., 3] == np.maximum(pixels[..., 3] - 4 * y, 0)).all()
    assert (f.apply(pixels, f.fade(), f.checker())[..., :3] == pixels[..., :3]).all()


def test_filters_are_values():
    assert len({f.hue(5) | f.gray(), f.hue(365.0) | f.Filter() | f.gray(), f.gray() | f.hue(5)}) == 2


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: f.hue(float("nan")), ValueError, "finite"),
        (lambda: f.tint("rde"), ValueError, "did you mean `red`"),
        (lambda: f.tint((1, 2, 300)), ValueError, "0 to 255"),
        (lambda: f.swap({"white": "red", "#fff": "blue"}), ValueError, "two different"),
        (lambda: f.apply(NOISE / 255), ValueError, "uint8"),
        (lambda: f.apply(NOISE, f.gray), TypeError, "expected a filter"),
        (lambda: f.hsv_to_rgb((400, 0, 0)), ValueError, "hue is from"),
        (lambda: f.apply(NOISE, f.custom(lambda p: None)), CavortError, "must return .* not None"),
        (lambda: f.apply(NOISE, f.custom(lambda p: p / 2)), CavortError, "not float64"),
        (lambda: f.apply(NOISE, f.custom(lambda p: p[1:])), CavortError, r"shape \(150, 133, 4\)"),
    ],
)
def test_mistakes(call, error, words):
    with pytest.raises(error, match=words):
        call()
