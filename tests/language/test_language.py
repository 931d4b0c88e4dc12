"""Each `NAME.fsm` here shows one sentence of the manual, and `NAME.inputs` says what must come of it."""

import re
from pathlib import Path

import pytest

import cavort
from cavort.devtools.testing import run_tests

HERE = Path(__file__).parent
MACHINES = sorted(each for each in HERE.rglob("*.fsm") if each.parent.name != "mistakes")
MANUAL = HERE.parents[1] / "docs/reference/language.md"


@pytest.mark.parametrize("sync", [False, True], ids=["plain", "sync"])
@pytest.mark.parametrize("machine", MACHINES, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_script_holds(machine, sync):
    (result,) = run_tests(machine, sync=sync)
    assert not result.problems, "\n".join(result.problems)
    assert result.expectations


def test_the_examples_of_the_manual_run(tmp_path):
    examples = re.findall(r"```fsm\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.fsm").write_text(example, encoding="utf-8")
        world = cavort.World()
        actor = world.spawn(cavort.load(tmp_path / "example.fsm"))
        world.step()
        assert actor.alive
