"""A player's reports, without the player's name or folders."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from cavort.base.private_paths import home_folders, without_user

# Where the files of a report may lie, other than in the home folder.
_VARIABLES = ("CAVORT_DATA", "XDG_DATA_HOME", "LOCALAPPDATA", "TEMP", "TMPDIR")
_ROOT = r"(?:/|[A-Za-z]:[\\/]|\\\\)"
# Up to the last slash. Only quotes tell where a path with spaces ends.
_FOLDERS = re.compile(rf"""(?<=['"]){_ROOT}[^'"\n]*[\\/]|(?<![^\s(\[=]){_ROOT}[^\s'"]+[\\/]""")


def redacted(text: str, folders: Sequence[Path]) -> str:
    """Paths inside these folders become relative. Of any other, only the file's name is left."""
    known = [*((each, "") for each in folders), *((each, f"~{os.sep}") for each in home_folders())]
    for folder, start in known:
        for written in dict.fromkeys(str(each) for each in (folder.absolute(), folder.resolve())):
            for spelling in (written, repr(written)[1:-1], written.replace("\\", "/")):
                text = re.sub(rf"{re.escape(spelling)}(?:[\\/]+|(?![\w.-]))", start.replace("\\", "/"), text)
    return without_user(_FOLDERS.sub(".../", text))


def where_is(path: Path) -> str:
    """As the player can type it into a file manager or a shell."""
    homes = [(each, "%USERPROFILE%" if os.name == "nt" else "~") for each in home_folders()]
    for name in filter(os.environ.get, _VARIABLES):
        homes.append((Path(os.environ[name]).absolute(), f"%{name}%" if os.name == "nt" else f"${name}"))
    for folder, start in homes:
        if path.absolute().is_relative_to(folder):
            return without_user(str(start / path.absolute().relative_to(folder)))
    return without_user(str(path))
