"""What git is told to ignore, which is where authors keep keys and other private files."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from cavort.project.settings import FILE_NAME

_LIST = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")


def git_ignored(folder: Path) -> set[Path]:
    """Files, and folders that are ignored whole. Without git, nothing is."""
    if not shutil.which("git"):
        return set()
    names = _git(folder, *_LIST)
    if names is None or {"./", FILE_NAME} & set(names):
        # The game is in no repository, or is no part of the one around it. Its own .gitignore still counts.
        with TemporaryDirectory(prefix="cavort-") as empty:
            _git(Path(empty), "init", "--bare", ".")
            names = _git(folder, f"--git-dir={empty}", "--work-tree=.", *_LIST)
    return {folder / each for each in names or ()}


def _git(folder: Path, *words: str) -> list[str] | None:
    # In a git hook, these would turn every command to the hook's repository.
    located = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in located}
    done = subprocess.run(
        ["git", *words], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    return None if done.returncode else [os.fsdecode(each) for each in done.stdout.split(b"\0") if each]
