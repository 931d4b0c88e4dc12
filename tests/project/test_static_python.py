"""`check`, `table`, `graph` and `view` read a game's Python and never run it."""

import json
import shutil
import sys
from pathlib import Path
from textwrap import indent

import pytest

from cavort.base.diagnostics import CavortError
from cavort.devtools.check.paths import check
from cavort.devtools.pack.import_trace import trace_imports
from cavort.project.templates import GAMES
from tests.support import make_game, write

MARKER = "open('ran', 'w').close()\n"
NEAR = "def near(actor, reach: float = 3) -> bool:\n    return True\n"
NEAR_BELOW = f"\n{NEAR}"
MARKED = f"import cavort\n@cavort.trigger\n{NEAR}"
PACKAGE = f"""{MARKED}
def make(name):
    def word(actor, reach: float = 3) -> bool:
        return actor["speed"] > 0
    word.__name__ = name
    return cavort.trigger(word)
def word(function):
    return cavort.trigger(function)
"""


def game(files, condition="near(2)", more=""):
    files = {"game.py": files} if isinstance(files, str) else files
    machine = f"machine main:\n    state a:\n        when {condition} -> b\n    final b: pass\n{more}"
    return make_game(Path("g"), machine, files)


def codes(cli, path="g"):
    return [each["code"] for each in json.loads(cli(f"check {path} --json", None).stdout)]


def typed(annotation, start=""):
    function = f"def near(actor, reach: {annotation} = 3) -> bool:\n    return True\n"
    return f"{start}\nimport cavort\n@cavort.trigger\n{function}"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    write(tmp_path / "site" / "wordpack.py", PACKAGE)
    monkeypatch.syspath_prepend(tmp_path / "site")
    yield
    sys.modules.pop("wordpack", None)


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"{command} {path}"
            for command in ("check", "table", "graph")
            for path in ("g", "g/game.toml", "g/machines/main.fsm", "g/machines/design.csv", "g/lone.fsm")
        ),
        "check g/tests/a.inputs",
        "check g/machines/main.inputs",
        "check g/machines",
        "check .",
        "table g/machines/design.csv --format fsm",
    ],
)
def test_nothing_is_run(cli, line):
    script = "0 expect main: near(2)\n"
    game(
        {
            "game.py": f"{MARKER}from words import near",
            "words.py": MARKER + MARKED,
            "machines/design.csv": "state,none,jump\nlow,-,high\nhigh,low,-\n",
            "lone.fsm": "machine lone:\n    state s: pass",
            "tests/a.inputs": script,
            "machines/main.inputs": script,
        }
    )
    cli(line)
    assert not Path("ran").exists() and not list(Path().rglob("__pycache__"))
    cli("run g --headless --ticks 1")
    assert Path("ran").exists()


def test_a_fighter_is_viewed_without_running_its_game(cli, tmp_path, monkeypatch):
    shutil.copytree(GAMES / "fighter", "g")
    write(Path("g/game.py"), f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{MARKED}")
    write(Path("g/machines/asks.fsm"), "machine asks:\n    state s:\n        when near -> stay")
    cli("view g/machines/sable.fsm --only stand --screenshot a.png")
    monkeypatch.chdir("g")
    cli("view tor --only stand --screenshot b.png")
    assert not (tmp_path / "ran").exists()


def test_annotations_and_defaults_are_not_evaluated(cli):
    call = "open('ran', 'w').close()"
    for annotation in (repr(call), f"Optional[{call!r}]", f"list[{call!r}]", f"Annotated[{call!r}, 1]", call):
        game(typed(annotation, "from typing import *").replace("= 3", f"= {call}"))
        cli("check g")
        game(typed(annotation, "from typing import *"))
        cli("check g")
    assert not Path("ran").exists()


READABLE = {
    "plain": MARKED,
    "from": f"from cavort import trigger\n@trigger\n{NEAR}",
    "aliases": f"import cavort as c\nfrom cavort import trigger as t\nask = t\n@ask\n{NEAR}",
    "star of cavort": f"from cavort import *\nfrom math import *\n@trigger\n{NEAR}",
    "call": f"import cavort\n{NEAR}close = cavort.trigger(near)\ndel near",
    "bare call": f"import cavort\n{NEAR}cavort.trigger(near)",
    "module": {"game.py": "from words import near as close", "words.py": MARKED},
    "attribute": {"game.py": "import words as w\nclose = w.near", "words.py": MARKED},
    "star": {"game.py": "from words import *", "words.py": MARKED},
    "all": {
        "game.py": "from words import *",
        "words.py": f"__all__ = ['near']\n{MARKED}@cavort.trigger\ndef far(actor) -> bool: ...",
    },
    "unimported": {
        "game.py": "from words import near",
        "words.py": f"{MARKED}@cavort.trigger\ndef far(actor) -> bool: ...",
    },
    "package": {
        "game.py": "from ai import *",
        "ai/__init__.py": "from .deep.near import near",
        "ai/marks.py": "from cavort import trigger as word\nReach = float",
        "ai/deep/near.py": "from .. import marks\n@marks.word\n" + NEAR.replace("float", "marks.Reach"),
    },
    "dotted": {"game.py": "import ai.words\nnear = ai.words.near", "ai/words.py": MARKED},
    "circle": {"game.py": "from a import near", "a.py": f"import b\n{MARKED}", "b.py": "import a"},
    "string": typed("'float'"),
    "postponed": typed("Reach", "from __future__ import annotations") + "Reach = float",
    "constant": typed("int", "REACH = -3").replace("reach: int = 3", "reach: int = REACH"),
    "try": {"game.py": "try:\n from words import near\nexcept ImportError:\n pass", "words.py": MARKED},
    "other code": f"""{MARKED}
import json, numpy as np, functools, dataclasses
from numpy import floor
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from elsewhere import *
@dataclasses.dataclass
class Loot:
    price: int = 1
@functools.cache
def table(n):
    return [Loot(each) for each in np.arange(n)]
TABLE = table(json.loads("3"))
for row in TABLE:
    assert near(None)
if __name__ == "__main__":
    globals().update(a=cavort.trigger)
""",
}


@pytest.mark.parametrize("name", READABLE)
def test_what_can_be_read_is_judged_as_when_it_is_run(cli, name):
    for condition, found in {
        "near(2) and near and near(reach=1)": [],
        "far": ["unknown-name"],
        "near('far')": ["type"],
        "near(1, 2)": ["type"],
        "near == 'yes'": ["type"],
    }.items():
        folder = game(READABLE[name], condition)
        assert codes(cli) == found
        assert list(map(str, check(folder))) == list(map(str, check(folder, run_python=True)))


@pytest.mark.parametrize(
    ("function", "use", "found"),
    [
        ("f(actor: Actor, who: 'Actor | None' = None)", "f(self); f(none); f()", []),
        ("f(actor, who: Optional['Actor'])", "f(1)", ["type"]),
        ("f(actor, who: Union[Actor, None], /, *more: str)", "f(self, 'a', 2)", ["type"]),
        ("f(actor: Any, way: Literal['up', 'down'])", "f('upp')", ["unknown-name"]),
        ("f(actor) -> int", "let n = f()", []),
        ("f(actor, n)", "f(1)", ["type"]),
        ("f(actor, n: list[int])", "f(1)", ["type"]),
        ("f(actor, n: 'Nothing')", "f(1)", ["type"]),
        ("f(actor, *, n: int = 1)", "f()", ["type"]),
        ("f(actor, n: int = 'one')", "f()", ["type"]),
        ("f(n: float)", "f()", ["type"]),
        ("f()", "f()", ["type"]),
        ("g(pixels: 'np.ndarray', levels: int = 4) -> 'np.ndarray'", "filter_g(2)", []),
        ("g(pixels, levels: int = 4)", "filter_g('2')", ["type"]),
    ],
)
def test_signatures(cli, function, use, found):
    marker = "action" if function[0] == "f" else "pixel_filter"
    python = f"from typing import *\nfrom cavort import *\n@{marker}\ndef {function}: pass"
    folder = game(python, "age > 1", f"    tick: {use}")
    assert codes(cli) == found
    assert list(map(str, check(folder))) == list(map(str, check(folder, run_python=True)))


WRAPPER = """
import cavort, functools
def logged(function):
    @functools.wraps(function)
    def wrapper(*values):
        return function(*values)
    return wrapper
"""
# The name of each word is plain to see, so other names are still unknown.
NAMED = {
    "wrapped below": f"{WRAPPER}@cavort.trigger\n@logged\n{NEAR}",
    "wrapped above": f"{WRAPPER}@logged\n@cavort.trigger\n{NEAR}",
    "wrapped by a call": f"{WRAPPER}@cavort.trigger\n{NEAR}near = logged(near)",
    "cached": f"{WRAPPER}@cavort.trigger\n@functools.lru_cache(maxsize=0)\n{NEAR}",
    "computed default": MARKED.replace("= 3", "= len('abc')"),
    "computed type": typed("type(1.0)"),
    "changed": MARKED.replace("reach: float", "reach") + "near.__annotations__['reach'] = float",
    "either": "import cavort, sys\nif sys.argv:\n @cavort.trigger\n def near(a, r: int) -> int: return 1\n"
    "else:\n @cavort.trigger\n def near(a, r): ...",
    "from a table": {"game.py": "import words\nclose = words.ALL[0]", "words.py": f"{MARKED}ALL = [near]"},
    "unpacked": {"game.py": "import words\na, b = words.near, 1", "words.py": MARKED},
    "global": {"game.py": "def go():\n global near\n from words import near\ngo()", "words.py": MARKED},
    "installed": "from wordpack import near as close",
    "installed decorator": f"import wordpack\n@wordpack.word\n{NEAR}",
}
NAMELESS = {
    "loop": f"{PACKAGE}del near\nfor name in ('near', 'far'):\n    globals()[name] = make(name)",
    "factory": {"game.py": "from words import make\nit = make('near')", "words.py": PACKAGE},
    "marked in a loop": f"import cavort\n{NEAR}for each in [near]:\n    cavort.trigger(each)",
    "own decorator": f"import cavort\ndef word(f):\n    return cavort.trigger(f)\n@word\n{NEAR}",
    "renamed": MARKED.replace("near", "other") + "other.__name__ = 'near'",
    "class": f"import cavort\nclass A:\n{indent('@cavort.trigger' + NEAR_BELOW, ' ')}n = A.near",
    "getattr": f"import cavort\n@getattr(cavort, 'trigger')\n{NEAR}",
    "exec": f"exec({MARKED!r})",
    "by name": {"game.py": "import importlib\nn = importlib.import_module('words').near", "words.py": MARKED},
    "path": {
        "game.py": "import sys\nsys.path.append('g/lib')\nfrom in_lib import *\nsys.path.pop()",
        "lib/in_lib.py": MARKED,
    },
    "installed star": "from wordpack import *",
    "installed factory": "import wordpack\nit = wordpack.make('near')",
}


@pytest.mark.parametrize("name", NAMED | NAMELESS)
def test_what_cannot_be_read_causes_no_finding(cli, installed, name):
    folder = game((NAMED | NAMELESS)[name])
    assert codes(cli) == []
    assert check(folder, run_python=True) == []
    assert "near(2)" in cli("table g").stdout and "near(2" in cli("graph g --format dot").stdout
    game((NAMED | NAMELESS)[name], "nowhere")
    assert codes(cli) == ["unknown-name"] * (name in NAMED)


def test_an_unread_word_fits_wherever_a_word_can_stand(cli):
    machine = """
        machine main:
            event ping(n = 0)
            var n = 0, who: main = none, text = ""
            on ping: n = roll(); who = pick(); text = label(1) + label(2); let it = roll()
            draw: draw_text(f"{label(1):>8} {amount():.1f}", amount, 0)
            state a:
                tick: shout; filter_blur(2); send(ping(amount), to=friend)
                when ready and not ready -> b
                when label(1) + label(2) == "ab" or amount() + amount() > 2 -> b
                when friend.n > -amount or friend is main or ready == true -> b
                when near(1, reach=amount if ready else 2) -> b
            state b:
                enter: n = vanish()
    """
    make_game(Path("g"), machine, {"game.py": "from wordpack import *", "tests/a.inputs": "1 expect ready"})
    assert codes(cli) == []
    assert "near(1, reach=amount() if ready() else 2)" in cli("table g --format csv").stdout
    cli("graph g")


@pytest.mark.parametrize("line", ["tick: n = 'a'", "tick: m = 1", "var k = typo", "tick: shout(1 + 'a')"])
def test_other_mistakes_are_found_beside_unread_words(cli, line):
    game("from wordpack import *", more=f"    var n = 0\n    {line}")
    cli("check g", 1)


def test_a_word_that_is_unread_hides_the_engines_own(cli):
    game(NAMED["wrapped below"].replace("near", "sqrt"), "sqrt(reach=2)")
    assert codes(cli) == []


def test_a_word_made_in_a_loop_may_replace_the_engines_own(cli):
    python = f"{PACKAGE}for name in ('random', 'sqrt'):\n    globals()[name] = make(name)"
    assert check(game(python, "random(1) and sqrt(reach=2)"), run_python=True) == [] == codes(cli)
    game(python, "abs(reach=2)")
    assert codes(cli) == ["unknown-name"]
    game("from wordpack import *", "abs(reach=2)", "    tick: play(1, 2, 3, 4, 5, 6)")
    assert codes(cli) == []


def test_variables_that_only_python_uses_are_not_unused(cli):
    in_package = {"game.py": "from ai.words import near", "ai/words.py": f"{MARKED}# actor['speed']"}
    for files, found in ((in_package, []), ("from wordpack import near", []), (MARKED, ["unused"])):
        game(files, more="    var speed = 1")
        assert codes(cli) == found


@pytest.mark.parametrize("command", ["check", "table", "graph"])
@pytest.mark.parametrize(
    ("files", "place"),
    [
        ("\ndef broken(:", "game.py:1:"),
        ("a = 1\nreturn a", "game.py:2:"),
        ({"game.py": "import ai.words", "ai/words.py": "a = 1\nb = ("}, "words.py:2:"),
    ],
)
def test_syntax_errors_are_reported(cli, command, files, place):
    game(files)
    output = cli(f"{command} g", 1).output
    assert place in output and "[syntax]" in output


@pytest.mark.parametrize(
    "python", ["A = 'A'\n" + typed("A"), "a = " + "+".join("1" * 2000), "from . import *"]
)
def test_tangled_python_is_no_crash(cli, python):
    game(python)
    assert codes(cli) == []


def test_packing_still_loads_the_game(cli):
    folder = game(f"{MARKED}raise ValueError('no level list')")
    assert codes(cli) == []
    assert [each.code for each in check(folder, run_python=True)] == ["python"]
    with pytest.raises(CavortError, match="no level list"):
        trace_imports(folder.resolve())
