"""The dungeon example has no findings, and passes its own scripts."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from cavort.cli.main import main

GAME = Path(__file__).parents[2] / "examples" / "dungeon"


def test_strict_check_is_clean():
    result = CliRunner().invoke(main, ["check", "--strict", str(GAME)])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("script", sorted(GAME.glob("tests/*.inputs")), ids=lambda path: path.stem)
def test_a_script_passes(script):
    # The long way to victory is rewound once, with all the examples, in test_bundled.py.
    options = [] if script.stem == "victory" else ["--sync"]
    result = CliRunner().invoke(main, ["test", str(script), *options])
    assert result.exit_code == 0, result.output
