"""Collections in input scripts and recordings."""

import random
from pathlib import Path

import pytest

from cavort.formats.input_script.parser import parse_script
from cavort.formats.input_script.writer import literal
from cavort.model.limits import MAX_COLLECTION_SIZE
from cavort.model.values import FrozenDict, OrderedSet
from tests.support import make_game, write

MACHINES = """
    game:
        saved var scores: list[float] = []
        var bag: dict[str, float] = {}, seen: set[str] = set()
    machine main:
        input jump
        event found(names: list[str] = [], at: list[list[float]] = [])
        var path: list[list[float]] = [], crew: list[main] = []  # allow: unused
        on found(names, at): game.seen.update(names); path += at
        tick:
            if pressed(jump): game.scores = shuffled(game.scores); game.bag["hop"] = len(path)
"""


def test_they_are_set_sent_expected_and_recorded(cli):
    script = """
        set game.scores = [3, 1.5, -2e3], game.bag = {"a: b, [c]": 1, 'it"s': 2,}
        0 expect game.scores == [3, 1.5, -2000] and list(game.bag) == ["a: b, [c]", 'it"s']
        1 set main: path = [  # over two lines
            [1, 2], []]
        1 set game.seen = {"z", "y"}
        2 send found(["x", "z"], at=[[5]])
        2 expect list(game.seen) == ["z", "y", "x"] and path == [[1, 2], [], [5]]
        3 jump
        3 expect any(n == 3 for n in game.bag.values())
        4 set game.seen = set(), crew = []
        4 expect not game.seen
    """
    make_game(Path("g"), MACHINES, {"tests/a.inputs": script})
    assert "4 expectations" in cli("test g --sync --coverage").stdout
    first = cli("run g --headless --inputs g/tests/a.inputs --record r.rec --trace -").stdout
    assert cli("replay r.rec --headless --trace - --test g/tests/b.inputs").stdout == first
    assert 'game.bag == {"a: b, [c]": 1, "it\\"s": 2, "hop": 3}' in Path("g/tests/b.inputs").read_text(
        encoding="utf-8"
    )
    cli("test g")


def test_a_recording_holds_the_largest_collection(cli):
    scores = list(range(MAX_COLLECTION_SIZE))
    make_game(
        Path("g"), MACHINES, {"a.inputs": f"set game.scores = {scores}\n1 expect game.scores[-1] == 99999"}
    )
    cli("run g --headless --inputs g/a.inputs --record r.rec")
    assert f"set game.scores = {scores}\n" in Path("r.rec").read_text(encoding="utf-8")
    assert cli("replay r.rec --headless").stderr == ""


def test_a_lone_machines_sense_can_be_one(cli):
    write(Path("m.fsm"), "machine m:\n    sense near: set[str] = {'a'}\n    tick: print(near)\n")
    write(Path("m.inputs"), '0 near={"c", "b"}\n1 near=set()\n2 -\n')
    printed = cli("run m.fsm --headless --inputs m.inputs --record r.rec").stdout
    assert printed.split("\n")[:3] == ['{"c", "b"}', "set()", '{"a"}']
    assert cli("replay r.rec --headless").stdout == printed


def test_a_failure_shows_the_values(cli):
    script = f"""
        set game.scores = {list(range(500))}, game.bag = {{"gem": 1}}
        0 expect game.scores == list(range(499)) + [7]
        0 expect game.bag == {{"gem": 1, "key": 2}}
        0 expect any(count(main) < n for n in game.bag.values())
    """
    make_game(Path("g"), MACHINES, {"tests/a.inputs": script})
    output = cli("test g", 1).output
    assert (
        "game.scores = [0, 1, 2, " in output
        and " more]; they first differ at [499], with 499 and 7" in output
    )
    assert 'game.bag = {"gem": 1}; only the right side has "key"' in output
    assert 'count(main) = 1, game.bag = {"gem": 1}' in output


@pytest.mark.parametrize(
    ("line", "column", "said"),
    [
        ('set game.scores = [1, "a"]', 10, "`game.scores[1]` must be a number, not 'a'"),
        ("set game.scores = 5", 10, "`game.scores` must be a `list[float]`"),
        ("set game.scores = {1}", 10, "`game.scores` must be a `list[float]`"),
        ("set game.seen = {}", 10, "an empty set is written `set()`"),
        ("set game.bag = {1: 1}", 10, "a key of `game.bag` must be a string, not 1"),
        ('set game.bag = {"a": 1, "b"}', 16, "every key needs a `:` and a value"),
        ("set game.scores = [1 2]", 22, "a `,` or `]` is missing before this"),
        ("set game.scores = [1, , 2]", 23, "a value is missing here"),
        ("set game.scores = [1, x]", 23, "a value is a number"),
        ("set game.scores = [1] + [2]", 23, "this is not expected here"),
        ("set game.scores = [1, 2", 19, "this `[` is never closed"),
        ("0 set crew = [1]", 7, "`crew[0]` must be an actor"),
        ("0 send found([1])", 8, "`names[0]` must be a string"),
        ("set game.scores = " + "[" * 500 + "]" * 500, 120, "nests deeper than the limit"),
        (f"0 set path = {[[0] * 1000] * 101}", 7, "the limit"),
        (f"set game.scores = [{'0,' * (MAX_COLLECTION_SIZE + 1)}]", 200020, "more than the limit of 100,000"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_mistakes(cli, line, column, said):
    make_game(Path("g"), MACHINES, {"a.inputs": line})
    output = cli("run g --headless --inputs g/a.inputs", 1).output
    assert f"a.inputs:1:{column}: " in output and said in output


def test_any_value_reads_back_as_it_is_written():
    rolls = random.Random(1)
    simple = [0.0, -0.0, 1e300, -2.5e-9, 2.0**70, True, "", 'a"\\', "[#,:}\n\0", "set()", "é\u200b"]

    def value(depth):
        members = [value(depth - 1) for _ in range(rolls.randrange(4))] if depth else []
        made = [
            tuple(members),
            OrderedSet.fromkeys(members),
            FrozenDict(zip(simple[-3:], members, strict=False)),
        ]
        return rolls.choice(made if depth else simple)

    for each in (value(rolls.randint(1, 3)) for _ in range(300)):
        [assignment] = parse_script(f"set game.a = {literal(each)}, game.b = 1", "a.inputs").start
        assert repr(assignment.shared[0].value) == repr(each) and type(assignment.shared[0].value) is type(
            each
        )
