"""Scale, opacity, blend modes, lights and zoom, as pixels."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import cavort
from cavort.platform.backend import graphics
from cavort.platform.render2d import lights, sprites
from cavort.platform.render2d.painter import Painter
from cavort.project.templates import GAMES
from cavort.runtime.draw_list import compose
from tests.platform.test_backend import ON_PILLOW, ROOT
from tests.support import RED, WHITE, add_sheet, level, make_game, run, write

GAME = """
    machine main uses screens:
        state playing:
            enter: level("one"); {opening}
            draw: {hud}
    machine floor:
        var z = -1
        draw: draw_box(0, 0, 320, 160, "#6496c8")
    machine hero:
        input a
        var x = 0, y = 0, facing = 1, angle = 0, opacity = 1
        enter: camera_follow(0, 0); play("idle"); {enter}
        tick:
            if a: {a}
        draw: {draw}
    machine lamp uses platformer:
        var gravity = 0
        const sleeps = true
        draw: draw_light(x, y, 300); draw_box(0, 0, 320, 160)
"""
FLOOR = (100, 150, 200)
NAN = "(x * 1e299 * 1e299 - x * 1e299 * 1e299)"


class Game:
    """The hero's 4 by 4 sprite has its origin, its top left, at (32, 16) of the view."""

    def __init__(self, folder, more="", **parts):
        cast = '<object id="1" type="hero" x="100" y="80"/><object id="2" type="floor"/>' + more
        parts = dict.fromkeys(("opening", "hud", "enter", "a", "draw"), "pass") | parts
        add_sheet(make_game(folder, GAME.format(**parts), {"levels/one.tmx": level(cast)}), "hero")
        self.world = cavort.World()
        self.world.spawn(cavort.load(folder))
        self.hero, self.painter = self.world.actors[1], Painter(self.world.sim.assets)

    def next(self, *held):
        self.world.step(held)
        picture = self.painter.paint(compose(self.world.sim), self.world.tick)
        return np.frombuffer(graphics.to_bytes(picture, "RGB"), np.uint8).reshape(32, 64, 3).astype(int)


def drawn_box(pixels):
    ys, xs = np.nonzero((pixels != FLOOR).any(axis=2))
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


@pytest.mark.parametrize(
    ("enter", "box", "white"),
    [
        ("set_scale(2)", (32, 16, 40, 24), (33, 17)),
        ("set_scale(3, 0.5)", (32, 16, 44, 18), None),
        ("set_scale(-1, 2)", (28, 16, 32, 24), (31, 17)),
        ("set_scale(2, 1); facing = -1", (24, 16, 32, 20), (30, 16)),
        ("set_scale(2, 1); angle = 90", (28, 16, 32, 24), (31, 17)),
        ('set_scale(2); filter_swap("#ff0000", "#000000"); clear_filters()', (32, 16, 40, 24), (33, 17)),
        ('set_scale(2); flash("#ffffff")', (32, 16, 40, 24), (39, 23)),
        ("set_scale(1e6)", (32, 16, 64, 32), (63, 31)),
        ("set_scale(0)", None, None),
    ],
)
def test_a_sprite_is_scaled_about_its_origin(tmp_path, enter, box, white):
    pixels = Game(tmp_path, enter=enter).next()
    assert drawn_box(pixels) == box
    assert not white or tuple(pixels[white[::-1]]) == WHITE


def test_a_squash_eases_back_and_waits_during_a_freeze(tmp_path):
    game = Game(tmp_path, a='squash(5, 1, 4, "linear"); freeze(2)')
    widths = [drawn_box(game.next(*"a" * (tick == 1)))[2] - 32 for tick in range(9)]
    assert widths == [4, 20, 20, 20, 16, 12, 8, 4, 4]


@pytest.mark.parametrize(
    ("draw", "box"),
    [
        ("draw_box(80, 70, 4, 2, scale=2, scale_y=-1)", (12, 2, 20, 6)),
        ("draw_line(80, 70, 82, 71, scale=3)", (12, 6, 19, 10)),
        ("draw_circle(80, 74, 4, scale_x=2)", (4, 6, 20, 14)),
        ("draw_panel(80, 70, 8, 8, scale=2)", (12, 6, 28, 22)),
        ('draw_sprite("hero", 80, 70, scale_x=1.5, size=2)', (12, 6, 24, 14)),
        ('draw_text("H", 80, 64, scale=2)', (12, 6, 22, 20)),
        ('draw_text("H", 80, 64, size=2)', (12, 6, 22, 20)),
    ],
)
def test_drawing_is_scaled_about_its_place(tmp_path, draw, box):
    assert drawn_box(Game(tmp_path, enter="opacity = 0", draw=draw).next()) == box


@pytest.mark.parametrize(
    ("blend", "color"),
    [
        ("normal", (178, 75, 100)),
        ("add", (228, 150, 200)),
        ("subtract", (0, 150, 200)),
        ("multiply", (100, 75, 100)),
        ("screen", (178, 150, 200)),
        ("lighten", (128, 150, 200)),
    ],
)
def test_red_at_half_opacity_blends_alike_however_it_is_drawn(tmp_path, blend, color):
    style = f'opacity=0.5, blend="{blend}"'
    draws = ('sprite("hero", 68, 64,', 'box(76, 64, 4, 4, "#f00",', 'text("H", 84, 60, "#f00", scale=2,')
    draw = "; ".join(f"draw_{each} {style})" for each in draws)
    pixels = Game(tmp_path, enter=f'set_blend("{blend}"); opacity = 0.5', draw=draw).next()
    for x, y in ((34, 18), (2, 2), (10, 2), (16, 4)):
        assert tuple(pixels[y, x]) == pytest.approx(color, abs=2)
    assert tuple(pixels[3, 20]) == pytest.approx(FLOOR, abs=1)  # inside the letter


@pytest.mark.parametrize("value", ["0", "-3", "1e-300", "9e7", "1e9", NAN])
def test_absurd_values_are_harmless_or_a_clear_fault(tmp_path, value):
    shapes = (
        'sprite("hero", x, y',
        'text("Hi", x, y',
        "circle(x, y, 9",
        "line(x, y, 9, 9",
        "bar(x, y, 9, 9, 1",
    )
    cases = [{"a": each} for each in ("squash(V, V, V)", "camera_zoom(V, V)", "camera_pan(V, V, V)")]
    cases += [
        {"a": "camera_frame(V, V); set_scale(V)"},
        {"a": 'ambient("red", V)', "draw": "draw_light(x, y, V, strength=V)"},
    ]
    cases += [
        {"draw": "; ".join(f"draw_{each}, {style})" for each in shapes)}
        for style in ("scale=V, scale_x=V", "opacity=V")
    ]
    for parts in cases:
        game = Game(tmp_path, **{name: each.replace("V", value) for name, each in parts.items()})
        try:
            game.next("a"), game.next()
        except cavort.Fault as fault:
            assert "must be below 100,000,000" in str(fault) or "a zoom must be above 0" in str(fault)


def test_caches_stay_bounded_under_values_that_change_on_every_tick(tmp_path, monkeypatch):
    monkeypatch.setattr(sprites, "MAX_FILTERED_BYTES", 50_000)
    monkeypatch.setattr(lights, "MAX_LIGHT_BYTES", 50_000)
    game = Game(
        tmp_path, enter='ambient("black")', a="set_scale(1 + age / 9)", draw="draw_light(x, y, 1 + age / 2)"
    )
    for _ in range(100):
        game.next("a")
    for cache in (game.painter._sprites._filtered, game.painter._lights._discs):
        assert 0 < len(cache) < 20 and cache.currsize <= 50_000


def test_lights_add_to_the_ambient_colour_and_multiply_the_level_but_not_the_hud(tmp_path):
    draw = 'draw_light(80, 80, 10, "#800000"); draw_light(80, 80, 10, "#004000", 2)'
    pixels = Game(
        tmp_path, opening='ambient("#404040")', draw=draw, hud='draw_box(0, 0, 2, 2, "#f00")'
    ).next()
    assert tuple(pixels[16, 12]) == pytest.approx((75, 113, 50), abs=1)
    assert tuple(pixels[16, 23]) == pytest.approx((25, 38, 50), abs=1)
    assert list(pixels[16, 12:23, 0]) == sorted(pixels[16, 12:23, 0], reverse=True)
    assert tuple(pixels[0, 0]) == RED


def test_the_ambient_colour_fades_even_if_it_is_asked_for_on_every_tick(tmp_path):
    game = Game(tmp_path, a='ambient("#000", 4)')
    assert [game.next("a")[0, 0, 2] for _ in range(5)] == pytest.approx([150, 100, 50, 0, 0], abs=1)


def test_a_sleeping_lamp_shines_into_the_view(tmp_path):
    game = Game(tmp_path, '<object id="3" type="lamp" x="260" y="80"/>', opening='ambient("#000")')
    run(game.world, 3)
    assert game.world.actors[3].asleep
    red, _, blue = game.next()[16, 63]
    assert 40 < red < 100 and blue == pytest.approx(2 * red, abs=2)  # its white box is not drawn


def test_a_whole_zoom_is_crisp_and_leaves_the_hud_alone(tmp_path):
    scene = {"enter": 'ambient("#468")', "draw": 'draw_light(x, y, 12); draw_text("Hi", 88, 72)'}
    plain = Game(tmp_path / "1", **scene).next()
    zoomed = Game(
        tmp_path / "2", opening="camera_zoom(2, 0)", hud='draw_box(0, 0, 3, 3, "#f00")', **scene
    ).next()
    expected = plain[8:24, 16:48].repeat(2, axis=0).repeat(2, axis=1)
    expected[:3, :3] = RED
    assert (zoomed == expected).all()


@pytest.mark.parametrize("place", [(100, 80), (0, 0), (320, 160)])
def test_no_step_of_a_zoom_shows_a_gap_or_the_outside_of_the_level(tmp_path, place):
    game = Game(
        tmp_path,
        enter="opacity = 0; x = {}; y = {}".format(*place),
        opening="camera_zoom(0.3, 0)",
        a="camera_zoom(5, 50)",
    )
    for tick in range(52):
        assert abs(game.next(*"a" * (tick == 1)) - FLOOR).max() <= 6, tick


def test_an_actor_that_is_followed_does_not_tremble_under_a_zoom(tmp_path):
    game = Game(tmp_path, opening="camera_zoom(3, 0)", a="x += 0.37; y += 0.21")
    assert len({drawn_box(game.next("a")) for _ in range(20)}) == 1


def dressed_starter(folder, *, lit=True):
    shutil.copytree(GAMES / "starter", folder)
    hero = folder / "machines/hero.fsm"
    effects = """
    tick:
        if age == 0: ambient("#345", 30); set_blend("screen"); camera_zoom(2, 20)
        if pressed(jump): squash(0.7, 1.4); sound_here("jump"); set_scale(1.5)
    draw:
        draw_light(x, y, LIT, "orange")
        draw_text("Hi", x, y - 50, scale=1.5, opacity=0.5, blend="multiply")
    state alive:"""
    text = hero.read_text(encoding="utf-8").replace(
        "\n    state alive:", effects.replace("LIT", str(60 * lit))
    )
    return write(hero, text).parents[1]


def test_effects_change_no_trace_and_survive_rewinding(cli, tmp_path):
    hero = dressed_starter(tmp_path / "dressed") / "machines/hero.fsm"
    write(hero, hero.read_text(encoding="utf-8").replace("; camera_zoom(2, 20)", ""))  # it decides who sleeps
    shutil.copytree(GAMES / "starter", "plain")
    options = "--headless --inputs plain/tests/reach_the_goal.inputs --ticks 200 --trace -"
    plain, dressed = (
        cli(f"run {each} {options} --screenshot {each}.png").stdout for each in ("plain", "dressed")
    )
    assert plain == dressed and plain.count("\n") > 600
    assert Image.open("plain.png").tobytes() != Image.open("dressed.png").tobytes()
    cli("test dressed --sync")


def test_a_second_back_end_paints_effects_without_pygame_or_numpy(cli, tmp_path):
    game = dressed_starter(tmp_path / "game").as_posix()
    line = f"run {game} --inputs {game}/tests/reach_the_goal.inputs --ticks 150 --headless --screenshot"
    cli(f"{line} ours.png")
    subprocess.run(
        [sys.executable, "-c", ON_PILLOW, *line.split(), tmp_path / "theirs.png"], cwd=ROOT, check=True
    )
    ours, theirs = (np.asarray(Image.open(f"{each}.png").convert("RGB"), int) for each in ("ours", "theirs"))
    # The two round differently, and do not agree on every pixel of a circle's rim.
    assert abs(ours - theirs).max() < 48 and abs(ours - theirs).mean() < 2


def test_a_screens_light_is_placed_in_the_views_pixels(tmp_path):
    game = Game(tmp_path, opening='ambient("#000"); camera_zoom(2, 0)', hud="draw_light(12, 12, 8)")
    ys, xs = np.nonzero(game.next().any(axis=2))
    assert (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) == (4, 4, 20, 20)


@pytest.mark.parametrize("parallax", [0, 0.7])
def test_a_backdrop_that_fills_the_view_still_does_when_zoomed_out(tmp_path, parallax):
    size = round(64 + 256 * parallax), round(32 + 128 * parallax)
    layer = (
        f'<imagelayer parallaxx="{parallax}" parallaxy="{parallax}"><image source="sky.png"/></imagelayer>'
    )
    sky = level("").replace("<objectgroup", f"{layer}<objectgroup")
    sky = sky.replace("<map", '<map parallaxoriginx="32" parallaxoriginy="16"')
    text = (
        'machine main uses screens:\n    enter: level("one"); camera_zoom(0.4, 9); camera_pan(320, 160, 20)\n'
    )
    make_game(tmp_path, text, {"levels/one.tmx": sky})
    Image.new("RGB", size, FLOOR).save(tmp_path / "levels/sky.png")
    world = cavort.World()
    world.spawn(cavort.load(tmp_path))
    painter = Painter(world.sim.assets)
    for tick in range(21):
        world.step()
        pixels = graphics.to_bytes(painter.paint(compose(world.sim), tick), "RGB")
        assert abs(np.frombuffer(pixels, np.uint8).reshape(32, 64, 3) - np.array(FLOOR)).max() <= 6
