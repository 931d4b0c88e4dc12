"""What a recording knows of its game's files, and what it does not tell of whoever made it."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from cavort.devtools.debugger.debugger import Debugger
from cavort.project.game_ref import GameRef
from cavort.session.recording.crash_dump import write_crash_dump
from cavort.session.recording.recorder import header_of
from cavort.session.reporter import Reporter
from cavort.session.rewind import RewindBuffer
from cavort.session.script_player import TickInput
from cavort.session.session import Session
from tests.mugen.support import write_character
from tests.support import make_game, write

MAIN = """
    machine main:
        var ticks = 0, word = ""
        tick:
            ticks += 1
            if ticks == 70: word = chapter(2)
            print(word)
"""
FILES = {
    "game.py": """
        import cavort, colorsys, helper
        from parts import deep

        @cavort.trigger
        def chapter(actor, number: int) -> str:
            (helper.HERE / "log.txt").write_text(str(id(actor)))
            (helper.HERE / "log.txt").read_text()
            return (helper.HERE / "data" / f"{number}.txt").read_text()

        def heights():
            return helper.HERE / "heights.png"
    """,
    "helper.py": """
        from pathlib import Path
        HERE = Path(__file__).parent
        LOOT = (HERE / "data/loot.csv").read_text(), (HERE.parent / "common/prices.csv").read_text()
    """,
    "parts/deep.py": "",
    "levels/one.tmx": """
        <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../../common/t.tsx"/>
        <objectgroup name="a"><object id="1" template="../../common/door.tx" x="1" y="1"/></objectgroup></map>
    """,
    "../common/t.tsx": """
        <tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
        <image source="t.png" width="8" height="8"/></tileset>
    """,
    "../common/door.tx": '<template><object width="4" height="4"/></template>',
    **dict.fromkeys(["data/loot.csv", "data/2.txt", "../common/prices.csv", "heights.png"], "1"),
    **dict.fromkeys(["data/unread.csv", "make_art.py", "art/notes.json"], "1"),
}
READ = """game.py helper.py parts/deep.py data/loot.csv data/2.txt heights.png ../common/prices.csv
    ../common/t.tsx ../common/door.tx levels/one.tmx machines/main.fsm game.toml""".split()  # noqa: SIM905


def touch(path):
    with Path(path).open("a", encoding="utf-8") as file:
        file.write("\n")


def changes(cli, options=""):
    found = re.search(
        "since this was recorded: (.*)\\.\n", cli(f"replay r.rec --headless {options}", None).stderr
    )
    return found[1] if found else ""


def files_of(text):
    return {name for line in re.findall("(?m)^#: files (.*)", text) for name in json.loads(line)}


@pytest.fixture
def game(tmp_path):
    make_game(tmp_path / "g", MAIN, FILES)
    Image.new("RGB", (8, 8)).save(tmp_path / "common" / "t.png")
    return tmp_path / "g"


def test_it_lists_what_the_game_reads_and_nothing_else(cli, game):
    for _ in range(2):  # the second time, its modules come from their bytecode
        cli("run g --headless --ticks 80 --record r.rec")
        assert files_of(Path("r.rec").read_text("utf-8")) == set(READ) and changes(cli) == ""


@pytest.mark.parametrize("name", READ)
def test_each_of_those_is_named_when_it_changes(cli, game, name):
    cli("run g --headless --ticks 80 --record r.rec")
    touch(game / name)
    assert changes(cli) == name


def test_a_file_that_has_gone_or_come_is_named(cli, game):
    cli("run g --headless --ticks 80 --record r.rec")
    (game / "data" / "2.txt").unlink()
    write(game / "machines" / "more.fsm", "machine more: pass")
    assert changes(cli) == "data/2.txt, machines/more.fsm"


def test_a_run_that_is_saved_after_a_fault_lists_what_was_read_during_play(game):
    game_ref = GameRef(path=str(game))
    loaded = game_ref.open()
    rewind_buffer, at_start = RewindBuffer(Session(loaded)), game_ref.fingerprint(loaded)
    for _ in range(80):
        rewind_buffer.step()
    assert files_of(write_crash_dump(rewind_buffer, game_ref, at_start).read_text("utf-8")) == set(READ)


def test_a_characters_files_in_subfolders_are_named_and_namesakes_kept_apart(cli, tmp_path):
    for side in "ab":
        folder = tmp_path / side / "tiny"
        write_character(folder)
        [definition] = folder.glob("*.def")
        text = definition.read_text("utf-8")
        definition.write_text(re.sub(r"(?i)\[files\]", "[Files]\nst1 = more/extra.st", text), "utf-8")
        write(folder / "more" / "extra.st", "[Statedef 9000]\n")
    cli("fight a/tiny b/tiny --headless --ticks 2 --record r.rec")
    assert changes(cli) == ""
    touch("a/tiny/more/extra.st")
    assert changes(cli) == "tiny (1)/more/extra.st"
    touch("b/tiny/more/extra.st")
    assert changes(cli) == "tiny (1)/more/extra.st, tiny/more/extra.st"


def test_a_run_with_a_reload_says_so_and_plays_whole(cli, tmp_path):
    source = "machine main:\n    input {0}\n    var x = 0\n    tick: x += {0}\n"
    make_game(tmp_path / "g", source.format("left"))
    game_ref = GameRef(path="g")
    loaded = game_ref.open()
    with ExitStack() as files:
        reporter = Reporter(files)
        reporter.record(Path("r.rec"), header_of(game_ref, game_ref.fingerprint(loaded), Path("r.rec")))
        debugger = Debugger(Session(loaded), reporter)
        debugger.run_ticks(5, lambda: TickInput(frozenset(["left"])))
        write(Path("g/machines/main.fsm"), source.format("right"))
        debugger.reload(game_ref.open())
        debugger.run_ticks(5, lambda: TickInput(frozenset(["right"])))
    saved = write_crash_dump(debugger.history, game_ref, game_ref.fingerprint(loaded))
    for path in ("r.rec", saved):
        result = cli(f"replay '{path}' --headless --trace -", 1)
        assert "edited and reloaded" in result.stderr and result.stdout.count("\n") == 10


def log_in(monkeypatch, home, name):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("LOGNAME", name)


@pytest.mark.parametrize("recording", ["users/zoe/runs", "drives/zoe/stick", "other"])
@pytest.mark.parametrize("place", ["users/zoe/games", "drives/zoe/stick", "other"])
def test_it_finds_its_game_without_telling_who_made_it(cli, tmp_path, monkeypatch, place, recording):
    log_in(monkeypatch, tmp_path / "users" / "zoe", "zoe")
    prices = write(tmp_path / "users" / "zoe" / "prices.csv", "1")
    make_game(tmp_path / place / "g", "machine main: pass", {"game.py": f"open({str(prices)!r}).close()"})
    cli(f"run {place}/g --headless --ticks 2 --record {recording}/r.rec")
    assert "zoe" not in Path(recording, "r.rec").read_text("utf-8")
    assert cli(f"replay {recording}/r.rec --headless").stderr == ""
    Path(recording, "r.rec").rename("r.rec")
    touch(prices)
    assert changes(cli).endswith("prices.csv")


def test_it_finds_a_game_that_went_with_it_to_another_user(cli, tmp_path, monkeypatch):
    log_in(monkeypatch, tmp_path / "zoe", "zoe")
    make_game(tmp_path / "zoe" / "work" / "g", "machine main: pass")
    cli("run zoe/work/g --headless --ticks 2 --record zoe/work/runs/r.rec")
    Path("zoe/work").rename("sent")
    log_in(monkeypatch, tmp_path / "max", "max")
    assert cli("replay sent/runs/r.rec --headless").stderr == ""


def test_a_fighter_in_the_home_folder_does_not_name_it(cli, tmp_path, monkeypatch):
    log_in(monkeypatch, tmp_path / "zoe", "zoe")
    write_character(tmp_path / "zoe")
    cli("fight zoe tor --headless --ticks 2 --record r.rec")
    assert "zoe" not in Path("r.rec").read_text("utf-8") and changes(cli) == ""
