"""The commands and their options."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from tests.support import make_game, write

WALKER = """
    machine walker:
        input right, aim = 0.0
        sense distance = 9.0, ground = "grass"
        event hit(damage = 1, kind = "")
        var x = 0, life = 3, luck = 0, seen = ""
        on hit(damage): life -= damage
        tick: x += right + aim; luck = random(); seen = f"{distance} {ground}"
        state idle:
            when right -> walking
        state walking:
            when not right -> idle
"""


@pytest.fixture(autouse=True)
def _walker(tmp_path):
    write(tmp_path / "walker.fsm", WALKER)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("command", ["", "new", "run", "test", "check", "demo"])
def test_help(cli, command):
    assert "Usage:" in cli(f"{command} --help").stdout


@pytest.mark.parametrize(
    "line",
    ["dance", "run", "check", "demo nope", "new a --template nope", "run a --ticks -1", "run a --seed x"],
)
def test_wrong_usage_exits_with_2(cli, line):
    assert "Usage:" in cli(line, 2).stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run nope --headless", "nope: error: there is no such file"),
        ("run . --headless", "not a game folder"),
        ("run walker.fsm --headless --inputs nope", "no such file"),
        ("run walker.fsm --headless --machine walkr", "did you mean `walker`?"),
        ("run walker.fsm --headless --trace .", "cannot be written"),
        ("run walker.fsm --headless --record walker.fsm/a", "cannot be written"),
        ("run walker.fsm --headless --ticks 1 --screenshot walker.fsm/a.png", "cannot be"),
        ("test nope", "no such file"),
        ("test .", "nothing to test"),
        ("test walker.fsm", "no walker.inputs"),
        ("check nope", "no such file"),
        ("new .", "not an empty folder"),
        ("new walker.fsm/a", "cannot be written"),
    ],
    ids=lambda value: value[:50],
)
def test_wrong_files_exit_with_1(cli, line, words):
    assert words in cli(line, 1).output


@pytest.mark.parametrize("command", ["run --headless", "check", "test"])
def test_a_name_that_is_too_long_is_refused(cli, command):
    said = cli(f"{command} {'x' * 300}", 1).output
    assert "too long" in said or "no such file" in said  # it depends on the system and on the Python


def test_a_new_game_checks_and_passes_its_tests(cli, tmp_path):
    cli("new 'mon \"jeu\" é'" if os.name == "posix" else "new 'mon jeu é'")
    (folder,) = (path for path in tmp_path.iterdir() if path.is_dir())
    assert cli(f"check '{folder.name}'").stdout == "0 errors, 0 warnings\n"
    assert " 0 failed" in cli(f"test '{folder.name}'").stdout


def test_new_overwrites_nothing(cli, tmp_path):
    mine = write(tmp_path / "mine" / "game.toml", "precious")
    cli("new mine", 1)
    assert mine.read_text(encoding="utf-8") == "precious"


def test_demo_runs_without_a_window(cli):
    assert {row["tick"] for row in rows(cli("demo starter --headless --ticks 2 --trace -"))} == {0, 1}


def test_a_trace_has_a_row_for_each_actor_and_tick(cli, tmp_path):
    machine = """
        machine pair:
            const hidden = 1  # allow: unused
            var x = 0, other = none, name = "é"  # allow: unused
            enter: other = spawn(stone)
            tick: x += 0.5; print("x is", x)
            layer legs:
                state standing: pass
            layer arms:
                state lowered: pass
        machine stone:
            state lying: pass
    """
    write(tmp_path / "pair.fsm", machine)
    result = cli("run pair.fsm --headless --ticks 2 --trace -")
    assert result.stdout.splitlines()[2:] == [
        '{"tick": 1, "id": 1, "machine": "pair", "state": "standing+lowered", '
        '"vars": {"x": 1, "other": 2, "name": "\\u00e9"}}',
        '{"tick": 1, "id": 2, "machine": "stone", "state": "lying", "vars": {}}',
    ]
    assert result.stderr == "x is 0.5\nx is 1\n"
    assert cli("run pair.fsm --headless --ticks 2 --trace out/t.jsonl").stdout == "x is 0.5\nx is 1\n"
    assert (tmp_path / "out" / "t.jsonl").read_text(encoding="utf-8") == result.stdout


@pytest.mark.parametrize(
    ("options", "ticks"),
    [("--ticks 0", 0), ("--inputs a.inputs", 5), ("--inputs a.inputs --ticks 8", 8), ("", 600)],
)
def test_the_length_of_a_run(cli, tmp_path, options, ticks):
    write(tmp_path / "a.inputs", "4 right")
    assert len(rows(cli(f"run walker.fsm --headless --trace - {options}"))) == ticks


@pytest.mark.parametrize("end", ["final b: pass", "state b: enter: quit()"])
def test_a_run_ends_with_its_machine(cli, tmp_path, end):
    write(tmp_path / "m.fsm", f"machine m uses screens:\n state a: after 2 -> b\n {end}")
    assert [row["state"] for row in rows(cli("run m.fsm --headless --trace -"))] == ["a", "a", "b"]


def test_the_seed_of_the_command_overrides_that_of_the_script(cli, tmp_path):
    def trace(options):
        return cli(f"run walker.fsm --headless --ticks 2 --trace - {options}").stdout

    write(tmp_path / "a.inputs", "seed 7")
    assert trace("--seed 7") == trace("--inputs a.inputs") != trace("")
    assert trace("--inputs a.inputs --seed 0") == trace("")


def test_a_recording_plays_back_to_the_same_trace(cli, tmp_path):
    script = """
        1 right aim=-0.25 p2.right
        3 distance=1e-7 ground="thin \\"ice\\", é # =\\n"
        4 send hit(2, kind="a, b") to walker
        4 send hit
        6 -
    """
    write(tmp_path / "a.inputs", script)
    first = cli("run walker.fsm --headless --seed -5 --ticks 9 --inputs a.inputs --record b.inputs --trace -")
    assert rows(first)[4]["vars"]["seen"] == '1e-07 thin "ice", é # =\n'
    assert rows(first)[-1]["vars"]["life"] == 0
    assert cli("run walker.fsm --headless --inputs b.inputs --trace -").stdout == first.stdout


def test_any_seed_that_is_taken_can_be_played_back(cli):
    first = cli(f"run walker.fsm --headless --ticks 2 --seed {10**30} --record a.inputs --trace -")
    assert cli("run walker.fsm --headless --inputs a.inputs --trace -").stdout == first.stdout


@pytest.mark.parametrize("option", ["--record", "--trace"])
@pytest.mark.parametrize("victim", ["a.inputs", "walker.fsm"])
def test_what_a_run_reads_is_not_overwritten(cli, tmp_path, option, victim):
    write(tmp_path / "a.inputs", "1 right")
    before = (tmp_path / victim).read_text(encoding="utf-8")
    cli(f"run walker.fsm --headless --inputs a.inputs {option} {victim}", 1)
    assert (tmp_path / victim).read_text(encoding="utf-8") == before


def test_a_trace_and_a_recording_need_a_file_each(cli):
    assert "another name" in cli("run walker.fsm --headless --trace out --record ./out", 1).stderr


def test_a_recording_keeps_the_tick_that_faulted(cli, tmp_path):
    write(tmp_path / "m.fsm", "machine m:\n input a\n var n = 0\n tick: n = 1 / (1 - a)")
    write(tmp_path / "a.inputs", "3 a\n9 -")
    fault = cli("run m.fsm --headless --inputs a.inputs --record b.inputs", 1).stderr
    assert "on tick 3" in fault
    assert (
        cli("run m.fsm --headless --inputs b.inputs", 1).stderr.splitlines()[:-1] == fault.splitlines()[:-1]
    )


def test_a_screenshot_shows_the_last_tick(cli, tmp_path):
    make_game(tmp_path / "g", 'machine main:\n draw: draw_box(age, 0, 1, 1, "#ff0000")')
    cli("run g --headless --ticks 5 --screenshot shots/last.png")
    with Image.open(tmp_path / "shots" / "last.png") as image:
        assert image.size == (64, 32)
        assert [x for x in range(64) if image.convert("RGB").getpixel((x, 0)) == (255, 0, 0)] == [5]


def test_traces_depend_on_neither_hash_seeds_nor_drawing(tmp_path):
    write(tmp_path / "a.inputs", "0 right\n20 right jump\n60 left start\n70 -")

    def trace(hash_seed, *options):
        command = ["demo", "starter", "--headless", "--inputs", "a.inputs", "--trace", "-", *options]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output(
            [sys.executable, "-m", "cavort", *command], cwd=tmp_path, env=environment
        )

    assert trace("1") == trace("2", "--screenshot", "a.png") != b""


def test_a_failed_expectation_shows_the_values(cli, tmp_path):
    write(tmp_path / "walker.inputs", "0 right\n2 expect x == 99")
    told = "walker.inputs:2:10: error: at the end of tick 2, this does not hold: walker is in walking, x = 3"
    assert told in cli("test walker.fsm", 1).stdout
    assert told in cli("run walker.fsm --headless --inputs walker.inputs", 1).stderr


def test_one_broken_test_does_not_stop_the_others(cli, tmp_path):
    write(tmp_path / "broken.fsm", "machine broken")
    write(tmp_path / "broken.inputs", "0 -")
    write(tmp_path / "orphan.inputs", "0 -")
    write(tmp_path / "walker.inputs", "0 expect x == 0")
    assert cli("test .", 1).stdout.endswith("1 passed, 2 failed\n")


def test_check_prints_json(cli, tmp_path):
    write(tmp_path / "bad.fsm", "machine bad:\n  when true -> nowhere\n  tick: ghost = 1")
    diagnostics = [
        each for each in json.loads(cli("check bad.fsm --json", 1).stdout) if each["severity"] == "error"
    ]
    assert len(diagnostics) == 2
    assert diagnostics[0] == {
        "file": "bad.fsm",
        "line": 2,
        "column": 16,
        "severity": "error",
        "code": "unknown-name",
        "message": "there is no state `nowhere`",
    }


def test_check_takes_several_paths(cli, tmp_path):
    write(tmp_path / "walker.inputs", "0 rihgt")
    write(tmp_path / "notes.txt", "")
    output = cli("check walker.fsm walker.inputs notes.txt", 1).stdout
    assert "did you mean `right`?" in output and "cannot check this kind" in output and "2 errors" in output


def test_checking_a_folder_of_machines_checks_their_scripts(cli, tmp_path):
    write(tmp_path / "walker.inputs", "0 rihgt")
    assert "did you mean `right`?" in cli("check .", 1).stdout


def test_a_lone_machine_finds_its_base_beside_it(cli, tmp_path):
    write(tmp_path / "runner.fsm", "machine runner extends walker:\n var life = 9")
    assert rows(cli("run runner.fsm --headless --ticks 1 --trace -"))[0]["vars"]["life"] == 9
