"""The decisions of dev.py. The commands that it would start are recorded instead of run."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import dev

ROOT = dev.ROOT


def finish_venv():
    dev.program("pip").parent.mkdir(parents=True, exist_ok=True)
    dev.program("pip").touch()


class Checkout:
    def __init__(self, monkeypatch, folder):
        self.monkeypatch = monkeypatch
        self.commands = []
        self.failing = None
        folder.mkdir()
        (folder / "pyproject.toml").write_text("project", encoding="utf-8")
        (folder / "requirements.txt").write_text("pins", encoding="utf-8")
        self.enter(folder)
        monkeypatch.setattr(dev, "run", self.run)
        monkeypatch.setattr(dev, "can_import", lambda module: dev.VENV.exists())

    def enter(self, folder):
        self.monkeypatch.setattr(dev, "ROOT", folder)
        self.monkeypatch.setattr(dev, "VENV", folder / ".venv")

    def run(self, program, *arguments, **options):
        self.commands.append(" ".join([Path(program).stem, *map(str, arguments)]))
        if "venv" in arguments:
            finish_venv()
        return int(bool(self.failing and self.failing in self.commands[-1]))

    def set_up(self):
        self.commands.clear()
        dev.set_up()
        steps = re.findall(r"-m venv|install --quiet|--ignore-installed", " ".join(self.commands))
        self.commands.clear()
        return [step.removeprefix("-m ").removesuffix(" --quiet") for step in steps]


@pytest.fixture
def checkout(monkeypatch, tmp_path):
    return Checkout(monkeypatch, tmp_path / "checkout")


@pytest.mark.parametrize("changed", ["pyproject.toml", "requirements.txt"])
def test_set_up_runs_again_only_after_a_change(checkout, changed):
    assert checkout.set_up() == ["venv", "install"]
    assert checkout.set_up() == []
    (dev.ROOT / changed).write_text("changed", encoding="utf-8")
    assert checkout.set_up() == ["install"]


def test_an_unfinished_install_is_done_over(checkout):
    checkout.failing = "install --quiet"
    with pytest.raises(SystemExit, match="run the same command again"):
        dev.set_up()
    checkout.failing = None
    assert checkout.set_up() == ["install", "--ignore-installed"]
    assert checkout.set_up() == []


def test_a_moved_checkout_gets_a_new_environment(checkout, tmp_path):
    checkout.set_up()
    checkout.enter(dev.ROOT.rename(tmp_path / "moved"))
    assert checkout.set_up() == ["venv", "install"]


def test_an_environment_made_by_hand_is_kept(checkout):
    finish_venv()
    assert checkout.set_up() == ["install"]


def test_a_half_made_environment_is_made_anew(checkout):
    dev.VENV.mkdir()
    assert checkout.set_up() == ["venv", "install"]


@pytest.mark.parametrize("failing", [None, "ruff check", "ruff format", "mypy", "lint-imports", "pytest"])
def test_every_check_runs_and_any_failure_fails(checkout, failing):
    checkout.set_up()
    checkout.failing = failing
    assert dev.main(["test", "-k", "x"]) == (1 if failing else 0)
    tests = f"pytest {' '.join(dev.IN_PARALLEL)} -k x"
    assert checkout.commands == ["ruff check", "ruff format --check", "mypy", "lint-imports", tests]


@pytest.mark.parametrize(
    ("display", "arguments", "command"),
    [
        (True, "play starter --seed 3", "cavort demo starter --seed 3"),
        (False, "play --headless --ticks 5", "cavort demo --headless --ticks 5"),
        (False, "bench guards", "python -m benchmarks guards"),
    ],
)
def test_arguments_are_passed_on(checkout, monkeypatch, display, arguments, command):
    checkout.set_up()
    monkeypatch.setattr(dev, "has_display", lambda: display)
    assert dev.main(arguments.split()) == 0
    assert checkout.commands == [command]


def test_without_a_display_the_demo_plays_a_script_and_names_its_picture(checkout, monkeypatch, capsys):
    checkout.set_up()
    monkeypatch.setattr(dev, "has_display", lambda: False)
    assert dev.main(["play"]) == 0
    options = f"--headless --inputs {dev.DEMO_INPUTS} --screenshot build/demo.png"
    assert checkout.commands == [f"cavort demo starter {options}"]
    said = capsys.readouterr().err
    assert "no display" in said and str(dev.ROOT / "build/demo.png") in said


def test_wrong_usage_lists_the_commands(capsys):
    assert dev.main(["paly"]) == 2
    assert "dev.py play" in capsys.readouterr().err


def test_an_old_python_is_told_what_is_needed():
    code = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('dev.py')"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    assert result.stderr.startswith("cavort needs Python 3.11 or newer")


def test_the_pins_are_exact_and_cover_the_project():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for extra in dev.EXTRAS for line in project["optional-dependencies"][extra]]
    for need in map(Requirement, project["dependencies"] + extras):
        versions = [str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(need.name)]
        assert versions and all(version in need.specifier for version in versions), "run `python dev.py pin`"
