"""What a user gets from the wheel. It is all one file, so that parallel runs make one environment."""

import re
import shutil
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image

from cavort.project.templates import bundled
from tests.docs.reader import blocks
from tests.install.environment import ROOT, run
from tests.install.watching import Program
from tests.support import write
from tests.x11 import xdotool

pytestmark = pytest.mark.installs

MIDNIGHT_BLUE, ORANGE = (25, 25, 112), (255, 165, 0)


def test_the_wheel_holds_every_tracked_file_and_the_licence(wheel):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git clone")

    def listed(*options):
        return set(run("git", "ls-files", "-z", *options, "cavort", cwd=ROOT / "src").split("\0")) - {""}

    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    about = {name for name in names if re.match(r"cavort-[^/]+\.dist-info/", name)}
    assert {"cavort/py.typed", "cavort/__init__.pyi"} <= names
    assert names - about == listed("--cached", "--others", "--exclude-standard") - listed("--deleted")
    assert any(name.endswith("/licenses/LICENSE") for name in about)


def test_it_is_the_installed_copy_that_runs_and_without_numba(installed):
    code = "import cavort, importlib.util; print(cavort.__file__); print(importlib.util.find_spec('numba'))"
    file, numba = installed.execute(code).splitlines()
    assert Path(file).resolve().is_relative_to(installed.folder.resolve()) and numba == "None"


@pytest.mark.parametrize("demo", bundled())
def test_a_demo_draws_a_picture(installed, demo):
    if demo == "archer" and not find_spec("Box2D"):
        pytest.skip("Box2D has no release for this Python")
    ticks = "3" if demo == "crowd" else "90"  # without numba, a crowd is slow
    said = installed.cavort("demo", demo, "--headless", "--ticks", ticks, "--screenshot", f"{demo} é.png")
    assert "Warning" not in said
    with Image.open(installed.work / f"{demo} é.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 3


def test_a_new_game_checks_and_passes_its_tests(installed):
    assert "Made Château fort" in installed.cavort("new", "Château fort")
    assert installed.cavort("check", "Château fort") == "0 errors, 0 warnings\n"
    assert "reach_the_goal.inputs" in installed.cavort("test", "Château fort")


def test_pygments_finds_the_lexers(installed):
    code = "from pygments.lexers import get_lexer_for_filename as of; print(of('a.fsm'), of('a.inputs'))"
    assert re.findall(r"\w+Lexer", installed.execute(code)) == ["MachineLexer", "ScriptLexer"]


@pytest.mark.parametrize("name", ["with_pygame.py", "with_arcade.py"])
def test_a_loop_of_the_manual_hops_when_space_is_pressed(display, installed, tmp_path, name):
    if name == "with_arcade.py" and installed.lacks_arcade:
        pytest.skip("arcade, or a library that it needs, has no wheel for this Python")
    for block in blocks(ROOT / "docs/guides/your-own-loop.md"):
        write(tmp_path / block.name, block.text)
    with Program([installed.python, name], tmp_path) as program:
        program.wait_until(lambda: {MIDNIGHT_BLUE, ORANGE} <= program.colors())
        assert "hop" not in program.printed()
        xdotool("mousemove 150 100 keydown space")
        program.wait_until(lambda: "sound hop 1.0\n" in program.printed())
        xdotool("keyup space")
