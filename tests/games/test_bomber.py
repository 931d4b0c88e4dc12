import csv
import io
from pathlib import Path

from click.testing import CliRunner

from cavort.cli.main import main

BOMBER = str(Path(__file__).parents[2] / "examples" / "bomber.fsm")


def test_the_table_of_moves():
    result = CliRunner().invoke(main, ["table", BOMBER, "--kind", "moves", "--format", "csv"])
    moves = {}
    for state, target, *_ in list(csv.reader(io.StringIO(result.stdout)))[1:]:
        moves.setdefault(state, set()).add(target)
    assert moves == {
        "idle": {"walking", "jumping", "bored", "dynamite", "bomb", "dead"},
        "walking": {"idle", "jumping", "dynamite", "bomb", "dead"},
        "jumping": {"idle", "walking", "dead"},
        "bored": {"walking", "jumping", "dead"},
        "dynamite": {"idle", "dead"},
        "bomb": {"idle", "dead"},
        "dead": {"idle"},
    }


def test_it_forgets_nothing():
    assert CliRunner().invoke(main, ["check", "--strict", BOMBER]).exit_code == 0
