"""On a Python for which Box2D has no release, cavort is installed without it."""

import sys

import pytest

from tests.support import write


@pytest.fixture(autouse=True)
def without_box2d(monkeypatch):
    monkeypatch.setitem(sys.modules, "Box2D", None)


def test_a_rigid_body_is_refused_with_the_cure(cli, tmp_path):
    write(tmp_path / "crate.fsm", "machine crate uses rigid:\n    state lying: pass\n")
    said = cli("run crate.fsm --headless", 1).output
    assert said.startswith("crate.fsm:1:") and "pip install ufal.pybox2d" in said


def test_other_games_run(cli, tmp_path):
    cli("demo starter --headless --ticks 5 --screenshot a.png")
    assert (tmp_path / "a.png").exists()
