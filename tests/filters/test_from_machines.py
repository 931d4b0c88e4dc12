"""Filters on actors' sprites, as they reach the canvas."""

import pytest

import cavort
import cavort.filters
from cavort.platform.render2d import sprites
from cavort.platform.render2d.painter import Painter
from cavort.runtime.draw_commands import Filtered
from cavort.runtime.draw_list import compose
from tests.support import RED, WHITE, add_sheet, make_game

OWN = """
from __future__ import annotations
import cavort

@cavort.pixel_filter
def level(pixels: Unimported, to: int = 7) -> Unimported:
    pixels[..., :3] = 70 // to
    return pixels
"""


class Scene:
    def __init__(self, folder, lines, python=OWN):
        body = "\n ".join(["machine main:", "var x = 8, y = 8, n = 0", *lines])
        add_sheet(make_game(folder, body, {"game.py": python}), "main")
        self.world = cavort.World()
        self.actor = self.world.spawn(cavort.load(folder))
        self.painter = Painter(self.world.sim.assets)

    def next(self, at=(10, 10)):
        self.world.step()
        return tuple(self.painter.paint(compose(self.world.sim), 0).get_at(at))[:3]


@pytest.mark.parametrize(
    ("actions", "color"),
    [
        ("filter_gray()", (85, 85, 85)),
        ("filter_hue(240)", (0, 0, 255)),
        ("filter_shift_hue(120); filter_shift_hue(120)", (0, 255, 0)),
        ("filter_saturation(0); filter_saturation(255)", RED),
        ("filter_value(100); filter_shift_saturation(-255); filter_shift_value(5)", (105, 105, 105)),
        ('filter_tint("#000", 0.2)', (204, 0, 0)),
        ('filter_swap("#fff", "#000", "#f00", "#123456")', (0x12, 0x34, 0x56)),
        ("filter_hue(0); filter_gray(); filter_level(); filter_hue(9)", (10, 10, 10)),
        ('filter_hue(120); filter_level(2); clear_filters("level"); clear_filters("level")', (0, 255, 0)),
        ("filter_gray(); filter_checker(); clear_filters()", RED),
        ("filter_checker()", (24, 20, 37)),
        ("filter_fade(255)", (24, 20, 37)),
        ("filter_opacity(0)", (24, 20, 37)),
    ],
)
def test_actions(tmp_path, actions, color):
    scene = Scene(tmp_path, [f"tick: {actions}"])
    assert [scene.next(), scene.next()] == [color, color]


@pytest.mark.parametrize(("more", "ticks"), [("", 3), ("; freeze(2)", 5), ("; clear_filters()", 3)])
def test_a_flash_lasts_its_ticks_of_the_actors_clock(tmp_path, more, ticks):
    scene = Scene(tmp_path, ["tick:", " n += 1", f' if n == 2: flash("white", 3){more}'])
    assert [scene.next() for _ in range(ticks + 2)] == [RED, *[WHITE] * ticks, RED]
    assert not any(isinstance(item, Filtered) for item in compose(scene.world.sim))


def test_draw_sprite_is_filtered_when_asked(tmp_path):
    draw = 'draw: draw_sprite("main", 20, 8, filtered=true); draw_sprite("main", 30, 8)'
    scene = Scene(tmp_path, ["enter: filter_hue(120)", draw])
    assert [scene.next((22, 10)), scene.next((32, 10))] == [(0, 255, 0), RED]


def test_snapshots_and_checksums_hold_the_chain(tmp_path):
    first, second = (Scene(tmp_path, ["tick: n += 1; filter_level(n)"]) for _ in range(2))
    assert first.next() == second.next() == (70, 70, 70)
    saved, chain = first.world.snapshot(), first.actor.filtering
    first.next()
    assert first.actor.filtering != chain
    first.world.restore(saved)
    assert first.actor.filtering == chain
    assert first.world.checksum() == second.world.checksum()


def test_the_cache_is_used_and_bounded(tmp_path, monkeypatch):
    made, real = [], cavort.filters.apply
    monkeypatch.setattr(cavort.filters, "apply", lambda *given: made.append(given) or real(*given))
    monkeypatch.setattr(sprites, "MAX_FILTERED_BYTES", 5000)
    scene = Scene(tmp_path, ["tick: filter_hue(n // 3); n += 1"])
    for _ in range(60):
        scene.next()
    assert len(made) == 20
    assert len(scene.painter._sprites._filtered) == 4


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("filter_level(0)", r"game.py:\d+: error: the filter `level` raised ZeroDivisionError"),
        ("filter_level(0.5)", "needs a whole number"),
        ("filter_levle()", "did you mean `filter_level`"),
        ('clear_filters("heu")', "did you mean `hue`"),
        ('filter_swap("red", "blue", "green")', "`green` has no partner"),
    ],
)
def test_mistakes(tmp_path, action, words):
    with pytest.raises(cavort.CavortError, match=words):
        Scene(tmp_path, [f"tick: {action}"]).next()


def test_a_filter_cannot_take_an_actor(tmp_path):
    with pytest.raises(cavort.LoadError, match="must be float, int, bool or str"):
        Scene(tmp_path, ["tick: n += 1"], OWN.replace("int = 7", "cavort.Actor"))
