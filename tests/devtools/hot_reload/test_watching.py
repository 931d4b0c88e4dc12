"""Noticing saves, however an editor makes them."""

import os
import time

import pytest
import watchfiles
from PIL import Image

from cavort.base.diagnostics import LoadError
from cavort.devtools.hot_reload import watcher as watching
from cavort.devtools.hot_reload.watched_files import scan_files
from cavort.devtools.hot_reload.watcher import Watcher
from cavort.kits.fight.tools.match_ref import MatchRef
from cavort.project.game_ref import GameRef
from cavort.session.session import Session
from tests.devtools.hot_reload.support import copy_of, rewrite
from tests.mugen.author_support import write_hero
from tests.support import make_game, write

TEXT = "machine main:\n    const speed = {}\n"


def news(watcher, seconds=20.0):
    end = time.monotonic() + seconds
    while (found := watcher.poll()) is None and time.monotonic() < end:
        time.sleep(0.01)
    return found


def speed(game):
    return game.first.model.variables["speed"].default


@pytest.fixture
def file(tmp_path):
    return make_game(tmp_path, TEXT.format(1)) / "machines/main.fsm"


@pytest.fixture(params=["told", "polling"])
def watcher(request, tmp_path, file, monkeypatch):
    def refuse(*paths, watch=watchfiles.watch, **options):
        if not options["force_polling"]:
            raise OSError("too many watches")
        return watch(*paths, **options)

    if request.param == "polling":
        monkeypatch.setattr(watchfiles, "watch", refuse)
    game_ref = GameRef(path=str(tmp_path))
    with Watcher(game_ref, game_ref.open()) as watcher:
        yield watcher


def test_saves_in_place_by_rename_and_in_new_folders(watcher, file):
    file.write_text(TEXT.format(2), encoding="utf-8")
    assert speed(news(watcher)) == 2
    write(file.with_suffix(".tmp"), TEXT.format(3)).replace(file)
    assert speed(news(watcher)) == 3
    for number in (4, 5):
        write(file.parent / "more/other.fsm", f"machine other{number}: pass")
        assert f"other{number}" in news(watcher).library.machines
    assert watcher.poll() is None


def test_a_mistake_is_given_and_then_its_mending(watcher, file):
    file.write_text(TEXT.format("?"), encoding="utf-8")
    error = news(watcher)
    assert isinstance(error, LoadError) and error.diagnostics[0].span.line == 2
    file.write_text(TEXT.format(2), encoding="utf-8")
    assert speed(news(watcher)) == 2


def test_the_first_half_of_a_save_is_never_seen(watcher, file, monkeypatch):
    monkeypatch.setattr(watching, "QUIET", 3600.0)  # so that a slow machine cannot split the save
    for half in (file.unlink, lambda: file.write_text(TEXT.format(2).strip(), encoding="utf-8")):
        half()
        assert news(watcher, 0.12) is None
    file.write_text(TEXT.format(25), encoding="utf-8")
    time.sleep(0.3)
    monkeypatch.setattr(watching, "QUIET", 0.3)
    assert speed(news(watcher)) == 25


def test_only_what_a_game_reads_is_watched(tmp_path, file):
    others = (
        "tests/a.fsm",
        "shot.png",
        "run.jsonl",
        "machines/main.fsm~",
        "machines/.#main.fsm",
        "__pycache__/a.py",
    )
    for name in others:
        write(tmp_path / name, "")
    assert set(scan_files(GameRef(path=str(tmp_path))).files) == {str(file), str(tmp_path / "game.toml")}


def test_of_a_lone_machine_no_inner_folder_is_watched(tmp_path):
    lone, _ = (write(tmp_path / name, TEXT.format(1)) for name in ("main.fsm", "deep/main.fsm"))
    found = scan_files(GameRef(path=str(lone)))
    assert (found.folders, set(found.files)) == ({str(tmp_path)}, {str(lone)})


def test_a_lone_machine_follows_the_base_beside_it(tmp_path):
    base = write(tmp_path / "main.fsm", TEXT.format(1))
    with Watcher(
        GameRef(path=str(write(tmp_path / "child.fsm", "machine child extends main: pass")))
    ) as watcher:
        base.write_text(TEXT.format(2), encoding="utf-8")
        assert speed(news(watcher)) == 2


def test_a_module_beside_game_py_is_read_again_within_the_second(tmp_path, file):
    beside = write(tmp_path / "tuning.py", "SPEED = 1")
    code = "import cavort, tuning\n@cavort.trigger\ndef pace(actor) -> float:\n    return tuning.SPEED\n"
    write(tmp_path / "game.py", code)
    file.write_text("machine main:\n    var speed = 0\n    enter: speed = pace()\n", encoding="utf-8")
    game_ref, saved = GameRef(path=str(tmp_path)), beside.stat().st_mtime_ns // 10**9 * 10**9
    with Watcher(game_ref, game_ref.open()) as watcher:
        beside.write_text("SPEED = 2", encoding="utf-8")
        os.utime(beside, ns=(saved, saved))
        assert Session(news(watcher)).first["speed"] == 2


def test_levels_and_sheets_are_read_again_and_the_rest_is_reused(tmp_path):
    folder = copy_of("starter", tmp_path)
    game_ref = GameRef(path=str(folder))
    first = game_ref.open()
    with Watcher(game_ref, first) as watcher:
        rewrite(folder / "levels/meadow.tmx", 'x="664"', 'x="600"')
        library = news(watcher).library
        assert library.assets.game_levels["meadow"].spawn_points[2].values["x"] == 600
        assert library.program is first.library.program
        rewrite(folder / "art/hero.toml", "[animations.idle]", "[animations.rest]")
        assert "rest" in news(watcher).library.assets.sheets["hero"].animations
        rewrite(folder / "machines/beetle.fsm", "machine beetle", "machine snail")
        assets = news(watcher).library.assets
        assert [each.machine for each in assets.game_levels["meadow"].spawn_points] == ["flag", "hero"]
        assert assets.game_levels["meadow"].level.path == folder / "levels/meadow.tmx"
        assert "rest" in assets.sheets["hero"].animations


def test_a_character_is_read_again(tmp_path):
    folder = write_hero(tmp_path / "hero")
    game_ref = MatchRef(str(folder), "tor")
    first = game_ref.open()
    with Watcher(game_ref, first) as watcher:
        rewrite(folder / "hero.cns", "life = 900", "life = 500")
        game = news(watcher)
    lives = [each.library.machines["hero"].model.variables["max_life"].default for each in (first, game)]
    assert (lives, game.start) == ([900, 500], first.start)


PACE = """
import json, pathlib, cavort
HERE = pathlib.Path(__file__).parent
SPEED = json.loads((HERE / "{}").read_text())

@cavort.trigger
def pace(actor) -> float:
    (HERE / "data/scores.json").write_text(str(SPEED))
    return SPEED + int((HERE / "late.txt").read_text())
"""


@pytest.mark.parametrize("name", ["tuning.json", "data/tuning.json", "tests/.tuning", "../tuning.txt"])
def test_what_game_py_reads_is_watched_and_what_it_writes_is_not(tmp_path, name):
    text = "machine main:\n    var speed = 0\n    enter: speed = pace()"
    folder = make_game(tmp_path / "g", text, {"game.py": PACE.format(name), "data/scores.json": "0"})
    data, late = write(folder / name, "1"), write(folder / "late.txt", "10")
    game_ref = GameRef(path=str(folder))
    with Watcher(game_ref, game := game_ref.open()) as watcher:
        assert Session(game).first["speed"] == 11
        assert news(watcher, 0.4) is None
        data.write_text("2", encoding="utf-8")
        assert Session(news(watcher)).first["speed"] == 12
        late.write_text("200", encoding="utf-8")
        assert Session(news(watcher)).first["speed"] == 202


def test_a_tileset_outside_the_game_and_the_icon_are_watched(tmp_path):
    tileset = '<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">{}</tileset>'
    tiles = write(tmp_path / "t.tsx", tileset.format('<image source="t.png" width="8" height="8"/>'))
    Image.new("RGB", (8, 8)).save(tmp_path / "t.png")
    level = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../../t.tsx"/>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"""
    game_ref = GameRef(path=str(make_game(tmp_path / "g", TEXT.format(1), {"levels/a.tmx": level})))
    with Watcher(game_ref, game_ref.open()) as watcher:
        rewrite(tiles, "</tileset>", '<tile id="0" type="solid"/></tileset>')
        assert news(watcher).library.assets.game_levels["a"].level.tiles[1].kind == "solid"
        for picture in ("t.png", "g/icon.png"):
            Image.new("RGB", (8, 8), "red").save(tmp_path / picture)
            assert speed(news(watcher)) == 1
