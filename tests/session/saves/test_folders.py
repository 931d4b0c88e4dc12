"""Each game has a save folder of its own, with or without an `id`."""

import json
import shutil
from pathlib import Path

import pygame
import pytest

from cavort.base.packed import GAME_FILES
from cavort.project.settings import read_settings
from cavort.session.packed.entry_point import main
from cavort.session.packed.manifest import Manifest
from cavort.session.saves.folders import MARKER_NAME, mark_pack
from cavort.session.saves.save_file import path_for
from tests.support import make_game, write

GAME = "game:\n    saved var runs = 0\nmachine main:\n    enter: game.runs += 1; print(game.runs)"
RELEASED = '{"version": 1, "values": {"runs": 7, "gone": "x"}, "bindings": {"jump": {"keys": ["c"]}}}'


@pytest.fixture
def runs(cli, monkeypatch):
    """Plays each of these folders in turn. Gives how many runs each has counted."""
    monkeypatch.setenv("CAVORT_DATA", str(Path("data").absolute()))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.display.quit()
    return lambda folders: [int(cli(f"run {each} --ticks 1 --scale 1").stdout) for each in folders.split()]


def game(folder, title="Meadow", more=""):
    settings = f"{f'title = {json.dumps(title)}' if title else ''}\nsize = [16, 16]\n{more}"
    return make_game(Path(folder), GAME, {"game.toml": settings})


@pytest.mark.parametrize(
    "titles",
    [("Meadow", "Meadow"), ("", ""), ("Sky: Keep", "sky keep!"), ("???", "!!!"), ("空の城", "空の城!")],
)
def test_games_without_an_id_do_not_share(runs, titles):
    game("a/game", titles[0]), game("b/game", titles[1])
    assert runs("a/game a/game b/game a/game b/game") == [1, 2, 1, 3, 2]


@pytest.mark.parametrize("first", ["Meadow", "other"])
def test_a_title_does_not_share_with_an_id(runs, first):
    game("a", first, 'id = "meadow"'), game("b")
    assert runs("a a b a") == [1, 2, 1, 3]


def test_a_copy_starts_from_the_save_and_goes_its_own_way(runs):
    game("a")
    runs("a a")
    shutil.copytree("a", "b")
    assert runs("b b a b a") == [3, 4, 3, 5, 4]
    shutil.copy(Path("b", MARKER_NAME), "a")  # as version control may
    assert runs("a b") == [5, 6]


def test_a_game_keeps_its_save_when_it_is_moved_retitled_or_given_an_id(runs):
    game("a")
    runs("a")
    shutil.copytree("a", "b")
    shutil.rmtree("a")
    assert runs("b") == [2]
    game("b", "Another name")
    assert runs("b") == [3] and len(list(Path("data").iterdir())) == 1
    game("b", "Another name", 'id = "mine"')
    assert runs("b b") == [4, 5]


def test_a_new_game_in_a_moved_ones_place_is_apart_from_it(runs):
    game("a")
    runs("a a")
    Path("a").rename("b")
    game("a")
    assert runs("a a a b a")[3:] == [3, 6]
    Path("b").rename("c")
    runs("c")
    game("b")
    assert runs("b") == [1]


def test_a_lost_or_damaged_marker_loses_no_save(runs):
    marker = game("a") / MARKER_NAME
    runs("a")
    for count, text in enumerate(["", "[]", '{"folders": ["../../out@1", 3]}', None], 2):
        marker.unlink() if text is None else write(marker, text)
        assert runs("a") == [count]


def test_a_save_under_the_bare_title_is_found_whole_by_each_game_that_shared_it(runs):
    old = write(Path("data/meadow/save.json"), RELEASED)
    game("a"), game("b")
    assert runs("a a b") == [8, 9, 8] and old.read_text(encoding="utf-8") == RELEASED
    path = path_for(read_settings(Path("b")))
    assert json.loads(path.read_text(encoding="utf-8")) == json.loads(RELEASED.replace("7", "8"))
    path.unlink()
    assert runs("b") == [1]


def test_a_game_that_saves_nothing_leaves_no_trace(cli, runs):
    make_game(Path("a"), "machine main: pass")
    cli("run a --ticks 1")
    assert not Path("data").exists() and not Path("a", MARKER_NAME).exists()


@pytest.fixture
def pack_runs(runs, capsys):
    """Lays a game out as a pack does, and plays that."""

    def play(folder, home, data=None):
        copy = shutil.copytree(folder, Path(home, GAME_FILES, "g"), ignore=shutil.ignore_patterns(".*"))
        settings = read_settings(Path(folder))
        Manifest(settings.title, mark_pack(settings, copy), "g").write(Path(home))
        with pytest.MonkeyPatch.context() as patch:
            if data:
                patch.setenv("CAVORT_DATA", data)
            assert main(Path(home), ["--ticks", "1"]) == 0
        return int(capsys.readouterr().out)

    return play


@pytest.mark.filterwarnings("default")
def test_a_pack_saves_where_its_game_does(runs, pack_runs):
    game("a"), game("b")
    assert [pack_runs("a", "1"), *runs("a"), pack_runs("a", "2"), pack_runs("b", "3")] == [1, 2, 3, 1]


@pytest.mark.filterwarnings("default")
def test_players_keep_their_saves_from_pack_to_pack(pack_runs):
    write(Path("player/meadow/save.json"), RELEASED)
    game("a")
    assert pack_runs("a", "1", "player") == 8
    Path("a").rename("b")
    game("b", "Another name")
    assert pack_runs("b", "2", "player") == 9
    shutil.copytree("b", "c")
    assert pack_runs("c", "3", "player") == 10
    shutil.rmtree("data")  # the author's new computer
    assert pack_runs("c", "4", "player") == 11
    game("c", "Another name", 'id = "mine"')
    assert pack_runs("c", "5", "player") == 12
