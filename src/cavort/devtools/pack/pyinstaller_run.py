"""Running PyInstaller, and following its log."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

from cavort.base.diagnostics import CavortError
from cavort.devtools.pack.file_names import program_paths
from cavort.devtools.pack.progress import Progress, Step
from cavort.devtools.pack.pyinstaller_spec import BUILT, CONTENTS, OPTIONS, SCRIPT, BuildOptions, PackedFiles

_SPEC = "from cavort.devtools.pack.pyinstaller_spec import build\n\nbuild(SPECPATH)\n"
_SCRIPT = """\
import sys
from pathlib import Path

from cavort.session.packed.entry_point import main

sys.exit(main(Path(sys._MEIPASS), sys.argv[1:]))
"""
_MILESTONES = {"Looking for dynamic libraries": Step.LIBRARIES, "checking PYZ": Step.PROGRAM}
_HOOK = re.compile(r"module hook 'hook-([\w.]+)\.py'")
# About how many of PyInstaller's hooks a game sets off.
_USUAL_HOOKS = 30


def freeze(options: BuildOptions, work: Path, target: Path, progress: Progress) -> PackedFiles:
    """Make `target`, a folder with the program and its libraries."""
    (work / OPTIONS).write_text(json.dumps(options), encoding="ascii")
    (work / SCRIPT).write_text(_SCRIPT, encoding="ascii")
    (work / "pack.spec").write_text(_SPEC, encoding="ascii")
    progress.show(Step.MODULES)
    with tempfile.NamedTemporaryFile(prefix="cavort-pack-", suffix=".log", delete=False) as log:
        last_line = None
        try:
            last_line = _run_pyinstaller(work, log, progress)
        finally:
            if last_line is None:
                log.close()
                Path(log.name).unlink()
    if last_line is not None:
        raise CavortError(f"error: PyInstaller failed: {last_line}\nIts log is {log.name}")
    if sys.platform == "darwin":
        target.mkdir()
        shutil.move(work / "dist" / f"{BUILT}.app", target / program_paths(options.name)[0])
    else:
        shutil.move(work / "dist" / BUILT, target)
    return PackedFiles(*json.loads((work / CONTENTS).read_text(encoding="ascii")))


def _run_pyinstaller(work: Path, log: IO[bytes], progress: Progress) -> str | None:
    """Returns the last line of its log if it fails."""
    command = [sys.executable, "-P", "-m", "PyInstaller", "--noconfirm", "--log-level=INFO", "pack.spec"]
    environment = os.environ | {"PYINSTALLER_CONFIG_DIR": str(work / "cache"), "PYTHONIOENCODING": "utf-8"}
    last, hooks, step = "", 0, Step.MODULES
    with subprocess.Popen(
        command,
        cwd=work,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        try:
            for data in process.stdout or ():
                log.write(data)
                last = data.decode(errors="replace").strip() or last
                if reached := next((each for sign, each in _MILESTONES.items() if sign in last), None):
                    progress.show(step := reached)
                elif step is Step.MODULES and (hook := _HOOK.search(last)):
                    hooks += 1
                    progress.show(step, 1 - 0.2 ** (hooks / _USUAL_HOOKS), hook[1])
        except BaseException:
            process.kill()
            process.wait()
            raise
    return last if process.returncode else None
