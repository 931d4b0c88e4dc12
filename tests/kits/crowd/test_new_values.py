"""A crowd refuses collections, loops, rows and translated text, at their line."""

from pathlib import Path

import pytest

from tests.support import make_game


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("var xs = [1]", "lists, sets or dicts"),
        ("sense near: set[str] = set()", "lists, sets or dicts"),
        ("tick: x = len(game.bag)", "lists, sets or dicts"),
        ("tick: x = speeds[x]", "lists, sets or dicts"),
        ("tick: x = pick(speeds)", "lists, sets or dicts"),
        ("tick: x = sum(x * n for n in speeds)", "loops"),
        ("tick: x = len(actors(mote))", "lists, sets or dicts"),
        ("tick:\n        for i in range(2): x += i", "loops"),
        ('var title: text = tr("hello")', "text"),
        ('tick: let title = tr("hello")', "text"),
        ('var unit = data.units["ant"]', "rows"),
        ('tick: spawn("mote" if x else "main")', "spawn"),
    ],
)
def test_it_is_refused(cli, line, said):
    machines = (
        'game:\n    var bag = {"a": 1}\nmachine main uses crowd:\n    enter: spawn_crowd(mote, 3)\n'
        f"machine mote:\n    const speeds = [1, 2]\n    var x = 0, y = speeds[1]\n    {line}\n"
    )
    files = {"data/units.csv": "name,speed\nant,1\n", "text/a.csv": "key,en\nhello,Hello\n"}
    make_game(Path("g"), machines, files)
    output = cli("check g", 1).output
    assert output.count("error:") == 1 and f"main.fsm:{machines.count(chr(10))}:" in output
    assert said in output.partition("cannot run as a crowd")[2].partition("\n")[0]
