"""Every bundled game and example passes its own tests, rewinds exactly, and plays the same everywhere."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cavort.app.cli import main
from cavort.app.templates import GAMES, bundled
from cavort.app.testing.scripts import scripts_at

EXAMPLES = Path(__file__).parents[2] / "examples"
# Rewinding takes 5 to 15 times as long. These repeat a level with the other hero, or the bow in a new one.
ONLY_FORWARD = {"hills_volt", "mine_fuse", "keep_fuse", "chimneys", "watchtower"}


@pytest.mark.parametrize(
    "folder", [*(GAMES / name for name in bundled()), EXAMPLES], ids=lambda path: path.name
)
def test_scripts_pass_with_rewinding(folder):
    scripts = scripts_at(folder)
    assert scripts
    for path in scripts if any(each.stem in ONLY_FORWARD for each in scripts) else [folder]:
        options = [] if path.stem in ONLY_FORWARD else ["--sync"]
        result = CliRunner().invoke(main, ["test", str(path), *options])
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("name", bundled())
def test_strict_check_is_clean(name):
    result = CliRunner().invoke(main, ["check", "--strict", str(GAMES / name)])
    assert result.exit_code == 0, result.output


DRAW_EVERY_TICK = """
from cavort.app.pacing import Pacer
from cavort.app.cli import main
Pacer.wait = lambda self: 1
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
