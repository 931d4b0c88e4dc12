"""Every bundled game and example passes its own tests, rewinds exactly, and plays the same everywhere."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cavort.cli.main import main
from cavort.project.templates import GAMES, bundled

EXAMPLES = Path(__file__).parents[2] / "examples"
LONG = ("adventure", "platformer")
# Rewinding takes several times as long, so it is left out where another script plays much the same.
NOT_REWOUND = {"hills_fuse", "mine_volt", "keep_fuse"}
# test_adventure.py plays these, with a real save file.
ELSEWHERE = {"whole_game", "second_half"}


@pytest.mark.parametrize(
    "script",
    [
        each
        for name in LONG
        for each in sorted((GAMES / name).glob("tests/*.inputs"))
        if each.stem not in ELSEWHERE
    ],
    ids=lambda path: f"{path.parents[1].name}-{path.stem}",
)
def test_a_script_of_a_long_game_passes(script):
    options = [] if script.stem in NOT_REWOUND else ["--sync"]
    result = CliRunner().invoke(main, ["test", str(script), *options])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "folder",
    [*(GAMES / name for name in bundled() if name not in LONG), EXAMPLES],
    ids=lambda path: path.name,
)
def test_scripts_pass_with_rewinding(folder):
    result = CliRunner().invoke(main, ["test", str(folder), "--sync"])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", bundled())
def test_strict_check_is_clean(name):
    result = CliRunner().invoke(main, ["check", "--strict", str(GAMES / name)])
    assert result.exit_code == 0, result.output


DRAW_EVERY_TICK = """
from cavort.session.fixed_timestep import FixedTimestep
from cavort.cli.main import main
FixedTimestep.wait = lambda self: 1
main()
"""


def test_the_trace_depends_neither_on_hash_seed_nor_on_drawing():
    script = GAMES / "starter" / "tests" / "reach_the_goal.inputs"
    arguments = ["demo", "starter", "--inputs", str(script), "--ticks", "850", "--trace", "-"]

    def trace(hash_seed, *command):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "SDL_VIDEODRIVER": "dummy"}
        return subprocess.run(
            [sys.executable, *command], env=environment, capture_output=True, check=True
        ).stdout

    unseen = trace("1", "-m", "cavort", *arguments, "--headless")
    assert unseen == trace("2", "-c", DRAW_EVERY_TICK, *arguments, "--scale", "1")
    assert b'"state": "cheering"' in unseen
