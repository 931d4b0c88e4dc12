"""A run-time fault names the file, line, actor, state and tick."""

import pytest

import cavort
from cavort.devtools.testing import run_tests
from tests.support import run, start, write

MACHINE = """
    machine héros:
        var n = 0, zero = 0, huge = 1e300, nobody: héros = none, anyone = none
        enter: anyone = spawn(stone)
        state waiting:
            after 2 -> doomed
        state doomed:
            {}

    machine stone: pass
"""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tick: n = 1 / zero", "division by zero"),
        ("tick: n %= zero", "division by zero"),
        ("enter: n = 1 // zero", "division by zero"),
        ("tick: n = 1 / 0", "division by zero"),
        ("tick: n = huge ** huge", "too large"),
        ("tick: n = (zero - 1) ** 0.5", "has no value"),
        ("tick: n = sqrt(zero - 1)", "-1 has no square root"),
        ("tick: n = log(zero)", "0 has no logarithm"),
        ("tick: n = sin(huge * huge)", "too large"),
        ("tick: n = nobody.n", "is none"),
        ("tick: n = anyone.n", "`is`"),
    ],
)
def test_a_fault_says_where_who_and_when(line, words, tmp_path):
    world, actor = start(tmp_path, MACHINE.format(line))
    with pytest.raises(cavort.Fault) as caught:
        run(world, 3)
    fault, text = caught.value, str(caught.value)
    assert (fault.file, fault.line) == (str(tmp_path / "m.fsm"), 7)
    assert (fault.actor, fault.state, fault.tick) == (actor, "doomed", 2)
    assert words in text and line in text
    assert "actor 1 (héros), in state doomed, on tick 2" in text


def test_a_fault_in_a_condition(tmp_path):
    world, _ = start(tmp_path, MACHINE.format("when 1 / zero > 0 -> waiting"))
    with pytest.raises(cavort.Fault) as caught:
        run(world, 4)
    assert (caught.value.line, caught.value.state, caught.value.tick) == (7, "doomed", 3)


def test_a_fault_while_starting(tmp_path):
    with pytest.raises(cavort.Fault, match=r"m\.fsm:3:.*division by zero"):
        start(tmp_path, "machine m:\n var n = 0\n enter: n = 1 / n")


def test_a_constant_may_switch_a_division_off(tmp_path):
    _, actor = start(tmp_path, "machine m:\n const parts = 0\n var share = 1 / parts if parts else 7")
    assert actor["share"] == 7


@pytest.mark.parametrize(
    ("line", "words"),
    [("draw: draw_box(1 / zero, 0, 1, 1)", "division by zero"), ("draw: draw_box(huge, 0, 1, 1)", "below")],
)
def test_a_fault_in_drawing_fails_a_test(line, words, tmp_path):
    write(tmp_path / "m.inputs", "3 -")
    (result,) = run_tests(write(tmp_path / "m.fsm", MACHINE.format(line)))
    (problem,) = result.problems
    assert "m.fsm:7:" in problem and words in problem
