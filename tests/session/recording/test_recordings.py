"""`--record` and `cavort replay`."""

import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from cavort.project.templates import GAMES, bundled
from tests.mugen.support import write_character
from tests.support import add_sheet, make_game, write

WALKER = """
    game:
        var steps = 0
    machine main:
        input right, jump, aim = 0.0
        const speed = 1
        var x = 0, y = 8, luck = 0, name = ""
        enter: play("walk")
        tick: x += speed * right + aim; luck = random(); game.steps += right
        state well:
            when jump -> broken: x = 1 / (x - x)
            when x > 100 and name != "?" and luck < 1 -> far
        final broken: pass
        final far: pass
"""
SETTINGS = 'size = [64, 32]\n[bindings]\naim = "stick_x"\n'
SCRIPT = '0 -\n70 right aim=0.25\n75 set name = "héllo"\n90 right\n199 -\n'


@pytest.fixture
def recorded(cli, tmp_path):
    """The trace of a run of `g` that is recorded in `r.rec`."""
    add_sheet(make_game(tmp_path / "g", WALKER, {"game.toml": SETTINGS}), "main")
    write(tmp_path / "a.inputs", SCRIPT)
    return cli("run g --headless --seed 5 --inputs a.inputs --record r.rec --trace -").stdout


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_recording_plays_the_same_run(cli, recorded):
    result = cli("replay r.rec --headless --trace -")
    assert (result.stdout, result.stderr) == (recorded, "")
    cli("replay r.rec --headless --record again.rec")
    assert Path("again.rec").read_bytes() == Path("r.rec").read_bytes()


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_game_replays(cli, name):
    script = min((GAMES / name / "tests").glob("*.inputs"))
    cli(f"demo {name} --headless --ticks 130 --record r.rec --inputs {shlex.quote(str(script))}")
    assert Path("r.rec").read_text(encoding="utf-8").count("#: checkpoint") == 3
    assert cli("replay r.rec --headless").stderr == ""


def test_a_match_with_a_character_replays(cli, tmp_path):
    write_character(tmp_path / "tiny")
    first = cli("fight tiny tor --ai 8 --skip-intro --headless --ticks 200 --record r.rec --trace -").stdout
    assert cli("replay r.rec --headless --trace -").stdout == first


def test_changed_files_and_the_first_checkpoint_that_differs_are_named(cli, recorded):
    edit("g/machines/main.fsm", "machine main:", "machine main:  # walks")
    assert (
        cli("replay r.rec --headless").stderr
        == "The game has changed since this was recorded: machines/main.fsm.\n"
    )
    edit("g/machines/main.fsm", "speed = 1", "speed = 2")
    assert "checkpoint of tick 119. It still agreed at tick 59." in cli("replay r.rec --headless", 1).stderr


def test_other_line_ends_are_no_change(cli, recorded):
    for path in map(Path, ("g/machines/main.fsm", "r.rec")):
        path.write_bytes(
            b"\xef\xbb\xbf" * (path.suffix == ".rec") + path.read_bytes().replace(b"\n", b"\r\n")
        )
    result = cli("replay r.rec --headless --trace -")
    assert (result.stdout, result.stderr) == (recorded, "")


def test_it_finds_a_game_that_has_moved_with_it_and_can_be_told_of_another(cli, recorded):
    Path("moved").mkdir()
    Path("g").rename("moved/g")
    assert "give --game PATH" in cli("replay r.rec --headless", 1).stderr
    assert cli("replay r.rec --headless --game moved/g --trace -").stdout == recorded
    Path("r.rec").rename("moved/r.rec")
    assert cli("replay moved/r.rec --headless --trace -").stdout == recorded


def test_cut_anywhere_it_plays_as_far_as_it_goes(cli, recorded):
    whole = Path("r.rec").read_bytes()
    lengths = []
    for end in range(whole.index(b"seed 5\n") + 7, len(whole), 3):
        Path("cut.rec").write_bytes(whole[:end] + b"\0" * (end % 2 * 40))
        trace = cli("replay cut.rec --headless --trace -").stdout
        assert recorded.startswith(trace)
        lengths.append(trace.count("\n"))
    assert lengths == sorted(lengths) and (lengths[0], lengths[-1]) == (0, 200)


def test_a_killed_game_leaves_a_playable_file(cli, recorded):
    command = [
        sys.executable,
        "-m",
        "cavort",
        "run",
        "g",
        "--record",
        "k.rec",
        "--ticks",
        "900000",
        "--headless",
    ]
    with subprocess.Popen(command) as game:
        while not (Path("k.rec").exists() and Path("k.rec").stat().st_size > 600) and game.poll() is None:
            time.sleep(0.002)
        game.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert game.returncode and cli("replay k.rec --headless --ticks 120 --trace -").stdout.count("\n") == 120


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a recording"),
        (b"0 right\n", "not a recording"),
        (b"\x80\x04\x95\x00\x00\x00.", "not a recording"),
        (b"# cavort recording 3\n", "version 3 of the format, and this cavort reads up to 2"),
        (b"# cavort recording 1\n#: ga", "lacks its `#: game` line"),
        (
            b'# cavort recording 1\n#: game {"demo": "../x"}\n',
            "x.rec:2:1: error: this `game` line is damaged",
        ),
        (b'# cavort recording 1\n#: game {"match": {"first": 1, "second": []}}\n', "damaged"),
    ],
)
def test_what_is_no_recording_is_refused(cli, content, message):
    Path("x.rec").write_bytes(content)
    assert message in cli("replay x.rec --headless", 1).stderr


@pytest.mark.parametrize("seed", range(25))
def test_a_damaged_recording_never_crashes(cli, recorded, seed):
    dice, data = Random(seed), bytearray(Path("r.rec").read_bytes())
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data))
        data[at : at + dice.randint(0, 3)] = dice.choice(
            [b"", b"\n", b'"', b"[]", b"-", b"\xff", b"{", b"null"]
        )
    Path("x.rec").write_bytes(data)
    cli("replay x.rec --headless --ticks 200", None)
    cli("replay r.rec --headless --ticks 1")  # or a reader that refuses everything would pass


def test_a_fault_saves_the_run_unasked(cli, recorded, monkeypatch):
    monkeypatch.setenv("CAVORT_DATA", "my data")
    write(Path("f.inputs"), "3 right\n80 jump\n")
    fault, advice = cli("run g --headless --inputs f.inputs", 1).stderr.split(
        "The run is saved. To see it again: cavort "
    )
    assert "on tick 80" in fault and cli(f"{advice} --headless", 1).stderr == fault
    assert len(list(Path("my data").rglob("*.recording"))) == 1


def test_a_recording_becomes_a_test_that_can_fail(cli, recorded):
    cli("replay r.rec --test g/tests/walk.inputs")
    text = Path("g/tests/walk.inputs").read_text(encoding="utf-8")
    assert (
        "199 expect main: active(far) and x == 134 and y == 8\n199 expect main: game.steps == 129\n" in text
    )
    assert str(Path.cwd()) not in text and "2 expectations" in cli("test g").stdout
    edit("g/machines/main.fsm", "speed = 1", "speed = 2")
    cli("test g", 1)


def test_a_gif_of_some_ticks(cli, recorded):
    cli("replay r.rec --gif out/a.gif --from 70 --ticks 100 --scale 2")
    with Image.open("out/a.gif") as gif:
        lefts, lasting = [], 0
        for frame in range(gif.n_frames):
            gif.seek(frame)
            lefts.append(gif.convert("L").point(lambda level: level > 250).getbbox()[0])
            lasting += gif.info["duration"]
        assert (gif.size, lasting, len(lefts)) == ((128, 64), 500, 15)
    assert lefts == sorted(set(lefts)) and lefts[0] == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from 500 --headless", "has 200 ticks"),
        ("--gif r.rec", "would overwrite"),
        ("--record r.rec --headless", "would overwrite"),
        ("--gif a.gif --from 200", "no ticks"),
        ("--gif a.gif --ticks 900000", "holds at most"),
    ],
)
def test_slips_are_refused_and_lose_nothing(cli, recorded, options, message):
    before = Path("r.rec").read_bytes()
    assert message in cli(f"replay r.rec {options}", 1).stderr and Path("r.rec").read_bytes() == before


def test_in_a_window_it_seeks_and_opens_the_debugger_at_its_end(cli, recorded, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(name, "dummy")
    pages = []

    def show(overlay, picture, page, *_):
        pages.append(page)
        overlay._window.closed = bool(page) or len(pages) > 300

    monkeypatch.setattr("cavort.session.main_loop.FixedTimestep.wait", lambda _: 1)
    monkeypatch.setattr("cavort.devtools.debugger.ui.overlay.Overlay.show", show)
    cli("replay r.rec --from 150")
    assert (len(pages), pages[-1].tick, pages[-1].paused) == (50, 199, True)
