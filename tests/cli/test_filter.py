from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture
def run(cli):
    Image.new("RGBA", (3, 3), (255, 0, 0, 128)).save("in.png")
    Path("own.py").write_text("def halve(pixels):\n    return pixels // 2\n", encoding="utf-8")
    return lambda line, status=0: cli(f"filter {line}", status).output


def pixel(name):
    with Image.open(name) as image:
        return image.convert("RGBA").getpixel((0, 1))


@pytest.mark.parametrize(
    ("options", "color"),
    [
        ("--gray --tint '#00f:1'", (0, 0, 255, 128)),
        ("--tint '#00f:1' --gray", (85, 85, 85, 128)),
        ("--hue 120 --gray --saturation 255 --hue=240", (0, 0, 85, 128)),
        ("--fade --checker --fade --fade-by 20", (255, 0, 0, 100)),
        ("--shift-hue -120 --shift-value -55 --opacity 0.5", (0, 0, 200, 64)),
        ("--swap '#f00=#123456,black=white'", (0x12, 0x34, 0x56, 128)),
        ("--flash white --custom own.py:halve", (127, 127, 127, 64)),
    ],
)
def test_filters_run_in_the_order_given(run, options, color):
    run(f"in.png out.png {options}")
    assert pixel("out.png") == color


@pytest.mark.parametrize("name", ["out.webp", "out.tga", "new/out.TIFF"])
def test_alpha_is_kept(run, name):
    run(f"in.png {name} --hue 120")
    run(f"{name} back.png")
    assert pixel("back.png") == (0, 255, 0, 128)


@pytest.mark.parametrize("name", ["out.jpg", "out.bmp", "out.gif", "out.pcx"])
def test_alpha_is_flattened_only_on_request(run, name):
    assert "--background" in run(f"in.png {name}", 1)
    assert not Path(name).exists()
    run(f"in.png {name} --background black")
    assert pixel(name) == pytest.approx((128, 0, 0, 255), abs=1)


def test_further_frames_are_not_dropped_silently(run):
    Image.new("RGB", (3, 3), "red").save("two.gif", save_all=True, append_images=[Image.new("RGB", (3, 3))])
    assert "first of its 2 frames" in run("two.gif out.png")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("gone.png out.png", 1, "gone.png: error"),
        ("own.py out.png", 1, "own.py: error: the image cannot be read"),
        ("in.png in.png", 2, "overwrite"),
        ("in.png out.txt", 2, ".png"),
        ("in.png out.png --hue 400", 2, "--hue"),
        ("in.png out.png --shift-hue nan", 2, "finite"),
        ("in.png out.png --tint rde", 2, "did you mean `red`"),
        ("in.png out.png --tint red:much", 2, "much"),
        ("in.png out.png --swap red", 2, "--swap"),
        ("in.png out.png --custom own.py:half", 1, "did you mean `halve`"),
    ],
)
def test_mistakes(run, line, status, words):
    assert words in run(line, status)
