import json
import re
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from cavort.assets.level import TileLayer
from cavort.devtools.viewer.level_page import LevelPage
from cavort.devtools.viewer.open_file import collision
from cavort.devtools.viewer.pan_zoom import BAR, SIZE
from cavort.devtools.viewer.sprite_page import SpritePage
from cavort.devtools.viewer.window import ViewerWindow
from cavort.formats.sprites import read_sprite
from cavort.formats.tiled import read_tiled
from cavort.platform.input.events import (
    KeyDown,
    MouseMove,
    MouseWheel,
)
from cavort.project.key_names import SCANCODES
from tests.formats.tiled_support import SAMPLES, SHEET, layer, noise, run_tool, write_map

MAPS = {
    path: re.search(r'orientation"?[=:] ?"(\w+)', path.read_text(encoding="utf-8"))[1]
    for path in sorted([*SAMPLES.rglob("*.tmx"), *SAMPLES.rglob("*.json")])
}
ORTHOGONAL = [path for path in MAPS if MAPS[path] == "orthogonal"]


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA").convert("RGBa"), int)


def difference(cli, path, ours="", theirs=(), their_path=None):
    folder = Path.cwd()
    run_tool(folder, "tmxrasterizer", "--no-smoothing", *theirs, their_path or path, folder / "tiled.png")
    cli(f"view '{path}' --screenshot ours.png {ours}")
    assert pixels("ours.png").shape == pixels("tiled.png").shape
    return abs(pixels("ours.png") - pixels("tiled.png")).max(axis=2)


@pytest.mark.parametrize("path", ORTHOGONAL, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_samples_match_tiled(cli, tmp_path, path):
    layers = read_tiled(path).layers
    hidden = [f"--hide-layer={each.name}" for each in layers if not isinstance(each, TileLayer)]
    their_path = with_parts_as_files(tmp_path, path) if path.name == "forest.tmx" else path
    translucent = any(each.opacity < 1 for each in layers if isinstance(each, TileLayer))
    assert difference(cli, path, "--tiles-only", hidden, their_path).max() <= (2 if translucent else 0)


def with_parts_as_files(folder, path):
    """Before 1.9, tmxrasterizer cannot take a tile from part of an image, so cut those parts out for it."""

    def cut(match):
        number, x, y, width, height = map(int, match.groups()[:5])
        with Image.open(path.parent / match[6]) as image:
            image.crop((x, y, x + width, y + height)).save(folder / f"{number}.png")
        return f'<tile id="{number}"><image source="{number}.png"'

    part = r'<tile id="(\d+)" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)">\s*<image [^>]*source="(.*?)"'
    (folder / f"{path.stem}.tsx").write_text(
        re.sub(part, cut, path.with_suffix(".tsx").read_text(encoding="utf-8")), encoding="utf-8"
    )
    (folder / path.name).write_bytes(path.read_bytes())
    return folder / path.name


@pytest.mark.parametrize("command", ["view", "check"])
@pytest.mark.parametrize("path", [each for each in MAPS if each not in ORTHOGONAL], ids=lambda p: p.name)
def test_other_orientations_are_refused_by_name(cli, command, path):
    assert re.search(
        rf"{path.name}:\d+:\d+: error: this map is {MAPS[path]}", cli(f"{command} '{path}'", 1).output
    )


@pytest.mark.parametrize(
    "line", ["view game/levels/map.tmx --screenshot o.png", "check game/levels/map.tmx", "check game"]
)
def test_an_image_cut_short_after_its_header_is_named(cli, tmp_path, line):
    cli("new game")
    image = write_map(tmp_path / "game" / "levels", layer([1, 2, 3, 4])).with_name("sheet.png")
    image.write_bytes(image.read_bytes()[:500])
    assert "sheet.png: error: the image cannot be read" in cli(line, 1).output


def chunk(x, y):
    cells = ",".join("3" if number == 37 else "0" for number in range(256))
    return f'<chunk x="{x}" y="{y}" width="16" height="16">{cells}</chunk>'


@pytest.mark.parametrize(
    ("body", "settings"),
    [
        (layer([1, 2, 3, 0]), {"backgroundcolor": "#123456"}),
        (layer([1, 2, 3, 4], offsetx=-3, offsety=5) + layer([0, 5, 0, 0], offsetx=7), {}),
        (f'<group offsetx="4" offsety="-9">{layer([1, 2, 3, 4], offsety=2)}</group>', {}),
        (layer([1, 2, 3, 4]) + '<objectgroup offsetx="6" visible="0"/>', {}),
        ('<imagelayer offsetx="3"><image source="sheet.png"/></imagelayer>', {}),
        *(
            (f'<layer width="2" height="2"><data encoding="csv">{chunks}</data></layer>', {"infinite": 1})
            for chunks in (chunk(32, 16), chunk(-32, -16) + chunk(0, 16), chunk(-40, -24), "")
        ),
    ],
    ids=lambda value: "map" if isinstance(value, str) else "",
)
def test_the_picture_has_the_extent_that_tiled_gives_it(cli, tmp_path, body, settings):
    assert not difference(cli, write_map(tmp_path, body, **settings)).any()


def test_a_level_of_a_world_is_chosen_by_name(cli, tmp_path):
    write_map(tmp_path, layer([1, 2], 1), width=1).rename("cave.tmx")
    write_map(tmp_path, layer([1, 2, 3, 4]))
    Path("all.world").write_text(
        json.dumps({"maps": [{"fileName": "map.tmx"}, {"fileName": "CAVE.tmx"}]}), encoding="utf-8"
    )
    cli("check all.world")
    for option, width in (("", 16), ("--level CAVE", 8)):
        cli(f"view all.world --screenshot out.png {option}")
        assert pixels("out.png").shape[1] == width
    assert "did you mean `CAVE`" in cli("view all.world --level cav", 1).output


def test_text_is_drawn_in_its_colour_wrapped_and_aligned(cli, tmp_path):
    text = '<text wrap="1" color="#ff0000" halign="right" valign="bottom">Keep out now</text>'
    body = f'<objectgroup><object x="240" y="10" width="30" height="60">{text}</object></objectgroup>'
    write_map(tmp_path, body, width=40, height=10)
    cli("view map.tmx --screenshot out.png")
    with Image.open("out.png") as image:
        left, top, right, bottom = image.getbbox()
        assert {color for _, color in image.getcolors()} == {(0, 0, 0, 0), (255, 0, 0, 255)}
    assert (left >= 240, top, right, bottom) == (True, 70 - 3 * 12 + 3, 270, 68)


def write_sprite(folder):
    noise(folder / "hero.png", 24, 8)
    animations = "[animations.idle]\nframes = [0]\n[animations.walk]\nframes = [1, 2]\n"
    (folder / "hero.toml").write_text(f"version = 1\nsize = [8, 8]\n{animations}", encoding="utf-8")
    return folder / "hero.toml"


def test_a_contact_sheet_shows_every_frame_and_a_picture_is_itself(cli, tmp_path):
    cli(f"view '{write_sprite(tmp_path)}' --screenshot sheet.png")
    colors = [set(map(tuple, pixels(name).reshape(-1, 4))) for name in ("hero.png", "sheet.png")]
    assert colors[0] <= colors[1]
    cli("view hero.png --screenshot copy.png")
    assert (pixels("copy.png") == pixels("hero.png")).all()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("none.tmx", 1, "no such file"),
        ("map.tmx --screenshot sheet.png", 1, "overwrite"),
        ("hero.toml --screenshot hero.png", 1, "overwrite"),
        ("hero.png --tiles-only", 2, "is a picture"),
    ],
)
def test_mistakes(cli, tmp_path, line, status, words):
    write_map(tmp_path, layer([1, 2, 3, 4]))
    write_sprite(tmp_path)
    assert words in cli(f"view {line}", status).output


def seen(viewer, milliseconds=0):
    canvas = pygame.Surface(SIZE, depth=32)
    viewer.draw(canvas, milliseconds)
    return pygame.image.tobytes(canvas.subsurface(100, BAR, 600, SIZE[1] - 2 * BAR), "RGB")


def send(viewer, event):
    viewer.handle(event, lambda point: point)


@pytest.fixture
def viewer(tmp_path):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="100"/>'
    tiles = SHEET.replace("</tileset>", f'<tile id="0"><animation>{frames}</animation></tile></tileset>')
    door = '<objectgroup><object name="door" x="4" y="4" width="4" height="6"/></objectgroup>'
    level = read_tiled(write_map(tmp_path, layer([1, 2, 0, 0], **{"class": "solid"}) + door, tiles))
    sprite = partial(SpritePage, read_sprite(write_sprite(tmp_path)))
    return ViewerWindow({"map": partial(LevelPage, level, partial(collision, level)), "hero": sprite})


@pytest.mark.parametrize("key", ["1", "2", "o", "f1"])
def test_keys_switch_things_off_and_on(viewer, key):
    before = seen(viewer)
    send(viewer, KeyDown(SCANCODES[key][0]))
    assert seen(viewer) != before
    send(viewer, KeyDown(SCANCODES[key][0]))
    assert seen(viewer) == before


def test_tab_turns_pages_and_both_kinds_animate(viewer):
    for title in ("map", "hero"):
        assert viewer.title == title
        assert seen(viewer, 0) != seen(viewer, 150)
        send(viewer, KeyDown(SCANCODES["tab"][0]))
    assert viewer.title == "map"


def test_the_wheel_zooms_about_the_pointer_and_dragging_pans(viewer):
    pan_zoom = viewer.page.pan_zoom
    send(viewer, MouseMove((460, 260)))
    point = pan_zoom.under((460, 260))
    send(viewer, MouseWheel(-1, (460, 260)))
    send(viewer, MouseMove((412, 230), dragging=True))
    assert pan_zoom.zoom == 12
    assert pan_zoom.under((412, 230)) == pytest.approx(point, abs=1)


def test_collision_is_the_open_edges_of_solid_tiles(tmp_path):
    level = read_tiled(write_map(tmp_path, layer([1, 2, 0, 0], **{"class": "solid"})))
    edges = [line for _, line in collision(level, (0, 0, 16, 16))]
    assert len(edges) == 6
    assert [(8, 0), (8, 8)] not in edges
