"""`1,5` for 1.5: a hint where it is read as two values, and a plain cause where it is an error."""

import pytest

from tests.support import write

MACHINE = """machine m:
    input left, right  # allow: unused
    event hit(damage = 0, push = 0)
    var v = 0, w = 0  # allow: unused
    def boost(by, times = 1): v += by * times
    def exactly(a, b): v += a * b
    on hit(damage, push): v = damage + push
    {}
"""


def check(cli, folder, line, status):
    write(folder / "m.fsm", MACHINE.format(line))
    return cli("check m.fsm --strict", status).output


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("enter: v = max(v, -1,5)", "-1.5"),
        ("enter: v = min(2,25, v)", "2.25"),
        ("enter: v = max(v - 1,5, 0)", "1.5"),
        ("enter: v = max(v, w * 0,9)", "0.9"),
        ("enter: v = min(v, 1,000)", "1000"),
        ("enter: v = hypot(v, 1,5 * w)", "1.5"),
        ("const top = max(1, 2,5)  # allow: unused", "2.5"),
        ("enter: shake(0,4)", "0.4"),
        ("enter: shake(2,5)", "2.5"),
        ('enter: print("é", 1,5)', "1.5"),
        ("enter: v = max(v,\n            1,5)", "1.5"),
        ("enter: boost(1,5)", "1.5"),
        ("enter: send(hit(2,5))", "2.5"),
        ("when v in (1, 2,5) -> stay", "2.5"),
        ("when v not in (-0,5, 2) -> stay", "-0.5"),
    ],
)
def test_a_hint_where_it_is_read_as_two_values(line, meant, cli, tmp_path):
    output = check(cli, tmp_path, line, 1)
    assert f"write `{meant}`" in output
    assert "[decimal-comma]" in output
    assert "0 errors, 1 warning" in output


@pytest.mark.parametrize(
    "line",
    [
        "enter: v = max(v, -1,5)  # allow: decimal-comma",
        "enter: v = max(v, -1, 5)",
        "enter: v = max(v,-1,5)",
        "enter: v = max(1,5)",
        "enter: v = clamp(v, 0,5)",
        "enter: v = random(1,5)",
        "enter: exactly(1,5)",
        "enter: shake(3,12)",
        "enter: camera_bounds(8,8, 644,364)",
        'enter: print("1,5", f"{v:,}")  # 1,5',
        "draw: draw_box(0,0,10,10)",
        'draw: draw_box(1,5, 12,15, "red")',
        'draw: draw_text("hi", 4,5, "red")',
        "when v in (1,2,3) -> stay",
        "when v in (1,5) -> stay",
    ],
)
def test_values_without_spaces_are_left_alone(line, cli, tmp_path):
    check(cli, tmp_path, line, 0)


def test_a_file_written_without_spaces_is_left_alone(cli, tmp_path):
    write(tmp_path / "m.fsm", "machine m:\n    var x=0,y=0\n    enter: shake(2,5); x=max(x,y)\n")
    cli("check m.fsm --strict")


@pytest.mark.parametrize(
    "line",
    [
        "var u = 1,5",
        "const a = 2, b = 1,5, c = 3",
        "sense depth = 1,5",
        "event blast(power = 1,5)",
        "def far(reach = 1,5) = v > reach",
        "def far = v > 1,5",
        "enter: v = 1,5",
        "enter: v *= 1,5",
        "enter: let u = 1,5",
        "enter: v = (w + 1,5) * 2",
        "enter: v = 1,5 if left else 2,5",
        "enter: v = sin(1,5)",
        "enter: v = clamp(v, 1,5, 3)",
        "enter: shake(strength=1,5)",
        "enter: spawn(m, v=1,5, w=2,5)",
        "enter: send(hit(1,5, 2))",
        "enter: exactly(1,5, 2)",
        'draw: draw_text("hi", 1,5, 20)',
        "tick:\n        if v > 1,5: v = 0",
        "when v > 1,5 and left -> stay",
        "when chance(1,5) -> stay",
        "after 1,5 -> stay",
    ],
)
def test_an_error_names_the_comma(line, cli, tmp_path):
    output = check(cli, tmp_path, line, 1)
    assert "error: " in output
    assert "if `1,5` is one number, write `1.5`" in output


def test_a_fraction_that_starts_with_0(cli, tmp_path):
    assert "write `0.05`" in check(cli, tmp_path, "enter: v = max(v, 0,05)", 1)


@pytest.mark.parametrize(
    "table",
    [
        "state;none;jump\na;b if age > 1,5;-\nb;a;-\n",
        'state,none,jump\na,"b if age > 1,5",-\nb,a,-\n',
        "state,none,jump\na,b if age > 1,5,-\nb,a,-\n",
        "state,none,jump\na,b if age > 1,5\nb,a,-\n",
        "state;none;jump\na;b if max(age, 1,5) > 9;-\nb;a;-\n",
    ],
)
def test_in_a_tables_cell(table, cli, tmp_path):
    write(tmp_path / "t.csv", table)
    output = cli("check t.csv --strict", 1).output
    assert any("2: " in line and "write `1.5`" in line for line in output.splitlines()), output


def test_a_numbered_state_after_a_condition_is_no_fraction(cli, tmp_path):
    write(tmp_path / "t.csv", "state,jump,none\n1,5 if age > 1,5\n5,1,-\n")
    cli("check t.csv --strict")
