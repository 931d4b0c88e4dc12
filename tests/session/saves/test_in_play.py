"""No edit and no use of the debugger loses what a save holds."""

import json
import random
from pathlib import Path

import pytest

from tests.session.stepped_window import SteppedWindow, saved
from tests.support import make_game, write

GAME = """
    game:
        saved var best = 0, trail = ""
    machine main:
        input jump
        var score = 0
        tick:
            if pressed(jump):
                score += 1
                game.best = max(game.best, score)
                game.trail = f"{game.trail}j"
"""
SAVE = Path("data/g/save.json")


@pytest.fixture
def window(cli, monkeypatch):
    make_game(Path("g"), GAME, {"game.toml": 'id = "g"\nsize = [32, 32]\n'})
    return SteppedWindow(cli, monkeypatch)


def store(path=SAVE, **values):
    write(path, json.dumps({"version": 1, "values": values}))


def test_a_renamed_value_leaves_the_old_one_and_gets_it_back(window):
    def steps():
        yield from window.tap("z z z")
        yield from window.edit("best", "top")
        assert window["top"] == 0
        yield from window.tap("z")
        yield from window.edit("top", "best")
        assert window["best"] == 3

    window.run(steps())
    assert saved() == {"best": 3, "top": 4, "trail": "jjjj"}


def test_a_new_value_is_in_place_before_a_new_state_is_entered(window):
    def steps():
        yield
        yield from window.edit(
            '""', '"", visits = 0', "    tick:", "    state new:\n        enter: game.visits += 1\n    tick:"
        )

    store(visits=7)
    window.run(steps())
    assert saved() == {"visits": 8}


def test_a_value_is_saved_for_as_long_as_it_is_declared_so(window):
    def steps():
        yield from window.tap("z")
        yield from window.edit("saved var", "var")
        yield from window.tap("z z")
        yield from window.edit("var best", "saved var best")
        assert window["trail"] == "j"

    window.run(steps())
    assert saved() == {"best": 1, "trail": "j"}


def test_a_new_first_value_is_not_saved_and_replaces_no_saved_one(window):
    def steps():
        yield
        yield from window.edit("best = 0", "best = 5", '""', '"x"')
        assert (window["best"], window["trail"]) == (0, "x")

    store(best=0)
    window.run(steps())
    assert saved() == {"best": 0}


@pytest.mark.parametrize("restart", [False, True])
def test_a_retyped_value_comes_back(window, restart):
    retyping = 'trail = ""', "trail = 0", 'f"{game.trail}j"', "score * 1"

    def away():
        yield from window.tap("z")
        yield from window.edit(*retyping)
        yield from window.tap("z")

    def back():
        yield from window.edit(*retyping[::-1])
        assert window["trail"] == "oldj"
        yield from window.tap("z")

    store(trail="old")
    for steps in [away(), back()] if restart else [(each for part in (away(), back()) for each in part)]:
        window.run(steps)
    assert (saved()["trail"], saved(section="retyped")) == ("oldjj", {"trail": {"number": 2}})


def test_another_id_has_its_own_values_and_bindings(window):
    def steps():
        yield from window.tap("z z")
        yield from window.edit('"g"', '"h"', file="game.toml")
        assert (window["best"], window["trail"]) == (40, "")
        yield from window.tap("z c")
        assert window["trail"] == "j"
        yield from window.edit('"h"', '"g"', file="game.toml")
        yield from window.tap("z")

    other = {"version": 1, "values": {"best": 40}, "bindings": {"jump": {"keys": ["c"]}}}
    path = write(Path("data/h/save.json"), json.dumps(other))
    window.run(steps())
    assert saved() == {"best": 4, "trail": "jjj"}
    assert json.loads(path.read_text(encoding="utf-8"))["values"] == {"best": 40, "trail": "j"}


def test_taking_over_keeps_the_save_and_the_recording_plays_the_same(window, cli):
    def steps():
        yield
        yield from window.tap("z z z f1 home f1 z")
        assert (window.world.actors[0]["score"], window["best"]) == (1, 3)

    assert not window.run(steps(), "g --record r.recording").stderr
    assert saved() == {"best": 3, "trail": "jjjj"}
    assert not cli("replay r.recording --headless").stderr


def test_a_step_at_the_end_is_saved(window):
    def steps():
        yield from window.send("+z")
        yield from window.tap("f1 right right")

    make_game(Path("g"), GAME.replace("pressed(jump)", "jump"), {"game.toml": 'id = "g"'})
    window.run(steps())
    assert saved()["best"] == 3


@pytest.mark.parametrize("line", ["game.best = score", "if score: game.best = score"])
def test_a_value_that_is_set_from_the_rewound_past_is_not_lowered(window, line):
    def steps():
        yield
        yield from window.tap("z z z f1 home f1 z")

    text = f"{GAME.replace('game.best = max(game.best, score)', 'pass')}            {line}"
    make_game(Path("g"), text, {"game.toml": 'id = "g"'})
    window.run(steps())
    assert saved()["best"] == 3


def test_playing_again_under_other_rules_saves_nothing(window):
    def steps():
        yield
        yield from window.tap("z z z f1 home f1 z")  # the log now sets `trail`
        yield from window.edit("score += 1", "score += 50", "trail", "path")
        yield from window.tap("f5")
        yield from window.finish_replay()
        assert (window["best"], window["path"]) == (50, "j")
        yield from window.tap("f1")
        assert window["best"] == 3

    window.run(steps())
    assert (saved()["best"], saved()["trail"]) == (3, "jjjj")


@pytest.mark.parametrize("seed", range(4))
def test_no_use_of_the_debugger_takes_a_value_back(window, seed):
    chance, seen = random.Random(seed), []

    def steps():
        amount = 1
        for _ in range(60):
            key = chance.choice(["z", "z", "z", "f1", "f1", "home", "left", "right", "enter", "f5", "edit"])
            if key == "edit":
                yield from window.edit(f"+= {amount}", f"+= {(amount := chance.randrange(1, 9))}")
            else:
                yield from window.tap(key)
            seen.append(window.loop.driver.saver.values)

    store(best=2, trail="j")
    window.run(steps())
    for name in ("best", "trail"):
        history = [each[name] for each in (*seen, saved())]
        assert history == sorted(history)
    assert len(saved()["trail"]) > 1


def test_two_copies_keep_the_better_score_and_note_the_rest(window):
    def steps():
        yield
        store(best=329, trail="theirs", other=1)
        yield from window.tap("z z")

    told = window.run(steps()).stderr
    assert saved() == {"best": 329, "trail": "jj", "other": 1}
    [line] = map(json.loads, SAVE.with_suffix(".conflicts.jsonl").read_text(encoding="utf-8").splitlines())
    assert (line["name"], line["dropped"]) == ("trail", "theirs")
    assert "`trail`" in told and "`best`" not in told and "save.conflicts.jsonl" in told
