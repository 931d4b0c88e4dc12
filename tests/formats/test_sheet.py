import pytest
from PIL import Image

from cavort.base.diagnostics import LoadError
from cavort.formats.sheet import read_sheet


@pytest.fixture
def read(tmp_path):
    Image.new("RGBA", (30, 40)).save(tmp_path / "hero.png")

    def read(text):
        (tmp_path / "hero.toml").write_text(text, encoding="utf-8")
        return read_sheet(tmp_path / "hero.toml").animations

    return read


def frames(animation):
    return [(frame.picture.area, frame.ticks, frame.origin) for frame in animation.frames]


def test_an_empty_file_shows_the_whole_image_standing_on_its_position(read, tmp_path):
    [(name, idle)] = read("").items()
    assert (name, idle.loop, idle.frames[0].picture.path) == ("idle", True, tmp_path / "hero.png")
    assert frames(idle) == [((0, 0, 30, 40), 6, (15, 40))]


def test_cells_run_left_to_right_then_down_and_leftover_pixels_are_ignored(read):
    areas = [area for area, _, _ in frames(read("size = [14, 20]")["idle"])]
    assert areas == [(0, 0, 14, 20), (14, 0, 14, 20), (0, 20, 14, 20), (14, 20, 14, 20)]


def test_animations_keep_their_order_timing_and_offsets(read):
    animations = read("""
        size = [10, 20]
        origin = [0, 0]
        [animations.walk]
        frames = [4, 0]
        ticks = [3, 9]
        loop = false
        offsets = [[0, 0], [2, -1]]
        [animations.idle]
        frames = [1, 1]
        ticks = 8
        offsets = [1, 0]
    """)
    assert [(name, animation.loop) for name, animation in animations.items()] == [
        ("walk", False),
        ("idle", True),
    ]
    # The picture moves right and up, so the point of it that lies on the actor moves left and down.
    assert frames(animations["walk"]) == [((10, 20, 10, 20), 3, (0, 0)), ((0, 0, 10, 20), 9, (-2, 1))]
    assert frames(animations["idle"]) == [((10, 0, 10, 20), 8, (-1, 0))] * 2


def test_the_image_is_found_as_windows_would_find_it(read, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (8, 6)).save(tmp_path / "art" / "bat.png")
    assert frames(read(r"image = 'Art\Bat.PNG'")["idle"]) == [((0, 0, 8, 6), 6, (4, 6))]


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ('image = "heor.png"', 1, 9, "did you mean `hero.png`?"),
        ('image = "hero.toml"', 1, 9, "cannot be read"),
        ("image = 1", 1, 9, "must be text"),
        ("size = [31, 8]", 1, 8, "which is 30 x 40"),
        ("size = [0, 8]\n[animations.a]\nframes = [5]", 1, 8, "at least 1"),
        ("size = [10, 20]\n[animations.a]\nframes = [5, 6]", 3, 14, "numbers 0 to 5"),
        ("[animations.a]\nframes = [-1]", 2, 11, "at least 0"),
        ("[animations.a]\nframes = []", 2, 10, "needs the numbers"),
        ("[animations.a]\nticks = 2", 1, 13, "needs the numbers"),
        ("[animations]\na = [0]", 2, 5, "must be a table"),
        ("[animations.a]\nframes = [0]\nticks = 0", 3, 9, "at least 1"),
        ("[animations.a]\nframes = [0]\nticks = []", 3, 9, "one per frame"),
        ("[animations.a]\nframes = [0, 0, 0]\nticks = [1, 2]", 3, 9, "has 2 values and `frames` has 3"),
        ("[animations.a]\nframes = [0]\noffsets = [[0, 0], [1, 1]]", 3, 11, "one per frame"),
        ("[animations.a]\nframes = [0]\nlopo = false", 3, 1, "did you mean `loop`?"),
        ("version = 2", 1, 11, "update cavort"),
    ],
)
def test_a_mistake_is_reported_once_at_its_place(read, text, line, column, words):
    with pytest.raises(LoadError) as caught:
        read(text)
    [diagnostic] = caught.value.diagnostics
    assert (diagnostic.span.line, diagnostic.span.column) == (line, column)
    assert words in diagnostic.message


def test_a_missing_image_does_not_hide_other_mistakes(read):
    with pytest.raises(LoadError) as caught:
        read('image = "gone.png"\n[animations.a]\nframes = [0]\nloop = 1')
    assert [diagnostic.code for diagnostic in caught.value.diagnostics] == ["file", "type"]


def test_too_many_cells_are_refused(read, tmp_path):
    Image.new("L", (300, 300)).save(tmp_path / "hero.png")
    with pytest.raises(LoadError, match="90,000 cells"):
        read("size = [1, 1]")


def test_a_sheet_borrows_frames_and_boxes_for_another_picture(read, tmp_path):
    Image.new("RGBA", (30, 40)).save(tmp_path / "red.png")
    lent = "size = [10, 20]\n[animations.kick]\nframes = [4, 0]\nloop = false\nboxes.1.hit = [1, 2, 3, 4]"
    (tmp_path / "base.toml").write_text(lent.replace("size", 'image = "hero.png"\nsize'), encoding="utf-8")
    own, borrowed = read(lent)["kick"], read('source = "base.toml"\nimage = "red.png"')["kick"]
    assert (frames(borrowed), borrowed.loop) == (frames(own), False)
    assert (borrowed.frames[1].boxes, borrowed.frames[1].picture.path.name) == (
        own.frames[1].boxes,
        "red.png",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('source = "hero.toml"', "`hero.toml` ends up being its own `source`"),
        ('source = "base.toml"\nimage = "hero.png"', "hero.png is 30 x 40, and base.png is 8 x 8"),
        ('source = "base"\nimage = "hero.png"', "cut from one picture"),
    ],
)
def test_what_cannot_be_borrowed(read, tmp_path, text, words):
    (tmp_path / "base").mkdir()
    (tmp_path / "base.toml").write_text('image = "base.png"', encoding="utf-8")
    for name in ("base.png", "base/1.png", "base/2.png"):
        Image.new("RGBA", (8, 8)).save(tmp_path / name)
    with pytest.raises(LoadError, match=words) as refusal:
        read(text)
    assert refusal.value.diagnostics[0].span.file.endswith("hero.toml")
