"""No command replaces anything but its own earlier output, and a failure leaves that whole."""

import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from PIL import Image

from cavort.session.driver import Driver
from cavort.session.outputs import ledger
from tests.support import add_sheet, make_game, write

MAIN = """
    machine main:
        input jump
        var x = 4, y = 4
        enter: play("walk")
        tick: x += 1
        state low:
            when jump -> high
        state high:
            after 3 -> low
"""
DESIGN = "state,none,jump\nlow,-,high\nhigh,low,-\n"
# Each command with the suffix of its output. Its two variants write different content.
COMMANDS = {
    "screenshot": ("run g --headless --ticks {n} --screenshot {out}", ".png"),
    "record": ("run g --headless --ticks {n} --record {out}", ".inputs"),
    "trace": ("run g --headless --ticks {n} --trace {out}", ".jsonl"),
    "gif": ("replay run.rec --ticks {n} --gif {out}", ".gif"),
    "test": ("replay run.rec --ticks {n} --test {out}", ".inputs"),
    "filter": ("filter in.png {out} --hue {n}0", ".png"),
    "view": ("view g/art/main.toml --only {animation} --screenshot {out}", ".png"),
    "fsm": ("table design{n}.csv --format fsm -o {out}", ".fsm"),
    **{
        form: (f"table design{{n}}.csv --format {form} -o {{out}}", suffix)
        for form, suffix in {"csv": ".csv", "markdown": ".md", "html": ".html", "terminal": ".txt"}.items()
    },
    **{
        form: (f"graph design{{n}}.csv --format {form} -o {{out}}", f".{form}")
        for form in ("mermaid", "dot", *(("svg", "png") if shutil.which("dot") else ()))
    },
}
KNOWN_BY_FORM = {"record", "trace", "markdown", "html", "terminal", "mermaid", "dot", "svg"}
every_command = pytest.mark.parametrize("name", COMMANDS)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes, modes and /dev")


@pytest.fixture(autouse=True)
def project(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("CAVORT_CACHE", str(tmp_path / "cache"))
    add_sheet(make_game(Path("g"), MAIN), "main")
    write(Path("design4.csv"), DESIGN)
    write(Path("design9.csv"), DESIGN + "spare,low,high\n")
    Image.new("RGB", (4, 4), "red").save("in.png")
    cli("run g --headless --ticks 12 --record run.rec")


@pytest.fixture
def make(cli):
    def run(name, out=None, n=4, status=0):
        line, suffix = COMMANDS[name]
        out = Path(out or f"out{suffix}")
        result = cli(line.format(n=n, out=out.as_posix(), animation="idle" if n == 4 else "walk"), status)
        return result.stderr if status else out

    return run


def assert_refused(make, name, path, n=9):
    before = Path(path).read_bytes()
    message = make(name, path, n, status=1)
    assert "would overwrite" in message and str(path) in message
    assert Path(path).read_bytes() == before


@every_command
def test_what_people_made_is_never_replaced(make, name):
    Image.new("RGB", (64, 32), "blue").save("g/icon.png")
    Image.new("RGB", (64, 32), "blue").save("as_large_as_the_view.png")
    Image.new("RGB", (64, 32), "blue").save("drawn.gif")
    texts = {
        "g/tests/jump.inputs": "version 1\nseed 0\n5 jump\n5 expect main: active(high)\n",
        "g/data/loot.csv": DESIGN,
        "g/README.md": "# g\n\n## Notes\n\n| a | b |\n",
        "kfm/kfm.cns": "[Statedef 200]\n",
        "log.jsonl": '{"tick": 3, "note": "mine"}\n',
    }
    victims = [write(Path(path), text) for path, text in texts.items()]
    victims += map(Path, ("g/icon.png", "as_large_as_the_view.png", "drawn.gif", "g/art/main.png"))
    for path in victims:
        if name != "filter" or path.suffix in (".png", ".gif"):
            assert_refused(make, name, path)


@every_command
def test_a_command_repeats_onto_its_own_output(make, name):
    path = make(name)
    first = path.read_bytes()
    assert make(name, n=9).read_bytes() != first
    assert make(name).read_bytes() == first
    path.write_bytes(b"")
    assert make(name).read_bytes() == first and not list(Path().glob(".*"))


@every_command
def test_output_from_another_computer_or_release(make, name):
    """Either leaves no note. Then it is known by its form, or by being what would be written."""
    path = make(name)
    shutil.rmtree("cache")
    make(name)
    shutil.rmtree("cache", ignore_errors=True)
    if name in KNOWN_BY_FORM:
        make(name, n=9)
    else:
        assert_refused(make, name, path)


@every_command
@pytest.mark.parametrize("noted", [True, False])
def test_output_that_was_edited_is_a_source(make, name, noted):
    path = make(name)
    if path.suffix in (".png", ".gif"):
        with Image.open(path) as image:
            painted = image.convert("RGB")
        painted.putpixel((1, 1), (1, 222, 3))
        painted.save(path)
    else:
        addition = "3 expect main: x > 0\n" if path.suffix == ".inputs" else "# Mine.\n"
        path.write_bytes(path.read_bytes() + addition.encode())
    if not noted:
        shutil.rmtree("cache")
    assert_refused(make, name, path, n=4)


@pytest.mark.parametrize("name", ["record", "test", "csv", "fsm", "markdown", "mermaid"])
def test_an_edit_that_keeps_the_form_counts_too(make, name):
    path = make(name)
    path.write_bytes(path.read_bytes().replace(b"low", b"flat").replace(b"seed 0", b"seed 5"))
    assert_refused(make, name, path, n=4)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("filter", "screenshot"),
        ("screenshot", "filter"),
        ("test", "record"),
        ("record", "trace"),
        ("fsm", "csv"),
    ],
)
def test_output_of_another_kind_is_not_replaced(make, first, second):
    assert_refused(make, second, make(first))


def test_a_folder_may_move_but_a_renamed_output_is_meant_to_be_kept(make):
    make("filter", "a/out.png")
    Path("a").rename("b")
    make("filter", "b/out.png", n=9).rename("b/ghost.png")
    assert_refused(make, "filter", Path("b/ghost.png"), n=4)


def test_own_output_that_the_command_reads_is_not_replaced(cli, make):
    make("screenshot", "g/art/title.png")
    make("screenshot", "g/art/title.png", n=9)
    make("fsm", "g/machines/design4.fsm")
    write(Path("g/machines/title.fsm"), "machine title:\n    state shown: pass\n")
    make("csv", "g/machines/out.csv")
    for line in (
        "run g --headless --ticks 1 --screenshot g/art/title.png",
        "view g/art/title.png --screenshot g/art/title.png",
        "table g --machine main -o g/machines/out.csv",
        "run g --headless --inputs run.rec --record ./run.rec",
    ):
        assert "the command reads it" in cli(line, 1).stderr


def test_the_refusal_comes_before_the_run(cli):
    result = cli("run g --headless --ticks 3 --trace - --record new.rec --screenshot g/art/main.png", 1)
    assert result.stdout == "" and not Path("new.rec").exists()
    result = cli("run g --headless --ticks 3 --trace - --screenshot in.png/a.png", 1)
    assert result.stdout == "" and "cannot be written" in result.stderr
    assert "would overwrite" in cli("run g --headless --trace one --record ./one", 1).stderr


@pytest.mark.parametrize("line", ["demo starter", "fight sable tor"])
def test_every_command_that_plays_is_guarded(cli, line):
    assert "would overwrite" in cli(f"{line} --headless --ticks 1 --record in.png", 1).stderr


@posix
@pytest.mark.parametrize("name", ["screenshot", "record", "filter", "csv"])
def test_links(make, name):
    Path("soft.png").symlink_to("g/art/main.png")
    os.link("g/art/main.png", "hard.png")
    for path in ("soft.png", "hard.png"):
        assert_refused(make, name, path)
    assert "would overwrite" in make(name, "nowhere/../g/art/main.png", status=1)
    Path("link.png").symlink_to("far/real.png")
    first = make(name, "link.png").read_bytes()
    os.link("far/real.png", "backup.png")
    make(name, "link.png", n=9)
    assert Path("link.png").is_symlink() and Path("far/real.png").read_bytes() != first
    assert Path("backup.png").read_bytes() == first


@posix
def test_a_file_keeps_its_mode(make):
    make("csv").chmod(0o640)
    assert make("csv", n=9).stat().st_mode & 0o777 == 0o640


@posix
@pytest.mark.parametrize("name", ["screenshot", "record", "trace", "gif", "test", "filter", "csv"])
def test_pipes_and_devices_are_written_to(make, name):
    pipe, read = Path("pipe.png"), []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: read.append(pipe.read_bytes()), daemon=True)
    reader.start()
    make(name, pipe)
    reader.join(30)
    assert read == [make(name).read_bytes()] and pipe.is_fifo()
    Path("null.png").symlink_to(os.devnull)
    assert make(name, "null.png").is_char_device()


@posix
def test_standard_output_may_be_a_file_that_is_added_to(cli):
    line = "run g --headless --ticks 2 --record /dev/null --screenshot /dev/null --trace"
    with write(Path("log"), "before\n").open("a") as log:
        subprocess.run([sys.executable, "-m", "cavort", *line.split(), "/dev/stdout"], stdout=log, check=True)
        cli(f"{line} /dev/fd/{log.fileno()}")
    assert Path("log").read_text(encoding="utf-8") == "before\n" + 2 * cli(f"{line} -").stdout


@pytest.mark.parametrize("name", [each for each in COMMANDS if each != "record"])
def test_a_full_disk_leaves_the_earlier_file_whole(make, name, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = make(name).read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in make(name, n=9, status=1)
    assert Path(f"out{COMMANDS[name][1]}").read_bytes() == before and not list(Path().glob(".*"))


@pytest.mark.parametrize("name", ["screenshot", "trace", "gif", "test"])
def test_an_interrupted_run_leaves_the_earlier_file_whole(make, name, monkeypatch):
    def interrupted(driver, live=None, tick=Driver.run_tick):
        if driver.history.tick == 6:
            raise KeyboardInterrupt
        return tick(driver, live)

    path = make(name)
    before = path.read_bytes()
    monkeypatch.setattr(Driver, "run_tick", interrupted)
    make(name, n=9, status=1)
    assert path.read_bytes() == before and not list(Path().glob(".*"))


def test_a_run_that_never_starts_replaces_nothing(cli, make):
    paths = [make("record"), make("trace")]
    before = [each.read_bytes() for each in paths]
    cli("replay run.rec --headless --from 99 --record out.inputs --trace out.jsonl", 1)
    assert [each.read_bytes() for each in paths] == before


def test_after_a_fault_the_trace_is_new_and_a_whole_test_stays(cli, make):
    test, trace = make("test").read_bytes(), make("trace", n=9)
    write(Path("g/machines/main.fsm"), MAIN.replace("x += 1", "x += 1; y = 1 / (x - 7)"))
    message = cli("replay run.rec --test out.inputs --trace out.jsonl --gif new.gif", 1).stderr
    assert "out.inputs is left as it was" in message and Path("out.inputs").read_bytes() == test
    assert len(trace.read_text(encoding="utf-8").splitlines()) == 2 and Path("new.gif").exists()


def test_a_recording_outlasts_a_kill_and_can_then_be_replaced(cli, make):
    path = make("record")
    line = "run g --headless --ticks 900000 --record out.inputs --trace out.jsonl"
    with subprocess.Popen([sys.executable, "-m", "cavort", *line.split()]) as process:
        while process.poll() is None and b"checkpoint 119 " not in path.read_bytes():
            time.sleep(0.01)
        process.kill()
    cli("replay out.inputs --headless --ticks 120")
    make("record")
    make("trace")


@pytest.mark.parametrize("name", ["record", "trace"])
def test_a_file_that_was_cut_short_anywhere_is_still_known(make, name):
    path = make(name, n=2)
    whole = path.read_bytes()
    for lost in range(1, 40, 3):
        shutil.rmtree("cache", ignore_errors=True)
        path.write_bytes(whole[:-lost])
        make(name)


def test_a_trace_grows_in_place_during_play(cli, make, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(name, "dummy")
    rows = []

    def watched(driver, live=None, tick=Driver.run_tick):
        effects = tick(driver, live)
        rows.append(len(Path("out.jsonl").read_text(encoding="utf-8").splitlines()))
        return effects

    make("trace", n=9)
    monkeypatch.setattr(Driver, "run_tick", watched)
    cli("run g --ticks 3 --trace out.jsonl")
    assert rows[:3] == [1, 2, 3]


def test_the_ledger_stays_small_and_may_be_unwritable(make, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_NOTES", 4)
    for number in range(9):
        make("csv", f"{number}.csv")
    assert len(list(Path("cache/outputs").iterdir())) <= 4
    monkeypatch.setenv("CAVORT_CACHE", "in.png")
    assert make("csv").read_bytes() == make("csv").read_bytes()
