"""Worlds that machines make as they go, and levels that are come back to."""

import pytest
from PIL import Image

from cavort.project.loading import open_game
from cavort.session.renderer import Renderer
from cavort.session.session import Session
from tests.devtools.hot_reload.support import actors, begin, edited, play
from tests.docs.reader import ROOT, blocks
from tests.support import RED, add_sheet, level, make_game, write

RUNNER = """
    machine main uses screens:
        enter: {opening}
    machine runner uses platformer:
        enter: camera_follow()
        tick: vx = 4
    machine slab uses platformer:
        const solid = true, ghost = true, floats = true, width = 4000
"""
CAST = "spawn(runner, x=20, y=10); spawn(slab, x=0, y=46)"
ENDLESS = '<properties><property name="endless" type="bool" value="true"/></properties>\n<objectgroup'


def test_what_a_screen_starts_collides_without_a_level(tmp_path):
    (runner,) = actors(play(begin(tmp_path, RUNNER.format(opening=CAST)), 200), "runner")
    assert (runner["x"], runner["y"], runner["floor"]) == (820, 30, True)


@pytest.mark.parametrize(("endless", "end"), [(False, 314), (True, 820)])
def test_an_endless_level_holds_neither_bodies_nor_the_camera(tmp_path, endless, end):
    street = level("").replace("<objectgroup", ENDLESS if endless else "<objectgroup")
    session = begin(
        tmp_path, RUNNER.format(opening=f'level("street"); {CAST}'), {"levels/street.tmx": street}
    )
    (runner,) = actors(play(session, 200), "runner")
    assert runner["x"] == end and 0 < runner["x"] - runner.scene.room.camera.left < 64


def test_an_event_for_a_machine_reaches_those_that_its_tick_brings_once(tmp_path):
    machines = """
        machine main uses screens:
            event go
            state playing:
                enter: level("street"); send(go, to=runner); spawn(runner)
                after 5 -> again playing
        machine runner:
            var x = 0, y = 0, heard = 0
            event go
            on go: heard += 1
    """
    session = begin(tmp_path, machines, {"levels/street.tmx": level('<object id="1" type="runner"/>')})
    for ticks in (3, 5):
        assert [each["heard"] for each in actors(play(session, ticks), "runner")] == [1, 1]


def test_the_manuals_hero_is_at_the_entrance_in_the_first_picture(tmp_path):
    (recipe,) = [
        each.text for each in blocks(ROOT / "docs/guides/levels.md", "fsm") if "entrance" in each.text
    ]
    cast = """<object id="1" type="hero" x="8" y="8"/><object id="2" type="stairs" x="200" y="100">
        <properties><property name="tags" value="gate"/></properties></object>"""
    machines = f'machine main uses screens:\n    enter: level("hall")\n{recipe}'
    (hero,) = actors(begin(tmp_path, machines, {"levels/hall.tmx": level(cast)}), "hero")
    assert (hero["x"], hero["y"], hero.scene.room.camera.left) == (200, 100, 168)


def test_seeded_numbers_follow_only_the_seed_and_the_key(tmp_path):
    machines = "machine main:\n    var a = 0, b = 0\n    tick: a = seeded(1); b = seeded(age)"
    game = open_game([make_game(tmp_path, machines)])

    def rolls(seed, ticks):
        session = Session(game, seed=seed)
        return [(play(session).first["a"], session.first["b"]) for _ in range(ticks)]

    same, varied = zip(*rolls(1, 2000), strict=True)
    assert set(same) == {varied[1]} != {rolls(2, 1)[0][0]}
    assert all(350 < sum(n / 5 <= each < (n + 1) / 5 for each in varied) < 450 for n in range(5))


def test_a_picture_that_a_machine_is_named_after_is_its_sprite(tmp_path):
    machines = "machine main uses screens:\n    enter: spawn(barrel)\nmachine barrel:\n    var x = 8, y = 8"
    (tmp_path / "art").mkdir()
    for name in ("crate", "sky"):
        Image.new("RGB", (4, 4), RED).save(tmp_path / "art" / f"{name}.png")
    session = play(begin(tmp_path, machines), 2)
    assert not session.game.library.assets.sheets
    session = play(edited(session, "y = 8", 'y = 8, sprite = "crate"'))
    assert list(session.game.library.assets.sheets) == ["crate"]
    assert Renderer(session).draw().get_at((8, 6))[:3] == RED


def test_a_row_of_sprites_under_a_fade(tmp_path):
    machines = """
        machine main:
            draw:
                draw_sprite("heart", 0, 0, times=3, step=8)
                draw_box(0, 0, 64, 32, translucent("#000", 0.5))
    """
    add_sheet(tmp_path, "heart")
    picture = Renderer(play(begin(tmp_path, machines))).draw()
    reds = [picture.get_at((x, 2)).r for x in (2, 10, 18, 26)]
    assert reds[:3] == pytest.approx([127] * 3, abs=1) and reds[3] < 30


def test_a_failed_expectation_shows_what_triggers_gave(cli, tmp_path):
    make_game(tmp_path / "g", "machine main:\n    var who: main = none, n = 1")
    write(tmp_path / "g/tests/t.inputs", "0 expect count(main) == 2 and seeded(who.n) > 0")
    assert "main is in main, count(main) = 1, who = none [expect]" in cli("test g", 1).output
