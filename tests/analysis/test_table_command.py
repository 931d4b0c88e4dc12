"""`cavort table` from outside: its formats, its refusals, and the way back from a spreadsheet."""

import csv
import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from rich.cells import cell_len

from cavort.cli.main import main
from cavort.project.templates import GAMES
from tests.support import write

STATES = """
    input arrow, jump
    state standing:
        when not (floor or ceiling or wall) -> falling
        when arrow and not wall -> walking
        when jump and not ceiling -> jumping
    state walking:
        when not floor -> falling
        when jump and not ceiling -> jumping
        when wall or not arrow -> standing
    state jumping:
        ignore rest
        when ceiling or age >= 20 -> falling
    state falling:
        when floor -> standing
"""
DECLARED = "machine sprite:\n    sense floor, ceiling, wall" + STATES
STANDING = """state,environment,none,arrow,jump
standing,none,falling,falling,falling
standing,floor,standing,walking,jumping
standing,ceiling,standing,walking,standing
standing,wall,standing,standing,jumping
"""
AWKWARD = r"""
    machine 狐:
        var x = 0, name = ""
        state _idle_:
            when name == "<b>|*a*[red]`&amp;\x1b[2J;=1" -> 走る
            when -x > 2 -> 走る
        state 走る:
            pass
"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "sprite.fsm", DECLARED)
    write(tmp_path / "awkward.fsm", AWKWARD)

    def invoke(line, status=0):
        result = CliRunner().invoke(main, ["table", *shlex.split(line)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output_bytes.decode()

    return invoke


@pytest.mark.parametrize("text", [DECLARED, "machine sprite uses platformer:" + STATES])
def test_the_classic_table(table, text):
    write(Path("m.fsm"), text)
    assert table("m.fsm --state standing --format csv") == STANDING


def test_a_kits_sense_is_a_row_only_if_it_is_read(table):
    write(
        Path("m.fsm"), "machine m uses platformer:\n    sense wet\n    state s:\n        when wall -> stay\n"
    )
    assert table("m.fsm --format csv --kind environment").startswith("state \\ environment,none,wall,wet\n")


def test_forgotten_cells(table):
    assert "\nfalling,none,falling,,\n" in table("sprite.fsm --format csv")
    assert "| none | *falling* | **(forgotten)** |" in table("sprite.fsm --format markdown")
    assert '<td class="forgotten">' in table("sprite.fsm --format html")
    assert "│ (forgotten) │" in table("sprite.fsm")


def test_combinations_are_ordered_to_read_back(table):
    head, *rows = csv.reader(io.StringIO(table("sprite.fsm --format csv --combinations --state standing")))
    assert head[2:] == ["none", "arrow+jump", "arrow", "jump"]
    assert [row[1].count("+") for row in rows] == [0, 0, 0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize("options", ["--combinations", "--combinations --kind input", ""])
def test_a_table_read_back_gives_the_same_table(table, options):
    table(f"sprite.fsm {options} -o sheet.csv")
    table("sheet.csv -o again.fsm")
    # Which cells count as forgotten may differ, so an empty one is compared as the state's own name.
    first, *others = (
        [
            [cell or row[0] for cell in row]
            for row in csv.reader(io.StringIO(table(f"{name} {options} --format csv")))
        ]
        for name in ("sprite.fsm", "sheet.csv", "again.fsm")
    )
    assert others == [first, first]


def test_a_table_of_senses_alone_reads_back(table):
    sheet = "state \\ environment,none,wet,hot\ndry,dry,damp,dry\ndamp,damp,damp,dry\n"
    write(Path("sheet.csv"), sheet)
    table("sheet.csv --kind environment --combinations -o again.csv")
    assert table("again.csv --kind environment --format csv") == table(
        "sheet.csv --kind environment --format csv"
    )


def test_a_condition_does_not_hide_a_forgotten_input(table):
    write(Path("m.fsm"), "machine m:\n input a\n state s:\n  when a -> t\n state t:\n  after 9 -> s\n")
    assert r"**s if age \>= 9, else (forgotten)**" in table("m.fsm --format markdown")
    assert table("m.fsm --format csv").endswith(',"s if age >= 9, else t"\n')


def test_users_text_stays_text(table):
    literal = r"&lt;b&gt;|*a*[red]`&amp;amp;\x1b[2J;=1"
    assert literal in table("awkward.fsm --format html")
    rendered = MarkdownIt().enable("table").render(table("awkward.fsm --format markdown"))
    assert literal in rendered
    assert "<td>_idle_</td>" in rendered
    assert r"<b>|*a*[red]`&amp;\x1b[2J;=1" in table("awkward.fsm")
    moves = table("awkward.fsm --format csv --kind moves")
    assert ",'-x > 2\n" in moves
    assert ";=" not in moves


@pytest.mark.parametrize("line", ["awkward.fsm", f"'{GAMES}/starter' --machine hero --combinations"])
def test_terminal_tables_line_up_and_fit(table, line):
    for box in table(line).split("╭")[1:]:
        widths = {cell_len(each) for each in f"╭{box[: box.index('╯') + 1]}".splitlines()}
        assert len(widths) == 1
        assert widths.pop() <= 120


def test_output_is_utf8_on_any_console(table):
    command = [sys.executable, "-m", "cavort", "table", "awkward.fsm"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert done.stdout.decode() == table("awkward.fsm")


@pytest.mark.parametrize(
    ("inputs", "second", "message"),
    [("jump, notes", "b", "as notes"), ("jump, Jump", "b", "`Jump` would be"), ("jump", "A", "`A` would be")],
)
def test_a_csv_that_would_read_back_as_another_machine_is_refused(table, inputs, second, message):
    states = f" state a:\n  when jump -> {second}\n state {second}:\n  when not jump -> a\n"
    write(Path("m.fsm"), f"machine m:\n input {inputs}\n{states}")
    assert message in table("m.fsm --combinations -o m.csv", 1) and not Path("m.csv").exists()
    table("m.fsm --combinations -o m.md")


def test_the_input_is_never_overwritten(table):
    table("sprite.fsm -o sheet.csv")
    before = Path("sheet.csv").read_bytes()
    assert "overwrite" in table("sheet.csv --kind moves -o ./sheet.csv", 1)
    assert "overwrite" in table("sheet.csv -o sprite.fsm", 1)
    assert (Path("sheet.csv").read_bytes(), Path("sprite.fsm").read_text(encoding="utf-8")) == (
        before,
        DECLARED,
    )


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("sprite.fsm --state standin", 1, "did you mean `standing`?"),
        ("sprite.fsm --format fsm", 2, "must be a .csv"),
        ("sprite.fsm -o table.pdf", 2, "names no format"),
        ("wide.fsm --combinations", 1, "limit of 100,000 cells"),
        ("wide.fsm --state c", 1, "only passed through"),
    ],
)
def test_refusals(table, line, status, message):
    inputs = ", ".join(f"b{n}" for n in range(60))
    write(Path("wide.fsm"), f"machine m:\n input {inputs}\n state s:\n  pass\n choice c:\n  else -> s\n")
    assert message in table(line, status)
