"""`set` lines of scripts, and mistakes in saved values, sounds and bindings."""

from pathlib import Path

import pytest

from tests.support import make_game, write

MACHINES = """
    game:
        saved var best = 0
        const most = 9
    machine main:
        var first = 0
        enter: first = game.best + game.most; spawn(hero)
    machine hero:
        input jump, set  # allow: unbound
        var x = 0, y = 0, name = ""
        tick: x += jump + 100 * set; print(name)
"""


def test_values_are_set_before_the_start_and_before_a_tick(cli):
    script = """
        set game.best = 5
        0 expect main: first == 14
        2 jump
        2 set hero: x = 40, y = -1.5, name = "a: b, c"
        2 expect hero: x == 41 and y == -1.5 and name == "a: b, c"
        3 set x = 0, game.best = 7
        3 set=true
        3 expect hero: x == 100 and game.best == 7
    """
    make_game(Path("g"), MACHINES, {"tests/a.inputs": script})
    assert "3 expectations" in cli("test g --sync").stdout
    first = cli("run g --headless --inputs g/tests/a.inputs --record r.inputs --trace -").stdout
    assert cli("run g --headless --inputs r.inputs --trace -").stdout == first


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("set game.bset = 1", 10, "did you mean `best`?"),
        ("set game.most = 1", 10, "only a `var`"),
        ("set game.best = true", 10, "must be a number"),
        ("set hero: x = 1", 11, "put a tick first"),
        ("1 set hero.x = 1", 7, "`set hero: x = ...`"),
        ("1 set hreo: x = 1", 7, "did you mean `hero`?"),
        ("1 set x = 1, nmae = 2", 14, "did you mean `name`?"),
        ("1 set x = 1,5", 13, "not a comma"),
        ("1 set x == 1", 7, "`NAME = VALUE`"),
        ("1 set", 6, "`NAME = VALUE`"),
        ("0 set hero: x = 1", 13, "there is no `hero`"),
    ],
)
def test_mistakes_in_set_lines(cli, line, column, words):
    make_game(Path("g"), MACHINES, {"tests/a.inputs": line})
    told = cli("test g", 1).stdout
    assert f"a.inputs:1:{column}: error" in told and words in told


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("machines/a.fsm", "game:\n    saved var who = none", "2:15: error: an actor cannot be saved"),
        ("machines/a.fsm", "game:\n    saved const a = 1", "write `saved var"),
        ("machines/a.fsm", "game:\n    var fullscreen = 1", "must be true or false"),
        ("machines/a.fsm", "machine a:\n    saved var b = 1", "move this line to a `game:` block"),
        ("machines/a.fsm", 'machine a:\n    enter: music("tune")', "there is no sound `tune`"),
        ("sounds/hop.ogg", "nonsense", "hop.ogg: warning: this sound cannot be read"),
        ("game.toml", 'id = "../x"', "`id` must be"),
        (
            "game.toml",
            '[bindings]\njump = ["z", "spacebar"]',
            "2:14: error: there is no key or button `spacebar`",
        ),
        ("game.toml", '[bindings]\njump = "pad_strat"', "2:8: error: there is no key or button `pad_strat`"),
        ("game.toml", '[bindings]\njump = "a/pad_a"', "both halves"),
        ("game.toml", 'first_screen = "main"\n[bindings]\njump = "stick_x"', "`stick_x` does nothing"),
    ],
)
def test_check_finds_mistakes(cli, name, text, words):
    write(make_game(Path("g"), MACHINES) / name, text)
    assert words in cli("check g --strict", 1).stdout
