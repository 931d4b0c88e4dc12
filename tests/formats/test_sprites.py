import copy
import json
import random
import re
from itertools import accumulate
from pathlib import Path

import pygame
import pytest
from PIL import Image

from cavort.base.diagnostics import LoadError
from cavort.devtools.check.paths import check
from cavort.formats.animation_frames import to_ticks
from cavort.formats.sprites import read_sprite
from cavort.platform.render2d.images import Images
from cavort.project.loading import open_game
from tests.formats.aseprite_support import RED, aseprite, cel, layer, tags

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT.parent / "shared" / "samples" / "aseprite"
HERO = aseprite([layer(), cel(RED), tags(("die", 0, 1, 0, 0))], [], size=(4, 4))


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


EXPORT = {
    "frames": [
        {
            "frame": box(x, 0, 2, 3),
            "spriteSourceSize": box(1, 4, 2, 3),
            "sourceSize": {"w": 8, "h": 8},
            "duration": 50,
        }
        for x in range(12)
    ],
    "meta": {
        "frameTags": [{"name": "run", "from": 8, "to": 10, "direction": "pingpong_reverse", "repeat": "2"}],
        "slices": [
            {"name": "hurt", "keys": [{"frame": 9, "bounds": box(1, 1, 4, 4), "pivot": {"x": 1, "y": 2}}]}
        ],
    },
}


@pytest.fixture
def put(tmp_path):
    def put(name, content=None):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            Image.new("RGB", (16, 8), (255, 0, 255)).save(path)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    return put


def shown(sheet):
    """Each frame's ticks, boxes, and visible pixels by their place from the origin."""
    images = Images()

    def seen(frame):
        surface, (left, top) = images.surface(frame.picture), frame.origin
        every = ((x, y, surface.get_at((x, y))) for x in range(surface.width) for y in range(surface.height))
        return frame.ticks, frame.boxes, {(x - left, y - top): tuple(c) for x, y, c in every if c.a}

    return [
        (name, each.loop, [seen(frame) for frame in each.frames]) for name, each in sheet.animations.items()
    ]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")
@pytest.mark.parametrize("maker", ["SolarLune", "ggez", "kayahr"])
def test_real_files_agree_with_their_exports(maker):
    [source] = (each for each in (SAMPLES / maker).iterdir() if each.suffix.startswith(".ase"))
    [export] = (SAMPLES / maker).glob("*.json")
    found = shown(read_sprite(source))
    assert found == shown(read_sprite(export))
    assert all(pixels for _, _, frames in found for _, _, pixels in frames)


def test_milliseconds_become_ticks_without_drift():
    assert to_ticks([25] * 4, 60) == [2, 1, 2, 1]
    assert (to_ticks([1, 98, 1], 60), to_ticks([1, 1, 1], 60)) == ([1, 4, 1], [1, 1, 1])
    chance = random.Random(1)
    for rate in (30, 60, 144):
        times = [chance.randint(34, 300) for _ in range(1000)]
        ends = zip(accumulate(to_ticks(times, rate)), accumulate(times), strict=True)
        assert max(abs(tick * 1000 - time * rate) for tick, time in ends) <= 500


@pytest.mark.parametrize("as_map", [False, True])
@pytest.mark.parametrize("image", [None, "C:\\Art\\HERO.png"])
def test_an_export(put, as_map, image):
    put("hero.png")
    frames = dict(sorted((f"hero {n}.ase", each) for n, each in enumerate(EXPORT["frames"])))
    export = {"frames": frames if as_map else EXPORT["frames"], "meta": {**EXPORT["meta"], "image": image}}
    run = read_sprite(put("hero.aseprite.json", export), 120).animations["run"]
    assert ([each.picture.area[0] for each in run.frames], run.loop, run.ends[-1]) == (
        [10, 9, 8, 9, 10],
        False,
        30,
    )
    assert [(each.origin, each.boxes) for each in run.frames[1:3]] == [
        ((1, -1), {"hurt": ((-1, -2, 4, 4),)}),
        ((3, 4), {}),
    ]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("hero.json", {"frames": [{"frame": box(0, 0, 1, 1), "rotated": True}]}, "hero.json:1:13.*rotated"),
        ("hero.json", {"frames": [{"frame": box(9, 0, 9, 1)}]}, "is 16 x 8"),
        ("hero.json", '{"frames": {"a": {}, "a": {}}}', "2 frames are named `a`"),
        ("hero.json", '{"frames": [', "ends too early"),
        ("hero.json", [1], "not an Aseprite export"),
        ("other.json", EXPORT, "cannot find `other.png`"),
        ("hero.toml", 'source = "a.ase"\n[animations.dei]\nloop = false', "hero.toml:2.*did you mean `die`"),
        ("hero.toml", 'source = "gone"', "cannot find `gone`"),
        ("hero.toml", 'color_key = "pink"', "must be a colour"),
        ("hero.toml", "margin = 9", "margin of 9"),
        ("hero.toml", "[animations.a]\nframes = 0\nboxes.1.hit = [0, 0, 1, 1]", "no frame `1`"),
        ("hero.toml", "[animations.a]\nframes = 0\nboxes.hit = [0, 0, 1]", "width and height"),
    ],
)
def test_refusals(put, name, content, words):
    put("hero.png"), put("a.ase", HERO)
    with pytest.raises(LoadError, match=words):
        read_sprite(put(name, content))


def test_a_damaged_export_raises_only_our_error(put):
    put("hero.png")
    chance, refused = random.Random(2), 0
    for _ in range(400):
        part = export = copy.deepcopy(EXPORT)
        while True:
            key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not isinstance(part[key], dict | list) or chance.random() < 0.2:
                break
            part = part[key]
        part[key] = chance.choice([None, -1, 0, 1.5, 10**30, float("nan"), "", "\0", True, [], [1], {}])
        try:
            read_sprite(put("hero.json", export))
        except LoadError:
            refused += 1
    assert 100 < refused < 400


def test_folders_of_frames(put, tmp_path):
    for name in ("walk/10", "walk/2", "die_02", "die_1", "idle", "._idle"):
        put(f"hero/{name}.png")
    animations = read_sprite(tmp_path / "hero", 30).animations
    found = [
        (name, [f.picture.path.stem for f in each.frames], each.ends) for name, each in animations.items()
    ]
    assert found == [
        ("idle", ["idle"], (3,)),
        ("die", ["die_1", "die_02"], (3, 6)),
        ("walk", ["2", "10"], (3, 6)),
    ]
    put("hero/die_2.bmp")
    with pytest.raises(LoadError, match="same frame"):
        read_sprite(tmp_path / "hero")


@pytest.mark.parametrize(
    ("name", "content"), [("hero.aseprite", HERO), ("hero/die_1.png", None)], ids=["file", "folder"]
)
def test_a_sheet_adjusts_the_source_that_it_names_or_lies_beside(put, name, content):
    put(name, content)
    text = "origin = [1, 2]\n[animations.die]\nloop = false\nticks = 9"
    for path in (put("hero.toml", text), put("b.toml", f"source = '{name.split('/')[0].upper()}'\n{text}")):
        die = read_sprite(path).animations["die"]
        assert (die.loop, die.frames[0].origin, die.frames[0].ticks) == (False, (1, 2), 9)


def test_a_bitmap_with_margin_spacing_and_colour_key(put, tmp_path):
    image = Image.new("RGB", (9, 4), (255, 0, 255))
    image.putpixel((6, 1), RED[:3])
    image.save(tmp_path / "hero.bmp")
    sheet = read_sprite(put("hero.toml", 'size = [2, 2]\nmargin = 1\nspacing = 3\ncolor_key = "#FF00ff"'))
    assert shown(sheet) == [("idle", True, [(6, {}, {}), (6, {}, {(-1, -2): RED})])]


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_png_keeps_its_alpha(tmp_path, mode):
    data = bytes([255, 0, 0, 128, 0, 0, 0, 0])
    image = Image.frombytes("RGBA", (2, 1), data)
    (image.quantize() if mode == "P" else image).save(tmp_path / "a.png")
    [frame] = read_sprite(tmp_path / "a.png").animations["idle"].frames
    assert pygame.image.tobytes(Images().surface(frame.picture), "RGBA") == data


def test_the_manuals_boxes(put, tmp_path):
    Image.new("RGB", (11, 1)).save(tmp_path / "hero.png")
    text = re.search(r"\[animations.punch\][^`]*", (ROOT / "docs/reference/sprites.md").read_text("utf-8"))[0]
    frames = read_sprite(put("hero.toml", f"size = [1, 1]\n{text}")).animations["punch"].frames
    hurt = {"hurt": ((-6, -24, 12, 24),)}
    assert [each.boxes for each in frames] == [hurt, {**hurt, "hit": ((4, -18, 10, 6), (12, -20, 4, 4))}, {}]


def test_a_game_finds_its_sprites_and_nothing_else(put, tmp_path):
    put("game.toml", "ticks_per_second = 30")
    put("machines/bat.fsm", "machine bat:\n    state fly:\n        pass\n")
    for name in ("hero.png", "frog.png", "bat/fly/1.png", "tiles/1.png"):
        put(f"art/{name}")
    for name, content in {
        "hero.aseprite": HERO,
        "ground.ase": HERO,
        "hero.json": EXPORT,
        "frog.json": EXPORT,
    }.items():
        assert check(put(f"art/{name}", content)) == []
    put("art/notes.json", '{"frames": 3, ')
    size = 'tilewidth="4" tileheight="4"'
    tileset = f'<tileset firstgid="1" name="t" {size}><image source="../art/ground.ase"/></tileset>'
    cells = '<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer>'
    put(
        "levels/a.tmx",
        f'<map orientation="orthogonal" width="1" height="1" {size}>{tileset}{cells}</map>',
    )
    sheets = open_game([tmp_path]).library.assets.sheets
    assert {name: list(each.animations) for name, each in sheets.items()} == {
        "hero": ["die"],
        "frog": ["run"],
        "bat": ["fly"],
    }
    assert sheets["hero"].animations["die"].ends == (3, 6)
    assert check(tmp_path / "art" / "bat") == []


def test_inner_padding_does_not_move_a_frame(put):
    put("hero.png")
    frame = {**EXPORT["frames"][0], "frame": box(0, 0, 4, 5)}
    [found] = read_sprite(put("hero.json", {"frames": [frame]})).animations["idle"].frames
    assert (found.picture.area, found.origin) == ((1, 1, 2, 3), (3, 4))
