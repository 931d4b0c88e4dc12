"""The program for players, run here without being packed."""

import re

import pytest
from PIL import Image

from cavort.base.packed import GAME_FILES
from cavort.platform import backend
from cavort.platform.input.events import (
    KeyDown,
)
from cavort.platform.window import Window
from cavort.project.key_names import SCANCODES
from cavort.session.packed.entry_point import main
from cavort.session.packed.manifest import Manifest
from tests.support import RED, make_game

FAULTY = """
    machine main:
        var n = 3
        var unused = 0
        state counting:
            tick:
                n -= 1
                print(6 / n)
        state never:
            pass
"""
pytestmark = pytest.mark.filterwarnings("default")  # so that pytest puts back the filters that `main` sets


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("CAVORT_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    Manifest("g", "", "g").write(tmp_path)
    return make_game(tmp_path / GAME_FILES / "g", FAULTY)


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(backend.display, "alert", lambda title, message: shown.append(message) or True)
    return shown


def test_players_get_no_warnings_debugger_or_watcher(game, tmp_path, monkeypatch, capsys):
    press = KeyDown(SCANCODES["f1"][0])
    monkeypatch.setattr(Window, "poll", lambda _: [press])
    monkeypatch.setattr(
        "cavort.devtools.debugger.driver.run_command",
        lambda *_: pytest.fail("the debugger was given an order"),
    )
    monkeypatch.setattr(
        "cavort.devtools.debugger.driver.Watcher", lambda *_: pytest.fail("files are watched")
    )
    assert main(tmp_path, ["--ticks", "2"]) == 0
    assert capsys.readouterr() == ("3\n6\n", "")


def test_a_fault_is_shown_logged_and_can_be_replayed(game, tmp_path, boxes, cli):
    assert main(tmp_path, []) == 1
    [recording] = (tmp_path / "data").glob("*/faults/*.recording")
    log = (tmp_path / "data/g/faults/last-error.txt").read_text(encoding="utf-8")
    assert "main.fsm:7" in boxes[0] and recording.name in boxes[0]
    assert "on tick 2" in log and recording.name in log
    moved = game.rename(tmp_path / "source")
    said = cli(f"replay '{recording}' --game '{moved}' --headless", status=1).output
    assert "on tick 2" in said and "has changed" not in said


def test_a_bug_of_the_engine_also_leaves_a_recording(game, tmp_path, boxes, monkeypatch):
    monkeypatch.setattr(Window, "poll", lambda _, frames=iter([[]] * 2): next(frames))  # noqa: B008
    make_game(game, "machine main:\n    state idle:\n        pass\n")
    assert main(tmp_path, []) == 1
    assert "StopIteration" in boxes[0] and list((tmp_path / "data").rglob("*.recording"))


def test_a_failure_to_start_is_shown_unless_nobody_is_there(game, tmp_path, boxes, capsys):
    (game / "machines" / "main.fsm").unlink()
    assert main(tmp_path, ["--headless"]) == 1
    assert boxes == [] and "at least one .fsm" in capsys.readouterr().err
    assert main(tmp_path, []) == 1
    assert "at least one .fsm" in boxes[0] and "last-error.txt" in boxes[0]


def test_it_runs_without_a_console(game, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    assert main(tmp_path, ["--headless", "--ticks", "2", "--trace", "-"]) == 0


def test_the_window_wears_the_games_icon(game, tmp_path, monkeypatch):
    worn, set_icon = [], Window.set_icon
    monkeypatch.setattr(Window, "set_icon", lambda window, icon: worn.append(icon) or set_icon(window, icon))
    Image.new("RGB", (16, 8), RED).save(game / "icon.png")
    assert main(tmp_path, ["--ticks", "1"]) == 0
    assert (worn[0].size, worn[0].get_at((0, 64)), worn[0].get_at((0, 63)).a) == ((256, 256), (*RED, 255), 0)


@pytest.mark.parametrize("words", [["--debug"], ["--scale", "0"], ["--ticks", "many"]])
def test_wrong_usage_has_status_2(game, tmp_path, words):
    with pytest.raises(SystemExit, match="2"):
        main(tmp_path, words)


READER = """
    import cavort, pathlib, pygame
    HERE = pathlib.Path(__file__).parent

    @cavort.action
    def fail(actor):
        {}
"""


def reports_of(tmp_path, monkeypatch, capsys, boxes, line, data="zoe q/data", pack="zoe q/My Games"):
    """The box, the log, the console and the recording, after that line of Python has failed."""
    for name, value in {"HOME": "zoe q", "USERPROFILE": "zoe q", "CAVORT_DATA": data}.items():
        monkeypatch.setenv(name, str(tmp_path / value))
    monkeypatch.setenv("LOGNAME", "zoe")
    home = tmp_path / pack
    make_game(home / GAME_FILES / "g", "machine main:\n    tick: fail()\n", {"game.py": READER.format(line)})
    Manifest("g", "g", "g").write(home)
    assert main(home, []) == 1
    [log], [recording] = ((tmp_path / data).rglob(each) for each in ("last-error.txt", "*.recording"))
    return boxes[0], log.read_text("utf-8"), capsys.readouterr().err, recording.read_text("utf-8")


@pytest.mark.parametrize("places", [(), ("drive/data", "drive/zoe/My Games")], ids=["at home", "on a drive"])
@pytest.mark.parametrize(
    "line",
    [
        "1 / 0",
        "(HERE / 'data' / 'late.csv').read_text()",
        "(pathlib.Path.home() / 'notes.txt').read_text()",
        "open(HERE.parents[2] / 'other place' / 'x.txt')",
        "import getpass; raise KeyError(getpass.getuser())",
    ],
    ids=range(5),
)
def test_reports_tell_nothing_of_the_player(game, tmp_path, monkeypatch, capsys, boxes, line, places):
    box, log, said, recording = reports_of(tmp_path, monkeypatch, capsys, boxes, line, *places)
    for text in (box, log, said, recording):
        assert not re.search(r"zoe|My Games|(?<![^\s'\"])(/|[A-Z]:\\)\w", text), text
    assert re.search(r"machines.main\.fsm:2", log) and 'File "game.py", line 6' in log
    assert re.search(r"(~|CAVORT_DATA%?)\W(data\W)?g\Wfaults", box)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("(HERE / 'data' / 'late.csv').read_text()", "data/late.csv"),
        ("import mods", "mods"),
        ("pygame.image.load(HERE / 'map.png')", "A file that the game needs"),
    ],
)
def test_a_file_that_was_left_out_is_named_as_the_cause(
    game, tmp_path, monkeypatch, capsys, boxes, line, name
):
    for text in reports_of(tmp_path, monkeypatch, capsys, boxes, line)[:3]:
        assert f"{name} is not in this pack" in text and "`include`" in text
