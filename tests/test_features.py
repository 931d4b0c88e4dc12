"""The list of built-in features."""

import subprocess
import sys

from cavort.features import KITS, builtin_kits
from tests.support import write


def test_each_kit_is_listed_under_its_own_name():
    assert [kit.name for kit in builtin_kits().values()] == list(KITS)


def test_a_game_imports_only_the_kits_that_it_uses(tmp_path):
    write(path := tmp_path / "hero.fsm", "machine hero uses topdown: pass\n")
    code = "import sys, cavort; cavort.load(sys.argv[1]); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code, path], text=True).split())
    assert "cavort.kits.topdown" in loaded
    assert loaded.isdisjoint(
        f"cavort.kits.{each}" for each in ("fight", "rigid", "steering", "space", "crowd")
    )
