"""2.5D, rendered by a real driver."""

import shutil
from array import array
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import cavort
from cavort.assets.level import FLIP_X, Level, LevelObject, ObjectLayer, Tile, TileLayer
from cavort.assets.sprite_sheet import Frame, Picture
from cavort.base.diagnostics import LoadError, Span
from cavort.cli.main import main
from cavort.platform.render2d.painter import Painter
from cavort.platform.render3d.blocks import Blocks
from cavort.platform.render3d.extruded_level_gl import lip
from cavort.project.settings import read_settings
from cavort.runtime.camera import Camera
from cavort.runtime.draw_commands import LevelLayers, Sprite
from cavort.runtime.library import Assets, GameLevel
from cavort.session.renderer import Renderer
from tests.platform.render3d.support import STILL, mostly, pixels
from tests.support import write

VIEW = (320, 192)
LIP = lip(VIEW)
HERE = Span("level")
CELLS = {".": 0, "#": 1, "/": 2, "\\": 2 | FLIP_X, "-": 3, "w": 4, "a": 5}


@pytest.fixture(scope="module")
def tiles(tmp_path_factory):
    """A green block, slope and plank, a blue wall, a block that turns red, and a red picture."""
    path = tmp_path_factory.mktemp("art") / "tiles.png"
    art = np.zeros((16, 80, 4), np.uint8)
    art[:, :16] = art[:4, 32:48] = 0, 200, 0, 255
    art[:, 16:32][np.add.outer(range(16), range(16)) >= 15] = 0, 200, 0, 255
    art[:, 48:64], art[:, 64:] = (0, 0, 200, 255), (200, 0, 0, 255)
    Image.fromarray(art).save(path)
    block, slope, plank, wall, red = (Picture(path, (16 * each, 0, 16, 16)) for each in range(5))
    ramp = LevelObject("", "", "", "polygon", 0, 0, 0, 0, HERE, points=((0, 16), (16, 0), (16, 16)))
    return {
        1: Tile(block, "solid"),
        2: Tile(slope, shapes=(ramp,)),
        3: Tile(plank, "one_way"),
        4: Tile(wall),
        5: Tile(block, "solid", animation=((1, 500), (6, 500))),
        6: Tile(red),
    }


def layer(runs=(), fill=".", **traits):
    """20 by 12 cells, with runs of `(column, row, text)`."""
    cells = array("I", [CELLS[fill]]) * 240
    for column, row, text in runs:
        cells[row * 20 + column : row * 20 + column + len(text)] = array("I", map(CELLS.get, text))
    return TileLayer(name="", cells=cells, **traits)


def picture(level, sprites=(), perspective=True, tick=0, camera=STILL):
    painter, game_level = Painter(Assets(VIEW)), GameLevel("level", level, ())
    painter.levels.perspective = perspective
    return pixels(
        painter.paint(
            [LevelLayers(game_level, camera, False), *sprites, LevelLayers(game_level, camera, True)], tick
        )
    )


@pytest.fixture
def see(opengl, tiles):
    return lambda *layers, **how: picture(Level(Path("level"), 20, 12, 16, 16, tiles, layers), **how)


def green_rows(picture, column):
    return np.flatnonzero(mostly(picture, 1)[:, column])


def test_a_block_shows_a_lit_top_that_narrows_and_the_side_that_faces_the_middle(see):
    shown = see(layer([(2, 9, "##"), (16, 9, "##")]))
    green = mostly(shown, 1)
    assert (shown[144 + LIP : 160 + LIP, 32:64] == (0, 200, 0)).all()
    assert green[150, 64:68].all() and not green[150, :32].any()
    assert green[150, 252:256].all() and not green[150, 288:].any()
    assert shown[142, 50, 1] > shown[150, 66, 1] + 30
    assert green[130, :160].sum() < green[145, :160].sum()
    assert np.flatnonzero(green[130])[0] > 40


def test_a_one_way_platform_is_shallower_than_a_block(see):
    block, plank = (green_rows(see(layer([(9, 9, text)])), 160) for text in ("##", "--"))
    assert block[0] + 5 < plank[0] < 144
    assert plank[-1] == 144 + LIP + 3


def test_slopes_are_prisms_and_flip_with_their_tiles(see):
    rising, falling = (mostly(see(layer([(9, 9, text)])), 1) for text in ("/#", "#\\"))
    flat = mostly(see(layer([(9, 9, "/#")]), perspective=False), 1)
    assert rising[:, 150].sum() > flat[:, 150].sum() + 12
    assert np.flatnonzero(rising[:, 148])[0] > np.flatnonzero(rising[:, 170])[0] + 6
    assert (rising != falling[:, ::-1]).sum() < 30


def test_blocks_wear_animated_and_tinted_tiles(see):
    blinking = layer([(9, 9, "aa")])
    assert mostly(see(blinking), 1)[138, 165] and mostly(see(blinking, tick=40), 0)[138, 165]
    plain, tinted = (
        see(layer([(9, 9, "##")], tint=each))[138, 165, 1] for each in (None, (255, 128, 255, 255))
    )
    assert tinted == pytest.approx(plain / 2, abs=3)


def test_a_wall_lies_behind_the_blocks_in_their_shadow(see):
    shown = see(layer(fill="w"), layer([(9, 5, "##"), (9, 6, "##"), (9, 7, "##")]))
    assert mostly(shown, 1)[76, 160]
    assert shown[100, 178, 2] < 0.85 * shown[100, 140, 2]
    assert (mostly(shown, 1) | mostly(shown, 2)).all()
    assert mostly(see(layer([(0, 5, "w" * 10)]), layer([(0, 11, "#")])), 2)[:, 100].sum() == 14


def test_opaque_tiles_in_the_layer_of_the_ground_do_not_hide_its_tops(see):
    assert mostly(see(layer([(9, 9, "##")], fill="w")), 1)[138, 160]


def test_distant_layers_keep_their_parallax(see):
    layers = layer([(4, 2, "ww")], parallax=(0.5, 0.5)), layer([(9, 11, "#")])
    deep, flat = (see(*layers, camera=Camera(40, 0), perspective=each) for each in (True, False))
    assert mostly(deep, 2).any() and (deep[:100] == flat[:100]).all()


def test_ground_that_is_an_object_takes_its_look_from_the_tiles(see):
    ground = ObjectLayer(
        name="", objects=(LevelObject("1", "", "solid", "rectangle", 144, 144, 32, 16, HERE),)
    )
    assert mostly(see(layer([(9, 9, "ww")]), ground), 2)[135:160, 160].all()


def test_a_level_that_marks_no_ground_gets_blocks_from_its_tiles(see):
    assert mostly(see(layer([(9, 9, "ww")])), 2)[135:160, 160].all()


def test_a_sprite_keeps_its_pixels_and_has_a_shadow(see, tiles):
    floor = layer([(0, 9, "#" * 20)])
    sprite = Sprite(Frame(tiles[6].picture, 1, (8, 16)), 100, 120, False, STILL)
    deep, flat = (see(floor, sprites=[sprite], perspective=each) for each in (True, False))
    assert mostly(deep, 0).sum() == 256 and (mostly(deep, 0) == mostly(flat, 0)).all()
    shade = see(floor)[143, :, 1] - deep[143, :, 1]
    assert shade[100] > 40 and shade[60] == 0 and len(set(shade)) > 3


def test_a_huge_level_builds_only_the_chunks_in_view(opengl, tiles, monkeypatch):
    built, build = [], Blocks._chunk
    monkeypatch.setattr(Blocks, "_chunk", lambda *arguments: built.append(0) or build(*arguments))
    cells = array("I", ([1] * 1000 + [0] * 3000) * 250)
    level = Level(Path("level"), 1000, 1000, 16, 16, tiles, (replace(layer(), cells=cells),))
    assert mostly(picture(level, camera=Camera(8000, 8000)), 1)[120:140, 160].all()
    assert 0 < len(built) <= 9


def test_without_opengl_it_is_2d_with_one_notice(no_opengl, tiles, capsys):
    level = Level(Path("level"), 20, 12, 16, 16, tiles, (layer([(9, 5, "##")]),))
    same = picture(level) == picture(level, perspective=False)
    assert same[20:].all() and not same[:20].all()
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("No OpenGL 3.3, so this is shown in 2D (")


def test_the_trace_is_the_same_in_both_views(opengl, tmp_path, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(name, "dummy")
    monkeypatch.setattr("cavort.session.main_loop.FixedTimestep.wait", lambda _: 4)
    drawn, draw = [], Renderer.draw
    monkeypatch.setattr(
        Renderer, "draw", lambda view, *more: drawn.append(view.perspective) or draw(view, *more)
    )
    game = shutil.copytree(Path(cavort.__file__).parent / "games/platformer", tmp_path / "game")
    settings = (game / "game.toml").read_text(encoding="utf-8")
    for view in ("false", "true"):
        (game / "game.toml").write_text(
            settings.replace("perspective = false", f"perspective = {view}"), encoding="utf-8"
        )
        files = {"--inputs": game / "tests/hills_fuse.inputs", "--trace": tmp_path / f"{view}.jsonl"}
        files["--screenshot"] = tmp_path / f"{view}.png"
        options = [str(word) for pair in files.items() for word in pair]
        result = CliRunner().invoke(main, ["run", str(game), "--ticks", "240", "--scale", "1", *options])
        assert result.exit_code == 0 and "OpenGL" not in result.output, result.output
    assert drawn.count(True) == drawn.count(False) > 50
    assert (tmp_path / "true.jsonl").read_bytes() == (tmp_path / "false.jsonl").read_bytes()
    assert (tmp_path / "true.png").read_bytes() != (tmp_path / "false.png").read_bytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("perspective = 1", "`perspective` must be `true` or `false`"),
        ('perspective_key = "tabb"', "mean `tab`"),
    ],
)
def test_wrong_settings_are_refused(tmp_path, line, message):
    write(tmp_path / "game.toml", f"version = 1\n{line}\n")
    with pytest.raises(LoadError, match=message) as refused:
        read_settings(tmp_path)
    assert "game.toml:2:" in str(refused.value)
