"""What ships of a game's folder, and of the folders around it."""

import sys

import pytest
from PIL import Image

from cavort.app.packing.game_files import copy_game_files, for_players, shipped
from cavort.app.packing.survey import survey
from cavort.machine.findings import CavortError
from tests.support import make_game, write

MAIN = "machine main:\n    state idle:\n        pass\n"
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")


def names(folder):
    return {path.relative_to(folder).as_posix() for path in shipped(folder)}


def tiled_map(picture):
    return (
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">'
        f'<image source="{picture}" width="8" height="8"/></tileset>'
        '<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>'
    )


def test_the_authors_own_files_stay_behind(tmp_path):
    left = """tests/a.inputs .git/config machines/.main.fsm.swp machines/main.fsm~ machines/#main.fsm#
        art/hero.psd art/Thumbs.db __pycache__/game.pyc dist/old.zip env/pyvenv.cfg env/lib/a.py bug.recording
        levels/world/backups/world.ldtk old/.cavort-pack old/Game""".split()  # noqa: SIM905
    kept = ["game.py", "helper.py", "data/words.txt", "levels/world.ldtk", "art/tests/tube.png"]
    files = dict.fromkeys(left + kept, "") | {"run.txt": "# cavort recording 1\n"}
    assert names(make_game(tmp_path, MAIN, files)) == {"game.toml", "machines/main.fsm", *kept}


def test_without_python_only_what_the_engine_reads_ships(tmp_path):
    game = make_game(tmp_path, MAIN, dict.fromkeys(["notes.txt", "icon.png", "CREDITS.txt"], ""))
    assert names(game) == {"game.toml", "machines/main.fsm", "icon.png"}
    assert for_players(game) == [game / "CREDITS.txt"]


@needs_links
def test_links_are_followed_but_not_in_circles(tmp_path):
    game = make_game(tmp_path / "g", MAIN)
    write(tmp_path / "common" / "beep.wav", "")
    (game / "sounds").symlink_to(tmp_path / "common")
    (game / "machines" / "up").symlink_to(tmp_path)
    (game / "machines" / "broken").symlink_to(tmp_path / "nothing")
    assert names(game) == {"game.toml", "machines/main.fsm", "sounds/beep.wav"}


def test_a_picture_outside_the_game_is_taken_along(tmp_path):
    game = make_game(tmp_path / "all" / "g", MAIN, {"levels/one.tmx": tiled_map("../../common/tiles.png")})
    write(tmp_path / "all" / "common" / "private.txt", "")
    Image.new("RGB", (8, 8)).save(tmp_path / "all" / "common" / "tiles.png")
    assert copy_game_files(game, survey(game), tmp_path / "copy") == tmp_path / "copy" / "g"
    assert [path.name for path in (tmp_path / "copy" / "common").iterdir()] == ["tiles.png"]


def test_a_picture_at_an_absolute_path_is_refused(tmp_path):
    picture = tmp_path / "g" / "tiles.png"
    game = make_game(tmp_path / "g", MAIN, {"levels/one.tmx": tiled_map(picture)})
    Image.new("RGB", (8, 8)).save(picture)
    with pytest.raises(CavortError, match=r"(?s)absolute path.*tiles\.png"):
        copy_game_files(game, survey(game), tmp_path / "copy")


def test_python_that_needs_the_authors_working_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(make_game(tmp_path, MAIN, {"game.py": "open('words.txt').close()", "words.txt": ""}))
    with pytest.raises(CavortError, match=r"(?s)game\.py:1.*__file__"):
        survey(tmp_path)
