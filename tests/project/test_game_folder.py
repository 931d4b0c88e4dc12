"""game.toml, game.py, and the objects of levels."""

import json

import pytest

from tests.support import level, make_game, write

MAIN = "machine main:\n    input jump\n    var n = 0\n"
START = 'first_screen = "main"\n'


def last_rows(cli):
    return [json.loads(row) for row in cli("run g --headless --ticks 1 --trace -").stdout.splitlines()]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('first_screen = "mian"', 1, "did you mean `main`?"),
        (START + 'titel = "a"', 2, "did you mean `title`?"),
        (START + "title = a", 2, ""),
        (START + "size = [0, 10]", 2, "16"),
        (START + 'size = "big"', 2, "size"),
        (START + "ticks_per_second = 0", 2, "ticks_per_second"),
        (START + "version = 99", 2, "version"),
        (START + "bindings = 3", 2, "bindings"),
        (START + '[bindings]\njump = ["spcae"]', 3, "did you mean `space`?"),
        (START + "[bindings]\np2.jump = [1]", 3, "jump"),
    ],
)
def test_mistakes_in_game_toml(cli, tmp_path, text, line, words):
    make_game(tmp_path / "g", MAIN, {"game.toml": text})
    (error,) = (each for each in json.loads(cli("check g --json", 1).stdout) if each["severity"] == "error")
    assert error["file"].endswith("game.toml") and error["line"] == line and words in error["message"]


def test_only_a_game_of_one_machine_needs_no_first_screen(cli, tmp_path):
    make_game(tmp_path / "g", MAIN, {"game.toml": ""})
    assert last_rows(cli)[0]["machine"] == "main"
    write(tmp_path / "g/machines/more/other.fsm", "machine other: pass")
    assert "first_screen" in cli("check g", 1).stdout


def test_mistakes_of_all_files_come_in_one_run(cli, tmp_path):
    files = {"game.toml": "size = 1", "levels/a.tmx": "<map", "art/a.toml": "size = ["}
    make_game(tmp_path / "g", MAIN + "    tick: n = nope", files)
    output = cli("run g --headless", 1).stderr
    assert all(f"{name}:" in output for name in ("game.toml", "a.tmx", "a.toml", "main.fsm"))


def test_the_litter_of_editors_is_passed_over(cli, tmp_path):
    litter = {"machines/._main.fsm": "junk", "machines/main.fsm~": "junk", "machines/.old/main.fsm": MAIN}
    make_game(tmp_path / "g", MAIN, litter)
    assert len(last_rows(cli)) == 1


def test_a_game_runs_from_inside_its_folder(cli, tmp_path, monkeypatch):
    make_game(tmp_path / "g", MAIN, {"tests/a.inputs": "0 expect n == 0"})
    monkeypatch.chdir(tmp_path / "g")
    assert "1 passed" in cli("test .").stdout and "1 passed" in cli("test game.toml").stdout
    monkeypatch.chdir(tmp_path / "g" / "tests")
    assert "1 passed" in cli("test a.inputs").stdout


def python_game(tmp_path, rules, python, **files):
    return make_game(tmp_path / "g", MAIN + rules, {"game.py": f"import cavort\n{python}", **files})


def test_triggers_and_actions(cli, tmp_path):
    python = """
@cavort.trigger
def small(actor, below: float = 10) -> bool:
    return actor["n"] < below

@cavort.action
def grow(actor, word: str, times: int):
    actor["n"] += len(word * times)
"""
    python_game(tmp_path, '    when small and not small(below=0) -> stay: grow("ab", 3)', python)
    assert last_rows(cli)[0]["vars"] == {"n": 6}
    assert '"n": 6' in cli("run g/machines/main.fsm --headless --ticks 1 --trace -").stdout


def test_every_int_parameter_gets_an_int(cli, tmp_path):
    python = """
from typing import Literal
@cavort.action
def grow(actor, way: Literal[1, 2], share: float, *more: int):
    actor["n"] = len("a" * way + "".join("b" * each for each in more))
"""
    python_game(tmp_path, "    tick: grow(2, 0.5, 3, 4)", python)
    assert last_rows(cli)[0]["vars"] == {"n": 9}
    python_game(tmp_path, "    tick: grow(2, 0.5, 3, 4.5)", python)
    assert "needs a whole number for `more`, not 4.5" in cli("run g --headless", 1).stderr


@pytest.mark.parametrize("amount", [1, 22])
def test_each_game_imports_its_own_modules(cli, tmp_path, amount):
    python = 'import numbers_of_game\n@cavort.action\ndef grow(actor): actor["n"] = numbers_of_game.AMOUNT'
    python_game(tmp_path, "    tick: grow()", python, **{"numbers_of_game.py": f"AMOUNT = {amount}"})
    assert last_rows(cli)[0]["vars"] == {"n": amount}


@pytest.mark.parametrize(
    ("python", "words"),
    [
        ("def broken(:", "[syntax]"),
        ("import nothing_of_this_name", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("@cavort.action\ndef untyped(actor, n): pass", "`untyped`"),
        ("@cavort.trigger\ndef listed(actor) -> list: pass", "`listed`"),
        ("@cavort.action\ndef alone(): pass", "`alone`"),
    ],
)
def test_a_game_py_that_does_not_load(cli, tmp_path, python, words):
    python_game(tmp_path, "", python)
    output = cli("run g --headless", 1).stderr
    assert "game.py:2:" in output and words in output


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return {}['key']", ["KeyError", "game.py:4"]),
        ("return ask(actor)", ["RecursionError", "game.py:4"]),
        ("return actor['m']", ["no variable or sense `m`", "game.py:4"]),
        ("actor['n'] = 1", ["a trigger must change nothing"]),
        ("actor.world.step()", ["middle of its own tick"]),
        ("raise SystemExit", ["tried to end the program"]),
        ("return 'yes'", ["must be true or false"]),
    ],
)
def test_an_exception_in_game_py_is_a_fault(cli, tmp_path, body, words):
    rules = "    state idle:\n        when age == 2 and ask -> stay"
    python_game(tmp_path, rules, f"@cavort.trigger\ndef ask(actor) -> bool:\n    {body}")
    output = cli("run g --headless", 1).stderr
    assert all(each in output for each in (*words, "main.fsm:5:", "actor 1 (main), in state idle, on tick 2"))


def test_sync_catches_a_global(cli, tmp_path):
    python = 'calls = []\n@cavort.action\ndef tally(actor):\n    calls.append(1)\n    actor["n"] = len(calls)'
    python_game(tmp_path, "    tick: tally()", python, **{"tests/a.inputs": "2 expect n == 3"})
    cli("test g")
    assert "tick 0 came out differently" in cli("test g --sync", 1).stdout


CAST = """
    machine main uses screens:
        enter: level("one")
    machine moving_platform:
        const fixed = 1
        var x = 0, y = 0, top_speed = 1, label = "", on = false, partner: moving_platform = none
    machine coin: pass
"""


def staged(tmp_path, properties, others=""):
    first = '<object id="1" type="MovingPlatform" x="8" y="16" width="10" height="4">'
    objects = f"{first}<properties>{properties}</properties></object>\n{others}"
    make_game(tmp_path / "g", CAST, {"levels/one.tmx": level(objects)})


def test_objects_become_actors_and_properties_set_variables(cli, tmp_path):
    properties = (
        '<property name="Top Speed" value="2.5"/><property name="label" type="int" value="7"/>'
        '<property name="on" type="bool" value="true"/><property name="partner" type="object" value="5"/>'
    )
    staged(
        tmp_path,
        properties,
        '<object id="4" x="0" y="0"/><object id="5" type="moving_platform" x="1" y="2"/>',
    )
    _, first, second = last_rows(cli)
    assert first["vars"] == {"x": 13, "y": 20, "top_speed": 2.5, "label": "7", "on": True, "partner": 3}
    assert (second["id"], second["vars"]["y"], second["vars"]["top_speed"]) == (3, 2, 1)


def test_a_colour_fills_a_string_as_drawing_actions_take_it(cli, tmp_path):
    staged(tmp_path, '<property name="label" type="color" value="#80ffb557"/>', "")
    assert last_rows(cli)[1]["vars"]["label"] == "#ffb55780"


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ('<property name="top_speed" value="fast"/>', "must be a number"),
        ('<property name="top_speed" value="nan"/>', "must be a number"),
        ('<property name="on" value="maybe"/>', "true or false"),
        ('<property name="partner" type="object" value="2"/>', "must point at"),
    ],
)
def test_properties_of_the_wrong_type(cli, tmp_path, properties, words):
    staged(tmp_path, properties, '<object id="2" type="coin" x="0" y="0"/>')
    output = cli("check g", 1).stdout
    assert "one.tmx:3:" in output and words in output


def test_slips_in_a_level_are_warnings(cli, tmp_path):
    properties = '<property name="lable" value="a"/><property name="fixed" value="2"/>'
    staged(tmp_path, properties, '<object id="2" type="coins" x="0" y="0"/>')
    output = cli("check g").stdout
    assert all(words in output for words in ("mean `label`?", "make it a `var`", "mean `coin`?"))
    cli("check g --strict", 1)


@pytest.mark.parametrize("decomposed", range(4))
def test_accents_match_however_each_file_saves_them(cli, tmp_path, decomposed):
    machine, file, kind, script = ("e\u0301" if each == decomposed else "é" for each in range(4))
    text = 'machine main uses screens:\n enter: level("pré")\nmachine fée:\n input été\n var nom = ""'
    properties = '<properties><property name="nom" value="Zoé"/></properties>'
    fairy = f'<object id="1" type="fée" x="0" y="0">{properties}</object>'
    files = {
        f"levels/pr{file}.tmx": level(fairy.replace("é", kind)),
        "tests/a.inputs": '0 été\n0 expect fée: été and nom == "Zoé"'.replace("é", script),
    }
    make_game(tmp_path / "g", text.replace("é", machine), files)
    assert "1 passed" in cli("test g").stdout


def test_a_missing_level(cli, tmp_path):
    make_game(tmp_path / "g", CAST, {"levels/one1.tmx": level("")})
    assert "did you mean `one1`?" in cli("run g --headless", 1).stderr


def test_a_trigger_can_import_its_own_games_module_during_play(cli, tmp_path):
    python = (
        "import cavort\n@cavort.trigger\ndef word(actor) -> str:\n    import late\n    return late.WORD\n"
    )
    for name in ("first", "second"):
        files = {"game.py": python, "late.py": f"WORD = {name!r}"}
        make_game(tmp_path / name, "machine main:\n    tick: print(word())", files)
        assert cli(f"run {name} --headless --ticks 1").stdout == f"{name}\n"
