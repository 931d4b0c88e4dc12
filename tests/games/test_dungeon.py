"""The dungeon example is clean, passes its scripts, and can be won by its bot."""

from click.testing import CliRunner

from cavort.app.cli import main
from tools.dungeon_bot import GAME, script


def test_strict_check_is_clean():
    result = CliRunner().invoke(main, ["check", "--strict", str(GAME)])
    assert result.exit_code == 0, result.output


def test_its_scripts_pass_with_rewinding():
    result = CliRunner().invoke(main, ["test", str(GAME), "--sync"])
    assert result.exit_code == 0, result.output
    assert "victory.inputs" in result.output and "coming_back.inputs" in result.output


def test_the_bot_writes_the_victory_script():
    assert script() == (GAME / "tests" / "victory.inputs").read_text(encoding="utf-8")
