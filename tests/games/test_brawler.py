"""The brawler brings its own kit, which every tool treats as it does a built-in one.

test_bundled.py plays its scripts with rewinding, together with the other examples'.
"""

import ast
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from cavort.devtools.hot_reload.incremental_load import reopen
from cavort.devtools.hot_reload.migrate import migrate
from cavort.devtools.pack.import_trace import trace_imports
from cavort.project.game_ref import GameRef
from cavort.runtime.draw_commands import Paint, Sprite
from cavort.runtime.draw_list import compose
from cavort.session.session import Session
from tests.devtools.hot_reload.support import actors, play, rewrite

GAME = Path(__file__).parents[2] / "examples" / "brawler"


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(GAME, tmp_path / "brawler", ignore=shutil.ignore_patterns("victory.inputs"))


def jumping(game):
    """A session in which the hero is on her way up, with a punk in the lane in front of hers."""
    session = Session(GameRef(path=str(game)).open())
    play(play(play(session, 4), 1, "confirm"), 6)
    (hero,) = actors(session, "hero")
    hero["x"] = 200
    play(play(session, 3), 8, "jump")
    (punk,) = actors(session, "punk")
    punk["y"] = hero["y"] + 12
    return session, hero, punk


def test_the_kit_imports_only_cavort_and_the_standard_library():
    nodes = list(ast.walk(ast.parse((GAME / "lanes.py").read_text(encoding="utf-8"))))
    modules = {each.module for each in nodes if isinstance(each, ast.ImportFrom)}
    modules |= {name.name for each in nodes if isinstance(each, ast.Import) for name in each.names}
    assert {each for each in modules if each.partition(".")[0] not in sys.stdlib_module_names} == {"cavort"}


def test_it_is_checked_without_running_its_python(cli, game):
    rewrite(game / "lanes.py", "SHADOW = ", "raise SystemExit\nSHADOW = ")
    assert "0 errors, 0 warnings" in cli("check --strict brawler").output
    assert "landing" in cli("table brawler/machines/hero.fsm").output
    rewrite(game / "machines/hero.fsm", "knockback=1.5", "knockbak=1.5")
    assert "did you mean `knockback`" in cli("check brawler", 1).output


@pytest.mark.parametrize(
    ("script", "old", "new"), [("lane_miss", "y = 204", "y = 190"), ("jump_miss", "100  jump", "100  -")]
)
def test_the_punch_that_misses_lands_without_the_dodge(cli, game, script, old, new):
    cli(f"test brawler/tests/{script}.inputs")
    rewrite(game / f"tests/{script}.inputs", old, new)
    assert "life = " in cli(f"test brawler/tests/{script}.inputs", 1).output


def test_shadows_lie_under_bodies_that_are_lifted_and_ordered_by_lane(game):
    session, hero, punk = jumping(game)

    def heights():
        items = compose(session.world.sim)
        first = next(at for at, each in enumerate(items) if isinstance(each, Sprite))
        shadows = {each.shape.y for each in items[:first] if isinstance(each, Paint)}
        assert {hero["y"], punk["y"]} <= shadows
        return [each.y for each in items if isinstance(each, Sprite) and each.x in (hero["x"], punk["x"])]

    assert hero["elevation"] > 30
    assert heights() == [hero["y"] - hero["elevation"], punk["y"]]
    punk["y"] = hero["y"] - 12
    assert heights() == [punk["y"], hero["y"] - hero["elevation"]]


def test_the_debug_overlay_shows_hitboxes(cli, game):
    def fist(options):
        cli(f"run brawler --headless --inputs brawler/tests/lane_miss.inputs --ticks 20 {options}")
        return Image.open(options.split()[1]).convert("RGB").getpixel((208, 112))

    assert fist("--screenshot boxes.png --debug")[0] > fist("--screenshot plain.png")[0] + 30


def test_an_edit_of_the_kit_is_reloaded_in_the_middle_of_a_jump(game):
    session, hero, _ = jumping(game)
    rewrite(game / "lanes.py", "body.v_vz -= body.v_gravity", "body.v_vz *= body.v_gravity")
    session = migrate(session, reopen(GameRef(path=str(game)), session.game, [(game / "lanes.py").resolve()]))
    (reloaded,) = actors(session, "hero")
    assert (reloaded["elevation"], reloaded.draw_offset_y) == (hero["elevation"], -hero["elevation"])
    play(session)
    assert reloaded["vz"] == hero["vz"] * 0.3 and reloaded.active("jumping")


def test_a_recording_is_explained_and_knows_the_kits_file(cli, game):
    cli("run brawler --headless --inputs brawler/tests/combo.inputs --record run.recording")
    assert "struck" in cli("why run.recording --tick 18 --actor punk").output
    rewrite(game / "lanes.py", "const(0.75,", "const(0.5,")
    assert "lanes.py" in cli("replay run.recording --headless", None).output


def test_random_play_finds_no_fault(cli, game):
    cli("test brawler --monkey 2 --ticks 600")


def test_a_pack_takes_the_kits_file(game):
    assert str((game / "lanes.py").resolve()) in trace_imports(game).by_python
