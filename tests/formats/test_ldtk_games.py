import re
import shutil

import pytest

from cavort.devtools.check.paths import check
from cavort.devtools.testing import run_tests
from cavort.kits.collision.terrain import terrain_of
from cavort.project.loading import open_game
from cavort.project.templates import copy_game
from tests.formats.ldtk_support import SAMPLES, entities, entity, field, int_grid, level, project, save

MACHINES = """
machine screens uses screens:
    state playing:
        enter: level("world")
machine hero:
    var x = 0, y = 0, height = 5, life = 1
machine door:
    var leads_to = "", twin = none
"""


def game(folder, *levels, ground=""):
    (folder / "machines").mkdir()
    (folder / "machines" / "all.fsm").write_text(MACHINES, encoding="utf-8")
    (folder / "game.toml").write_text(f'first_screen = "screens"\n[ground]\n{ground}\n', encoding="utf-8")
    save(folder / "levels", project(*levels))
    return folder


def stages(folder):
    return open_game([folder]).library.assets.game_levels


def test_levels_are_named_after_their_project_and_backups_are_passed_over(tmp_path):
    game(tmp_path, level(), level(name="Two"))
    save(tmp_path / "levels", project(level()), "world/backups/world_1.ldtk")
    named = stages(tmp_path)
    assert list(named) == ["world", "world/One", "world/Two"]
    assert named["world"] is named["world/One"]


@pytest.mark.parametrize("value", ["1", '"dirt"', '["Dirt"]', '"Walls/1"'])
def test_ground_goes_by_number_or_identifier(tmp_path, value):
    game(tmp_path, level(int_grid(["0120"])), ground=f"solid = {value}\nladder = [2]")
    terrain = terrain_of(stages(tmp_path)["world"].level)
    assert list(terrain.tiles[:4]) == [0, 1, 0, 0]
    assert terrain.zone_at("ladder", (0, 0, 32, 16)) == (16, 0, 24, 8)


def test_ground_can_be_limited_to_a_layer_and_moves_with_it(tmp_path):
    layers = int_grid(["1"]), int_grid(["01"], "Spikes", __pxTotalOffsetY=3)
    game(tmp_path, level(*layers), ground='hazard = "Spikes/1"')
    terrain = terrain_of(stages(tmp_path)["world"].level)
    assert terrain.zone_at("hazard", (0, 0, 7, 16)) is None
    assert terrain.zone_at("hazard", (0, 0, 32, 16)) == (8, 3, 16, 11)


@pytest.mark.parametrize(
    ("ground", "words"),
    [
        ('solid = ["drit"]', "did you mean `dirt`"),
        ("solid = [9]", "the values are `1`, `2`, `dirt`"),
        ("solid = [true]", "a whole number or a name"),
        ("soild = [1]", "did you mean `solid`"),
        ('ladder = ["dirt"]\nsolid = [1]', "`dirt` cannot be `ladder`"),
    ],
)
def test_wrong_ground_is_reported_in_the_settings(tmp_path, ground, words):
    (diagnostic,) = check(game(tmp_path, level(int_grid(["1"])), ground=ground))
    assert (diagnostic.span.file, diagnostic.span.line) == (str(tmp_path / "game.toml"), 3)
    assert words in diagnostic.message


def test_a_player_starts_the_hero_at_its_own_size(tmp_path):
    player = entity("Player", field("life", "Int", 3), field("items", "Array<Int>", [1]), px=(8, 0))
    opened = open_game([game(tmp_path, level(entities(player)))])
    (placed,) = opened.library.assets.game_levels["world"].spawn_points
    assert (placed.machine, placed.values, opened.warnings) == ("hero", {"x": 12, "y": 8, "life": 3}, [])


def test_a_player_does_not_double_a_hero(tmp_path):
    game(tmp_path, level(entities(entity("Player"), entity("Hero", iid="h"))))
    assert [each.id for each in stages(tmp_path)["world"].spawn_points] == ["h"]


def test_references_give_actors_and_level_names_and_a_spare_field_warns_once(tmp_path):
    fields = (
        field("LeadsTo", "EntityRef", {"entityIid": "c", "levelIid": "id-Two"}),
        field("twin", "EntityRef", {"entityIid": "b", "levelIid": "id-One"}),
        field("locked", "Bool", True),
    )
    doors = entities(entity("Door", *fields, iid="a"), entity("Door", fields[2], iid="b"))
    opened = open_game([game(tmp_path, level(doors), level(entities(entity("Door", iid="c")), name="Two"))])
    first = opened.library.assets.game_levels["world"].spawn_points[0]
    assert (first.values, first.links) == ({"leads_to": "world/Two"}, {"twin": "b"})
    assert ["var locked" in each.message for each in opened.warnings] == [True]


RUN_AND_JUMP = """
20  expect hero: floor and x == 184 and y == 208
21  jump
36  expect hero: y < 175
60  -
90  expect hero: floor and y == 208
91  right
170 right jump   # over a ladder's shaft
185 right
260 expect hero: floor and x > 380 and y == 288
"""
CLIMB = """
1   confirm
2   -
5   confirm
6   -
9   confirm
10  -
20  expect fuse: floor and x == 184 and y == 208
21  jump
36  expect fuse: y < 175
60  -
90  expect fuse: floor and y == 208
91  right
170 right jump   # over a ladder's shaft
185 right
232 -
250 expect fuse: floor and ladder and y == 288
251 up
300 expect fuse: active(climbing) and x == 408 and y < 250
420 expect fuse: floor and y == 144
"""


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the LDtk samples are absent")
@pytest.mark.parametrize(
    ("template", "script"), [("starter", RUN_AND_JUMP), ("platformer", CLIMB)], ids=["starter", "platformer"]
)
def test_the_platformer_sample_is_playable_once_its_ground_is_named(tmp_path, template, script):
    name = "Typical_2D_platformer_example"
    copy_game(template, tmp_path)
    shutil.copytree(SAMPLES / "atlas", tmp_path / "levels" / "atlas")
    shutil.copy(SAMPLES / f"{name}.ldtk", tmp_path / "levels")
    screens = tmp_path / "machines" / "screens.fsm"
    text = re.sub(r"\blevel\(.+\)", f'level("{name}")', screens.read_text(encoding="utf-8"))
    screens.write_text(text, encoding="utf-8")
    with (tmp_path / "game.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[ground]\nsolid = [1, "stone"]\nladder = [2]\n')
    (tmp_path / "tests" / "sample.inputs").write_text(script, encoding="utf-8")
    (result,) = run_tests(tmp_path / "tests" / "sample.inputs")
    assert (result.problems, result.expectations) == ((), script.count("expect"))
    assert open_game([tmp_path]).warnings == []
