"""A virtual environment that knows nothing of the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import dev

ROOT = dev.ROOT


def variables():
    """Those of a user who has not told Python where to look."""
    own = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")}
    return own | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}


def run(*command, cwd):
    """Gives all that it printed. It must succeed."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=variables(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


class Environment:
    def __init__(self, home: Path):
        self.home, self.folder, self.work = home, home / "venv", home / "work"
        self.python = dev.program("python", self.folder)
        self.lacks_arcade = False
        self.work.mkdir(parents=True)
        run(sys.executable, "-m", "venv", self.folder, cwd=home)

    def pip(self, *words):
        return run(self.python, "-m", "pip", "--disable-pip-version-check", *words, cwd=self.home)

    def cavort(self, *words):
        return run(dev.program("cavort", self.folder), *words, cwd=self.work)

    def execute(self, code):
        return run(self.python, "-c", code, cwd=self.work)
