"""A def that nothing calls yet is checked without its arguments' types, and may do what any would allow."""

import pytest

import cavort


@pytest.mark.parametrize(
    ("line", "argument", "printed"),
    [
        ("print((given * 2)[1:])", "[1, 2]", "[2, 1, 2]"),
        ("print((2 * given).upper())", '"ab"', "ABAB"),
        ("print(len(given - given))", "{1}", "0"),
        ('print("a" < given)', '"b"', "true"),
        ("print(({1: 2} | given).keys()[1:])", "{3: 4}", "[3]"),
        ('let taken = given.pop("k", 7); print(taken)', '{"j": 1}', "7"),
        ("given.append(spawn(m)); print(len(given))", "[friend]", "2"),
    ],
)
def test_it_loads_before_and_after_it_is_called(run, line, argument, printed):
    declarations = f"var friend = none\ndef work(given): {line}"
    assert run("print(0)", declarations) == ["0"]
    assert run(f"work({argument})", declarations) == [printed]


@pytest.mark.parametrize("line", ["print((given / 2)[0])", "print(given * nothing)", "given.append(nothing)"])
def test_what_no_argument_could_mend_is_still_a_mistake(run, line):
    with pytest.raises(cavort.LoadError):
        run("print(0)", f"def work(given): {line}")
