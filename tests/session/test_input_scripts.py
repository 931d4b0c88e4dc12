"""Input scripts: the forms that people type, and their mistakes."""

import pytest

from tests.support import make_game, write

MACHINE = """
    machine m:
        input left, jump, µ, aim = 0.0
        sense distance = 9.0
        event hit(damage = 1), heal
        var life = 9
        on hit(damage): life -= damage
        state idle: pass
"""
CLEAN = "# été\n0 left aim=0.5\n2 jump distance=3\n2 send hit(2)\n3 expect life == 7\n"


@pytest.fixture(autouse=True)
def _machine(tmp_path):
    write(tmp_path / "m.fsm", MACHINE)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace("\n", "  # why\n\n   ").encode(),
        CLEAN.replace("left aim=0.5", "p1.left, aim = .5, jump=false").replace("(2)", "(damage=2)").encode(),
        "\n".join(reversed(CLEAN.split("\n"))).encode(),
    ],
    ids=range(8),
)
def test_a_script_means_the_same_however_it_is_written(cli, tmp_path, data):
    questions = "1 expect left and not jump and aim == 0.5\n2 expect jump and not left and distance == 3\n"
    script = tmp_path / "m.inputs"
    script.write_bytes(data)
    cli("run m.fsm --headless --inputs m.inputs --record again.inputs")
    write(script, (tmp_path / "again.inputs").read_text(encoding="utf-8") + questions + "3 expect life == 7")
    assert "4 ticks, 3 expectations" in cli("test m.fsm").stdout


def test_the_last_line_for_a_tick_gives_everything_held(cli, tmp_path):
    write(tmp_path / "m.inputs", "0 left\n0 jump\n0 expect jump and not left")
    cli("test m.fsm")


def test_a_name_is_spelled_as_in_the_machine(cli, tmp_path):
    write(tmp_path / "m.inputs", "0 µ\n0 expect µ")
    cli("test m.fsm")


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("left", 1, "starts with a tick"),
        ("-1 left", 1, "from 0 up"),
        ("1.5 left", 1, "whole number"),
        ("99999999 left", 1, "limit"),
        ("version 3", 9, "update cavort"),
        ("seed x", 6, "whole number"),
        ("3", 2, "`-` for nothing"),
        ("3 lfet", 3, "did you mean `left`?"),
        ("3 p2.lfet", 3, "did you mean `p2.left`?"),
        ("3 aim", 3, "`aim=1.5`"),
        ("3 left=2", 3, "true or false"),
        ("3 aim=far", 7, "a value is"),
        ("3 aim=1e999", 7, "a value is"),
        ("3 aim=0,5", 7, "decimal point"),
        ("3 =", 3, "name"),
        ("3 life=2", 3, "no input or sense `life`"),
        ("3 life == 2", 3, "`expect`"),
        ("3 expct life == 2", 3, "did you mean `expect`?"),
        ("3 expect", 9, "missing"),
        ("3 expect lif == 2", 10, "did you mean `life`?"),
        ("3 expect life = 2", 15, "`==`"),
        ("3 expect idle", 10, "`active(idle)`"),
        ("3 expect ghost: true", 10, "no machine `ghost`"),
        ("3 expect self.__class__", 10, "Python"),
        ("3 heal", 3, "`send heal`"),
        ("3 send", 7, "missing"),
        ("3 send hti", 8, "did you mean `hit`?"),
        ("3 send hit(1, 2)", 8, "hit(damage)"),
        ('3 send hit("a")', 8, "must be a number"),
        ("3 send hit(damage=1, damage=2)", 22, "twice"),
    ],
)
def test_mistakes(cli, tmp_path, line, column, words):
    write(tmp_path / "m.inputs", f"0 left\n{line}\n")
    (head, *_) = cli("run m.fsm --headless --inputs m.inputs", 1).stderr.split("\n")
    assert head.startswith(f"m.inputs:2:{column}: error:") and words in head


def test_all_wrong_names_are_told_before_the_first_tick(cli, tmp_path):
    write(tmp_path / "m.inputs", "0 lfet\n1 send hti\n2 expect lif")
    result = cli("run m.fsm --headless --inputs m.inputs --trace -", 1)
    assert (result.stdout, result.stderr.count("error:")) == ("", 3)


def test_a_fault_in_an_expectation_names_its_line(cli, tmp_path):
    write(tmp_path / "m.inputs", "0 -\n1 expect 1 / aim > 0")
    assert "m.inputs:2:" in cli("test m.fsm", 1).stdout


def test_in_a_game_a_line_finds_the_machine_that_understands_it(cli, tmp_path):
    machines = """
        machine main:
            enter: spawn(guard, life=5); spawn(guard, life=7); spawn(boss, life=100)
        machine guard:
            event hit
            var life = 0
            on hit: life -= 1
        machine boss extends guard: pass
    """
    script = """
        1 expect life == 5
        2 send hit
        2 expect life == 4
        2 expect boss: life == 100
        3 send hit to guard
        3 expect life == 3
        3 expect boss: life == 99
    """
    make_game(tmp_path / "g", machines, {"tests/fight.inputs": script})
    assert "5 expectations" in cli("test g").stdout
