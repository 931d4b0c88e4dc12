"""Recordings of version 1, as they were written."""

import json
from hashlib import blake2b
from pathlib import Path

import pytest

from tests.support import make_game, write

GAME = {
    "game.py": "import helper\n",
    "helper.py": "from pathlib import Path\n(Path(__file__).parent / 'loot.csv').read_text()\n",
    "loot.csv": "gold\n",
}
MAIN = "machine main:\n    input right\n    var x = 0\n    tick: x += right\n"
NOTICE = (
    "This recording has version 1. Its checkpoints predate the portable arithmetic, and are not compared.\n"
)


@pytest.fixture(autouse=True)
def old(tmp_path):
    """Its checkpoints are not this run's."""
    game = make_game(tmp_path / "g", MAIN, GAME)
    names = ("game.py", "game.toml", "machines/main.fsm")
    files = {name: blake2b((game / name).read_bytes(), digest_size=6).hexdigest() for name in names}
    text = f"""
        # cavort recording 1
        #: game {{"path": "/home/someone/games/g"}}
        #: folder "/home/someone/games"
        #: files {json.dumps(files)}
        version 1
        seed 0
        10 right
        59 right
        #: checkpoint 59 0123456789abcdef
        99 right
        #: checkpoint 99 0123456789abcdef
    """
    write(tmp_path / "old.rec", text)


@pytest.mark.parametrize(
    "line",
    [
        "replay old.rec --headless",
        "why old.rec --tick 80",
        "run g --headless --inputs old.rec",
        "replay old.rec --gif a.gif",
        "replay old.rec --test a.inputs",
    ],
)
def test_it_plays_with_one_notice(cli, line):
    assert cli(line).stderr == NOTICE


def test_it_plays_whole(cli):
    trace = cli("replay old.rec --headless --trace -").stdout
    assert trace.count("\n") == 100
    assert cli("run g --headless --inputs old.rec --trace -").stdout == trace


def test_a_file_that_has_changed_is_still_named(cli):
    write(Path("g/machines/main.fsm"), f"{MAIN}# walks\n")
    said = cli("replay old.rec --headless").stderr
    assert said == f"{NOTICE}The game has changed since this was recorded: machines/main.fsm.\n"
