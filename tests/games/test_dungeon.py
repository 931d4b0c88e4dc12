"""The dungeon example has no findings, and its own scripts are run."""

from pathlib import Path

from click.testing import CliRunner

from cavort.cli.main import main
from cavort.devtools.testing.script_tests import scripts_at

GAME = Path(__file__).parents[2] / "examples" / "dungeon"


def test_strict_check_is_clean():
    result = CliRunner().invoke(main, ["check", "--strict", str(GAME)])
    assert result.exit_code == 0, result.output


def test_its_scripts_are_among_those_that_test_bundled_plays():
    own = set(GAME.glob("tests/*.inputs"))
    assert own and own <= set(scripts_at(GAME.parent))
