import shutil
from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner
from PIL import Image

from cavort.base.diagnostics import LoadError
from cavort.cli.view import view
from cavort.devtools.viewer.pan_zoom import SIZE
from cavort.kits.fight.tools import view_fighter
from cavort.kits.fight.tools.match_setup import BUNDLED_GAME
from cavort.mugen.viewer import open_fighter
from cavort.mugen.viewer.action_thumbnails import HIT, HURT
from tests.mugen.sprite_support import BLACK, BLUE, GREEN, RED, block, write_act, write_sff_v1

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples" / "mugen"
DEFINITION = (
    "[Info]\npal.defaults = 2\n[Files]\nsprite = own.sff\nanim = own.air\npal1 = 1.act\npal2 = 2.act\n"
)
ACTIONS = """
[Begin Action 0]
Clsn2Default: 1
Clsn2[0] = -15, -40, 15, 5
0,0, 0,0, 5
7,7, 0,0, -1
[Begin Action 200]
0,0, 0,0, 3
Clsn1: 1
Clsn1[0] = 20, -20, 30, -10
200,0, 0,0, 3, H
[Begin Action 300]
Clsn1: 1
Clsn1[0] = -99999999999, 0, 99999999999, 0
0,0, 99999999999,0, 0, , , 99999999999, 0, 45
"""


@pytest.fixture(autouse=True)
def character(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "own").mkdir()
    (folder / "own.def").write_text(DEFINITION, encoding="utf-8")
    (folder / "own.air").write_text(ACTIONS, encoding="utf-8")
    write_sff_v1(folder / "own.sff", [block((0, 0), 20, 30), block((200, 0), 30, 30)])
    write_act(folder / "1.act", [BLACK, GREEN])
    write_act(folder / "2.act", [BLACK, BLUE])


def run(*arguments):
    return CliRunner().invoke(view, [*map(str, arguments)], catch_exceptions=False)


def colours(*arguments):
    assert run(*arguments, "--screenshot", "sheet.png").exit_code == 0
    with Image.open("sheet.png") as image:
        return {colour: count for count, colour in image.convert("RGB").getcolors(2**24)}


@pytest.mark.parametrize("path", ["own", "own/own.def", "own.zip"])
def test_a_character_wears_its_first_choice(path):
    shutil.make_archive("own", "zip", ".", "own")
    shown = colours(path)
    # Each axis hides three pixels.
    assert shown[BLUE] == 20 * 30 + 30 * 30 - 6 and GREEN not in shown
    assert min(shown[each] for each in (HIT, HURT)) > 100


def test_choosing_a_costume_and_actions():
    assert colours("own", "--costume", 1, "--only", "5,100-299")[GREEN] == 20 * 30 + 30 * 30 - 6
    assert colours("own", "--only", 0)[BLUE] == 20 * 30 - 3


def test_a_bare_sprite_file():
    assert colours("own/own.sff", "--only", 200)[RED] == 30 * 30 - 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("own --costume 5", "no costume 5; it has 1, 2"),
        ("own --only 9", "no such action"),
        ("own --screenshot own/own.sff", "overwrite a source"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(LoadError, match=message):
        run(*arguments.split())


def test_misused_options():
    assert "numbers and ranges" in run("own", "--only", "x").output
    assert "--costume is for fighters" in run(BUNDLED_GAME / "art" / "tor.toml", "--costume", 2).output


def test_a_bundled_fighter_shows_its_sheet(monkeypatch):
    shown = []
    monkeypatch.setattr(view_fighter, "view_sheet", lambda _, sheet, *__: shown.append(sheet))
    run("tor")
    run(BUNDLED_GAME / "machines" / "sable.fsm")
    assert [each.named("stand").frames[0].picture.path.stem for each in shown] == ["tor", "sable"]


@pytest.mark.parametrize(("path", "first", "second"), [("own", BLUE, GREEN), ("own/own.sff", RED, RED)])
def test_the_page(monkeypatch, path, first, second):
    opened, canvas = [], pygame.Surface(SIZE, depth=32)
    monkeypatch.setattr(open_fighter, "show", lambda _, viewer: opened.append(viewer))
    run(path)
    page = opened[0].page

    def count(colour):
        opened[0].draw(canvas, 0)
        return pygame.mask.from_threshold(canvas, colour, (1, 1, 1)).count()

    assert count(first) > 1000
    page.press("c")
    page.click(page.pan_zoom.on_screen((20, 22)))
    assert page.alone.number == 0 and count(second) == 40 * 60 - 3
    page.click(page.pan_zoom.on_screen((20, 22)))
    assert page.alone is None


@pytest.mark.parametrize("folder", sorted(SAMPLES.glob("chars/kfm*/")), ids=lambda folder: folder.name)
def test_real_characters(folder):
    assert len(colours(folder, "--only", 200)) > 20
